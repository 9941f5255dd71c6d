// Api holds the module's public packages to their record in api/. Run it through make.
//
//	go run ./tools/api -apidiff PROGRAM [-record]
//
// Each package has two files there: NAME.export, by which apidiff judges a change, and NAME.txt,
// the same for people to read. With -record it brings both up to date, unless a change is incompatible.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const folder = "api"

func main() {
	apidiff := flag.String("apidiff", "apidiff", "the program golang.org/x/exp/cmd/apidiff")
	write := flag.Bool("record", false, "record compatible changes, instead of failing on them")
	flag.Parse()
	if err := run(*apidiff, *write); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(apidiff string, write bool) error {
	records, err := publicPackages(apidiff)
	if err != nil {
		return err
	}
	var faults []error
	for _, r := range records {
		faults = append(faults, r.compare(write))
	}
	exports, err := filepath.Glob(filepath.Join(folder, "*.export"))
	for _, export := range exports {
		if !slices.ContainsFunc(records, func(r record) bool { return r.export == export }) {
			faults = append(faults, fmt.Errorf("%s: incompatible change: the package is gone", export))
		}
	}
	return errors.Join(append(faults, err)...)
}

func publicPackages(apidiff string) ([]record, error) {
	listed, err := output(exec.Command("go", "list", "-f",
		`{{if and (ne .Name "main") (or .GoFiles .CgoFiles)}}{{.Module.Path}} {{.ImportPath}}{{"\n"}}{{end}}`, "./..."))
	var records []record
	for line := range strings.Lines(listed) {
		module, path, _ := strings.Cut(strings.TrimSpace(line), " ")
		if parts := strings.Split(strings.TrimPrefix(path, module+"/"), "/"); !slices.Contains(parts, "internal") {
			name := filepath.Join(folder, strings.Join(parts, "-"))
			records = append(records, record{apidiff: apidiff, path: path, export: name + ".export", text: name + ".txt"})
		}
	}
	return records, err
}

func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return string(out), nil
}
