package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
)

const (
	sumFile = "spirv.sum"
	remedy  = "run `make shaders`"
)

// A folder holds shaders, their SPIR-V and the record of which made which.
type folder struct {
	path     string
	includes string   // where includes are sought after the including file's own folder
	shaders  []string // file names, sorted
	outputs  []string
}

func findFolders(trees []string, includes string) ([]*folder, error) {
	found := map[string]*folder{}
	at := func(dir string) *folder {
		if found[dir] == nil {
			found[dir] = &folder{path: dir, includes: includes}
		}
		return found[dir]
	}
	for _, tree := range trees {
		err := filepath.WalkDir(tree, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			dir, name := filepath.Dir(path), entry.Name()
			switch ext := filepath.Ext(name); {
			case entry.IsDir() && path != tree && strings.HasPrefix(name, "."):
				return filepath.SkipDir
			case entry.IsDir():
			case ext == ".comp", ext == ".vert", ext == ".frag":
				at(dir).shaders = append(at(dir).shaders, name)
			case ext == ".spv":
				at(dir).outputs = append(at(dir).outputs, name)
			case name == sumFile:
				at(dir)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b *folder) int { return strings.Compare(a.path, b.path) }), nil
}

func (f *folder) file(name string) string { return filepath.Join(f.path, name) }

func (f *folder) orphans() []string {
	return slices.DeleteFunc(slices.Clone(f.outputs), func(output string) bool {
		return slices.Contains(f.shaders, strings.TrimSuffix(output, ".spv"))
	})
}

// recorded returns the lines of the folder's sum file, which has none until it is first written.
func (f *folder) recorded() ([]string, error) {
	text, err := os.ReadFile(f.file(sumFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }), nil
}

// sum returns the line that describes a shader and its SPIR-V as they are now.
func (f *folder) sum(shader string) (string, error) {
	source, err := sourceDigest(f.file(shader), f.includes)
	if err != nil {
		return "", err
	}
	output, err := os.ReadFile(f.file(shader + ".spv"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return fmt.Sprintf("%s %s %s", shader, source, digest(output)), nil
}

func (f *folder) check() error {
	recorded, err := f.recorded()
	if err != nil {
		return err
	}
	var faults []error
	for _, shader := range f.shaders {
		sum, err := f.sum(shader)
		if err == nil && !slices.Contains(recorded, sum) {
			err = fmt.Errorf("%s.spv is stale: %s", f.file(shader), remedy)
		}
		faults = append(faults, err)
	}
	for _, orphan := range f.orphans() {
		faults = append(faults, fmt.Errorf("%s has no source: %s", f.file(orphan), remedy))
	}
	return errors.Join(faults...)
}

// update compiles what is stale and removes what is orphaned. A shader that fails keeps its old
// SPIR-V and loses its record, so it stays stale.
func (f *folder) update(force bool) error {
	recorded, err := f.recorded()
	if err != nil {
		return err
	}
	var sums []string
	var faults []error
	for _, shader := range f.shaders {
		sum, err := f.sum(shader)
		if err == nil && (force || !slices.Contains(recorded, sum)) {
			if err = compile(f.file(shader), f.includes); err == nil {
				sum, err = f.sum(shader)
			}
		}
		if err != nil {
			faults = append(faults, err)
			continue
		}
		sums = append(sums, sum)
	}
	for _, orphan := range f.orphans() {
		faults = append(faults, os.Remove(f.file(orphan)))
	}
	switch {
	case len(f.shaders) == 0:
		faults = append(faults, os.RemoveAll(f.file(sumFile)))
	case !slices.Equal(sums, recorded):
		faults = append(faults, replace(f.file(sumFile), strings.Join(sums, "\n")+"\n"))
	}
	return errors.Join(faults...)
}

// replace writes a file so that a build running beside it never embeds half of one.
func replace(path, content string) error {
	if err := atomic.WriteFile(path, strings.NewReader(content)); err != nil {
		return err
	}
	return os.Chmod(path, 0o644)
}
