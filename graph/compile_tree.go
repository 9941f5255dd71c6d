package graph

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/limits"
)

// A state's speed, and the product of those down its tree, is 0 or within these, so clocks stay finite.
const slowest, fastest = 1e-9, 1e9

// mostGridChildren keeps a graph of thousands of 2D trees quick to compile. Those past it are weighed with no grid.
const mostGridChildren = 2048

// A treeCompiler builds the nodes of one state.
type treeCompiler struct {
	*compiler
	layer *layer
	state *state
	list  nodeList
	count int            // of nodes so far
	paths map[string]int // how many nodes have each
}

// inherited is what a node takes from those above it.
type inherited struct {
	path     string
	speed    float64 // their product, the state's left out
	phase    int32
	unsynced bool
	markers  bool // a tree on the same clock asks for sync markers
}

func (c *compiler) root(at *place, l *layer, s *state, def *State) {
	t := treeCompiler{compiler: c, layer: l, state: s, list: c.listNodes(at, def.Nodes), paths: map[string]int{}}
	t.checkSpeed(at, s.speed)
	s.root = new(node)
	top := &Node{Name: def.Name, Clip: def.Clip}
	switch {
	case def.Empty:
		*s.root = node{kind: emptyNode, absSpeed: 1, phase: byProgress, name: def.Name, path: s.name}
		return
	case def.Tree != nil:
		top = def.Tree
	case def.Root != "":
		top = &Node{Ref: def.Root}
	case len(def.Nodes) > 0 && def.Clip == "":
		c.fault(at, `it has nodes and no "root"; name the one that plays`)
		return
	}
	t.node(at, s.root, top, inherited{path: s.name, speed: 1, phase: byProgress})
	s.root.name = cmp.Or(s.root.name, def.Name)
	s.memory = s.phases
	for n := range s.root.all() {
		switch n.kind {
		case directTree:
			n.memory, s.memory = s.memory, s.memory+int32(len(n.children))
		case indexTree:
			n.memory, s.memory = s.memory, s.memory+int32(pickShares+len(n.children))
		}
	}
}

func (c *treeCompiler) checkSpeed(at *place, speed float64) bool {
	if size := math.Abs(speed); size != 0 && (size < slowest || size > fastest) {
		c.fault(at, "its speed comes to %v; keep it 0, or from %v to %v either way", speed, slowest, fastest)
		return false
	}
	return true
}

func (c *treeCompiler) node(at *place, n *node, def *Node, above inherited) {
	at, def, speed := c.resolve(at, def)
	if n.number = c.count; def == nil || !c.hasRoom() || !c.hasRoomFor(c.list.at, len(def.Name)+len(def.Clip)) {
		return
	}
	n.name, n.path, n.twin = def.label(), above.path, c.paths[above.path]
	c.paths[n.path]++
	if !c.checkSpeed(at, speed) || !c.checkSpeed(at, speed*above.speed) {
		speed = 1
	}
	here := inherited{path: above.path, speed: speed * above.speed, phase: above.phase, unsynced: def.Unsynced, markers: above.markers}
	n.absSpeed, n.backward, n.still = math.Abs(speed), here.speed < 0, here.speed == 0
	if n.still || c.state.speed == 0 { // a product of 0 is not negative, whatever its other factors
		n.backward = c.state.speed < 0
	}
	// A child at speed 0 holds still even in a synced tree, so it too needs a phase of its own.
	if n.ownClock = above.unsynced || speed == 0; n.ownClock {
		here.phase, here.markers = c.state.phases, false
		c.state.phases++
	}
	n.phase, n.stateful = here.phase, n.ownClock
	if def.Type != "" || len(def.Children) > 0 {
		here.markers = c.asksForMarkers(at, def, here.phase) || here.markers
		c.tree(at, n, def, here)
		return
	}
	c.leaf(at, n, def, here)
}

