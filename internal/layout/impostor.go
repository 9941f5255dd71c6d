package layout

// The constants of impostor.glsl.
const (
	SpriteSide     = 16
	SpriteRings    = 12
	SpriteAzimuths = 24
	SpriteDepths   = 63
	CardTexels     = 4

	ImpostorClips   = 64
	ImpostorModes   = 8
	ImpostorPoses   = 512
	ImpostorOffsets = 32
	ImpostorWeights = 16
	ImpostorLayers  = 16

	RingTable    = ImpostorClips * ImpostorClips
	LayerTable   = RingTable + ImpostorPoses*SpriteRings
	SurfaceTable = LayerTable + ImpostorLayers

	TableWidthBits  = 10
	SpriteWidthBits = 12

	SurfaceUnlit  = 0x40000000
	SurfaceGlossy = 0x80000000

	ImpostorBatch  = 32
	ImpostorHeader = 4 * (Camera + 1)
)

// ImpostorChoiceConstants are the push constants of impostor_choose.comp.
type ImpostorChoiceConstants struct {
	Bounds, Depth, Eye, ToSun, Texels                   [4]float32
	Layers                                              [ImpostorLayers]uint8
	DetailRadius, UnitsPerError, LeastError, CoarseFrom float32
	Slots, ClipTable, ConstraintCount                   uint32
	Parts                                               uint32
}

// ImpostorListConstants are the push constants of impostor_list.comp.
type ImpostorListConstants struct {
	Slots, Room uint32
}

// ImpostorConstants are the push constants of impostor.vert.
type ImpostorConstants struct {
	FirstMember, View uint32
}
