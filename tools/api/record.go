package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A record is what has been promised of one package.
type record struct {
	apidiff      string
	path         string // the import path
	export, text string // the files
}

// compare fails if the package differs from its record. With write, it records a compatible difference instead.
func (r record) compare(write bool) error {
	pkg, err := load(r.path)
	if err != nil {
		return err
	}
	text := listing(pkg)
	news, err := r.additions(text)
	switch {
	case err != nil || news == "":
		return err
	case !write:
		return fmt.Errorf("%s: compatible changes are not yet recorded; run `make api`\n%s", r.path, news)
	}
	fmt.Printf("Recording %s\n%s", r.path, news)
	save := exec.Command(r.apidiff, "-w", r.export, r.path)
	save.Env = append(save.Environ(), "GOFLAGS=-trimpath") // export data names each source file
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	if _, err := output(save); err != nil {
		return err
	}
	return os.WriteFile(r.text, []byte(text), 0o644)
}

// additions describes what the record lacks. An incompatible change is an error.
func (r record) additions(text string) (string, error) {
	if _, err := os.Stat(r.export); errors.Is(err, fs.ErrNotExist) {
		return "+ the whole package\n", nil
	}
	broken, err := output(exec.Command(r.apidiff, "-incompatible", r.export, r.path))
	if err != nil {
		return "", err
	}
	if broken != "" {
		return "", fmt.Errorf("%s: incompatible changes, which would break users' programs\n%s", r.path, broken)
	}
	recorded, err := os.ReadFile(r.text)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return linesOnlyIn(string(recorded), text, "- ") + linesOnlyIn(text, string(recorded), "+ "), nil
}

func linesOnlyIn(text, other, mark string) string {
	others := slices.Collect(strings.Lines(other))
	var only strings.Builder
	for line := range strings.Lines(text) {
		if !slices.Contains(others, line) {
			only.WriteString(mark + line)
		}
	}
	return only.String()
}
