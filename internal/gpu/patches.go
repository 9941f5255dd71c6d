package gpu

import (
	"fmt"
	"image"

	"github.com/throng/throng/internal/vulkan"
)

// Patch copies rectangles, which do not overlap, into an image with one level. Their texels follow one
// another in the scratch memory, each rectangle's as packed rows from the top. The rest of the image stays as it is.
func (r *Recorder) Patch(dst *Image, from Scratch, patches []image.Rectangle) {
	size := 0
	for _, patch := range patches {
		if size += patch.Dx() * patch.Dy() * dst.Format.Size(); patch.Empty() || !patch.In(image.Rect(0, 0, dst.Width, dst.Height)) || size > len(from.Bytes) {
			r.fail(fmt.Errorf("cannot patch %v of a %dx%d image from %d bytes", patch, dst.Width, dst.Height, len(from.Bytes)))
			return
		}
	}
	if r.Use(dst.As(TransferWrite)); r.err != nil {
		return
	}
	offset := from.Offset
	for _, patch := range patches {
		r.vk.CmdCopyBufferToImage(r.cmd, from.Buffer.handle, dst.handle, vulkan.ImageLayoutTransferDstOptimal, 1,
			vulkan.Put(r.args(), vulkan.BufferImageCopy{
				BufferOffset: uint64(offset), ImageSubresource: dst.level(0),
				ImageOffset: vulkan.Offset3D{X: int32(patch.Min.X), Y: int32(patch.Min.Y)},
				ImageExtent: vulkan.Extent3D{Width: uint32(patch.Dx()), Height: uint32(patch.Dy()), Depth: 1},
			}))
		offset += patch.Dx() * patch.Dy() * dst.Format.Size()
	}
}
