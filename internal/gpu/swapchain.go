package gpu

import (
	"errors"
	"fmt"
	"math"

	"github.com/throng/throng/internal/vulkan"
)

// Swapchain shows images on a surface, and remakes itself when the surface changes. It is for one
// goroutine at a time.
type Swapchain struct {
	dev     *Device
	surface uint64
	format  vulkan.SurfaceFormatKHR
	mode    uint32
	arena   vulkan.Arena

	wantWidth, wantHeight int
	width, height         int  // 0 while there is nothing to draw on
	stale                 bool // the images cannot be used
	suboptimal            bool // the images can be used, but the driver would like others
	retried               bool // the images replaced suboptimal ones of the same size, and were no better
	holding               bool // an image is acquired and not yet presented
	generation            int

	chain  object
	images []*Image
	// Only getting an image back shows that its last present has finished with its semaphore.
	drawn    []object // by image
	acquired []object // by slot
}

// SwapImage is an acquired image. Draw to it, declare [Present], submit with Sync, and present it.
type SwapImage struct {
	Image *Image // nil when there is nothing to draw on
	Index int
	Sync  Sync
}

// NewSwapchain makes a swapchain, which owns the surface from then on, even if this fails. The size
// counts only where the surface has none of its own.
func (d *Device) NewSwapchain(surface uint64, width, height int, vsync bool) (*Swapchain, error) {
	if !d.canPresent || surface == 0 {
		return nil, errors.New("a swapchain needs a surface, and a device opened with the window system's instance extensions")
	}
	if err := d.retain("surface"); err != nil {
		return nil, err
	}
	s := &Swapchain{dev: d, surface: surface, wantWidth: width, wantHeight: height}
	err := s.chooseFormatAndMode(vsync)
	if err == nil {
		err = s.rebuild()
	}
	if err != nil {
		s.Destroy()
		return nil, err
	}
	return s, nil
}

// Device returns the device that made the swapchain.
func (s *Swapchain) Device() *Device { return s.dev }

// Format returns the format of the images, which never changes. It is sRGB if the surface allows.
func (s *Swapchain) Format() Format { return Format(s.format.Format) }

// Size returns the size of the current images, or 0 by 0 without any.
func (s *Swapchain) Size() (width, height int) { return s.width, s.height }

// Images returns the current images, by index.
func (s *Swapchain) Images() []*Image { return s.images }

// Generation changes whenever Acquire has replaced the images. By then the queue has drained, so
// framebuffers of the old images can be destroyed at once.
func (s *Swapchain) Generation() int { return s.generation }

// Resize notes the window's size, for the next Acquire.
func (s *Swapchain) Resize(width, height int) {
	s.stale = s.stale || width != s.wantWidth || height != s.wantHeight
	s.wantWidth, s.wantHeight = width, height
}

// Acquire waits for an image for a slot whose previous work has finished. While the window is
// minimised or keeps changing there is none, and no error: skip the frame.
func (s *Swapchain) Acquire(slot int) (SwapImage, error) {
	if s.surface == 0 {
		return SwapImage{}, fmt.Errorf("swapchain: %w", ErrClosed)
	}
	// A frame that failed half way leaves its image taken and its semaphores signalled.
	s.stale, s.holding = s.stale || s.holding, false
	for range 2 {
		if s.stale || s.suboptimal {
			if err := s.rebuild(); err != nil || s.stale {
				return SwapImage{}, err
			}
		}
		if err := s.growSemaphores(&s.acquired, slot+1); err != nil {
			return SwapImage{}, err
		}
		s.arena.Reset()
		index, acquired := vulkan.Put[uint32](&s.arena, 0), s.acquired[slot].handle
		result, err := s.dev.vk.AcquireNextImageKHR(s.dev.handle, s.chain.handle, math.MaxUint64, acquired, 0, index)
		if err := s.note(result, err); err != nil {
			return SwapImage{}, err
		}
		if result != vulkan.ErrorOutOfDate {
			s.holding = true
			img := s.images[*index]
			// The first barrier must follow the stage at which the submission waits for the semaphore.
			img.history = history{write: scope{stages: vulkan.PipelineStageColorAttachmentOutputBit}}
			return SwapImage{img, int(*index), Sync{acquired, s.drawn[*index].handle}}, nil
		}
	}
	return SwapImage{}, nil
}

