package main

import (
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const suffix = ".go.txt" // as .go, the files would be packages of the module

// A record holds each public package's declarations, by the package's folder in the module.
type record map[string][]byte

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

// survey makes the record of the module as it is now.
func survey(module string) (record, error) {
	listed, err := output(exec.Command("go", "list", "-f", `{{if and (ne .Name "main") (or .GoFiles .CgoFiles)}}{{.ImportPath}}{{end}}`, "./..."))
	if err != nil {
		return nil, err
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := output(exec.Command("go", "list", "-export", "-f", "{{.Export}}", path))
		if err != nil {
			return nil, err
		}
		return os.Open(file)
	})
	r := record{}
	for _, path := range slices.DeleteFunc(strings.Fields(listed), isInternal) {
		pkg, err := compiled.Import(path)
		if err == nil {
			r[strings.TrimPrefix(path, module+"/")], err = declare(pkg)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return r, nil
}

// read returns an empty record if there is no such folder.
func read(folder string) (record, error) {
	r, files := record{}, os.DirFS(folder)
	err := fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(path, suffix); ok && err == nil {
			r[name], err = fs.ReadFile(files, path)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return r, err
}

func (r record) write(folder string) (err error) {
	for name, text := range r {
		err = errors.Join(err, writeFile(filepath.Join(folder, name+suffix), text))
	}
	return err
}

func writeFile(path string, data []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644))
}
