// Package layout mirrors the constants and records that the shaders declare, where their meanings
// are given. Its test compares each with the GLSL and the compiled SPIR-V.
package layout

import "unsafe"

// The constants of layout.glsl and clips.glsl.
const (
	GroupSize     = 64
	CullGroupSize = 128
	MaxLevels     = 12
	Bins          = 24

	FreeSlot = 0x80000000

	KeyRootShift     = 16
	KeyLast          = 0x40000
	KeyBlendingShift = 19

	LayerOverwrites        = 0
	LayerAdds              = 1
	LayerInModelSpace      = 2
	LayerTurnsInModelSpace = 3

	DirectionFlag = 0x80000000

	LevelShift = 24

	ClipWidthBits = 12
	ChannelVaries = 0x80000000
	TrackHasModes = 0x80000000
)

// MaxBlendings is how many blendings a sample's key can name.
const MaxBlendings = 1 << (32 - KeyBlendingShift)

// A Texel is one entry of the clip texture, or any other uvec4.
type Texel = [4]uint32

// Affine is the three rows of an affine transform.
type Affine [3][4]float32

// An Instance is a character's place in the world.
type Instance struct {
	Transform Affine
	Tint      [3]float32
	Stray     float32
}

// A Sample is one clip at one time.
type Sample struct {
	Key    uint32
	Time   float32
	Weight float32
}

// A Cursor is a sample whose row has been found.
type Cursor struct {
	Key, Row      uint32
	Along, Weight float32
}

// Drawn is a character that is drawn.
type Drawn struct {
	SlotAndCount, FirstSample uint32
	Tint, Levels              [2]uint32
}

// A Reference is one track under one blending.
type Reference struct {
	Translation [3]float32
	Mask        float32
	Rotation    [4]float32
	Scale       [3]float32
	Kind        uint32
}

// A Link is a constant transform that hangs from a moving joint.
type Link struct {
	Transform  Affine
	Parent     int32
	IsIdentity uint32
	_          [2]uint32
}

// The constants of constraints.glsl.
const (
	Override  = 0
	LookAt    = 1
	TwoBoneIK = 2
	Morph     = 3
	Placement = 4

	HasTranslation = 1
	HasRotation    = 2
	HasScale       = 4
	Adds           = 8
	HasPole        = 16
	InWorld        = 32
	HasUp          = 64
	Spreads        = 128

	Slight = 1e-4
	Flat   = 1e-9

	PoleCone = 0.25
	SeamBand = 0.5236
)

// A Constraint is an override, a look-at, an IK chain, a morph's weight or a joint's place in the world.
type Constraint struct {
	Target     [3]float32
	Weight     float32
	Vector     [3]float32
	Kind       uint32
	Rotation   [4]float32
	Joints     [3]int32
	Flags      uint32
	Slot, Rest uint32
	More       [2]float32
}

// A Mount places one character on a joint of another.
type Mount struct {
	Transform             Affine
	Parent                int32
	CarrierChunk, Carrier uint32
	IgnoresScale          uint32
}

// A Vertex is what skinning reads of every vertex.
type Vertex struct {
	Position   [3]float32
	Normal     uint32
	Influences Texel
}

// A VertexDetail is what only some models' vertices have.
type VertexDetail struct {
	Tangent, FirstExtra, InfluenceSets, Morphs uint32
}

// Attributes are the parts of a vertex that skinning leaves alone. They are vertex inputs.
type Attributes struct {
	UVs       [2][2]float32
	Color     [4]uint16
	TintShare float32
	Part      uint32 // among those of its own file
}

// A LevelPlan says how one level's characters are drawn this frame.
type LevelPlan struct {
	FirstRank, Skinned, Count uint32
}

// A DrawCommand is a VkDrawIndexedIndirectCommand.
type DrawCommand struct {
	IndexCount, InstanceCount, FirstIndex uint32
	VertexOffset                          int32
	FirstInstance                         uint32
}

// A Plan is the start of a chunk's plan buffer.
type Plan struct {
	Levels        [MaxLevels]LevelPlan
	Pose, Palette Texel
	Characters    Texel
	DrawCounts    Texel
}

// Totals are the sums over a frame's chunks.
type Totals struct {
	Impostors, ImpostorCasters                   uint32
	Visible, ComputeSkinned, Posed               uint32
	TrianglesLow, TrianglesHigh, SkinnedVertices uint32
	CastLow, CastHigh, Far                       uint32
	Occluded                                     uint32
	OcclusionBalance                             int32
}

// Size returns the bytes that one T takes.
func Size[T any]() int {
	var value T
	return int(unsafe.Sizeof(value))
}

// Bytes returns the memory of records, which must hold no pointers.
func Bytes[T any](records []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*Size[T]())
}
