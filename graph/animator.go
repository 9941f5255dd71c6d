package graph

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/throng/throng/internal/limits"
)

// Options adjust an [Animator]. The zero value works.
type Options struct {
	// Threads is the most goroutines that a step uses; 0 is GOMAXPROCS. Results do not depend on it.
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
	graph *Graph
	binding
	courses []course // for each of Graph.states

	// Each of these has the same number of elements for every slot, and no pointers.
	characters     []character
	parameters     []float64
	tracks         []track   // one for each layer
	fades          []fade    // one for each layer, untouched between fades
	memory         []float64 // what trees remember
	width          int       // parameters to a slot
	named, firstID uint32    // the graph's count of parameters and their first id, at hand for setters

	moves  bool        // some state reports root motion, or has
	deltas []RootDelta // by slot, as of the last step; empty unless moves

	outputs []output // one for each chunk of slots
	spare   output
	free    []uint32
	rebound map[int][]rebinding // by slot
	pulses  map[pulse]struct{}
	crew    crew
	mailbox mailbox
	drivers []*driver // by slot; nil until code drives the slot
	axis    axis
	hooks   []*hook
	inputs  []func(Character) (x, y float32) // for each layer
	calling bool                             // a step is in the user's code
	layout  uint64                           // see layoutHash
	// salt is where generations start. It is random, so that another animator's handles are refused.
	salt uint32
}

// A Character is a handle to one character of an [Animator]. Once the character is removed, using
// the handle gives [ErrStale], as the zero value and another animator's handles do.
type Character struct{ slot, generation uint32 }

// Slot is the character's place in its animator, from 0 to below [Animator.Slots]. It never changes,
// and goes to another character after this one is removed.
func (c Character) Slot() int { return int(c.slot) }

// character is the record of a slot.
type character struct {
	// generation counts the slot's characters, and is never 0. Its top bit is set while the slot is vacant.
	generation uint32
	traits     traits
	speed      float32
	offset     float32
	view
}

const vacant = 1 << 31

// traits are what makes a character need more than coasting. A plain one has none.
type traits uint8

const (
	paused traits = 1 << iota
	rebound
	driven // its driver may hold states; those of other characters are empty
)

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
		g = new(Graph)
	}
	if opts.Threads < 0 {
		r.fault(nil, "cannot step on %d threads", opts.Threads)
	}
	a := &Animator{
		graph:   g,
		binding: bind(g, rig, opts.Bindings, &r),
		width:   len(g.initial),
		named:   uint32(len(g.parameters)),
		firstID: g.firstID,
		rebound: map[int][]rebinding{},
		pulses:  map[pulse]struct{}{},
		mailbox: mailbox{machines: opts.MachineEvents},
		inputs:  make([]func(Character) (x, y float32), len(g.layers)),
		salt:    rand.Uint32(),
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	a.planCourses()
	a.moves = slices.ContainsFunc(g.states, func(s state) bool { return s.motion.reports() })
	if a.crew.threads = opts.Threads; opts.Threads == 0 {
		a.crew.threads = runtime.GOMAXPROCS(0)
	}
	a.hire()
	return a, nil
}

// Graph returns the graph that the animator runs. It is never nil.
func (a *Animator) Graph() *Graph { return a.graph }

// Len is the number of characters.
func (a *Animator) Len() int { return len(a.characters) - len(a.free) }

// Slots is the most characters there have been at once. Every character's slot is below it.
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
func (a *Animator) All() iter.Seq[Character] {
	return func(yield func(Character) bool) {
		for slot := range a.characters {
			if c, present := a.At(slot); present && !yield(c) {
				return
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
	if a.graph.random {
		a.diceOf(int(slot))[0] = float64(cmp.Or(opts.Seed, ^slot))
	}
	a.restart(int(slot))
	return Character{slot, record.generation}, nil
}

func (a *Animator) addSlot() {
	g, slot := a.graph, len(a.characters)
	a.free = append(a.free, uint32(slot))
	a.characters = append(a.characters, character{generation: a.salt | vacant})
	a.parameters = extend(a.parameters, a.width)
	a.tracks = extend(a.tracks, len(g.layers))
	a.fades = extend(a.fades, len(g.layers))
	a.memory = extend(a.memory, g.memory)
	if slot%chunkSize == 0 {
		a.outputs = append(a.outputs, output{})
		a.mailbox.queues = append(a.mailbox.queues, nil)
	}
	// Room for two blends in a fade, so that steps seldom have to find more.
	out, layers := &a.outputs[slot/chunkSize], (slot%chunkSize+1)*len(g.layers)
	out.samples = slices.Grow(out.samples, max(4*layers-len(out.samples), 0))
	if a.marks != nil { // and for an event in each layer
		queue := &a.mailbox.queues[slot/chunkSize]
		*queue = slices.Grow(*queue, max(layers-len(*queue), 0))
	}
}

// extend adds n elements. It doubles the capacity, where append would copy a large crowd many times.
func extend[T any](list []T, n int) []T {
	if len(list)+n > cap(list) {
		list = slices.Grow(list, max(n, len(list)))
	}
	return list[:len(list)+n]
}

// restart puts a slot at START, with the initial parameters and layer weights.
func (a *Animator) restart(slot int) {
	g := a.graph
	copy(a.parameters[slot*a.width:], g.initial)
	memory := a.memory[slot*g.memory:][:g.memory]
	if g.random {
		memory, a.diceOf(slot)[1] = memory[:len(memory)-diceSize], 0
	}
	clear(memory)
	a.dropDelta(slot)
	if a.characters[slot].traits&driven != 0 {
		d := a.drivers[slot]
		*d = driver{base: d.base, based: d.based}
		d.base.progress, d.base.fresh = float64(a.characters[slot].offset), true
	}
	for i := range g.layers {
		l := &g.layers[i]
		a.tracks[slot*len(g.layers)+i] = track{play: play{state: l.start}, weight: l.weight, previous: none}
		a.fades[slot*len(g.layers)+i] = fade{}
	}
	a.refresh(slot)
}

// Remove removes a character at constant cost. No other changes its slot.
func (a *Animator) Remove(c Character) error {
	if !a.Has(c) {
		return ErrStale
	}
	if a.characters[c.slot].traits&driven != 0 {
		*a.drivers[c.slot] = driver{}
	}
	a.characters[c.slot] = character{generation: c.generation | vacant}
	a.free = append(a.free, c.slot)
	delete(a.rebound, c.Slot())
	a.dropDelta(c.Slot())
	return nil
}

func frac(x float64) float64 { return x - math.Floor(x) }
