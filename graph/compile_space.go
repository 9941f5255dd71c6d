package graph

import "slices"

// A space is the input of a blend space. Its tree is an ordinary state, which reads the smoothed input
// from parameters that have no names.
type space struct {
	smoothing float64
	sources   [2]int // the parameters that hold the raw input
	named     bool   // they are the graph's own
	at        int    // where the unnamed parameters begin
}

// The unnamed parameters of a space.
const (
	smoothedInput = 0 // x and y
	setInput      = 2 // x and y
	inputTaken    = 4
	spaceSize     = 5
)

func (c *compiler) space(at *place, l *layer, top *stateMachine, def *BlendSpace) {
	g := c.graph
	c.unknownKeys(at, def)
	if slices.Contains(c.spaces, def) || slices.ContainsFunc(g.layers, func(other layer) bool { return other.space != nil && other.name == l.name }) {
		c.fault(at, "this blend space, or one of its name, is already in the graph")
	}
	c.spaces = append(c.spaces, def)
	if len(def.Samples) == 0 {
		c.fault(at, "its blend space has no samples")
		return
	}
	tree, axes := &Node{Type: Tree1D, Unsynced: def.Unsynced, SyncMarkers: def.SyncMarkers, Children: def.Samples}, 1
	if len(def.Samples[0].Point) > 1 {
		tree.Type, axes = Tree2DCartesian, 2
	}
	for i, sample := range def.Samples {
		if sample.Type != "" || len(sample.Children) > 0 {
			c.fault(at.in("child", i, sample.label()), "a sample of a blend space is one clip; a state can play nested trees")
		}
	}
	l.space = c.spaceInput(at, def, axes)
	s := state{name: l.name, at: at, machine: top, speed: 1, speedParameter: -1, loop: true, motion: def.RootMotion}
	c.root(at, l, &s, &State{Name: l.name, Tree: tree})
	c.addState(l, s)
}

func (c *compiler) spaceInput(at *place, def *BlendSpace, axes int) *space {
	g := c.graph
	s := &space{smoothing: c.seconds(at, "smoothing", def.Smoothing), named: len(def.Parameters) > 0, at: len(g.initial)}
	s.sources = [2]int{s.at + setInput, s.at + setInput + 1}
	g.initial = append(g.initial, make([]float64, spaceSize)...)
	if s.named && len(def.Parameters) != axes {
		c.fault(at, "its blend space names %d parameters, and needs %d or none", len(def.Parameters), axes)
		return s
	}
	for axis, name := range def.Parameters {
		if i := c.input(at, name); i >= 0 {
			s.sources[axis], g.initial[s.at+smoothedInput+axis] = i, g.initial[i]
		}
	}
	return s
}
