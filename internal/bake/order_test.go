package bake

import "testing"

// Looks hide a part by leaving out its runs, from the skin pass and from the draws.
func TestRunsFillTheirGroupsAndKeepToTheirOwnPartAndVertices(t *testing.T) {
	eachModel(t, func(t *testing.T, m *Model) {
		for _, group := range m.Groups {
			mesh := m.Meshes[group.Mesh]
			for level, whole := range group.Ranges {
				next := whole.First
				for _, run := range group.Runs {
					indices, vertices := run.Ranges[level], run.Vertices[level]
					if indices.First != next {
						t.Fatalf("at level %d, part %d starts at index %d, want %d", level, run.Part, indices.First, next)
					}
					next += indices.Count
					for _, vertex := range mesh.Indices[indices.First:next] {
						if part := mesh.FirstPart + mesh.partOf(vertex); part != run.Part || vertex-vertices.FirstVertex >= vertices.VertexCount {
							t.Fatalf("at level %d, part %d with the vertices %v uses vertex %d of part %d", level, run.Part, vertices, vertex, part)
						}
					}
				}
				if next != whole.First+whole.Count {
					t.Fatalf("at level %d, the runs of %v end at %d", level, whole, next)
				}
			}
		}
	})
}
