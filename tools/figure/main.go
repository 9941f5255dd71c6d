// Figure generates Throng's built-in character, a skinned and animated glTF binary.
//
// Usage:
//
//	figure OUTPUT.glb
//
// Lengths are metres and angles are degrees. The character stands on y = 0 and
// faces +Z, so its left is +X. Limbs are described for the left side and mirrored.
package main

import (
	"fmt"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: figure OUTPUT.glb")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "figure:", err)
		os.Exit(1)
	}
}

func run(path string) error {
	file, err := generate()
	if err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o644)
}

func generate() ([]byte, error) {
	s := newSkeleton()
	d := newDocument()
	d.addSkeleton(s)
	d.addMesh(buildFigure(s, expression{}), []morph{
		{"Smile", buildFigure(s, expression{smile: 1})},
		{"Blink", buildFigure(s, expression{blink: 1})},
	})
	for _, c := range clips() {
		d.addClip(c.name, c.length, c.bake(s))
	}
	return d.encode()
}
