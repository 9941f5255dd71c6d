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

// A timelinePanel has the playback buttons, and a track on which to scrub the playing clip and edit its events.
type timelinePanel struct {
	*workspace
	layer int // the layer that it follows in this frame

	event    int        // the event being dragged or edited, as an index into the document's list
	grabbed  bool       // the button went down on the event's mark
	dragging bool       // the pointer has moved since then
	time     float64    // where the drag has the event; the document changes only when it is dropped
	open     bool       // the event's form should open
	added    bool       // the event is new, so its name should take the keyboard
	formAt   imgui.Vec2 // the form's lower left corner, which keeps it off the track
}

func (t *timelinePanel) draw(m *studio.Monitor, layer int) {
	t.layer = layer
	t.drawTransport(m)
	head, ok := m.Playhead(t.layer)
	imgui.SameLine()
	imgui.BeginDisabledV(!ok)
	if imgui.Button("Add event") {
		t.addEvent(head, head.Time)
	}
	imgui.EndDisabled()
	tip("Mark this moment of the clip, for a footstep or a hit. Double-clicking the timeline does too.")
	imgui.SameLine()
	title, reading := "No clip is playing", ""
	if ok {
		title, reading = t.clipTitle(head.Clip), fmt.Sprintf("%.2f / %.2f s", head.Time, head.Duration)
		if head.State != "" && head.State != title {
			title = head.State + ": " + title
		}
	}
	drawCaptions(imgui.CursorScreenPos().Add(vec(em(0.3), (imgui.FrameHeight()-em(1))/2)), imgui.ContentRegionAvail().X-em(0.3), title, reading, textColour)
	imgui.NewLine()
	t.drawTrack(m, head, ok)
	t.drawEventForm(m, head, ok)
}

func (t *timelinePanel) drawTransport(m *studio.Monitor) {
	s := t.studio
	pressed := func(key imgui.Key, repeat bool) bool {
		return !imgui.CurrentIO().WantTextInput() && imgui.IsKeyPressedBoolV(key, repeat)
	}
	if transportButton("back", "Back one frame (Left)", -1, -0.35) || pressed(imgui.KeyLeftArrow, true) {
		t.report(m.StepBack(t.layer))
	}
	help, arrow, bars := "Pause (Space)", float32(0), []float32{-0.2, 0.2}
	if s.Paused {
		help, arrow, bars = "Play (Space)", 1, nil
	}
	if transportButton("play", help, arrow, bars...) || pressed(imgui.KeySpace, false) {
		s.Paused = !s.Paused
	}
	if transportButton("forward", "Forward one frame (Right)", 1, 0.35) || pressed(imgui.KeyRightArrow, true) {
		t.report(m.StepForward())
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

func (t *timelinePanel) drawTrack(m *studio.Monitor, head studio.Playhead, playing bool) {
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
	under := t.drawMarks(draw, r, head.Clip)
	draw.PopClipRect()
	t.handlePointer(m, r, head, under)
}

// drawMarks draws a clip's events, and returns the one under the pointer or -1.
func (t *timelinePanel) drawMarks(draw *imgui.DrawList, r timelineRuler, clip graph.ClipID) (under int) {
	def := t.studio.Doc.Graph()
	x := func(i int) float32 {
		if t.dragging && t.event == i {
			return r.x(t.time)
		}
		return r.x(def.Events[i].Time)
	}
	marks := editor.EventsOn(def, t.studio.Rig, clip)
	slices.SortStableFunc(marks, func(i, j int) int { return cmp.Compare(x(i), x(j)) })
	under, nearest, size, y := -1, em(0.45), em(0.36), r.to.Y-em(0.5)
	hovered, pointer := imgui.IsItemHovered(), imgui.MousePos()
	imgui.PushFont(imgui.CurrentFont(), 12)
	for n, i := range marks {
		at, colour, end := x(i), ink(eventColour(def.Events[i].Kind), 1), r.to.X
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

// handlePointer scrubs, or drags a mark with the pose following it, or opens the mark that is clicked.
func (t *timelinePanel) handlePointer(m *studio.Monitor, r timelineRuler, head studio.Playhead, under int) {
	if imgui.IsItemActivated() {
		if t.event, t.grabbed, t.dragging = under, under >= 0, false; t.grabbed {
			t.report(m.Scrub(t.layer, t.studio.Doc.Graph().Events[under].Time))
		}
	}
	switch {
	case imgui.IsItemDeactivated() && t.dragging:
		t.changeEvent("Move an event", func(e *graph.ClipEvent) { e.Time = t.time })
		t.grabbed, t.dragging = false, false
	case imgui.IsItemDeactivated():
		t.open, t.grabbed = t.open || t.grabbed, false
	case !imgui.IsItemActive():
		if t.dragging = false; under >= 0 {
			e := t.studio.Doc.Graph().Events[under]
			tip(fmt.Sprintf("%s at %g s. Drag to move it, or click to edit it.", e.Name, e.Time))
		}
	case t.grabbed:
		if t.dragging = t.dragging || imgui.IsMouseDragging(imgui.MouseButtonLeft); t.dragging {
			t.time = editor.EventTime(r.pointer(), t.studio.Rig.Clips[head.Clip])
			t.report(m.Scrub(t.layer, t.time))
		}
	case imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
		t.addEvent(head, r.pointer())
	case imgui.IsMouseDown(imgui.MouseButtonLeft):
		t.report(m.Scrub(t.layer, r.pointer()))
	}
}

// transportButton has for its icon an arrow that points left (-1) or right (1), and upright bars.
func transportButton(id, help string, arrow float32, bars ...float32) bool {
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
