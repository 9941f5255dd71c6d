//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/throng/throng/cmd/viewer/internal/picture"
	"github.com/throng/throng/cmd/viewer/internal/printable"
	"github.com/throng/throng/cmd/viewer/internal/studio"
	"github.com/throng/throng/render"
)

// shellFollowFiles runs between frames: it opens and reloads files, and keeps the window in step with them.
func (a *app) shellFollowFiles() {
	sh := &a.shell
	if work := sh.slow; work != nil {
		sh.slow, sh.notice = nil, ""
		work()
		a.backend.Refresh()
	}
	// Drops and changes wait while the user is being asked something.
	if sh.slow == nil && sh.asking == nil && sh.browser.choose == nil {
		if dropped := a.backend.dropped; len(dropped) > 0 {
			a.backend.dropped = nil
			a.shellOpenPaths(dropped)
		} else if sh.watcher != nil {
			a.report(sh.watcher.Watch(a.studio.Files()))
			a.shellReload(sh.watcher.Changes(time.Now()))
		}
	}
	if model := a.studio.Model(); model != sh.model {
		a.display.Renderer.Unload(sh.model)
		sh.model, a.playback = model, playbackState{}
	}
	if doc := a.studio.Doc; doc != sh.doc {
		if doc.Path() == "" || doc.Path() != sh.doc.Path() || a.layer >= len(doc.Graph().Layers) {
			a.layer, a.openState, a.machine, a.nodes = 0, "", machineEditor{landmarks: a.machine.landmarks}, nodeEditor{}
			a.playback.monitor.Log = nil
		}
		sh.doc = doc
	}
	if dirty := a.studio.Doc.Dirty(); dirty != sh.dirty {
		const unsaved = "There are unsaved edits. Ctrl+S saves them."
		if sh.dirty = dirty; dirty {
			sh.notice = unsaved
		} else if sh.notice == unsaved {
			sh.notice = ""
		}
	}
	a.shellRetitle()
}

func (a *app) shellGraphName() string {
	return filepath.Base(cmp.Or(a.studio.Doc.Path(), "Untitled"))
}

func (a *app) shellRetitle() {
	title := a.shellGraphName()
	if a.studio.Doc.Dirty() {
		title += "*"
	}
	if title += " - " + a.studio.Model().Name(); a.studio.Paused {
		title += " (paused)"
	}
	if title = printable.Line(title) + " - Throng"; title != a.shell.title {
		a.shell.title = title
		a.window.SetTitle(title)
	}
}

// shellSlowly shows a notice for a frame before work that may take a while.
func (a *app) shellSlowly(notice string, work func()) { a.shell.notice, a.shell.slow = notice, work }

// shellDone says how something that the user asked for went.
func (a *app) shellDone(err error, notice string) bool {
	a.backend.Refresh()
	if a.problem, a.shell.notice = "", ""; err == nil {
		a.shell.notice = notice
	}
	return a.report(err)
}

func (a *app) shellReload(model, graph bool) {
	if model && !a.shellDone(a.studio.ReloadModel(), "Reloaded "+a.studio.Model().Name()) && !graph {
		return
	}
	if !graph || !a.studio.GraphChanged() {
		return
	}
	reload := func() { a.shellDone(a.studio.ReloadGraph(), "Reloaded "+a.shellGraphName()) }
	if !a.studio.Doc.Dirty() {
		reload()
		return
	}
	a.backend.Refresh()
	a.shell.asking = &shellQuestion{
		text:    fmt.Sprintf("%s has changed on disk, and you have unsaved edits.", a.shellGraphName()),
		answers: []shellAnswer{{"Keep my edits", nil}, {"Load the file", reload}},
	}
}

