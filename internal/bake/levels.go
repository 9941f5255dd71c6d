package bake

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
)

// refine arranges the full level and appends the coarser ones.
func (f *fitting) refine(m *Mesh, options Options) {
	t := newTopology(f.source, m)
	points := make([]uint32, len(t.vertices))
	for point, vertices := range t.vertices {
		points[point] = vertices[0]
	}
	t.arrange(f.source, f.place(m, f.bones.palette(f.rest, 1/float64(f.bounds[3])), f.rest, points))
	if options.FullDetail || len(t.faces) < simplify.MinTriangles {
		return
	}

	m.points, m.restScales = points, f.restScales()
	posed, tested, made := f.pose(m, 0)
	looks := newAppearance(t, posed.Poses[0])
	posed.Triangles, posed.Parts = make([][3]int32, len(t.faces)), make([]int32, len(t.faces))
	detached := looks.detached()
	posed.Contrast, posed.Shading, posed.OnSeam = detached.contrast, detached.shadingError, t.onSeam()
	if posed.Carry = detached.carrier(tested); f.statedError(posed, 0) > 0 {
		// An error well under the fixed margin would hardly lower the stated one.
		posed.LeastError = float32(0.003*float64(f.model.size)) / f.bounds[3]
	}
	for i, face := range t.faces {
		posed.Triangles[i], posed.Parts[i] = face.points, int32(m.partOf(face.corners[0]))
	}
	// Each level is finished here while the next is simplified.
	levels := make(chan simplify.Level, layout.MaxLevels)
	go func() {
		defer close(levels)
		for level := range simplify.Levels(posed, layout.MaxLevels-1) {
			levels <- level
		}
	}()
	m.made = made
	refitter := newRefitter(looks, posed, tested)
	var finerError float32
	for next := range levels {
		m.simplified = append(m.simplified, next)
		level, start := &m.simplified[len(m.simplified)-1], len(m.Vertices)
		level.Error = max(level.Error, finerError) // which refitting may have raised
		looks.appendLevel(level)
		refitter.refit(level)
		finerError = level.Error
		m.Levels = append(m.Levels, VertexRange{uint32(start), uint32(len(m.Vertices) - start)})
		level.Sources, level.Matches, level.Shifts, level.Error = nil, nil, nil, level.Error*f.bounds[3]
		m.made.errors = append(m.made.errors, f.statedError(posed, level.Error))
	}
}

// carrier returns the simplifier's [simplify.Mesh.Carry], for some poses.
func (t *topology) carrier(poses []codePose) func(int32, simplify.Vec, []simplify.Vec) {
	turns := make([][]linear, len(poses[0].palette)) // by bone, then pose
	for bone := range turns {
		for _, pose := range poses {
			turns[bone] = append(turns[bone], linearOf(pose.palette[bone].Mat3()))
		}
	}
	return func(point int32, move simplify.Vec, path []simplify.Vec) {
		vertex := t.vertices[point][0]
		fromRest := linearOf(invert(t.mesh.skinning(vertex, poses[0].palette)))
		move = fromRest.apply(move)
		for bone, weight := range t.mesh.weightsOf(vertex) {
			for pose := range path {
				path[pose] = along(path[pose], turns[bone][pose].apply(move), float32(weight))
			}
		}
	}
}

// remeasure finds the errors of a mesh's levels in poses from the model's clips, from a given clip on.
func (f *fitting) remeasure(m *Mesh, firstClip int) fit {
	posed, _, result := f.pose(m, firstClip)
	enlargement, logGrowth := float32(f.enlargement(m)), 0.0
	measurer := simplify.NewMeasurer(posed)
	for i := range m.simplified {
		level := &m.simplified[i]
		known := level.Error * enlargement
		stated := max(f.statedError(posed, measurer.Error(level, known/f.bounds[3])*f.bounds[3]), result.errors[i])
		if firstClip > 0 {
			stated = max(stated, m.made.errors[i+1])
		}
		if before := f.statedError(posed, known); stated > before {
			logGrowth += math.Log(float64(stated / before))
		}
		result.errors = append(result.errors, stated)
	}
	if firstClip > 0 {
		result.radius = max(result.radius, m.made.centre.Sub(result.centre).Len()+m.made.radius)
	}
	result.growth = math.Exp(logGrowth / float64(len(m.simplified)))
	return result
}

