//go:build !headless

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

const (
	contextPopup     = "machine menu"
	addStatePopup    = "add state"
	renameStatePopup = "rename state"
)

// A machineMenu is the popup that the canvas shows.
type machineMenu struct {
	open  string      // the popup to open next
	on    machinePart // what it is about; for a new state, the state that will lead to it
	at    graph.Position
	typed string
}

func (a *app) machinePopups() {
	menu := &a.machine.menu
	if menu.open != "" {
		imgui.OpenPopupStr(menu.open)
		menu.open = ""
	}
	for _, popup := range []struct {
		name    string
		content func()
	}{{contextPopup, a.machineContextMenu}, {addStatePopup, a.machineClipChooser}, {renameStatePopup, a.machineRenamer}} {
		if popup.name == renameStatePopup {
			imgui.SetNextWindowPosV(a.machine.canvas.screen(menu.at), imgui.CondAppearing, vec(0.5, 0.5))
		}
		if imgui.BeginPopup(popup.name) {
			if popup.content(); imgui.IsKeyPressedBool(imgui.KeyEscape) {
				imgui.CloseCurrentPopup()
			}
			imgui.EndPopup()
		}
	}
}

func (a *app) machineItem(name, keys string, enabled bool) bool {
	chosen := imgui.MenuItemBoolV(name, keys, false, enabled)
	a.landmark("menu " + name)
	return chosen
}

func (a *app) machineContextMenu() {
	m, d := &a.machine, a.machineDiagram()
	switch on := m.menu.on; {
	case on.isState:
		a.machineStateMenu(d, on.state)
	case on.isTransition:
		t := d.Layer.Transitions[on.transition]
		if a.machineItem("Add the way back", "", t.From != t.To && editor.CheckTransition(t.To, t.From) == nil) {
			a.machineAddTransition(t.To, t.From)
		}
		if a.machineItem("Remove", "Delete", true) {
			a.machineRemove(on)
		}
	default:
		if a.machineItem("Add state…", "Double-click", true) {
			m.menu.open = addStatePopup
		}
		if a.machineItem("Arrange", "", true) {
			a.machineArrange()
		}
		if a.machineItem("Fit", "F", true) {
			m.canvas.zoom = 0
		}
		if a.machineItem("Restart the preview", "", true) {
			a.report(a.studio.SetPreviewing(true))
		}
	}
}

func (a *app) machineStateMenu(d *editor.Diagram, name string) {
	m, box := &a.machine, editor.StateIndex(&d.Layer, name)
	if a.machineItem("Add transition", "", name != graph.End) {
		m.gesture = machineGesture{kind: machineAiming, box: box}
	}
	if editor.IsMarker(name) {
		return
	}
	if a.machineItem("Add transition to itself", "", true) {
		a.machineAddTransition(name, name)
	}
	if a.machineItem("Set as entry", "", name != d.Entry) {
		a.machineSetEntry(name)
	}
	if a.machineItem("Play from here", "", a.studio.Live()) {
		for _, c := range a.studio.Stage.Characters {
			a.report(a.studio.Stage.Crowd.GoTo(c, a.layer, name, 0.2, 0))
		}
	}
	if imgui.Separator(); a.machineItem("Open nodes", "Double-click", true) {
		a.openState = name
	}
	if a.machineItem("Rename…", "F2", true) {
		m.menu.open, m.menu.at = renameStatePopup, d.Boxes[box].At
	}
	if a.machineItem("Duplicate", "", true) {
		a.machineEdit("Duplicate state", func(l *graph.Layer) error {
			twin, err := editor.DuplicateState(l, name, d.FreePlace(d.Boxes[box].At))
			m.selected = statePart(twin)
			return err
		})
	}
	if a.machineItem("Remove", "Delete", true) {
		a.machineRemove(statePart(name))
	}
}

func (a *app) machineClipChooser() {
	note(faintColour, "New state")
	if clip, picked := a.pickClip(""); picked {
		a.machineAddState(clip, a.machine.menu)
	}
}

func (a *app) machineRenamer() {
	menu := &a.machine.menu
	if imgui.IsWindowAppearing() {
		menu.typed = menu.on.state
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(em(14))
	if imgui.InputTextWithHint("##name", "Name", &menu.typed, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll, nil) {
		a.machineRename(menu.on.state, menu.typed)
		imgui.CloseCurrentPopup()
	}
}

func (a *app) machineAddState(clip string, where machineMenu) {
	first := a.machineDiagram().Playing() == 0
	added := a.machineEdit("Add state", func(l *graph.Layer) error {
		name, err := editor.AddState(l, clip, machineSnap(where.at))
		if a.machine.selected = statePart(name); err == nil && where.on.isState {
			_, err = editor.AddTransition(l, where.on.state, name)
		}
		return err
	})
	if added && first && !a.studio.Previewing() { // now there is something to see
		a.report(a.studio.SetPreviewing(true))
	}
}

func (a *app) machineAddTransition(from, to string) {
	var index int
	if a.machineEdit("Add transition", func(l *graph.Layer) (err error) {
		index, err = editor.AddTransition(l, from, to)
		return err
	}) {
		a.machine.selected = transitionPart(index)
	}
}

func (a *app) machineSetEntry(name string) {
	a.machineEdit("Set entry state", func(l *graph.Layer) error { return l.SetEntry(name) })
}

func (a *app) machineRename(name, to string) {
	renamed := name != to && a.machineEdit("Rename state", func(l *graph.Layer) error { return l.RenameState(name, to) })
	if renamed && a.machine.selected == statePart(name) {
		a.machine.selected = statePart(to)
	}
}

func (a *app) machineRemove(part machinePart) {
	switch {
	case part.isTransition:
		a.machineEdit("Remove transition", func(l *graph.Layer) error { return editor.RemoveTransition(l, part.transition) })
	case part.isState && !editor.IsMarker(part.state):
		a.machineEdit("Remove state", func(l *graph.Layer) error { return l.RemoveState(part.state) })
	}
	a.machine.selected, a.machine.inspected = machinePart{}, machinePart{}
}
