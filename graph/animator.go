package graph

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/limits"
)

// Options adjust an [Animator]. The zero value works.
type Options struct {
	// Threads is the most goroutines that a step uses, or that pack a crowd for the GPU; 0 is GOMAXPROCS.
	// Results do not depend on it.
	Threads int
	// Bindings gives clips to paths of the graph, such as "State" or "State.Child", in place of
	// finding them by name. A path counts in every layer, unless written "Layer/State".
	Bindings map[string]ClipID
	// MachineEvents adds states and transitions to what [Animator.Events] reports.
	MachineEvents bool
}

// An Animator runs one graph for any number of characters of one model.
// Use it from one goroutine at a time. It holds nothing that needs closing.
type Animator struct {
	turnoverRef
	turnover uint64 // counts the characters that have been added or removed, and the rollbacks

	graph *Graph
	binding
	fastPlans []fastPlan // for each of Graph.states

	// Each of these has the same number of elements for every slot, and no pointers.
	characters  []character
	parameters  []float64
	layerStates []layerState // one for each layer
	layerFades  []layerFades // likewise
	histories   []history    // one, if the graph needs it
	disabled    []uint8      // a bitSet

	width          int    // parameters to a slot
	named, firstID uint32 // the graph's count of parameters and their first id, kept here for the setters

	triggers []int // the parameters of that type

	travels bool        // some state reports root motion, or has
	deltas  []RootDelta // by slot, as of the last step; empty unless travels

	steppedAlone Character // if the last step was of one character, so that no other has a delta

	chunks       []chunk
	spare        output // see compact
	free         []uint32
	rebound      map[int][]rebinding // by slot
	pulses       map[pulse]struct{}
	codeStates   []*codeStates // by slot; nil until code drives the slot
	noCodeStates codeStates
	axis         axis

	pool     workerPool
	queue    eventQueue
	hooks    []*hook
	inputs   []func(Character) (x, y float32) // for each layer
	inHook   bool                             // a step is in the user's code
	identity *identity                        // made for the first snapshot
	version1 *version1Layout                  // made for the first saved state that needs it
	// firstGeneration is random, so that another animator's handles are refused.
	firstGeneration uint32
}

// turnoverRef lets a crowd tell at once that nobody has come or gone.
type turnoverRef = hidden.Ref[uint64]

// A Character is a handle to one character of an [Animator]. Once the character is removed, using
// the handle gives [ErrStale], as the zero value and another animator's handles do.
type Character struct{ slot, generation uint32 }

// Slot is the character's place in its animator, from 0 to below [Animator.Slots]. It never changes,
// and goes to another character after this one is removed.
func (c Character) Slot() int { return int(c.slot) }

// CharacterOptions adjust a new character. The zero value works.
type CharacterOptions struct {
	// CycleOffset is the phase at which the character starts every looping state, in cycles, so
	// that a crowd is out of step. Only its fraction counts.
	CycleOffset float32
	// Seed decides what [EnableRandom] picks. At 0 the character's slot does.
	Seed uint32
}

