//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// layerShown returns the open layer, or nil if the graph has none. An undo may have taken the one that was open.
func (a *app) layerShown() *graph.Layer {
	def := a.studio.Doc.Graph()
	a.layerSelect(max(min(a.layer, len(def.Layers)-1), 0))
	return editor.LayerAt(def, a.layer)
}

func (a *app) layerSelect(layer int) {
	if layer != a.layer {
		a.layer, a.openState = layer, ""
	}
}

func (a *app) layerChange(what string, change func(*graph.Layer)) {
	a.edit(what, editor.EditLayer(a.layer, func(_ *graph.Definition, l *graph.Layer) error { change(l); return nil }))
}

// layerTools is one row of the toolbar.
func (a *app) layerTools() {
	imgui.PushIDStr("layer tools")
	defer imgui.PopID()
	a.layerPicker()
	a.layerAdder()
	count, gap := len(a.studio.Doc.Graph().Layers), em(0.15)
	tool := func(enabled bool, help string, button func() bool) bool {
		imgui.SameLineV(0, gap)
		imgui.BeginDisabledV(!enabled)
		defer imgui.EndDisabled()
		defer tip(help)
		return button()
	}
	if tool(count > 0, "Remove this layer", func() bool { return imgui.ButtonV("–", vec(imgui.FrameHeight(), 0)) }) {
		a.edit("Remove layer", editor.RemoveLayer(a.layer))
		a.openState = ""
	}
	if tool(a.layer+1 < count, "Raise this layer over the next", func() bool { return imgui.ArrowButton("raise", imgui.DirUp) }) {
		a.layerMove(a.layer + 1)
	}
	if tool(a.layer > 0, "Lower this layer", func() bool { return imgui.ArrowButton("lower", imgui.DirDown) }) {
		a.layerMove(a.layer - 1)
	}
	if tool(count > 0, "Show this layer's name, weight, blend and mask in the inspector", func() bool { return imgui.Button("Settings") }) {
		a.openState, a.machine.selected = "", machinePart{} // which leaves the inspector to the layer
	}
	a.layerShown()
}

func (a *app) layerMove(to int) {
	if a.edit("Reorder layers", editor.MoveLayer(a.layer, to)) {
		a.layer = to
	}
}

func (a *app) layerPicker() {
	shown := "No layers"
	if l := a.layerShown(); l != nil {
		shown = label(l.Name)
	}
	imgui.SetNextItemWidth(em(8))
	if !imgui.BeginComboV("##layer", shown, imgui.ComboFlagsHeightLarge) {
		tip("The layer to edit. Higher layers play over lower ones.")
		return
	}
	for i, l := range slices.Backward(a.studio.Doc.Graph().Layers) {
		colour := uint32(textColour)
		if slices.ContainsFunc(a.studio.Faults, func(f graph.Fault) bool { return f.Layer == i }) {
			colour = faultColour
		}
		imgui.PushStyleColorVec4(imgui.ColText, shade(colour, 1))
		if imgui.SelectableBoolV(fmt.Sprint(label(l.Name), " ##", i), i == a.layer, 0, vec(0, 0)) {
			a.layerSelect(i)
		}
		imgui.PopStyleColor()
	}
	imgui.EndCombo()
}

func (a *app) layerAdder() {
	imgui.SameLineV(0, em(0.15))
	if imgui.ButtonV("+", vec(imgui.FrameHeight(), 0)) {
		imgui.OpenPopupStr("add")
	}
	if tip("Add a layer"); !imgui.BeginPopup("add") {
		return
	}
	defer imgui.EndPopup()
	add := func(change func(*graph.Definition) error) {
		if a.edit("Add layer", change) {
			a.layerSelect(len(a.studio.Doc.Graph().Layers) - 1)
		}
	}
	if imgui.MenuItemBool("State machine") {
		add(func(d *graph.Definition) error { return editor.AddLayer(d, graph.Layer{Name: "Layer"}) })
	}
	for axes := 1; axes <= 2; axes++ {
		if imgui.BeginMenu(fmt.Sprint(axes, "D blend space")) {
			if clip, ok := a.pickClip(""); ok {
				add(func(d *graph.Definition) error { return editor.AddSpaceLayer(d, axes, clip) })
			}
			imgui.EndMenu()
		}
	}
	if imgui.MenuItemBool("Driven by code") {
		add(func(d *graph.Definition) error {
			return editor.AddLayer(d, graph.Layer{Name: "Code", CodeDriven: true})
		})
	}
	tip("Where the clips that a game starts with SetState play.")
}

func (a *app) layerInspector() {
	l := a.layerShown()
	if l == nil {
		note(faintColour, "The graph has no layers. Add one with + in the toolbar.")
		return
	}
	imgui.PushIDStr(fmt.Sprint("layer ", a.layer))
	defer imgui.PopID()
	imgui.SeparatorText("Layer")
	a.layerComplaints(faultColour, a.studio.Faults)
	a.layerComplaints(activeColour, a.studio.Warnings)
	if name, ok := nameField(row("Name"), l.Name); ok {
		a.edit("Rename layer", editor.RenameLayer(a.layer, name))
	}
	if weight := float32(nodeOrOne(l.Weight)); imgui.SliderFloatV(row("Weight"), &weight, 0, 1, "%.2f", imgui.SliderFlagsAlwaysClamp) {
		a.layerChange("Change layer weight", func(l *graph.Layer) { l.Weight = nodeUnlessOne(decimal(weight)) })
	}
	a.layerBlendRows(l)
	a.layerEventRow(l)
	if l.Space != nil {
		a.layerSpace(l.Space)
	}
	a.maskPanel(l)
}

