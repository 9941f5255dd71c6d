package graph

import (
	"math"
	"math/bits"
)

// maxPlaying is the most states that play at once in a layer. Past it the lightest is dropped, the
// rest share its weight, and [Status.Dropped] counts it.
const maxPlaying = 8

// cells is how many plays a track can hold. The one over maxPlaying is for a previous state of
// weight 0, whose clock still times the transitions that may interrupt the fade.
const cells = maxPlaying + 1

// none is the previous state of a layer that has had none.
const none = math.MaxUint16

// slack, in seconds or cycles, absorbs the rounding in a sum of steps, so that ten steps of 0.1 end a
// fade of 1 or reach an exit time of 1.
const slack = 1e-9

// A play is one copy of a state, from its entry until it has faded out.
type play struct {
	progress float64 // u: cycles since phase 0, never wrapped; a float64 keeps microseconds for a century
	state    stateID
	cell     uint8 // which part of the layer's tree memory is its own
	backward bool  // its state's speed, parameter included, is negative
	fresh    bool  // its clocks have not run since they were set, so events at that very instant are due
}

// A track is one layer of one character: all that coasting reads and writes.
type track struct {
	play     // the current state
	weight   float32
	previous stateID
	busy     activity
	ended    bool // as of the last emit
}

// An activity is something that keeps a track from coasting.
type activity uint8

const (
	fading activity = 1 << iota
	ramping
)

// A fade is the rest of a track.
type fade struct {
	elapsed, time float64
	entered       float64 // the current state's progress when the fade began
	interruption  groups
	sync          bool
	count         uint8 // of older, in the order they were entered; the last is the previous state
	dropped       uint32
	transition    int32 // its index
	older         [cells - 1]play
	shares        [cells - 1]float64 // their weights when the fade began
	ramp          ramp
}

// A ramp takes a layer's weight to a target.
type ramp struct{ from, to, elapsed, time float64 }

// fraction is f: the weight of the current state.
func (w *worker) fraction() float64 {
	if w.track.busy&fading == 0 {
		return 1
	}
	return min(w.fade.elapsed/w.fade.time, 1)
}

func (w *worker) stateOf(p *play) *state { return &w.animator.graph.states[p.state] }

func (w *worker) memoryOf(p *play) []float64 {
	return w.memory[int(p.cell)*w.layer.memory:][:w.stateOf(p).memory]
}

// kept is the memory of the layer at hand that outlasts a play.
func (w *worker) kept() []float64 { return w.memory[cells*w.layer.memory:][:w.layer.kept] }

// plays counts the current state and those that fade out.
func (w *worker) plays() int { return int(w.fade.count) + 1 }

// newest returns the current state for 0, the previous one for 1, and so on.
func (w *worker) newest(age int) *play {
	if age == 0 {
		return &w.track.play
	}
	return &w.fade.older[int(w.fade.count)-age]
}

// begin starts a transition. Every change of state comes through here.
func (w *worker) begin(t *transition) {
	track, fade := w.track, w.fade
	if w.stateOf(&track.play).resume {
		w.park(&track.play)
	}
	w.act(w.stateOf(&track.play).onLeave)
	left := track.play
	cut := t.elapsed >= t.time || left.state == w.layer.start || t.to == w.layer.start
	if cut {
		w.finish()
	} else {
		if track.busy&fading != 0 {
			w.announce(fade.transition, TransitionFinished, ActiveStateChanged)
		}
		w.retire()
	}
	track.previous = left.state
	w.enter(t, &left)
	w.act(w.stateOf(&track.play).onEnter)
	w.announce(t.index, StateLeft, StateEntered, TransitionBegan)
	if cut {
		w.announce(t.index, TransitionFinished, ActiveStateChanged)
		return
	}
	track.busy |= fading
	fade.elapsed, fade.time, fade.entered = t.elapsed, t.time, track.progress
	fade.interruption, fade.sync, fade.transition = t.interruption, t.sync, t.index
}

// finish ends the fade, if there is one.
func (w *worker) finish() {
	if w.track.busy&fading != 0 {
		w.track.busy &^= fading
		w.fade.count = 0
		w.announce(w.fade.transition, TransitionFinished, ActiveStateChanged)
	}
}

// retire makes the current state the newest of those that fade out, each from its present weight.
func (w *worker) retire() {
	fade, f := w.fade, w.fraction()
	kept := 0
	for i := range fade.count {
		if share := fade.shares[i] * (1 - f); share > 0 {
			fade.older[kept], fade.shares[kept] = fade.older[i], share
			kept++
		}
	}
	fade.older[kept], fade.shares[kept] = w.track.play, f
	fade.count = uint8(kept + 1)
	if f > 0 && fade.count == maxPlaying {
		fade.dropLightest()
	}
}

// dropLightest makes room for the state being entered. The previous state only loses its weight.
func (f *fade) dropLightest() {
	lightest := 0
	for i, share := range f.shares {
		if share < f.shares[lightest] {
			lightest = i
		}
	}
	rest := 1 - f.shares[lightest]
	f.shares[lightest] = 0
	for i := range f.shares {
		f.shares[i] /= rest
	}
	if lightest < len(f.older)-1 {
		copy(f.older[lightest:], f.older[lightest+1:])
		copy(f.shares[lightest:], f.shares[lightest+1:])
		f.count--
	}
	f.dropped++
}

// enter makes a new copy of a transition's destination the current state.
func (w *worker) enter(t *transition, left *play) {
	var taken uint16
	for _, p := range w.fade.older[:w.fade.count] {
		taken |= 1 << p.cell
	}
	p := &w.track.play
	from := *left
	*p = play{state: t.to, cell: uint8(bits.TrailingZeros16(^taken)), fresh: true}
	s := w.stateOf(p)
	p.backward = w.speedOf(s) < 0
	if t.sync && from.state != w.layer.start {
		p.progress = frac(wrap(from.progress, w.stateOf(&from).loop))
	} else {
		p.progress = w.startingPhase(s, t.offset, p.backward)
	}
	memory := w.memoryOf(p)
	clear(memory)
	for i := range s.clocks {
		memory[i] = p.progress
	}
	if s.resume && t.to != from.state {
		w.resume(p)
	}
	w.track.ended = false
}

func (w *worker) startingPhase(s *state, offset float64, backward bool) float64 {
	switch {
	case offset <= 0 || offset >= 1:
		offset = 0
	case backward:
		offset = 1 - offset
	}
	if s.loop {
		return frac(offset + float64(w.character.offset))
	}
	return offset
}

// runRamp moves the layer's weight toward its target.
func (w *worker) runRamp(dt float64) {
	r := &w.fade.ramp
	if r.elapsed += dt; r.elapsed >= r.time-slack {
		w.track.weight = float32(r.to)
		w.track.busy &^= ramping
		return
	}
	w.track.weight = float32(r.from + (r.to-r.from)*r.elapsed/r.time)
}
