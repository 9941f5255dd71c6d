package passes

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// A DrawList is what the compute passes leave: the buffers that they filled, and the indirect draws that
// show them. Every frame rewrites it.
type DrawList struct {
	Frames  *gpu.Frames
	Layout  *gpu.SetLayout // of each batch's set, which drawn.glsl declares
	Batches []Batch
	Sorted  []SortedDraw // from back to front
	Uses    []gpu.Use    // to declare before drawing
	Models  map[*asset.Model]*Model

	Impostors      []ImpostorBatch
	ImpostorLayout *gpu.SetLayout // of each one's set

	// MergedLevels says that a command tells the shaders its level, so that one call can draw several.
	// The commands of a section's levels lie [LevelStride] apart.
	MergedLevels bool

	// Occluders is not nil in a frame that culls by occlusion. The forward commands then draw only the occluders, until
	// [Pipeline.Occlude]. OccluderPass is its render pass, which is nil if no frame will.
	Occluders    *gpu.Framebuffer
	OccluderPass *gpu.RenderPass

	// Packed holds the commands and indices that [Pipeline.CullTriangles] leaves; see [Batch.Packed].
	Packed *gpu.Buffer

	Skinned    *gpu.Buffer // the vertices of all batches, in their order
	SkinBudget int         // the most bytes that Skinned may hold
}

// A Model is the part of a loaded model that draws need.
type Model struct {
	*bake.Model
	Buffers []*MeshBuffers // by mesh
	far     *bake.Far      // nil if it has no far tier
}

// A Batch is one chunk, which holds characters of one or more of the scene's crowds.
type Batch struct {
	Spans          []Span
	RestLo, RestHi mgl32.Vec3 // the box of the model's rest pose
	Model          *Model
	Bounds         [4]float32 // the sphere, in the model's space, that culling takes to hold any pose
	Sets           []*gpu.Set // by mesh
	Plan, Palettes *gpu.Buffer
	// MayOverflow is false when the skinning budget is sure to hold everyone.
	MayOverflow bool
	// MixedWinding is true when some triangles may have been mirrored since the load.
	MixedWinding bool
	Tinted       bool // somebody may have a tint
	// MayLookInside is for the renderer to set, when the backs of closed sections may show at the full level.
	MayLookInside bool

	Sections []Section
	// Looks is true when characters have looks, and Fades when some look is not solid.
	Looks, Fades bool
	// OutlineCopies is how many times an outline draws its character, or 0 if nobody has one.
	OutlineCopies int
	Far           bool  // some may be drawn from baked poses
	jobs          []job // its chunk's, if any culls triangles
	lists         listSpace
	listing       *listing
}

// LevelStride is the bytes from one level's command to the next's. The other path's lies between.
const LevelStride = 2 * int(unsafe.Sizeof(layout.DrawCommand{}))

// Command says where the command that draws a section lies in the batch's Plan, and gives its push constants.
// Only the shadow pass has a cascade, and it has no overflow.
func (b *Batch) Command(section *Section, level int, pass DrawPass, cascade int, overflow bool) (offset int, constants layout.SkinConstants) {
	mesh := b.Model.Groups[section.Group].Mesh
	constants = b.Model.SkinConstants(mesh, level)
	use := section.forward
	switch {
	case pass == Shadow:
		use, constants.Cascade = section.casts[cascade], uint32(cascade)
	case pass == Outline:
		use = section.outline
	case use == nil:
		return b.Model.commandOffset(section.Group, level, overflow), constants
	}
	constants.List, constants.FirstWearer = b.lists.word(use), planWord(b.lists.wearers)
	constants.FirstPart, constants.Copies = uint32(b.Model.Meshes[mesh].FirstPart), uint32(b.OutlineCopies)
	return b.lists.commandOffset(use, level, overflow), constants
}

// DrawCountOffset says where a batch's Plan has the number of levels, from the finest, after which a pass draws nobody.
func DrawCountOffset(pass DrawPass, overflow bool) int {
	word := int(layout.Flag(overflow))
	if pass == Shadow {
		word = 2
	}
	return int(unsafe.Offsetof(layout.Plan{}.DrawCounts)) + 4*word
}

// A DrawPass is the render pass that a draw is for.
type DrawPass int

// The render passes. The shadow pass also draws those who are out of view but whose shadow is not.
const (
	Forward DrawPass = layout.UseForward
	Shadow  DrawPass = layout.UseShadow
	Outline DrawPass = layout.UseOutline // within the forward pass, for batches that have OutlineCopies
)

// commandOffset says where the plan pass writes the command that draws a group in the forward pass.
func (m *Model) commandOffset(group, level int, overflow bool) int {
	index := 2*(group*len(m.Levels)+level) + int(layout.Flag(overflow))
	return layout.Size[layout.Plan]() + index*layout.Size[layout.DrawCommand]()
}

// skinDispatchOffset says where the skin pass's dispatch for a mesh lies in a batch's Plan, after the draws.
func (m *Model) skinDispatchOffset(mesh, level int) int {
	return m.commandOffset(len(m.Groups), 0, false) + (mesh*len(m.Levels)+level)*layout.Size[layout.DrawCommand]()
}

// boneMapOffset says where the bone map lies in a batch's Plan. Only lists come after it.
func (m *Model) boneMapOffset() int { return m.skinDispatchOffset(len(m.Meshes), 0) }

// planWord turns an offset in a batch's Plan into an index of the shaders' planWords.
func planWord(offset int) uint32 { return uint32((offset - layout.Size[layout.Plan]()) / 4) }

// A Specialisation is the specialisation constants of skinning.glsl, or of modelspace.glsl.
type Specialisation [4]uint32

// Specialisation returns the constants for skinning or drawing a mesh.
func (m *Model) Specialisation(mesh int) Specialisation {
	own := &m.Meshes[mesh]
	return Specialisation{layout.Flag(own.Tangents), layout.Flag(own.Morphs), layout.Flag(own.ManyInfluences), layout.Flag(mesh > 0)}
}

// SkinConstants returns the push constants for skinning or drawing a mesh at a level.
func (m *Model) SkinConstants(mesh, level int) layout.SkinConstants {
	own, stride := &m.Meshes[mesh], uint32(m.SkinnedStride())
	span := &own.Spans[level]
	var farOffset uint32
	if m.far != nil {
		farOffset = m.far.Offsets[mesh]
	}
	return layout.SkinConstants{
		FarOffset:    farOffset,
		Level:        uint32(level),
		FirstVertex:  span.FirstVertex,
		VertexCount:  span.VertexCount,
		Bones:        uint32(m.Bones),
		Morphs:       uint32(m.Tracks - m.Joints),
		FirstBone:    planWord(m.boneMapOffset()) + uint32(own.FirstBone),
		FirstMorph:   uint32(own.FirstMorph),
		SkinRecords:  planWord(m.skinDispatchOffset(mesh, 0)),
		VertexStride: stride,
	}
}

// SkinnedStride is the number of texels that a skinned vertex takes.
func (m *Model) SkinnedStride() int { return 1 + int(layout.Flag(m.Tangents)) }

// SkinnedBytes is the room that one character takes in the skinned buffer, at full detail.
func (m *Model) SkinnedBytes() int {
	return int(m.Levels[0].VertexCount) * m.SkinnedStride() * layout.Size[layout.Texel]()
}
