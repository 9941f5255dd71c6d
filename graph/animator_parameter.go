package graph

import (
	"fmt"
	"hash/fnv"
	"math"
	"reflect"
	"slices"

	"github.com/throng/throng/internal/limits"
	"github.com/throng/throng/internal/suggest"
)

// Ids of parameters, looked up once by name and good for every animator of a [Graph] with the same
// parameters. Others refuse them, as all do the zero values.
type (
	// A FloatID stands for a [Float] parameter.
	FloatID struct{ number uint32 }
	// An IntID stands for an [Int] parameter.
	IntID struct{ number uint32 }
	// A BoolID stands for a [Bool] parameter.
	BoolID struct{ number uint32 }
	// A TriggerID stands for a [Trigger] parameter.
	TriggerID struct{ number uint32 }
)

// FindFloat looks up a [Float] parameter.
func (g *Graph) FindFloat(name string) (FloatID, error) {
	number, err := g.findID(name, Float)
	return FloatID{number}, err
}

// FindInt looks up an [Int] parameter.
func (g *Graph) FindInt(name string) (IntID, error) {
	number, err := g.findID(name, Int)
	return IntID{number}, err
}

// FindBool looks up a [Bool] parameter.
func (g *Graph) FindBool(name string) (BoolID, error) {
	number, err := g.findID(name, Bool)
	return BoolID{number}, err
}

// FindTrigger looks up a [Trigger] parameter.
func (g *Graph) FindTrigger(name string) (TriggerID, error) {
	number, err := g.findID(name, Trigger)
	return TriggerID{number}, err
}

// firstID depends on every name and type, so that one subtraction tells an id of another graph.
// Ids count up from it, and never reach 0.
func firstID(parameters []Parameter) uint32 {
	h := fnv.New32a()
	for _, p := range parameters {
		describeTo(h, p.Name, p.Type)
	}
	return (h.Sum32()%(1<<32/limits.Parameters-1) + 1) * limits.Parameters
}

func (g *Graph) idOf(index int) uint32 { return g.firstID + uint32(index) }

func (g *Graph) findID(name string, want ParameterType) (uint32, error) {
	i, err := g.indexOf(name)
	if err != nil {
		return 0, err
	}
	if kind := g.parameters[i].Type; kind != want {
		return 0, fmt.Errorf("parameter %q is of type %s, not %s", name, kind, want)
	}
	return g.idOf(i), nil
}

func (g *Graph) indexOf(name string) (int, error) {
	if i, ok := g.byName[name]; ok {
		return i, nil
	}
	names := make([]string, len(g.parameters))
	for i, p := range g.parameters {
		names[i] = p.Name
	}
	return 0, fmt.Errorf("unknown parameter %q%s", name, suggest.Hint(name, names))
}

// numberOf reads any Go number, or a bool as 0 or 1.
func numberOf(value any) (float64, bool) {
	switch v := reflect.ValueOf(value); {
	case v.CanFloat():
		return v.Float(), true
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.Kind() == reflect.Bool:
		return oneIf(v.Bool()), true
	}
	return 0, false
}