// Present queues an image whose frame has been submitted.
func (s *Swapchain) Present(image SwapImage) error {
	if !s.holding || image.Image == nil || image.Image.handle == 0 {
		return errors.New("only an image that the swapchain has just handed over can be presented")
	}
	d, a := s.dev, &s.arena
	a.Reset()
	s.holding = false
	d.queueLock.Lock()
	defer d.queueLock.Unlock()
	err := s.note(d.vk.QueuePresentKHR(d.Handles.Queue, vulkan.Put(a, vulkan.PresentInfoKHR{
		WaitSemaphoreCount: 1, PWaitSemaphores: vulkan.Put(a, image.Sync.Signal),
		SwapchainCount: 1, PSwapchains: vulkan.Put(a, s.chain.handle), PImageIndices: vulkan.Put(a, uint32(image.Index)),
	})))
	s.retried = s.retried && s.suboptimal
	return err
}

// note makes the next Acquire rebuild after any result but plain success. A changed surface is no error.
func (s *Swapchain) note(result vulkan.Result, err error) error {
	s.stale, s.suboptimal = s.stale || result < 0, s.suboptimal || result == vulkan.Suboptimal
	if result == vulkan.ErrorOutOfDate {
		return nil
	}
	return err
}

// rebuild replaces the images. It leaves the swapchain stale while the surface has no area.
func (s *Swapchain) rebuild() error {
	d := s.dev
	var caps vulkan.SurfaceCapabilitiesKHR
	if err := d.vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(d.Handles.Physical, s.surface, &caps); err != nil {
		return err
	}
	info := swapchainInfo(caps, s.wantWidth, s.wantHeight)
	width, height := int(info.ImageExtent.Width), int(info.ImageExtent.Height)
	// Some surfaces, such as those of a turned screen, are always suboptimal.
	retry := !s.stale && width == s.width && height == s.height
	if s.suboptimal = false; retry && s.retried {
		return nil
	}
	s.stale, s.retried, s.width, s.height = true, retry, 0, 0
	if width == 0 || height == 0 {
		return nil
	}
	if err := d.waitIdle(); err != nil {
		return err
	}
	// MoltenVK before 1.4.2 retires an old swapchain by shrinking the window's drawables to 1x1, and does
	// so after it has sized them for the new one. Destroying the old one first puts the two in order.
	if d.portable {
		s.destroyChain()
	}
	info.Surface, info.PresentMode, info.OldSwapchain = s.surface, s.mode, s.chain.handle
	info.ImageFormat, info.ImageColorSpace = s.format.Format, s.format.ColorSpace
	s.arena.Reset()
	chain, err := create(d, "swapchain", &s.arena, info, d.vk.CreateSwapchainKHR, d.vk.DestroySwapchainKHR)
	s.destroyChain() // even a failed call retires the old one
	s.chain = chain
	s.generation++
	if errors.Is(err, vulkan.ErrorOutOfDate) {
		return nil
	} else if err != nil {
		return err
	}
	if err := s.wrapImages(ImageDesc{Width: width, Height: height, Format: s.Format(), Usage: ColorUsage, Samples: 1}); err != nil {
		return err
	}
	s.stale, s.width, s.height = false, width, height
	return nil
}

func (s *Swapchain) wrapImages(desc ImageDesc) error {
	d := s.dev
	handles, err := vulkan.List(func(n *uint32, p *uint64) (vulkan.Result, error) {
		return d.vk.GetSwapchainImagesKHR(d.handle, s.chain.handle, n, p)
	})
	if err != nil {
		return err
	}
	for _, handle := range handles {
		img := &Image{ImageDesc: desc, handle: handle, levels: 1}
		if err := img.createView(d); err != nil {
			return err
		}
		s.images = append(s.images, img)
	}
	return s.growSemaphores(&s.drawn, len(handles))
}

func (s *Swapchain) growSemaphores(list *[]object, count int) error {
	for d := s.dev; len(*list) < count; {
		o, err := create(d, "semaphore", &s.arena, vulkan.SemaphoreCreateInfo{}, d.vk.CreateSemaphore, d.vk.DestroySemaphore)
		if err != nil {
			return err
		}
		*list = append(*list, o)
	}
	return nil
}

func (s *Swapchain) destroyChain() {
	for _, img := range s.images {
		img.Destroy()
	}
	s.chain.destroy()
	for _, semaphore := range append(s.drawn, s.acquired...) {
		semaphore.destroy()
	}
	s.images, s.drawn, s.acquired = nil, nil, nil
}

// Destroy waits for the queue, and frees the swapchain, its images and the surface.
func (s *Swapchain) Destroy() {
	if s == nil || s.surface == 0 {
		return
	}
	d := s.dev
	_ = d.waitIdle() // a lost device has no work left to wait for
	s.destroyChain()
	d.vk.DestroySurfaceKHR(d.Handles.Instance, s.surface)
	s.surface, s.width, s.height = 0, 0, 0
	s.arena.Free()
	d.drop("surface")
}
