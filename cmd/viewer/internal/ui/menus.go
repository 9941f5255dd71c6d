//go:build !headless

package ui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A shellCommand is a line of a menu, its shortcut and its line in the list of keys. One with no name is a rule.
type shellCommand struct {
	name, keys   string
	run          func()
	ticked, idle bool
}

type shellMenu struct {
	name     string
	commands []shellCommand
}

func (a *app) shellMenus() []shellMenu {
	doc, l, v := a.studio.Doc, &a.shell.layout, &a.shell.view
	undoes, canUndo := doc.Undoes()
	redoes, canRedo := doc.Redoes()
	toggle := func(name, keys string, on *bool) shellCommand {
		return shellCommand{name: name, keys: keys, ticked: *on, run: func() { *on = !*on }}
	}
	return []shellMenu{
		{"File", []shellCommand{
			{name: "Open model or graph…", keys: "Ctrl+O", run: a.shellAskOpen},
			{name: "Add clips…", keys: "Ctrl+Shift+O", run: a.shellAskClips},
			{},
			{name: "New graph", keys: "Ctrl+N", run: a.shellNew},
			{name: "Save graph", keys: "Ctrl+S", run: func() { a.shellSave(nil) }},
			{name: "Save graph as…", keys: "Ctrl+Shift+S", run: func() { a.shellSaveAs(nil) }},
			{},
			{name: "Screenshot…", keys: "F12", run: a.shellAskScreenshot},
			{name: "Quit", keys: "Ctrl+Q", run: a.shellQuit},
		}},
		{"Edit", []shellCommand{
			{name: "Undo " + strings.ToLower(undoes), keys: "Ctrl+Z", run: doc.Undo, idle: !canUndo},
			{name: "Redo " + strings.ToLower(redoes), keys: "Ctrl+Shift+Z", run: doc.Redo, idle: !canRedo},
		}},
		{"View", []shellCommand{
			{name: "Frame the crowd", keys: "F", run: func() { a.shellFrame(false) }},
			{name: "Frame the selected character", keys: "Shift+F", run: func() { a.shellFrame(true) }},
			{},
			toggle("Skeleton", "1", &v.skeleton),
			toggle("Wireframe", "2", &v.inspection.Wireframe),
			toggle("Bounds", "3", &v.bounds),
			toggle("Detail levels", "4", &v.inspection.Levels),
			{},
			toggle("Graph editor", "Ctrl+E", &l.editor),
			toggle("Side panels", "Ctrl+B", &l.sides),
			{name: "Reset the layout", run: func() { *l = shellFirstLayout(l.editor) }},
		}},
		{"Help", []shellCommand{{name: "Mouse and keys", keys: "F1", run: func() { a.shell.help = true }}}},
	}
}

func (a *app) shellMenuBar() {
	padding := imgui.CurrentStyle().FramePadding()
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, vec(padding.X, padding.Y+em(0.2)))
	open := imgui.BeginMainMenuBar()
	imgui.PopStyleVar()
	if !open {
		return
	}
	for _, menu := range a.shellMenus() {
		if !imgui.BeginMenu(menu.name) {
			continue
		}
		for _, c := range menu.commands {
			if c.name == "" {
				imgui.Separator()
			} else if imgui.MenuItemBoolV(label(c.name), c.keys, c.ticked, !c.idle) {
				c.run()
			}
		}
		imgui.EndMenu()
	}
	a.shellToolbar()
	imgui.EndMainMenuBar()
}

func (a *app) shellToolbar() {
	v := &a.shell.view
	imgui.SetCursorPosX(max(imgui.CursorPosX(), em(16.5)))
	text("Crowd")
	imgui.SetCursorPosY(em(0.2))
	a.shellCountSlider()
	imgui.SetCursorPosX(imgui.CursorPosX() + em(1))
	shellSwitch("Skeleton", &v.skeleton, "Draw the selected character's joints (1)")
	shellSwitch("Wireframe", &v.inspection.Wireframe, "Draw the edges of triangles (2)")
	shellSwitch("Bounds", &v.bounds, "Draw the sphere by which the selected character is culled (3)")
	shellSwitch("Detail", &v.inspection.Levels, "Colour characters by their level of detail, with white for the full one (4)")
	imgui.SetCursorPosX(imgui.CursorPosX() + em(1))
	shellSwitch("Graph editor", &a.shell.layout.editor, "Show or hide the state machine (Ctrl+E)")
}

