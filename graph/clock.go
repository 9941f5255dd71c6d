package graph

import "math"

// shortestCycle, in seconds, keeps progress finite whatever the clips and speeds.
const shortestCycle = 1e-9

// A voice is a play, weighed with this step's parameters.
type voice struct {
	play   *play
	state  *state
	memory []float64
	length float64 // of a cycle, in seconds; infinite at speed 0
	drift  float64 // how fast length changes, in a synced fade
	clips  []weighedClip
	tempos []tempo
}

// A weighedClip is a clip with its share of its state.
type weighedClip struct {
	node     *node
	clip     ClipID
	duration float64
	weight   float64
}

// A tempo is the cycles a second of one of a state's own clocks.
type tempo struct {
	clock  int
	rate   float64
	kind   tempoKind
	leader int
}

type tempoKind uint8

const (
	byRate   tempoKind = iota
	byLeader           // it moves as far as the leader, another clock, does
	byTime             // it is no phase, but the seconds of a fade
)

// rateOf returns the cycles a second of a clock, unless it moves as the voice's progress does.
func (v *voice) rateOf(clock int) (rate float64, own bool) {
	if clock < 0 {
		return 0, false
	}
	for _, t := range v.tempos {
		if t.clock == clock && t.kind == byLeader {
			return v.rateOf(t.leader)
		} else if t.clock == clock {
			return t.rate, true
		}
	}
	return 0, true
}

// gain is how far a clock, or progress for -1, moves in a span of time.
func (v *voice) gain(clock int, span float64) float64 {
	if rate, own := v.rateOf(clock); own {
		return span * rate
	}
	return v.cycles(span)
}

func (v *voice) advance(t tempo, span float64) float64 {
	if t.kind == byLeader {
		return v.gain(t.leader, span)
	}
	return span * t.rate
}

// cycles is how far progress moves in a span of time.
func (v *voice) cycles(span float64) float64 {
	if v.drift == 0 {
		return span / v.length
	}
	return math.Log1p(max(v.drift*span/v.length, slack-1)) / v.drift
}

// timeFor is the inverse of cycles.
func (v *voice) timeFor(cycles float64) float64 {
	switch {
	case cycles == 0:
		return 0
	case v.drift == 0:
		return cycles * v.length
	}
	return math.Expm1(v.drift*cycles) * v.length / v.drift
}

// phase is the unwrapped phase that a node of the voice plays at.
func (v *voice) phase(n *node) float64 {
	if n.clock < 0 {
		return v.play.progress
	}
	return v.memory[n.clock]
}

// wrap brings a phase into its cycle. Steps that add up to a whole loop, but for rounding, begin the next.
func wrap(phase float64, loop bool) float64 {
	if !loop {
		return min(phase, 1)
	}
	if phase = frac(phase); phase < 1-slack {
		return phase
	}
	return 0
}

func (w *worker) speedOf(s *state) float64 {
	if s.speedParameter >= 0 {
		return s.speed * w.parameters[s.speedParameter]
	}
	return s.speed
}

// weigh finds the clips, weights and rates of every play of the layer at hand. They hold until a
// transition starts or ends.
func (w *worker) weigh() {
	w.forget()
	if w.track.busy&fading == 0 {
		w.weighPlay(&w.track.play)
		return
	}
	for i := range w.fade.count {
		w.weighPlay(&w.fade.older[i])
	}
	w.weighPlay(&w.track.play)
	if w.fade.sync {
		w.shareCycle(&w.voices[w.fade.count-1], &w.voices[w.fade.count])
	}
}

func (w *worker) forget() {
	w.voices, w.clips, w.tempos, w.settles = w.voices[:0], w.clips[:0], w.tempos[:0], math.Inf(1)
}

// thorough tells whether nodes of weight 0 must be visited too.
func (w *worker) thorough() bool { return w.probe.on || w.listens() && w.layer.policy == FireAll }

// shareCycle gives both ends of a fade the length that a synced tree of them would have.
func (w *worker) shareCycle(from, to *voice) {
	if math.IsInf(from.length+to.length, 0) {
		return
	}
	f := w.fraction()
	length, drift := (1-f)*from.length+f*to.length, (to.length-from.length)/max(w.fade.time, slack)
	from.length, from.drift, to.length, to.drift = length, drift, length, drift
}

func (w *worker) weighPlay(p *play) {
	w.voices = w.voices[:len(w.voices)+1]
	v := &w.voices[len(w.voices)-1]
	s := w.stateOf(p)
	v.play, v.state, v.memory, v.length, v.drift = p, s, w.memoryOf(p), math.Inf(1), 0
	clips, tempos := len(w.clips), len(w.tempos)
	if s.root != nil {
		speed := w.speedOf(s)
		if speed != 0 && (speed < 0) != p.backward {
			w.turnAround(v)
		}
		pace := math.Abs(speed)
		length := w.weighNode(v, s.root, 1, pace)
		if length == 0 {
			length = 1 / s.root.pace
		}
		v.length = max(length/pace, shortestCycle)
	}
	v.clips, v.tempos = w.clips[clips:], w.tempos[tempos:]
}

