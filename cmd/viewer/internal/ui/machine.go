//go:build !headless

package ui

import (
	"errors"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// machineEditor is the view of one layer's states and transitions.
type machineEditor struct {
	canvas   canvas
	selected machinePart
	// The inspector follows the selection a frame late, so that a name being typed goes to its own state.
	inspected machinePart
	gesture   machineGesture
	menu      machineMenu
	landmarks landmarks

	// The diagram is made again when what it shows changes.
	diagram  *editor.Diagram
	document *editor.Document
	version  *graph.Definition
	layer    int
}

// A machinePart is a state by its name, a transition by its index, or nothing. Undo may take it away.
type machinePart struct {
	isState, isTransition bool
	state                 string
	transition            int
}

func statePart(name string) machinePart    { return machinePart{isState: true, state: name} }
func transitionPart(index int) machinePart { return machinePart{isTransition: true, transition: index} }

// machineDiagram returns the open layer as it now is, and drops a selection that it no longer has.
func (a *app) machineDiagram() *editor.Diagram {
	m, def := &a.machine, a.studio.Doc.Graph()
	a.layer = max(min(a.layer, len(def.Layers)-1), 0)
	if m.document != a.studio.Doc || m.layer != a.layer {
		m.document, m.layer, m.version = a.studio.Doc, a.layer, nil
		m.selected, m.inspected, m.gesture, m.canvas.zoom = machinePart{}, machinePart{}, machineGesture{}, 0
	}
	if m.version != def {
		l := &graph.Layer{}
		if len(def.Layers) > 0 {
			l = &def.Layers[a.layer]
		}
		m.version, m.diagram = def, editor.NewDiagram(l)
	}
	l := &m.diagram.Layer
	for _, part := range []*machinePart{&m.selected, &m.inspected, &m.menu.on} {
		if part.isState && editor.StateIndex(l, part.state) < 0 || part.isTransition && part.transition >= len(l.Transitions) {
			*part = machinePart{}
		}
	}
	if editor.StateIndex(l, a.openState) < 0 {
		a.openState = ""
	}
	return m.diagram
}

// machineChange turns a change of the open layer into one of the graph, which may have no layer yet.
func (a *app) machineChange(change func(*graph.Layer) error) func(*graph.Definition) error {
	return func(def *graph.Definition) error {
		if len(def.Layers) == 0 {
			def.Layers = []graph.Layer{{Name: "Base"}}
		}
		if a.layer >= len(def.Layers) {
			return errors.New("the layer is gone")
		}
		editor.Pin(&def.Layers[a.layer])
		return change(&def.Layers[a.layer])
	}
}

func (a *app) machineEdit(label string, change func(*graph.Layer) error) bool {
	return a.edit(label, a.machineChange(change))
}

// machineStatus tells what the selected character does in the open layer, by the last good graph.
func (a *app) machineStatus() graph.Status {
	crowd := a.studio.Stage.Crowd
	layer, err := a.layer, error(nil)
	if !a.studio.Live() {
		layer, err = crowd.Graph().FindLayer(a.machine.diagram.Layer.Name)
	}
	status, missing := crowd.Status(a.studio.Character(), layer)
	if !a.studio.Previewing() || err != nil || missing != nil {
		return graph.Status{TransitionIndex: -1}
	}
	if !a.studio.Live() {
		status.TransitionIndex = -1
	}
	return status
}

func (a *app) editorPanel() {
	a.publishLandmarks()
	a.machineDiagram()
	a.machineToolbar()
	if d := a.machineDiagram(); a.openState != "" {
		a.nodeCanvas()
	} else {
		a.machineCanvas(d)
	}
}

// machineBeside keeps the next item on the toolbar's line if there is room for it.
func machineBeside(width float32) {
	if imgui.SameLine(); imgui.ContentRegionAvail().X < width {
		imgui.NewLine()
	}
}

func (a *app) machineToolbar() {
	previewing := a.studio.Previewing()
	if imgui.Checkbox("Preview", &previewing) {
		a.report(a.studio.SetPreviewing(previewing))
	}
	tip("Run the graph on the characters. Leaving the preview discards the parameters set in it.")
	imgui.SameLine()
	a.layerTools()
	d := a.machineDiagram()
	switch {
	case a.openState != "":
		machineBeside(em(10))
		open := a.openState
		if imgui.Button("‹ States") {
			a.machine.selected, a.openState = statePart(open), ""
		}
		tip("Back to the layer's states")
		imgui.SameLine()
		text("/ " + open)
	case editor.HoldsStates(&d.Layer):
		machineBeside(em(12))
		if imgui.Button("Add state") {
			a.machine.menu = machineMenu{open: addStatePopup, at: d.FreePlace(a.machine.canvas.centre)}
		}
		if imgui.SameLine(); imgui.Button("Arrange") {
			a.machineArrange()
		}
		tip("Lay the states out afresh")
		if imgui.SameLine(); imgui.Button("Fit") {
			a.machine.canvas.zoom = 0
		}
		tip("Show every state. The wheel zooms, and dragging the background pans.")
	}
	a.machineFaultButton()
}

func (a *app) machineArrange() {
	a.report(a.studio.Doc.Arrange("Arrange states", a.machineChange(func(l *graph.Layer) error {
		editor.ArrangeStates(l)
		return nil
	})))
	a.machine.canvas.zoom = 0
}

func (a *app) machineFaultButton() {
	count, word, colour := len(a.studio.Faults), "fault", uint32(faultColour)
	if count == 0 {
		count, word, colour = len(a.studio.Warnings), "warning", activeColour
	}
	if count == 0 {
		return
	}
	if count > 1 {
		word += "s"
	}
	machineBeside(em(6))
	imgui.PushStyleColorVec4(imgui.ColButton, shade(colour, 0.45))
	if imgui.Button(fmt.Sprintf("%d %s###faults", count, word)) {
		imgui.OpenPopupStr("faults")
	}
	imgui.PopStyleColor()
	imgui.SetNextWindowSize(vec(em(28), 0))
	if imgui.BeginPopup("faults") {
		if a.machineFaultList() {
			imgui.CloseCurrentPopup()
		}
		imgui.EndPopup()
	}
}

// machineFaultList lists faults and warnings, and tells whether the user has gone to one.
func (a *app) machineFaultList() (went bool) {
	const most = 50
	faults, all := len(a.studio.Faults), slices.Concat(a.studio.Faults, a.studio.Warnings)
	if faults > 0 {
		note(faintColour, "The last good graph runs until the faults are mended. Click one to go there.")
	}
	for i, f := range all[:min(len(all), most)] {
		if i < faults {
			note(faultColour, f.String())
		} else {
			note(activeColour, f.String())
		}
		if imgui.IsItemHovered() && f.Layer >= 0 {
			if imgui.SetMouseCursor(imgui.MouseCursorHand); imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
				a.machineGoTo(f)
				went = true
			}
		}
	}
	if len(all) > most {
		note(faintColour, fmt.Sprintf("and %d more", len(all)-most))
	}
	return went
}

