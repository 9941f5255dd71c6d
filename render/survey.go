package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
	"github.com/throng/throng/internal/posing"
)

// A survey finds the boxes that the default camera, the ground and the shadows are fitted to.
//
// It leaves out strays, such as a character that has fallen out of the world or been scaled beyond
// reason, since a box that held those would spoil the picture of all the others. Strays are still drawn.
// A crowd that has none is taken whole, at no cost for each character.
type survey struct {
	crowds  []surveyedCrowd
	typical typical
	scenery *placedScenery
}

type surveyedCrowd struct {
	passes.ListedCrowd
	whole          body
	restLo, restHi mgl32.Vec3 // the model's
	overhang       float32    // how far any pose may reach beyond that box
}

const (
	// A character is a stray past these multiples of the bulk's reach. A camera that took in one so far
	// out would show the bulk in a few pixels. Shadows blur much sooner, so they are fitted to strays
	// only while those show.
	strayForCamera, strayForShadows = 128, 8

	// A stray shows if it or its shadow is in view, and it is at least this many pixels across.
	leastPixels = 4
	// A stray's shadow is followed for this many times its size, by when a real sun would have washed it out.
	longestShadow = 200
)

func (s *survey) begin(pipeline *passes.Pipeline, crowds []passes.ListedCrowd, scenery *placedScenery) error {
	clear(s.crowds)
	s.crowds, s.scenery = s.crowds[:0], scenery
	for _, crowd := range crowds {
		loaded, err := pipeline.Load(crowd.Source.Model())
		if err != nil {
			return err
		}
		lo, hi := crowd.Source.Model().Bounds()
		whole := body{*crowd.State.Extent(), max(hi.Sub(lo).Len(), loaded.Overhang/100), max(lo.Len(), hi.Len())}
		s.crowds = append(s.crowds, surveyedCrowd{crowd, whole, lo, hi, loaded.Overhang})
	}
	s.typical.measure(s.crowds)
	return nil
}

// standing returns the number of the crowd's characters, or 0 if none of them both rides nothing and has a size.
func (c *surveyedCrowd) standing() int {
	if c.whole.size() > 0 {
		return c.Source.Len()
	}
	return 0
}

// character returns the body of one character. A rider's is empty.
func (c *surveyedCrowd) character(slot int) body {
	b := body{crowdstate.NoExtent(), c.whole.modelSize, c.whole.modelReach}
	if !c.State.Mount(slot).Rides() {
		b.AddPlaced(c.restLo, c.restHi, c.State.Transform(slot))
	}
	return b
}

// ragdoll returns the body of a character where its placed joints lie, which may be far from its transform.
func (c *surveyedCrowd) ragdoll(placed *posing.Placed) body {
	b, centre := body{crowdstate.NoExtent(), c.whole.modelSize, c.whole.modelReach}, placed.Lo.Add(placed.Hi).Mul(0.5)
	half, scale := mgl32.Vec3{1, 1, 1}.Mul(b.modelSize/2), placed.Scale
	b.AddPlaced(half.Mul(-1), half, &layout.Affine{{0: scale, 3: centre[0]}, {1: scale, 3: centre[1]}, {2: scale, 3: centre[2]}})
	b.Add(placed.Lo, placed.Hi)
	return b
}

// framed returns the box that the default camera frames.
func (s *survey) framed() (lo, hi mgl32.Vec3) {
	all := crowdstate.NoExtent()
	if s.scenery.lo != s.scenery.hi {
		all.Add(s.scenery.lo, s.scenery.hi)
	}
	for i := range s.crowds {
		crowd := &s.crowds[i]
		if s.typical.holds(&crowd.whole, strayForCamera) {
			all.Join(&crowd.whole.Extent)
		} else if crowd.standing() > 0 {
			for slot := range crowd.State.Slots() {
				if b := crowd.character(slot); s.typical.holds(&b, strayForCamera) {
					all.Join(&b.Extent)
				}
			}
		}
	}
	return all.Corners()
}

// casters are the characters and the scenery that the ground and the shadows are fitted to.
type casters struct {
	restLo, restHi mgl32.Vec3 // the box that holds them at rest
	lo, hi         mgl32.Vec3 // and in any pose, with their riders
	smallest       float32    // the size of the smallest kind of character

	// These are set only with scenery.
	hasScenery bool
	characters box     // around the characters alone, with room for their limbs
	nearest    float32 // no shadow is seen at a lesser depth
}

// addScenery widens the casters to hold the scenery.
func (c *casters) addScenery(scenery *placedScenery, seen scenerySight, view *lens, hasGround bool, ground, depthRatio float32) {
	if scenery.lo == scenery.hi {
		return
	}
	c.hasScenery, c.characters, c.nearest = true, boxOf(c.restLo, c.restHi), seen.nearest
	all, rest := crowdstate.NoExtent(), crowdstate.NoExtent()
	if c.lo != c.hi {
		all.Add(c.lo, c.hi)
		rest.Add(c.restLo, c.restHi)
		c.characters.half = c.characters.half.Add(mgl32.Vec3{1, 1, 1}.Mul(c.smallest / 4))
		c.nearest = min(c.nearest, view.shallowest(new(boxOf(c.lo, c.hi))))
	} else {
		// What the camera looks at stands in for a character, which would be about this much of the way there.
		c.smallest = max(view.standpoint().Sub(view.target).Len()/8, scenery.hi.Sub(scenery.lo).Len()/widestSizeRatio)
	}
	if hasGround {
		c.nearest = min(c.nearest, view.shallowest(&box{mgl32.Vec3{1: ground}, mgl32.Vec3{0: longestLength, 2: longestLength}}))
	}
	// What lies further off than this would leave too few bits of depth for the shadows that show.
	reach := depthRatio * max(c.smallest, min(c.nearest, longestLength))
	lo, hi := scenery.lo, scenery.hi
	for axis, x := range view.standpoint() {
		lo[axis], hi[axis] = mgl32.Clamp(lo[axis], x-reach, x+reach), mgl32.Clamp(hi[axis], x-reach, x+reach)
	}
	all.Add(lo, hi)
	rest.Add(lo, hi)
	c.lo, c.hi = all.Corners()
	c.restLo, c.restHi = rest.Corners()
}

