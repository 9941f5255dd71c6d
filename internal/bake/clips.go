package bake

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
)

// The clip texture is one array of four-word texels:
//
//	a header for each clip       buckets' address, buckets a second, last bucket, rows' address
//	an entry for each clip and   the addresses of translation, rotation and scale (0: absent),
//	  each track                   and the length of a row
//	then for each clip:
//	  constants                  a value each
//	  values                     row after row, a value for each varying channel
//	  rows                       time, 1 / time to the next row, offset of its values
//	  buckets                    the first and last row that a time in the bucket can fall in

// maxTexels is a texture of 4,096 a side, which every device allows: 256 MiB.
const maxTexels = 1 << (2 * layout.ClipWidthBits)

// hipsModes lists the copies of one of the hips' channels that are baked, side by side.
func hipsModes(path asset.Path) []graph.RootMotion {
	switch path {
	case asset.Translation:
		return []graph.RootMotion{graph.AsAuthored, graph.InPlace, graph.Pinned, graph.TravelAndTurn}
	case asset.Rotation:
		return []graph.RootMotion{graph.AsAuthored, graph.TravelAndTurn}
	}
	return nil
}

// Every clip has an entry for every track, and every row a value for every varying channel, so a few
// keys can ask for any number of texels. What a model may take grows with the keys it really has.
const (
	freeTexels   = 2 << 20
	texelsPerKey = 256
)

// A clipPlan is how a clip will be stored. All are made before any texel, so that a refusal costs little.
type clipPlan struct {
	constants, curves []curve
	rowLength         int
	times             []float32 // of all the curves' keys
	rows              []row
}

// rowSize counts a row's time and bucket too.
func (p *clipPlan) rowSize() int { return p.rowLength + 2 }

func planClip(model *posing.Model, clip *asset.Clip, skeleton *Skeleton, tolerance func(*asset.Channel) float64) clipPlan {
	var p clipPlan
	root := model.Root(clip)
	for i := range clip.Channels {
		channel := &clip.Channels[i]
		if track, _ := skeleton.slotOf(channel); track == asset.None {
			continue
		}
		switch c := (curve{Channel: channel, tolerance: tolerance(channel)}); {
		case channel.Target == root.Joint && hipsModes(channel.Path) != nil:
			for _, mode := range hipsModes(channel.Path) {
				p.curves = append(p.curves, curve{channel, c.tolerance, &root, mode})
			}
		case !c.isConstant():
			p.curves = append(p.curves, c)
		default:
			p.constants = append(p.constants, c)
		}
	}
	p.rowLength, p.times = len(p.curves), keyTimes(p.curves, clip.Duration)
	return p
}

func allowedTexels(model *posing.Model) int {
	allowed := freeTexels
	for _, clip := range model.Clips {
		for _, channel := range clip.Channels {
			allowed = min(allowed+texelsPerKey*min(len(channel.Times), maxTexels/texelsPerKey), maxTexels)
		}
	}
	return allowed
}

// planClips returns a plan for each clip, and how many texels they take together.
func planClips(model *posing.Model, skeleton *Skeleton, tolerance func(*asset.Channel) float64) ([]clipPlan, int, error) {
	allowed := allowedTexels(model)
	tooLarge := func(clip int) error {
		return fmt.Errorf("clip %d %.80q takes the clips past the limit of %d MiB once baked; "+
			"export fewer or shorter clips, keyed at one steady rate", clip, model.Clips[clip].Name, allowed*16>>20)
	}
	plans, size := make([]clipPlan, len(model.Clips)), 0
	for i := range plans {
		p := &plans[i]
		*p = planClip(model, &model.Clips[i], skeleton, tolerance)
		// The last row's values are stored twice, so that each row has a next.
		if size += 1 + skeleton.Tracks + len(p.constants) + len(p.times)*p.rowSize() + p.rowLength; size > allowed {
			return nil, 0, tooLarge(i)
		}
	}
	// Placing rows is slow, so clips that are sure to need too many are refused on an estimate.
	for i, estimate := 0, size; i < len(plans); i++ {
		p := &plans[i]
		if estimate += p.rowSize() * estimateAddedRows(p.curves, p.times, (allowed-estimate)/p.rowSize()); estimate > allowed {
			return nil, 0, tooLarge(i)
		}
	}
	for i := range plans {
		p := &plans[i]
		var ok bool
		if p.rows, ok = placeRows(p.curves, p.times, len(p.times)+(allowed-size)/p.rowSize()); !ok {
			return nil, 0, tooLarge(i)
		}
		size += (len(p.rows) - len(p.times)) * p.rowSize()
	}
	return plans, size, nil
}

