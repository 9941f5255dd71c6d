//go:build !headless

package ui

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// A clipsPanel lists the model's clips, to be played or dragged into the editor.
type clipsPanel struct {
	*workspace
	clips  *clipPicker
	search string
}

func (c *clipsPanel) draw() {
	s := c.studio
	c.drawStrayEvents()
	if len(s.Rig.Clips) == 0 {
		note(faintColour, "This model has no clips. Drop a file of clips on the window to lend it some.")
		return
	}
	imgui.SetNextItemWidth(-1)
	imgui.InputTextWithHint("##clip search", "Search the clips", &c.search, imgui.InputTextFlagsEscapeClearsAll|imgui.InputTextFlagsAutoSelectAll, nil)
	if imgui.BeginChildStr("clips") {
		shown := 0
		for i, clip := range s.Rig.Clips {
			if matches(clip.File+":"+clip.Name, c.search) {
				imgui.PushIDInt(int32(i))
				c.drawRow(graph.ClipID(i))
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

func (c *clipsPanel) drawRow(id graph.ClipID) {
	s, from, width := c.studio, imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
	if imgui.SelectableBoolV("##clip", !s.Previewing() && s.Clip() == id, 0, vec(0, 0)) && c.report(s.PlayClip(id)) {
		s.Paused = false
	}
	if !imgui.IsItemVisible() && !imgui.IsItemActive() {
		return
	}
	name := s.ClipName(id)
	if imgui.BeginDragDropSource() {
		c.clips.dragged = name
		imgui.SetDragDropPayload("clip", 0, 0)
		text(c.clipTitle(id))
		imgui.EndDragDropSource()
	} else {
		tip(c.clipTitle(id) + ": click to play it, or drag it into the editor.")
	}
	drawCaptions(from, width, c.clipTitle(id), fmt.Sprintf("%.2f s", s.Rig.Clips[id].Duration), textColour)
}

// drawStrayEvents offers to remove events on clips that the model lacks. They stop the graph, and no timeline can show them.
func (c *clipsPanel) drawStrayEvents() {
	if len(c.studio.Faults) == 0 {
		return
	}
	if count := editor.StrayEvents(c.studio.Doc.Graph(), c.studio.Rig); count > 0 {
		note(faultColour, fmt.Sprintf("Events on clips that this model lacks: %d.", count))
		if imgui.Button("Remove those events") {
			c.edit("Remove stray events", func(def *graph.Definition) error {
				editor.RemoveStrayEvents(def, c.studio.Rig)
				return nil
			})
		}
	}
}
