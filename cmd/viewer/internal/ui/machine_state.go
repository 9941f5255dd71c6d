//go:build !headless

package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// A machineForm edits a copy of a state or a transition, and remembers what to call the change.
type machineForm struct{ change string }

// machineSet returns what stores a field's result in the copy.
func machineSet[T any](f *machineForm, change string, target *T) func(T, bool) {
	return func(value T, changed bool) {
		if changed {
			*target, f.change = value, change
		}
	}
}

func machineCheck(id string, on bool) (bool, bool) {
	changed := imgui.Checkbox(id, &on)
	return on, changed
}

// A machineOption is a value with the words that the user knows it by.
type machineOption[T comparable] struct {
	value T
	words string
}

func machineChoice[T comparable](id string, value T, options []machineOption[T]) (T, bool) {
	shown, words := "?", make([]string, len(options))
	for i, option := range options {
		if words[i] = option.words; option.value == value {
			shown = option.words
		}
	}
	if chosen, changed := choiceField(id, shown, words); changed {
		return options[slices.Index(words, chosen)].value, true
	}
	return value, false
}

func (a *app) stateInspector(d *editor.Diagram, index int) {
	s, f := editor.CopyState(d.Layer.States[index]), &machineForm{}
	if editor.IsMarker(s.Name) {
		imgui.SeparatorText(s.Name)
		note(faintColour, markerMeaning(s.Name))
		a.stateTransitions(d, s.Name)
		return
	}
	imgui.SeparatorText("State")
	a.machineFaultNotes(statePart(s.Name))
	name, renamed := nameField(row("Name"), s.Name)
	a.statePlayback(f, &s)
	if imgui.Button("Open nodes") {
		a.openState = s.Name
	}
	tip("Blend several clips in this state")
	imgui.SameLine()
	imgui.BeginDisabledV(d.Entry == s.Name)
	if imgui.Button("Set as entry") {
		a.machineSetEntry(s.Name)
	}
	imgui.EndDisabled()
	a.stateTransitions(d, s.Name)
	imgui.SeparatorText("Actions")
	a.stateActions(f, "On entering", &s.OnEnter, &d.Layer, s.Name)
	a.stateActions(f, "On leaving", &s.OnLeave, &d.Layer, s.Name)
	if f.change != "" {
		a.machineEdit(f.change, func(l *graph.Layer) error {
			l.States[index] = s
			return nil
		})
	}
	if renamed {
		a.machineRename(s.Name, name)
	}
}

func (a *app) statePlayback(f *machineForm, s *graph.State) {
	if s.Tree == nil && s.Root == "" {
		machineSet(f, "Change clip", &s.Clip)(a.clipField(row("Clip"), cmp.Or(s.Clip, s.Name)))
	}
	if len(s.Nodes) > 0 {
		var nodes []string
		for _, n := range s.Nodes {
			nodes = append(nodes, n.Name)
		}
		if root, changed := choiceField(row("Root node"), s.Root, nodes); changed && a.report(s.SetRoot(root)) {
			f.change = "Set root node"
		}
	}
	if speed, changed := numberField(row("Speed"), *cmp.Or(s.Speed, new(1.0)), 0.01, 0, 0); changed {
		s.Speed, f.change = &speed, "Change speed"
	}
	tip("A negative speed plays backward")
	numbers := []string{""}
	for _, p := range a.studio.Doc.Graph().Parameters {
		if p.Type != graph.Bool && p.Type != graph.Trigger {
			numbers = append(numbers, p.Name)
		}
	}
	machineSet(f, "Change speed parameter", &s.SpeedParameter)(choiceField(row("Speed times"), s.SpeedParameter, numbers))
	tip("A parameter that multiplies the speed")
	machineSet(f, "Change root motion", &s.RootMotion)(machineChoice(row("Root motion"), s.RootMotion, []machineOption[graph.RootMotion]{
		{graph.AsAuthored, "As authored"}, {graph.InPlace, "In place"}, {graph.Pinned, "Pinned"},
		{graph.Travel, "Travel"}, {graph.TravelAndTurn, "Travel and turn"},
	}))
	tip("What becomes of the hips' travel. Travel takes it out of the pose and reports it to the game.")
	loop, changed := machineCheck(row("Loop"), !s.Once)
	machineSet(f, "Change loop", &s.Once)(!loop, changed)
	machineSet(f, "Change resume", &s.Resume)(machineCheck(row("Resume"), s.Resume))
	tip("Carry on from where the state was last left")
}

// stateTransitions lists the ways out, which also reaches those that lead nowhere and have no arrow.
func (a *app) stateTransitions(d *editor.Diagram, name string) {
	listed := false
	for i := range d.Layer.Transitions {
		t := &d.Layer.Transitions[i]
		if t.From != name {
			continue
		}
		if !listed {
			imgui.SeparatorText("Transitions")
		}
		listed = true
		imgui.PushIDInt(int32(i))
		if imgui.SelectableBool(label("→ " + t.To + ", " + editor.When(t))) {
			a.machine.selected = transitionPart(i)
		}
		imgui.PopID()
	}
}

func (a *app) stateActions(f *machineForm, caption string, actions *[]graph.Action, l *graph.Layer, state string) {
	imgui.PushIDStr(caption)
	defer imgui.PopID()
	if row(caption); imgui.Button("Add action") {
		*actions, f.change = append(*actions, graph.Action{Type: graph.Rewind, Clip: editor.LikelyClip(l, state)}), "Add action"
	}
	for i := 0; i < len(*actions); i++ {
		action := &(*actions)[i]
		imgui.PushIDInt(int32(i))
		imgui.SetNextItemWidth(em(8))
		machineSet(f, "Change action", &action.Type)(machineChoice("##type", action.Type, []machineOption[graph.ActionType]{
			{graph.Rewind, "Rewind"}, {graph.Enable, "Enable"}, {graph.Disable, "Disable"}, {graph.EnableRandom, "Enable one of"},
		}))
		imgui.SameLine()
		imgui.SetNextItemWidth(-em(2))
		if action.Type == graph.EnableRandom || len(action.Clips) > 0 {
			stateActionChoices(f, action, editor.PlayedClips(l))
		} else {
			machineSet(f, "Change action", &action.Clip)(choiceField("##clip", action.Clip, editor.PlayedClips(l)))
		}
		if imgui.SameLine(); imgui.Button("×") {
			*actions, f.change = slices.Delete(*actions, i, i+1), "Remove action"
		}
		imgui.PopID()
	}
}

// stateActionChoices ticks several clips.
func stateActionChoices(f *machineForm, action *graph.Action, played []string) {
	chosen := slices.DeleteFunc(append([]string{action.Clip}, action.Clips...), func(clip string) bool { return clip == "" })
	if !imgui.BeginCombo("##clips", label(cmp.Or(strings.Join(chosen, ", "), "(none)"))) {
		return
	}
	defer imgui.EndCombo()
	for i, clip := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(played, chosen)))) {
		imgui.PushIDInt(int32(i))
		if on, changed := machineCheck(label(clip), slices.Contains(chosen, clip)); changed {
			if chosen = slices.DeleteFunc(chosen, func(other string) bool { return other == clip }); on {
				chosen = append(chosen, clip)
			}
			action.Clip, action.Clips, f.change = "", chosen, "Change action"
		}
		imgui.PopID()
	}
}
