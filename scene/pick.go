package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/spatial"
)

// Pick returns the first character or prop that a ray meets, so scenery hides those behind it.
// The scene's [Ground] takes no part. See [Crowd.Pick] for what counts as a character, and for skip.
func (s *Scene) Pick(ray Ray, skip func(*Crowd, graph.Character) bool) (hit Hit, found bool) {
	wide, valid := ray.widen()
	if !valid {
		return hit, false
	}
	if hit, found = s.Scenery.Pick(ray); found {
		wide.Length = float64(hit.Distance)
	}
	for _, crowd := range s.Crowds {
		if crowd != nil && crowd.model != nil {
			found = crowd.readyPicker().pick(&wide, skip, &hit) || found
		}
	}
	return hit, found
}

// Pick returns the first character that a ray meets. A character is capsules that are fitted to its model's
// surface and follow its posed joints. Hidden parts and wholly faded characters are not met, and a ray that
// starts inside a capsule meets it at once.
//
// Skip, unless nil, leaves out those for whom it returns true, such as the shooter. It is asked only about those
// near the ray, and must not change the crowd or pick from it. A model's first pick fits its capsules.
func (c *Crowd) Pick(ray Ray, skip func(*Crowd, graph.Character) bool) (hit Hit, found bool) {
	if wide, valid := ray.widen(); valid {
		found = c.readyPicker().pick(&wide, skip, &hit)
	}
	return hit, found
}

// A candidate is a slot that a ray may meet, but not before a distance.
type candidate struct {
	slot     int
	distance float64
}

// pick shortens the ray to the first character that it meets, if any, and writes the hit.
func (p *picker) pick(ray *spatial.Ray, skip func(*Crowd, graph.Character) bool, hit *Hit) (found bool) {
	p.findCandidates(ray)
	wanted := func(sphere spatial.Sphere) bool {
		_, meets := ray.Enter(sphere)
		return meets
	}
	visit := func(joint int, toWorld spatial.Affine) bool {
		found = p.pickJoint(ray, joint, &toWorld, hit) || found
		return true
	}
	for _, c := range p.candidates {
		if c.distance > ray.Length {
			break
		}
		switch known := p.findNearJoints(ray, c.slot); {
		case known && len(p.nearJoints) == 0, !p.turnTo(c.slot), skip != nil && skip(p.crowd, p.character):
		case known:
			p.crowd.turnSolverTo(p.character, &p.solver)
			for _, joint := range p.nearJoints {
				visit(joint, p.jointToWorld(joint))
			}
		default:
			p.walk(wanted, visit)
		}
	}
	return found
}

