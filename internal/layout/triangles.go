package layout

// These mirror shaders/triangles.glsl.
const (
	RunTriangles      = 32
	MaxTriangleGroups = 2048
)

// A TriangleLevel says which work groups cull one level of a section.
type TriangleLevel struct {
	FirstGroup, EndGroup, Members, FirstMember, FirstIndex, Triangles uint32
}

// A TrianglePlan is a section's dispatch and its levels.
type TrianglePlan struct {
	Groups [4]uint32
	Levels [MaxLevels]TriangleLevel
}

// A Run says which of some neighbouring triangles of one character are kept.
type Run struct {
	Kept, Before, FirstIndex, Origin uint32
}

// TriangleConstants are pushed to the passes that cull triangles.
type TriangleConstants struct {
	ToPixels                                       Affine
	LastPixel                                      [2]float32
	Snap, Rounding                                 float32
	Section, LevelCount, BacksShown, Commands      uint32
	List, SkinRecords, VertexStride, Spans         uint32
	FirstGroup, GroupRoom, FirstPacked, PackedRoom uint32
}
