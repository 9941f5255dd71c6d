package graph

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/suggest"
)

// A Graph is a compiled [Definition]. It never changes, so any number of animators, for any models
// and on any goroutines, can share one.
type Graph struct {
	parameters []Parameter
	initial    []float64 // a character's parameters are a copy of this; those of blend spaces come last
	byName     map[string]int
	layers     []layer
	states     []state // of all layers
	leaves     []leaf  // of all states
	memory     int     // numbers of tree memory that a character needs
	random     bool    // an action needs the character's seed
	codeLayer  int     // counted from 1; 0 if the code-driven states have none
	firstID    uint32  // the id of the first parameter
	events     []ClipEvent
	warnings   []Fault
}

// A stateID is an index in Graph.states.
type stateID = uint16

type layer struct {
	name          string
	at            *place
	weight        float32
	additive      bool
	mask          Mask
	exclude       Mask
	reference     string // a clip
	referenceTime float64
	policy        EventPolicy
	space         *space
	codeDriven    bool
	watchesEnds   bool     // a rule asks whether a clip has ended
	transitions   []string // their names, in file order
	start         stateID  // the layer's own START
	byName        map[string]stateID
	names         []string
	markers       []string     // markers listed in another letter case
	fromAny       []transition // in candidate order
	memoryAt      int          // where the layer's part of a character's tree memory begins
	memory        int          // numbers in one cell of it: what its largest state needs
	kept          int          // numbers after the cells, which outlast a play
}

// byCode is the index of a transition that is not one of the layer's own.
const byCode = -1

func (l *layer) transitionName(index int) string {
	if index == byCode {
		return ""
	}
	return l.transitions[index]
}

// keep sets aside numbers that outlast a play, and returns where they begin.
func (l *layer) keep(count int) int {
	l.kept += count
	return l.kept - count
}

type state struct {
	name             string
	root             *node // nil in START
	speed            float64
	speedParameter   int // -1 for none
	loop             bool
	motion           RootMotion
	clocks           int          // phases besides u, which come first in its memory
	memory           int          // numbers that its trees remember from step to step
	exits            []transition // in candidate order
	resume           bool
	parked           int // where the layer keeps it between plays, if it resumes
	onEnter, onLeave []action
	watched          []*node // the clips whose ends rules ask about
}

// A node is a tree or, with no children, a clip.
type node struct {
	pace     float64 // the absolute value of its own speed
	backward bool    // it plays the other way from its state
	still    bool    // the speeds from the root down to it multiply to 0
	clock    int     // where in the state's memory its phase is; -1 for u
	ownClock bool    // it drives that phase, instead of taking its parent's
	stateful bool    // it or a node below has memory, which must run on at weight 0
	leaf     int     // index in Graph.leaves, for a clip
	acted    bool    // an action names it, so it has a phase that can stop or part from its leader's
	leader   int     // the clock that it then follows, unless it drives its own
	disabled int     // where the layer then keeps whether it is disabled

	number     int // its place in the state, counting each node before its children
	name, path string

	kind     treeKind
	children []node
	inputs   []int     // parameters; -1 for a constant weight
	amounts  []float64 // for each child, its constant weight or its blend time
	line     line      // of a 1D tree
	bands    bands     // of a 2D tree
	memory   int       // where a DIRECT tree keeps its last weights, or a by-index one its fade
}

type treeKind uint8

const (
	clipNode treeKind = iota
	linearTree
	bandTree
	directTree
	indexTree
)

// A leaf is a place in a graph that needs a clip.
type leaf struct {
	at      *place
	layer   int
	path    string
	clip    string
	state   stateID
	node    *node
	watched bool // it is among its state's
}

type transition struct {
	from, to     stateID
	fromAny      bool
	reenters     bool // allowed into the current state
	sync         bool
	interruption groups
	time         float64
	exitTime     float64
	offset       float64
	elapsed      float64
	index        int32 // in the layer's Definition
	tests        []test
	rules        []rule // the conditions that are more than tests
	triggers     []int  // all that it tests
}

// A test compares a parameter with a value.
type test struct {
	parameter int
	trigger   bool
	accepts   ordering
	value     float64
}

// An ordering is a set of the ways that two numbers can compare.
type ordering uint8

const (
	below ordering = 1 << iota
	level
	above
)

func (t *test) passes(x float64) bool {
	found := level
	if x < t.value {
		found = below
	} else if x > t.value {
		found = above
	}
	return t.accepts&found != 0
}

// Warnings lists what is suspect but did not stop the graph from compiling, such as unknown keys.
func (g *Graph) Warnings() []Fault { return slices.Clone(g.warnings) }

// Parameters lists the parameters with their types and initial values, as [Animator.Get] gives values.
func (g *Graph) Parameters() []Parameter { return slices.Clone(g.parameters) }

// Layers lists the names of the layers, lowest first. Methods take a layer by its index here.
func (g *Graph) Layers() []string {
	names := make([]string, len(g.layers))
	for i := range g.layers {
		names[i] = g.layers[i].name
	}
	return names
}

// FindLayer returns the index of the first layer with the name.
func (g *Graph) FindLayer(name string) (int, error) {
	names := g.Layers()
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("unknown layer %q%s", name, suggest.Hint(name, names))
}

func (g *Graph) checkLayer(layer int) error {
	if layer < 0 || layer >= len(g.layers) {
		return fmt.Errorf("there is no layer %d: the graph has %d, counted from 0", layer, len(g.layers))
	}
	return nil
}

// Paths lists the path of every place that plays a clip, in file order: "State", or "State.Child"
// and so on down a tree. See [Options.Bindings].
func (g *Graph) Paths() []string {
	paths := make([]string, len(g.leaves))
	for i := range g.leaves {
		paths[i] = g.leaves[i].path
	}
	return paths
}
