package layout

// The constants that layout.glsl, occlusion.glsl and receivers.glsl have for occlusion culling.
const (
	RoundShown     = 0
	RoundOccluders = 1
	RoundLate      = 2
	RoundOnly      = 4

	PyramidLevels = 3
	KnownSamples  = 8
	WorkTriangles = 16
	ReceiverGrids = 3
	ReceiverSide  = 256
)

// OcclusionView is the uniform block of the passes that cull by occlusion.
type OcclusionView struct {
	Across                       [4][4]float32
	Along                        [2][4]float32
	Sun                          Affine
	Ground                       [4]float32
	PyramidStarts, PyramidWidths [4]uint32
	SamplePlaces                 [KnownSamples][4]float32
	Size                         [2]float32
	SampleReach, CellsPerUnit    float32
	SampleDoubt, DepthStep, Away float32
}

// PosedBounds are the bounds of a posed character.
type PosedBounds struct {
	Lo, Hi   [4]float32
	SunLo    [3]float32
	Nearest  float32
	SunHi    [3]float32
	Farthest float32
	Hidden   uint32
	_        [3]uint32
}

// BoundConstants are the bound pass's push constants.
type BoundConstants struct {
	Slots, Bones, Morphs, ShapeMorphs, HasLooks uint32
}

// FarthestConstants are the push constants of the pass that starts the depth pyramid.
type FarthestConstants struct {
	Viewport [4]int32
	Cells    [2]uint32
	Samples  uint32
	Away     float32
}

// ReduceConstants are the reduce pass's push constants.
type ReduceConstants struct {
	FromCells, ToCells [2]uint32
	ToStart, Ratio     uint32
}

// OccludeConstants are the occlude pass's push constants.
type OccludeConstants struct {
	Bounds                                   [4]float32
	Work                                     [MaxLevels]int32
	Origin                                   [2]int32
	Samples, Slots, Shadows, FirstWholeLevel uint32
}

// CasterConstants are the casters pass's push constants.
type CasterConstants struct {
	Slots, HasScenery uint32
}
