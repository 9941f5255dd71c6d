package studio

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// A file is read once it has been left alone this long, since programs write in pieces.
const settleTime = 300 * time.Millisecond

// A Watcher notices when open files change on disk. It watches their folders, because many programs
// save by replacing a file.
type Watcher struct {
	notify       *fsnotify.Watcher
	files        Files
	isGraph      map[string]bool // of each watched file, by its canonical path
	model, graph bool            // changes that are not yet reported
	changed      time.Time
}

// NewWatcher returns a watcher of no files.
func NewWatcher() (*Watcher, error) {
	notify, err := fsnotify.NewBufferedWatcher(256)
	if err != nil {
		return nil, fmt.Errorf("files will not reload when they change: %w", err)
	}
	return &Watcher{notify: notify}, nil
}

// Close stops watching, and frees the system's watches.
func (w *Watcher) Close() { _ = w.notify.Close() }

// Watch replaces the files that are watched. It costs nothing if they are the same.
func (w *Watcher) Watch(f Files) (err error) {
	if f.Model == w.files.Model && f.Graph == w.files.Graph && slices.Equal(f.Clips, w.files.Clips) {
		return nil
	}
	for _, folder := range w.notify.WatchList() {
		_ = w.notify.Remove(folder) // it may have gone
	}
	w.files, w.isGraph = f, map[string]bool{}
	for i, path := range append([]string{f.Graph, f.Model}, f.Clips...) {
		if path == "" {
			continue
		}
		path = canonical(path)
		w.isGraph[path] = i == 0
		if ext := filepath.Ext(path); strings.EqualFold(ext, ".gltf") {
			w.isGraph[strings.TrimSuffix(path, ext)+".bin"] = false
		}
		if failed := w.notify.Add(filepath.Dir(path)); failed != nil && !errors.Is(failed, fs.ErrNotExist) {
			err = fmt.Errorf("%s will not reload when it changes: %w", path, failed)
		}
	}
	return err
}

// Changes tells whether the model or its clips, and whether the graph, were written since it last did. It never waits.
func (w *Watcher) Changes(now time.Time) (model, graph bool) {
	for {
		select {
		case event := <-w.notify.Events:
			if isGraph, watched := w.isGraph[event.Name]; watched && event.Has(fsnotify.Create|fsnotify.Write) {
				w.model, w.graph, w.changed = w.model || !isGraph, w.graph || isGraph, now
			}
		case err := <-w.notify.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) { // any file may have changed unseen
				w.model, w.graph, w.changed = w.files.Model != "", true, now
			}
		default:
			if now.Sub(w.changed) >= settleTime {
				model, graph, w.model, w.graph = w.model, w.graph, false, false
			}
			return model, graph
		}
	}
}
