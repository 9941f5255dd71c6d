package bake

import "github.com/throng/throng/internal/layout"

// WeldedIndices returns the mesh's indices for draws that need only positions. Of a level's vertices that
// always lie together, as at hard edges and UV seams, they use only one, so fewer have to be skinned.
func (m *Mesh) WeldedIndices() []uint32 {
	type motion struct {
		position   [3]float32
		influences layout.Texel
	}
	standIns, firsts := make([]uint32, len(m.Vertices)), map[motion]uint32{}
	for _, level := range m.Levels {
		clear(firsts)
		for i := level.FirstVertex; i < level.FirstVertex+level.VertexCount; i++ {
			key := motion{m.Vertices[i].Position, m.Vertices[i].Influences}
			if standIns[i] = i; len(m.Details) > 0 && m.Details[i].Morphs+m.Details[i].InfluenceSets > 0 {
				continue
			}
			if first, known := firsts[key]; known {
				standIns[i] = first
			} else {
				firsts[key] = i
			}
		}
	}
	indices := make([]uint32, len(m.Indices))
	for i, index := range m.Indices {
		indices[i] = standIns[index]
	}
	return indices
}