// NewAnimator joins a graph to a model. With a nil graph, characters play only what code drives.
// Its error is an [*Error] with every clip and joint that the model lacks.
func NewAnimator(g *Graph, rig Rig, opts Options) (*Animator, error) {
	var r report
	if g == nil {
		g = newGraph()
	}
	if opts.Threads < 0 {
		r.fault(nil, "cannot step on %d threads", opts.Threads)
	}
	a := &Animator{
		graph:           g,
		binding:         bind(g, rig, opts.Bindings, &r),
		width:           len(g.initial),
		named:           uint32(len(g.parameters)),
		firstID:         g.firstID,
		rebound:         map[int][]rebinding{},
		pulses:          map[pulse]struct{}{},
		queue:           eventQueue{machines: opts.MachineEvents},
		inputs:          make([]func(Character) (x, y float32), len(g.layers)),
		firstGeneration: rand.Uint32(),
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	a.turnoverRef = hidden.To(&a.turnover)
	a.triggers = indicesOf(g.parameters, Trigger, func(p *Parameter) ParameterType { return p.Type })
	a.planFastPath()
	a.travels = slices.ContainsFunc(g.states, func(s state) bool { return s.motion.reports() })
	if a.pool.threads = opts.Threads; opts.Threads == 0 {
		a.pool.threads = runtime.GOMAXPROCS(0)
	}
	a.addWorker()
	return a, nil
}

// Graph returns the graph that the animator runs. It is never nil.
func (a *Animator) Graph() *Graph { return a.graph }

// Len is the number of characters.
func (a *Animator) Len() int { return len(a.characters) - len(a.free) }

// Slots is the most characters there have been at once, as far as no [Checkpoint] has undone that.
// Every character's slot is below it.
func (a *Animator) Slots() int { return len(a.characters) }

// Has tells whether a handle is good.
func (a *Animator) Has(c Character) bool {
	return int(c.slot) < len(a.characters) && a.characters[c.slot].generation == c.generation
}

// At returns the character in a slot, if there is one.
func (a *Animator) At(slot int) (Character, bool) {
	if uint(slot) >= uint(len(a.characters)) || a.characters[slot].generation >= vacant {
		return Character{}, false
	}
	return Character{uint32(slot), a.characters[slot].generation}, true
}

// All yields every character, by slot. They may be changed and removed on the way.
func (a *Animator) All() iter.Seq[Character] { return a.between(0, limits.Characters) }

// between yields the characters from one slot to just before another.
func (a *Animator) between(first, end int) iter.Seq[Character] {
	return func(yield func(Character) bool) {
		for slot, end := first, min(end, len(a.characters)); slot < end; slot++ {
			if c, present := a.At(slot); present && !yield(c) {
				return
			} else if !present && a.chunks[slot/chunkSize].characters == 0 {
				slot |= chunkSize - 1
			}
		}
	}
}

// Add adds a character at START, with the initial parameters, at constant cost. Until its first step
// its pose is the one that those parameters would start it in.
func (a *Animator) Add(opts CharacterOptions) (Character, error) {
	if opts.CycleOffset*0 != 0 {
		return Character{}, fmt.Errorf("cycle offset: %w", ErrNotFinite)
	}
	if len(a.free) == 0 {
		if len(a.characters) == limits.Characters {
			return Character{}, errors.New("the animator is full")
		}
		a.addSlot()
	}
	slot := a.free[len(a.free)-1]
	a.free = a.free[:len(a.free)-1]
	record := &a.characters[slot]
	*record = character{
		generation: record.generation&^vacant%(vacant-1) + 1,
		speed:      1,
		offset:     float32(frac(float64(opts.CycleOffset))),
	}
	if len(a.histories) > 0 {
		a.histories[slot].seed = cmp.Or(opts.Seed, ^slot)
	}
	a.chunks[slot/chunkSize].characters++
	a.turnover++
	a.restart(int(slot))
	return Character{slot, record.generation}, nil
}

func (a *Animator) addSlot() {
	g, slot := a.graph, len(a.characters)
	a.free = append(a.free, uint32(slot))
	a.characters = append(a.characters, character{generation: a.firstGeneration | vacant})
	a.parameters = extend(a.parameters, a.width)
	a.layerStates = extend(a.layerStates, len(g.layers))
	a.layerFades = extend(a.layerFades, len(g.layers))
	a.disabled = extend(a.disabled, (g.actedOn+7)/8)
	if g.random || g.resumes {
		a.histories = extend(a.histories, 1)
	}
	if slot/chunkSize == len(a.chunks) {
		a.chunks = append(a.chunks, chunk{})
	}
	// Room for two blends in a fade and an event in each layer, so that steps seldom have to find more.
	ch, layers := &a.chunks[slot/chunkSize], (slot%chunkSize+1)*len(g.layers)
	ch.output.samples = slices.Grow(ch.output.samples, max(4*layers-len(ch.output.samples), 0))
	if a.hasEvents() {
		ch.events = slices.Grow(ch.events, max(layers-len(ch.events), 0))
	}
}

func (a *Animator) parametersOf(slot int) []float64 { return a.parameters[slot*a.width:][:a.width] }

func (a *Animator) layersOf(slot int) ([]layerState, []layerFades) {
	count := len(a.graph.layers)
	return a.layerStates[slot*count:][:count], a.layerFades[slot*count:][:count]
}

func (a *Animator) disabledOf(slot int) bitSet {
	size := (a.graph.actedOn + 7) / 8
	return a.disabled[slot*size:][:size]
}

func (a *Animator) resumableOf(slot int) []stateInstance {
	if len(a.histories) == 0 {
		return nil
	}
	return a.chunks[slot/chunkSize].resumable.at(a.histories[slot].resumable)
}

// instancesIn yields every instance in a character's records.
func instancesIn(states []layerState, fades []layerFades, resumable []stateInstance) iter.Seq[*stateInstance] {
	return func(yield func(*stateInstance) bool) {
		more := true
		for i := range states {
			more = more && yield(&states[i].stateInstance)
			for j := range fades[i].count {
				more = more && yield(&fades[i].older[j])
			}
		}
		for i := range resumable {
			more = more && yield(&resumable[i])
		}
	}
}

// clearLayers gives back all that a slot has of its chunk's pools, and leaves its layers at START.
func (a *Animator) clearLayers(slot int) {
	ch := &a.chunks[slot/chunkSize]
	states, fades := a.layersOf(slot)
	for instance := range instancesIn(states, fades, a.resumableOf(slot)) {
		ch.numbers.give(block{instance.memory, a.graph.states[instance.state].memory})
	}
	if len(a.histories) > 0 {
		ch.resumable.give(a.histories[slot].resumable)
		a.histories[slot] = history{seed: a.histories[slot].seed}
	}
	for i := range states {
		states[i], fades[i] = a.graph.layers[i].initialState(), layerFades{}
	}
	clear(a.disabledOf(slot))
	if slot < len(a.deltas) {
		a.deltas[slot] = RootDelta{}
	}
}

func (l *layer) initialState() layerState {
	return layerState{stateInstance: stateInstance{state: l.start}, weight: l.weight, previous: noState}
}

// restart puts a slot at START, with the initial parameters and layer weights.
func (a *Animator) restart(slot int) {
	copy(a.parametersOf(slot), a.graph.initial)
	a.characters[slot].flags |= triggered
	a.clearLayers(slot)
	if a.characters[slot].flags&codeDriven != 0 {
		held := a.codeStates[slot]
		*held = codeStates{base: held.base, hasBase: held.hasBase}
		held.base.progress, held.base.fresh = float64(a.characters[slot].offset), true
	}
	a.refresh(slot, true)
}

// Remove removes a character at constant cost. No other changes its slot.
func (a *Animator) Remove(c Character) error {
	if !a.Has(c) {
		return ErrStale
	}
	if a.characters[c.slot].flags&codeDriven != 0 {
		*a.codeStates[c.slot] = codeStates{}
	}
	a.clearLayers(c.Slot())
	a.characters[c.slot] = character{generation: c.generation | vacant}
	a.chunks[c.slot/chunkSize].characters--
	a.turnover++
	a.free = append(a.free, c.slot)
	delete(a.rebound, c.Slot())
	return nil
}
