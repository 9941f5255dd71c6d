package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Entry names the state that the layer starts in, unless a transition from [Start] that has
// conditions comes first. It is empty if there is none.
func (l *Layer) Entry() string {
	if i := l.entryTransition(); i >= 0 {
		return l.Transitions[i].To
	}
	if names := l.playingStates(); len(names) > 0 && len(l.Transitions) == 0 {
		return names[0]
	}
	return ""
}

// SetEntry makes a state the [Layer.Entry], by turning or adding a transition from [Start].
func (l *Layer) SetEntry(state string) error {
	if _, err := indexOfName("state", l.playingStates(), state); err != nil {
		return err
	}
	if i := l.entryTransition(); i >= 0 {
		l.Transitions[i].To = state
		return nil
	}
	entry, start := Transition{From: Start, To: state}, l.spellingsOf(Start)
	for _, t := range l.Transitions {
		if start(t.From) { // it has conditions, and must still get its turn
			entry.From, entry.Priority = t.From, max(entry.Priority, t.Priority)
		}
	}
	l.Transitions = append(l.Transitions, entry)
	return nil
}

// RenameState renames a state, which goes on playing the same clip. Transitions, actions and
// conditions that name it follow. It refuses a name that is taken, and the markers.
func (l *Layer) RenameState(name, to string) error {
	i, err := indexToRename("state", l.stateNames(), name, to)
	if err != nil {
		return err
	}
	if !slices.Contains(l.playingStates(), name) {
		return fmt.Errorf("%q is a marker, and cannot be renamed", name)
	}
	for _, marker := range []string{Start, End, Any} {
		used := func(t Transition) bool { return t.From == to || t.To == to }
		if to == marker || l.spellingsOf(marker)(to) && slices.ContainsFunc(l.Transitions, used) {
			return fmt.Errorf("%q is the name of a marker", to)
		}
	}
	if s := &l.States[i]; s.playsClip() {
		renameClipPlayer(&s.Name, &s.Clip, to)
		l.followClipName(name, to)
	}
	rename := func(use *string) {
		if rest, inside := l.pathInside(i, *use); inside {
			*use = to + "/" + rest
		}
	}
	l.eachClipUse(rename)
	for j := range l.Transitions {
		for _, end := range []*string{&l.Transitions[j].From, &l.Transitions[j].To} {
			rename(end)
			follow(end, name, to)
		}
	}
	l.States[i].Name = to
	return nil
}

// pathInside tells whether a name is the path of something in one of the layer's states, and gives the rest of it.
func (l *Layer) pathInside(state int, name string) (rest string, inside bool) {
	rest, inside = strings.CutPrefix(name, l.States[state].Name+"/")
	return rest, inside && l.States[state].isMachine() && !slices.Contains(l.stateNames(), name)
}

// RemoveState removes a state and the transitions from and to it. If it was the entry, the first
// state that is left becomes so.
func (l *Layer) RemoveState(name string) error {
	names := l.stateNames()
	i, err := indexOfName("state", names, name)
	if err != nil {
		return err
	}
	if slices.Contains(names[i+1:], name) {
		l.States = withoutIndex(l.States, i)
		return nil // its namesake keeps the transitions
	}
	goes := func(end string) bool {
		_, inside := l.pathInside(i, end)
		return inside || end == name
	}
	entry := l.Entry()
	l.Transitions = slices.DeleteFunc(l.Transitions, func(t Transition) bool { return goes(t.From) || goes(t.To) })
	l.States = withoutIndex(l.States, i)
	left := l.playingStates()
	if entry == "" || len(left) == 0 || l.entryTransition() >= 0 && l.Entry() == entry {
		return nil
	}
	if !slices.Contains(left, entry) {
		entry = left[0]
	}
	if l.Entry() == entry {
		return nil
	}
	return l.SetEntry(entry)
}

func (l *Layer) stateNames() []string {
	return namesIn(l.States, func(s *State) string { return s.Name })
}

// playingStates names the states that are no markers.
func (l *Layer) playingStates() []string {
	markers := append(miscasedMarkers(l.States, l.Transitions), Start, End, Any)
	return slices.DeleteFunc(l.stateNames(), func(name string) bool { return slices.Contains(markers, name) })
}

// spellingsOf returns a test of whether a name stands for the marker in this layer.
func (l *Layer) spellingsOf(marker string) func(name string) bool {
	playing := l.playingStates()
	return func(name string) bool {
		_, ok := spelling(name, []string{marker})
		return ok && !slices.Contains(playing, name)
	}
}

// entryTransition finds the first candidate from START that has no conditions, or returns -1.
func (l *Layer) entryTransition() int {
	first, start := -1, l.spellingsOf(Start)
	for i, t := range l.Transitions {
		if len(t.Conditions) == 0 && start(t.From) && (first < 0 || t.Priority < l.Transitions[first].Priority) {
			first = i
		}
	}
	return first
}

func (s *State) isMachine() bool { return len(s.States) > 0 }

func (s *State) playsClip() bool { return s.Tree == nil && s.Root == "" && !s.Empty && !s.isMachine() }

// renameClipPlayer renames a state or node whose clip may go by its name, and keeps that clip.
func renameClipPlayer(name, clip *string, to string) {
	if *name, *clip = to, cmp.Or(*clip, *name); *clip == to {
		*clip = ""
	}
}

// followClipName mends actions and conditions after a state or node that plays a clip was renamed.
// They stay if their name still finds a clip, as it does when it was the clip's own.
func (l *Layer) followClipName(name, to string) {
	for _, s := range l.allStates() {
		answers := func(n *Node) bool { return n.playsClip() && (n.Name == name || n.Clip == name) }
		if s.playsClip() && (s.Name == name || s.Clip == name) || slices.ContainsFunc(s.allNodes(), answers) {
			return
		}
	}
	l.eachClipUse(func(use *string) { follow(use, name, to) })
}

// eachClipUse visits the names in actions and in conditions on a clip's end.
func (l *Layer) eachClipUse(visit func(use *string)) {
	walkMachine(nil, l.States, l.Transitions, func(_ *place, s *State) {
		for _, action := range append(pointersTo(s.OnEnter), pointersTo(s.OnLeave)...) {
			for _, use := range append(pointersTo(action.Clips), &action.Clip) {
				visit(use)
			}
		}
	}, func(_ *place, t *Transition) {
		for _, c := range t.allConditions() {
			visit(&c.Ended)
		}
	})
}