// casters measures the bulk of the characters, and the strays that show. If the camera has left the bulk
// far behind, as when it follows a scout, then everybody counts as a stray.
func (s *survey) casters(view *sight) casters {
	rest, posed, smallest := crowdstate.NoExtent(), crowdstate.NoExtent(), float32(longestLength)
	reach := s.typical.spread + s.typical.size
	nearBulk := s.typical.size == 0 || view.standpoint.Sub(s.typical.centre).Len() <= strayForCamera*reach ||
		view.showsSphere(s.typical.centre, strayForShadows*reach, reach/2)
	var carried float32 // riders are in no crowd's box, but stay near their carriers
	for i := range s.crowds {
		crowd := &s.crowds[i]
		if stacked := crowd.State.MostStacked(); stacked > 0 {
			carried += float32(stacked) * (crowd.whole.modelReach + crowd.overhang)
		}
		b := s.castersOf(crowd, view, nearBulk)
		for placed := range crowd.State.Placed() {
			if ragdoll := crowd.ragdoll(placed); s.casts(&ragdoll, crowd, view, nearBulk) {
				b.Join(&ragdoll.Extent)
			}
		}
		if b.size() == 0 {
			continue
		}
		lo, hi := b.Corners()
		margin := mgl32.Vec3{1, 1, 1}.Mul(crowd.overhang * b.Scale())
		rest.Join(&b.Extent)
		posed.Add(lo.Sub(margin), hi.Add(margin))
		// A crowd of specks must not draw the finest cascade to itself.
		if b.size() >= min(s.typical.size, b.modelSize)/16 {
			smallest = min(smallest, b.size())
		}
	}
	// Nor may one giant make its crowd count as large.
	if s.typical.size > 0 {
		smallest = min(smallest, 2*s.typical.size)
	}
	c := casters{smallest: smallest}
	c.restLo, c.restHi = rest.Corners()
	lo, hi := posed.Corners()
	margin := mgl32.Vec3{1, 1, 1}.Mul(min(carried*rest.Scale(), longestLength))
	c.lo, c.hi = lo.Sub(margin), hi.Add(margin)
	return c
}

func (s *survey) ordinary(b *body, view *sight, nearBulk bool) bool {
	lo, _ := b.Corners()
	return nearBulk && s.typical.holds(b, strayForShadows) && lo.Y()+b.leastSize() >= view.floor
}

// casts tells whether the ground and the shadows are fitted to one character.
func (s *survey) casts(b *body, crowd *surveyedCrowd, view *sight, nearBulk bool) bool {
	return s.ordinary(b, view, nearBulk) || b.drawable() && b.size() <= widestSizeRatio*max(s.typical.size, b.modelSize) && view.shows(b, crowd.overhang)
}

func (s *survey) castersOf(crowd *surveyedCrowd, view *sight, nearBulk bool) body {
	if crowd.standing() == 0 || s.ordinary(&crowd.whole, view, nearBulk) {
		return crowd.whole
	}
	kept := body{crowdstate.NoExtent(), crowd.whole.modelSize, crowd.whole.modelReach}
	if !nearBulk && crowd.whole.drawable() && !view.shows(&crowd.whole, crowd.overhang) {
		return kept
	}
	for slot := range crowd.State.Slots() {
		if b := crowd.character(slot); s.casts(&b, crowd, view, nearBulk) {
			kept.Join(&b.Extent)
		}
	}
	return kept
}

// A sight is what decides whether a stray shows.
type sight struct {
	standpoint    mgl32.Vec3
	planes        [6]mgl32.Vec4 // the view's, facing inward
	w             mgl32.Vec4    // gives a point's clip-space w
	pixelsPerUnit float32       // at w = 1
	toSun         mgl32.Vec3    // zero without shadows
	floor         float32       // the height below which the ground hides everything
}

// shows tells whether a character or its shadow may be in view, and large enough to see.
func (v *sight) shows(b *body, overhang float32) bool {
	lo, hi := b.Corners()
	return v.showsSphere(lo.Add(hi).Mul(0.5), hi.Sub(lo).Len()/2+overhang*b.Scale(), b.size())
}

// showsSphere is shows for something of a given size that lies within a sphere.
func (v *sight) showsSphere(centre mgl32.Vec3, radius, size float32) bool {
	height := centre.Y() + radius - v.floor
	if height < 0 {
		return false
	}
	// Follow the sphere away from the sun, and keep the stretch of that path that is in view.
	from, to := float32(0), longestShadow*size
	if v.toSun.Y() > 0 {
		to = min(to, height/v.toSun.Y())
	}
	for _, plane := range v.planes {
		inside, closing := plane.Dot(centre.Vec4(1))+radius, plane.Vec3().Dot(v.toSun)
		switch {
		case closing > 0:
			to = min(to, inside/closing)
		case closing < 0:
			from = max(from, inside/closing)
		case inside < 0:
			return false
		}
	}
	w := func(along float32) float32 { return v.w.Dot(centre.Sub(v.toSun.Mul(along)).Vec4(1)) }
	return from <= to && size*v.pixelsPerUnit >= leastPixels*(min(w(from), w(to))-radius*v.w.Vec3().Len())
}
