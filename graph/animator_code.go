package graph

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/limits"
)

// Limits of the states that code drives.
const (
	maxCodeStates = 16   // that one character holds at once, besides its base clip
	maxBlendings  = 8192 // of an animator: one for each masked or additive layer, and each joint that has had a state
)

// ErrFull is for a new state when a character holds all that it can, which is 16, and none is fading out.
var ErrFull = errors.New("the character holds all the states it can, and none is fading out")

// StateOptions adjust a code-driven state. Each call sets them anew. The zero value works.
type StateOptions struct {
	// Joint makes the state a layer on that joint and all below it, over the whole-body states. It is a
	// name or a path, as in a [Mask]. A state is known by its clip and its joint.
	Joint string
	// Start is a time, in seconds, to which the clock jumps; write new(0.0). With nil a playing state
	// carries on, and a new one starts at 0 or, if it loops, at [CharacterOptions.CycleOffset].
	Start      *float64
	Once       bool // hold the last pose
	Sync       bool // share one phase with the joint's other states that ask to, as a synced tree does
	RootMotion RootMotion
}

// An AxisClip is a clip with its place on the axis of [Animator.BlendAlong].
type AxisClip struct {
	Clip ClipID
	At   float32
}

// SetState gives one state a target weight, which each step approaches by at most dt / fade, or at
// once if fade is 0. So repeating a call every frame changes nothing. Other states are untouched.
//
// Whole-body states share their layer in proportion to their weights. If those sum to less than 1,
// the base clip, if any, takes the rest. A state whose weight and target are both 0 is freed.
// For clip events the targets say which state is heaviest, so one that fades in fires from its start.
func (a *Animator) SetState(c Character, clip ClipID, weight float32, fade float64, opts StateOptions) error {
	if err := checkAmount("the weight", float64(weight)); err != nil {
		return err
	}
	return a.applyTargets(c, []clipTarget{{clip, float64(weight)}}, false, fade, opts)
}

// FadeToState is [Animator.SetState] with a target of 1, and of 0 for every other whole-body state.
func (a *Animator) FadeToState(c Character, clip ClipID, fade float64, opts StateOptions) error {
	return a.applyTargets(c, []clipTarget{{clip, 1}}, true, fade, opts)
}

// BlendAlong is [Animator.SetState] for clips on an axis, with the targets that a 1D tree gives them
// at a value, and a target of 0 for every other whole-body state.
func (a *Animator) BlendAlong(c Character, clips []AxisClip, value float32, fade float64, opts StateOptions) error {
	if len(clips) == 0 || len(clips) > limits.Children {
		return fmt.Errorf("cannot blend along %d clips: give from 1 to %d", len(clips), limits.Children)
	}
	if value*0 != 0 || slices.ContainsFunc(clips, func(clip AxisClip) bool { return clip.At*0 != 0 }) {
		return fmt.Errorf("a place on the axis: %w", ErrNotFinite)
	}
	// Scratch space, so that a call every frame allocates nothing.
	points, targets := a.axis.points[:0], a.axis.targets[:0]
	for _, clip := range clips {
		points = append(points, point{float64(clip.At)})
	}
	weights := zeroes(a.axis.weights, len(clips))
	a.axis.line.place(points)
	a.axis.line.weigh(weights, float64(value))
	for i, clip := range clips {
		if j := slices.IndexFunc(targets, func(t clipTarget) bool { return t.clip == clip.Clip }); j >= 0 {
			targets[j].target += weights[i]
		} else {
			targets = append(targets, clipTarget{clip.Clip, weights[i]})
		}
	}
	a.axis.points, a.axis.weights, a.axis.targets = points, weights, targets
	return a.applyTargets(c, targets, true, fade, opts)
}

// An axis is the scratch space of BlendAlong.
type axis struct {
	line    line
	points  []point
	weights []float64
	targets []clipTarget
}

