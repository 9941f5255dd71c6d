package render

import (
	"cmp"
	"fmt"
	"image"

	"github.com/throng/throng/internal/contact"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
)

// contactShadows holds the table of blobs on the GPU. It is made by the first frame that has any.
type contactShadows struct {
	table    contact.Table
	frames   *gpu.Frames // for its staging memory, as the passes have ended their frame by then
	texture  *gpu.Image
	sets     [2]*gpu.Set // the frame's set with the table in it: without the shadow atlas, and with it
	uploaded int         // bytes, in the last frame that had contact shadows
}

// prepareContact completes the frame's uniform block, and records the table's upload.
func (r *Renderer) prepareContact(cmd gpu.CommandBuffer, strength float32, view *passes.View) error {
	if strength == 0 {
		return nil
	}
	if !(strength > 0 && strength <= 1) {
		return fmt.Errorf("the scene's ContactShadows must be from 0 to 1, not %v", strength)
	}
	if r.contact == nil {
		c := &contactShadows{}
		if err := c.create(r); err != nil {
			c.destroy()
			return err
		}
		r.contact = c
	}
	c := r.contact
	c.table.Fill(r.crowds, view)
	r.frame.ContactStrength, r.frame.ContactSide, r.frame.ContactCellsPerUnit = strength, int32(c.table.Side), c.table.CellsPerUnit
	if err := c.frames.Begin(r.list.Frames.Slot()); err != nil {
		return err
	}
	return cmp.Or(c.upload(c.frames.Record(cmd)), c.frames.End())
}

func (c *contactShadows) upload(rec *gpu.Recorder) error {
	data := gpu.Bytes(c.table.Texels)
	staging, err := c.frames.Scratch(len(data))
	if err != nil {
		return err
	}
	c.uploaded = copy(staging.Bytes, data)
	rec.Patch(c.texture, staging, []image.Rectangle{image.Rect(0, 0, contact.Width, len(c.table.Texels)/contact.Width)})
	rec.Use(c.texture.As(gpu.FragmentRead))
	return nil
}

func (c *contactShadows) create(r *Renderer) (err error) {
	if c.frames, err = r.device.NewFrames(r.list.Frames.Slots()); err != nil {
		return err
	}
	if c.texture, err = r.device.NewImage(gpu.ImageDesc{Width: contact.Width, Height: contact.MaxRows, Format: gpu.RGBA32F}); err != nil {
		return err
	}
	for i, atlas := range [...]*gpu.Image{r.materials.white, cmp.Or(r.shadows.atlas, r.materials.white)} {
		if c.sets[i], err = r.pipelines.frame.NewSet(r.uniform.Whole(), atlas.With(r.materials.plain), c.texture.With(r.materials.plain)); err != nil {
			return err
		}
	}
	return nil
}

func (c *contactShadows) destroy() {
	if c != nil {
		c.frames.Destroy()
		c.sets[0].Destroy()
		c.sets[1].Destroy()
		c.texture.Destroy()
	}
}

// receiving returns a variant of the ground or the scenery, on which contact shadows fall.
func (r *Renderer) receiving(v variant) variant {
	v.contact = layout.Flag(r.frame.ContactStrength > 0)
	return v
}
