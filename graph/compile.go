package graph

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// Compile checks a definition and builds the form that animators run. It keeps nothing of def,
// which may be edited afterwards. Its error is an [*Error] with every fault.
func Compile(def *Definition) (*Graph, error) {
	var r report
	g := compile(def, &r)
	if err := r.err(); err != nil {
		return nil, err
	}
	g.warnings = r.warnings
	return g, nil
}

// Check returns everything that [Compile] and [NewAnimator] would say of a graph and a model.
// It finds missing clips and joints even in a graph that does not compile.
func Check(def *Definition, rig Rig, opts Options) (faults, warnings []Fault) {
	var r report
	bind(compile(def, &r), rig, opts.Bindings, &r)
	return r.faults, r.warnings
}

type compiler struct {
	*report
	graph          *Graph
	parameterNames []string
	nodes          int // built so far
	spaces         []*BlendSpace
	// Of the layer at hand.
	acted  map[string]bool
	played leafIndex
}

// compile goes on past faults to find the rest. The graph can run only if there were none.
func compile(def *Definition, r *report) *Graph {
	c := compiler{report: r, graph: &Graph{byName: map[string]int{}}}
	if def == nil || !c.withinLimits(def, 1) {
		return c.graph
	}
	var top *place
	c.unknownKeys(top, def)
	for i := range def.Parameters {
		c.parameter(top.in("parameter", i, def.Parameters[i].Name), &def.Parameters[i])
	}
	for i := range def.Layers {
		c.layer(top.in("layer", i, def.Layers[i].Name), &def.Layers[i])
	}
	for i, e := range def.Events {
		c.graph.events = append(c.graph.events, c.clipEvent(top.in("event", i, e.Name), e))
	}
	if c.graph.random {
		c.graph.memory += diceSize
	}
	c.graph.firstID = firstID(c.graph.parameters)
	return c.graph
}

// withinLimits checks the sizes of a graph against so many times their limits.
func (c *compiler) withinLimits(def *Definition, times int) bool {
	ok := true
	limit := func(at *place, count, most int, what string) {
		if count > times*most {
			c.fault(at, "more than %d %s, which is the limit", most, what)
			ok = false
		}
	}
	var states, transitions, nodes int
	for i, l := range def.Layers {
		states += len(l.States)
		transitions += len(l.Transitions)
		layerAt := (*place)(nil).in("layer", i, l.Name)
		tree := func(at *place, count int, motion RootMotion) {
			limit(at, count, MaxStateNodes, "clips and trees")
			if nodes += count; int(motion) >= len(rootMotions()) {
				c.fault(at, "there is no root-motion mode %d", motion)
				ok = false
			}
		}
		for j, s := range l.States {
			at, most := layerAt.in("state", j, s.Name), times*MaxStateNodes
			count := countNodes(&Node{Children: s.Nodes}, most+1) - 1
			if s.Tree != nil || count == 0 {
				count += countNodes(s.Tree, most)
			}
			tree(at, count, s.RootMotion)
			limit(at, max(len(s.OnEnter), len(s.OnLeave)), MaxActions, "actions")
		}
		if l.Space != nil {
			tree(layerAt, countNodes(&Node{Children: l.Space.Samples}, times*MaxStateNodes), l.Space.RootMotion)
		}
		for j, t := range l.Transitions {
			count := countConditions(&Condition{And: t.Conditions}, times*MaxConditions+1) - 1
			limit(layerAt.in("transition", j, t.Name), count, MaxConditions, "conditions")
		}
	}
	limit(nil, len(def.Events), MaxClipEvents, "clip events")
	limit(nil, len(def.Parameters), MaxParameters, "parameters")
	limit(nil, len(def.Layers), MaxLayers, "layers")
	limit(nil, states, MaxStates, "states")
	limit(nil, transitions, MaxTransitions, "transitions")
	limit(nil, nodes, MaxNodes, "clips and trees")
	return ok
}

// countNodes stops once it is past most, so it ends even on a tree that holds itself.
func countNodes(n *Node, most int) int {
	count := 1
	for i := 0; n != nil && i < len(n.Children) && count <= most; i++ {
		count += countNodes(&n.Children[i], most-count)
	}
	return count
}

// countConditions is as countNodes.
func countConditions(c *Condition, most int) int {
	count := 1
	if c.Not != nil && count <= most {
		count += countConditions(c.Not, most-count)
	}
	for _, list := range [][]Condition{c.And, c.Or, c.Xor} {
		for i := 0; i < len(list) && count <= most; i++ {
			count += countConditions(&list[i], most-count)
		}
	}
	return count
}

func (c *compiler) unknownKeys(at *place, of record) {
	fields, extra := of.fields()
	for _, key := range slices.Sorted(maps.Keys(*extra)) {
		if writtenByPlayCanvas(key) {
			continue
		}
		known := make([]string, len(fields))
		for i, f := range fields {
			known[i] = f.key
		}
		c.warn(at, "unknown key %.80q%s", key, c.hint(key, known))
	}
}

// choose checks a constant. After a fault it returns the empty one.
func choose[T ~string](c *compiler, at *place, key string, value T, known []T) T {
	value, ok := spelling(value, known)
	if ok {
		return value
	}
	choices := "; use one of " + strings.Join(texts(known), ", ")
	if value == "" {
		c.fault(at, "%q is missing%s", key, choices)
	} else {
		c.fault(at, "unknown %s %.80q%s", key, value, cmp.Or(c.hint(string(value), texts(known)), choices))
	}
	return ""
}

// finite checks that a number fits a float32. After a fault it returns 1.
func (c *compiler) finite(at *place, key string, x float64) float64 {
	if !(math.Abs(x) <= math.MaxFloat32) {
		c.fault(at, "%q is %v, which is out of range", key, x)
		return 1
	}
	return x
}

// seconds checks a time. After a fault it returns one that is good.
func (c *compiler) seconds(at *place, key string, x float64) float64 {
	if x = c.finite(at, key, x); x < 0 {
		c.fault(at, "%q is %v, and must not be negative", key, x)
	}
	return max(x, 0)
}

func (c *compiler) orOne(at *place, key string, x *float64) float64 {
	if x == nil {
		return 1
	}
	return c.finite(at, key, *x)
}

func (c *compiler) parameter(at *place, p *Parameter) {
	g := c.graph
	c.unknownKeys(at, p)
	kind := choose(c, at, "type", p.Type, parameterTypes())
	var value float64
	if p.Value != nil && kind != "" {
		var err error
		if value, err = kind.store(p.Value); err != nil {
			c.fault(at, "%v", err)
		}
	}
	if _, repeated := g.byName[p.Name]; repeated {
		c.fault(at, "another parameter has this name")
	} else if p.Name == "" {
		c.fault(at, "it has no name")
	}
	g.byName[p.Name] = len(g.parameters)
	g.parameters = append(g.parameters, Parameter{Name: p.Name, Type: kind, Value: kind.load(value)})
	g.initial = append(g.initial, value)
	c.parameterNames = append(c.parameterNames, p.Name)
}

// input finds a parameter. After a fault it returns -1.
func (c *compiler) input(at *place, name string) int {
	if name == "" {
		c.fault(at, "it names no parameter")
		return -1
	}
	i, ok := c.graph.byName[name]
	if !ok {
		c.fault(at, "unknown parameter %.80q%s", name, c.hint(name, c.parameterNames))
		return -1
	}
	return i
}
