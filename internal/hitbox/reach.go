package hitbox

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/internal/spatial"
)

// A jointRange holds what the rest pose and all blends of the clips do to a joint.
type jointRange struct {
	translation, scale spatial.Box
	turns              bool
}

func measureRanges(model *posing.Model) (ranges []jointRange, roots []posing.Root) {
	ranges = make([]jointRange, len(model.Joints))
	for i, joint := range model.Joints {
		t, s := joint.Rest.Translation, joint.Rest.Scale
		ranges[i] = jointRange{translation: spatial.Box{Lo: t, Hi: t}, scale: spatial.Box{Lo: s, Hi: s}}
	}
	add := func(box *spatial.Box, value mgl64.Vec3) {
		box.Add(&spatial.Box{Lo: precision.Narrow3(value), Hi: precision.Narrow3(value)})
	}
	for c := range model.Clips {
		clip := &model.Clips[c]
		for i := range clip.Channels {
			switch channel := &clip.Channels[i]; channel.Path {
			case asset.Rotation:
				ranges[channel.Target].turns = ranges[channel.Target].turns || posing.Turns(channel, &model.Joints[channel.Target])
			case asset.Translation:
				for value := range posing.Hull(channel) {
					add(&ranges[channel.Target].translation, value.Vec3())
				}
			case asset.Scale:
				for value := range posing.Hull(channel) {
					add(&ranges[channel.Target].scale, value.Vec3())
				}
			}
		}
		root := model.Root(clip)
		roots = append(roots, root)
		for i := range root.Joints {
			joint := &root.Joints[i]
			r := &ranges[joint.Joint]
			r.turns = r.turns || joint.Mode(asset.Rotation, graph.TravelAndTurn) != graph.AsAuthored
			for translation := range joint.Swept(clip.Duration) {
				add(&r.translation, translation)
			}
		}
	}
	return ranges, roots
}

// A Reach bounds a body in every pose that a crowd can give it, but for those that put joints in the world.
// It follows each chain at full stretch.
type Reach struct {
	// Whole holds all capsules, in the model's space.
	Whole spatial.Sphere
	// Below holds, by joint and in its space, the capsules on it and below it.
	Below []spatial.Sphere
	// Distance and Stretch bound, by joint, how far it is from the model's origin and how much it is scaled.
	Distance, Stretch []float64
}

// A link bounds the transform from a joint to its parent.
type link struct {
	origin  spatial.Sphere
	stretch float64
	still   *spatial.Affine // all but its move, if that never changes
}

// Reach measures the body for a crowd's constraints and feet, under some additive layers.
func (b *Body) Reach(crowd crowdstate.View, additiveLayers int) Reach {
	count := len(b.Joints)
	r := Reach{Below: make([]spatial.Sphere, count), Distance: make([]float64, count), Stretch: make([]float64, count)}
	var step float64 // the most that planted feet move the body by
	if legs := crowd.Legs(); legs != nil {
		step = layout.MostStep * float64(legs.LegLength)
	}
	links := make([]link, count)
	for i := range links {
		links[i] = b.link(i, crowd.JointUses()[i], float64(additiveLayers))
		distance, stretch := step, 1.0
		if parent := b.model.Joints[i].Parent; parent != asset.None {
			distance, stretch = r.Distance[parent], r.Stretch[parent]
		}
		r.Distance[i], r.Stretch[i] = distance+stretch*links[i].origin.Extent(), stretch*links[i].stretch
	}

	var spheres []spatial.Sphere
	gather := func(capsules []Capsule, children []int, turns bool) spatial.Sphere {
		spheres = appendEnds(spheres[:0], capsules)
		for _, child := range children {
			l, below := &links[child], r.Below[child]
			outer := spatial.Sphere{Centre: l.origin.Centre, Radius: l.origin.Radius + below.Extent()*l.stretch}
			if l.still != nil {
				outer = spatial.Sphere{Centre: l.origin.Centre.Plus(l.still.Direction(below.Centre), 1), Radius: l.origin.Radius + below.Radius*l.stretch}
			}
			spheres = append(spheres, outer)
		}
		return enclose(spheres, turns)
	}
	for i, joint := range slices.Backward(b.Joints) {
		r.Below[i] = gather(joint.Capsules, joint.Children, links[i].still == nil)
	}
	r.Whole = gather(nil, b.Roots, false)
	if legs := crowd.Legs(); legs != nil {
		r.Whole.Radius += step
		for above := b.model.Joints[legs.Pelvis].Parent; above != asset.None; above = b.model.Joints[above].Parent {
			r.Below[above].Radius = math.Inf(1)
		}
	}
	return r
}

func (b *Body) link(joint int, use crowdstate.JointUse, additiveLayers float64) link {
	source, ranges := &b.model.Joints[joint], &b.ranges[joint]
	matrix := precision.NarrowMatrix(posing.RestMatrix(source))
	rest := spatial.AffineOfMatrix(&matrix)
	if source.Matrix != nil {
		return link{spatial.Sphere{Centre: rest.Move}, rest.Stretch(), &rest}
	}
	// An additive layer adds the difference of two values in a range.
	lo, hi := spatial.Widen(ranges.translation.Lo), spatial.Widen(ranges.translation.Hi)
	l := link{origin: spatial.Sphere{Centre: lo.Plus(hi, 1).Times(0.5), Radius: hi.Sub(lo).Len() * (0.5 + additiveLayers)}}
	if use.LongestTranslation > 0 {
		l.origin = spatial.Sphere{Radius: l.origin.Extent() + float64(use.LongestTranslation)}
	}
	for axis, lo := range ranges.scale.Lo {
		hi := ranges.scale.Hi[axis]
		l.stretch = max(l.stretch, float64(max(mgl32.Abs(lo), mgl32.Abs(hi))+use.LargestScale)+additiveLayers*float64(hi-lo))
	}
	if !ranges.turns && !use.Constrained && !use.Placed && ranges.scale.Lo == ranges.scale.Hi {
		l.still = &rest
	}
	return l
}

func appendEnds(spheres []spatial.Sphere, capsules []Capsule) []spatial.Sphere {
	for _, c := range capsules {
		spheres = append(spheres, spatial.Sphere{Centre: c.From, Radius: c.Radius}, spatial.Sphere{Centre: c.To, Radius: c.Radius})
	}
	return spheres
}

// enclose returns a sphere around others. For a joint that turns, what counts is its extent, so it is about the origin.
func enclose(spheres []spatial.Sphere, aboutOrigin bool) (all spatial.Sphere) {
	const rounding = 1.0001
	if !aboutOrigin && len(spheres) > 0 {
		box := spatial.EmptyBox()
		for _, s := range spheres {
			one := spatial.Vector{X: 1, Y: 1, Z: 1}
			box.Add(&spatial.Box{Lo: s.Centre.Plus(one, -s.Radius).Narrow(), Hi: s.Centre.Plus(one, s.Radius).Narrow()})
		}
		all.Centre = spatial.Widen(box.Lo).Plus(spatial.Widen(box.Hi), 1).Times(0.5)
	}
	for _, s := range spheres {
		all.Radius = max(all.Radius, rounding*(s.Centre.Sub(all.Centre).Len()+s.Radius))
	}
	return all
}