func oneIf(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

// store returns a value as characters keep it. A float64 holds all four types exactly.
func (t ParameterType) store(value any) (float64, error) {
	x, ok := numberOf(value)
	switch {
	case !ok:
		return 0, fmt.Errorf("the value must be a number, true or false, not a %T", value)
	case !(math.Abs(x) <= math.MaxFloat32):
		return 0, fmt.Errorf("%v as a float32: %w", x, ErrNotFinite)
	case t == Float:
		return float64(float32(x)), nil
	case t == Int && (x != math.Trunc(x) || x < math.MinInt32 || x > math.MaxInt32):
		return 0, fmt.Errorf("an INTEGER must be a whole number of 32 bits, not %v", x)
	case t != Int && x != 0 && x != 1:
		return 0, fmt.Errorf("a %s must be true or false, not %v", t, x)
	}
	return x, nil
}

func (t ParameterType) load(x float64) any {
	switch t {
	case Float:
		return float32(x)
	case Int:
		return int32(x)
	}
	return x != 0
}

// SetFloat sets a parameter for the steps that follow. It refuses NaN and infinities.
func (a *Animator) SetFloat(c Character, id FloatID, value float32) error {
	if value*0 != 0 {
		return ErrNotFinite
	}
	return a.set(c, id.number, float64(value))
}

// SetInt sets a parameter for the steps that follow.
func (a *Animator) SetInt(c Character, id IntID, value int32) error {
	return a.set(c, id.number, float64(value))
}

// SetBool sets a parameter for the steps that follow.
func (a *Animator) SetBool(c Character, id BoolID, value bool) error {
	return a.set(c, id.number, oneIf(value))
}

// SetTrigger sets or clears a trigger. It stays set until a transition that tests it is taken.
func (a *Animator) SetTrigger(c Character, id TriggerID, value bool) error {
	a.keepTrigger(c, int(id.number-a.firstID))
	return a.setTrigger(c, id.number, oneIf(value))
}

// PulseTrigger sets a trigger for the next step only.
func (a *Animator) PulseTrigger(c Character, id TriggerID) error {
	err := a.setTrigger(c, id.number, 1)
	if err == nil {
		a.pulses[pulse{c, int(id.number - a.firstID)}] = struct{}{}
	}
	return err
}

func (a *Animator) setTrigger(c Character, number uint32, x float64) error {
	err := a.set(c, number, x)
	if err == nil && x != 0 {
		a.characters[c.slot].flags |= triggered
	}
	return err
}

func (a *Animator) anyTriggerSet(slot int) bool {
	parameters := a.parametersOf(slot)
	return slices.ContainsFunc(a.triggers, func(i int) bool { return parameters[i] != 0 })
}

// A pulse is a trigger to clear after the next step.
type pulse struct {
	character Character
	parameter int
}

func (a *Animator) keepTrigger(c Character, parameter int) {
	if len(a.pulses) > 0 {
		delete(a.pulses, pulse{c, parameter})
	}
}

func (a *Animator) clearPulses() {
	for p := range a.pulses {
		_ = a.set(p.character, a.graph.idOf(p.parameter), 0) // the character may have gone since
	}
	clear(a.pulses)
}

// Float reads a parameter back.
func (a *Animator) Float(c Character, id FloatID) (float32, error) {
	x, err := a.get(c, id.number)
	return float32(x), err
}

// Int reads a parameter back.
func (a *Animator) Int(c Character, id IntID) (int32, error) {
	x, err := a.get(c, id.number)
	return int32(x), err
}

// Bool reads a parameter back.
func (a *Animator) Bool(c Character, id BoolID) (bool, error) {
	x, err := a.get(c, id.number)
	return x != 0, err
}

// Trigger tells whether a trigger is still set.
func (a *Animator) Trigger(c Character, id TriggerID) (bool, error) {
	x, err := a.get(c, id.number)
	return x != 0, err
}

// Set sets a parameter of any type by name, from a number or a bool. It is for tools and scripts:
// the typed setters are many times faster.
func (a *Animator) Set(c Character, name string, value any) error {
	i, err := a.graph.indexOf(name)
	if err != nil {
		return err
	}
	x, err := a.graph.parameters[i].Type.store(value)
	if err != nil {
		return fmt.Errorf("parameter %q: %w", name, err)
	}
	a.keepTrigger(c, i)
	if a.graph.parameters[i].Type == Trigger {
		return a.setTrigger(c, a.graph.idOf(i), x)
	}
	return a.set(c, a.graph.idOf(i), x)
}

// Get reads a parameter by name, as a float32, an int32 or a bool.
func (a *Animator) Get(c Character, name string) (any, error) {
	i, err := a.graph.indexOf(name)
	if err != nil {
		return nil, err
	}
	x, err := a.get(c, a.graph.idOf(i))
	if err != nil {
		return nil, err
	}
	return a.graph.parameters[i].Type.load(x), nil
}

func (a *Animator) set(c Character, number uint32, x float64) error {
	if !a.Has(c) {
		return ErrStale
	}
	index := number - a.firstID
	if index >= a.named {
		return ErrParameter
	}
	a.parameters[int(c.slot)*a.width+int(index)] = x
	return nil
}

func (a *Animator) get(c Character, number uint32) (float64, error) {
	if !a.Has(c) {
		return 0, ErrStale
	}
	index := number - a.firstID
	if index >= a.named {
		return 0, ErrParameter
	}
	return a.parameters[int(c.slot)*a.width+int(index)], nil
}
