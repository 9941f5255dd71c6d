//go:build !headless

package ui

import (
	"cmp"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/cmd/viewer/internal/printable"
	"github.com/throng/throng/cmd/viewer/internal/studio"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

type playbackState struct {
	dragged string // the clip that a drag of type "clip" carries

	monitor                 studio.Monitor
	clipSearch, morphSearch string
	timeline                timelineState
	nameParameter           bool // the last parameter is new, and its name should take the keyboard
	loggedStep              int  // of the last entry that the log scrolled to
}

// monitor is up to date even if a panel earlier in the frame replaced the crowd.
func (a *app) monitor() *studio.Monitor {
	a.report(a.playback.monitor.Watch(a.studio))
	return &a.playback.monitor
}

func (a *app) afterUpdate() { a.monitor().Listen() }

func (a *app) clipsPanel() {
	s := a.studio
	a.clipsStrayEvents()
	if len(s.Rig.Clips) == 0 {
		note(faintColour, "This model has no clips. Drop a file of clips on the window to lend it some.")
		return
	}
	imgui.SetNextItemWidth(-1)
	imgui.InputTextWithHint("##clip search", "Search the clips", &a.playback.clipSearch, imgui.InputTextFlagsEscapeClearsAll|imgui.InputTextFlagsAutoSelectAll, nil)
	if imgui.BeginChildStr("clips") {
		shown := 0
		for i, clip := range s.Rig.Clips {
			if matches(clip.File+":"+clip.Name, a.playback.clipSearch) {
				imgui.PushIDInt(int32(i))
				a.clipsRow(graph.ClipID(i))
				imgui.PopID()
				shown++
			}
		}
		if shown == 0 {
			note(faintColour, "No clip has that in its name.")
		}
	}
	imgui.EndChild()
}

func (a *app) clipsRow(id graph.ClipID) {
	s, from, width := a.studio, imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
	if imgui.SelectableBoolV("##clip", !s.Previewing() && s.Clip() == id, 0, vec(0, 0)) && a.report(s.PlayClip(id)) {
		s.Paused = false
	}
	if !imgui.IsItemVisible() && !imgui.IsItemActive() {
		return
	}
	name := s.ClipName(id)
	if imgui.BeginDragDropSource() {
		a.playback.dragged = name
		imgui.SetDragDropPayload("clip", 0, 0)
		text(a.clipsTitle(id))
		imgui.EndDragDropSource()
	} else {
		tip(a.clipsTitle(id) + ": click to play it, or drag it into the editor.")
	}
	playbackCaptions(from, width, a.clipsTitle(id), fmt.Sprintf("%.2f s", s.Rig.Clips[id].Duration), textColour)
}

func (a *app) clipsTitle(id graph.ClipID) string {
	if int(id) >= len(a.studio.Rig.Clips) {
		return "" // a logged event may be older than the model
	}
	return cmp.Or(a.studio.ClipName(id), fmt.Sprintf("(unnamed clip %d)", id))
}

// clipsStrayEvents is the way to events that stop the graph and that no timeline can show.
func (a *app) clipsStrayEvents() {
	if len(a.studio.Faults) == 0 {
		return
	}
	if count := editor.StrayEvents(a.studio.Doc.Graph(), a.studio.Rig); count > 0 {
		note(faultColour, fmt.Sprintf("Events on clips that this model lacks: %d.", count))
		if imgui.Button("Remove those events") {
			a.edit("Remove stray events", func(def *graph.Definition) error {
				editor.RemoveStrayEvents(def, a.studio.Rig)
				return nil
			})
		}
	}
}

// playbackCaptions draws a name, cut short if need be, and a fainter value at the right of the same line.
func playbackCaptions(from imgui.Vec2, width float32, name, value string, rgb uint32) {
	draw, value := imgui.WindowDrawList(), printable.Line(value)
	split := from.X + max(width-imgui.CalcTextSize(value).X, width/3)
	draw.PushClipRectV(from, vec(split-em(0.4), from.Y+em(1.2)), true)
	draw.AddTextVec2(from, ink(rgb, 1), printable.Line(name))
	draw.PopClipRect()
	draw.PushClipRectV(from, from.Add(vec(width+1, em(1.2))), true)
	draw.AddTextVec2(vec(split, from.Y), ink(softColour, 1), value)
	draw.PopClipRect()
}

func (a *app) morphsPanel() {
	m := a.monitor()
	morphs := m.Morphs()
	if len(morphs) == 0 {
		note(faintColour, "This model has no morph targets.")
		return
	}
	const most = 8
	if len(morphs) > most {
		imgui.SetNextItemWidth(-1)
		imgui.InputTextWithHint("##morph search", "Search the morphs", &a.playback.morphSearch, imgui.InputTextFlagsEscapeClearsAll, nil)
	}
	defer playbackDimGrabs()()
	if imgui.BeginChildStr("morphs") {
		target := 0
		for i, morph := range morphs {
			if target++; i == 0 || morph.Joint != morphs[i-1].Joint {
				target = 0
			}
			node := a.studio.Rig.Joints[morph.Joint].Name
			if name := cmp.Or(morph.Name, fmt.Sprintf("%s %d", node, target)); len(morphs) <= most || matches(node+" "+name, a.playback.morphSearch) {
				imgui.PushIDInt(int32(i))
				a.morphsRow(m, scene.MorphID(i), name, node)
				imgui.PopID()
			}
		}
	}
	imgui.EndChild()
}

func (a *app) morphsRow(m *studio.Monitor, morph scene.MorphID, name, node string) {
	if !imgui.IsRectVisible(vec(1, imgui.FrameHeight())) {
		imgui.Dummy(vec(1, imgui.FrameHeight())) // its weight is not worth working out
		return
	}
	weight, held := m.Morph(morph)
	from, colour := imgui.CursorScreenPos(), uint32(faintColour)
	if held {
		colour = activeColour
	}
	imgui.Dummy(vec(em(5.4), imgui.FrameHeight()))
	tip(fmt.Sprintf("%s, on %s", name, label(node)))
	playbackCaptions(from.Add(vec(0, (imgui.FrameHeight()-em(1))/2)), em(5.8), name, "", colour)
	imgui.SameLine()
	imgui.SetNextItemWidth(-imgui.FrameHeightWithSpacing() - 1)
	if imgui.SliderFloatV("##weight", &weight, 0, 1, "%.2f", 0) {
		a.report(m.HoldMorph(morph, weight))
	}
	imgui.SameLine()
	if imgui.Checkbox("##held", &held) {
		if held {
			a.report(m.HoldMorph(morph, weight))
		} else {
			a.report(m.ReleaseMorph(morph))
		}
	}
	tip("Hold this weight. Untick to release it, and let the clips move it again.")
}

// playbackDimGrabs keeps a slider's number legible under its grab, until the function returned is called.
func playbackDimGrabs() (restore func()) {
	imgui.PushStyleColorVec4(imgui.ColSliderGrab, shade(accentColour, 0.3))
	return imgui.PopStyleColor
}
