package gpu

import "github.com/throng/throng/internal/vulkan"

// Access is a set of ways in which one pass touches a resource. An image's ways must share a layout.
type Access uint32

// The ways to touch a resource. A shader read covers storage and uniform buffers, and sampled images.
const (
	ComputeRead Access = 1 << iota
	ComputeWrite
	VertexRead
	FragmentRead
	IndirectRead
	IndexRead
	AttributeRead
	TransferRead
	TransferWrite
	HostRead
	// AnyRead is a read in a stage that has no way of its own here.
	AnyRead
	ColorAttachment
	DepthAttachment
	Present
	// Discard adds that an image's old contents are not needed.
	Discard

	ComputeReadWrite = ComputeRead | ComputeWrite
	ShaderRead       = ComputeRead | VertexRead | FragmentRead

	writes = ComputeWrite | TransferWrite | ColorAttachment | DepthAttachment
)

// ReadsIn returns the ways that cover reads of a buffer in some VkPipelineStageFlags.
func ReadsIn(stages uint32) (ways Access) {
	for _, way := range [...]Access{ComputeRead, VertexRead, FragmentRead, TransferRead} {
		if stage := way.scope().stages; stages&stage != 0 {
			ways, stages = ways|way, stages&^stage
		}
	}
	if stages != 0 {
		return AnyRead
	}
	return ways
}

// scope is one side of a barrier.
type scope struct{ stages, access uint32 }

const writeAccess = vulkan.AccessShaderWriteBit | vulkan.AccessTransferWriteBit |
	vulkan.AccessColorAttachmentWriteBit | vulkan.AccessDepthStencilAttachmentWriteBit

// scope returns the stages and access flags of all the ways in the set.
func (a Access) scope() (s scope) {
	const shaderRead = vulkan.AccessShaderReadBit | vulkan.AccessUniformReadBit
	add := func(way Access, stages, access uint32) {
		if a&way != 0 {
			s.stages |= stages
			s.access |= access
		}
	}
	add(ComputeRead, vulkan.PipelineStageComputeShaderBit, shaderRead)
	add(ComputeWrite, vulkan.PipelineStageComputeShaderBit, vulkan.AccessShaderWriteBit)
	add(VertexRead, vulkan.PipelineStageVertexShaderBit, shaderRead)
	add(FragmentRead, vulkan.PipelineStageFragmentShaderBit, shaderRead)
	add(IndirectRead, vulkan.PipelineStageDrawIndirectBit, vulkan.AccessIndirectCommandReadBit)
	add(IndexRead, vulkan.PipelineStageVertexInputBit, vulkan.AccessIndexReadBit)
	add(AttributeRead, vulkan.PipelineStageVertexInputBit, vulkan.AccessVertexAttributeReadBit)
	add(TransferRead, vulkan.PipelineStageTransferBit, vulkan.AccessTransferReadBit)
	add(TransferWrite, vulkan.PipelineStageTransferBit, vulkan.AccessTransferWriteBit)
	add(AnyRead, vulkan.PipelineStageAllCommandsBit, vulkan.AccessMemoryReadBit)
	add(HostRead, vulkan.PipelineStageHostBit, vulkan.AccessHostReadBit)
	add(ColorAttachment, vulkan.PipelineStageColorAttachmentOutputBit, vulkan.AccessColorAttachmentReadBit|vulkan.AccessColorAttachmentWriteBit)
	add(DepthAttachment, vulkan.PipelineStageEarlyFragmentTestsBit|vulkan.PipelineStageLateFragmentTestsBit,
		vulkan.AccessDepthStencilAttachmentReadBit|vulkan.AccessDepthStencilAttachmentWriteBit)
	add(Present, vulkan.PipelineStageBottomOfPipeBit, 0)
	return s
}

// layout returns the image layout that the ways need, or undefined if they share none.
func (a Access) layout() uint32 {
	switch a &^= Discard; {
	case a == TransferRead:
		return vulkan.ImageLayoutTransferSrcOptimal
	case a == TransferWrite:
		return vulkan.ImageLayoutTransferDstOptimal
	case a == ColorAttachment:
		return vulkan.ImageLayoutColorAttachmentOptimal
	case a == DepthAttachment:
		return vulkan.ImageLayoutDepthStencilAttachmentOptimal
	case a == Present:
		return vulkan.ImageLayoutPresentSrcKHR
	case a&^ShaderRead == 0:
		return vulkan.ImageLayoutShaderReadOnlyOptimal
	}
	return vulkan.ImageLayoutUndefined
}

// history is what a resource remembers of its uses, from frame to frame.
type history struct {
	write  scope  // the last write or change of layout
	reads  Access // the reads since that write, each of which has already waited for it
	layout uint32
}

// barrier is what must come before a use. The zero value is none.
type barrier struct {
	src, dst             scope
	oldLayout, newLayout uint32
}

// derive returns the barrier that a use needs after a history, and the history that follows. Every
// barrier for a resource comes from here. A buffer's layout is always undefined.
func derive(h history, use Access, layout uint32) (barrier, history) {
	discard := use&Discard != 0
	use &^= Discard
	if use&writes == 0 && layout == h.layout {
		unseen := use &^ h.reads
		h.reads |= use
		if unseen == 0 || h.write.stages == 0 {
			return barrier{}, h
		}
		return barrier{h.write, unseen.scope(), layout, layout}, h
	}

	// A write waits for the last write and for all readers. The host's reads end before it submits.
	b := barrier{h.write, use.scope(), h.layout, layout}
	b.src.stages |= (h.reads &^ HostRead).scope().stages
	if discard {
		b.oldLayout = vulkan.ImageLayoutUndefined
	}
	next := history{write: scope{b.dst.stages, b.dst.access & writeAccess}, layout: layout}
	if use&writes == 0 { // only the layout changes, and this barrier shows that to these readers
		next.reads = use
	}
	if b.src.stages == 0 && b.oldLayout == b.newLayout {
		return barrier{}, next
	}
	return b, next
}

// tracker is the part of a buffer or an image that [Recorder.Use] keeps.
type tracker struct {
	history  history
	declared Access // gathered within one call
}

// Use is a resource and the ways in which a pass touches it.
type Use struct {
	tracker *tracker
	image   *Image
	access  Access
}

// As declares a use of the whole buffer. That of a nil buffer is ignored.
func (b *Buffer) As(a Access) Use {
	if b == nil {
		return Use{}
	}
	return Use{&b.tracker, nil, a}
}

// As declares a use of the whole image. That of a nil image is ignored.
func (img *Image) As(a Access) Use {
	if img == nil {
		return Use{}
	}
	return Use{&img.tracker, img, a}
}
