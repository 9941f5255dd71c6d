package bake

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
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

// rootModes is how many copies of the hips' translation are baked, one for each graph.RootMotion.
const rootModes = 3

type clipTexture struct {
	texels    []layout.Texel
	model     *asset.Model
	skeleton  *Skeleton
	tolerance func(*asset.Channel) float64
}

func bakeClips(model *asset.Model, skeleton *Skeleton, tolerance func(*asset.Channel) float64) ([]layout.Texel, error) {
	tooLarge := func(clip int) error {
		return fmt.Errorf("clip %d %q takes the clips past the limit of %d MiB once baked; "+
			"export fewer or shorter clips, keyed at one steady rate", clip, model.Clips[clip].Name, maxTexels*16>>20)
	}
	tables := len(model.Clips) * (1 + skeleton.Tracks)
	if tables > maxTexels {
		return nil, tooLarge(maxTexels / (1 + skeleton.Tracks))
	}
	texture := clipTexture{make([]layout.Texel, tables), model, skeleton, tolerance}
	for clip := range model.Clips {
		if !texture.addClip(clip) {
			return nil, tooLarge(clip)
		}
	}
	return texture.texels, nil
}

func (t *clipTexture) addClip(index int) bool {
	clip := &t.model.Clips[index]
	root := t.model.Root(clip)
	entry := func(channel *asset.Channel) (*layout.Texel, asset.Path) {
		track, path := t.skeleton.slotOf(channel)
		return &t.texels[len(t.model.Clips)+index*t.skeleton.Tracks+track], path
	}

	var curves []curve
	rowLength := 0
	for i := range clip.Channels {
		channel := &clip.Channels[i]
		if track, _ := t.skeleton.slotOf(channel); track == asset.None {
			continue
		}
		switch c := (curve{channel, t.tolerance(channel)}); {
		case isHips(channel, &root):
			curves, rowLength = append(curves, c), rowLength+rootModes
		case !c.isConstant():
			curves, rowLength = append(curves, c), rowLength+1
		default:
			t.texels = append(t.texels, layout.FloatTexel(narrow(channel.At(0))))
			texel, path := entry(channel)
			texel[path] = uint32(len(t.texels) - 1)
		}
	}

	// Each row also takes a time and a bucket. The last is stored twice, so that each has a next.
	rows, ok := placeRows(curves, clip.Duration, (maxTexels-len(t.texels))/(rowLength+2)-1)
	if !ok {
		return false
	}
	address := len(t.texels)
	t.texels = append(t.texels, make([]layout.Texel, (len(rows)+1)*rowLength)...)
	for i := range curves {
		c := &curves[i]
		texel, path := entry(c.Channel)
		texel[path] = uint32(address) | layout.ChannelVaries
		texel[3] |= uint32(rowLength)
		if isHips(c.Channel, &root) {
			texel[3] |= layout.TrackIsHips
			for mode := range graph.RootMotion(rootModes) {
				t.writeColumn(address, rowLength, rows, func(r row) mgl64.Vec4 { return root.Apply(mode, float64(r.time), c.at(r)) })
				address++
			}
			continue
		}
		var previous mgl64.Vec4
		t.writeColumn(address, rowLength, rows, func(r row) mgl64.Vec4 {
			if c.Path != asset.Rotation {
				return c.at(r)
			}
			previous = nearSide(c.at(r), previous) // so that the shader can mix without a test
			return previous
		})
		address++
	}
	t.addIndex(index, rows, rowLength)
	return true
}

func (t *clipTexture) writeColumn(address, rowLength int, rows []row, value func(row) mgl64.Vec4) {
	for _, r := range rows {
		t.texels[address] = layout.FloatTexel(narrow(value(r)))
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
