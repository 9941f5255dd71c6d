// Command vulkan writes the generated half of internal/vulkan from the Vulkan registry, which
// libvulkan-dev installs. It emits only what the given source folders use: constants and structs
// written as vulkan.Name, and commands called as vk.Name(...).
package main

import (
	"flag"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"regexp"
)

func main() {
	registry := flag.String("registry", "/usr/share/vulkan/registry/vk.xml", "the Vulkan registry")
	out := flag.String("o", ".", "folder to write to")
	flag.Parse()
	if err := run(*registry, *out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "vulkan:", err)
		os.Exit(1)
	}
}

func run(registryPath, out string, users []string) error {
	reg, err := readRegistry(registryPath)
	if err != nil {
		return err
	}
	files, err := generate(reg, users)
	if err != nil {
		return err
	}
	for name, source := range files {
		if err := os.WriteFile(filepath.Join(out, name), source, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// generate returns the binding's files by name.
func generate(reg *registry, users []string) (map[string][]byte, error) {
	used, err := usedNames(users)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for name, source := range map[string]string{
		"commands_gen.go": reg.emitCommands(used),
		"types_gen.go":    reg.emitTypes(used),
	} {
		if files[name], err = format.Source([]byte(source)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}

func usedNames(folders []string) (map[string]bool, error) {
	reference := regexp.MustCompile(`\b(?:vulkan|vk)\.([A-Z]\w+)`)
	used := map[string]bool{}
	for _, folder := range folders {
		paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			source, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			for _, match := range reference.FindAllSubmatch(source, -1) {
				used[string(match[1])] = true
			}
		}
	}
	return used, nil
}