// turnAround mirrors a play's phases when its speed parameter changes sign, so that the pose holds.
func (w *worker) turnAround(v *voice) {
	mirror := func(phase float64) float64 {
		if v.state.loop {
			return math.Floor(phase) + frac(-phase)
		}
		return 1 - min(phase, 1)
	}
	v.play.backward, v.play.progress = !v.play.backward, mirror(v.play.progress)
	for i := range v.state.clocks {
		v.memory[i] = mirror(v.memory[i])
	}
	if v.play == &w.track.play {
		w.fade.entered = v.play.progress
	}
}

// weighNode collects the clips under a node, given its weight and the absolute speed above it. It
// returns the node's cycle length, or 0 if it holds still.
func (w *worker) weighNode(v *voice, n *node, weight, pace float64) float64 {
	var length float64
	if n.kind == clipNode {
		clip := w.clipOf(n.leaf)
		length = w.animator.durations[clip]
		if weight > 0 || w.thorough() {
			w.clips = append(w.clips, weighedClip{n, clip, length, weight})
		}
	} else {
		length = w.weighTree(v, n, weight, pace*n.pace)
	}
	runs := !n.acted || w.kept()[n.disabled] == 0
	if n.acted && runs && !n.ownClock {
		w.tempos = append(w.tempos, tempo{clock: n.clock, kind: byLeader, leader: n.leader})
	}
	if length == 0 || n.pace == 0 {
		return 0
	}
	length /= n.pace
	if n.ownClock && pace > 0 && runs {
		w.tempos = append(w.tempos, tempo{clock: n.clock, rate: min(pace/length, 1/shortestCycle)})
	}
	return length
}

// weighTree returns the weighted mean of the lengths of the children that move, or 1 if none does.
func (w *worker) weighTree(v *voice, n *node, weight, pace float64) float64 {
	base := len(w.weights)
	w.weights = w.weights[:base+len(n.children)]
	shares := w.weights[base:]
	switch n.kind {
	case linearTree:
		n.line.weigh(shares, w.parameters[n.inputs[0]])
	case bandTree:
		n.bands.weigh(shares, point{w.parameters[n.inputs[0]], w.parameters[n.inputs[1]]})
	case indexTree:
		w.weighPick(v, n, shares)
	default:
		for i, input := range n.inputs {
			if input >= 0 {
				shares[i] = w.parameters[input]
			} else {
				shares[i] = n.amounts[i]
			}
		}
		normalise(shares, v.memory[n.memory:][:len(shares)])
	}
	for i := 0; w.probe.on && i < len(shares); i++ {
		w.probe.shares[n.children[i].number] = shares[i]
	}
	var sum, moving float64
	thorough := w.thorough()
	for i, share := range shares {
		if child := &n.children[i]; share > 0 || child.stateful || thorough {
			if length := w.weighNode(v, child, weight*share, pace); length > 0 {
				sum += share * length
				moving += share
			}
		}
	}
	w.weights = w.weights[:base]
	if moving == 0 {
		return 1
	}
	return sum / moving
}

// run moves the fade and every clock of the layer at hand by a span in which no transition starts
// or ends. Outside coasting, time passes only here.
func (w *worker) run(span float64) {
	if w.moves {
		w.travel(span)
	}
	if w.listens() {
		w.openSweeps(span)
		w.fire(span)
	}
	for i := range w.voices {
		v := &w.voices[i]
		v.play.progress += v.cycles(span)
		for _, t := range v.tempos {
			v.memory[t.clock] += v.advance(t, span)
		}
		if v.play.fresh = false; v.state.resume {
			w.park(v.play)
		}
	}
	if w.track.busy&fading != 0 {
		w.fade.elapsed += span
	}
}

// emit writes the PoseLayer and samples of the layer at hand.
func (w *worker) emit() {
	first, f, current := len(w.samples), w.fraction(), len(w.voices)-1
	for i := range current {
		w.emitVoice(&w.voices[i], (1-f)*w.fade.shares[i])
	}
	w.emitVoice(&w.voices[current], f)
	w.track.ended = w.voices[current].ended()
	w.poseLayers = append(w.poseLayers, PoseLayer{w.track.weight, w.animator.blending[w.index], uint16(len(w.samples) - first)})
}

func (w *worker) emitVoice(v *voice, share float64) {
	for i := range v.clips {
		c := &v.clips[i]
		weight := float32(share * c.weight)
		if weight == 0 {
			continue
		}
		phase := wrap(v.phase(c.node), v.state.loop)
		if c.node.backward != v.play.backward {
			phase = 1 - phase
		}
		w.samples = append(w.samples, Sample{Clip: c.clip, RootMotion: v.state.motion.shown(), Time: float32(phase * c.duration), Weight: weight})
	}
}

// ended tells whether a once state's weighted clips have all ended. Those that hold still have no
// end of their own, and go by the state's progress only if no other plays.
func (v *voice) ended() bool {
	if v.state.loop {
		return false
	}
	moving := false
	for _, c := range v.clips {
		if c.weight > 0 && c.duration > 0 && !c.node.still {
			if moving = true; v.phase(c.node)+slack < 1 {
				return false
			}
		}
	}
	return moving || v.play.progress+slack >= 1
}
