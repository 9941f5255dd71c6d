//go:build !headless

package ui

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/studio"
	"github.com/throng/throng/graph"
)

// A blendPanel shows what the selected character plays: a pad for each blend, the weights, and a log of events.
type blendPanel struct {
	*workspace
	loggedStep int // the step of the last entry that the log scrolled to
}

func (b *blendPanel) draw(m *studio.Monitor) {
	pads := m.Pads()
	height := min(max(imgui.ContentRegionAvail().Y/float32(max(len(pads), 1))-em(8), em(9)), em(17))
	for i, pad := range pads {
		imgui.PushIDStr(fmt.Sprint("pad ", pad.Layer, pad.Name, i))
		if input, moved := drawPad(pad, height); moved {
			b.report(m.Steer(pad, input))
		}
		imgui.PopID()
	}
	if b.studio.Previewing() {
		b.drawWeights(m)
	} else {
		if imgui.ButtonV("Preview the graph", vec(-1, 0)) {
			b.report(b.studio.SetPreviewing(true))
		}
		tip("Run the graph in place of this clip, and see its blends and weights here.")
	}
	b.drawLog(m, max(imgui.ContentRegionAvail().Y, em(5)))
}

// drawWeights takes the upper half of the room that is left, or the left half if that room is not tall enough.
func (b *blendPanel) drawWeights(m *studio.Monitor) {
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
			weightBar(0, caption, mix.Weight, accentColour)
			for _, sample := range mix.Samples {
				weightBar(em(0.8), b.clipTitle(sample.Clip), sample.Weight, activeColour)
			}
		}
		imgui.PopStyleVar()
	}
	imgui.EndChild()
}

func (b *blendPanel) drawLog(m *studio.Monitor, height float32) {
	imgui.PushStyleColorVec4(imgui.ColChildBg, shade(canvasColour, 1))
	if imgui.BeginChildStrV("log", vec(0, height), imgui.ChildFlagsAlwaysUseWindowPadding, 0) {
		if len(m.Log) == 0 {
			note(faintColour, "Events and transitions show here.")
		}
		following := !imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) // under the pointer, the log holds still so that it can be read
		for _, e := range m.Log {
			b.drawLogLine(e)
		}
		if last := len(m.Log) - 1; last >= 0 && following && m.Log[last].Step != b.loggedStep {
			b.loggedStep = m.Log[last].Step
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

func (b *blendPanel) drawLogLine(e studio.LogEntry) {
	from, width := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
	if imgui.Dummy(vec(width, em(0.85))); !imgui.IsItemVisible() {
		return
	}
	if e.Type != graph.ClipFired {
		drawCaptions(from, width, e.From+" to "+e.To, "", textColour)
		tip("A transition from " + e.From + " to " + e.To)
		return
	}
	drawCaptions(from, width, strings.TrimSpace(e.Name+" "+e.Payload), "", eventColour(e.Kind))
	tip(fmt.Sprintf("%s: %s at %.3g s of %s. %s", e.Kind, e.Name, e.Time, b.clipTitle(e.Clip), e.Payload))
}

func weightBar(indent float32, name string, weight float32, rgb uint32) {
	from, size := imgui.CursorScreenPos().Add(vec(indent, 0)), vec(imgui.ContentRegionAvail().X-indent, em(1.2))
	imgui.Dummy(size)
	draw := imgui.WindowDrawList()
	draw.AddRectFilledV(from, from.Add(size), ink(canvasColour, 1), em(0.2), 0)
	draw.AddRectFilledV(from, from.Add(vec(size.X*min(weight, 1), size.Y)), ink(rgb, 0.12), em(0.2), 0)
	drawCaptions(from.Add(vec(em(0.4), em(0.1))), size.X-em(0.8), name, fmt.Sprintf("%.0f%%", weight*100), textColour)
}
