package graph

import (
	"math"
	"slices"
)

// wholeBody is the joint of a state that has none.
const wholeBody = -1

// A driver holds a character's code-driven states, in the order they were started. It has no pointers.
type driver struct {
	states [maxCodeStates]codeState
	base   codeState
	count  uint8
	based  bool
}

type codeState struct {
	progress             float64 // cycles, never wrapped
	weight, target, fade float64
	joint                int32
	clip                 ClipID
	motion               RootMotion
	once, synced         bool
	fresh                bool // as play.fresh
	placed               bool // its clock has been given a start
}

func (d *driver) held() []codeState { return d.states[:d.count] }

func (d *driver) find(clip ClipID, joint int32) *codeState {
	for i := range d.held() {
		if s := &d.states[i]; s.clip == clip && s.joint == joint {
			return s
		}
	}
	return nil
}

// prune frees the states whose weight and target are both 0.
func (d *driver) prune() {
	d.count = uint8(len(slices.DeleteFunc(d.held(), func(s codeState) bool { return s.weight == 0 && s.target == 0 })))
}

// retarget tells whether there was room. If not, the driver is left half changed.
func (d *driver) retarget(wishes []wish, alone bool, joint int32, fade float64) bool {
	for i := range d.held() {
		if s := &d.states[i]; alone && s.joint == wholeBody {
			s.target, s.fade = 0, fade
		}
	}
	for _, w := range wishes {
		if s := d.find(w.clip, joint); s != nil {
			s.target, s.fade = w.target, fade
		}
	}
	d.prune()
	for _, w := range wishes {
		if w.target == 0 || d.find(w.clip, joint) != nil {
			continue
		}
		if d.count == maxCodeStates && !d.evict() {
			return false
		}
		d.states[d.count] = codeState{clip: w.clip, joint: joint, target: w.target, fade: fade}
		d.count++
	}
	return true
}

// evict frees the lightest state that is fading out, if there is one.
func (d *driver) evict() bool {
	var lightest *codeState
	for i := range d.held() {
		if s := &d.states[i]; s.target == 0 && (lightest == nil || s.weight < lightest.weight) {
			lightest = s
		}
	}
	if lightest != nil {
		lightest.weight = 0
		d.prune()
	}
	return lightest != nil
}

func (s *codeState) adjust(opts StateOptions, duration, cycleOffset float64) {
	switch {
	case opts.Start != nil:
		s.progress, s.fresh = *opts.Start/max(duration, shortestCycle), true
	case !s.placed:
		s.progress, s.fresh = cycleOffset*oneIf(!opts.Once), true
	case s.once != opts.Once:
		s.progress = wrap(s.progress, !s.once)
	}
	s.placed, s.once, s.synced, s.motion = true, opts.Once, opts.Sync, opts.RootMotion
}

// align gives a joint's synced states the phase of the heaviest.
func (d *driver) align(joint int32) {
	leader := codeState{weight: -1}
	for _, s := range d.held() {
		if s.synced && s.joint == joint && s.weight > leader.weight {
			leader = s
		}
	}
	for i := range d.held() {
		if s := &d.states[i]; s.synced && s.joint == joint {
			if s.progress, s.fresh = leader.progress, leader.fresh; s.once != leader.once {
				s.progress = wrap(leader.progress, !leader.once)
			}
		}
	}
}

// length is that of a state's cycle: its clip's, or the weighted mean of those it is synced with.
func (d *driver) length(of *codeState, durations []float64) float64 {
	var sum, weights float64
	for i := 0; of.synced && i < int(d.count); i++ {
		if s := &d.states[i]; s.synced && s.joint == of.joint && durations[s.clip] > 0 {
			weight := s.weight + s.target*slack // the targets decide until any has weight
			sum, weights = sum+weight*durations[s.clip], weights+weight
		}
	}
	if weights > 0 {
		return max(sum/weights, shortestCycle)
	}
	if durations[of.clip] == 0 {
		return 1
	}
	return max(durations[of.clip], shortestCycle)
}

// arrival is the time until the weight reaches its target.
func (s *codeState) arrival() float64 { return math.Abs(s.target-s.weight) * s.fade }

func (s *codeState) weightAfter(dt float64) float64 {
	if s.arrival() <= dt+slack {
		return s.target
	}
	return max(s.weight+math.Copysign(dt/s.fade, s.target-s.weight), 0)
}

// sums adds up the weights and the targets of the whole-body states.
func (d *driver) sums() (weights, targets float64) {
	for i := range d.held() {
		if s := &d.states[i]; s.joint == wholeBody {
			weights, targets = weights+s.weight, targets+s.target
		}
	}
	return weights, targets
}

