//go:build !headless

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

func (nc *nodeCanvas) drawMenus() {
	if imgui.BeginPopup("node clips") {
		nc.drawClipMenu()
		imgui.EndPopup()
	}
	if !imgui.BeginPopup("node menu") {
		return
	}
	defer imgui.EndPopup()
	n := nc.nodes.view.State.Node(nc.menuOn.node)
	if n == nil {
		nc.drawCanvasMenu()
		return
	}
	if nc.menuOn.part >= nodeInputPin && !nc.nodes.isAddRow(nc.menuOn) {
		if imgui.MenuItemBoolV("Remove input", "Delete", false, true) {
			nc.nodes.remove(nc.menuOn)
		}
		if nc.menuOn.part == nodeWire {
			return
		}
		imgui.Separator()
	}
	if imgui.MenuItemBoolV("Set as root", "", false, n.Name != nc.nodes.view.State.Root) {
		nc.nodes.setRoot(n.Name)
	}
	if editor.TakesInputs(n) && imgui.BeginMenu("Add input") || editor.PlaysClip(n) && imgui.BeginMenu("Change clip") {
		nc.drawClipMenu()
		imgui.EndMenu()
	}
	nc.nodes.renaming = imgui.MenuItemBoolV("Rename", "F2", false, true)
	if imgui.MenuItemBoolV("Remove node", "Delete", false, true) {
		nc.nodes.remove(nodeSpot{node: n.Name})
	}
}

func (nc *nodeCanvas) drawCanvasMenu() {
	if imgui.BeginMenu("Play a clip") {
		nc.drawClipMenu()
		imgui.EndMenu()
	}
	imgui.Separator()
	for _, kind := range editor.NodeKinds() {
		if imgui.MenuItemBool(editor.KindName(kind)) {
			nc.nodes.addTree(kind, nodeCornerFor(nc.menuAt))
		}
		tip(nodeKindHelp(kind))
	}
	imgui.Separator()
	if imgui.MenuItemBool("Tidy up") {
		nc.nodes.arrange("Tidy nodes", func(s editor.NodeEdit) error { s.Tidy(); return nil })
		nc.canvas.refit()
	}
	if imgui.MenuItemBoolV("Show all", "F", false, true) {
		nc.frameAll()
	}
}

func (nc *nodeCanvas) drawClipMenu() {
	if clip, picked := nc.clips.list(""); picked {
		nc.nodes.useClip(nc.menuOn.node, clip, nc.menuAt)
	}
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
