//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/printable"
	"github.com/throng/throng/cmd/viewer/internal/studio"
	"github.com/throng/throng/graph"
)

func (a *app) blendPanel() {
	m := a.monitor()
	pads := m.Pads()
	height := min(max(imgui.ContentRegionAvail().Y/float32(max(len(pads), 1))-em(8), em(9)), em(17))
	for i, pad := range pads {
		imgui.PushIDStr(fmt.Sprint("pad ", pad.Layer, pad.Name, i))
		if input, moved := blendPad(pad, height); moved {
			a.report(m.Steer(pad, input))
		}
		imgui.PopID()
	}
	if a.studio.Previewing() {
		a.blendWeights(m)
	} else {
		if imgui.ButtonV("Preview the graph", vec(-1, 0)) {
			a.report(a.studio.SetPreviewing(true))
		}
		tip("Run the graph in place of this clip, and see its blends and weights here.")
	}
	a.blendLog(m, max(imgui.ContentRegionAvail().Y, em(5)))
}

// blendWeights takes the upper half of what room is left or, where that is low, the left half.
func (a *app) blendWeights(m *studio.Monitor) {
	room := imgui.ContentRegionAvail()
	size := vec(room.X, room.Y/2)
	if room.Y < em(11) {
		size = vec(room.X*0.58, max(room.Y, em(5)))
		defer imgui.SameLine()
	}
	if imgui.BeginChildStrV("weights", size, 0, 0) {
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, em(0.15))
		for _, mix := range m.Mixes() {
			caption := label(mix.Name)
			if mix.State != "" && mix.State != mix.Name {
				caption += ": " + mix.State
			}
			blendBar(0, caption, mix.Weight, accentColour)
			for _, sample := range mix.Samples {
				blendBar(em(0.8), a.clipsTitle(sample.Clip), sample.Weight, activeColour)
			}
		}
		imgui.PopStyleVar()
	}
	imgui.EndChild()
}

func blendBar(indent float32, name string, weight float32, rgb uint32) {
	from, size := imgui.CursorScreenPos().Add(vec(indent, 0)), vec(imgui.ContentRegionAvail().X-indent, em(1.2))
	imgui.Dummy(size)
	draw := imgui.WindowDrawList()
	draw.AddRectFilledV(from, from.Add(size), ink(canvasColour, 1), em(0.2), 0)
	draw.AddRectFilledV(from, from.Add(vec(size.X*min(weight, 1), size.Y)), ink(rgb, 0.12), em(0.2), 0)
	playbackCaptions(from.Add(vec(em(0.4), em(0.1))), size.X-em(0.8), name, fmt.Sprintf("%.0f%%", weight*100), textColour)
}

func (a *app) blendLog(m *studio.Monitor, height float32) {
	imgui.PushStyleColorVec4(imgui.ColChildBg, shade(canvasColour, 1))
	if imgui.BeginChildStrV("log", vec(0, height), imgui.ChildFlagsAlwaysUseWindowPadding, 0) {
		if len(m.Log) == 0 {
			note(faintColour, "Events and transitions show here.")
		}
		following := !imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) // it holds still to be read
		for _, e := range m.Log {
			a.blendLogLine(e)
		}
		if last := len(m.Log) - 1; last >= 0 && following && m.Log[last].Step != a.playback.loggedStep {
			a.playback.loggedStep = m.Log[last].Step
			imgui.SetScrollHereYV(1)
		}
		if imgui.BeginPopupContextWindow() {
			if imgui.MenuItemBool("Clear the log") {
				m.Log = nil
			}
			imgui.EndPopup()
		}
	}
	imgui.EndChild()
	imgui.PopStyleColor()
}

func (a *app) blendLogLine(e studio.LogEntry) {
	from, width := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
	if imgui.Dummy(vec(width, em(0.85))); !imgui.IsItemVisible() {
		return
	}
	if e.Type != graph.ClipFired {
		playbackCaptions(from, width, e.From+" to "+e.To, "", textColour)
		tip("A transition from " + e.From + " to " + e.To)
		return
	}
	playbackCaptions(from, width, strings.TrimSpace(e.Name+" "+e.Payload), "", timelineEventColour(e.Kind))
	tip(fmt.Sprintf("%s: %s at %.3g s of %s. %s", e.Kind, e.Name, e.Time, a.clipsTitle(e.Clip), e.Payload))
}

// A blendFrame maps a pad's inputs to the screen, with y upward.
type blendFrame struct {
	lo, hi   [2]float64
	from, to imgui.Vec2 // where lo and hi show
}

