package posing

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
)

const (
	degree      = math.Pi / 180
	slightTurn  = 1 * degree  // less does not make a joint the hips
	swayingTurn = 20 * degree // hips that stray less from a constant turn are steady
	swayShare   = 0.1         // and likewise from a constant speed, as a share of their height
)

// A motion is what a clip does to one joint of the trunk, apart from what it does to those above.
type motion struct {
	joint      int
	translates bool
	net, reach float64 // over the ground: from start to end, and from the start to the furthest point
	turn       float64 // from start to end, either way
	height     float64
}

func (m *Model) motionOf(clip *keyedClip, joint int) motion {
	rest, channels := &m.restFrames()[joint], clip.channels[joint]
	own := motion{joint: joint, translates: changes(channels[asset.Translation], rest.longestChild), height: m.restHeight(joint)}
	alone := m.rootJoint(clip, joint, &space{usual: rest.frame})
	trace := alone.trace(0, float64(clip.Duration))
	for _, key := range trace.keys {
		own.net, own.turn = math.Hypot(key.Travel[0], key.Travel[2]), math.Abs(key.Turn)
		own.reach = max(own.reach, own.net)
	}
	return own
}

// outweighs tells whether a joint, rather than one above it, carries the body's travel or turn. A root bone
// keeps that part over a pelvis that only sways, and loses it if it only bobs or leans itself.
func (lower *motion) outweighs(upper *motion) bool {
	sway := swayShare * lower.height
	slight := sway / 10
	switch {
	case lower.translates && lower.net > max(upper.net/4, sway):
		return true
	case !upper.translates:
		return upper.turn < swayingTurn && lower.translates || lower.net > slight || lower.reach > sway || lower.turn > slightTurn
	case upper.turn > slightTurn:
		return false
	}
	return lower.reach > max(10*upper.reach, slight) || upper.reach <= slight && lower.turn > swayingTurn
}

// findHips returns the joint that carries a clip's travel, and the topmost one of the body whose
// translation changes. They are mostly the same, and either may be None.
func (m *Model) findHips(clip *keyedClip) (hips, topmost int) {
	if m.Hips != nil {
		return *m.Hips, *m.Hips
	}
	frames, best := m.restFrames(), motion{joint: asset.None}
	topmost = asset.None
	for _, joint := range clip.joints {
		f := &frames[joint]
		heavier := topmost == asset.None || f.carried > frames[topmost].carried || f.carried == frames[topmost].carried && f.depth < frames[topmost].depth
		if heavier && f.carried > 0 && !f.minor && changes(clip.channels[joint][asset.Translation], f.longestChild) {
			topmost = joint
		}
		if !f.trunk {
			continue
		}
		if own := m.motionOf(clip, joint); (own.translates || own.turn > slightTurn) && (best.joint == asset.None || own.outweighs(&best)) {
			best = own
		}
	}
	// The trunk of an unusual skeleton may end above the joint that travels.
	if topmost != asset.None && !frames[topmost].trunk {
		if own := m.motionOf(clip, topmost); best.joint == asset.None || own.net > swayShare*own.height {
			best = own
		}
	}
	return best.joint, topmost
}

// companions lists the joints that a clip takes along with the hips although they do not hang from them,
// such as feet under a root bone, or a weapon.
func (m *Model) companions(clip *keyedClip, hips *RootJoint, steady bool) (found []int) {
	frames, candidates := m.restFrames(), clip.joints
	own := &frames[hips.Joint]
	// Joints without keys count too if they hang from a moving ancestor, or stay planted beside hips that lunge.
	top := asset.None
	if links := hips.space.links; links != nil {
		top = clip.joints[slices.IndexFunc(clip.joints, func(j int) bool { return &m.Joints[j] == links[0].joint })]
	} else if !steady {
		top = m.Joints[hips.Joint].Parent
	}
	if top != asset.None {
		candidates = slices.Clone(candidates)
		for j, joint := range m.Joints {
			if p := joint.Parent; p != asset.None && frames[top].holds(&frames[p]) && frames[p].holds(own) && joint.Matrix == nil {
				candidates = append(candidates, j)
			}
		}
		slices.SortFunc(candidates, func(a, b int) int { return frames[a].order - frames[b].order })
	}
	for _, joint := range candidates {
		f := &frames[joint]
		if f.carried > 0 && !f.holds(own) && !own.holds(f) && (found == nil || !frames[found[len(found)-1]].holds(f)) {
			found = append(found, joint)
		}
	}
	const most = 64 // each takes a copy of its channels for every mode
	return found[:min(len(found), most)]
}

// firstKey returns the time before which a clip holds every joint still.
func (m *Model) firstKey(clip *keyedClip) float64 {
	first, frames := clip.Duration, m.restFrames()
	for _, joint := range clip.joints {
		for _, c := range clip.channels[joint] {
			if c != nil && c.Times[0] < first && changes(c, frames[joint].longestChild) {
				first = c.Times[0]
			}
		}
	}
	return mgl64.Clamp(float64(first), 0, float64(clip.Duration))
}
