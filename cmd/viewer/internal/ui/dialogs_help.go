//go:build !headless

package ui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

func (d *dialogs) drawHelp(menus []menu) {
	line := func(keys, does string) {
		start := imgui.CursorPosX()
		imgui.PushStyleColorVec4(imgui.ColText, shade(accentColour, 1))
		text(keys)
		imgui.PopStyleColor()
		imgui.SameLine()
		imgui.SetCursorPosX(start + em(9))
		text(does)
	}
	section := func(name string, lines ...string) {
		imgui.Spacing()
		note(faintColour, name)
		for i := 0; i < len(lines); i += 2 {
			line(lines[i], lines[i+1])
		}
	}
	imgui.BeginGroup()
	for _, menu := range menus[:3] {
		section(menu.name)
		for _, c := range menu.commands {
			if c.keys != "" {
				line(c.keys, strings.TrimSuffix(c.name, "…"))
			}
		}
	}
	imgui.EndGroup()
	imgui.SameLineV(0, em(2))
	imgui.BeginGroup()
	section("3D view", "Drag", "Orbit", "Right-drag", "Pan (also Shift-drag)", "Wheel", "Zoom",
		"Click", "Select a character", "Double-click", "Frame it", "Drop a file", "Open a model, clips or a graph")
	section("Playback", "Space", "Play or pause", "Left, Right", "Step a frame")
	section("Graph editor", "Right-click", "Add, rename, remove and more", "Double-click", "Open a state",
		"Right-drag", "Pan", "Wheel", "Zoom", "F", "Frame the graph", "F2", "Rename", "Delete", "Remove what is selected")
	section("Numbers", "Drag", "Change", "Click", "Type (Ctrl-click on a slider)")
	imgui.EndGroup()
	imgui.Spacing()
	if imgui.Button("Close") || d.keys.pressed("Escape") || d.keys.pressed("F1") && !imgui.IsWindowAppearing() {
		d.help = false
	}
}