// pose places a mesh's points in the rest pose, and in the most extreme poses of the clips from a given
// one on. With all the clips come the poses of code that they leave out. Positions are divided by the bounds'
// radius, to keep them in a float's range. The fit has only the full level so far.
func (f *fitting) pose(m *Mesh, firstClip int) (*simplify.Mesh, []codePose, fit) {
	most := min(testedPoses, max(pointBudget/len(m.points), bendPoses))
	postures := f.testedPostures(firstClip, most)
	palettes, poses := make([][]mgl64.Mat4, len(postures)), make([][]simplify.Vec, len(postures))
	tested := make([]codePose, len(postures))
	for i, posture := range postures {
		palettes[i] = f.bones.palette(posture, 1/float64(f.bounds[3]))
		poses[i], tested[i] = f.place(m, palettes[i], posture, m.points), codePose{palettes[i], f.morphWeights(posture)}
	}
	centre, radius := f.bounds.Vec3(), f.bounds[3]
	result := fit{errors: []float32{0}, centre: centre, radius: radius * furthestFrom(centre.Mul(1/radius), poses)}
	if firstClip == 0 {
		for _, pose := range f.codePoses(m, postures, palettes[0], poses[0], min(most, morphPoses)) {
			poses, tested = append(poses, m.place(pose.palette, pose.weights, m.points)), append(tested, pose)
		}
	}
	stretch, bodies := stretchOf(palettes), slices.Repeat([]int32{asset.None}, len(m.points))
	for point, vertex := range m.points {
		if bone := m.rigidBone(vertex); bone != asset.None && stretch[bone] < 2 {
			bodies[point] = bone
		}
	}
	return &simplify.Mesh{Poses: poses, Body: bodies, Stretch: stretch}, tested, result
}

// statedError adds a margin to a measured error, since the tested poses are only a sample of those that
// a mesh is bent into. Part of the margin is fixed, as fine levels can miss as much as coarse ones.
func (f *fitting) statedError(posed *simplify.Mesh, measured float32) float32 {
	if len(posed.Poses) == 1 || !slices.Contains(posed.Body, asset.None) {
		return measured
	}
	return float32(math.Hypot(1.05*float64(measured), 0.0036*float64(f.model.size)))
}

func furthestFrom(centre mgl32.Vec3, poses [][]simplify.Vec) float32 {
	var furthest float32
	for _, pose := range poses {
		for _, p := range pose {
			if p = p.Sub(simplify.Vec{X: centre[0], Y: centre[1], Z: centre[2]}); p.Dot(p) > furthest {
				furthest = p.Dot(p)
			}
		}
	}
	return float32(math.Sqrt(float64(furthest)))
}

// rigidBone returns the one bone that moves a vertex, or None if it has several or a morph.
func (m *Mesh) rigidBone(vertex uint32) int32 {
	_, morphs := m.extrasOf(vertex)
	if set := m.Vertices[vertex].Influences; set[2] == math.MaxUint16 && len(morphs) == 0 {
		return int32(set[0] & math.MaxUint16)
	}
	return asset.None
}

// stretchOf returns each bone's largest scale in any palette, divided by its smallest in the first palette.
// It is NaN or infinite for a bone that is flat there.
func stretchOf(palettes [][]mgl64.Mat4) []float32 {
	stretch := make([]float32, len(palettes[0]))
	for bone := range stretch {
		largest, atRest := 0.0, largestScale(&palettes[0][bone])
		for _, palette := range palettes {
			largest = max(largest, largestScale(&palette[bone]))
		}
		stretch[bone] = float32(largest * atRest * atRest / math.Abs(palettes[0][bone].Mat3().Det()))
	}
	return stretch
}
