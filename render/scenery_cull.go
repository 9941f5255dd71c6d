package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
)

// A box is aligned with the world's axes.
type box struct{ centre, half mgl32.Vec3 }

func boxOf(lo, hi mgl32.Vec3) box { return box{lo.Add(hi).Mul(0.5), hi.Sub(lo).Mul(0.5)} }

// A gauge measures along a direction, as a plane or a row of a matrix does.
type gauge struct {
	x, y, z, w       float32
	absX, absY, absZ float32
}

func gaugeOf(v mgl32.Vec4) gauge {
	return gauge{v[0], v[1], v[2], v[3], mgl32.Abs(v[0]), mgl32.Abs(v[1]), mgl32.Abs(v[2])}
}

// span returns the measure of a box's centre, and how far that of its other points may differ.
func (g *gauge) span(b *box) (middle, reach float32) {
	return g.x*b.centre[0] + g.y*b.centre[1] + g.z*b.centre[2] + g.w, g.absX*b.half[0] + g.absY*b.half[1] + g.absZ*b.half[2]
}

// A frustum is planes that face inward.
type frustum [6]gauge

func frustumOf(view *passes.View) (f frustum) {
	for i, plane := range view.Planes() {
		f[i] = gaugeOf(plane)
	}
	return f
}

func (f *frustum) touches(b *box) bool {
	for i := range f {
		if middle, reach := f[i].span(b); middle+reach < 0 {
			return false
		}
	}
	return true
}

// levelWithin returns the coarsest level, from one on, whose error is under an allowance.
func (p *sceneryPiece) levelWithin(allowed float32, level uint8) uint8 {
	for int(level)+1 < len(p.Levels) && p.Levels[level+1].Error < allowed {
		level++
	}
	return level
}

// A scenerySight sums up the scenery that is in view.
type scenerySight struct {
	any     bool
	nearest float32 // none of it is at a lesser depth
	lowest  float32 // nor at a lesser height

	largeTriangles int // of the copies that are large
}

// A cameraTest tells what the camera makes of a copy.
type cameraTest struct {
	scenerySight
	lens          *lens
	inside        frustum
	w, depth      gauge
	unitsPerError float32 // at w = 1
	leastLarge    float32 // likewise, the size from which a copy is worth drawing as an occluder
}

// look finds which copies are in view, and chooses the level of each.
func (p *placedScenery) look(view *passes.View, lens *lens, options *Options) scenerySight {
	t := cameraTest{scenerySight: scenerySight{nearest: math.MaxFloat32, lowest: math.MaxFloat32}, lens: lens}
	if len(p.pieces) == 0 {
		return t.scenerySight
	}
	t.inside, t.w, t.depth = frustumOf(view), gaugeOf(view.ViewProjection.Row(3)), gaugeOf(lens.depth)
	t.unitsPerError, t.leastLarge = cmp.Or(options.LODError, 1)/view.PixelsPerUnit(), float32(view.Height)/12/view.PixelsPerUnit()
	for _, piece := range p.pieces {
		for g := range piece.groups {
			group := &piece.groups[g]
			wasInView := group.inView
			if group.inView = group.drawable && t.inside.touches(&group.box); !group.inView && !wasInView {
				continue
			}
			for copies, i := piece.copiesOf(g), 0; i < len(copies); i++ {
				t.see(piece, &copies[i])
			}
		}
	}
	return t.scenerySight
}

func (t *cameraTest) see(piece *sceneryPiece, c *pieceCopy) {
	if c.inView = c.scale > 0 && t.inside.touches(&c.box); !c.inView {
		c.level, c.large = 0, false
		return
	}
	const hysteresis = 0.85 // as in cull.comp
	w, reach := t.w.span(&c.box)
	allowed := (w - reach) * t.unitsPerError / c.scale
	for c.level > 0 && piece.Levels[c.level].Error >= allowed {
		c.level--
	}
	c.level, t.any = piece.levelWithin(allowed*hysteresis, c.level), true
	if c.large = piece.material.Alpha == asset.Opaque && c.half[0]+c.half[1]+c.half[2] > (w-reach)*t.leastLarge; c.large {
		t.largeTriangles += int(piece.Levels[c.level].Count) / 3
	}
	if middle, reach := t.depth.span(&c.box); middle-reach < t.nearest {
		t.nearest = min(t.nearest, max(middle-reach, t.lens.shallowest(&c.box)))
	}
	if low := c.centre[1] - c.half[1]; low < t.lowest {
		t.lowest = low
	}
}

// A casterTest tells which cascades a box casts into, as chooseCasts in cull.comp does for a sphere.
type casterTest struct {
	inside    frustum
	right, up gauge
	falling   [6]float32 // how far a shadow moves into each plane as it falls by one unit, if it does
	floor     float32
	cascades  []layout.Cascade
}

func newCasterTest(view *passes.View) casterTest {
	t := casterTest{inside: frustumOf(view), right: gaugeOf(view.SunView[0]), up: gaugeOf(view.SunView[1]), floor: view.Floor, cascades: view.Cascades}
	const lowest = 1e-12 // a sun at or under the horizon casts endless shadows
	sweep := view.ShadowsFrom.Mul(-1 / max(view.ShadowsFrom.Y(), lowest))
	if view.ShadowsFrom.Y() < lowest {
		t.floor = -longestLength
	}
	for i, plane := range view.Planes() {
		t.falling[i] = max(plane.Vec3().Dot(sweep), 0)
	}
	return t
}

// cascadesOf returns a bit for each cascade in which the box's shadow may be read.
func (t *casterTest) cascadesOf(b *box) (bits uint8) {
	x, width := t.right.span(b)
	y, height := t.up.span(b)
	inFiner := float32(-1) // how far the box lies within what some finer cascade holds alone
	var outside float32    // how far its shadow's path stays out of the view
	fall := b.centre[1] + b.half[1] - t.floor
	for i := range t.inside {
		if middle, reach := t.inside[i].span(b); -(middle + reach + fall*t.falling[i]) > outside {
			outside = -(middle + reach + fall*t.falling[i])
		}
	}
	for i := range t.cascades {
		c := &t.cascades[i]
		// These are wider than those of cascades.glsl and casters.comp.
		const edge, alone, filterReach, slopeReach = 1, 0.89, 5, 16
		dx, dy, radius, reach := mgl32.Abs(x-c.Centre[0]), mgl32.Abs(y-c.Centre[1]), 1/c.InverseRadius, filterReach*c.Texel
		if dx-width < edge*radius+reach && dy-height < edge*radius+reach && inFiner < reach && outside < slopeReach*c.Texel {
			bits |= 1 << i
		}
		inFiner = max(inFiner, alone*radius-max(dx+width, dy+height))
	}
	return bits
}
