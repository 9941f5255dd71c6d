package graph

import "math"

// Code-driven states differ from a machine's only in how they are weighed: each has a weight that moves
// toward a target. Their clocks, events, travel and samples come from the same stages.

// wholeBody is the joint of a state that has none.
const wholeBody = -1

// codeStates are those of one character, in the order they were started.
type codeStates struct {
	states  [maxCodeStates]codeState
	base    codeState
	count   uint8
	hasBase bool
}

type codeState struct {
	stateInstance  // only its progress and fresh count
	weight, target float64
	fadeTime       float64 // the seconds that a change of weight by 1 takes
	joint          int32
	clip           ClipID
	motion         RootMotion
	once, synced   bool
	started        bool // its clock has been given a start
}

// codeWeights has a number for each state of a codeStates, and after those one for its base clip.
type codeWeights [maxCodeStates + 1]float64

func (c *codeStates) all() []codeState { return c.states[:c.count] }

func (c *codeStates) empty() bool { return c.count == 0 && !c.hasBase }

// codeStates returns the character's, which must be left as they are if it has none.
func (l *layerRef) codeStates() *codeStates {
	if l.character.flags&codeDriven == 0 {
		return &l.animator.noCodeStates
	}
	return l.animator.codeStates[l.slot]
}

func (s *codeState) weightFade() weightFade {
	return weightFade{fade{time: math.Abs(s.target-s.weight) * s.fadeTime}, s.weight, s.target}
}

func (c *codeStates) weights() (weights codeWeights) {
	for i := range c.all() {
		weights[i] = c.states[i].weight
	}
	return weights
}

func (c *codeStates) weightsAfter(seconds float64) (weights codeWeights) {
	for i := range c.all() {
		weights[i] = c.states[i].weightFade().weight(seconds)
	}
	return weights
}

// mix turns weights into shares, in place, and tells whether the whole body plays anything. The
// whole-body states and the base clip share 1, and a joint-rooted state has at most 1 to itself.
func (c *codeStates) mix(weights *codeWeights) (playing bool) {
	var sum float64
	for i := range c.all() {
		if c.states[i].joint == wholeBody {
			sum += weights[i]
		}
	}
	if c.hasBase && baseShare(sum) > 0 {
		weights[c.count], sum = baseShare(sum), 1
	}
	for i := range c.all() {
		if c.states[i].joint != wholeBody {
			weights[i] = min(weights[i], 1)
		} else if sum > 0 {
			weights[i] /= sum
		}
	}
	return sum > 0
}

// baseShare is what whole-body states leave to the base clip. Weights that sum to 1 but for rounding
// leave it none.
func baseShare(sum float64) float64 {
	if sum > 1-slack {
		return 0
	}
	return 1 - sum
}

// weighCode makes a state of one clip from each code-driven state, and last from the base clip.
func (w *weighing) weighCode(l *layerRef, held *codeStates, weights *codeWeights) {
	w.reset(weighOptions{})
	add := func(s *codeState) {
		clock := w.addClock()
		w.clocks[clock].length = atLeast(held.cycleLength(s, weights, l.animator.durations), shortestCycle)
		w.states = append(w.states, weightedState{instance: &s.stateInstance, clock: clock, clips: block{int32(len(w.clips)), 1}})
		w.clips = append(w.clips, weightedClip{weight: 1, phase: s.progress, phaseIndex: byProgress, clock: clock})
		w.clips[len(w.clips)-1].play(&l.animator.binding, s.clip, s.motion, !s.once, false)
	}
	for i := range held.all() {
		add(&held.states[i])
	}
	if held.hasBase {
		add(&held.base)
	}
}

// cycleLength is the length of a state's clip, or the weighted mean of those that it is synced with.
func (c *codeStates) cycleLength(of *codeState, weights *codeWeights, durations []float64) float64 {
	var sum, total float64
	for i := 0; of.synced && i < int(c.count); i++ {
		if s := &c.states[i]; s.synced && s.joint == of.joint && durations[s.clip] > 0 {
			weight := weights[i] + s.target*slack // the targets decide until any has weight
			sum, total = sum+weight*durations[s.clip], total+weight
		}
	}
	switch {
	case total > 0:
		return sum / total
	case durations[of.clip] == 0:
		return 1
	}
	return durations[of.clip]
}

// runCode steps the code-driven states, whose layer has the given mean weight over the step.
func (w *worker) runCode(l *layerRef, dt, weight float64) {
	held, now := l.codeStates(), &w.weighing
	if held.empty() {
		w.output.endLayer(l.weight(), l.blending(), len(w.output.samples))
		return
	}
	weights := held.weightsAfter(dt)
	now.weighCode(l, held, &weights)
	if l.animator.travels && dt > 0 {
		own, beneath := travelOfCode(l, now, held, dt, weight)
		w.delta = own.plus(w.delta, beneath)
	}
	w.sweeper.fireCode(l, now, held, dt)
	now.advance(dt)
	for i := range held.all() {
		held.states[i].weight = weights[i]
	}
	w.output.writeCode(l, now, held, &weights)
	held.prune()
}

// stepDefaultCodeLayer steps the code-driven states of a graph that gives them no layer. With none left, the
// character is a plain one again.
func (w *worker) stepDefaultCodeLayer(l *layerRef, dt float64) {
	if w.stepLayer(l, dt); l.codeStates().empty() {
		w.output.layers = w.output.layers[:len(w.output.layers)-1]
		l.character.flags &^= codeDriven
	}
}