// drive advances the code-driven states of the character at hand.
func (w *worker) drive(dt float64, policy EventPolicy, weight float64, blending uint16) {
	if w.character.traits&driven == 0 {
		return
	}
	d, durations := w.animator.drivers[w.slot], w.animator.durations
	if w.listens() {
		w.openCodeSweeps(d, policy, dt)
	}
	var before [maxCodeStates]float64
	for i := range d.held() {
		s := &d.states[i]
		before[i], s.weight = s.weight, s.weightAfter(dt)
	}
	if w.moves {
		w.travelDriven(d, &before, dt, weight, blending)
	}
	for i := range d.held() {
		s := &d.states[i]
		s.progress, s.fresh = s.progress+dt/d.length(s, durations), false
	}
	if d.based {
		d.base.progress, d.base.fresh = d.base.progress+dt/d.length(&d.base, durations), false
	}
	if w.listens() {
		w.closeCodeSweeps(d)
		w.fire(dt)
	}
	d.prune()
}

// openCodeSweeps makes a sweep of each state, in order, and last of the base clip. The mix that the
// targets ask for stands as the current state, and a joint-rooted state is a layer of its own.
func (w *worker) openCodeSweeps(d *driver, policy EventPolicy, dt float64) {
	w.sweeps = w.sweeps[:0]
	weights, targets := d.sums()
	every, settled := policy == FireAll || policy == FireWeighted, 0.0
	for i := range d.held() {
		s := &d.states[i]
		each := s.sweep()
		if s.joint == wholeBody {
			each.weight, settled = s.target, max(settled, s.arrival())
			if targets == 0 && !d.based {
				each.weight = s.weight
			}
		}
		if every || s.joint != wholeBody {
			each.heard = dt
		}
		w.sweeps = append(w.sweeps, each)
	}
	if d.based {
		base := d.base.sweep()
		if base.weight = spare(targets); policy == FireAll || every && base.weight > 0 {
			base.heard = dt
		} else if every && spare(weights) > 0 && settled > 0 {
			base.heard = settled
		}
		w.sweeps = append(w.sweeps, base)
	}
	hearOne(w.sweeps, policy, dt)
	for i := range d.held() {
		if s := &d.states[i]; s.target == 0 {
			w.sweeps[i].heard = min(w.sweeps[i].heard, s.arrival())
		}
	}
}

func (w *worker) closeCodeSweeps(d *driver) {
	for i := range d.held() {
		w.sweeps[i].to = d.states[i].progress
	}
	if d.based {
		w.sweeps[d.count].to = d.base.progress
	}
}

func (s *codeState) sweep() sweep {
	return sweep{clip: s.clip, loop: !s.once, fresh: s.fresh, from: s.progress, heard: unheard}
}

// spare is the base clip's share. Weights that sum to 1 but for rounding leave it none.
func spare(sum float64) float64 {
	if sum > 1-slack {
		return 0
	}
	return 1 - sum
}

// emitDriven writes the whole-body mix, and then a layer for each joint-rooted state.
func (w *worker) emitDriven(weight float32, blending uint16) {
	if w.character.traits&driven == 0 {
		w.poseLayers = append(w.poseLayers, PoseLayer{weight, blending, 0})
		return
	}
	d, first := w.animator.drivers[w.slot], len(w.samples)
	sum, _ := d.sums()
	if d.based && spare(sum) > 0 {
		w.emitCodeState(&d.base, 1-sum)
		sum = 1
	}
	for i := range d.held() {
		if s := &d.states[i]; s.joint == wholeBody && s.weight > 0 {
			w.emitCodeState(s, s.weight/sum)
		}
	}
	w.poseLayers = append(w.poseLayers, PoseLayer{weight, blending, uint16(len(w.samples) - first)})
	for i := range d.held() {
		if s := &d.states[i]; s.joint != wholeBody && s.weight > 0 {
			w.emitCodeState(s, 1)
			w.poseLayers = append(w.poseLayers, PoseLayer{weight * float32(min(s.weight, 1)), w.animator.jointBlendings[s.joint], 1})
		}
	}
}

func (w *worker) emitCodeState(s *codeState, share float64) {
	if weight := float32(share); weight > 0 {
		time := wrap(s.progress, !s.once) * w.animator.durations[s.clip]
		w.samples = append(w.samples, Sample{Clip: s.clip, RootMotion: s.motion.shown(), Time: float32(time), Weight: weight})
	}
}

// stepAbove steps the code-driven states of a graph that gives them no layer. With none left, the
// character is a plain one again.
func (w *worker) stepAbove(dt float64) {
	w.index = len(w.animator.graph.layers)
	if w.character.traits&paused == 0 {
		w.beginListening(FireHeaviest, 1, nil)
		w.drive(dt, FireHeaviest, 1, 0)
		w.endListening()
	}
	if d := w.animator.drivers[w.slot]; d.count == 0 && !d.based {
		w.character.traits &^= driven
		return
	}
	w.emitDriven(1, 0)
}