func (a *app) machineGoTo(f graph.Fault) {
	a.layer, a.openState = f.Layer, ""
	m, d := &a.machine, a.machineDiagram()
	m.selected = machinePart{}
	switch {
	case f.Transition >= 0 && f.Transition < len(d.Layer.Transitions):
		m.selected = transitionPart(f.Transition)
		if i := slices.IndexFunc(d.Arrows, func(arrow editor.Arrow) bool { return arrow.Transition == f.Transition }); i >= 0 {
			m.canvas.centre = d.Arrows[i].Path[len(d.Arrows[i].Path)/2]
		}
	case f.State >= 0 && f.State < len(d.Boxes):
		m.selected, m.canvas.centre = statePart(d.Boxes[f.State].Name), d.Boxes[f.State].At
		if f.Listed >= 0 || len(f.Node) > 0 {
			a.openState = m.selected.state
		}
	}
}

// machineFaults picks those of a state or a transition of the open layer.
func (a *app) machineFaults(from []graph.Fault, part machinePart) (found []graph.Fault) {
	boxes := a.machine.diagram.Boxes
	for _, f := range from {
		onState := part.isState && f.State >= 0 && f.State < len(boxes) && boxes[f.State].Name == part.state
		if f.Layer == a.layer && (onState || part.isTransition && f.Transition == part.transition) {
			found = append(found, f)
		}
	}
	return found
}

func (a *app) machineFaultNotes(part machinePart) {
	for _, f := range a.machineFaults(a.studio.Faults, part) {
		note(faultColour, f.Message)
	}
	for _, f := range a.machineFaults(a.studio.Warnings, part) {
		note(activeColour, f.Message)
	}
}

func (a *app) inspectorPanel() {
	m, d := &a.machine, a.machineDiagram()
	part := m.inspected
	imgui.PushIDStr(fmt.Sprint(a.layer, part))
	switch {
	case a.openState != "":
		a.nodeInspector()
	case part.isState:
		a.stateInspector(d, editor.StateIndex(&d.Layer, part.state))
	case part.isTransition:
		a.transitionInspector(d, part.transition)
	default:
		a.layerInspector()
	}
	imgui.PopID()
	m.inspected = m.selected
}
