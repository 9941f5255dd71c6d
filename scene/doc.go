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
// # Limits
//
// A file may have 2 GiB, 65,535 clips, 33 million vertices in its scene, and images of 16,384
// pixels a side. Its vertices and keys may unpack to 128 MiB plus 64 times the bytes read, and
// its images to 64 megapixels plus 32 for each byte read.
package scene
