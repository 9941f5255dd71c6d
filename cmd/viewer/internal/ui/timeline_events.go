//go:build !headless

package ui

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/cmd/viewer/internal/studio"
	"github.com/throng/throng/graph"
)

func (t *timelinePanel) addEvent(head studio.Playhead, seconds float64) {
	s := t.studio
	s.Paused = true
	t.open = t.edit("Add an event", func(def *graph.Definition) error {
		t.event = len(def.Events)
		return editor.AddEvent(def, s.Rig, head.Clip, s.ClipName(head.Clip), seconds)
	})
	t.added = t.open
}

func (t *timelinePanel) changeEvent(step string, change func(*graph.ClipEvent)) {
	t.edit(step, func(def *graph.Definition) error { return editor.ChangeEvent(def, t.event, change) })
}

func (t *timelinePanel) drawEventForm(m *studio.Monitor, head studio.Playhead, playing bool) {
	if t.open && !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		t.open = false
		imgui.OpenPopupStr("event")
		t.formAt = vec(max(min(imgui.MousePos().X-em(9.5), imgui.ItemRectMax().X-em(19)), imgui.ItemRectMin().X), imgui.WindowPos().Y)
	}
	imgui.SetNextWindowPosV(t.formAt, imgui.CondAlways, vec(0, 1))
	imgui.SetNextWindowSize(vec(em(19), 0))
	if !imgui.BeginPopup("event") {
		return
	}
	defer imgui.EndPopup()
	def := t.studio.Doc.Graph()
	if !playing || !slices.Contains(editor.EventsOn(def, t.studio.Rig, head.Clip), t.event) {
		imgui.CloseCurrentPopup() // an undo has removed the event
		return
	}
	t.drawEventFields(m, def.Events[t.event], head)
	if imgui.Button("Done") || imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) {
		imgui.CloseCurrentPopup()
	}
	if imgui.SameLine(); imgui.Button("Remove") {
		t.edit("Remove an event", func(def *graph.Definition) error { return editor.RemoveEvent(def, t.event) })
		imgui.CloseCurrentPopup()
	}
}

// drawEventFields applies text as it is typed, since a click outside closes the form at once.
func (t *timelinePanel) drawEventFields(m *studio.Monitor, e graph.ClipEvent, head studio.Playhead) {
	id := row("Name")
	if imgui.IsWindowAppearing() && t.added {
		t.added = false
		imgui.SetKeyboardFocusHere()
	}
	if imgui.InputTextWithHint(id, "", &e.Name, imgui.InputTextFlagsAutoSelectAll, nil) {
		t.changeEvent("Rename an event", func(to *graph.ClipEvent) { to.Name = e.Name })
	}
	if seconds, changed := numberField(row("Time"), e.Time, 0.002, 0, head.Duration); changed {
		t.changeEvent("Move an event", func(to *graph.ClipEvent) { to.Time = editor.EventTime(seconds, t.studio.Rig.Clips[head.Clip]) })
		t.report(m.Scrub(t.layer, seconds))
	}
	kinds := []namedValue[graph.ClipEventKind]{{graph.CustomEvent, "Custom"}, {graph.SoundEvent, "Sound"}, {graph.ParticleEvent, "Particle"}}
	if kind, changed := namedChoiceField(row("Kind"), cmp.Or(e.Kind, graph.CustomEvent), kinds); changed {
		t.changeEvent("Change an event's kind", func(to *graph.ClipEvent) { to.Kind = kind })
	}
	if imgui.InputTextWithHint(row("Payload"), "Text for your game", &e.Payload, 0, nil) {
		t.changeEvent("Change an event's payload", func(to *graph.ClipEvent) { to.Payload = e.Payload })
	}
}

func eventColour(kind graph.ClipEventKind) uint32 {
	return cmp.Or(map[graph.ClipEventKind]uint32{graph.SoundEvent: entryColour, graph.ParticleEvent: 0xc58af0}[kind], activeColour)
}
