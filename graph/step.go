package graph

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/throng/throng/internal/limits"
)

// layersPerWorker is the least work that repays waking another goroutine.
const layersPerWorker = 2048

// A workerPool shares the chunks of a step among goroutines, which live only for that step.
type workerPool struct {
	threads int
	workers []*worker // the first is the caller's own, and serves the calls between steps too
	dt      float64
	next    atomic.Int64 // the next chunk that nobody has taken
	done    sync.WaitGroup
}

// A worker is the scratch space of one goroutine. Nothing in it outlasts the character that it is stepping,
// except the chunk's output and events, which it holds so that neighbouring chunks share no cache line.
type worker struct {
	animator *Animator
	start    func() // made once, since starting a goroutine on a method value would allocate

	output output
	events []queuedEvent

	fastInputs []fastInput
	fastShares [limits.Children]childShare
	used       []usedTrigger
	weighing   weighing
	halfway    weighing // see travelOfSpan
	sweeper    eventSweeper
	delta      RootDelta // of the character's layers so far

	// Records for what has none of its own: the state that START would enter, and the code-driven
	// states of a graph that gives them no layer.
	preview        stateInstance
	previewMemory  []float64
	codeLayerState layerState
	codeLayerFades layerFades
}

func (a *Animator) addWorker() {
	w := &worker{animator: a, fastInputs: make([]fastInput, chunkSize*len(a.graph.layers)), used: make([]usedTrigger, 0, 16)}
	w.start = func() {
		defer a.pool.done.Done()
		w.work()
	}
	a.pool.workers = append(a.pool.workers, w)
}

// point turns a layerRef to a layer of a slot. The layer one past the graph's last is that of
// code-driven states that have no other.
func (w *worker) point(l *layerRef, slot, index int, events *[]queuedEvent) {
	a, layers := w.animator, w.animator.graph.layers
	l.animator, l.chunk, l.slot, l.character = a, &a.chunks[slot/chunkSize], slot, &a.characters[slot]
	l.parameters, l.rebindings = a.parametersOf(slot), nil
	l.index, l.used, l.events = index, &w.used, events
	if l.character.flags&rebound != 0 {
		l.rebindings = a.rebound[slot]
	}
	if index < len(layers) {
		l.layer, l.state, l.fades = &layers[index], &a.layerStates[slot*len(layers)+index], &a.layerFades[slot*len(layers)+index]
		return
	}
	w.codeLayerState = layerState{weight: 1}
	l.layer, l.state, l.fades = &a.graph.defaultCodeLayer, &w.codeLayerState, &w.codeLayerFades
}

// Step advances every character by dt seconds. It takes as long for an hour as for a frame, loses no
// exit time, and allocates only when states, poses or events need more room than they have ever had.
// A step that is negative, NaN or longer than 10⁹ seconds is refused and changes nothing.
func (a *Animator) Step(dt float64) error {
	if err := a.checkStep(dt); err != nil {
		return err
	}
	a.runHooks(dt, 0, limits.Characters)
	a.beginStep()
	a.steppedAlone = Character{}
	layers, pool := a.Len()*len(a.graph.layers), &a.pool
	count := max(min(pool.threads, layers/layersPerWorker, len(a.chunks)), 1)
	for len(pool.workers) < count {
		a.addWorker()
	}
	pool.dt = dt
	pool.next.Store(0)
	pool.done.Add(count - 1)
	for _, w := range pool.workers[1:count] {
		go w.start()
	}
	pool.workers[0].work()
	pool.done.Wait()
	a.clearPulses()
	return nil
}

func (a *Animator) checkStep(dt float64) error {
	if !(dt >= 0 && dt <= limits.Step) {
		return fmt.Errorf("cannot step by %v seconds: a step is from 0 to %v", dt, limits.Step)
	}
	if a.inHook {
		return errors.New("cannot step from a hook or an input function")
	}
	return nil
}

func (a *Animator) beginStep() {
	if a.newlyMarked {
		a.noteEvents()
	}
	a.queue.beginStep(a.Len() * max(len(a.graph.layers), 1))
	if a.travels {
		a.deltas = extend(a.deltas, len(a.characters)-len(a.deltas))
	}
}

func (w *worker) work() {
	a := w.animator
	for {
		index := int(a.pool.next.Add(1) - 1)
		if index >= len(a.chunks) {
			return
		}
		ch := &a.chunks[index]
		w.output, w.events = ch.output.emptied(), ch.events[:0]
		if ch.characters > 0 {
			w.stepSlots(index*chunkSize, min((index+1)*chunkSize, len(a.characters)), a.pool.dt)
		}
		ch.output, ch.events, ch.replaced = w.output, w.events, 0
	}
}

func (w *worker) stepSlots(first, end int, dt float64) {
	a := w.animator
	layers, characters := len(a.graph.layers), a.characters[first:end]
	inputs := w.fastInputs[:len(characters)*layers]
	a.findFastInputs(inputs, first)
	for i := range characters {
		c, slot := &characters[i], first+i
		if c.generation >= vacant {
			continue
		}
		c.begin(&w.output)
		dt := dt * float64(c.speed)
		for layer := range layers {
			if input := &inputs[i*layers+layer]; input.segment == nil || c.flags != 0 || !w.stepSegment(input, slot, dt) {
				w.stepOtherwise(input, slot, layer, dt)
			}
		}
		if c.flags != 0 || len(w.used) > 0 {
			w.finishCharacter(slot, dt)
		}
		if c.end(&w.output); a.travels {
			a.deltas[slot], w.delta = w.delta, RootDelta{}
		}
	}
}

// stepOtherwise steps a layer that is not a plain character's segment, by the fast path if it can.
func (w *worker) stepOtherwise(input *fastInput, slot, layer int, dt float64) {
	a, flags := w.animator, w.animator.characters[slot].flags
	switch plan := &a.fastPlans[input.state.state]; {
	case flags&(paused|rebound) != 0 || input.state.fades != 0:
	case flags&triggered != 0 && plan.mayTakeByTrigger(input.state, a.parametersOf(slot)):
	case plan.bands != nil && w.stepPlane(input, plan, slot, dt),
		plan.emptyLength > 0 && w.stepEmpty(input.state, plan, slot, dt),
		input.segment != nil && flags != 0 && w.stepSegment(input, slot, dt):
		return
	}
	var l layerRef
	w.point(&l, slot, layer, &w.events)
	w.stepLayer(&l, dt)
}

// finishCharacter steps code-driven states that have no layer, and clears the triggers that were used.
func (w *worker) finishCharacter(slot int, dt float64) {
	var l layerRef
	a := w.animator
	if w.point(&l, slot, len(a.graph.layers), &w.events); l.character.flags&codeDriven != 0 && a.graph.codeLayer == noLayer {
		w.stepDefaultCodeLayer(&l, dt)
	}
	if l.clearUsedTriggers(); l.character.flags&triggered != 0 && !a.anyTriggerSet(slot) {
		l.character.flags &^= triggered
	}
}