func shellSwitch(name string, on *bool, help string) {
	colour := uint32(nodeColour)
	if *on {
		colour = 0x2f6db0
	}
	imgui.SetCursorPosY(em(0.2))
	imgui.PushStyleColorVec4(imgui.ColButton, shade(colour, 1))
	imgui.PushStyleColorVec4(imgui.ColButtonHovered, shade(colour+0x101418, 1))
	*on = *on != imgui.Button(name)
	imgui.PopStyleColorV(2)
	tip(help)
}

func (a *app) shellShortcuts() {
	if a.shell.asking != nil || a.shell.browser.choose != nil || a.shell.help {
		return
	}
	typing := imgui.CurrentIO().WantTextInput()
	for _, menu := range a.shellMenus() {
		for _, c := range menu.commands {
			// A field that is being typed in has its own undo, and the editor its own plain keys.
			taken := typing && menu.name != "File" || imgui.IsAnyMouseDown() ||
				a.shell.layout.overEditor && strings.TrimPrefix(c.keys, "Shift+") == "F"
			if c.keys == "" || c.idle || taken || !a.shellPressed(c.keys) {
				continue
			}
			if !typing {
				c.run()
				continue
			}
			// What was typed counts, so the field ends first.
			imgui.InternalClearActiveID()
			a.shell.typedOver = c.run
		}
	}
	if run := a.shell.typedOver; run != nil && !typing {
		a.shell.typedOver = nil
		run()
	}
	if !typing && a.shell.layout.overEditor && a.openState == "" && a.shellPressed("F") {
		a.machine.canvas.zoom = 0 // which has it fitted anew
	}
	if !typing && a.shellPressed("Ctrl+Y") {
		a.studio.Doc.Redo()
	}
}

func (a *app) shellPressed(keys string) bool {
	var chord imgui.Key
	for name := range strings.SplitSeq(keys, "+") {
		chord |= a.backend.keys[name] | map[string]imgui.Key{"Ctrl": imgui.ModCtrl, "Shift": imgui.ModShift}[name]
	}
	return imgui.IsKeyChordPressed(imgui.KeyChord(chord))
}

func (a *app) shellHelp() {
	line := func(keys, does string) {
		start := imgui.CursorPosX()
		imgui.PushStyleColorVec4(imgui.ColText, shade(accentColour, 1))
		text(keys)
		imgui.PopStyleColor()
		imgui.SameLine()
		imgui.SetCursorPosX(start + em(9))
		text(does)
	}
	section := func(name string, lines ...string) {
		imgui.Spacing()
		note(faintColour, name)
		for i := 0; i < len(lines); i += 2 {
			line(lines[i], lines[i+1])
		}
	}
	imgui.BeginGroup()
	for _, menu := range a.shellMenus()[:3] {
		section(menu.name)
		for _, c := range menu.commands {
			if c.keys != "" {
				line(c.keys, strings.TrimSuffix(c.name, "…"))
			}
		}
	}
	imgui.EndGroup()
	imgui.SameLineV(0, em(2))
	imgui.BeginGroup()
	section("3D view", "Drag", "Orbit", "Right-drag", "Pan (also Shift-drag)", "Wheel", "Zoom",
		"Click", "Select a character", "Double-click", "Frame it", "Drop a file", "Open a model, clips or a graph")
	section("Playback", "Space", "Play or pause", "Left, Right", "Step a frame")
	section("Graph editor", "Right-click", "Add, rename, remove and more", "Double-click", "Open a state",
		"Right-drag", "Pan", "Wheel", "Zoom", "F", "Frame the graph", "F2", "Rename", "Delete", "Remove what is selected")
	section("Numbers", "Drag", "Change", "Click", "Type (Ctrl-click on a slider)")
	imgui.EndGroup()
	imgui.Spacing()
	if imgui.Button("Close") || a.shellPressed("Escape") || a.shellPressed("F1") && !imgui.IsWindowAppearing() {
		a.shell.help = false
	}
}