type clipTexture struct {
	texels    []layout.Texel
	model     *posing.Model
	skeleton  *Skeleton
	overflows bool // a value is not finite
}

func bakeClips(model *posing.Model, skeleton *Skeleton, tolerance func(*asset.Channel) float64) ([]layout.Texel, error) {
	plans, size, err := planClips(model, skeleton, tolerance)
	if err != nil {
		return nil, err
	}
	texture := clipTexture{texels: make([]layout.Texel, len(model.Clips)*(1+skeleton.Tracks), size), model: model, skeleton: skeleton}
	for clip := range plans {
		if texture.addClip(clip, &plans[clip]); texture.overflows {
			return nil, fmt.Errorf("clip %d %.80q has values beyond the range of a 32-bit float", clip, model.Clips[clip].Name)
		}
	}
	return texture.texels, nil
}

func (t *clipTexture) texel(value [4]float64) layout.Texel {
	t.overflows = t.overflows || !fitsFloat32(value[:])
	return layout.FloatTexel(precision.Narrow4(value))
}

func (t *clipTexture) addClip(index int, plan *clipPlan) {
	curves, rows, rowLength := plan.curves, plan.rows, plan.rowLength
	entry := func(channel *asset.Channel) (*layout.Texel, asset.Path) {
		track, path := t.skeleton.slotOf(channel)
		return &t.texels[len(t.model.Clips)+index*t.skeleton.Tracks+track], path
	}
	for _, c := range plan.constants {
		t.texels = append(t.texels, t.texel(posing.At(c.Channel, 0)))
		texel, path := entry(c.Channel)
		texel[path] = uint32(len(t.texels) - 1)
	}
	address := len(t.texels)
	t.texels = append(t.texels, make([]layout.Texel, (len(rows)+1)*rowLength)...)
	for i := range curves {
		c := &curves[i]
		if texel, path := entry(c.Channel); c.mode == graph.AsAuthored {
			texel[path] = uint32(address) | layout.ChannelVaries
			if texel[3] |= uint32(rowLength); c.root != nil {
				texel[3] |= layout.TrackIsHips
			}
		}
		var previous mgl64.Vec4
		t.writeColumn(address, rowLength, rows, func(r row) mgl64.Vec4 {
			if c.Path != asset.Rotation {
				return c.at(r)
			}
			previous = maths.Beside(c.at(r), previous) // so that the shader can mix without a test
			return previous
		})
		address++
	}
	t.addIndex(index, rows, rowLength)
}

func (t *clipTexture) writeColumn(address, rowLength int, rows []row, value func(row) mgl64.Vec4) {
	for _, r := range rows {
		t.texels[address] = t.texel(value(r))
		address += rowLength
	}
	t.texels[address] = t.texels[address-rowLength]
}

// addIndex writes what takes the shader from a time to its row.
func (t *clipTexture) addIndex(clip int, rows []row, rowLength int) {
	rowsAddress := len(t.texels)
	for i, r := range rows {
		next := rows[min(i+1, len(rows)-1)]
		t.texels = append(t.texels, layout.Texel{math.Float32bits(r.time), math.Float32bits(rate(1, next.time-r.time)), uint32(i * rowLength)})
	}

	buckets := len(rows)
	perSecond := rate(float32(buckets), rows[len(rows)-1].time)
	bucketOf := func(i int) int { return int(min(float32(rows[i].time*perSecond), float32(buckets-1))) }
	t.texels[clip] = layout.Texel{uint32(len(t.texels)), math.Float32bits(perSecond), uint32(buckets - 1), uint32(rowsAddress)}
	last := 0
	for bucket := range buckets {
		first := last
		for last+1 < len(rows) && bucketOf(last+1) <= bucket {
			last++
		}
		t.texels = append(t.texels, layout.Texel{uint32(first), uint32(last)})
	}
}

// rate divides by a length of time, giving 0 for one too short to divide by.
func rate(amount, seconds float32) float32 {
	if seconds < 1e-20 {
		return 0
	}
	return amount / seconds
}
