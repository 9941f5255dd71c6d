// Spirv keeps the module's committed SPIR-V in step with its GLSL.
//
//	go run ./tools/spirv [-check] [-force] [FOLDER...]
//
// Each NAME.comp, NAME.vert and NAME.frag under the folders (by default, the whole module) is
// compiled, optimised and validated to NAME.EXT.spv beside it. A shader may include *.glsl files
// from its own folder or from shaders/.
//
// A spirv.sum file in each folder records digests of the sources and of the output. So -check
// needs no compiler, and another version of the compiler rewrites only the shaders that changed.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	check := flag.Bool("check", false, "change nothing; fail if any SPIR-V is stale or has no source")
	force := flag.Bool("force", false, "compile even the shaders that have not changed")
	flag.Parse()
	if err := run(flag.Args(), *check, *force); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(trees []string, check, force bool) error {
	root, err := moduleRoot()
	if err != nil {
		return err
	}
	if len(trees) == 0 {
		trees = []string{root}
	}
	folders, err := findFolders(trees, filepath.Join(root, "shaders"))
	if err != nil {
		return err
	}
	var faults []error
	for _, f := range folders {
		if check {
			faults = append(faults, f.check())
		} else {
			faults = append(faults, f.update(force))
		}
	}
	return errors.Join(faults...)
}

// moduleRoot lets go generate, which runs in the package's folder, reach the whole module.
func moduleRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", errors.New("no go.mod in this folder or above it")
		}
		dir = parent
	}
}
