//go:build !headless

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

func (a *app) nodeMenus() {
	e := &a.nodes
	if imgui.BeginPopup("node clips") {
		a.nodeClipMenu()
		imgui.EndPopup()
	}
	if !imgui.BeginPopup("node menu") {
		return
	}
	defer imgui.EndPopup()
	n := e.view.State.Node(e.menuOn.node)
	if n == nil {
		a.nodeCanvasMenu()
		return
	}
	if e.menuOn.part >= nodeInputPin && !e.adds(e.menuOn) {
		if imgui.MenuItemBoolV("Remove input", "Delete", false, true) {
			a.nodeRemove(e.menuOn)
		}
		if e.menuOn.part == nodeWire {
			return
		}
		imgui.Separator()
	}
	if imgui.MenuItemBoolV("Set as root", "", false, n.Name != e.view.State.Root) {
		a.nodeSetRoot(n.Name)
	}
	if editor.TakesInputs(n) && imgui.BeginMenu("Add input") || editor.PlaysClip(n) && imgui.BeginMenu("Change clip") {
		a.nodeClipMenu()
		imgui.EndMenu()
	}
	e.renaming = imgui.MenuItemBoolV("Rename", "F2", false, true)
	if imgui.MenuItemBoolV("Remove node", "Delete", false, true) {
		a.nodeRemove(nodeSpot{node: n.Name})
	}
}

func (a *app) nodeSetRoot(node string) {
	a.nodeEdit("Set root", func(s editor.NodeEdit) error { return s.SetRoot(node) })
}

func (a *app) nodeCanvasMenu() {
	e := &a.nodes
	if imgui.BeginMenu("Play a clip") {
		a.nodeClipMenu()
		imgui.EndMenu()
	}
	imgui.Separator()
	for _, kind := range editor.NodeKinds() {
		if imgui.MenuItemBool(editor.KindName(kind)) {
			a.nodeAddTree(kind, nodeCornerFor(e.menuAt))
		}
		tip(nodeKindHelp(kind))
	}
	imgui.Separator()
	if imgui.MenuItemBool("Tidy up") {
		a.nodeArrange("Tidy nodes", func(s editor.NodeEdit) error { s.Tidy(); return nil })
		e.canvas.zoom = 0
	}
	if imgui.MenuItemBoolV("Show all", "F", false, true) {
		e.frameAll()
	}
}

func (a *app) nodeAddTree(kind graph.TreeType, at graph.Position) {
	a.nodeEdit("Add "+editor.KindName(kind), func(s editor.NodeEdit) error {
		name, err := s.AddTree(kind, at)
		a.nodes.selected = nodeSpot{node: name}
		return err
	})
}

func nodeKindHelp(kind graph.TreeType) string {
	return map[graph.TreeType]string{
		graph.Tree1D:            "Blends along one parameter, such as idle, walk and run by speed.",
		graph.Tree2DCartesian:   "Blends over two parameters that mean different things, such as speed and turn.",
		graph.Tree2DDirectional: "Blends by direction and pace, such as forward, back and strafing.",
		graph.TreeDirect:        "Each input is weighed by a parameter of its own.",
		graph.TreeBlend:         "Each input has a constant weight, or a parameter for one.",
		graph.TreeByIndex:       "An integer picks one input, which fades in over its blend time.",
	}[kind]
}

func (a *app) nodeClipMenu() {
	if clip, picked := a.pickClip(""); picked {
		a.nodeTakeClip(a.nodes.menuOn.node, clip, a.nodes.menuAt)
	}
}
