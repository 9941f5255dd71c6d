package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testenv"
)

const (
	shaderText = `#version 450
#extension GL_GOOGLE_include_directive : require
#include "item.glsl"
layout(local_size_x = 1) in;
layout(constant_id = 7) const uint unusedConstant = 1;
layout(binding = 0) buffer Items { Item items[]; };
layout(binding = 1) buffer UnusedBinding { uint spare; };
void main() { items[0].written = 1; }
`
	includeText = "struct Item { uint unusedMember; uint written; };\n"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// compiledModule makes a module of one shader and works in its shaders folder, as go generate does.
func compiledModule(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		testenv.Missing(t, "no shader compiler: %v", err)
	}
	t.Chdir(t.TempDir())
	write(t, "go.mod", "module example\n")
	write(t, "shaders/item.glsl", includeText)
	write(t, "pass/testdata/a.comp", shaderText)
	t.Chdir("shaders")
	if err := run(nil, false, false); err != nil {
		t.Fatal(err)
	}
}

const shaderPath = "../pass/testdata/a.comp"

func TestOptimisingKeepsTheInterface(t *testing.T) {
	compiledModule(t)
	code, err := os.ReadFile(shaderPath + ".spv")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"Item", "unusedMember", "unusedConstant", "UnusedBinding"} {
		if !bytes.Contains(code, []byte(name+"\x00")) {
			t.Errorf("the SPIR-V has lost %s", name)
		}
	}
}

func TestCheck(t *testing.T) {
	for _, c := range []struct{ name, file, text, want string }{
		{"line endings", "item.glsl", strings.ReplaceAll(includeText, "\n", "\r\n"), ""},
		{"edited shader", shaderPath, shaderText + "\n", "is stale"},
		{"edited include", "item.glsl", includeText + "\n", "is stale"},
		{"edited output", shaderPath + ".spv", "junk", "is stale"},
		{"new shader", "b.comp", shaderText, "b.comp.spv is stale"},
		{"orphan", "gone.vert.spv", "junk", "has no source"},
	} {
		t.Run(c.name, func(t *testing.T) {
			compiledModule(t)
			write(t, c.file, c.text)
			err := run(nil, true, false)
			if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Fatalf("check says %v, want %q", err, c.want)
			}
			if err := run(nil, false, false); err != nil {
				t.Fatal(err)
			}
			t.Setenv("PATH", "") // checking needs no compiler
			if err := run(nil, true, false); err != nil {
				t.Errorf("after compiling: %v", err)
			}
		})
	}
}

func TestBrokenShaderStaysStale(t *testing.T) {
	compiledModule(t)
	write(t, shaderPath, shaderText+"nonsense")
	if err := run(nil, false, false); err == nil || !strings.Contains(err.Error(), "a.comp:") {
		t.Errorf("compiling says %v, want the compiler's message", err)
	}
	if run(nil, true, false) == nil {
		t.Error("the check passes")
	}
}