func (a *app) layerComplaints(colour uint32, all []graph.Fault) {
	for _, f := range all {
		if f.Layer == a.layer && f.State < 0 && f.Transition < 0 {
			note(colour, f.Message)
		}
	}
}

func (a *app) layerBlendRows(l *graph.Layer) {
	additive := strings.EqualFold(string(l.BlendType), string(graph.Additive))
	row("Blend")
	if imgui.RadioButtonBool("Overwrite", !additive) {
		a.layerChange("Change blend type", func(l *graph.Layer) { l.BlendType, l.ReferenceClip, l.ReferenceTime = "", "", 0 })
	}
	imgui.SameLine()
	if imgui.RadioButtonBool("Additive", additive) {
		a.layerChange("Change blend type", func(l *graph.Layer) { l.BlendType = graph.Additive })
	}
	if tip("Adds how far the layer's pose is from a reference pose."); !additive {
		return
	}
	id := row("Reference")
	if l.ReferenceClip != "" {
		imgui.SetNextItemWidth(-imgui.FrameHeight() - em(0.25))
	}
	if clip, ok := a.clipField(id, cmp.Or(l.ReferenceClip, "(rest pose)")); ok {
		a.layerChange("Change reference", func(l *graph.Layer) { l.ReferenceClip = clip })
	}
	if l.ReferenceClip == "" {
		return
	}
	if nodeRemoveButton() {
		a.layerChange("Change reference", func(l *graph.Layer) { l.ReferenceClip, l.ReferenceTime = "", 0 })
	}
	if seconds, ok := numberField(row("At second"), l.ReferenceTime, 0.01, 0, 3600); ok {
		a.layerChange("Change reference time", func(l *graph.Layer) { l.ReferenceTime = max(seconds, 0) })
	}
}

func (a *app) layerEventRow(l *graph.Layer) {
	policies := []graph.EventPolicy{graph.FireHeaviest, graph.FireLightest, graph.FireWeighted, graph.FireAll}
	captions, usual := []string{"The heaviest clip", "The lightest clip", "Clips with weight", "All clips"}, graph.FireHeaviest
	if l.Space != nil {
		usual = graph.FireAll
	}
	shown := string(cmp.Or(l.FireEvents, usual))
	if i := slices.Index(policies, graph.EventPolicy(strings.ToUpper(shown))); i >= 0 {
		shown = captions[i]
	}
	if caption, ok := choiceField(row("Events from"), shown, captions); ok {
		a.layerChange("Change event policy", func(l *graph.Layer) { l.FireEvents = policies[slices.Index(captions, caption)] })
	}
}

func (a *app) layerSpace(space *graph.BlendSpace) {
	axes := editor.SpaceAxes(space)
	imgui.SeparatorText("Blend space")
	for axis := range axes {
		names := make([]string, axes)
		copy(names, space.Parameters)
		a.nodeParameterField(row(nodeAxisCaption(axis, axes)), names[axis], "Set by code", graph.Float, func(name string) func(*graph.Definition) error {
			return editor.EditLayer(a.layer, func(_ *graph.Definition, l *graph.Layer) error {
				if names[axis], l.Space.Parameters = name, names; name == "" {
					l.Space.Parameters = nil
				}
				return nil
			})
		})
	}
	if seconds, ok := numberField(row("Smoothing"), space.Smoothing, 0.01, 0, 3600); ok {
		a.layerChange("Change smoothing", func(l *graph.Layer) { l.Space.Smoothing = max(seconds, 0) })
	}
	if synced := !space.Unsynced; imgui.Checkbox(row("Keep in step"), &synced) {
		a.layerChange("Change sync", func(l *graph.Layer) { l.Space.Unsynced = !synced })
	}
	a.layerSamples(space, axes)
}

func (a *app) layerSamples(space *graph.BlendSpace, axes int) {
	var shares []float64
	if status, err := a.studio.Stage.Crowd.Space(a.studio.Character(), a.layer); err == nil && a.studio.Live() {
		for _, sample := range status.Samples {
			shares = append(shares, sample.Share)
		}
	}
	move := func(i int, point []float64) {
		a.layerChange("Move sample", func(l *graph.Layer) { l.Space.Samples[i].Point = point })
	}
	if i, point := a.nodePlot(space.Samples, axes, space.Parameters, shares); i >= 0 {
		move(i, point)
	}
	for i, sample := range space.Samples {
		imgui.PushIDInt(int32(i))
		if point, ok := nodePointField(sample, axes, nodeListRow(cmp.Or(sample.Clip, sample.Name))); ok {
			move(i, point)
		}
		if nodeRemoveButton() {
			a.layerChange("Remove sample", func(l *graph.Layer) { l.Space.Samples = slices.Delete(l.Space.Samples, i, i+1) })
		}
		imgui.PopID()
	}
	if clip, ok := a.nodeClipButton("+ Add sample"); ok {
		a.layerChange("Add sample", func(l *graph.Layer) { editor.AddSpaceSample(l.Space, clip) })
	}
}
