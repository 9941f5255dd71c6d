//go:build !headless

package ui

import (
	"cmp"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// nodeInspector shows the selected node, or else the root.
func (a *app) nodeInspector() {
	e, v := &a.nodes, a.nodeView()
	if v == nil {
		return
	}
	// It follows the selection a frame late, so that a click elsewhere finishes a name that is being typed.
	n := cmp.Or(v.State.Node(e.inspected), v.State.Node(e.selected.node), v.State.Node(v.State.Root))
	defer func() { e.inspected = e.selected.node }()
	if n == nil {
		note(faintColour, "Select a node, and set it as the root.")
		return
	}
	imgui.PushIDStr("node " + n.Name)
	defer imgui.PopID()
	imgui.SeparatorText("Node")
	a.nodeComplaints(n)
	a.nodeNameRow(n)
	if editor.PlaysClip(n) {
		if clip, ok := a.clipField(row("Clip"), cmp.Or(n.Clip, n.Name)); ok {
			a.nodeTakeClip(n.Name, clip, graph.Position{})
		}
	}
	if speed, ok := numberField(row("Speed"), nodeOrOne(n.Speed), 0.01, 0, 0); ok {
		a.nodeChange("Change speed", n, func(n *graph.Node) { n.Speed = nodeUnlessOne(speed) })
	}
	if row("Root"); n.Name == v.State.Root {
		note(entryColour, "The state plays this node")
	} else if imgui.Button("Set as root") {
		a.nodeSetRoot(n.Name)
	}
	if editor.TakesInputs(n) {
		a.nodeTreeRows(n)
		a.nodeInputs(n)
	}
}

func (a *app) nodeComplaints(n *graph.Node) {
	faults, warnings := a.nodeFaults(a.studio.Faults), a.nodeFaults(a.studio.Warnings)
	for i, other := range a.nodes.view.State.Nodes {
		if other.Name != n.Name {
			continue
		}
		for _, line := range faults[i] {
			note(faultColour, line)
		}
		for _, line := range warnings[i] {
			note(activeColour, line)
		}
	}
}

func (a *app) nodeChange(what string, n *graph.Node, change func(*graph.Node)) {
	a.nodeEdit(what, func(s editor.NodeEdit) error { return s.Change(n.Name, change) })
}

func (a *app) nodeNameRow(n *graph.Node) {
	e, id := &a.nodes, row("Name")
	if e.renaming {
		e.renaming = false
		imgui.SetKeyboardFocusHere()
	}
	if name, ok := nameField(id, n.Name); ok && a.nodeEdit("Rename node", func(s editor.NodeEdit) error { return s.Rename(n.Name, name) }) && e.selected.node == n.Name {
		e.selected = nodeSpot{node: name}
	}
}

func (a *app) nodeTreeRows(n *graph.Node) {
	kind := editor.NodeKind(n)
	if imgui.BeginCombo(row("Type"), editor.KindName(kind)) {
		for _, other := range editor.NodeKinds() {
			if imgui.SelectableBoolV(editor.KindName(other), other == kind, 0, vec(0, 0)) && other != kind {
				a.nodeEdit("Change tree type", func(s editor.NodeEdit) error { return s.SetKind(n.Name, other) })
			}
			tip(nodeKindHelp(other))
		}
		imgui.EndCombo()
	}
	if names := editor.TreeParameters(n); kind != graph.TreeDirect {
		for slot := range names {
			a.nodeTreeParameter(row(nodeAxisCaption(slot, len(names))), n, slot)
		}
	}
	if synced := !n.Unsynced; kind != graph.TreeByIndex {
		if imgui.Checkbox(row("Keep in step"), &synced) {
			a.nodeChange("Change sync", n, func(n *graph.Node) { n.Unsynced = !synced })
		}
		tip("The inputs share one cycle, so that their feet land together.")
	}
}

func nodeAxisCaption(axis, axes int) string {
	if axes == 1 {
		return "Parameter"
	}
	return "Parameter " + string(rune('X'+axis))
}

func (a *app) nodeTreeParameter(id string, n *graph.Node, slot int) {
	kind := graph.Float
	if editor.NodeKind(n) == graph.TreeByIndex {
		kind = graph.Int
	}
	a.nodeParameterField(id, editor.TreeParameters(n)[slot], "", kind, func(name string) func(*graph.Definition) error {
		return editor.EditNodes(a.layer, a.openState, func(s editor.NodeEdit) error { return s.SetParameter(n.Name, slot, name) })
	})
}

// nodeParameterField picks a parameter or makes one, and edits by use. none, unless empty, offers no parameter.
func (a *app) nodeParameterField(id, value, none string, kind graph.ParameterType, use func(string) func(*graph.Definition) error) {
	if !imgui.BeginComboV(id, label(cmp.Or(value, none, "(none)")), imgui.ComboFlagsHeightLarge) {
		return
	}
	defer imgui.EndCombo()
	if none != "" && imgui.SelectableBool(none) {
		a.edit("Change parameter", use(""))
	}
	for i, p := range a.studio.Doc.Graph().Parameters {
		imgui.PushIDInt(int32(i))
		if p.Type != graph.Trigger && imgui.SelectableBoolV(label(p.Name), p.Name == value, 0, vec(0, 0)) && p.Name != value {
			a.edit("Change parameter", use(p.Name))
		}
		imgui.PopID()
	}
	if imgui.SelectableBool("+ New parameter") {
		a.edit("Add parameter", func(d *graph.Definition) error { return use(editor.NewTreeParameter(d, "blend", kind))(d) })
	}
}

func (a *app) nodeInputs(n *graph.Node) {
	kind := editor.NodeKind(n)
	imgui.SeparatorText("Inputs" + map[graph.TreeType]string{
		graph.TreeDirect: " and their parameters", graph.TreeBlend: " and their weights", graph.TreeByIndex: " and their blend times",
	}[kind])
	if axes := editor.KindAxes(kind); axes > 0 {
		if i, point := a.nodePlot(n.Children, axes, editor.TreeParameters(n), a.nodes.shares[n.Name]); i >= 0 {
			a.nodeChange("Move point", n, func(n *graph.Node) { n.Children[i].Point = point })
		}
	}
	for i, input := range n.Children {
		imgui.PushIDInt(int32(i))
		name := nodeInputName(input)
		if kind == graph.TreeByIndex {
			name = fmt.Sprint(i, ": ", name)
		}
		a.nodeInputFields(n, i, nodeListRow(name))
		if nodeRemoveButton() {
			a.nodeEdit("Remove input", func(s editor.NodeEdit) error { return s.RemoveInput(n.Name, i) })
		}
		imgui.PopID()
	}
	if clip, ok := a.nodeClipButton("+ Add input"); ok {
		a.nodeTakeClip(n.Name, clip, graph.Position{})
	}
}

// nodeListRow starts a line of a list with a name, cut to fit. It returns the room before a nodeRemoveButton.
func nodeListRow(name string) float32 {
	column, at := imgui.ContentRegionAvail().X*0.42, imgui.CursorScreenPos()
	imgui.PushClipRect(at, at.Add(vec(column-em(0.3), imgui.FrameHeight())), true)
	imgui.WindowDrawList().AddTextVec2(at.Add(vec(0, (imgui.FrameHeight()-em(1))/2)), ink(textColour, 1), label(name))
	imgui.PopClipRect()
	imgui.Dummy(vec(column, imgui.FrameHeight()))
	imgui.SameLineV(0, 0)
	return imgui.ContentRegionAvail().X - imgui.FrameHeight() - em(0.25)
}

func nodeRemoveButton() bool {
	imgui.SameLineV(0, em(0.25))
	defer tip("Remove")
	return imgui.ButtonV("×", vec(imgui.FrameHeight(), 0))
}

// nodeClipButton asks for a clip when it is clicked, and takes one that is dropped on it.
func (a *app) nodeClipButton(caption string) (clip string, picked bool) {
	if imgui.ButtonV(caption, vec(-1, 0)) {
		imgui.OpenPopupStr(caption)
	}
	if imgui.BeginDragDropTarget() {
		clip, picked = a.playback.dragged, imgui.AcceptDragDropPayload("clip").CData != nil
		imgui.EndDragDropTarget()
	}
	if imgui.BeginPopup(caption) {
		clip, picked = a.pickClip("")
		imgui.EndPopup()
	}
	return clip, picked
}

func (a *app) nodeInputFields(n *graph.Node, i int, width float32) {
	input, kind := n.Children[i], editor.NodeKind(n)
	imgui.SetNextItemWidth(width)
	switch axes := editor.KindAxes(kind); {
	case axes > 0:
		if point, ok := nodePointField(input, axes, width); ok {
			a.nodeChange("Move point", n, func(n *graph.Node) { n.Children[i].Point = point })
		}
	case kind == graph.TreeDirect:
		a.nodeTreeParameter("##parameter", n, i)
	case kind == graph.TreeByIndex:
		if seconds, ok := numberField("##time", input.BlendTime, 0.01, 0, 3600); ok {
			a.nodeChange("Change blend time", n, func(n *graph.Node) { n.Children[i].BlendTime = max(seconds, 0) })
		}
		tip("The seconds over which this input fades in.")
	default:
		a.nodeWeightFields(n, i, width)
	}
}

func (a *app) nodeWeightFields(n *graph.Node, i int, width float32) {
	input := n.Children[i]
	if input.WeightParameter == "" {
		imgui.SetNextItemWidth(em(2.75))
		if weight, ok := numberField("##weight", nodeOrOne(input.Weight), 0.01, 0, 1000); ok {
			a.nodeChange("Change weight", n, func(n *graph.Node) { n.Children[i].Weight = nodeUnlessOne(max(weight, 0)) })
		}
		imgui.SameLineV(0, em(0.25))
		imgui.SetNextItemWidth(width - em(3))
	}
	a.nodeParameterField("##source", input.WeightParameter, "Constant", graph.Float, func(name string) func(*graph.Definition) error {
		return editor.EditNodes(a.layer, a.openState, func(s editor.NodeEdit) error {
			return s.Change(n.Name, func(n *graph.Node) { n.Children[i].WeightParameter = name })
		})
	})
}
