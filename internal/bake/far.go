package bake

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
)

const (
	farVertices  = 1024    // in all the baked levels; finer ones spend little of their time on posing
	farTexels    = 1 << 20 // 16 MiB for each model
	farFrameRate = 30
	farFrames    = 900 // of one clip
	shortClip    = 45  // frames; such a clip moves fast and takes little room, so it gets twice as many
	// A blend of two clips is measured on a grid of their times.
	framesInACell = 4
	leastCells    = 8    // along each clip
	mostCells     = 4096 // in the grid
)

// Errors are measured at a few times and weights, and these margins are for the rest.
const (
	spacingMargin = 2 // a jump between two frames shows half its size midway
	mixingMargin  = 1.25
)

// Far is a model's coarsest levels, posed ahead in each frame of the clips that far characters play.
// Unlike a [Model] it grows, a little at a time. far.glsl describes its texels.
type Far struct {
	FirstLevel int        // the finest that is baked
	Offsets    []uint32   // by mesh: from a vertex's index to its place in a frame
	Bounds     [4]float32 // the sphere that positions are fractions of
	Texels     []layout.Texel

	model    *Model
	vertices int // in a frame
	reserved int // texels, with those of the queue
	clips    map[playedClip]*farClip
	numbered int
	blends   map[[2]*farClip]bool
	queue    []func() (done bool) // each call poses the model once or twice
	work     int                  // what is left for this call of Advance
}

type playedClip struct {
	clip graph.ClipID
	mode graph.RootMotion
}

type farClip struct {
	playedClip
	number           int
	duration         float32
	intervals, cells int
}

// NewFar returns nil for a model that baked poses cannot show, or would not speed up.
func NewFar(m *Model) *Far {
	if m.Bones < layout.FarMatrices || m.Joints == 0 || m.MayMirror || len(m.Asset.DrawnProperties) > 0 {
		return nil
	}
	f := &Far{FirstLevel: len(m.Levels), Bounds: m.Bounds(0), model: m, clips: map[playedClip]*farClip{}, blends: map[[2]*farClip]bool{}}
	for f.FirstLevel > 1 && m.verticesFrom(f.FirstLevel-1) <= farVertices {
		f.FirstLevel--
	}
	if f.FirstLevel == len(m.Levels) || !(f.Bounds[3] > 0) {
		return nil
	}
	for _, mesh := range m.Meshes {
		first := mesh.Spans[f.FirstLevel].FirstVertex
		f.Offsets = append(f.Offsets, uint32(f.vertices)-first)
		f.vertices += len(mesh.Vertices) - int(first)
	}
	f.reserved = f.directorySize()
	return f
}

// verticesFrom counts the vertices of a level and of all that are coarser.
func (m *Model) verticesFrom(level int) (count int) {
	for _, mesh := range m.Meshes {
		count += len(mesh.Vertices) - int(mesh.Spans[level].FirstVertex)
	}
	return count
}

func (f *Far) directorySize() int {
	return layout.FarClips*layout.FarClips + layout.FarModes*len(f.model.Asset.Clips)
}

// FrameSize is the number of texels for one interval of a clip.
func (f *Far) FrameSize() int { return f.vertices * (1 + int(layout.Flag(f.model.Tangents))) }

// Want queues what it takes to show a blend of samples, as far as there is room.
func (f *Far) Want(samples []graph.Sample) {
	if len(samples) > layout.FarSamples {
		return
	}
	var clips [layout.FarSamples]*farClip
	for i, s := range samples {
		if clips[i] = f.wantClip(playedClip{s.Clip, s.RootMotion}); clips[i] == nil {
			return
		}
		for _, other := range clips[:i] {
			f.wantBlend(other, clips[i])
		}
	}
}

func (f *Far) reserve(texels int) bool {
	if f.reserved+texels > farTexels {
		return false
	}
	f.reserved += texels
	return true
}

// wantClip returns nil for a clip that there is no room for.
func (f *Far) wantClip(played playedClip) *farClip {
	c, known := f.clips[played]
	if known {
		return c
	}
	duration := f.model.Asset.Clips[played.clip].Duration
	intervals := int(min(max(math.Round(float64(duration)*farFrameRate), 1), farFrames+1))
	cells := max(leastCells, intervals/framesInACell)
	if intervals <= shortClip {
		intervals *= 2
	}
	if f.numbered < layout.FarClips && intervals <= farFrames && f.reserve(intervals*(f.FrameSize()+1)) {
		c = &farClip{played, f.numbered, duration, intervals, cells}
		f.numbered, f.queue = f.numbered+1, append(f.queue, f.clipBaker(c))
	}
	f.clips[played] = c
	return c
}

func (f *Far) wantBlend(a, b *farClip) {
	if a.number > b.number {
		a, b = b, a
	}
	if pair := [2]*farClip{a, b}; !f.blends[pair] {
		f.blends[pair] = true
		if cells := a.cells * b.cells; cells <= mostCells && f.reserve(cells) {
			f.queue = append(f.queue, f.blendMeasurer(a, b))
		}
	}
}

