//go:build !headless

package ui

import (
	"encoding/json"
	"image"
	"os"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/natefinch/atomic"
)

// landmarksFile is the environment variable by which a test asks to be told, each frame, where
// widgets are and what input has arrived. It can then click them whatever the layout.
const landmarksFile = "THRONG_TEST_LANDMARKS"

type landmarks struct {
	Frame   int
	Pointer image.Point
	Pressed bool // any mouse button
	Typing  bool
	Unsaved bool
	Places  map[string]image.Point // nil unless a test asks
}

// landmark names the last item.
func (a *app) landmark(name string) {
	if a.machine.landmarks.Places != nil && imgui.IsItemVisible() {
		a.landmarkAt(name, imgui.ItemRectMin().Add(imgui.ItemRectMax()).Mul(0.5))
	}
}

func (a *app) landmarkAt(name string, at imgui.Vec2) {
	if places := a.machine.landmarks.Places; places != nil {
		places[name] = image.Pt(int(at.X), int(at.Y))
	}
}

// publishLandmarks writes out those named since it was last called.
func (a *app) publishLandmarks() {
	path, l := os.Getenv(landmarksFile), &a.machine.landmarks
	if path == "" {
		return
	}
	pointer := imgui.MousePos()
	l.Frame, l.Pointer, l.Pressed = l.Frame+1, image.Pt(int(pointer.X), int(pointer.Y)), imgui.IsAnyMouseDown()
	l.Typing, l.Unsaved = imgui.CurrentIO().WantTextInput(), a.studio.Doc.Dirty()
	if report, err := json.Marshal(l); a.report(err) && a.report(os.WriteFile(path+".new", report, 0o600)) {
		a.report(atomic.ReplaceFile(path+".new", path))
	}
	l.Places = map[string]image.Point{}
}
