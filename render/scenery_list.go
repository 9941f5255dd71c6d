package render

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
)

// A sceneryDraw is copies of one piece at one level.
type sceneryDraw struct {
	piece        *sceneryPiece
	level        uint8
	mirrored     bool
	occludes     bool    // some of the copies are large
	first, count int     // in the frame's instances
	depth        float32 // which it is sorted by
}

// sceneryDraws is what a frame draws of the scenery.
type sceneryDraws struct {
	views     [layout.Camera + 1][]sceneryDraw // by cascade, and last the camera's
	blended   []sceneryDraw                    // from far to near, one copy each
	instances []layout.SceneryInstance
	buffers   []*gpu.Buffer // hold the instances, by frame slot
	counts    sceneryCounts

	// bins sort one piece's copies by view, and then by level and mirroring. They are kept only for their memory.
	bins [layout.Camera + 1][2 * bake.MaxSceneryLevels][]int32
}

type sceneryCounts struct{ pieces, triangles, shadowTriangles int }

// list fills the views with the copies that show in each.
func (d *sceneryDraws) list(placed *placedScenery, view *passes.View, options *Options) {
	for i := range d.views {
		clear(d.views[i])
		d.views[i] = d.views[i][:0]
	}
	clear(d.blended)
	d.blended, d.instances, d.counts = d.blended[:0], d.instances[:0], sceneryCounts{}
	if len(placed.pieces) == 0 {
		return
	}
	test, depth := newCasterTest(view), gaugeOf(view.Depth)
	for _, piece := range placed.pieces {
		d.sort(piece, &test, options)
		for v := range d.bins {
			for bin, copies := range &d.bins[v] {
				if len(copies) > 0 {
					d.add(v, sceneryDraw{piece: piece, level: uint8(bin / 2), mirrored: bin%2 == 1}, copies, &depth)
					d.bins[v][bin] = copies[:0]
				}
			}
		}
	}
	slices.SortStableFunc(d.views[layout.Camera], func(a, b sceneryDraw) int { return cmp.Compare(a.depth, b.depth) })
	slices.SortStableFunc(d.blended, func(a, b sceneryDraw) int { return cmp.Compare(b.depth, a.depth) })
}

// sort puts a piece's copies in the bins.
func (d *sceneryDraws) sort(piece *sceneryPiece, test *casterTest, options *Options) {
	texelsPerError, all := min(cmp.Or(options.LODError, 1), 1), uint8(1<<len(test.cascades)-1)
	for g := range piece.groups {
		group := &piece.groups[g]
		if !options.NoCulling && !group.inView && test.cascadesOf(&group.box) == 0 {
			continue
		}
		for copies, i := piece.copiesOf(g), 0; i < len(copies); i++ {
			c, index := &copies[i], int32(g*groupSize+i)
			if c.scale == 0 {
				continue
			}
			if c.inView || options.NoCulling {
				d.put(layout.Camera, c.level, c.mirrored, index)
			}
			if all == 0 || c.noShadow {
				continue
			}
			casts := all
			if !options.NoCulling {
				casts = test.cascadesOf(&c.box)
			}
			// A caster is never finer than the camera sees it, or it would shade itself.
			for ; casts != 0; casts &= casts - 1 {
				cascade := bits.TrailingZeros8(casts)
				d.put(cascade, piece.levelWithin(test.cascades[cascade].Texel*texelsPerError/c.scale, c.level), false, index)
			}
		}
	}
}

func (d *sceneryDraws) put(view int, level uint8, mirrored bool, index int32) {
	bin := &d.bins[view][2*uint32(level)+layout.Flag(mirrored)]
	*bin = append(*bin, index)
}

// add makes a draw of some copies. Its depth goes by those in view alone, so that culling does not change the order.
func (d *sceneryDraws) add(view int, draw sceneryDraw, copies []int32, depth *gauge) {
	draw.first, draw.count, draw.depth = len(d.instances), len(copies), math.MaxFloat32
	for _, i := range copies {
		c := &draw.piece.copies[i]
		c.instance.Level = float32(draw.level)
		if d.instances = append(d.instances, c.instance); view != layout.Camera || !c.inView {
			continue
		}
		draw.occludes = draw.occludes || c.large
		middle, _ := depth.span(&c.box)
		if middle < draw.depth {
			draw.depth = middle
		}
		if draw.piece.material.Alpha == asset.Blend {
			d.blended = append(d.blended, sceneryDraw{draw.piece, draw.level, draw.mirrored, false, len(d.instances) - 1, 1, middle})
		}
	}
	d.views[view] = append(d.views[view], draw)
	if triangles := len(copies) * int(draw.piece.Levels[draw.level].Count) / 3; view == layout.Camera {
		d.counts.pieces, d.counts.triangles = d.counts.pieces+len(copies), d.counts.triangles+triangles
	} else {
		d.counts.shadowTriangles += triangles
	}
}

// send writes the instances to the buffer of the frame's slot, which grows with them and is freed once there is no scenery.
func (d *sceneryDraws) send(frames *gpu.Frames, placed *placedScenery) (err error) {
	if len(placed.pieces) == 0 {
		frames.Release(d.takeBuffers()...)
	}
	if len(d.instances) == 0 {
		return nil
	}
	if d.buffers == nil {
		d.buffers = make([]*gpu.Buffer, frames.Slots())
	}
	buffer, data := &d.buffers[frames.Slot()], gpu.Bytes(d.instances)
	if *buffer == nil || (*buffer).Size() < len(data) {
		frames.Release(*buffer)
		if *buffer, err = frames.Device().NewBuffer(2*len(data), gpu.VertexUsage, gpu.Upload); err != nil {
			return err
		}
	}
	return (*buffer).Flush(0, copy((*buffer).Bytes(), data))
}

func (d *sceneryDraws) takeBuffers() (buffers []gpu.Resource) {
	for _, buffer := range d.buffers {
		buffers = append(buffers, buffer)
	}
	d.buffers = nil
	return buffers
}
