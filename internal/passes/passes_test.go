package passes

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/testenv"
)

// mismatches lists the ways in which a description is not what its shaders do.
func mismatches(p *pass, actual reflection) (found []string) {
	if p.constants.size != actual.pushSize {
		found = append(found, fmt.Sprintf("it pushes %d bytes, and the shader takes %d", p.constants.size, actual.pushSize))
	}
	if len(p.bindings) != len(actual.bindings) {
		found = append(found, fmt.Sprintf("it has %d bindings, and the shader %d", len(p.bindings), len(actual.bindings)))
	}
	for i, b := range p.bindings {
		// The flags are taken from the access, since that is what the barriers are made from.
		access := p.access(b)
		described := usage{b.kind, access&gpu.ShaderRead != 0, access&gpu.ComputeWrite != 0}
		if described != actual.bindings[i] {
			found = append(found, fmt.Sprintf("binding %d is described as %+v, and used as %+v", i, described, actual.bindings[i]))
		}
	}
	return found
}

func shadersNamed(t *testing.T, pattern string) (names []string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "shaders", pattern))
	if len(paths) == 0 {
		t.Fatalf("no shader is named %s", pattern)
	}
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	return names
}

// meshShaders leaves out those of impostors and the overlay, which have sets of their own.
func meshShaders(t *testing.T, pattern string) []string {
	t.Helper()
	return slices.DeleteFunc(shadersNamed(t, pattern), func(name string) bool {
		return strings.HasPrefix(name, "impostor") || strings.HasPrefix(name, "overlay")
	})
}

// forEachPass runs a check on every description, with what its shaders do.
func forEachPass(t *testing.T, check func(t *testing.T, p pass, actual reflection)) {
	t.Helper()
	run := func(name string, p pass, shaders ...string) {
		t.Run(name, func(t *testing.T) {
			actual, err := reflectShaders(shaders...)
			if err != nil {
				t.Fatal(err)
			}
			check(t, p, actual)
		})
	}
	for _, p := range computePasses() {
		run(p.shader, p, p.shader)
	}
	run("draws", drawPass(), meshShaders(t, "*.vert")...)
	run("impostors", impostorDrawPass(), append(shadersNamed(t, "impostor*.frag"), "impostor.vert")...)
}

func TestDescriptionsMatchTheSPIRV(t *testing.T) {
	forEachPass(t, func(t *testing.T, p pass, actual reflection) {
		t.Helper()
		for _, mismatch := range mismatches(&p, actual) {
			t.Error(mismatch)
		}
	})
}

func TestAPlantedMistakeIsCaught(t *testing.T) {
	forEachPass(t, func(t *testing.T, right pass, actual reflection) {
		t.Helper()
		plant := func(what string, change func(*pass)) {
			wrong := right
			wrong.bindings = slices.Clone(right.bindings)
			if change(&wrong); len(mismatches(&wrong, actual)) == 0 {
				t.Errorf("%s went unnoticed", what)
			}
		}
		plant("a larger push", func(p *pass) { p.constants.size += 4 })
		plant("a missing binding", func(p *pass) { p.bindings = p.bindings[:len(p.bindings)-1] })
		for i, b := range right.bindings {
			otherKind := gpu.StorageBuffer
			if b.kind == otherKind {
				otherKind = gpu.UniformBuffer
			}
			plant(fmt.Sprint("a wrong read flag at ", i), func(p *pass) { p.bindings[i].read = !b.read })
			plant(fmt.Sprint("a wrong write flag at ", i), func(p *pass) { p.bindings[i].written = !b.written })
			plant(fmt.Sprint("a wrong kind at ", i), func(p *pass) { p.bindings[i].kind = otherKind })
		}
	})
}

func TestEveryComputeShaderIsDescribed(t *testing.T) {
	for _, name := range shadersNamed(t, "*.comp") {
		if !slices.ContainsFunc(computePasses(), func(p pass) bool { return p.shader == name }) {
			t.Errorf("no pass runs %s", name)
		}
	}
}

// Set 0 is bound for vertex shaders alone, and its barriers wait for no other stage.
func TestFragmentShadersLeaveTheDrawSetAlone(t *testing.T) {
	if actual, err := reflectShaders(meshShaders(t, "*.frag")...); err != nil || len(actual.bindings) > 0 {
		t.Errorf("they use %+v: %v", actual.bindings, err)
	}
}
