package bake

import (
	"github.com/throng/throng/internal/layout"
)

// A Mesh is all of a model's parts as one set of vertices, with its triangles grouped by material.
type Mesh struct {
	Vertices   []layout.Vertex
	Details    []layout.VertexDetail // empty unless Tangents, Morphs or ManyInfluences
	Attributes []layout.Attributes
	Extras     []layout.Texel
	Indices    []uint32
	Levels     []Level // finest first
	Groups     []Group

	Tangents, Morphs, ManyInfluences bool

	// FileOrder gives, for each vertex of each part, its index in Vertices.
	FileOrder [][]uint32
}

// A Level is one level of detail.
type Level struct {
	layout.Level
	Error float32 // how far its surface may be from the full one, in model units
}

// A Group is the triangles that one draw covers.
type Group struct {
	Surface
	Colors bool         // some vertex has a colour or a share of the tint
	Closed bool         // its material is double-sided, but its backs show only from inside it
	Ranges []IndexRange // by level
}

// A Surface is what parts must share to be drawn together.
type Surface struct {
	Material int
	Flat     bool // the file gives no normals
	Tangents bool // the file gives tangents, and a normal map needs them
}

// An IndexRange is a run of Mesh.Indices.
type IndexRange struct {
	First, Count uint32
}
