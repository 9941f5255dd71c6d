package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// An Offscreen draws to an image, and needs no display.
type Offscreen struct {
	host
	color    *gpu.Image
	readback *gpu.Buffer // made for the first Image
	drawn    bool
}

// NewOffscreen makes a renderer for pictures of the given size. The device must outlive it.
func NewOffscreen(device *vk.Device, width, height int, options Options) (*Offscreen, error) {
	return newOffscreen(device, width, height, gpu.RGBA8SRGB, options)
}

func newOffscreen(device *vk.Device, width, height int, format gpu.Format, options Options) (*Offscreen, error) {
	if width < 1 || height < 1 {
		return nil, fmt.Errorf("cannot draw a picture of %d by %d pixels", width, height)
	}
	o := &Offscreen{}
	err := o.create(device, format, options)
	if err == nil {
		o.color, err = o.device.NewImage(gpu.ImageDesc{Width: width, Height: height, Format: format, Usage: gpu.ColorUsage | gpu.CopyFromUsage})
	}
	if err == nil {
		err = o.targets.Aim(o.pass, o.color)
	}
	if err != nil {
		o.Close()
		return nil, err
	}
	return o, nil
}

// Draw sends a frame to the GPU. It waits only if two are in flight already.
func (o *Offscreen) Draw(s *scene.Scene) error {
	cmd, err := o.begin()
	if err != nil {
		return err
	}
	err = cmp.Or(o.record(cmd, s, o.targets.Framebuffers[0]), o.submit(gpu.Sync{}))
	o.drawn = err == nil
	return err
}

// Image waits for the last frame and returns a copy of it, in sRGB.
func (o *Offscreen) Image() (*image.RGBA, error) {
	err := o.Wait()
	if err != nil {
		return nil, err
	}
	if !o.drawn || o.unsent {
		return nil, errors.New("there is no image before a frame has been drawn")
	}
	picture := image.NewRGBA(image.Rect(0, 0, o.color.Width, o.color.Height))
	if o.readback == nil {
		if o.readback, err = o.device.NewBuffer(len(picture.Pix), 0, gpu.Readback); err != nil {
			return nil, err
		}
	}
	cmd, err := o.open()
	if err != nil {
		return nil, err
	}
	rec := o.recorder(cmd)
	rec.CopyImage(o.readback, 0, o.color, 0)
	rec.Use(o.readback.As(gpu.HostRead))
	if err := cmp.Or(rec.Err(), o.submit(gpu.Sync{}), o.submitter.Wait(o.slot), o.readback.Invalidate(0, len(picture.Pix))); err != nil {
		return nil, err
	}
	copy(picture.Pix, o.readback.Bytes())
	return picture, nil
}

// Close waits for the GPU and frees all that the renderer holds there, loaded models included.
// It leaves the device.
func (o *Offscreen) Close() {
	o.close()
	o.color.Destroy()
	o.readback.Destroy()
}
