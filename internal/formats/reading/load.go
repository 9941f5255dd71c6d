// Package reading holds what the readers of all file formats share: the rules for other files that a
// model names, the memory budget, image decoding, repairs to meshes, warnings and progress.
package reading

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

const maxWarnings = 100

// Options say where the files that a model names are found, and who hears of progress.
type Options struct {
	Files fs.FS  // nil when there are none
	Dir   string // the model's folder in Files
	File  string // the model's own name, if it has one
	Name  string // the file's own, for a format that names nothing itself
	// Progress, unless nil, is told of each step before it is taken.
	Progress func(stage string, done, total int)
	Choices  Choices
}

// A Load is the state of reading one model. A reader fills Model, and claims memory from the Load
// before it allocates anything whose size the file decides.
type Load struct {
	Model *asset.Model

	options  Options
	files    map[string]namedFile // by name in options.Files
	images   []queuedImage
	packed   map[[4]Channel]int           // the number of each packed image
	listings map[string]map[string]string // the names in each folder that was searched

	bytesRead     int64 // of the file and those it names
	bytesSpent    int64
	pixelsSpent   int64
	sceneVertices int64
	meshOffsets   map[*asset.Mesh]int // how many offsets of a mesh's morph targets are not zero
	listOffsets   map[*mgl32.Vec3]int // the same for one list of offsets, by its first element
}

// NewLoad starts to read a file of the given size in bytes.
func NewLoad(size int, options Options) *Load {
	return &Load{
		Model: new(asset.Model), options: options, bytesRead: int64(size),
		packed: map[[4]Channel]int{}, listings: map[string]map[string]string{},
		files: map[string]namedFile{}, meshOffsets: map[*asset.Mesh]int{}, listOffsets: map[*mgl32.Vec3]int{},
	}
}

// BaseName returns the file's name without its extension.
func (l *Load) BaseName() string { return strings.TrimSuffix(l.options.Name, path.Ext(l.options.Name)) }

// Report announces the next step of a stage, which is named in words for a person.
func (l *Load) Report(stage string, done, total int) {
	if l.options.Progress != nil {
		l.options.Progress(stage, done, total)
	}
}

// Warn notes something that was left out or mended. A repeated warning is kept once.
func (l *Load) Warn(format string, args ...any) {
	warnings := &l.Model.Warnings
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

// Finish decodes the queued images, and returns the model if it is valid.
func (l *Load) Finish() (*asset.Model, error) {
	l.decodeImages()
	if err := l.Model.Validate(); err != nil {
		return nil, err
	}
	l.Model.ReleaseMatrices()
	return l.Model, nil
}
