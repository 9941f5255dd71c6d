package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The options are part of every source digest, so changing them makes all SPIR-V stale.
// Names are not stripped: tests compare the shaders' struct layouts with Go's by name.
const (
	compileOptions  = "-V --target-env vulkan1.1 --quiet"
	optimiseOptions = "--target-env=vulkan1.1 --preserve-bindings --preserve-spec-constants -O"
	validateOptions = "--target-env vulkan1.1"
)

var includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">]+)[">]`)

// compile writes shader+".spv", and leaves it alone if any stage fails.
func compile(shader, includes string) error {
	scratch, err := os.MkdirTemp("", "spirv")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	raw, optimised := filepath.Join(scratch, "raw.spv"), filepath.Join(scratch, "optimised.spv")
	for _, stage := range []struct {
		tool, options string
		files         []string
	}{
		{"glslangValidator", compileOptions, []string{"-I" + includes, "-o", raw, shader}},
		{"spirv-opt", optimiseOptions, []string{"-o", optimised, raw}},
		{"spirv-val", validateOptions, []string{optimised}},
	} {
		said, err := exec.Command(stage.tool, append(strings.Fields(stage.options), stage.files...)...).CombinedOutput()
		if errors.Is(err, exec.ErrNotFound) {
			return fmt.Errorf("%s needs %s: install glslang-tools and spirv-tools, or %s", shader, stage.tool, remedy)
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w\n%s", shader, stage.tool, err, bytes.TrimSpace(said))
		}
	}
	code, err := os.ReadFile(optimised)
	if err != nil {
		return err
	}
	return replace(shader+".spv", string(code))
}

// sourceDigest covers a shader, all that it includes and the tools' options.
func sourceDigest(shader, includes string) (string, error) {
	all := []byte(compileOptions + optimiseOptions)
	files := []string{filepath.Clean(shader)}
	for i := 0; i < len(files); i++ {
		text, err := os.ReadFile(files[i])
		if err != nil {
			return "", fmt.Errorf("%s: %w", shader, err)
		}
		// Git may check the sources out with either line ending.
		all = append(all, digest(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))...)
		for _, match := range includeLine.FindAllSubmatch(text, -1) {
			included := filepath.Join(filepath.Dir(files[i]), string(match[1]))
			if _, err := os.Stat(included); err != nil {
				included = filepath.Join(includes, string(match[1]))
			}
			if !slices.Contains(files, included) {
				files = append(files, included)
			}
		}
	}
	return digest(all), nil
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:12])
}
