// Package shaders embeds the SPIR-V of Throng's passes, so that users need no shader compiler.
//
// Each pass is one GLSL file in this folder. After changing one, run go generate. The code is here
// for shader tools to inspect: which passes there are, and their bindings, may change in any release.
package shaders

import "embed"

//go:generate go run ../tools/spirv

//go:embed *.spv
var compiled embed.FS

// SPIRV returns the compiled form of a GLSL file of this folder, such as "pose.comp".
func SPIRV(name string) ([]byte, error) {
	return compiled.ReadFile(name + ".spv")
}
