//go:build !headless

// Package ui is the viewer's window: panels and the graph editor around a 3D view. It alone imports
// Dear ImGui, and holds no logic that studio or editor could. Call it only from the main goroutine.
package ui

import (
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/display"
	"github.com/throng/throng/cmd/viewer/internal/studio"
	"github.com/throng/throng/cmd/viewer/internal/window"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/render"
	"github.com/throng/throng/vk"
)

const (
	// A stall, such as while the window is dragged, does not make the crowd leap.
	longestStep = 250 * time.Millisecond
	// While minimised, the loop sleeps this long unless there is input.
	idleWait = 200 * time.Millisecond
)

type app struct {
	window  *window.Window
	device  *vk.Device
	display *display.Display
	backend *backend
	studio  *studio.Studio

	view       image.Rectangle // where the scene shows, in pixels
	problem    string          // the last thing that went wrong
	clipSearch string
	quit       bool

	// What the editor has open. The state is by name, and empty while the layer's graph shows.
	layer     int
	openState string
	machine   machineEditor
	nodes     nodeEditor
}

// Run shows a studio until the user quits.
func Run(w *window.Window, device *vk.Device, s *studio.Studio, options render.Options) error {
	surface, err := w.Surface(device.Instance())
	if err != nil {
		return err
	}
	options.Timing = true
	a := &app{window: w, device: device, studio: s}
	if a.display, err = display.New(device, surface, w.Size(), options); err != nil {
		return err
	}
	defer a.display.Close()
	a.backend = newBackend(w)
	defer a.backend.close()
	applyTheme(w.Scale())

	var patience time.Duration
	for last := time.Now(); !a.quit; {
		a.quit = w.Poll(patience)
		size, now := w.Size(), time.Now()
		elapsed := now.Sub(last)
		if last, patience = now, idleWait; size.X > 0 && size.Y > 0 {
			if err := a.frame(size, elapsed); err != nil {
				return err
			}
			patience = 0
		}
	}
	return nil
}

func (a *app) frame(size image.Point, elapsed time.Duration) error {
	a.backend.begin(size, elapsed)
	a.layOut()
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
		a.studio.Doc.Settle()
	}
	a.report(a.studio.Update(min(elapsed, longestStep).Seconds()))
	overlay, err := a.backend.end(a.display)
	if err != nil {
		return err
	}
	sceneErr, err := a.display.Draw(size, &a.studio.Stage.Scene, a.view, overlay)
	if a.report(sceneErr); err != nil {
		return err
	}
	return a.device.ValidationError()
}

// report shows an error to the user, and tells whether there was none.
func (a *app) report(err error) bool {
	if err != nil {
		a.problem = err.Error()
	}
	return err == nil
}

// edit changes the document as one undoable step, or shows why it cannot.
func (a *app) edit(label string, change func(*graph.Definition) error) bool {
	return a.report(a.studio.Doc.Edit(label, change))
}
