//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/cmd/viewer/internal/printable"
	"github.com/throng/throng/cmd/viewer/internal/studio"
	"github.com/throng/throng/graph"
)

type timelineState struct {
	event    int        // the one being dragged or edited, in the document's list
	grabbed  bool       // the button went down on its mark
	dragging bool       // and has moved since
	time     float64    // where the drag has it; the document changes only when it is dropped
	open     bool       // its form should open
	added    bool       // it is new, so its name should take the keyboard
	formAt   imgui.Vec2 // the form's lower left corner, which keeps it off the track
}

func (a *app) timelinePanel() {
	m := a.monitor()
	a.timelineTransport(m)
	head, ok := m.Playhead(a.layer)
	imgui.SameLine()
	imgui.BeginDisabledV(!ok)
	if imgui.Button("Add event") {
		a.timelineAddEvent(head, head.Time)
	}
	imgui.EndDisabled()
	tip("Mark this moment of the clip, for a footstep or a hit. Double-clicking the timeline does too.")
	imgui.SameLine()
	title, reading := "No clip is playing", ""
	if ok {
		title, reading = a.clipsTitle(head.Clip), fmt.Sprintf("%.2f / %.2f s", head.Time, head.Duration)
		if head.State != "" && head.State != title {
			title = head.State + ": " + title
		}
	}
	playbackCaptions(imgui.CursorScreenPos().Add(vec(em(0.3), (imgui.FrameHeight()-em(1))/2)), imgui.ContentRegionAvail().X-em(0.3), title, reading, textColour)
	imgui.NewLine()
	a.timelineTrack(m, head, ok)
	a.timelineEventForm(head, ok)
}

func (a *app) timelineTransport(m *studio.Monitor) {
	s := a.studio
	pressed := func(key imgui.Key, repeat bool) bool {
		return !imgui.CurrentIO().WantTextInput() && imgui.IsKeyPressedBoolV(key, repeat)
	}
	if timelineButton("back", "Back one frame (Left)", -1, -0.35) || pressed(imgui.KeyLeftArrow, true) {
		a.report(m.StepBack(a.layer))
	}
	help, arrow, bars := "Pause (Space)", float32(0), []float32{-0.2, 0.2}
	if s.Paused {
		help, arrow, bars = "Play (Space)", 1, nil
	}
	if timelineButton("play", help, arrow, bars...) || pressed(imgui.KeySpace, false) {
		s.Paused = !s.Paused
	}
	if timelineButton("forward", "Forward one frame (Right)", 1, 0.35) || pressed(imgui.KeyRightArrow, true) {
		a.report(m.StepForward())
	}
	imgui.SetNextItemWidth(em(4.6))
	if imgui.BeginComboV("##speed", fmt.Sprintf("%g×", s.Speed), imgui.ComboFlagsHeightLarge) {
		for _, speed := range []float64{0.05, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4} {
			if imgui.SelectableBoolV(fmt.Sprintf("%g×", speed), speed == s.Speed, 0, vec(0, 0)) {
				s.Speed = speed
			}
		}
		imgui.EndCombo()
	}
	tip("Playback speed")
}

// timelineButton has for its icon an arrow that points left (-1) or right (1), and upright bars.
func timelineButton(id, help string, arrow float32, bars ...float32) bool {
	clicked := imgui.ButtonV("##"+id, vec(em(1.9), imgui.FrameHeight()))
	draw, centre, colour := imgui.WindowDrawList(), imgui.ItemRectMin().Add(imgui.ItemRectMax()).Mul(0.5), ink(textColour, 1)
	at := func(x, y float32) imgui.Vec2 { return centre.Add(vec(em(x), em(y))) }
	if arrow != 0 {
		draw.AddTriangleFilled(at(-0.3*arrow, -0.36*arrow), at(0.32*arrow, 0), at(-0.3*arrow, 0.36*arrow), colour)
	}
	for _, x := range bars {
		draw.AddRectFilled(at(x-0.09, -0.35), at(x+0.09, 0.35), colour)
	}
	tip(help)
	imgui.SameLineV(0, em(0.2))
	return clicked
}

// A timelineRuler maps a clip's seconds to the screen.
type timelineRuler struct {
	from, to imgui.Vec2
	duration float64
}

func (r timelineRuler) x(seconds float64) float32 {
	return r.from.X + (r.to.X-r.from.X)*float32(min(seconds/max(r.duration, 1e-9), 1))
}

