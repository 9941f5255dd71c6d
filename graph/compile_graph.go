package graph

import (
	"fmt"
	"iter"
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
	actedOn    int     // how many of the leaves actions name
	random     bool    // an action needs the character's seed
	resumes    bool    // a state resumes
	codeLayer  int     // the index of the code-driven layer, or noLayer
	above      layer   // stands in for that layer where there is none
	firstID    uint32  // the id of the first parameter
	events     []ClipEvent
	warnings   []Fault
}

const noLayer = -1

func newGraph() *Graph {
	return &Graph{byName: map[string]int{}, codeLayer: noLayer, above: layer{codeDriven: true, policy: FireHeaviest}}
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
	transitions   []transitionName // in file order
	start         stateID          // the layer's own START
	byName        map[string]stateID
	names         []string
	markers       []string     // markers listed in another letter case
	fromAny       []transition // in candidate order
}

// A transitionName is how a transition was written, which is how saved state knows it.
type transitionName struct{ name, from, to string }

// byCode is the index of a transition that is not one of the layer's own.
const byCode = -1

func (l *layer) transitionName(index int) string {
	if index == byCode {
		return ""
	}
	return l.transitions[index].name
}

type state struct {
	name             string
	root             *node // nil in START
	speed            float64
	speedParameter   int // -1 for none
	loop             bool
	motion           RootMotion
	memory           int32        // how many numbers an instance needs: its own phases, then what its trees remember
	phases           int32        // how many of those are phases
	exits            []transition // in candidate order
	resume           bool
	onEnter, onLeave []action
	watched          []*node // the clips whose ends rules ask about
}

// A node is a tree or, with no children, a clip.
type node struct {
	absSpeed    float64 // the absolute value of its own speed
	backward    bool    // it plays the other way from its state
	still       bool    // the speeds from the root down to it multiply to 0
	phase       int32   // where its phase is in the state's memory, or byProgress
	ownClock    bool    // it moves that phase, instead of taking its parent's
	stateful    bool    // it or a node below has memory, which must run on at weight 0
	leaf        int     // index in Graph.leaves, for a clip
	actedOn     bool    // an action names it, so it has a phase of its own, which can stop or go back
	disabledBit int     // which of a character's bits then tells that it is disabled

	number     int // its place in the state, counting each node before its children
	name, path string
	twin       int // how many earlier nodes of the state have the same path

	kind     treeKind
	children []node
	inputs   []int     // parameters; -1 for a constant weight
	amounts  []float64 // for each child, its constant weight or its blend time
	line     line      // of a 1D tree
	bands    bands     // of a 2D tree
	memory   int32     // where a direct tree keeps its last shares, or a by-index one its indexFade
}

// byProgress is the phase of a node that has none of its own, and goes by its state's progress.
const byProgress = -1

// all yields a node and every one below it, parents first. A nil node has none.
func (n *node) all() iter.Seq[*node] {
	return func(yield func(*node) bool) { n.walk(yield) }
}

func (n *node) walk(yield func(*node) bool) bool {
	more := n != nil && yield(n)
	for i := 0; more && i < len(n.children); i++ {
		more = n.children[i].walk(yield)
	}
	return more
}

// hasPhase tells whether the node's phase is its own.
func (n *node) hasPhase() bool { return n.ownClock || n.actedOn }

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