// findCandidates lists the slots whose bounds a ray meets, nearest first.
func (p *picker) findCandidates(ray *spatial.Ray) {
	p.candidates = p.candidates[:0]
	view, extent := p.crowd.view(), float32(1.01*p.reach.Whole.Extent())
	wideX, wideY := ray.Direction.Across()
	origin, across, up := ray.Origin.Narrow(), wideX.Narrow(), wideY.Narrow()
	instances, anyRides := view.Instances(), len(view.Carriers()) > 0
	for slot := range instances {
		// Nearly all are ruled out by this. No direction is scaled by more than the root of the sum of the squares.
		t := &instances[slot].Transform
		x, y, z := t[0][3]-origin[0], t[1][3]-origin[1], t[2][3]-origin[2]
		a, b := x*across[0]+y*across[1]+z*across[2], x*up[0]+y*up[1]+z*up[2]
		squares := (t[0][0]*t[0][0] + t[0][1]*t[0][1] + t[0][2]*t[0][2]) + (t[1][0]*t[1][0] + t[1][1]*t[1][1] + t[1][2]*t[1][2]) +
			(t[2][0]*t[2][0] + t[2][1]*t[2][1] + t[2][2]*t[2][2])
		if a*a+b*b > extent*extent*squares && instances[slot].Stray == 0 && (!anyRides || !view.Mount(slot).Rides()) || !view.Occupied(slot) {
			continue
		}
		if sphere, exists := p.bound(slot); exists {
			if distance, meets := ray.Enter(sphere); meets {
				p.candidates = append(p.candidates, candidate{slot, distance})
			}
		}
	}
	slices.SortFunc(p.candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
}

// findNearJoints lists the joints of a slot that a ray may meet, by the envelope of the clips that it plays.
// It gives up if anything else poses it, or if they are so many that walking the skeleton would pose fewer.
func (p *picker) findNearJoints(ray *spatial.Ray, slot int) (known bool) {
	const tooMany = 4
	view := p.crowd.view()
	if view.Mount(slot).Rides() || len(view.Constraints(slot))+len(view.Placements(slot)) > 0 || view.Footing(slot) != (layout.Footing{}) {
		return false
	}
	pose, _ := p.crowd.Pose(view.Occupant(slot)) // it is alive
	envelope, toWorld := p.envelopes.Of(&pose), spatial.AffineOf(view.Transform(slot))
	if p.nearJoints = p.nearJoints[:0]; envelope == nil {
		return false
	}
	if _, meets := ray.Enter(envelope.Whole.Under(&toWorld)); !meets {
		return true
	}
	if toModel, exists := toWorld.Inverse(); exists {
		p.nearJoints = envelope.AppendMet(p.nearJoints, toModel.Point(ray.Origin), toModel.Direction(ray.Direction).Unit(), tooMany)
	}
	return len(p.nearJoints) < tooMany
}

// pickJoint takes the ray into a joint's space, where its capsules are round however it is scaled.
func (p *picker) pickJoint(ray *spatial.Ray, joint int, toWorld *spatial.Affine, hit *Hit) (found bool) {
	toJoint, exists := toWorld.Inverse()
	if !exists {
		return false
	}
	origin, direction, capsules := toJoint.Point(ray.Origin), toJoint.Direction(ray.Direction), p.body.Joints[joint].Capsules
	for i := range capsules {
		capsule := &capsules[i]
		distance, meets := capsule.Enter(origin, direction)
		if !meets || distance > ray.Length || !p.shows(capsule.Part) {
			continue
		}
		normal := ray.Direction.Times(-1)
		if distance > 0 {
			normal = toJoint.Transposed(capsule.Outward(origin.Plus(direction, distance))).Unit()
		}
		ray.Length, found = distance, true
		*hit = Hit{
			Crowd: p.crowd, Character: p.character, Joint: graph.JointID(joint),
			Surface: Surface{ray.Origin.Plus(ray.Direction, distance).Narrow(), normal.Narrow()}, Distance: float32(distance),
		}
	}
	return found
}

// AppendInRectangle appends the characters that show in a rectangle of a picture, even in part, in the order of
// their slots. The rectangle is given by any two opposite corners, in pixels, such as the ends of a drag.
// A character counts as it does for [Crowd.Pick], but nothing in front of it hides it.
func (c *Crowd) AppendInRectangle(characters []graph.Character, view Viewport, from, to mgl32.Vec2) []graph.Character {
	if view == (Viewport{}) || !finite(from[0], from[1], to[0], to[1]) {
		return characters
	}
	p, frustum := c.readyPicker(), view.frustum(from, to)
	for slot := range c.view().Slots() {
		sphere, exists := p.bound(slot)
		if depth := frustum.Depth(sphere.Centre); exists && depth >= -sphere.Radius && p.turnTo(slot) && (depth >= sphere.Radius || p.touches(&frustum)) {
			characters = append(characters, p.character)
		}
	}
	return characters
}

func (p *picker) touches(frustum *spatial.Frustum) (touches bool) {
	p.walk(func(s spatial.Sphere) bool { return frustum.Depth(s.Centre) >= -s.Radius }, func(joint int, toWorld spatial.Affine) bool {
		capsules := p.body.Joints[joint].Capsules
		for i := 0; i < len(capsules) && !touches; i++ {
			touches = frustum.Touches(&capsules[i].Capsule, &toWorld) && toWorld.Determinant() != 0 && p.shows(capsules[i].Part)
		}
		return !touches
	})
	return touches
}
