// Package scene loads animated glTF characters and describes what is to be drawn.
//
// A [Model] is one file's meshes, joints, materials and clips. It comes from [Load], [LoadFS] or
// [Decode], never changes, and may be shared by any number of characters and goroutines.
// [Model.Rig] is what package graph needs to animate it, and [Model.Vertices] poses it exactly on
// the CPU. The package needs neither cgo nor a GPU.
//
// # Files
//
// A file is known by its content, whatever its name. Its default scene is loaded. Buffers and
// images outside it are found by relative path only: a URL or an absolute path is never followed.
// What cannot be shown, such as a missing texture, is left out and listed by [Model.Warnings].
// A damaged file is an error of one line that names the file and the place in it.
//
// The manual's docs/gltf.md lists the extensions that are read, and the limits on a file.
package scene
