package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/graph"
)

// A new transition fades for this many seconds.
const usualFade = 0.2

// IsMarker tells whether a name is START, ANY or END.
func IsMarker(name string) bool { return name == graph.Start || name == graph.Any || name == graph.End }

// StateIndex finds the first state of a name, or returns -1.
func StateIndex(l *graph.Layer, name string) int {
	return slices.IndexFunc(l.States, func(s graph.State) bool { return s.Name == name })
}

// HoldsStates tells whether a layer is a state machine.
func HoldsStates(l *graph.Layer) bool {
	return l.Space == nil && !l.CodeDriven || len(l.States)+len(l.Transitions) > 0
}

// AddState adds a state that plays a clip, and returns its name. The layer's first becomes its entry.
func AddState(l *graph.Layer, clip string, at graph.Position) (string, error) {
	s := graph.State{Name: freeStateName(l, cmp.Or(clip, "State"))}
	if s.Name != clip {
		s.Clip = clip
	}
	if entry, _ := FindState(l, l.Entry()); entry != nil {
		s.RootMotion = entry.RootMotion // a character's clips mostly want the same
	}
	return s.Name, insertState(l, s, at)
}

// DuplicateState adds a copy of a state, without its transitions, and returns its name.
func DuplicateState(l *graph.Layer, name string, at graph.Position) (string, error) {
	i := StateIndex(l, name)
	if i < 0 || IsMarker(name) {
		return "", fmt.Errorf("there is no state %q to copy", name)
	}
	s := CopyState(l.States[i])
	if s.Name = freeStateName(l, name); s.Tree == nil && s.Root == "" && !s.Empty && !IsMachine(&s) {
		s.Clip = cmp.Or(s.Clip, name)
	}
	return s.Name, insertState(l, s, at)
}

func insertState(l *graph.Layer, s graph.State, at graph.Position) error {
	if !HoldsStates(l) {
		return fmt.Errorf("the layer %q holds no states; add another layer for them", l.Name)
	}
	Pin(l)
	first := !slices.ContainsFunc(l.States, func(s graph.State) bool { return !IsMarker(s.Name) })
	s.Position = &at
	if l.States = append(l.States, s); first {
		return l.SetEntry(s.Name)
	}
	return nil
}

func freeStateName(l *graph.Layer, base string) string {
	name := base
	for n := 2; IsMarker(strings.ToUpper(name)) || StateIndex(l, name) >= 0; n++ {
		name = fmt.Sprint(base, " ", n)
	}
	return name
}

// CopyState returns a state that shares no memory with s.
func CopyState(s graph.State) graph.State {
	return (&graph.Definition{Layers: []graph.Layer{{States: []graph.State{s}}}}).Clone().Layers[0].States[0]
}

// CopyTransition returns a transition that shares no memory with t.
func CopyTransition(t graph.Transition) graph.Transition {
	return (&graph.Definition{Layers: []graph.Layer{{Transitions: []graph.Transition{t}}}}).Clone().Layers[0].Transitions[0]
}

// CheckTransition says why no transition can join two states, or returns nil.
func CheckTransition(from, to string) error {
	switch {
	case from == graph.End:
		return errors.New("no transition can leave END")
	case to == graph.Any || to == graph.Start:
		return fmt.Errorf("no transition can lead to %s", to)
	case from == graph.Start && to == graph.End:
		return errors.New("a transition from START must lead to a state")
	}
	return nil
}

// AddTransition joins two states and returns the transition's index. It waits for the end of a
// cycle, so that the crowd does not rush through it before it has conditions. One from START
// makes its state the entry.
func AddTransition(l *graph.Layer, from, to string) (int, error) {
	if err := CheckTransition(from, to); err != nil {
		return 0, err
	}
	Pin(l)
	if from == graph.Start {
		err := l.SetEntry(to)
		return slices.IndexFunc(l.Transitions, func(t graph.Transition) bool {
			return t.From == from && t.To == to && len(t.Conditions) == 0
		}), err
	}
	// Only a layer with no transitions starts in its first state unasked.
	if entry := l.Entry(); entry != "" && len(l.Transitions) == 0 {
		if err := l.SetEntry(entry); err != nil {
			return 0, err
		}
	}
	l.Transitions = append(l.Transitions, graph.Transition{From: from, To: to, Time: usualFade, ExitTime: 1, Self: from == to})
	return len(l.Transitions) - 1, nil
}

// RemoveTransition removes a transition by its index.
func RemoveTransition(l *graph.Layer, index int) error {
	if index < 0 || index >= len(l.Transitions) {
		return errors.New("there is no such transition")
	}
	Pin(l)
	l.Transitions = slices.Delete(l.Transitions, index, index+1)
	return nil
}

// respellMarkers writes markers in capitals where a file has them otherwise, so that listing the
// rest does not turn them into states.
func respellMarkers(l *graph.Layer) {
	proper := map[string]string{}
	consider := func(name string) {
		marker := strings.ToUpper(strings.TrimSpace(name))
		if _, seen := proper[name]; seen || marker == name || !IsMarker(marker) {
			return
		}
		// Only a state that plays can be the entry.
		trial := graph.Layer{States: l.States, Transitions: slices.Clone(l.Transitions)}
		if proper[name] = name; trial.SetEntry(name) != nil {
			proper[name] = marker
		}
	}
	var names []*string
	for i := range l.States {
		names = append(names, &l.States[i].Name)
	}
	for i := range l.Transitions {
		names = append(names, &l.Transitions[i].From, &l.Transitions[i].To)
	}
	for _, name := range names {
		consider(*name)
	}
	for _, name := range names {
		*name = cmp.Or(proper[*name], *name)
	}
}

// LikelyClip suggests a clip for an action or a condition about a state: one of its own, if it has any.
func LikelyClip(l *graph.Layer, state string) string {
	var own []string
	if s, _ := FindState(l, state); s != nil {
		own = PlayedClips(&graph.Layer{States: []graph.State{*s}})
	}
	return cmp.Or(append(own, PlayedClips(l)...)...)
}

// PlayedClips lists the clips of a layer, which its actions and conditions may name.
func PlayedClips(l *graph.Layer) []string {
	var clips []string
	var visit func(nodes ...graph.Node)
	visit = func(nodes ...graph.Node) {
		for _, n := range nodes {
			if visit(n.Children...); n.Type == "" && n.Ref == "" && len(n.Children) == 0 {
				clips = append(clips, cmp.Or(n.Clip, n.Name))
			}
		}
	}
	states, _ := flattened(l)
	for _, s := range states {
		switch {
		case s.Empty || IsMachine(&s):
		case s.Tree != nil:
			visit(*s.Tree)
			visit(s.Nodes...)
		case s.Root != "":
			visit(s.Nodes...)
		case !IsMarker(s.Name):
			clips = append(clips, cmp.Or(s.Clip, s.Name))
		}
	}
	slices.Sort(clips)
	return slices.DeleteFunc(slices.Compact(clips), func(clip string) bool { return clip == "" })
}
