package studio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/limits"
	"github.com/throng/throng/scene"
)

// Files are what the user has open, or asks to open. Any may be empty.
type Files struct {
	Model string
	Clips []string
	Graph string
}

// Sort tells what dropped files are. A .json is a graph, the first other file with triangles is the
// model, and the rest lend their clips.
func Sort(paths []string) (Files, error) {
	var f Files
	for _, path := range paths {
		if strings.EqualFold(filepath.Ext(path), ".json") {
			if f.Graph != "" {
				return Files{}, errors.New("open one graph at a time")
			}
			f.Graph = path
			continue
		}
		if f.Model == "" {
			model, err := scene.Load(path, scene.LoadOptions{})
			if err != nil {
				return Files{}, err
			}
			if slices.ContainsFunc(model.Primitives(), func(m scene.Primitive) bool { return m.Triangles > 0 }) {
				f.Model = path
				continue
			}
		}
		f.Clips = append(f.Clips, path)
	}
	return f, nil
}

// ReplaceDocument tells whether opening the files would drop unsaved edits.
func (f Files) ReplaceDocument() bool { return f.Model != "" || f.Graph != "" }

// Files returns the files that are open.
func (s *Studio) Files() Files {
	return Files{s.cast.Source.Model, s.cast.Source.Clips, s.Doc.Path()}
}

// ModelWarnings lists what was left out or mended in loading the model.
func (s *Studio) ModelWarnings() []string { return s.cast.Warnings }

// Open opens all of the files or, with an error, changes nothing. Clips alone are added to those
// that there are. A model alone keeps the graph's file open, unless the graph fitted only the old model.
func (s *Studio) Open(f Files) error {
	return s.attempt(func(next *Studio) error {
		if f.Model != "" || len(f.Clips) > 0 {
			if err := next.openModel(f); err != nil {
				return err
			}
		}
		switch {
		case f.Graph != "":
			next.previewing = true
			return next.openGraph(f.Graph)
		case f.Model == "":
			return next.check()
		case s.Doc.Path() != "" && next.openGraph(s.Doc.Path()) == nil && (len(next.Faults) == 0 || len(s.Faults) > 0):
			return nil
		}
		return next.startGraph()
	})
}

// NewGraph replaces the document with an empty one, and leaves the preview.
func (s *Studio) NewGraph() error { return s.attempt((*Studio).startGraph) }

// ReloadModel reads the model and its clip files again. The document stays as it is.
func (s *Studio) ReloadModel() error {
	return s.carryOn(func(next *Studio) error {
		if err := next.loadModel(); err != nil {
			return err
		}
		return next.check()
	})
}

// ReloadGraph replaces the document with what its file now holds.
func (s *Studio) ReloadGraph() error {
	return s.carryOn(func(next *Studio) error { return next.openGraph(s.Doc.Path()) })
}

// GraphChanged tells whether the graph's file holds something other than was last read or saved.
func (s *Studio) GraphChanged() bool {
	text, err := readText(s.Doc.Path())
	return err == nil && !bytes.Equal(text, s.onDisk)
}

// Save writes the document to a file. If it fails, the edits stay unsaved.
func (s *Studio) Save(path string) error {
	if err := s.Doc.Save(path); err != nil {
		return fmt.Errorf("not saved; your edits are kept, and can be saved elsewhere: %w", err)
	}
	s.onDisk, _ = readText(path) // at worst, this save is taken for a change on disk
	return nil
}

// Rescue writes the document to a new temporary file, and returns its path.
func (s *Studio) Rescue() (string, error) {
	file, err := os.CreateTemp("", "throng-unsaved-*.json")
	if err != nil {
		return "", err
	}
	return file.Name(), cmp.Or(file.Close(), s.Doc.Graph().Save(file.Name()))
}

// attempt makes a change on a copy, which it keeps only if it can be staged.
func (s *Studio) attempt(change func(next *Studio) error) error {
	next := *s
	next.cast.Control = stage.ByUser
	if err := change(&next); err != nil {
		return err
	}
	count := len(s.Stage.Characters)
	if s.cast.Source.Model == "" && next.cast.Source.Model != "" {
		count = 1
	}
	if err := next.restage(count); err != nil {
		return err
	}
	*s = next
	return nil
}

// carryOn is attempt for a change after which the characters go on as they were.
func (s *Studio) carryOn(change func(next *Studio) error) error {
	old := s.Stage
	if err := s.attempt(change); err != nil {
		return err
	}
	carryOver(old, s.Stage)
	return nil
}

func (s *Studio) openModel(f Files) error {
	src := &s.cast.Source
	if f.Model != "" {
		src.Model, src.Clips, s.clip, s.cast.Graph = f.Model, nil, 0, nil
	}
	for _, path := range f.Clips {
		if !slices.ContainsFunc(src.Clips, func(open string) bool { return canonical(open) == canonical(path) }) {
			src.Clips = append(slices.Clip(src.Clips), path)
		}
	}
	return s.loadModel()
}

func (s *Studio) loadModel() error {
	loaded, err := stage.LoadModel(s.cast.Source)
	if err != nil {
		return err
	}
	s.cast.Model, s.cast.Warnings, s.Rig = loaded.Model, loaded.Warnings, loaded.Model.Rig()
	if int(s.clip) >= len(s.Rig.Clips) {
		s.clip = 0
	}
	if s.cast.Graph != nil {
		if _, err := graph.NewAnimator(s.cast.Graph, s.Rig, s.cast.Options); err != nil {
			s.cast.Graph = nil // the document's faults will say why
		}
	}
	return nil
}

func (s *Studio) startGraph() error {
	s.previewing, s.cast.Graph, s.onDisk = false, nil, nil
	return s.adopt(emptyGraph(), "")
}

func (s *Studio) openGraph(path string) error {
	def, err := s.readGraph(path)
	if err != nil {
		return err
	}
	return s.adopt(def, path)
}

func (s *Studio) adopt(def *graph.Definition, path string) (err error) {
	if s.Doc, err = editor.New(def, path); err != nil {
		return err
	}
	return s.check()
}

func (s *Studio) readGraph(path string) (*graph.Definition, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	def, err := graph.Decode(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s.onDisk = text
	return def, nil
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limits.FileSize+1))
}

// canonical gives one spelling to the paths of a file, which need not exist.
func canonical(path string) string {
	path, _ = filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	folder, _ := filepath.EvalSymlinks(filepath.Dir(path))
	return filepath.Join(cmp.Or(folder, filepath.Dir(path)), filepath.Base(path))
}
