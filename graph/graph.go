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
	initial    []float64 // a character's parameters are a copy of this
	byName     map[string]int
	layers     []layer
	states     []state // of all layers
	leaves     []leaf  // of all states
	memory     int     // numbers of tree memory that a character needs
	warnings   []Fault
}

// A stateID is an index in Graph.states.
type stateID = uint16

type layer struct {
	name     string
	at       *place
	weight   float32
	additive bool
	mask     Mask
	start    stateID // the layer's own START
	byName   map[string]stateID
	names    []string
	markers  []string     // markers listed in another letter case
	fromAny  []transition // in candidate order
	memoryAt int          // where the layer's part of a character's tree memory begins
	memory   int          // numbers in one cell of it: what its largest state needs
}

type state struct {
	name           string
	root           *node // nil in START
	speed          float64
	speedParameter int // -1 for none
	loop           bool
	motion         RootMotion
	clocks         int          // phases besides u, which come first in its memory
	memory         int          // numbers that its trees remember from step to step
	exits          []transition // in candidate order
}

// A node is a tree or, with no children, a clip.
type node struct {
	pace     float64 // the absolute value of its own speed
	backward bool    // the speeds from the root down to it multiply to a negative
	still    bool    // they multiply to 0
	clock    int     // where in the state's memory its phase is; -1 for u
	ownClock bool    // it drives that phase, instead of taking its parent's
	stateful bool    // it or a node below has memory, which must run on at weight 0
	leaf     int     // index in Graph.leaves, for a clip

	kind     treeKind
	children []node
	inputs   []int // parameters
	line     line  // of a 1D tree
	bands    bands // of a 2D tree
	memory   int   // where a DIRECT tree keeps its last weights
}

type treeKind uint8

const (
	clipNode treeKind = iota
	linearTree
	bandTree
	directTree
)

// A leaf is a place in a graph that needs a clip.
type leaf struct {
	at    *place
	layer int
	path  string
	clip  string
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
	tests        []test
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

// Layer returns the index of the first layer with the name.
func (g *Graph) Layer(name string) (int, error) {
	names := g.Layers()
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("unknown layer %q%s", name, suggest.Hint(name, names))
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