// applyTargets sets the targets of some states, and if alone is set fades the other whole-body ones out.
func (a *Animator) applyTargets(c Character, targets []clipTarget, alone bool, fade float64, opts StateOptions) error {
	err := cmp.Or(a.checkState(c, opts.RootMotion), checkAmount("the fade", fade))
	if opts.Start != nil {
		err = cmp.Or(err, checkAmount("the start time", *opts.Start))
	}
	for _, t := range targets {
		err = cmp.Or(err, a.checkClip(t.clip))
	}
	joint, unknown := a.findJoint(opts.Joint)
	if err = cmp.Or(err, unknown); err != nil {
		return err
	}
	if err = a.internJoint(joint); err != nil {
		return err
	}
	held := a.codeStatesOf(c.Slot())
	if int(held.count)+len(targets) <= maxCodeStates {
		held.retarget(targets, alone, joint, fade)
	} else if trial := *held; trial.retarget(targets, alone, joint, fade) {
		*held = trial
	} else {
		return ErrFull
	}
	a.characters[c.slot].flags |= codeDriven
	a.travels = a.travels || opts.RootMotion.reports()
	for _, t := range targets {
		if s := held.find(t.clip, joint); s != nil {
			s.adjust(opts, a.durations[t.clip], float64(a.characters[c.slot].offset))
		}
	}
	if opts.Sync {
		held.align(joint)
	}
	return nil
}

func (a *Animator) checkState(c Character, motion RootMotion) error {
	if !a.Has(c) {
		return ErrStale
	}
	if motion > ClimbAndTurn {
		return fmt.Errorf("there is no root-motion mode %d", motion)
	}
	return nil
}

func (a *Animator) checkClip(clip ClipID) error {
	if int(clip) >= len(a.durations) {
		return fmt.Errorf("there is no clip %d: the model has %d, counted from 0", clip, len(a.durations))
	}
	return nil
}

// codeStatesOf makes room for a slot's states the first time that it needs any.
func (a *Animator) codeStatesOf(slot int) *codeStates {
	if slot >= len(a.codeStates) {
		a.codeStates = extend(a.codeStates, len(a.characters)-len(a.codeStates))
	}
	if a.codeStates[slot] == nil {
		a.codeStates[slot] = new(codeStates)
	}
	return a.codeStates[slot]
}

// StateEnded tells whether a character holds a state that plays a clip once and is at its end.
// With no joint, any state of the clip counts.
func (a *Animator) StateEnded(c Character, clip ClipID, joint string) (bool, error) {
	root, err := a.findJoint(joint)
	if err = cmp.Or(a.checkState(c, AsAuthored), a.checkClip(clip), err); err != nil || a.characters[c.slot].flags&codeDriven == 0 {
		return false, err
	}
	return slices.ContainsFunc(a.codeStates[c.slot].all(), func(s codeState) bool {
		return s.clip == clip && (joint == "" || s.joint == root) && s.once && (s.progress+slack >= 1 || a.durations[clip] == 0)
	}), nil
}

// SetBaseClip gives a character the clip that fills in where its whole-body states weigh less than 1.
// It loops on its own clock, which carries on if the clip is the same, and shows at once.
func (a *Animator) SetBaseClip(c Character, clip ClipID, motion RootMotion) error {
	if err := cmp.Or(a.checkState(c, motion), a.checkClip(clip)); err != nil {
		return err
	}
	record, held := &a.characters[c.slot], a.codeStatesOf(c.Slot())
	if !held.hasBase || held.base.clip != clip {
		held.base = codeState{stateInstance: stateInstance{progress: float64(record.offset), fresh: true}, clip: clip, joint: wholeBody}
	}
	held.hasBase, held.base.motion = true, motion
	record.flags |= codeDriven
	a.travels = a.travels || motion.reports()
	a.refresh(c.Slot(), true)
	return nil
}

// ClearBaseClip undoes [Animator.SetBaseClip].
func (a *Animator) ClearBaseClip(c Character) error {
	if !a.Has(c) {
		return ErrStale
	}
	if a.characters[c.slot].flags&codeDriven != 0 {
		a.codeStates[c.slot].hasBase = false
		a.refresh(c.Slot(), true)
	}
	return nil
}