// shellGuard does something that drops the document, asking first if that would lose edits.
func (a *app) shellGuard(before string, then func()) {
	if !a.studio.Doc.Dirty() {
		then()
		return
	}
	a.window.Restore()
	a.shell.browser.choose, a.shell.help = nil, false
	a.shell.asking = &shellQuestion{
		text:    fmt.Sprintf("Save your edits to %s before %s?", a.shellGraphName(), before),
		answers: []shellAnswer{{"Save", func() { a.shellSave(then) }}, {"Don't save", then}, {"Cancel", nil}},
	}
}

func (a *app) shellQuit() { a.shellGuard("quitting", func() { a.quit = true }) }

func (a *app) shellNew() {
	a.shellGuard("starting a new graph", func() {
		a.shellSlowly("", func() { a.shell.layout.editor = a.shellDone(a.studio.NewGraph(), "Started a new graph") })
	})
}

func (a *app) shellAskOpen() {
	a.shellBrowse("Open a model or a graph", "Open", "", []string{".glb", ".gltf", ".vrm", ".json"}, func(path string) {
		a.shellOpenPaths([]string{path})
	})
}

func (a *app) shellAskClips() {
	a.shellBrowse("Add the clips of a file", "Add", "", []string{".glb", ".gltf"}, func(path string) {
		a.shellOpen(studio.Files{Clips: []string{path}}, filepath.Base(path))
	})
}

func (a *app) shellOpenPaths(paths []string) {
	name := filepath.Base(paths[0])
	if len(paths) > 1 {
		name = fmt.Sprintf("%d files", len(paths))
	}
	a.shellSlowly("Reading "+name+"…", func() {
		if files, err := studio.Sort(paths); a.report(err) {
			a.shellOpen(files, name)
		}
	})
}

func (a *app) shellOpen(files studio.Files, name string) {
	open := func() {
		a.shellSlowly("Opening "+name+"…", func() {
			if a.shellDone(a.studio.Open(files), "Opened "+name) && files.ReplaceDocument() {
				a.shell.layout.editor = true
				a.shell.view.composed = a.shell.view.composed && files.Model == ""
			}
		})
	}
	if files.ReplaceDocument() {
		a.shellGuard("opening "+name, open)
	} else {
		open()
	}
}

// shellSave goes on to then, unless nil, only once the graph is on disk.
func (a *app) shellSave(then func()) {
	if path := a.studio.Doc.Path(); path != "" {
		a.shellSaveTo(path, then)
	} else {
		a.shellSaveAs(then)
	}
}

func (a *app) shellSaveAs(then func()) {
	name := a.shellModelStem() + ".json"
	if a.studio.Doc.Path() != "" {
		name = a.shellGraphName()
	}
	a.shellBrowse("Save the graph as", "Save", name, []string{".json"}, func(path string) { a.shellSaveTo(path, then) })
}

func (a *app) shellSaveTo(path string, then func()) {
	if a.shellDone(a.studio.Save(path), "Saved "+path) && then != nil {
		then()
	}
}

func (a *app) shellModelStem() string {
	name := a.studio.Model().Name()
	return strings.TrimSuffix(name, filepath.Ext(name))
}

func (a *app) shellAskScreenshot() {
	name := a.shellModelStem() + time.Now().Format("-20060102-150405.png")
	a.shellBrowse("Save a picture of the 3D view", "Save", name, []string{".png"}, func(path string) {
		a.shellSlowly("Drawing the picture…", func() { a.shellDone(a.shellScreenshot(path), "Saved "+path) })
	})
}

func (a *app) shellScreenshot(path string) error {
	file, err := picture.Prepare(path)
	if err != nil {
		return err
	}
	options := a.options
	options.Samples = cmp.Or(options.Samples, 4)
	renderer, err := render.NewOffscreen(a.device, max(a.view.Dx(), 1), max(a.view.Dy(), 1), options)
	if err != nil {
		return err
	}
	defer renderer.Close()
	if err := renderer.Draw(&a.studio.Stage.Scene); err != nil {
		return err
	}
	img, err := renderer.Image()
	if err != nil {
		return err
	}
	return file.SavePNG(img)
}
