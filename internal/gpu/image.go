package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"github.com/throng/throng/internal/vulkan"
)

// ImageUsage is a set of ways to use an image.
type ImageUsage uint32

// The ways to use an image.
const (
	SampledUsage  ImageUsage = vulkan.ImageUsageSampledBit
	ColorUsage    ImageUsage = vulkan.ImageUsageColorAttachmentBit
	DepthUsage    ImageUsage = vulkan.ImageUsageDepthStencilAttachmentBit
	CopyFromUsage ImageUsage = vulkan.ImageUsageTransferSrcBit
	CopyToUsage   ImageUsage = vulkan.ImageUsageTransferDstBit
	// TransientUsage marks an attachment that is never loaded or stored, and so may need no memory.
	TransientUsage ImageUsage = vulkan.ImageUsageTransientAttachmentBit
	// TextureUsage suits an image that is uploaded and then sampled.
	TextureUsage = SampledUsage | CopyToUsage
)

// ImageDesc describes a 2D image.
type ImageDesc struct {
	Width, Height int
	Format        Format
	Usage         ImageUsage // 0 is TextureUsage
	Mipmaps       bool       // a full chain, which uploads fill
	Samples       int        // 0 is 1
}

// Image is a 2D image, its memory and a view of all of it.
type Image struct {
	ImageDesc // with defaults filled in
	tracker
	image  object // zero for a swapchain's image
	view   object
	handle uint64
	levels int
	memory allocation
}

// NewImage makes an image of undefined contents in device-local memory.
func (d *Device) NewImage(desc ImageDesc) (*Image, error) {
	desc.Usage, desc.Samples = cmp.Or(desc.Usage, TextureUsage), cmp.Or(desc.Samples, 1)
	img := &Image{ImageDesc: desc, levels: 1}
	if desc.Mipmaps {
		img.Usage |= CopyFromUsage | CopyToUsage
		img.levels = bits.Len(uint(max(desc.Width, desc.Height)))
	}
	if err := d.retain("query"); err != nil {
		return nil, err
	}
	defer d.drop("query")
	if err := d.checkImage(img.ImageDesc); err != nil {
		return nil, err
	}
	if err := img.create(d); err != nil {
		img.Destroy()
		return nil, err
	}
	return img, nil
}

// CanMake tells whether the device allows an image, whose usage and samples must be given.
func (d *Device) CanMake(desc ImageDesc) (bool, error) {
	if err := d.retain("query"); err != nil {
		return false, err
	}
	defer d.drop("query")
	err := d.checkImage(desc)
	if errors.Is(err, ErrLimit) || errors.Is(err, vulkan.ErrorFormatNotSupported) {
		return false, nil
	}
	return err == nil, err
}

func (d *Device) checkImage(desc ImageDesc) error {
	if desc.Width < 1 || desc.Height < 1 {
		return fmt.Errorf("an image cannot be %dx%d", desc.Width, desc.Height)
	}
	if err := within("the side of an image", max(desc.Width, desc.Height), d.Limits.MaxImageSize); err != nil {
		return err
	}
	if desc.Mipmaps && !d.Supports(desc.Format, CanBlit|CanFilter) {
		return fmt.Errorf("%w: VkFormat %d cannot be filtered into mipmaps", ErrLimit, desc.Format)
	}
	var p vulkan.ImageFormatProperties
	if err := d.vk.GetPhysicalDeviceImageFormatProperties(d.Handles.Physical, uint32(desc.Format),
		vulkan.ImageType2D, vulkan.ImageTilingOptimal, uint32(desc.Usage), 0, &p); err != nil {
		return fmt.Errorf("an image of VkFormat %d: %w", desc.Format, err)
	}
	if bits.OnesCount(uint(desc.Samples)) != 1 || desc.Samples&d.Limits.SampleCounts&int(p.SampleCounts) == 0 {
		return fmt.Errorf("%w: an image cannot have %d samples; 1 and 4 work everywhere", ErrLimit, desc.Samples)
	}
	return nil
}

