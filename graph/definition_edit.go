package graph

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/throng/throng/internal/suggest"
)

// Clone returns a copy that shares no memory with d, for undo or to edit one graph into several.
func (d *Definition) Clone() *Definition {
	clone := d
	copier{}.unshare(reflect.ValueOf(&clone).Elem())
	return clone
}

// A copier holds the copies that are under way, so that it ends even on a tree that holds itself.
type copier map[original]reflect.Value

type original struct {
	kind    reflect.Type
	address uintptr
	length  int
}

// unshare replaces all that v points to by copies.
func (c copier) unshare(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			c.unshare(v.Field(i))
		}
	case kind == reflect.Map && !v.IsNil():
		fresh := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			entry := reflect.New(value.Type()).Elem()
			entry.Set(value)
			c.unshare(entry)
			fresh.SetMapIndex(key, entry)
		}
		v.Set(fresh)
	case kind == reflect.Pointer && !v.IsNil():
		fresh := reflect.New(v.Type().Elem())
		fresh.Elem().Set(v.Elem())
		c.replace(v, fresh, 1)
	case kind == reflect.Slice && !v.IsNil():
		fresh := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(fresh, v)
		c.replace(v, fresh, v.Len())
	}
}

// replace puts a shallow copy in place of a pointer or a slice, and deepens it.
func (c copier) replace(v, fresh reflect.Value, length int) {
	key := original{v.Type(), v.Pointer(), length}
	if begun, ok := c[key]; ok {
		v.Set(begun)
		return
	}
	c[key] = fresh
	defer delete(c, key)
	if v.Set(fresh); v.Kind() == reflect.Pointer {
		c.unshare(fresh.Elem())
		return
	}
	for i := range length {
		c.unshare(fresh.Index(i))
	}
}

// RenameParameter renames a parameter and every use of it. It refuses a name that is taken.
func (d *Definition) RenameParameter(name, to string) error {
	i, err := indexToRename("parameter", d.parameterNames(), name, to)
	if err != nil {
		return err
	}
	d.Parameters[i].Name = to
	d.eachParameterUse(func(_ *place, use *string) { follow(use, name, to) })
	return nil
}

// RemoveParameter removes a parameter. It refuses one that is in use, and says where, since a
// transition that lost its condition would be taken at once.
func (d *Definition) RemoveParameter(name string) error {
	names := d.parameterNames()
	i, err := indexOfName("parameter", names, name)
	if err != nil {
		return err
	}
	var r report
	if name != "" && !slices.Contains(names[i+1:], name) {
		d.eachParameterUse(func(at *place, use *string) {
			if *use == name {
				r.fault(at, "it still uses the parameter %q", name)
			}
		})
	}
	if err := r.err(); err != nil {
		return err
	}
	d.Parameters = withoutIndex(d.Parameters, i)
	return nil
}

func (d *Definition) parameterNames() []string {
	return namesIn(d.Parameters, func(p *Parameter) string { return p.Name })
}

func (d *Definition) eachParameterUse(visit func(at *place, use *string)) {
	list := func(at *place, uses []string) {
		for i := range uses {
			visit(at, &uses[i])
		}
	}
	for i := range d.Layers {
		l := &d.Layers[i]
		layerAt := (*place)(nil).in("layer", i, l.Name)
		if l.Space != nil {
			list(layerAt, l.Space.Parameters)
		}
		visit(layerAt, &l.WeightParameter)
		walkMachine(layerAt, l.States, l.Transitions, func(at *place, s *State) {
			visit(at, &s.SpeedParameter)
			for _, n := range s.allNodes() {
				visit(at, &n.Parameter)
				visit(at, &n.WeightParameter)
				list(at, n.Parameters)
			}
		}, func(at *place, t *Transition) {
			for _, c := range t.allConditions() {
				visit(at, &c.Parameter)
			}
		})
	}
}

// walkMachine visits the states and transitions of a layer or a sub-machine, and of every sub-machine
// in it. Each is visited once, even in a sub-machine that holds itself.
func walkMachine(at *place, states []State, transitions []Transition, onState func(*place, *State), onTransition func(*place, *Transition)) {
	seen := map[*State]bool{}
	var walk func(*place, []State, []Transition)
	walk = func(at *place, states []State, transitions []Transition) {
		for i := range states {
			if s, at := &states[i], at.in("state", i, states[i].Name); !seen[s] {
				seen[s] = true
				onState(at, s)
				walk(at, s.States, s.Transitions)
			}
		}
		for i := range transitions {
			onTransition(at.in("transition", i, transitions[i].Name), &transitions[i])
		}
	}
	walk(at, states, transitions)
}

// allStates lists a layer's states and those of its sub-machines.
func (l *Layer) allStates() (states []*State) {
	walkMachine(nil, l.States, nil, func(_ *place, s *State) { states = append(states, s) }, func(*place, *Transition) {})
	return states
}

func (t *Transition) allConditions() []*Condition {
	return reachable(pointersTo(t.Conditions), func(c *Condition) []*Condition {
		return append(slices.Concat(pointersTo(c.And), pointersTo(c.Or), pointersTo(c.Xor)), c.Not)
	})
}

// reachable lists the roots and all below them, each once and none nil, whatever cycles there are.
func reachable[T any](roots []*T, below func(*T) []*T) []*T {
	var found []*T
	seen := map[*T]bool{nil: true}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if item := queue[0]; !seen[item] {
			seen[item] = true
			found, queue = append(found, item), append(queue, below(item)...)
		}
	}
	return found
}

func pointersTo[T any](list []T) []*T {
	pointers := make([]*T, len(list))
	for i := range list {
		pointers[i] = &list[i]
	}
	return pointers
}

func namesIn[T any](list []T, name func(*T) string) []string {
	names := make([]string, len(list))
	for i := range list {
		names[i] = name(&list[i])
	}
	return names
}

func indexOfName(kind string, names []string, name string) (int, error) {
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("there is no %s %q%s", kind, name, suggest.Hint(name, names))
}

func indexToRename(kind string, names []string, name, to string) (int, error) {
	if to == "" {
		return 0, errors.New("a " + kind + " needs a name")
	}
	if to != name && slices.Contains(names, to) {
		return 0, fmt.Errorf("there is already a %s %q", kind, to)
	}
	return indexOfName(kind, names, name)
}

// follow renames one use of a name. An empty field is a key left out, which uses nothing.
func follow(use *string, name, to string) {
	if *use == name && name != "" {
		*use = to
	}
}

// withoutIndex returns a new list, so that pointers into the old one stay good while an edit goes on.
func withoutIndex[T any](list []T, i int) []T { return slices.Concat(list[:i], list[i+1:]) }
