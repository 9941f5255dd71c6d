//go:build !headless

package ui

import (
	"errors"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// An openMachine is the open layer's state machine: its diagram, the selection in it, and the edits
// that both its canvas and the inspectors make.
type openMachine struct {
	*workspace
	open *location

	selected machinePart
	// The inspector follows the selection a frame late, so that a name being typed goes to its own state.
	inspected machinePart

	// The diagram is made again when the document, its version or the layer changes.
	cached   *editor.Diagram
	document *editor.Document
	version  *graph.Definition
	layer    int
	openings int // counts the layers that have been opened, so that the canvas can tell when to start afresh
}

// diagram returns the open layer as it now is, and drops a selection that it no longer has.
func (o *openMachine) diagram() *editor.Diagram {
	def := o.studio.Doc.Graph()
	o.open.layer = max(min(o.open.layer, len(def.Layers)-1), 0)
	if o.document != o.studio.Doc || o.layer != o.open.layer {
		o.document, o.layer, o.version = o.studio.Doc, o.open.layer, nil
		o.selected, o.inspected = machinePart{}, machinePart{}
		o.openings++
	}
	if o.version != def {
		l := &graph.Layer{}
		if len(def.Layers) > 0 {
			l = &def.Layers[o.layer]
		}
		o.version, o.cached = def, editor.NewDiagram(l)
	}
	l := &o.cached.Layer
	o.selected.clearIfGone(l)
	o.inspected.clearIfGone(l)
	if i := editor.StateIndex(l, o.open.state); i < 0 || !editor.HasNodes(&l.States[i], o.studio.Rig) {
		o.open.state = ""
	}
	return o.cached
}

// A machinePart is a state by its name, a transition by its index, or nothing. An undo may remove what it names.
type machinePart struct {
	isState, isTransition bool
	state                 string
	transition            int
}

func statePart(name string) machinePart { return machinePart{isState: true, state: name} }

func transitionPart(index int) machinePart { return machinePart{isTransition: true, transition: index} }

// clearIfGone forgets a part that the layer no longer has.
func (p *machinePart) clearIfGone(l *graph.Layer) {
	if p.isState && editor.StateIndex(l, p.state) < 0 || p.isTransition && p.transition >= len(l.Transitions) {
		*p = machinePart{}
	}
}

// inLayer turns a change of the open layer into one of the graph, which may have no layer yet.
func (o *openMachine) inLayer(change func(*graph.Layer) error) func(*graph.Definition) error {
	return func(def *graph.Definition) error {
		if len(def.Layers) == 0 {
			def.Layers = []graph.Layer{{Name: "Base"}}
		}
		if o.open.layer >= len(def.Layers) {
			return errors.New("the layer is gone")
		}
		editor.Pin(&def.Layers[o.open.layer])
		return change(&def.Layers[o.open.layer])
	}
}

func (o *openMachine) editLayer(label string, change func(*graph.Layer) error) bool {
	return o.edit(label, o.inLayer(change))
}

// status tells what the selected character does in the open layer. While the document has
// faults, the crowd runs its last good version, in which the layer is found by name.
func (o *openMachine) status() graph.Status {
	crowd := o.studio.Stage.Crowd
	layer, err := o.open.layer, error(nil)
	if !o.studio.Live() {
		layer, err = crowd.Graph().FindLayer(o.cached.Layer.Name)
	}
	status, missing := crowd.Status(o.studio.Character(), layer)
	if !o.studio.Previewing() || err != nil || missing != nil {
		return graph.Status{TransitionIndex: -1}
	}
	if !o.studio.Live() {
		status.TransitionIndex = -1
	}
	return status
}

// faultsOf picks the faults of a state or a transition of the open layer.
func (o *openMachine) faultsOf(from []graph.Fault, part machinePart) (found []graph.Fault) {
	boxes := o.cached.Boxes
	for _, f := range from {
		onState := part.isState && f.State >= 0 && f.State < len(boxes) && boxes[f.State].Name == part.state
		if f.Layer == o.open.layer && (onState || part.isTransition && f.Transition == part.transition) {
			found = append(found, f)
		}
	}
	return found
}

func (o *openMachine) drawFaults(part machinePart) {
	for _, f := range o.faultsOf(o.studio.Faults, part) {
		note(faultColour, faultInPart(f))
	}
}

// drawWarnings goes below an inspector's fields. Warnings come and go while a graph is being made, and must not move those.
func (o *openMachine) drawWarnings(part machinePart) {
	for _, f := range o.faultsOf(o.studio.Warnings, part) {
		note(activeColour, faultInPart(f))
	}
}

// faultInPart words a fault for the part that shows it. One inside a sub-machine needs its place too.
func faultInPart(f graph.Fault) string {
	if f.Inside != nil {
		return f.String()
	}
	return f.Message
}

func (o *openMachine) addTransition(from, to string) {
	var index int
	if o.editLayer("Add transition", func(l *graph.Layer) (err error) {
		index, err = editor.AddTransition(l, from, to)
		return err
	}) {
		o.selected = transitionPart(index)
	}
}

func (o *openMachine) setEntry(name string) {
	o.editLayer("Set entry state", func(l *graph.Layer) error { return l.SetEntry(name) })
}

func (o *openMachine) renameState(name, to string) {
	renamed := name != to && o.editLayer("Rename state", func(l *graph.Layer) error { return l.RenameState(name, to) })
	if renamed && o.selected == statePart(name) {
		o.selected = statePart(to)
	}
}

func (o *openMachine) remove(part machinePart) {
	switch {
	case part.isTransition:
		o.editLayer("Remove transition", func(l *graph.Layer) error { return editor.RemoveTransition(l, part.transition) })
	case part.isState && !editor.IsMarker(part.state):
		o.editLayer("Remove state", func(l *graph.Layer) error { return l.RemoveState(part.state) })
	}
	o.selected, o.inspected = machinePart{}, machinePart{}
}
