//go:build !headless

package ui

import (
	"fmt"
	"maps"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// A maskPanel shows the skeleton as a tree, with a tick on each joint that the open layer moves.
type maskPanel struct {
	*workspace
	open *location

	search string
	alone  bool // changes leave the joints' children as they are

	// These follow the model.
	joints   []graph.Joint
	children map[int][]int // the roots are under -1
	selected map[int]bool

	// These follow the layer.
	layer *graph.Layer
	moved []bool
	lost  []string // paths in the mask that name no joint of this model
}

func (m *maskPanel) draw(l *graph.Layer) {
	m.follow(l, m.studio.Rig)
	moved := len(slices.DeleteFunc(slices.Clone(m.moved), func(moved bool) bool { return !moved }))
	imgui.SeparatorText(fmt.Sprintf("Mask: moves %d of %d joints", moved, len(m.joints)))
	for i, path := range m.lost {
		imgui.PushIDInt(int32(i))
		if imgui.SmallButton("Forget") {
			m.open.changeLayer("Change mask", func(l *graph.Layer) { delete(l.Mask, path); delete(l.Exclude, path) })
		}
		imgui.SameLine()
		note(faultColour, path)
		imgui.PopID()
	}
	m.drawButtons()
	imgui.SetNextItemWidth(-1)
	imgui.InputTextWithHint("##joint search", "Search joints", &m.search, imgui.InputTextFlagsEscapeClearsAll, nil)
	if imgui.BeginChildStrV("joints", vec(0, max(imgui.ContentRegionAvail().Y, em(12))), imgui.ChildFlagsBorders, imgui.WindowFlagsHorizontalScrollbar) {
		imgui.PushStyleVarFloat(imgui.StyleVarIndentSpacing, em(0.6))
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, vec(em(0.3), em(0.15)))
		m.drawJoints()
		imgui.PopStyleVarV(2)
	}
	imgui.EndChild()
}

func (m *maskPanel) drawButtons() {
	imgui.BeginDisabledV(len(m.selected) == 0)
	for i, caption := range []string{"Include", "Exclude"} {
		if imgui.Button(caption) {
			m.setMoved(slices.Collect(maps.Keys(m.selected)), i == 0)
		}
		tip("Acts on the selected joints. Ctrl-click to select several.")
		imgui.SameLine()
	}
	imgui.EndDisabled()
	children := !m.alone
	imgui.Checkbox("With children", &children)
	m.alone = !children
	if imgui.Button("Include all") {
		m.open.changeLayer("Change mask", func(l *graph.Layer) { l.Mask, l.Exclude = nil, nil })
	}
	if imgui.SameLine(); imgui.Button("Exclude all") {
		m.open.changeLayer("Change mask", func(l *graph.Layer) { l.Mask, l.Exclude = graph.Mask{}, nil })
	}
}

func (m *maskPanel) setMoved(joints []int, include bool) {
	m.edit("Change mask", editor.EditLayer(m.open.layer, func(_ *graph.Definition, l *graph.Layer) error {
		return editor.SetJointsMoved(l, m.studio.Rig, joints, !m.alone, include)
	}))
}

// drawJoints shows the tree, or during a search the matches alone.
func (m *maskPanel) drawJoints() {
	if !slices.ContainsFunc(m.joints, func(joint graph.Joint) bool { return matches(joint.Name, m.search) }) {
		note(faintColour, "No joint has that in its name.")
	}
	for i, joint := range m.joints {
		if m.search == "" && joint.Parent < 0 || m.search != "" && matches(joint.Name, m.search) {
			m.drawJoint(i, imgui.CursorScreenPos().X)
		}
	}
}

// drawJoint is a row with its tick at the left edge, so that the ticks make a column at any depth.
func (m *maskPanel) drawJoint(joint int, edge float32) {
	imgui.PushIDInt(int32(joint))
	defer imgui.PopID()
	at, moved := imgui.CursorScreenPos(), m.moved[joint]
	imgui.SetCursorScreenPos(vec(edge, at.Y))
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, vec(0, 0))
	if imgui.Checkbox("##moved", &moved) {
		m.setMoved([]int{joint}, moved)
	}
	imgui.SameLineV(0, at.X-edge+em(0.3))
	flags, colour := imgui.TreeNodeFlagsOpenOnArrow|imgui.TreeNodeFlagsDefaultOpen|imgui.TreeNodeFlagsSpanAvailWidth, shade(textColour, 1)
	if len(m.children[joint]) == 0 || m.search != "" {
		flags |= imgui.TreeNodeFlagsLeaf
	}
	if m.selected[joint] {
		flags |= imgui.TreeNodeFlagsSelected
	}
	if !moved {
		colour = shade(faultColour, 0.85)
	}
	imgui.PushStyleColorVec4(imgui.ColText, colour)
	open := imgui.TreeNodeExStrV(label(m.joints[joint].Name), flags)
	imgui.PopStyleColor()
	imgui.PopStyleVar()
	if imgui.IsItemClicked() && !imgui.IsItemToggledOpen() {
		m.click(joint, imgui.CurrentIO().KeyCtrl())
	}
	if !open {
		return
	}
	if m.search == "" {
		for _, child := range m.children[joint] {
			m.drawJoint(child, edge)
		}
	}
	imgui.TreePop()
}

func (m *maskPanel) follow(l *graph.Layer, rig graph.Rig) {
	if m.selected == nil || !slices.Equal(m.joints, rig.Joints) {
		m.joints, m.children, m.selected, m.layer = rig.Joints, map[int][]int{}, map[int]bool{}, nil
		for i, joint := range rig.Joints {
			m.children[int(joint.Parent)] = append(m.children[int(joint.Parent)], i)
		}
	}
	if m.layer != l {
		m.layer = l
		m.moved, m.lost = editor.MovedJoints(l, rig)
	}
}

func (m *maskPanel) click(joint int, several bool) {
	switch {
	case !several:
		m.selected = map[int]bool{joint: true}
	case m.selected[joint]:
		delete(m.selected, joint)
	default:
		m.selected[joint] = true
	}
}
