package bake

import (
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
)

// A Mesh is all of one file's parts as one set of vertices, with its triangles grouped by material.
// It numbers its bones, morphs and materials for itself, so that any model can have it.
type Mesh struct {
	Source     *asset.Model // the file
	Vertices   []layout.Vertex
	Details    []layout.VertexDetail // empty unless Tangents, Morphs or ManyInfluences
	Attributes []layout.Attributes
	Extras     []layout.Texel
	Indices    []uint32
	Levels     []VertexRange // finest first
	Groups     []Group

	Tangents, Morphs, ManyInfluences bool

	fileOrder [][]uint32 // for each vertex of each part, its index in Vertices
	mirrored  []bool     // by bone, at rest
	isOwn     bool       // it was simplified for its own file's skeleton and clips

	// These let the coarser levels be measured again, for other skeletons and clips.
	points     []uint32 // a vertex at each point
	simplified []simplify.Level
	restScales []float64 // by bone
	made       fit       // for the model that it was simplified for
	fits       map[uint64]fit
}

// A Group is the triangles that one draw covers.
type Group struct {
	Surface
	Colors bool // some vertex has a colour or a share of the tint
	Closed bool // its material is double-sided, but its backs show only from inside it
	// JoinsParts says that a closed shape is made of several parts, so hiding one of them opens it.
	JoinsParts bool
	Ranges     []IndexRange // by level
	Runs       []Run        // they follow one another, and fill each of the ranges
}

// A Run is the triangles that one part has in a group, and the vertices that they alone use.
type Run struct {
	Part     int
	Ranges   []IndexRange  // by level
	Vertices []VertexRange // by level
}

// A Surface is what parts must share to be drawn together.
type Surface struct {
	Material int
	Flat     bool // the file gives no normals
	Tangents bool // the file gives tangents, and a normal map needs them
	// Visibility counts only for a model's first mesh, since added ones leave their clips behind.
	Visibility asset.Visibility
}

// A VertexRange is a run of Mesh.Vertices.
type VertexRange struct {
	FirstVertex, VertexCount uint32
}

// An IndexRange is a run of Mesh.Indices.
type IndexRange struct {
	First, Count uint32
}

func (m *Mesh) partOf(vertex uint32) int { return int(m.Attributes[vertex].Part) }

func (m *Mesh) triangles(level int) (count int) {
	for _, group := range m.Groups {
		count += int(group.Ranges[level].Count) / 3
	}
	return count
}
