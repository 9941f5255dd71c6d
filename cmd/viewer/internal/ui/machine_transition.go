//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// A transitionForm edits a copy of a transition.
type transitionForm struct {
	machineForm
	app        *app
	layer      *graph.Layer
	transition graph.Transition
	removed    []int // the path of a condition
}

func (a *app) transitionInspector(d *editor.Diagram, index int) {
	form := &transitionForm{app: a, layer: &d.Layer, transition: editor.CopyTransition(d.Layer.Transitions[index])}
	f, t := &form.machineForm, &form.transition
	imgui.SeparatorText("Transition")
	a.machineFaultNotes(transitionPart(index))
	machineSet(f, "Rename transition", &t.Name)(nameField(row("Name"), t.Name))
	var sources, destinations []string
	for _, box := range d.Boxes {
		if editor.CheckTransition(box.Name, t.To) == nil {
			sources = append(sources, box.Name)
		}
		if editor.CheckTransition(t.From, box.Name) == nil {
			destinations = append(destinations, box.Name)
		}
	}
	machineSet(f, "Change source", &t.From)(choiceField(row("From"), t.From, sources))
	machineSet(f, "Change destination", &t.To)(choiceField(row("To"), t.To, destinations))
	imgui.SeparatorText("When")
	note(faintColour, "Taken "+editor.When(t)+".")
	form.conditions(t.Conditions, nil)
	if c, added := form.newCondition("Add condition"); added {
		editor.AddCondition(&d.Layer, t, c)
	}
	if form.removed != nil {
		t.Conditions, f.change = editor.RemoveCondition(t.Conditions, form.removed), "Remove condition"
	}
	form.timing()
	row("Blend factor")
	if status := a.machineStatus(); status.TransitionIndex == index {
		imgui.ProgressBarV(float32(status.Fade), vec(-1, 0), fmt.Sprintf("%.2f", status.Fade))
	} else {
		imgui.ProgressBarV(0, vec(-1, 0), "not fading")
	}
	if f.change != "" {
		a.machineEdit(f.change, func(l *graph.Layer) error {
			l.Transitions[index] = *t
			return nil
		})
	}
}

func (form *transitionForm) timing() {
	f, t := &form.machineForm, &form.transition
	number := func(caption string, target *float64, step, lo, hi float64, help string) {
		value, changed := numberField(row(caption), *target, step, lo, hi)
		machineSet(f, "Change "+strings.ToLower(caption), target)(value, changed)
		tip(help)
	}
	const endless = 1e6
	number("Exit time", &t.ExitTime, 0.005, 0, endless, "Wait until this point of the state that is left, in cycles. 0 does not wait.")
	number("Priority", &t.Priority, 0.05, 0, 0, "Of the transitions that are due, the lowest is taken.")
	if t.From == graph.Any || t.From == t.To || t.Self {
		machineSet(f, "Change self", &t.Self)(machineCheck(row("To itself"), t.Self))
		tip("Allow it when its destination already plays, which then starts afresh")
	}
	imgui.SeparatorText("Fade")
	number("Time", &t.Time, 0.005, 0, endless, "The fade's length, in seconds")
	number("Elapsed", &t.Elapsed, 0.005, 0, endless, "Seconds of the fade that count as gone when it starts")
	number("Offset", &t.Offset, 0.005, 0, 1, "The phase, from 0 to 1, at which the destination starts")
	machineSet(f, "Change interruption", &t.Interruption)(machineChoice(row("Interruption"), cmp.Or(t.Interruption, graph.InterruptNone), []machineOption[graph.Interruption]{
		{graph.InterruptNone, "None"}, {graph.InterruptPrevious, "By the source"}, {graph.InterruptNext, "By the destination"},
		{graph.InterruptPreviousThenNext, "Source, then destination"}, {graph.InterruptNextThenPrevious, "Destination, then source"},
	}))
	tip("Whose transitions may cut the fade short")
	machineSet(f, "Change sync", &t.Sync)(machineCheck(row("Sync"), t.Sync))
	tip("Keep both states in step through the fade, as from a walk to a run")
}

// newCondition is a button that offers every kind of condition.
func (form *transitionForm) newCondition(caption string) (c graph.Condition, added bool) {
	a := form.app
	if imgui.Button(caption) {
		imgui.OpenPopupStr("new condition")
	}
	a.landmark(caption)
	if !imgui.BeginPopup("new condition") {
		return c, false
	}
	defer imgui.EndPopup()
	for i, p := range a.studio.Doc.Graph().Parameters {
		imgui.PushIDInt(int32(i))
		if a.machineItem(label(p.Name), strings.ToLower(string(p.Type)), true) {
			c, added = editor.ConditionOn(p), true
		}
		imgui.PopID()
	}
	imgui.Separator()
	for _, kind := range []graph.ParameterType{graph.Float, graph.Int, graph.Bool, graph.Trigger} {
		// With one label, the parameter and its condition undo together.
		if a.machineItem("New "+strings.ToLower(string(kind))+" parameter", "", true) &&
			a.edit("Add condition", func(def *graph.Definition) error { return editor.AddParameter(def, kind) }) {
			parameters := a.studio.Doc.Graph().Parameters
			c, added = editor.ConditionOn(parameters[len(parameters)-1]), true
		}
	}
	imgui.Separator()
	if clip := editor.LikelyClip(form.layer, form.transition.From); a.machineItem("A clip has ended", "", clip != "") {
		c, added = graph.Condition{Ended: clip}, true
	}
	if added {
		form.change = "Add condition"
	}
	return c, added
}

