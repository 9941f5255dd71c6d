//go:build !headless

package ui

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
)

// layOut draws every panel.
func (a *app) layOut() {
	size := imgui.CurrentIO().DisplaySize()
	left, right, split := em(17), size.X-em(22), size.Y*0.5
	a.view = image.Rect(int(left), 0, int(right), int(split))
	panel("Left", vec(0, 0), vec(left, size.Y), func() {
		note(faultColour, a.problem)
		a.parametersPanel()
	})
	panel("Editor", vec(left, split), vec(right, size.Y), a.editorPanel)
	panel("Inspector", vec(right, 0), size, a.inspectorPanel)
	if imgui.IsKeyChordPressed(imgui.KeyChord(imgui.ModCtrl | imgui.KeyQ)) {
		a.quit = true
	}
}

func panel(name string, from, to imgui.Vec2, content func()) {
	imgui.SetNextWindowPos(from)
	imgui.SetNextWindowSize(to.Sub(from))
	if imgui.BeginV(name, nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoBringToFrontOnFocus) {
		content()
	}
	imgui.End()
}
