//go:build !headless

// Package ui is the viewer's window: panels and the graph editor around a 3D view. It alone imports
// Dear ImGui, and holds no logic that studio or editor could. Call it only from the main goroutine.
package ui

import (
	"context"
	"fmt"
	"image"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/display"
	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/cmd/viewer/internal/studio"
	"github.com/throng/throng/cmd/viewer/internal/window"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

const (
	// A stall, such as while the window is dragged, does not make the crowd leap.
	longestStep = 250 * time.Millisecond
	// While minimised or asleep, the loop looks for changed files this often.
	idleWait = 200 * time.Millisecond
	// A paused window sleeps once it has been left alone this long, which lets tooltips and fades finish.
	settleTime = 1500 * time.Millisecond
)

type app struct {
	window  *window.Window
	device  *vk.Device
	display *display.Display
	backend *backend
	studio  *studio.Studio
	options render.Options

	view       image.Rectangle // where the scene shows, in pixels
	problem    string          // the last thing that went wrong
	refusal    string          // the last problem that was a refused edit
	clipSearch string
	quit       bool
	shell      shellState

	// What the editor has open. The state is by name, and empty while the layer's graph shows.
	layer     int
	openState string
	machine   machineEditor
	nodes     nodeEditor
	playback  playbackState
}

// shellState is that of all but the panels' contents.
type shellState struct {
	layout    shellLayout
	view      shellView
	times     shellTimes
	browser   shellBrowser
	asking    *shellQuestion
	watcher   *studio.Watcher // nil if the system has none to spare
	slow      func()          // work that waits for a frame that announces it
	typedOver func()          // a shortcut that waits for a field to end
	notice    string
	title     string
	help      bool

	// What the last frame showed, by which to notice that the studio has replaced it.
	model *scene.Model
	doc   *editor.Document
	dirty bool
}

// Run shows a studio until the user quits.
func Run(w *window.Window, device *vk.Device, s *studio.Studio, options render.Options, load stage.Loader) error {
	surface, err := w.Surface(device.Instance())
	if err != nil {
		return err
	}
	a := &app{window: w, device: device, studio: s, options: options}
	options.Timing = true
	if a.display, err = display.New(device, surface, w.Size(), options); err != nil {
		return err
	}
	defer a.display.Close()
	if err := load(a.display.Renderer, s.Model()); err != nil {
		return err
	}
	if a.shell.watcher, err = studio.NewWatcher(); a.report(err) {
		defer a.shell.watcher.Close()
	}
	a.backend = newBackend(w)
	defer a.backend.close()
	a.shell.layout = shellFirstLayout(s.Files().ReplaceDocument())
	a.shell.model, a.shell.doc = s.Model(), s.Doc
	if path := s.Doc.Path(); path != "" && !s.Previewing() {
		a.shell.notice = path + " does not exist yet. Saving will create it."
	}
	return a.rescue(a.loop())
}

func (a *app) loop() error {
	var patience time.Duration
	var scale float32
	interrupt, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(interrupt, stop) // a second one ends even a long load
	for last := time.Now(); !a.quit; {
		if interrupt.Err() != nil {
			return context.Cause(interrupt)
		}
		if a.window.Poll(patience) {
			a.backend.Refresh()
			a.shellQuit()
		}
		if now := a.window.Scale(); now != scale {
			scale = now
			applyTheme(scale)
		}
		a.shellFollowFiles()
		size, now := a.window.Size(), time.Now()
		elapsed, slept := now.Sub(last), patience > 0
		if last, patience = now, idleWait; size.X == 0 || size.Y == 0 || a.asleep(size) {
			continue
		}
		if err := a.frame(size, elapsed, slept); err != nil {
			return err
		}
		patience = 0
	}
	return nil
}

// asleep tells whether a frame would only repeat the last.
func (a *app) asleep(size image.Point) bool {
	io := a.backend.io
	return a.studio.Paused && a.backend.quiet > settleTime && a.shell.slow == nil &&
		imgui.CurrentContext().InputEventsQueue().Size == 0 && !imgui.IsAnyMouseDown() && !io.WantTextInput() &&
		io.DisplaySize() == vec(float32(size.X), float32(size.Y))
}

func (a *app) frame(size image.Point, elapsed time.Duration, slept bool) error {
	began := time.Now()
	a.backend.begin(size, elapsed)
	a.layOut()
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
		a.studio.Doc.Settle()
	}
	stepping := time.Now()
	a.report(a.studio.Update(min(elapsed, longestStep).Seconds()))
	step := time.Since(stepping)
	a.afterUpdate()
	a.shellAnnotate()
	overlay, err := a.backend.end(a.display)
	if err != nil {
		return err
	}
	panels := time.Since(began) - step
	sceneErr, err := a.display.Draw(size, &a.studio.Stage.Scene, a.view, overlay)
	if a.report(sceneErr); err != nil {
		return err
	}
	if !slept {
		a.shell.times.add(elapsed, step, panels, a.display.Stats())
	}
	return a.device.ValidationError()
}

// rescue keeps unsaved edits when the window cannot go on, as after an interrupt or losing the GPU.
func (a *app) rescue(cause error) error {
	if cause == nil || !a.studio.Doc.Dirty() {
		return cause
	}
	path, err := a.studio.Rescue()
	if err != nil {
		return fmt.Errorf("%w; the unsaved graph could not be kept: %w", cause, err)
	}
	return fmt.Errorf("%w; the unsaved graph is in %s", cause, path)
}

// report shows an error to the user, and tells whether there was none.
func (a *app) report(err error) bool {
	if err != nil {
		a.problem = err.Error()
	}
	return err == nil
}

// edit changes the document as one undoable step, or shows why it cannot until an edit succeeds.
func (a *app) edit(label string, change func(*graph.Definition) error) bool {
	err := a.studio.Doc.Edit(label, change)
	if err != nil {
		a.refusal = fmt.Sprintf("Cannot %s: %v", strings.ToLower(label[:1])+label[1:], err)
		a.problem = a.refusal
	} else if a.problem == a.refusal {
		a.problem = ""
	}
	return err == nil
}
