package gpu

import (
	"fmt"
	"image"

	"github.com/throng/throng/internal/vulkan"
)

// upload is staged data that waits for a command buffer. It has a buffer or an image.
type upload struct {
	buffer    *Buffer
	offset    int // in a buffer; in an image, the first row
	image     *Image
	allLevels bool // the data holds the image's mipmaps too
	staging   Scratch
}

func (u upload) target() Resource {
	if u.image != nil {
		return u.image
	}
	return u.buffer
}

// Upload copies data and queues it for a buffer. It may be called at any time, and suits data that
// seldom changes; for each frame's data see [Frames.Scratch].
//
// What is uploaded is ready for shaders and draws to read, so a resource that only uploads write
// need never be declared.
func (f *Frames) Upload(b *Buffer, offset int, data []byte) error {
	if err := b.holds(offset, len(data)); err != nil || len(data) == 0 {
		return err
	}
	return f.queue(upload{buffer: b, offset: offset}, data)
}

// NewBufferFrom makes a device-local buffer and queues its contents.
func (f *Frames) NewBufferFrom(data []byte, usage BufferUsage) (*Buffer, error) {
	b, err := f.dev.NewBuffer(len(data), usage, DeviceLocal)
	if err != nil {
		return nil, err
	}
	if err := f.Upload(b, 0, data); err != nil {
		b.Destroy()
		return nil, err
	}
	return b, nil
}

// NewImageFrom makes an image and queues its contents, as packed rows from the top. Mipmaps are
// filtered from them.
func (f *Frames) NewImageFrom(desc ImageDesc, pixels []byte) (*Image, error) {
	if want := desc.Width * desc.Height * desc.Format.Size(); len(pixels) != want || want == 0 {
		return nil, fmt.Errorf("a %dx%d image takes %d bytes, not %d", desc.Width, desc.Height, want, len(pixels))
	}
	img, err := f.dev.NewImage(desc)
	if err != nil {
		return nil, err
	}
	if err := f.queue(upload{image: img}, pixels); err != nil {
		img.Destroy()
		return nil, err
	}
	return img, nil
}

// NewImageFromLevels makes an image with mipmaps, and queues the contents of every level, from the largest.
func (f *Frames) NewImageFromLevels(desc ImageDesc, levels []*image.NRGBA) (*Image, error) {
	img, err := f.dev.NewImage(desc)
	if err != nil {
		return nil, err
	}
	var pixels []byte
	for _, level := range levels {
		pixels = append(pixels, level.Pix...)
	}
	if want := img.levelOffset(img.levels); len(pixels) != want {
		err = fmt.Errorf("the levels of a %dx%d image take %d bytes, not %d", desc.Width, desc.Height, want, len(pixels))
	} else {
		err = f.queue(upload{image: img, allLevels: true}, pixels)
	}
	if err != nil {
		img.Destroy()
		return nil, err
	}
	return img, nil
}

// levelOffset returns the bytes of the levels before one.
func (img *Image) levelOffset(level int) (offset int) {
	for before := range level {
		extent := img.extent(before)
		offset += int(extent.Width) * int(extent.Height) * img.Format.Size()
	}
	return offset
}

// UploadRows queues packed rows for an image that has no mipmaps. Its other rows stay as they are.
func (f *Frames) UploadRows(img *Image, firstRow int, pixels []byte) error {
	rowSize := img.Width * img.Format.Size()
	if rows := len(pixels) / rowSize; img.levels > 1 || rows == 0 || rows*rowSize != len(pixels) || firstRow < 0 || firstRow+rows > img.Height {
		return fmt.Errorf("%d bytes from row %d on are not whole rows of a %dx%d image with one level", len(pixels), firstRow, img.Width, img.Height)
	}
	return f.queue(upload{image: img, offset: firstRow}, pixels)
}

