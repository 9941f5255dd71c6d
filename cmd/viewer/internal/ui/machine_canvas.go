//go:build !headless

package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// A machineGesture is what the left button is doing. Its box may go in an undo.
type machineGesture struct {
	kind machineGestureKind
	box  int
	grip graph.Position // from the pointer to the centre of the box that moves
}

type machineGestureKind int

const (
	machineIdle machineGestureKind = iota
	machinePanning
	machineMoving
	machineJoining // until the button is let go
	machineAiming  // from a menu, until a click
)

// machineHover is what lies under the pointer: at most one is not -1, but a handle has its box.
type machineHover struct{ handle, box, transition int }

func (h machineHover) part(d *editor.Diagram) machinePart {
	switch {
	case h.box >= 0:
		return statePart(d.Boxes[h.box].Name)
	case h.transition >= 0:
		return transitionPart(h.transition)
	}
	return machinePart{}
}

func (a *app) machineCanvas(d *editor.Diagram) {
	c := &a.machine.canvas
	c.begin("machine")
	defer c.end()
	if !editor.HoldsStates(&d.Layer) {
		a.machineStatelessHint(&d.Layer)
		return
	}
	if c.zoom == 0 {
		lo, hi := d.Bounds()
		hi.X = max(hi.X, lo.X+600) // room for the states to come
		c.fit(lo, hi)
	}
	a.machineDrop(d)
	hover := a.machineHover(d)
	a.machinePointer(d, hover)
	a.machineKeys()
	a.machinePopups()
	if now := a.machineDiagram(); now != d {
		d, hover = now, a.machineHover(now)
	}
	a.machineDraw(d, hover)
}

func (a *app) machineHover(d *editor.Diagram) machineHover {
	c, h := &a.machine.canvas, machineHover{-1, -1, -1}
	if !c.hovered {
		return h
	}
	p, reach := c.pointer(), float64(em(0.55)/c.length(1))
	if h.handle = d.HandleAt(p, min(reach, 16)); h.handle >= 0 {
		h.box = h.handle
	} else if h.box = d.BoxAt(p, 0); h.box < 0 {
		h.transition = d.TransitionAt(p, reach)
	}
	return h
}

// machineDrop takes a clip from the list: as a new state, or as the clip of the state under it.
func (a *app) machineDrop(d *editor.Diagram) {
	if !imgui.BeginDragDropTarget() {
		return
	}
	defer imgui.EndDragDropTarget()
	if payload := imgui.AcceptDragDropPayload("clip"); payload == nil || payload.CData == nil {
		return
	}
	at, clip := a.machine.canvas.pointer(), a.playback.dragged
	box := d.BoxAt(at, 0)
	if box < 0 || editor.IsMarker(d.Boxes[box].Name) || d.Layer.States[box].Tree != nil || d.Layer.States[box].Root != "" {
		a.machineAddState(clip, machineMenu{at: d.FreePlace(at)})
		return
	}
	a.machine.selected = statePart(d.Boxes[box].Name)
	a.machineEdit("Change clip", func(l *graph.Layer) error {
		l.States[box].Clip = clip
		return nil
	})
}

func (a *app) machinePointer(d *editor.Diagram, hover machineHover) {
	m, c, g := &a.machine, &a.machine.canvas, &a.machine.gesture
	if g.box >= len(d.Boxes) || imgui.IsKeyPressedBool(imgui.KeyEscape) {
		*g = machineGesture{}
	}
	clicked, dragging := imgui.IsMouseClickedBool(imgui.MouseButtonLeft), imgui.IsMouseDragging(imgui.MouseButtonLeft)
	switch {
	case c.menuAsked():
		*g, m.selected = machineGesture{}, hover.part(d)
		m.menu = machineMenu{open: contextPopup, on: m.selected, at: c.pointer()}
	case g.kind == machineAiming:
		if clicked {
			a.machineJoin(d, hover)
		}
	case clicked && c.hovered:
		a.machinePress(d, hover)
	case !imgui.IsMouseDown(imgui.MouseButtonLeft):
		if g.kind == machineJoining && imgui.MouseDragDeltaV(imgui.MouseButtonLeft, -1) != vec(0, 0) {
			a.machineJoin(d, hover)
		}
		*g = machineGesture{}
	case g.kind == machinePanning:
		c.pan()
	case g.kind == machineMoving && dragging:
		to := machineSnap(graph.Position{X: c.pointer().X + g.grip.X, Y: c.pointer().Y + g.grip.Y})
		a.report(a.studio.Doc.Arrange("Move state", a.machineChange(func(l *graph.Layer) error { return editor.MoveState(l, g.box, to) })))
	}
}

// machineSnap is coarse enough that states line up by hand.
func machineSnap(p graph.Position) graph.Position {
	const step = 6
	return graph.Position{X: math.Round(p.X/step) * step, Y: math.Round(p.Y/step) * step}
}

func (a *app) machinePress(d *editor.Diagram, hover machineHover) {
	m, p, twice := &a.machine, a.machine.canvas.pointer(), imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
	switch m.selected = hover.part(d); {
	case hover.handle >= 0:
		m.gesture = machineGesture{kind: machineJoining, box: hover.handle}
	case hover.box >= 0 && twice && !editor.IsMarker(m.selected.state):
		a.openState = m.selected.state
	case hover.box >= 0:
		at := d.Boxes[hover.box].At
		m.gesture = machineGesture{machineMoving, hover.box, graph.Position{X: at.X - p.X, Y: at.Y - p.Y}}
	case hover.transition < 0 && twice:
		m.menu = machineMenu{open: addStatePopup, at: p}
	case hover.transition < 0:
		m.gesture = machineGesture{kind: machinePanning}
	}
}

// machineJoin ends a new transition on the state under the pointer, or offers to make one there.
func (a *app) machineJoin(d *editor.Diagram, hover machineHover) {
	m := &a.machine
	from := d.Boxes[m.gesture.box].Name
	if m.gesture = (machineGesture{}); hover.box >= 0 {
		a.machineAddTransition(from, d.Boxes[hover.box].Name)
	} else if m.canvas.hovered {
		m.menu = machineMenu{open: addStatePopup, on: statePart(from), at: d.FreePlace(m.canvas.pointer())}
	}
}

func (a *app) machineKeys() {
	m, d := &a.machine, a.machineDiagram()
	if !m.canvas.hovered && !imgui.IsWindowFocused() || imgui.IsAnyItemActive() || imgui.CurrentIO().WantTextInput() {
		return
	}
	switch {
	case imgui.IsKeyPressedBoolV(imgui.KeyDelete, false), imgui.IsKeyPressedBoolV(imgui.KeyBackspace, false):
		a.machineRemove(m.selected)
	case imgui.IsKeyPressedBool(imgui.KeyF2) && m.selected.isState && !editor.IsMarker(m.selected.state):
		m.menu = machineMenu{open: renameStatePopup, on: m.selected, at: d.Boxes[editor.StateIndex(&d.Layer, m.selected.state)].At}
	}
}
