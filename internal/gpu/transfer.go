package gpu

import (
	"cmp"

	"github.com/throng/throng/internal/vulkan"
)

// Fill repeats a word over a range. Offset and size are multiples of 4.
func (r *Recorder) Fill(b *Buffer, offset, size int, word uint32) {
	if size == 0 || r.fail(b.holds(offset, size)) {
		return
	}
	r.Use(b.As(TransferWrite))
	r.vk.CmdFillBuffer(r.cmd, b.handle, uint64(offset), uint64(size), word)
}

// Update writes a little data that travels in the command buffer. Offset and size are multiples of 4.
func (r *Recorder) Update(b *Buffer, offset int, data []byte) {
	if len(data) == 0 || r.fail(b.holds(offset, len(data))) {
		return
	}
	r.Use(b.As(TransferWrite))
	const most = 65536
	for done := 0; done < len(data); done += most {
		part := data[done:min(done+most, len(data))]
		r.vk.CmdUpdateBuffer(r.cmd, b.handle, uint64(offset+done), uint64(len(part)), vulkan.Raw(r.args(), part...))
	}
}

// Region is one range to copy. It has the layout of a VkBufferCopy.
type Region struct{ From, To, Size int }

// Copy copies regions, which are not empty and do not overlap in dst. With [Scratch] as the
// source, From includes its offset.
func (r *Recorder) Copy(dst, src *Buffer, regions ...Region) {
	for _, g := range regions {
		if r.fail(cmp.Or(src.holds(g.From, g.Size), dst.holds(g.To, g.Size))) {
			return
		}
	}
	if len(regions) > 0 {
		r.Use(src.As(TransferRead), dst.As(TransferWrite))
		r.copyRegions(dst, src, regions...)
	}
}

func (r *Recorder) copyRegions(dst, src *Buffer, regions ...Region) {
	r.counts.CopyRegions += len(regions)
	r.vk.CmdCopyBuffer(r.cmd, src.handle, dst.handle, uint32(len(regions)), (*vulkan.BufferCopy)(vulkan.Raw(r.args(), regions...)))
}

// CopyImage copies one level of an image with [CopyFromUsage] into a buffer, as packed rows from the top.
func (r *Recorder) CopyImage(dst *Buffer, offset int, src *Image, level int) {
	extent := src.extent(level)
	if r.fail(cmp.Or(
		within("the level to copy", level, src.levels-1),
		dst.holds(offset, int(extent.Width)*int(extent.Height)*src.Format.Size()),
	)) {
		return
	}
	if r.Use(src.As(TransferRead), dst.As(TransferWrite)); r.err != nil {
		return
	}
	r.vk.CmdCopyImageToBuffer(r.cmd, src.handle, vulkan.ImageLayoutTransferSrcOptimal, dst.handle, 1,
		vulkan.Put(r.args(), vulkan.BufferImageCopy{BufferOffset: uint64(offset), ImageSubresource: src.level(level), ImageExtent: extent}))
}