func (r timelineRuler) pointer() float64 {
	return r.duration * float64(min(max((imgui.MousePos().X-r.from.X)/max(r.to.X-r.from.X, 1), 0), 1))
}

func (r timelineRuler) drawTicks(draw *imgui.DrawList) {
	if r.duration <= 0 {
		return
	}
	least := r.duration * float64(em(4)/max(r.to.X-r.from.X, 1))
	step := math.Pow(10, math.Ceil(math.Log10(least)))
	if step/5 >= least {
		step /= 5
	} else if step/2 >= least {
		step /= 2
	}
	imgui.PushFont(imgui.CurrentFont(), 11)
	for i := 0.0; i*step <= r.duration; i++ {
		x := float32(int(r.x(i * step)))
		draw.AddLine(vec(x, r.from.Y), vec(x, r.to.Y), ink(nodeColour, 1))
		if caption := strconv.FormatFloat(i*step, 'g', 4, 64); x+imgui.CalcTextSize(caption).X < r.to.X {
			draw.AddTextVec2(vec(x+3, r.from.Y), ink(lineColour, 1), caption)
		}
	}
	imgui.PopFont()
}

func (a *app) timelineTrack(m *studio.Monitor, head studio.Playhead, playing bool) {
	from, room := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	to := from.Add(vec(max(room.X, 1), max(room.Y, em(1.4))))
	imgui.InvisibleButtonV("track", to.Sub(from), imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight)
	draw := imgui.WindowDrawList()
	draw.AddRectFilledV(from, to, ink(canvasColour, 1), em(0.2), 0)
	if !playing {
		return
	}
	r := timelineRuler{from.Add(vec(em(0.5), 0)), to.Sub(vec(em(0.5), 0)), head.Duration}
	draw.PushClipRectV(from, to, true)
	draw.AddRectFilled(from, vec(r.x(head.Time), to.Y), ink(accentColour, 0.04))
	r.drawTicks(draw)
	draw.AddLineV(vec(r.x(head.Time), from.Y), vec(r.x(head.Time), to.Y), ink(accentColour, 1), em(0.14))
	under := a.timelineMarks(draw, r, head.Clip)
	draw.PopClipRect()
	a.timelinePointer(m, r, head, under)
}

// timelineMarks draws a clip's events, and returns the one under the pointer or -1.
func (a *app) timelineMarks(draw *imgui.DrawList, r timelineRuler, clip graph.ClipID) (under int) {
	def, t := a.studio.Doc.Graph(), &a.playback.timeline
	x := func(i int) float32 {
		if t.dragging && t.event == i {
			return r.x(t.time)
		}
		return r.x(def.Events[i].Time)
	}
	marks := editor.EventsOn(def, a.studio.Rig, clip)
	slices.SortStableFunc(marks, func(i, j int) int { return cmp.Compare(x(i), x(j)) })
	under, nearest, size, y := -1, em(0.45), em(0.36), r.to.Y-em(0.5)
	hovered, pointer := imgui.IsItemHovered(), imgui.MousePos()
	imgui.PushFont(imgui.CurrentFont(), 12)
	for n, i := range marks {
		at, colour, end := x(i), ink(timelineEventColour(def.Events[i].Kind), 1), r.to.X
		if gap := max(at-pointer.X, pointer.X-at); hovered && gap <= nearest {
			under, nearest = i, gap
		}
		draw.AddQuadFilled(vec(at, y-size), vec(at+size, y), vec(at, y+size), vec(at-size, y), colour)
		if n+1 < len(marks) {
			end = x(marks[n+1]) - size
		}
		draw.PushClipRectV(vec(at, r.from.Y), vec(max(end, at), r.to.Y), true)
		draw.AddTextVec2(vec(float32(int(at+size*1.5)), float32(int(y-em(0.55)))), colour, printable.Line(def.Events[i].Name))
		draw.PopClipRect()
	}
	imgui.PopFont()
	return under
}

func timelineEventColour(kind graph.ClipEventKind) uint32 {
	return cmp.Or(map[graph.ClipEventKind]uint32{graph.SoundEvent: entryColour, graph.ParticleEvent: 0xc58af0}[kind], activeColour)
}