func (form *transitionForm) conditions(list []graph.Condition, path []int) {
	for i := range list {
		imgui.PushIDInt(int32(i))
		form.condition(&list[i], append(slices.Clone(path), i))
		imgui.PopID()
	}
}

func (form *transitionForm) condition(c *graph.Condition, path []int) {
	f, buttons := &form.machineForm, em(2.2)
	if c.Invert {
		imgui.AlignTextToFramePadding()
		note(activeColour, "not")
		imgui.SameLine()
	}
	operands, word := editor.Operands(c)
	imgui.SetNextItemWidth(-buttons)
	switch {
	case operands != nil:
		if word, changed := machineChoice("##group", word, conditionGroups()); changed {
			group := editor.Join(word, *operands)
			c.And, c.Or, c.Xor, f.change = group.And, group.Or, group.Xor, "Change condition"
		}
	case c.Not != nil:
		imgui.AlignTextToFramePadding()
		text("The opposite of")
	case c.Ended != "":
		imgui.AlignTextToFramePadding()
		text("End of")
		imgui.SameLine()
		imgui.SetNextItemWidth(-buttons)
		machineSet(f, "Change condition", &c.Ended)(choiceField("##ended", c.Ended, editor.PlayedClips(form.layer)))
	default:
		form.comparison(c, imgui.ContentRegionAvail().X-buttons)
	}
	imgui.SameLine()
	form.conditionMenu(c, path)
	imgui.IndentV(em(0.9))
	if operands, _ := editor.Operands(c); operands != nil {
		form.conditions(*operands, path)
		if operand, added := form.newCondition("Add to group"); added {
			*operands = append(*operands, operand)
		}
	} else if c.Not != nil {
		imgui.PushIDStr("not")
		form.condition(c.Not, append(slices.Clone(path), 0))
		imgui.PopID()
	}
	imgui.UnindentV(em(0.9))
}

func conditionGroups() []machineOption[string] {
	return []machineOption[string]{{"and", "All of (and)"}, {"or", "Any of (or)"}, {"xor", "An odd number of (xor)"}}
}

func (form *transitionForm) conditionMenu(c *graph.Condition, path []int) {
	if imgui.Button("…") {
		imgui.OpenPopupStr("condition")
	}
	tip("Invert, group or remove")
	if !imgui.BeginPopup("condition") {
		return
	}
	defer imgui.EndPopup()
	if imgui.MenuItemBoolV("Invert (not)", "", c.Invert, true) {
		c.Invert, form.change = !c.Invert, "Invert condition"
	}
	if imgui.BeginMenu("Put in a group") {
		for _, group := range conditionGroups() {
			if imgui.MenuItemBool(group.words) {
				*c, form.change = editor.Join(group.value, []graph.Condition{*c}), "Group condition"
			}
		}
		imgui.EndMenu()
	}
	if imgui.MenuItemBool("Remove") {
		form.removed = path
	}
}

// comparison shows a parameter, a predicate and a value in one line of a width.
func (form *transitionForm) comparison(c *graph.Condition, width float32) {
	const change = "Change condition"
	f, parameters := &form.machineForm, form.app.studio.Doc.Graph().Parameters
	var names []string
	var kind graph.ParameterType
	for _, p := range parameters {
		if names = append(names, p.Name); p.Name == c.Parameter {
			kind = p.Type
		}
	}
	gap, sign, value := em(0.2), em(3), em(3.6)
	imgui.SetNextItemWidth(max(width-sign-value-2*gap, em(2)))
	if name, changed := choiceField("##parameter", c.Parameter, names); changed {
		p := parameters[slices.Index(names, name)]
		if fresh := editor.ConditionOn(p); p.Type != kind {
			c.Predicate, c.Value = fresh.Predicate, fresh.Value
		}
		c.Parameter, f.change = name, change
	}
	var signs []machineOption[graph.Predicate]
	for _, p := range []graph.Predicate{graph.Equal, graph.NotEqual, graph.Greater, graph.GreaterOrEqual, graph.Less, graph.LessOrEqual} {
		signs = append(signs, machineOption[graph.Predicate]{p, editor.Sign(p)})
	}
	imgui.SameLineV(0, gap)
	imgui.SetNextItemWidth(sign)
	machineSet(f, change, &c.Predicate)(machineChoice("##predicate", cmp.Or(c.Predicate, graph.Equal), signs))
	imgui.SameLineV(0, gap)
	number, isNumber := c.Value.(float64)
	if kind == graph.Bool || kind == graph.Trigger {
		on := c.Value != false && (!isNumber || number != 0)
		if imgui.ButtonV(fmt.Sprint(on, "###value"), vec(value, 0)) {
			c.Value, f.change = !on, change
		}
		return
	}
	if c.Value == true {
		number = 1
	}
	imgui.SetNextItemWidth(value)
	if kind == graph.Int {
		if whole := int32(math.Round(number)); imgui.DragIntV("##value", &whole, 0.05, 0, 0, "%d", 0) {
			c.Value, f.change = float64(whole), change
		}
	} else if number, changed := numberField("##value", number, 0.01, 0, 0); changed {
		c.Value, f.change = number, change
	}
}
