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

// Check returns everything that [Compile] and [NewAnimator] would say of a graph and a model. It finds
// missing clips and joints even in a graph that does not compile. Of one that does, it also warns of
// what is allowed but is usually a mistake, such as a state that cannot be reached.
func Check(def *Definition, rig Rig, opts Options) (faults, warnings []Fault) {
	var r report
	g := compile(def, &r)
	if len(r.faults) == 0 {
		findMistakes(def, g, &r)
	}
	bind(g, rig, opts.Bindings, &r)
	return r.faults, r.warnings
}

// Check is [Check] for a file that [Decode] refused: it returns the error's faults and warnings, and
// adds the clips and joints that the model lacks, as far as the file could be read.
func (e *Error) Check(rig Rig, opts Options) (faults, warnings []Fault) {
	r := report{faults: slices.Clone(e.Faults), warnings: slices.Clone(e.Warnings)}
	if e.partial != nil {
		bind(e.partial, rig, opts.Bindings, &r)
	}
	return r.faults, r.warnings
}

type compiler struct {
	*report
	graph                *Graph
	parameterNames       []string
	nodes                int // built so far
	pathBytes            int // of those nodes
	gridChildren         int // of the 2D trees so far
	flattened, routeSize int // see hasRoomForRoute
	spaces               []*BlendSpace
	// Of the layer being compiled.
	acted  map[string]bool
	played leafIndex
}

// compile goes on past faults to find the rest. The graph can run only if there were none.
func compile(def *Definition, r *report) *Graph {
	c := compiler{report: r, graph: newGraph()}
	if def == nil {
		c.fault(nil, "there is no definition to compile")
	}
	if def == nil || !c.withinLimits(def, 1) {
		return c.graph
	}
	var top *place
	r.warnings = append(r.warnings, def.Warnings...)
	c.unknownKeys(top, def)
	c.namedFiles(def)
	for i := range def.Parameters {
		c.parameter(top.in("parameter", i, def.Parameters[i].Name), &def.Parameters[i])
	}
	for i := range def.Layers {
		c.layer(top.in("layer", i, def.Layers[i].Name), &def.Layers[i])
	}
	for i, e := range def.Events {
		c.graph.events = append(c.graph.events, c.clipEvent(top.in("event", i, e.Name), e))
	}
	for i, m := range def.Markers {
		c.graph.markers = append(c.graph.markers, c.syncMarker(top.in("sync marker", i, m.Name), m))
	}
	c.graph.firstID = firstID(c.graph.parameters)
	return c.graph
}

func (c *compiler) unknownKeys(at *place, of record) {
	fields, extra := of.fields()
	for _, key := range slices.Sorted(maps.Keys(*extra)) {
		if writtenByPlayCanvas(key) {
			continue
		}
		if i := indexOfKey(fields, key); i >= 0 && fields[i].isVersion2() {
			c.warn(at, `unknown key %.80q; to have its meaning it needs a valid value, and "version": 2 in the file, and must not be under %q`, key, dormantKeys)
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
		if value, err = kind.store(c.initialValue(at, kind, p.Value)); err != nil {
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

// initialValue mends what PlayCanvas's editor leaves when a FLOAT is given another type: the old number.
func (c *compiler) initialValue(at *place, kind ParameterType, value any) any {
	x, _ := numberOf(value)
	mended := oneIf(x != 0)
	if kind == Int {
		mended = math.Trunc(x)
	}
	if kind == Float || mended == x || !(math.Abs(x) <= math.MaxInt32) {
		return value
	}
	c.warn(at, "it is of type %s, so its value %v counts as %v", kind, x, kind.load(mended))
	return mended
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
