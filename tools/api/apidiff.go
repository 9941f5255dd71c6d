package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// A judge has apidiff compare two records.
type judge struct {
	apidiff string // the program
	module  string
}

// breaks lists the incompatible changes, if there are any.
func (j judge) breaks(before, after record) (string, error) {
	work, err := os.MkdirTemp("", "api")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	exportAfter, err := j.compile(after, filepath.Join(work, "after"))
	if err != nil || len(before) == 0 {
		return "", err
	}
	exportBefore, err := j.compile(before, filepath.Join(work, "before"))
	if err != nil {
		return "", err
	}
	return output(exec.Command(j.apidiff, "-m", "-incompatible", exportBefore, exportAfter))
}

// compile lays a record out as a module in the folder, and returns the file of its export data.
func (j judge) compile(r record, folder string) (export string, err error) {
	for _, name := range []string{"go.mod", "go.sum"} {
		data, failed := os.ReadFile(name)
		err = errors.Join(err, failed, writeFile(filepath.Join(folder, name), data))
	}
	for name, text := range r {
		// Where there is an assembly file, functions need no bodies.
		err = errors.Join(err, writeFile(filepath.Join(folder, name, "api.go"), text), writeFile(filepath.Join(folder, name, "empty.s"), nil))
	}
	if err != nil {
		return "", err
	}
	export = folder + ".export"
	cmd := exec.Command(j.apidiff, "-m", "-w", export, j.module)
	cmd.Dir = folder
	_, err = output(cmd)
	return export, err
}