func newBlendFrame(pad studio.Pad, from, to imgui.Vec2) blendFrame {
	f := blendFrame{from: vec(from.X+em(1.6), to.Y-em(1.9)), to: vec(to.X-em(1.6), from.Y+em(1.2))}
	if pad.Axes == 2 {
		f.from.Y = to.Y - em(1.3)
	}
	for axis := range 2 {
		f.lo[axis], f.hi[axis] = math.Inf(1), math.Inf(-1)
		for _, p := range pad.Points {
			f.lo[axis], f.hi[axis] = min(f.lo[axis], p.At[axis]), max(f.hi[axis], p.At[axis])
		}
		if f.lo[axis] == f.hi[axis] {
			f.lo[axis], f.hi[axis] = f.lo[axis]-1, f.hi[axis]+1
		}
	}
	return f
}

func (f blendFrame) screen(at [2]float64) imgui.Vec2 {
	share := func(axis int) float32 { return float32(min(max((at[axis]-f.lo[axis])/(f.hi[axis]-f.lo[axis]), 0), 1)) }
	return vec(f.from.X+share(0)*(f.to.X-f.from.X), f.from.Y+share(1)*(f.to.Y-f.from.Y))
}

// input snaps to a point under the pointer, so that one clip can be seen alone.
func (f blendFrame) input(pad studio.Pad, pointer imgui.Vec2) (at [2]float64) {
	for _, p := range pad.Points {
		if gap := f.screen(p.At).Sub(pointer); max(gap.X, -gap.X) < em(0.25) && (pad.Axes == 1 || max(gap.Y, -gap.Y) < em(0.25)) {
			return p.At
		}
	}
	shares := [2]float32{(pointer.X - f.from.X) / max(f.to.X-f.from.X, 1), (f.from.Y - pointer.Y) / max(f.from.Y-f.to.Y, 1)}
	for axis := range pad.Axes {
		at[axis] = f.lo[axis] + float64(min(max(shares[axis], 0), 1))*(f.hi[axis]-f.lo[axis])
	}
	return at
}

func blendPad(pad studio.Pad, planeHeight float32) (input [2]float64, moved bool) {
	size := vec(max(imgui.ContentRegionAvail().X, 1), em(3.4))
	if pad.Axes == 2 {
		size.Y = planeHeight
	}
	playbackCaptions(imgui.CursorScreenPos(), size.X, pad.Name, blendReading(pad), textColour)
	imgui.Dummy(vec(1, em(1)))
	from := imgui.CursorScreenPos()
	to := from.Add(size)
	imgui.InvisibleButton("pad", size)
	f := newBlendFrame(pad, from, to)
	if moved = imgui.IsItemActive(); moved {
		pad.Input = f.input(pad, imgui.MousePos())
	}
	draw := imgui.WindowDrawList()
	draw.PushClipRectV(from, to, true)
	draw.AddRectFilledV(from, to, ink(canvasColour, 1), em(0.25), 0)
	origin := f.screen([2]float64{})
	draw.AddLine(vec(f.from.X, origin.Y), vec(f.to.X, origin.Y), ink(nodeColour, 1))
	if pad.Axes == 2 {
		draw.AddLine(vec(origin.X, f.from.Y), vec(origin.X, f.to.Y), ink(nodeColour, 1))
	}
	for _, p := range pad.Points {
		blendPoint(draw, p, f.screen(p.At), from.X, to.X, pad.Axes == 2)
	}
	draw.AddCircleFilled(f.screen(pad.Input), em(0.36), ink(textColour, 1))
	draw.AddCircleFilled(f.screen(pad.Input), em(0.26), ink(accentColour, 1))
	draw.PopClipRect()
	return pad.Input, moved
}

func blendPoint(draw *imgui.DrawList, p studio.PadPoint, at imgui.Vec2, left, right float32, plane bool) {
	colour := uint32(faintColour)
	if p.Share > 0.005 {
		radius := em(0.2 + 0.85*float32(math.Sqrt(p.Share))) // the area tells the weight
		draw.AddCircleFilled(at, radius, ink(activeColour, 0.15))
		draw.AddCircle(at, radius, ink(activeColour, 1))
		colour = textColour
	}
	draw.AddCircleFilled(at, em(0.17), ink(colour, 1))
	imgui.PushFont(imgui.CurrentFont(), 12)
	name := printable.Line(p.Name)
	width := imgui.CalcTextSize(name).X
	corner := at.Add(vec(-width/2, em(0.95)))
	if plane {
		corner = at.Add(vec(em(1), em(0.3))) // clear of the next point down
	}
	draw.AddTextVec2(vec(float32(int(max(min(corner.X, right-width-3), left+3))), float32(int(corner.Y))), ink(colour, 1), name)
	imgui.PopFont()
}

func blendReading(pad studio.Pad) string {
	names, parts := [2]string{}, []string{}
	copy(names[:], pad.Parameters)
	for axis := range pad.Axes {
		parts = append(parts, fmt.Sprintf("%s %.2f", cmp.Or(names[axis], "xy"[axis:axis+1]), pad.Input[axis]))
	}
	return strings.Join(parts, ", ")
}
