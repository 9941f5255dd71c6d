// Package draco decodes the streams of KHR_draco_mesh_compression with the system's libdraco.
//
// It needs cgo and the build tag draco; other builds only explain that. On Linux the library is
// linked statically, unless the tag dracoshared is set too.
//
// libdraco does not survive every damaged stream. So, except on Windows, it runs in a forked copy
// of the process, whose processor time is capped and, on Linux, its memory.
package draco

// Mesh is a decoded triangle mesh or, with no indices, a point cloud.
type Mesh struct {
	Vertices   int
	Indices    []uint32          // three a triangle, each below Vertices
	Attributes map[int]Attribute // by the unique id that glTF refers to
}

// Attribute has Components values for each vertex, in decoded order. Integers are not normalised.
type Attribute struct {
	Components int
	Values     []float32
}
