// Package gltf reads glTF 2.0 files, binary or JSON, into checked [asset.Model] data.
//
// It reads only what the default scene and the clips use, and trusts none of it: references are
// followed through lookup, bytes are reached through view, and memory is claimed through spend.
package gltf

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/throng/throng/internal/asset"
)

// Options say where the files that a model names are found.
type Options struct {
	Files fs.FS  // nil when there are none
	Dir   string // the model's folder in Files
	// Progress, unless nil, is told of each step before it is taken.
	Progress func(stage string, done, total int)
}

func (o *Options) report(stage string, done, total int) {
	if o.Progress != nil {
		o.Progress(stage, done, total)
	}
}

// Read decodes a file. The model keeps no reference to data, and has no name yet.
// An error is one line that names the place in the file.
func Read(data []byte, opts Options) (*asset.Model, error) {
	opts.report("JSON", 0, 1)
	doc, bin, err := parse(data)
	if err != nil {
		return nil, err
	}
	r := &reader{
		Options: opts, doc: doc, bin: bin, model: new(asset.Model),
		bytesRead: int64(len(data)), memos: map[memoKey]any{}, properties: map[string]int{},
	}
	for _, step := range []func() error{r.checkExtensions, r.readJoints, r.readParts, r.readLights, r.readClips, r.decodeImages} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return r.model, nil
}

// A reader holds the state of one Read.
type reader struct {
	Options
	doc   *document
	bin   []byte
	model *asset.Model
	memos map[memoKey]any

	bytesRead     int64 // of the file and those it names
	bytesSpent    int64
	pixelsSpent   int64
	sceneVertices int64
	dracoFailed   bool

	nodes      []placedNode   // one for each of doc.Nodes
	images     []encodedImage // those that materials use
	properties map[string]int // by pointer
}

type memoKey struct {
	kind string
	id   any
}

// once makes a thing on first use and shares it afterwards, so that many references cost as one.
func once[T any](r *reader, kind string, id any, create func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	key := memoKey{kind, id}
	made, ok := r.memos[key].(result)
	if !ok {
		made.value, made.err = create()
		r.memos[key] = made
	}
	return made.value, made.err
}

func (r *reader) warn(format string, args ...any) {
	warnings := &r.model.Warnings
	if len(*warnings) > maxWarnings {
		return
	}
	text := fmt.Sprintf(format, args...)
	if slices.Contains(*warnings, text) {
		return
	}
	if len(*warnings) == maxWarnings {
		text = "further warnings are left out"
	}
	*warnings = append(*warnings, text)
}

// at puts a place in front of an error, if there is one.
func at[I ~int](list string, index I, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s[%d]: %w", list, index, err)
}
