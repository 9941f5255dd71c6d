//go:build !headless

package ui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A keyboard gives ImGui's key for each of the window's key names.
type keyboard map[string]imgui.Key

// pressed tells whether a chord such as "Ctrl+Shift+S" was pressed in this frame.
func (k keyboard) pressed(chord string) bool {
	var keys imgui.Key
	for name := range strings.SplitSeq(chord, "+") {
		keys |= k[name] | map[string]imgui.Key{"Ctrl": imgui.ModCtrl, "Shift": imgui.ModShift}[name]
	}
	return imgui.IsKeyChordPressed(imgui.KeyChord(keys))
}
