package graph

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/throng/throng/internal/limits"
)

// tracksPerWorker is the least work that repays waking another goroutine.
const tracksPerWorker = 2048

// A crew shares the chunks of a step among goroutines, which live only for that step.
type crew struct {
	threads int
	workers []*worker // the first is the caller's own
	dt      float64
	next    atomic.Int64 // the next chunk that nobody has taken
	done    sync.WaitGroup
}

// A worker steps one layer of one character at a time. All that it owns is scratch space.
type worker struct {
	animator *Animator
	output
	help func() // made once, since starting a goroutine on a method value would allocate

	headings []heading // of the chunk at hand
	// The character at hand.
	slot       int
	character  *character
	parameters []float64
	rebindings []rebinding
	used       []usedTrigger
	// The layer at hand.
	index  int
	layer  *layer
	track  *track
	fade   *fade
	memory []float64
	// What weigh found: the fading plays first, and the current one last.
	voices  []voice
	clips   []weighedClip
	tempos  []tempo
	weights []float64
	settles float64 // the time until a TreeByIndex's fade ends; infinite if none runs
	probe   probe
	// Events. Between steps, the caller's worker gathers notices for the next one.
	notices []notice
	sweeps  []sweep
	audible float64 // the time until the layer's weight is 0
	room    int     // for the layer's clip events
	dropped float64
	// Root motion.
	moves bool
	delta RootDelta // of the layers so far
	own   RootDelta // of the machine at hand, so far in the step
	saved []float64 // see weighAhead
}

// hire adds a worker, with room enough for the largest state to play in every cell.
func (a *Animator) hire() {
	nodes := 0
	for i := range a.graph.states {
		nodes = max(nodes, a.graph.states[i].root.size())
	}
	w := &worker{
		animator: a,
		headings: make([]heading, chunkSize*len(a.graph.layers)),
		voices:   make([]voice, 0, cells),
		clips:    make([]weighedClip, 0, cells*nodes),
		tempos:   make([]tempo, 0, 2*cells*nodes),
		weights:  make([]float64, 0, nodes),
		used:     make([]usedTrigger, 0, 16),
	}
	w.help = func() {
		defer a.crew.done.Done()
		w.work()
	}
	a.crew.workers = append(a.crew.workers, w)
}

func (n *node) size() int {
	size := 1
	for i := 0; n != nil && i < len(n.children); i++ {
		size += n.children[i].size()
	}
	return size
}

// Step advances every character by dt seconds. It takes as long for an hour as for a frame, skips no
// exit time, and allocates only when poses or events need more room than they have ever had.
// A step that is negative, NaN or longer than 10⁹ seconds is refused and changes nothing.
func (a *Animator) Step(dt float64) error {
	if !(dt >= 0 && dt <= limits.Step) {
		return fmt.Errorf("cannot step by %v seconds: a step is from 0 to %v", dt, limits.Step)
	}
	if a.calling {
		return errors.New("cannot step from a hook or an input function")
	}
	a.callOut(dt)
	crew, box := &a.crew, &a.mailbox
	own := crew.workers[0]
	box.early, own.notices, box.events = own.notices, box.early[:0], box.events[:0]
	box.room = max(maxEvents/max(a.Len()*len(a.graph.layers), a.Len(), 1), leastEventRoom)
	count := max(min(crew.threads, len(a.tracks)/tracksPerWorker, len(a.outputs)), 1)
	for len(crew.workers) < count {
		a.hire()
	}
	if a.moves {
		a.deltas = extend(a.deltas, len(a.characters)-len(a.deltas))
	}
	crew.dt = dt
	crew.next.Store(0)
	crew.done.Add(count - 1)
	for _, w := range crew.workers[1:count] {
		go w.help()
	}
	gathered := own.notices
	own.work()
	own.notices = gathered
	crew.done.Wait()
	a.clearPulses()
	return nil
}

func (w *worker) work() {
	a := w.animator
	for {
		chunk := int(a.crew.next.Add(1) - 1)
		if chunk >= len(a.outputs) {
			return
		}
		out := &a.outputs[chunk]
		w.output, w.notices = output{poseLayers: out.poseLayers[:0], samples: out.samples[:0]}, a.mailbox.queues[chunk][:0]
		w.stepSlots(chunk*chunkSize, min((chunk+1)*chunkSize, len(a.characters)), a.crew.dt)
		*out, a.mailbox.queues[chunk] = w.output, w.notices
	}
}

func (w *worker) stepSlots(first, end int, dt float64) {
	a := w.animator
	layers := len(a.graph.layers)
	headings := w.headings[:(end-first)*layers]
	a.head(headings, first)
	w.moves = a.moves
	for slot := first; slot < end; slot++ {
		c := &a.characters[slot]
		if c.generation >= vacant {
			continue
		}
		c.poseLayer, c.sample = uint32(len(w.poseLayers)), uint32(len(w.samples))
		dt := dt * float64(c.speed)
		for i := range layers {
			t := &a.tracks[slot*layers+i]
			if c.traits&^driven == 0 && w.coast(t, headings[(slot-first)*layers+i], slot, dt) {
				continue
			}
			w.turnTo(slot)
			w.turnToLayer(i)
			if c.traits&paused != 0 {
				w.hold()
			} else {
				w.step(dt)
			}
		}
		if c.traits&driven != 0 && a.graph.codeLayer == 0 {
			w.turnTo(slot)
			w.stepAbove(dt)
		}
		c.poseLayerEnd, c.sampleEnd = uint32(len(w.poseLayers)), uint32(len(w.samples))
		if w.moves {
			a.deltas[slot], w.delta = w.delta, RootDelta{}
		}
		if len(w.used) > 0 {
			w.clearTriggers()
		}
	}
}

func (w *worker) turnTo(slot int) {
	a := w.animator
	w.slot, w.character = slot, &a.characters[slot]
	w.parameters = a.parameters[slot*a.width:][:a.width]
	w.rebindings = nil
	if w.character.traits&rebound != 0 {
		w.rebindings = a.rebound[slot]
	}
}

func (w *worker) turnToLayer(index int) {
	a, g := w.animator, w.animator.graph
	w.index, w.layer = index, &g.layers[index]
	w.track, w.fade = &a.tracks[w.slot*len(g.layers)+index], &a.fades[w.slot*len(g.layers)+index]
	w.memory = a.memory[w.slot*g.memory+w.layer.memoryAt:]
}
