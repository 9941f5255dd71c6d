package graph

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/suggest"
)

// Errors of misuse, for [errors.Is].
var (
	ErrStale     = errors.New("the character was removed, or never added")
	ErrParameter = errors.New("the parameter's id is not from this graph")
	ErrNotFinite = errors.New("the value is NaN or infinite")
)

// A Fault is one thing wrong with a graph, or one warning about it.
type Fault struct {
	Place   string // in words, such as `layer "Base", state "Walk"`; empty for the whole graph
	Message string

	// The place again for editors, as indices in the [Definition]; -1 where one does not apply.
	Layer, State, Transition int
	Listed                   int   // in [State.Nodes]
	Node                     []int // down through Children, from that node, the state's tree or a blend space
	// Inside is set if the place is within the sub-machine that State is. Its indices, but for Layer, are in
	// that state's own lists.
	Inside *Fault
}

func (f Fault) String() string {
	if f.Place == "" {
		return f.Message
	}
	return f.Place + ": " + f.Message
}

// An Error holds all that is wrong with a graph. Find it with [errors.As].
type Error struct {
	Faults   []Fault // at least one
	Warnings []Fault

	partial *Graph // of what Decode could read
}

// Error gives the first fault and counts the rest, in one line.
func (e *Error) Error() string {
	switch len(e.Faults) {
	case 0:
		return "no faults"
	case 1:
		return e.Faults[0].String()
	}
	return fmt.Sprintf("%s (and %d more)", e.Faults[0], len(e.Faults)-1)
}

// A place is a part of a graph. It is put into words only when a fault is found there.
type place struct {
	parent *place
	kind   string
	index  int
	name   string
}

// in returns a part of p. The nil place is the whole graph.
func (p *place) in(kind string, index int, name string) *place { return &place{p, kind, index, name} }

func (p *place) fault(message string) Fault {
	f := Fault{Message: message, Layer: -1, State: -1, Transition: -1, Listed: -1}
	var parts []*place
	for ; p != nil; p = p.parent {
		parts = append(parts, p)
	}
	slices.Reverse(parts)
	f.Place = inWords(parts)
	in := &f
	for _, part := range parts {
		if in.State >= 0 && (part.kind == "state" || part.kind == "transition") {
			in.Inside = &Fault{Place: f.Place, Message: message, Layer: f.Layer, State: -1, Transition: -1, Listed: -1}
			in = in.Inside
		}
		switch part.kind {
		case "layer":
			in.Layer = part.index
		case "state":
			in.State = part.index
		case "transition":
			in.Transition = part.index
		case "node":
			in.Listed = part.index
		case "child":
			in.Node = append(in.Node, part.index)
		}
	}
	return f
}

// inWords names a place by its parts. Of a very deep one it gives both ends, so that it stays one line.
func inWords(parts []*place) string {
	const end = 6
	if skipped := len(parts) - 2*end; skipped > 1 {
		return fmt.Sprintf("%s, %d levels more, %s", inWords(parts[:end]), skipped, inWords(parts[end+skipped:]))
	}
	words := make([]string, len(parts))
	for i, p := range parts {
		if p.name != "" {
			words[i] = fmt.Sprintf("%s %.80q", p.kind, p.name)
		} else if p.kind == modelPlace {
			words[i] = p.kind
		} else {
			words[i] = fmt.Sprintf("%s %d", p.kind, p.index+1)
		}
	}
	return strings.Join(words, ", ")
}

// A report collects faults and warnings, so that one run finds them all.
type report struct {
	faults, warnings []Fault
	hints            int
	said             map[string]bool
}

func (r *report) fault(at *place, format string, args ...any) {
	r.faults = r.once(r.faults, at.fault(fmt.Sprintf(format, args...)))
}

func (r *report) warn(at *place, format string, args ...any) {
	r.warnings = r.once(r.warnings, at.fault(fmt.Sprintf(format, args...)))
}

// once adds a fault to a list, unless another use of the same shared node has.
func (r *report) once(list []Fault, f Fault) []Fault {
	in, states := &f, []int{f.State}
	for ; in.Inside != nil; in = in.Inside {
		states = append(states, in.Inside.State)
	}
	if in.Listed >= 0 {
		key := fmt.Sprint(f.Layer, states, in.Listed, in.Node, f.Message)
		if r.said[key] {
			return list
		}
		if r.said == nil {
			r.said = map[string]bool{}
		}
		r.said[key] = true
	}
	return append(list, f)
}

// hint suggests a near name. Each search reads every name, so a hopeless file gets only so many.
func (r *report) hint(name string, known []string) string {
	if r.hints++; r.hints > 200 {
		return ""
	}
	return suggest.Hint(name, known)
}

func (r *report) err() error {
	if len(r.faults) == 0 {
		return nil
	}
	return &Error{Faults: slices.Clone(r.faults), Warnings: slices.Clone(r.warnings)}
}
