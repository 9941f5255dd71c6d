//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/throng/throng/cmd/viewer/internal/studio"
	"github.com/throng/throng/cmd/viewer/internal/window"
)

// fileCommands open, reload and save files, asking first wherever edits would be lost.
type fileCommands struct {
	*workspace
	window  *window.Window
	backend *backend
	dialogs *dialogs
	layout  *layout
	view    *viewPanel

	watcher  *studio.Watcher // nil if the system has none to spare
	pending  func()          // slow work, which runs once a frame has shown its notice
	quitting bool
}

// update runs between frames. It does pending work, opens dropped files and reloads changed ones.
func (f *fileCommands) update() {
	if work := f.pending; work != nil {
		f.pending, f.notice = nil, ""
		work()
		f.backend.Refresh()
	}
	if f.pending != nil || f.dialogs.waiting() {
		return // drops and changes keep until the user has answered
	}
	if dropped := f.backend.dropped; len(dropped) > 0 {
		f.backend.dropped = nil
		f.openPaths(dropped)
	} else if f.watcher != nil {
		f.report(f.watcher.Watch(f.studio.Files()))
		f.reload(f.watcher.Changes(time.Now()))
	}
}

// afterNotice shows a notice for a frame before work that may take a while.
func (f *fileCommands) afterNotice(notice string, work func()) { f.notice, f.pending = notice, work }

// finish shows the notice or the error of a command, and tells whether it succeeded.
func (f *fileCommands) finish(err error, notice string) bool {
	f.backend.Refresh()
	if f.problem, f.notice = "", ""; err == nil {
		f.notice = notice
	}
	return f.report(err)
}

func (f *fileCommands) reload(model, graph bool) {
	if model && !f.finish(f.studio.ReloadModel(), "Reloaded "+f.studio.Model().Name()) && !graph {
		return
	}
	if !graph || !f.studio.GraphChanged() {
		return
	}
	reload := func() { f.finish(f.studio.ReloadGraph(), "Reloaded "+f.graphName()) }
	if !f.studio.Doc.Dirty() {
		reload()
		return
	}
	f.backend.Refresh()
	f.dialogs.question = &question{
		text:    fmt.Sprintf("%s has changed on disk, and you have unsaved edits.", f.graphName()),
		answers: []answer{{"Keep my edits", nil}, {"Load the file", reload}},
	}
}

// confirmDiscard runs then, which drops the document. It asks first if that would lose edits.
func (f *fileCommands) confirmDiscard(before string, then func()) {
	if !f.studio.Doc.Dirty() {
		then()
		return
	}
	f.window.Restore()
	f.dialogs.browser.choose, f.dialogs.help = nil, false
	f.dialogs.question = &question{
		text:    fmt.Sprintf("Save your edits to %s before %s?", f.graphName(), before),
		answers: []answer{{"Save", func() { f.save(then) }}, {"Don't save", then}, {"Cancel", nil}},
	}
}

func (f *fileCommands) quit() { f.confirmDiscard("quitting", func() { f.quitting = true }) }

func (f *fileCommands) newGraph() {
	f.confirmDiscard("starting a new graph", func() {
		f.afterNotice("", func() { f.layout.editor = f.finish(f.studio.NewGraph(), "Started a new graph") })
	})
}

func modelExtensions() []string { return []string{".glb", ".gltf", ".vrm", ".vrma", ".fbx", ".bvh"} }

func (f *fileCommands) askOpen() {
	f.dialogs.browse("Open a model or a graph", "Open", "", append(modelExtensions(), ".json"), func(path string) {
		f.openPaths([]string{path})
	})
}

func (f *fileCommands) askClips() {
	f.dialogs.browse("Add the clips of a file", "Add", "", modelExtensions(), func(path string) {
		f.open(studio.Files{Clips: []string{path}}, filepath.Base(path))
	})
}

func (f *fileCommands) openPaths(paths []string) {
	name := filepath.Base(paths[0])
	if len(paths) > 1 {
		name = fmt.Sprintf("%d files", len(paths))
	}
	f.afterNotice("Reading "+name+"…", func() {
		if files, err := studio.Sort(paths); f.report(err) {
			f.open(files, name)
		}
	})
}

func (f *fileCommands) open(files studio.Files, name string) {
	open := func() {
		f.afterNotice("Opening "+name+"…", func() {
			before := f.studio.Files().Model
			err := f.studio.Open(files)
			if f.finish(err, cmp.Or(f.studio.Added, "Opened "+name)) && files.ReplaceDocument() {
				f.layout.editor = true
				f.view.composed = f.view.composed && files.Model == "" && f.studio.Files().Model == before
			}
		})
	}
	if files.ReplaceDocument() {
		f.confirmDiscard("opening "+name, open)
	} else {
		open()
	}
}

// save writes the graph. Only once it is on disk does it call then, which may be nil.
func (f *fileCommands) save(then func()) {
	if path := f.studio.Doc.Path(); path != "" {
		f.saveTo(path, then)
	} else {
		f.saveAs(then)
	}
}

func (f *fileCommands) saveAs(then func()) {
	name := f.modelStem() + ".json"
	if f.studio.Doc.Path() != "" {
		name = f.graphName()
	}
	f.dialogs.browse("Save the graph as", "Save", name, []string{".json"}, func(path string) { f.saveTo(path, then) })
}

func (f *fileCommands) saveTo(path string, then func()) {
	if f.finish(f.studio.Save(path), "Saved "+path) && then != nil {
		then()
	}
}

func (f *fileCommands) askScreenshot() {
	name := f.modelStem() + time.Now().Format("-20060102-150405.png")
	f.dialogs.browse("Save a picture of the 3D view", "Save", name, []string{".png"}, func(path string) {
		f.afterNotice("Drawing the picture…", func() { f.finish(f.view.screenshot(path), "Saved "+path) })
	})
}

func (f *fileCommands) graphName() string {
	return filepath.Base(cmp.Or(f.studio.Doc.Path(), "Untitled"))
}

func (f *fileCommands) modelStem() string {
	name := f.studio.Model().Name()
	return strings.TrimSuffix(name, filepath.Ext(name))
}