func (img *Image) create(d *Device) (err error) {
	var a vulkan.Arena
	defer a.Free()
	img.image, err = create(d, "image", &a, vulkan.ImageCreateInfo{
		ImageType: vulkan.ImageType2D, Format: uint32(img.Format), Extent: img.extent(0),
		MipLevels: uint32(img.levels), ArrayLayers: 1, Samples: uint32(img.Samples),
		Tiling: vulkan.ImageTilingOptimal, Usage: uint32(img.Usage),
	}, d.vk.CreateImage, d.vk.DestroyImage)
	if err != nil {
		return err
	}
	img.handle = img.image.handle
	var need vulkan.MemoryRequirements
	d.vk.GetImageMemoryRequirements(d.handle, img.handle, &need)
	kind := DeviceLocal
	// On MoltenVK lazy memory is Metal's memoryless storage, which cannot spill: a pass with as many
	// triangles as a crowd has is aborted.
	if img.Usage&TransientUsage != 0 && !d.portable {
		kind = transient
	}
	if img.memory, err = d.memory.allocate(need, kind, true); err != nil {
		return err
	}
	if err := d.vk.BindImageMemory(d.handle, img.handle, img.memory.block.handle, uint64(img.memory.offset)); err != nil {
		return err
	}
	if img.Usage&(SampledUsage|ColorUsage|DepthUsage) == 0 {
		return nil
	}
	return img.createView(d)
}

func (img *Image) createView(d *Device) (err error) {
	var a vulkan.Arena
	defer a.Free()
	img.view, err = create(d, "image view", &a, vulkan.ImageViewCreateInfo{
		Image: img.handle, ViewType: vulkan.ImageViewType2D, Format: uint32(img.Format),
		SubresourceRange: img.levelRange(0, img.levels),
	}, d.vk.CreateImageView, d.vk.DestroyImageView)
	return err
}

// Destroy frees the image, its view and its memory.
func (img *Image) Destroy() {
	if img == nil {
		return
	}
	img.handle = 0
	img.view.destroy()
	if d := img.image.dev; d != nil {
		d.memory.release(&img.memory)
		img.image.destroy()
	}
}

// Handle returns the VkImage.
func (img *Image) Handle() uint64 { return img.handle }

func (img *Image) extent(level int) vulkan.Extent3D {
	return vulkan.Extent3D{Width: uint32(max(img.Width>>level, 1)), Height: uint32(max(img.Height>>level, 1)), Depth: 1}
}

func (img *Image) level(level int) vulkan.ImageSubresourceLayers {
	return vulkan.ImageSubresourceLayers{AspectMask: img.Format.aspect(), MipLevel: uint32(level), LayerCount: 1}
}

func (img *Image) levelRange(first, count int) vulkan.ImageSubresourceRange {
	return vulkan.ImageSubresourceRange{AspectMask: img.Format.aspect(), BaseMipLevel: uint32(first), LevelCount: uint32(count), LayerCount: 1}
}

// Filter says how texels are mixed.
type Filter uint32

// The filters. Integer formats, and RGBA32F on some devices, allow only Nearest.
const (
	Nearest Filter = vulkan.FilterNearest
	Linear  Filter = vulkan.FilterLinear
)

// Wrap says what lies outside an image.
type Wrap uint32

// The wraps.
const (
	Repeat         Wrap = vulkan.SamplerAddressModeRepeat
	MirroredRepeat Wrap = vulkan.SamplerAddressModeMirroredRepeat
	ClampToEdge    Wrap = vulkan.SamplerAddressModeClampToEdge
)

// SamplerDesc describes a sampler. The zero value suits texelFetch. Equal descriptions should
// share a sampler, since a device may allow only 4,000.
type SamplerDesc struct {
	Mag, Min, Mip Filter
	Mipmaps       bool // false reads only the first level
	WrapU, WrapV  Wrap
	Anisotropy    float32 // lowered to what the device has
}

// Sampler is a Vulkan sampler.
type Sampler struct{ object }

// NewSampler makes a sampler.
func (d *Device) NewSampler(desc SamplerDesc) (*Sampler, error) {
	info := vulkan.SamplerCreateInfo{
		MagFilter: uint32(desc.Mag), MinFilter: uint32(desc.Min),
		AddressModeU: uint32(desc.WrapU), AddressModeV: uint32(desc.WrapV),
		AnisotropyEnable: bool32(d.Features.Anisotropy && desc.Anisotropy > 1),
		MaxAnisotropy:    max(1, min(desc.Anisotropy, d.Limits.MaxAnisotropy)),
		MaxLod:           0.25, // rounds to the first level, yet still tells minifying from magnifying
	}
	if desc.Mipmaps {
		info.MipmapMode, info.MaxLod = uint32(desc.Mip), 1000
	}
	var a vulkan.Arena
	defer a.Free()
	o, err := create(d, "sampler", &a, info, d.vk.CreateSampler, d.vk.DestroySampler)
	if err != nil {
		return nil, err
	}
	return &Sampler{o}, nil
}

// Destroy frees the sampler.
func (s *Sampler) Destroy() {
	if s != nil {
		s.destroy()
	}
}
