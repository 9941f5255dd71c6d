package passes

import (
	"cmp"

	"github.com/throng/throng/internal/gpu"
)

// A resource names a buffer or an image that a pass can bind.
type resource int

const (
	// The frame's.
	viewBlock resource = iota
	totals
	skinnedVertices
	trianglePlans
	triangleRuns
	packedIndices
	occlusionBlock
	occluderDepth
	pyramid
	receivers

	// A mesh's.
	vertices
	vertexDetails
	attributes
	indices

	// The model's.
	levelTable
	impostorTable
	impostorSprites
	farIndex
	farFrames
	boneBoxes

	// The crowd's.
	clips
	links      // each joint's parent, and the constant transform from it
	references // for each blending and joint, its mask and the pose that it is measured from
	lookRecords
	lookRecordChanges
	listTests
	listUses

	// The chunk's.
	instances
	instanceChanges
	lookIndices
	lookIndexChanges
	mountRecords
	mountChanges
	starts // where each character's samples begin
	samples
	constraints
	footings
	footErrors
	marks     // what culling decided for each character, kept for the next frame's choice of level
	casts     // each character's level in each cascade
	impostors // the sprites that each character may take, and who is drawn as one
	counts
	plan
	drawn
	cursors
	locals
	morphWeights
	palettes
	posedBounds

	// A mount pair's. Its riders are the job's chunk.
	carrierMarks
	carrierInstances
	carrierLinks
	carrierLocals
	carrierClips
	carrierStarts
	carrierSamples
	carrierReferences
)

// A target is what a resource stands for in one job: a buffer or an image.
type target struct {
	buffer *gpu.Buffer
	image  *gpu.Image
}

func (j *job) target(r resource) target {
	if r == clips {
		return target{image: j.crowd.rig.texture.image}
	}
	if r == carrierClips {
		return target{image: j.pair.carriers.crowd.rig.texture.image}
	}
	if r == farIndex {
		return target{image: j.crowd.model.farTier.index}
	}
	if r == farFrames {
		return target{image: cmp.Or(j.crowd.model.farTier.frames, j.crowd.rig.texture.image)} // a set needs one, read or not
	}
	if r == impostorTable {
		return target{image: j.crowd.model.impostors.table}
	}
	if r == impostorSprites {
		return target{image: j.crowd.model.impostors.sprites}
	}
	if r == boneBoxes {
		return target{image: j.crowd.model.occluding.boxes}
	}
	if r == occluderDepth {
		return target{image: j.pipeline.occlusion.depth}
	}
	return target{buffer: j.buffer(r)}
}

func (j *job) buffer(r resource) *gpu.Buffer {
	switch r {
	case viewBlock:
		return j.pipeline.view
	case totals:
		return j.pipeline.totals
	case skinnedVertices:
		return j.pipeline.skinned
	case occlusionBlock:
		return j.pipeline.occlusion.uniform
	case pyramid:
		return j.pipeline.occlusion.pyramid
	case receivers:
		return j.pipeline.occlusion.receivers
	case posedBounds:
		return j.posedBounds
	case trianglePlans:
		return j.pipeline.triangles.plans.Buffer
	case triangleRuns:
		return j.pipeline.triangles.runs.Buffer
	case packedIndices:
		return j.pipeline.triangles.packed.Buffer
	case attributes:
		return j.crowd.model.Buffers[j.mesh].Attributes
	case indices:
		return j.crowd.model.Buffers[j.mesh].Indices
	case vertices:
		return j.crowd.model.Buffers[j.mesh].vertices
	case vertexDetails:
		return j.crowd.model.Buffers[j.mesh].details
	case levelTable:
		return j.crowd.model.levels
	case links:
		return j.crowd.rig.links
	case references:
		return j.crowd.references.buffer
	case lookRecords:
		return cmp.Or(j.crowd.looks.records, j.drawn) // a set needs a buffer even where no shader reads it
	case listTests:
		return j.crowd.listing().testBuffer
	case listUses:
		return j.crowd.listing().useBuffer
	case lookIndices:
		return cmp.Or(j.lookIndices, j.drawn)
	case instances:
		return j.instances
	case starts:
		return j.starts
	case samples:
		return j.samples
	case constraints:
		return cmp.Or(j.constraints.buffer, j.starts) // the far tier binds them even if there are none
	case footings:
		return j.footings.buffer
	case footErrors:
		return j.footErrors.buffer
	case marks:
		return j.marks
	case casts:
		return j.casts
	case impostors:
		return cmp.Or(j.impostors, j.marks) // the cull pass binds them even if there are none
	case counts:
		return j.counts
	case plan:
		return j.plan
	case drawn:
		return j.drawn
	case cursors:
		return j.cursors
	case locals:
		return j.lender.locals
	case morphWeights:
		return j.morphWeights
	case palettes:
		return j.palettes
	case mountRecords:
		return j.mounts.records
	case mountChanges:
		return j.mounts.changes.buffer
	case instanceChanges:
		return j.instanceChanges.buffer
	case lookIndexChanges:
		return j.lookChanges.buffer
	case lookRecordChanges:
		return j.crowd.looks.changes.buffer
	case carrierMarks:
		return j.pair.carriers.marks
	case carrierInstances:
		return j.pair.carriers.instances
	case carrierLinks:
		return j.pair.carriers.crowd.rig.links
	case carrierStarts:
		return j.pair.carriers.starts
	case carrierSamples:
		return j.pair.carriers.samples
	case carrierReferences:
		return j.pair.carriers.crowd.references.buffer
	case carrierLocals:
		return j.pair.carriers.lender.locals
	default:
		return nil
	}
}
