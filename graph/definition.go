package graph

import (
	"encoding/json"
	"strconv"
)

// Limits of a graph. [Compile] refuses one that is past them.
const (
	MaxLayers      = 32
	MaxStates      = 4096  // in all layers together
	MaxTransitions = 65536 // in all layers together
	MaxParameters  = 1024
	MaxChildren    = 128   // of one tree
	MaxStateNodes  = 1024  // clips and trees under one state, which is all that bounds their depth
	MaxNodes       = 65536 // clips and trees in all states together
)

// The marker states, which play nothing. A layer has them whether or not it lists them.
const (
	Start = "START" // where a layer begins
	End   = "END"   // a transition to it leads where the first transition from Start does
	Any   = "ANY"   // a transition from it may leave any state
)

// A Definition is a graph as it is written and edited. It may be half made: [Compile] finds its faults.
// Throughout, a zero field is a key left out of the file, and has that key's default.
type Definition struct {
	Parameters []Parameter
	Layers     []Layer // lowest first
	Extra      Extra
}

// Extra holds the keys of an object that mean nothing to Throng, so that saving keeps them.
type Extra map[string]json.RawMessage

// A Position is a place on an editor's canvas.
type Position struct{ X, Y float64 }

// A Parameter is an input of a graph. Each character has its own value.
type Parameter struct {
	Name  string
	Type  ParameterType
	Value any // the initial value, a number or a bool; nil is 0 or false
	Extra Extra
}

// A ParameterType says what values a [Parameter] takes.
type ParameterType string

// The types of parameter.
const (
	Float   ParameterType = "FLOAT"
	Integer ParameterType = "INTEGER"
	Boolean ParameterType = "BOOLEAN"
	Trigger ParameterType = "TRIGGER" // true until a transition that tests it is taken
)

// A Layer is one state machine, and the way it is laid over those beneath.
type Layer struct {
	Name        string
	Weight      *float64  // nil is 1; write new(0.5)
	BlendType   BlendType // empty is Overwrite
	Mask        Mask      // nil moves every joint
	States      []State
	Transitions []Transition // with none, the layer plays its first state
	Extra       Extra
}

// A BlendType says how a [Layer] combines with those beneath it.
type BlendType string

// The ways to combine layers.
const (
	Overwrite BlendType = "OVERWRITE"
	Additive  BlendType = "ADDITIVE"
)

// A Mask lists the joints that a layer moves, by paths such as "Hips/Spine".
// A path's last name picks the joint; the rest matters only where names repeat.
type Mask map[string]MaskEntry

// A MaskEntry says how much of the skeleton a path takes. The zero value takes the joint alone.
type MaskEntry struct {
	Children bool // take the joint and all below it
	Off      bool // unless Children is set, take nothing ("value": false in the file)
	Extra    Extra
}

// A State plays one clip or one tree.
type State struct {
	Name           string
	Clip           string   // empty is Name
	Tree           *Node    // plays instead of a clip
	Speed          *float64 // nil is 1; a negative speed plays backward
	SpeedParameter string   // a parameter that multiplies Speed
	Once           bool     // hold the last pose ("loop": false in the file)
	Position       *Position
	Extra          Extra
}

// A Node is a blend tree or, if it has neither Type nor Children, one clip of a tree.
type Node struct {
	Name  string
	Clip  string    // empty is Name
	Point []float64 // its place in its parent: {x} in a 1D tree, {x, y} in a 2D one
	Speed *float64  // nil is 1

	Type       TreeType
	Parameter  string   // the input of a 1D tree
	Parameters []string // x and y of a 2D tree, or one for each child of a Direct one
	Unsynced   bool     // each child keeps its own phase ("syncAnimations": false in the file)
	Children   []Node

	Position *Position
	Extra    Extra
}

// A TreeType says how a tree weighs its children.
type TreeType string

// The types of tree.
const (
	Linear      TreeType = "1D"
	Cartesian   TreeType = "2D_CARTESIAN"
	Directional TreeType = "2D_DIRECTIONAL"
	Direct      TreeType = "DIRECT"
)

// A Transition fades from one state to another when its conditions hold and its exit time is due.
type Transition struct {
	Name         string
	From, To     string
	Time         float64     // the fade's length, in seconds
	Priority     float64     // lower goes first
	Conditions   []Condition // all must hold
	ExitTime     float64     // in cycles of From; 0 is none
	Offset       float64     // the phase at which To starts, if strictly between 0 and 1
	Interruption Interruption
	Self         bool // allow it when To is the current state, which then starts afresh
	Sync         bool // To takes the phase of the state it leaves, and they keep one cycle through the fade
	Extra        Extra
}

// An Interruption says whose transitions may cut a fade short. Those from [Any] come after them.
type Interruption string

// The sources of interruption. Empty is Uninterrupted.
const (
	Uninterrupted    Interruption = "NONE" // not even from Any
	Previous         Interruption = "PREV_STATE"
	Next             Interruption = "NEXT_STATE"
	PreviousThenNext Interruption = "PREV_STATE_NEXT_STATE"
	NextThenPrevious Interruption = "NEXT_STATE_PREV_STATE"
)

// A Condition reads "Parameter Predicate Value".
type Condition struct {
	Parameter string
	Predicate Predicate // empty is Equal
	Value     any       // a number or a bool; for a Boolean or Trigger, nil is true
	Extra     Extra
}

// A Predicate is an exact comparison.
type Predicate string

// The comparisons.
const (
	Greater        Predicate = "GREATER_THAN"
	Less           Predicate = "LESS_THAN"
	GreaterOrEqual Predicate = "GREATER_THAN_EQUAL_TO"
	LessOrEqual    Predicate = "LESS_THAN_EQUAL_TO"
	Equal          Predicate = "EQUAL_TO"
	NotEqual       Predicate = "NOT_EQUAL_TO"
)

// Play returns a graph that loops one clip. The clip's path, for [Options.Bindings], is "Play".
func Play(clip string) *Definition {
	return &Definition{Layers: []Layer{{Name: "Base", States: []State{{Name: "Play", Clip: clip}}}}}
}

// Blend returns a graph of one synced 1D tree, with the clips at 0, 1, 2… of a Float parameter.
// Their paths, for [Options.Bindings], are "Blend.0", "Blend.1" and so on.
func Blend(parameter string, clips ...string) *Definition {
	tree := &Node{Type: Linear, Parameter: parameter}
	for i, clip := range clips {
		tree.Children = append(tree.Children, Node{Name: strconv.Itoa(i), Clip: clip, Point: []float64{float64(i)}})
	}
	return &Definition{
		Parameters: []Parameter{{Name: parameter, Type: Float}},
		Layers:     []Layer{{Name: "Base", States: []State{{Name: "Blend", Tree: tree}}}},
	}
}
