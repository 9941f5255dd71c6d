// Package picture saves frames as PNG and GIF files, each whole or not at all.
package picture

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// A File is a place where a picture can be saved.
type File struct {
	name string // as the user gave it
	path string // with links followed, so that saving does not replace them
	mode fs.FileMode
}

// Prepare finds out now, before any long work, whether name can be written. It leaves nothing behind.
func Prepare(name string) (File, error) {
	f := File{name: name, path: name}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		f.path = target
	}
	probe := filepath.Join(filepath.Dir(f.path), "."+rand.Text())
	err := os.WriteFile(probe, nil, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, fmt.Errorf("cannot write %s: there is no folder %s", name, filepath.Dir(f.path))
	}
	if err != nil {
		return File{}, fmt.Errorf("cannot write %s: %w", name, errors.Unwrap(err))
	}
	defer os.Remove(probe)

	// A file keeps its permissions; a new one gets those that the umask left to the probe.
	info, err := os.Stat(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		info, err = os.Stat(probe)
	}
	if err != nil {
		return File{}, fmt.Errorf("cannot write %s: %w", name, errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() {
		return File{}, fmt.Errorf("cannot write %s: it is a folder or a device, not a file", name)
	}
	f.mode = info.Mode()
	return f, nil
}

// SavePNG replaces the file with the image.
func (f File) SavePNG(img image.Image) error {
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		return err
	}
	return f.save(&data)
}

// SaveText replaces the file with text that goes with a picture.
func (f File) SaveText(text string) error { return f.save(bytes.NewBufferString(text)) }

func (f File) save(data *bytes.Buffer) error {
	if err := atomic.WriteFile(f.path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.name, err)
	}
	return os.Chmod(f.path, f.mode)
}
