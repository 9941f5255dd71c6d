package layout

// View is the cull pass's uniform block.
type View struct {
	Planes                        [6][4]float32
	Depth                         [4]float32
	ShadowSweep                   [4]float32
	SunAcross                     [2][4]float32
	Cascades                      [MaxCascades][4]float32
	UnitsPerError, TexelsPerError float32
	CascadeCount, CullsCasters    uint32
}

// CullConstants are the cull pass's push constants.
type CullConstants struct {
	Bounds            [4]float32
	Errors            [MaxLevels]float32
	DetailRadius      float32
	LevelCount, Slots uint32
	HasImpostors      uint32
}

// PlanConstants are the plan pass's push constants.
type PlanConstants struct {
	CullGroups, LevelCount, MaterialGroups, Meshes, Tracks, Bones   uint32
	SkinnedStride, SkinnedCapacity, MaxGroups, MergedLevels, Listed uint32
	Chunk, Claiming, Last                                           uint32
}

// ListConstants are the list pass's push constants.
type ListConstants struct {
	RestCentre, RestExtent                                                 [4]float32
	FirstTest, LevelCount, MaxGroups, CascadeCount, HasLooks, MergedLevels uint32
	FirstCommand, FirstWearer, FirstList, ListStride, ListRound            uint32
}

// GatherConstants are the gather pass's push constants.
type GatherConstants struct {
	Slots, ClipTable uint32
}

// PoseConstants are the pose pass's push constants.
type PoseConstants struct {
	Tracks, Joints, ClipCount, ClipTable uint32
}

// ConstrainConstants are the constrain pass's push constants.
type ConstrainConstants struct {
	PoseConstants
	Count, Stages uint32
}

// AttachConstants are the attach pass's push constants.
type AttachConstants struct {
	Joints, Count, CarrierChunk uint32
}

// AttachUnposedConstants are the push constants of the attach pass for carriers that are not posed.
type AttachUnposedConstants struct {
	PoseConstants
	Count, CarrierChunk, CarrierCount uint32
}

// PaletteConstants are the palette pass's push constants.
type PaletteConstants struct {
	Joints, Bones uint32
}

// SkinConstants are the push constants of the skin pass and of the vertex shaders.
type SkinConstants struct {
	Level, FirstVertex, VertexCount, Bones, Morphs, FirstBone, FirstMorph uint32
	SkinRecords, VertexStride, FarOffset, Cascade                         uint32
	List, FirstWearer, FirstPart, Copies                                  uint32
	OutlineDepth                                                          float32
	Pixel                                                                 [2]float32
	AnimatedColors, Visibility                                            [2]uint32
	WornPart, WornMaterial                                                uint32
}