func (f *Frames) queue(u upload, data []byte) (err error) {
	if f.closed {
		return fmt.Errorf("frames: %w", ErrClosed)
	}
	if u.staging, err = f.staging.take(f.dev, len(data)); err != nil {
		return err
	}
	copy(u.staging.Bytes, data)
	if err := u.staging.Buffer.Flush(u.staging.Offset, len(data)); err != nil {
		return err
	}
	f.uploads = append(f.uploads, u)
	return nil
}

// Uploads records the queued uploads, outside a render pass. [Recorder.Use] and all that declare a
// use call it, so only a frame that has none of those needs to.
func (r *Recorder) Uploads() {
	f := r.frames
	if len(f.staging.chunks) == 0 || r.inPass {
		return
	}
	var readable []Use
	for _, u := range f.uploads {
		switch {
		case u.buffer != nil && u.buffer.handle != 0:
			r.use(u.buffer.As(TransferWrite))
			r.copyRegions(u.buffer, u.staging.Buffer, Region{u.staging.Offset, u.offset, len(u.staging.Bytes)})
			readable = append(readable, u.buffer.As(ShaderRead|IndexRead|AttributeRead|IndirectRead))
		case u.image != nil && u.image.handle != 0:
			if u.allLevels {
				r.uploadLevels(u.image, u.staging)
			} else {
				r.uploadImage(u.image, u.offset, u.staging)
			}
			if u.image.Usage&SampledUsage != 0 {
				readable = append(readable, u.image.As(ShaderRead))
			}
		}
	}
	r.use(readable...)
	f.uploads = nil
	for _, c := range f.staging.chunks {
		f.Release(c.buffer)
	}
	f.staging = linear{}
}

func (r *Recorder) uploadLevels(img *Image, from Scratch) {
	r.use(img.As(TransferWrite | Discard))
	for level := range img.levels {
		r.vk.CmdCopyBufferToImage(r.cmd, from.Buffer.handle, img.handle, vulkan.ImageLayoutTransferDstOptimal, 1,
			vulkan.Put(r.args(), vulkan.BufferImageCopy{
				BufferOffset: uint64(from.Offset + img.levelOffset(level)), ImageSubresource: img.level(level), ImageExtent: img.extent(level),
			}))
	}
}

func (r *Recorder) uploadImage(img *Image, firstRow int, from Scratch) {
	extent, access := img.extent(0), TransferWrite
	if extent.Height = uint32(len(from.Bytes) / (img.Width * img.Format.Size())); int(extent.Height) == img.Height {
		access |= Discard
	}
	r.use(img.As(access))
	r.vk.CmdCopyBufferToImage(r.cmd, from.Buffer.handle, img.handle, vulkan.ImageLayoutTransferDstOptimal, 1,
		vulkan.Put(r.args(), vulkan.BufferImageCopy{
			BufferOffset: uint64(from.Offset), ImageSubresource: img.level(0), ImageOffset: vulkan.Offset3D{Y: int32(firstRow)}, ImageExtent: extent,
		}))
	if img.levels == 1 {
		return
	}
	// Each level is written and then read in turn, so all end with the same history.
	written := img.history
	for level := range img.levels {
		img.history = r.addImage(img, level, 1, written, TransferRead)
		r.emit()
		if level+1 < img.levels {
			r.halve(img, level)
		}
	}
}

func (r *Recorder) halve(img *Image, level int) {
	corners := func(level int) [2]vulkan.Offset3D {
		e := img.extent(level)
		return [2]vulkan.Offset3D{1: {X: int32(e.Width), Y: int32(e.Height), Z: 1}}
	}
	r.vk.CmdBlitImage(r.cmd, img.handle, vulkan.ImageLayoutTransferSrcOptimal, img.handle, vulkan.ImageLayoutTransferDstOptimal, 1,
		vulkan.Put(r.args(), vulkan.ImageBlit{
			SrcSubresource: img.level(level), SrcOffsets: corners(level),
			DstSubresource: img.level(level + 1), DstOffsets: corners(level + 1),
		}), vulkan.FilterLinear)
}
