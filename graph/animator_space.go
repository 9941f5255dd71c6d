package graph

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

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

func (c *compiler) space(at *place, l *layer, def *BlendSpace) {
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
	tree, axes := &Node{Type: Tree1D, Unsynced: def.Unsynced, Children: def.Samples}, 1
	if len(def.Samples[0].Point) > 1 {
		tree.Type, axes = Tree2DCartesian, 2
	}
	for i, sample := range def.Samples {
		if sample.Type != "" || len(sample.Children) > 0 {
			c.fault(at.in("child", i, sample.label()), "a sample of a blend space is one clip; a state can play nested trees")
		}
	}
	l.space = c.spaceInput(at, def, axes)
	s := state{name: l.name, speed: 1, speedParameter: -1, loop: true, motion: def.RootMotion}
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

func (a *Animator) spaceAt(layer int) (*space, error) {
	if err := a.graph.checkLayer(layer); err != nil {
		return nil, err
	}
	if l := &a.graph.layers[layer]; l.space == nil {
		return nil, fmt.Errorf("layer %q is not a blend space", l.name)
	}
	return a.graph.layers[layer].space, nil
}

// SetInput sets the input of a blend space until it is set again. A 1D space ignores y.
func (a *Animator) SetInput(c Character, layer int, x, y float32) error {
	s, err := a.spaceAt(layer)
	switch {
	case err != nil:
		return err
	case !a.Has(c):
		return ErrStale
	case x*0 != 0 || y*0 != 0:
		return ErrNotFinite
	case s.named:
		return fmt.Errorf("blend space %q reads parameters; set those", a.graph.layers[layer].name)
	}
	raw := a.parameters[c.Slot()*a.width+s.at+setInput:]
	raw[0], raw[1] = float64(x), float64(y)
	return nil
}

// SetInputFunc has a blend space ask for each character's input once a step, after the update hooks and
// on the goroutine that calls [Animator.Step]. An answer that is NaN or infinite leaves the input
// where it was. Nil returns the space to its other inputs.
func (a *Animator) SetInputFunc(layer int, input func(Character) (x, y float32)) error {
	_, err := a.spaceAt(layer)
	if err == nil {
		a.inputs[layer] = input
	}
	return err
}

// readInputs moves every character's input of a blend space toward its raw value.
func (a *Animator) readInputs(layer int, dt float64) {
	s := a.graph.layers[layer].space
	var span, pull float64 // most characters have one speed, and so one pull
	for slot := range len(a.characters) {
		c, present := a.At(slot)
		if !present {
			continue
		}
		raw := point{a.parameters[slot*a.width+s.sources[0]], a.parameters[slot*a.width+s.sources[1]]}
		if ask := a.inputs[layer]; ask != nil {
			x, y := ask(c)
			if raw = (point{float64(x), float64(y)}); x*0 != 0 || y*0 != 0 || !a.Has(c) {
				continue
			}
		}
		own := a.parameters[slot*a.width+s.at:][:spaceSize]
		if s.smoothing == 0 || own[inputTaken] == 0 {
			own[smoothedInput], own[smoothedInput+1], own[inputTaken] = raw[0], raw[1], 1
		} else if record := &a.characters[slot]; record.traits&paused == 0 {
			if own := dt * float64(record.speed); own != span {
				span, pull = own, -math.Expm1(-own/s.smoothing)
			}
			own[smoothedInput] += (raw[0] - own[smoothedInput]) * pull
			own[smoothedInput+1] += (raw[1] - own[smoothedInput+1]) * pull
		}
	}
}

// A SpaceStatus tells where a character's blend space stood at the last step.
type SpaceStatus struct {
	X, Y    float64      // the smoothed input, before any clamping
	Phase   float64      // from 0 to 1
	Samples []NodeWeight // in the order they were added, named "space/clip"
}

// Space reports on a layer that is a blend space.
func (a *Animator) Space(c Character, layer int) (SpaceStatus, error) {
	s, err := a.spaceAt(layer)
	nodes, other := a.Weights(c, layer, nil)
	if err = cmp.Or(err, other); err != nil {
		return SpaceStatus{}, err
	}
	input := a.parameters[c.Slot()*a.width+s.at+smoothedInput:]
	return SpaceStatus{X: input[0], Y: input[1], Phase: nodes[0].Phase, Samples: nodes[1:]}, nil
}

// A hook is known by its address, since functions cannot be compared.
type hook struct{ run func(Character, float64) }

// OnUpdate adds a hook that each step calls first, with every character and the step's length, on the
// goroutine that calls [Animator.Step]. Hooks run in the order added, and what they set counts in that
// step. They may call any method but Step. The function returned removes the hook.
func (a *Animator) OnUpdate(update func(c Character, dt float64)) (remove func()) {
	h := &hook{update}
	a.hooks = append(a.hooks, h)
	return func() {
		// A step may be reading the list.
		h.run, a.hooks = nil, slices.DeleteFunc(slices.Clone(a.hooks), func(other *hook) bool { return other == h })
	}
}

// callOut runs all of the user's code that a step needs, before any worker starts.
func (a *Animator) callOut(dt float64) {
	a.calling = true
	defer func() { a.calling = false }()
	for _, h := range a.hooks {
		for slot := range len(a.characters) {
			if c, present := a.At(slot); present && h.run != nil {
				h.run(c, dt)
			}
		}
	}
	for i := range a.graph.layers {
		if a.graph.layers[i].space != nil {
			a.readInputs(i, dt)
		}
	}
}
