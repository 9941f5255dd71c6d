package passes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
)

// Occlusion culling draws those who show twice, so it pays only where most are hidden. It starts when a sample of
// the characters suggests that, and stops when the sample no longer does or the GPU's counts say otherwise.
const (
	occlusionSample = 128 // characters
	leastSampled    = 8   // of those in view

	// It starts where the boxes of those in view lie this many deep on the picture, and their triangles outweigh
	// the work of posing and bounding bones and of reading depth. It goes on down to half of each.
	leastLayers         = 6
	trianglesForABone   = 4
	trianglesForASample = 0.25

	// It also runs where scenery seems to hide such a share of those triangles.
	coveredToStart, coveredToGoOn = 0.55, 0.45

	// It rests for a while after so many frames in a row in which under half of the triangles were hidden.
	mostPoorFrames = 8
	restingFrames  = 240

	mostOccludingBones = 4096 // one invocation goes through them all
)

type occlusionPolicy struct {
	crowded       bool // the sample suggests that it pays
	poorFrames    int
	restsUntil    uint64             // a frame
	characterSize float32            // the mean of those sampled in view
	sampled       []sampledCharacter // those, while there is a cover
}

type sampledCharacter struct {
	top  mgl32.Vec3
	gain int
}

func (p *Pipeline) worthOccluding(view *View) bool {
	o := &p.occlusion
	policy := &o.policy
	if policy.poorFrames++; !o.active || p.meter.mostlyOccluded {
		policy.poorFrames = 0
	} else if policy.poorFrames > mostPoorFrames+p.frames.Slots() {
		policy.restsUntil = p.frame + restingFrames
	}
	policy.crowded = p.options.Depth.Samples > 0 && p.isCrowded(view)
	return policy.crowded && p.mayOcclude() && !view.NoOcclusion && p.frame >= policy.restsUntil
}

func (p *Pipeline) isCrowded(view *View) bool {
	policy := &p.occlusion.policy
	characters := 0
	for _, c := range p.order {
		if characters += c.characters; c.model.Bones > mostOccludingBones {
			return false
		}
	}
	if characters < leastSampled {
		return false
	}
	every := characters/occlusionSample + 1
	seen := p.sampleOverlap(view, every)
	if policy.sampled = seen.sampled; seen.count < leastSampled {
		return false
	}
	policy.characterSize = seen.size / float32(seen.count)
	weight := float32(every) * float32(1+layout.Flag(policy.crowded))
	samples := float32(view.Viewport.Dx() * view.Viewport.Dy() * p.options.Depth.Samples)
	spread, cost := seen.hi.Sub(seen.lo), trianglesForASample*samples+float32(view.CoverTriangles)
	if weight*float32(seen.gain) <= cost {
		return false
	}
	if weight*seen.area > leastLayers*spread[0]*spread[1] {
		return true
	}
	covered, share := float32(policy.coveredGain(view.Cover)), float32(coveredToStart)
	if policy.crowded {
		share = coveredToGoOn
	}
	return covered > share*float32(seen.gain) && weight*covered > cost
}

// coveredGain sums the gains of the sampled characters that scenery seems to hide.
func (o *occlusionPolicy) coveredGain(cover Cover) (gain int) {
	for _, s := range o.sampled {
		if cover.Hides(s.top) {
			gain += s.gain
		}
	}
	return gain
}

// gainAt is what it would save to find a character hidden, in triangles.
func (m *Model) gainAt(level int) int { return max(m.triangles(level)-trianglesForABone*m.Bones, 0) }

// firstFarLevel is the finest at which a model's characters may be far. Those have no palette, so they are neither
// occluders nor occluded, and a crowded view poses all who are worth culling. It goes by the sample alone, so that
// the picture is the same whether or not the frame then culls.
func (p *Pipeline) firstFarLevel(m *Model) int {
	level := m.far.FirstLevel
	for p.occlusion.policy.crowded && level < len(m.Levels) && m.gainAt(level) > 0 {
		level++
	}
	return level
}

// An overlap sums up those of a sample of characters that are in view, by their boxes at rest.
type overlap struct {
	count, gain int
	size        float32
	area        float32    // of those that can hide others, in clip space
	lo, hi      mgl32.Vec2 // around them all
	sampled     []sampledCharacter
}

func (p *Pipeline) sampleOverlap(view *View, every int) overlap {
	seen, passed := overlap{lo: mgl32.Vec2{1, 1}, hi: mgl32.Vec2{-1, -1}, sampled: p.occlusion.policy.sampled[:0]}, 0
	for _, c := range p.order {
		for _, m := range c.members {
			lo, hi := m.source.Model().Bounds()
			for slot := range m.state.EveryNth(every, (every-passed%every)%every) {
				if m.has(slot) {
					seen.add(view, c.model, m.state.Standing(slot).Matrix(), lo, hi, p.seen.UnitsPerError)
				}
			}
			passed += m.source.Len()
		}
	}
	return seen
}

func (o *overlap) add(view *View, m *model, transform mgl32.Mat4, restLo, restHi mgl32.Vec3, unitsPerError float32) {
	toClip, half := view.ViewProjection.Mul4(transform), restHi.Sub(restLo).Mul(0.5)
	centre, reach := toClip.Mul4x1(restLo.Add(half).Vec4(1)), toClip.Abs().Mul4x1(half.Vec4(0))
	var lo, hi mgl32.Vec2
	for axis := range lo {
		lo[axis], hi[axis] = max((centre[axis]-reach[axis])/centre.W(), -1), min((centre[axis]+reach[axis])/centre.W(), 1)
	}
	scale := mgl32.ExtractMaxScale(transform)
	if !(centre.W() > 0 && lo[0] < hi[0] && lo[1] < hi[1] && scale < math.MaxFloat32) {
		return
	}
	level := 0
	for level+1 < len(m.Levels) && m.Levels[level+1].Error*scale < centre.W()*unitsPerError {
		level++
	}
	o.count, o.gain = o.count+1, o.gain+m.gainAt(level)
	if view.Cover != nil && m.gainAt(level) > 0 {
		top := transform.Mul4x1(restLo.Add(half).Vec4(1)).Vec3()
		top[1] += transform.Abs().Row(1).Vec3().Dot(half)
		o.sampled = append(o.sampled, sampledCharacter{top, m.gainAt(level)})
	}
	o.size += 2 * half.Len() * scale
	if slices.ContainsFunc(m.plain.sections, func(s Section) bool { return s.Occludes(&m.Model) }) {
		o.area += (hi[0] - lo[0]) * (hi[1] - lo[1])
	}
	for axis := range lo {
		o.lo[axis], o.hi[axis] = min(o.lo[axis], lo[axis]), max(o.hi[axis], hi[axis])
	}
}

func (m *Model) triangles(level int) (count int) {
	for i := range m.Groups {
		count += int(m.Groups[i].Ranges[level].Count) / 3
	}
	return count
}
