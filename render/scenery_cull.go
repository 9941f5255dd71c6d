package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
	"github.com/throng/throng/internal/scenery"
)

// A pieceCopy is one piece of one prop, where it is in the world.
type pieceCopy struct {
	box
	scale            float32 // no direction is stretched by more; 0 if floats cannot draw it
	floor            float32 // the height of its lowest surface that faces up
	prop, placeIndex int32
	mirrored, inView bool
	noShadow         bool
	level            uint8 // as the camera sees it
	instance         layout.SceneryInstance
}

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

func (c *pieceCopy) place(piece *sceneryPiece, prop *scenery.Prop) {
	matrix := prop.Transform.Matrix().Mul4(piece.Places[c.placeIndex])
	c.instance = layout.SceneryInstance{Transform: layout.AffineOf(&matrix), Tint: prop.Tint}
	own := boxOf(piece.Lo, piece.Hi)
	c.centre, c.half = matrix.Mul4x1(own.centre.Vec4(1)).Vec3(), matrix.Abs().Mul4x1(own.half.Vec4(0)).Vec3()
	c.mirrored, c.noShadow = c.instance.Transform.Mirrors(), prop.NoShadow

	// As largestScale in maths.glsl.
	sums := matrix.Mat3().Transpose().Mul3(matrix.Mat3()).Abs().Mul3x1(mgl32.Vec3{1, 1, 1})
	c.scale = float32(math.Sqrt(float64(max(sums[0], sums[1], sums[2]))))
	size, distance := 2*c.half.Len(), c.centre.Len()
	if !(size >= shortestLength && size <= longestLength && distance <= min(longestLength, mostSizesFromOrigin*size)) {
		c.scale = 0
	}
	const rounding = 1e-6
	c.half = c.half.Add(mgl32.Vec3{1, 1, 1}.Mul(rounding * (size + distance)))

	c.floor = 0
	up := matrix.Row(1)
	for axis, along := range up.Vec3() {
		if mgl32.Abs(along) > 0.999*up.Vec3().Len() {
			c.floor = up.W() + mgl32.Abs(along)*piece.Floors[axis+3*int(layout.Flag(along < 0))]
		}
	}
}

func (p *placedScenery) measure() {
	all := crowdstate.NoExtent()
	p.floor = 0
	for _, piece := range p.pieces {
		for i := range piece.copies {
			if c := &piece.copies[i]; c.scale > 0 {
				all.Add(c.centre.Sub(c.half), c.centre.Add(c.half))
				if c.floor < p.floor {
					p.floor = c.floor
				}
			}
		}
	}
	p.lo, p.hi = all.Corners()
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
}

// look finds which copies are in view, and chooses the level of each.
func (p *placedScenery) look(view *passes.View, lens *lens, options *Options) scenerySight {
	seen := scenerySight{nearest: math.MaxFloat32, lowest: math.MaxFloat32}
	if len(p.pieces) == 0 {
		return seen
	}
	const hysteresis = 0.85 // as in cull.comp
	inside, w, depth := frustumOf(view), gaugeOf(view.ViewProjection.Row(3)), gaugeOf(lens.depth)
	unitsPerError := cmp.Or(options.LODError, 1) / view.PixelsPerUnit()
	for _, piece := range p.pieces {
		for i := range piece.copies {
			c := &piece.copies[i]
			if c.inView = c.scale > 0 && inside.touches(&c.box); c.scale == 0 {
				continue
			}
			middle, reach := w.span(&c.box)
			allowed := (middle - reach) * unitsPerError / c.scale
			for c.level > 0 && piece.Levels[c.level].Error >= allowed {
				c.level--
			}
			if c.level = piece.levelWithin(allowed*hysteresis, c.level); !c.inView {
				continue
			}
			seen.any = true
			if middle, reach := depth.span(&c.box); middle-reach < seen.nearest {
				seen.nearest = min(seen.nearest, max(middle-reach, lens.shallowest(&c.box)))
			}
			if low := c.centre[1] - c.half[1]; low < seen.lowest {
				seen.lowest = low
			}
		}
	}
	return seen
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