// Advance does some of the queued work, counted in vertices posed so that every run does the same.
func (f *Far) Advance(work int) {
	for f.work = work; f.work > 0 && len(f.queue) > 0; {
		if f.queue[0]() {
			f.queue = slices.Delete(f.queue, 0, 1)
		}
	}
}

// add appends texels, and returns their address.
func (f *Far) add(texels []layout.Texel) uint32 {
	if f.Texels == nil {
		f.Texels = make([]layout.Texel, f.directorySize())
	}
	f.Texels = append(f.Texels, texels...)
	return uint32(len(f.Texels) - len(texels))
}

func (c *farClip) at(fraction, weight float32) graph.Sample {
	return graph.Sample{Clip: c.clip, RootMotion: c.mode, Time: fraction * c.duration, Weight: weight}
}

// clipBaker bakes one interval of a clip in each call, and measures how far the clip strays from it midway.
func (f *Far) clipBaker(c *farClip) func() bool {
	var (
		texels []layout.Texel
		from   []farVertex
		errors []layout.Texel
	)
	at := func(frame float32) []farVertex { return f.pose(c.at(frame/float32(c.intervals), 1)) }
	return func() bool {
		done := len(errors)
		if done == 0 {
			texels, from = make([]layout.Texel, 0, c.intervals*f.FrameSize()), at(0)
		}
		to := at(float32(done + 1))
		stray, rounding := strayFromMiddle(at(float32(done)+0.5), from, to), f.Bounds[3]/layout.FarSteps
		errors = append(errors, layout.Texel{math.Float32bits(spacingMargin*stray + rounding)})
		texels, from = f.appendInterval(texels, from, to), to
		if len(errors) < c.intervals {
			return false
		}
		address, errorsAt := f.add(texels), f.add(errors)
		f.Texels[layout.FarClips*layout.FarClips+layout.FarModes*int(c.clip)+int(c.mode)] = layout.Texel{
			address, uint32(c.intervals | c.cells<<10 | c.number<<20),
			math.Float32bits(1 / max(c.duration, 1e-6)), errorsAt,
		}
		return true
	}
}

// blendMeasurer finds how far an even mix of two clips' positions lies from their true blend, at one
// corner of the grid in each call. A cell's error is the largest at its corners.
func (f *Far) blendMeasurer(a, b *farClip) func() bool {
	var (
		corners []float32
		ofA     []farVertex
		ofB     [][]farVertex
	)
	across := b.cells + 1
	return func() bool {
		row, column := len(corners)/across, len(corners)%across
		timeA, timeB := float32(row)/float32(a.cells), float32(column)/float32(b.cells)
		if column == 0 {
			ofA = f.pose(a.at(timeA, 1))
		}
		if row == 0 {
			ofB = append(ofB, f.pose(b.at(timeB, 1)))
		}
		corners = append(corners, strayFromMiddle(f.pose(a.at(timeA, 0.5), b.at(timeB, 0.5)), ofA, ofB[column]))
		if len(corners) < (a.cells+1)*across {
			return false
		}
		cells := make([]layout.Texel, a.cells*b.cells)
		for i := range cells {
			c := corners[i/b.cells*across+i%b.cells:]
			cells[i][0] = math.Float32bits(mixingMargin * max(c[0], c[1], c[across], c[across+1]))
		}
		address := f.add(cells)
		f.Texels[a.number*layout.FarClips+b.number][0] = address
		return true
	}
}

// strayFromMiddle returns the furthest that a vertex lies from halfway between two other poses.
func strayFromMiddle(pose, a, b []farVertex) float32 {
	var furthest float32
	for i := range pose {
		furthest = max(furthest, a[i].position.Add(b[i].position).Mul(0.5).Sub(pose[i].position).LenSqr())
	}
	return float32(math.Sqrt(float64(furthest)))
}

// appendInterval appends a texel for each vertex, and a second for its tangent if the model has any.
func (f *Far) appendInterval(texels []layout.Texel, from, to []farVertex) []layout.Texel {
	centre := mgl32.Vec3(f.Bounds[:3])
	pack := func(position, direction mgl32.Vec3) (low, high uint32) {
		p := quantise(position.Sub(centre).Mul(1/f.Bounds[3]), layout.FarSteps)
		d := quantise(direction.Mul(1/max(direction.Len(), 1e-30)), math.MaxInt8)
		return p[0] | p[1]<<12 | d[0]<<24, p[2] | d[1]<<16 | d[2]<<24
	}
	add := func(i int, a, b mgl32.Vec3) {
		var t layout.Texel
		t[0], t[1] = pack(from[i].position, a)
		t[2], t[3] = pack(to[i].position, b)
		texels = append(texels, t)
	}
	for i := range from {
		if add(i, from[i].normal, to[i].normal); f.model.Tangents {
			add(i, from[i].tangent, to[i].tangent)
		}
	}
	return texels
}

// quantise turns each component from between -1 and 1 to between 0 and twice steps.
func quantise(v mgl32.Vec3, steps float32) (q [3]uint32) {
	for i, x := range v {
		q[i] = uint32((mgl32.Clamp(x, -1, 1)+1)*steps + 0.5)
	}
	return q
}
