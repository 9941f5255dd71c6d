package scene

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/throng/throng/internal/formats"
	"github.com/throng/throng/internal/formats/reading"
)

// LoadOptions adjust how a model is loaded. The zero value works.
type LoadOptions struct {
	// Name is what the model, and errors about it, are called.
	// The default is the file's name, or "model" for [Decode].
	Name string
	// Files holds the buffers and images that the model names, as seen from the model's folder.
	// The default is the folder that the file is in; [Decode] has none.
	Files fs.FS
	// Progress, unless nil, is called before each step of the load, on the goroutine that asked for it.
	Progress func(Progress)
	// Scene is the name of the glTF scene to read, or its number counted from 0. The default is the
	// one that the file says. Other formats have one scene, and ignore it.
	Scene string
	// TurnVRM0 turns a VRM 0 model, which faces -Z, to face +Z as glTF and VRM 1 do. It adds a joint
	// above all others, and does nothing to any other file.
	TurnVRM0 bool
}

// Progress says how far a load has come.
type Progress struct {
	Stage       string // what is being read, in words for a person, such as "meshes" or "images"
	Done, Total int    // steps of this stage
}

// Load reads a glTF, FBX or BVH file. The relative paths in it may lead out of its folder, as in
// "../textures/skin.png". To confine them, call [LoadFS] with the FS of an [os.Root].
func Load(path string, opts LoadOptions) (*Model, error) {
	data, err := reading.ReadFile(reading.Folder(""), path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmp.Or(opts.Name, path), err)
	}
	dir, name := filepath.Split(path)
	return decode(data, path, name, reading.Options{Files: reading.Folder(dir)}, opts)
}

// LoadFS reads a glTF, FBX or BVH file, and the files it names, from fsys.
func LoadFS(fsys fs.FS, name string, opts LoadOptions) (*Model, error) {
	data, err := reading.ReadFile(fsys, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmp.Or(opts.Name, name), err)
	}
	return decode(data, name, path.Base(name), reading.Options{Files: fsys, Dir: path.Dir(name)}, opts)
}

// Decode reads the content of a glTF, FBX or BVH file. The model keeps no reference to data.
func Decode(data []byte, opts LoadOptions) (*Model, error) {
	return decode(data, "model", "model", reading.Options{}, opts)
}

// decode reads a model. Unless opts names it, errors call it place and the model is called name.
func decode(data []byte, place, name string, source reading.Options, opts LoadOptions) (*Model, error) {
	if opts.Files != nil {
		source = reading.Options{Files: opts.Files}
	}
	source.File = name
	source.Choices = reading.Choices{Scene: opts.Scene, TurnVRM0: opts.TurnVRM0}
	if opts.Progress != nil {
		source.Progress = func(stage string, done, total int) { opts.Progress(Progress{stage, done, total}) }
	}
	place, source.Name = cmp.Or(opts.Name, place), cmp.Or(opts.Name, name)
	loaded, err := formats.Read(data, source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", place, err)
	}
	loaded.Name = cmp.Or(opts.Name, name)
	model, err := newModel(loaded)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", place, err)
	}
	return model, nil
}