// timelinePointer scrubs, or drags a mark with the pose following it, or opens the mark that is clicked.
func (a *app) timelinePointer(m *studio.Monitor, r timelineRuler, head studio.Playhead, under int) {
	t := &a.playback.timeline
	if imgui.IsItemActivated() {
		if t.event, t.grabbed, t.dragging = under, under >= 0, false; t.grabbed {
			a.report(m.Scrub(a.layer, a.studio.Doc.Graph().Events[under].Time))
		}
	}
	switch {
	case imgui.IsItemDeactivated() && t.dragging:
		a.timelineChangeEvent("Move an event", func(e *graph.ClipEvent) { e.Time = t.time })
		t.grabbed, t.dragging = false, false
	case imgui.IsItemDeactivated():
		t.open, t.grabbed = t.open || t.grabbed, false
	case !imgui.IsItemActive():
		if t.dragging = false; under >= 0 {
			e := a.studio.Doc.Graph().Events[under]
			tip(fmt.Sprintf("%s at %g s. Drag to move it, or click to edit it.", e.Name, e.Time))
		}
	case t.grabbed:
		if t.dragging = t.dragging || imgui.IsMouseDragging(imgui.MouseButtonLeft); t.dragging {
			t.time = editor.EventTime(r.pointer(), a.studio.Rig.Clips[head.Clip])
			a.report(m.Scrub(a.layer, t.time))
		}
	case imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
		a.timelineAddEvent(head, r.pointer())
	case imgui.IsMouseDown(imgui.MouseButtonLeft):
		a.report(m.Scrub(a.layer, r.pointer()))
	}
}

func (a *app) timelineAddEvent(head studio.Playhead, seconds float64) {
	s, t := a.studio, &a.playback.timeline
	s.Paused = true
	t.open = a.edit("Add an event", func(def *graph.Definition) error {
		t.event = len(def.Events)
		return editor.AddEvent(def, s.Rig, head.Clip, s.ClipName(head.Clip), seconds)
	})
	t.added = t.open
}

func (a *app) timelineChangeEvent(step string, change func(*graph.ClipEvent)) {
	a.edit(step, func(def *graph.Definition) error { return editor.ChangeEvent(def, a.playback.timeline.event, change) })
}

func (a *app) timelineEventForm(head studio.Playhead, playing bool) {
	t := &a.playback.timeline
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
	def := a.studio.Doc.Graph()
	if !playing || !slices.Contains(editor.EventsOn(def, a.studio.Rig, head.Clip), t.event) {
		imgui.CloseCurrentPopup() // it was undone
		return
	}
	a.timelineEventFields(def.Events[t.event], head)
	if imgui.Button("Done") || imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) {
		imgui.CloseCurrentPopup()
	}
	if imgui.SameLine(); imgui.Button("Remove") {
		a.edit("Remove an event", func(def *graph.Definition) error { return editor.RemoveEvent(def, t.event) })
		imgui.CloseCurrentPopup()
	}
}

// timelineEventFields applies text as it is typed, since a click outside closes the form at once.
func (a *app) timelineEventFields(e graph.ClipEvent, head studio.Playhead) {
	id := row("Name")
	if t := &a.playback.timeline; imgui.IsWindowAppearing() && t.added {
		t.added = false
		imgui.SetKeyboardFocusHere()
	}
	if imgui.InputTextWithHint(id, "", &e.Name, imgui.InputTextFlagsAutoSelectAll, nil) {
		a.timelineChangeEvent("Rename an event", func(to *graph.ClipEvent) { to.Name = e.Name })
	}
	if seconds, changed := numberField(row("Time"), e.Time, 0.002, 0, head.Duration); changed {
		a.timelineChangeEvent("Move an event", func(to *graph.ClipEvent) { to.Time = editor.EventTime(seconds, a.studio.Rig.Clips[head.Clip]) })
		a.report(a.monitor().Scrub(a.layer, seconds))
	}
	kinds := []machineOption[graph.ClipEventKind]{{graph.CustomEvent, "Custom"}, {graph.SoundEvent, "Sound"}, {graph.ParticleEvent, "Particle"}}
	if kind, changed := machineChoice(row("Kind"), cmp.Or(e.Kind, graph.CustomEvent), kinds); changed {
		a.timelineChangeEvent("Change an event's kind", func(to *graph.ClipEvent) { to.Kind = kind })
	}
	if imgui.InputTextWithHint(row("Payload"), "Text for your game", &e.Payload, 0, nil) {
		a.timelineChangeEvent("Change an event's payload", func(to *graph.ClipEvent) { to.Payload = e.Payload })
	}
}