func (c *treeCompiler) leaf(at *place, n *node, def *Node, here inherited) {
	g, clip := c.graph, cmp.Or(def.Clip, def.Name)
	n.leaf = len(g.leaves)
	g.leaves = append(g.leaves, leaf{at: at, layer: len(g.layers), path: n.path, clip: clip, state: stateID(len(g.states)), node: n, speed: here.speed})
	names := []string{def.Name, clip}
	if n == c.state.root && c.state.machine.depth > 0 {
		names = append(names, c.state.name)
	}
	c.played.add(n.leaf, slices.Clone(names)...)
	if here.markers {
		group := c.state.markerGroupOf(here.phase)
		group.leaves = append(group.leaves, n.leaf)
	}
	if c.layer.space != nil {
		n.name = c.layer.name + "/" + clip
	}
	if n.actedOn = slices.ContainsFunc(names, func(name string) bool { return c.acted[strings.ToLower(name)] }); n.actedOn {
		n.stateful, n.disabledBit = true, g.actedOn
		if g.actedOn++; !n.ownClock {
			n.phase = c.state.phases
			c.state.phases++
		}
	}
}

func (c *treeCompiler) tree(at *place, n *node, def *Node, here inherited) {
	kind := choose(c.compiler, at, "type", def.Type, treeTypes())
	if len(def.Children) == 0 {
		c.fault(at, "its tree has no children")
	} else if len(def.Children) > limits.Children {
		c.fault(at, "its tree has more than %d children, which is the limit", limits.Children)
		return
	}
	n.children = make([]node, len(def.Children))
	switch kind {
	case Tree1D:
		n.kind, n.inputs, n.line = linearTree, c.inputs(at, def, 1), newLine(c.points(at, def, 1))
	case Tree2DCartesian, Tree2DDirectional:
		n.kind, n.inputs = bandTree, c.inputs(at, def, 2)
		n.bands = newBands(c.points(at, def, 2), kind == Tree2DDirectional)
		if c.gridChildren += len(def.Children); len(def.Children) > 2 && c.gridChildren <= mostGridChildren {
			n.bands.grid = newBandGrid(&n.bands)
		}
		if gap := widestGap(n.bands.points); kind == Tree2DDirectional && gap > 180.001 {
			c.warn(at, "its directions leave a gap of %.0f°, where weights can jump; add a child there or use %s", gap, Tree2DCartesian)
		}
	case TreeDirect:
		n.kind, n.inputs, n.stateful = directTree, c.inputs(at, def, len(def.Children)), true
	case TreeBlend:
		n.kind, n.stateful = directTree, true
		c.childWeights(at, n, def)
	case TreeByIndex:
		n.kind, n.inputs, n.stateful = indexTree, c.inputs(at, def, 1), true
		here.unsynced = true
		for i, child := range def.Children {
			n.amounts = append(n.amounts, c.seconds(at.in("child", i, child.label()), "blendTime", child.BlendTime))
		}
	}
	for i := range def.Children {
		child, below := &def.Children[i], here
		name := child.label()
		if !c.hasRoomFor(c.list.at, len(here.path)+len(name)) {
			return
		}
		below.path += "." + name
		c.node(at.in("child", i, name), &n.children[i], child, below)
		n.stateful = n.stateful || n.children[i].stateful
	}
}

func (c *treeCompiler) childWeights(at *place, n *node, def *Node) {
	for i, child := range def.Children {
		at, input := at.in("child", i, child.label()), -1
		if child.WeightParameter != "" {
			input = c.input(at, child.WeightParameter)
		}
		n.inputs, n.amounts = append(n.inputs, input), append(n.amounts, c.orOne(at, "weight", child.Weight))
	}
}

func (c *treeCompiler) inputs(at *place, def *Node, want int) []int {
	if s := c.layer.space; s != nil {
		return []int{s.at + smoothedInput, s.at + smoothedInput + 1}
	}
	names := def.Parameters
	if def.Parameter != "" && (len(names) == 0 || want == 1) {
		names = []string{def.Parameter}
	}
	if len(names) != want {
		c.fault(at, "its %s tree names %d parameters, and needs %d", def.Type, len(names), want)
	}
	inputs := make([]int, len(names))
	for i, name := range names {
		inputs[i] = c.input(at, name)
	}
	return inputs
}

// points are rounded as Float parameters are, so that an input can stand exactly on one.
func (c *treeCompiler) points(at *place, def *Node, axes int) []point {
	points := make([]point, len(def.Children))
	for i, child := range def.Children {
		at := at.in("child", i, child.label())
		if len(child.Point) != axes {
			c.fault(at, `in a %s tree, "point" must be %s`, def.Type, [...]string{1: "a number", 2: "[x, y]"}[axes])
			continue
		}
		for axis, x := range child.Point {
			points[i][axis] = float64(float32(c.finite(at, "point", x)))
		}
	}
	return points
}
