package render

import (
	"cmp"
	"fmt"
	"image"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/shaders"
)

// SetOverlay lays an image over the frames that follow, after tone mapping, or none if it is nil.
// Each of its pixels covers the picture's pixel with the same coordinates, so it may have any bounds, and
// what lies outside the picture is left out. An opaque pixel shows exactly, and a clear one leaves the picture
// exactly. Those between are blended as the target blends: in linear light, if it is sRGB.
//
// Draw reads the image and uploads the parts that have changed, so draw on it freely between frames.
// The first call compiles a pipeline, and later ones cost nothing.
func (h *host) SetOverlay(overlay *image.RGBA) error {
	if h.renderer == nil {
		return errClosed()
	}
	if overlay != nil && h.overlay.pipeline == nil {
		if err := h.overlay.create(h.device, &h.renderer.target); err != nil {
			h.overlay.destroy()
			return err
		}
	}
	h.overlay.source = overlay
	return nil
}

// overlay draws a game's image over the picture. It has a timeline of its own, since it outlives a renderer that is remade.
type overlay struct {
	source *image.RGBA
	tiles  overlayTiles

	frames    *gpu.Frames
	sampler   *gpu.Sampler
	setLayout *gpu.SetLayout
	layout    *gpu.PipelineLayout
	pipeline  *gpu.Pipeline
	texture   *gpu.Image
	set       *gpu.Set

	quads    gpu.Scratch // of the frame that is prepared
	count    int         // of those
	uploaded int         // bytes, for that frame
}

// An overlayQuad is the attributes of overlay.vert.
type overlayQuad struct{ corners, texels [4]float32 }

func (o *overlay) create(device *gpu.Device, target *Target) (err error) {
	if o.frames, err = device.NewFrames(framesInFlight); err != nil {
		return err
	}
	if o.sampler, err = device.NewSampler(gpu.SamplerDesc{}); err != nil {
		return err
	}
	if o.setLayout, err = device.NewSetLayout(gpu.Binding{Kind: gpu.Texture, Stages: gpu.Fragment}); err != nil {
		return err
	}
	if o.layout, err = device.NewPipelineLayout(0, 0, o.setLayout); err != nil {
		return err
	}
	desc := gpu.GraphicsDesc{
		Layout: o.layout, Pass: uint64(target.RenderPass), Samples: target.Samples, Blend: gpu.BlendAlpha,
		Constants: []uint32{layout.Flag(!target.encodesSRGB())},
		VertexBuffers: []gpu.VertexBuffer{{Stride: layout.Size[overlayQuad](), PerInstance: true, Attributes: []gpu.Attribute{
			{Location: 0, Format: gpu.RGBA32F}, {Location: 1, Format: gpu.RGBA32F, Offset: gpu.RGBA32F.Size()},
		}}},
	}
	if desc.Vertex, err = shaders.SPIRV("overlay.vert"); err != nil {
		return err
	}
	if desc.Fragment, err = shaders.SPIRV("overlay.frag"); err != nil {
		return err
	}
	o.pipeline, err = device.NewGraphicsPipeline(desc)
	return err
}

func (o *overlay) destroy() {
	o.frames.Destroy()
	o.pipeline.Destroy()
	o.set.Destroy()
	o.texture.Destroy()
	o.layout.Destroy()
	o.setLayout.Destroy()
	o.sampler.Destroy()
	*o = overlay{}
}

// forget lets go of the texture, so that the next frame uploads all that shows.
func (o *overlay) forget() {
	if o.texture != nil {
		o.frames.Release(o.set, o.texture)
		o.set, o.texture, o.tiles = nil, nil, overlayTiles{}
	}
}

func (o *overlay) idle() {
	if o.frames != nil {
		o.frames.Idle()
	}
}

// prepare records the uploads for a picture of some size, outside its pass.
func (o *overlay) prepare(cmd gpu.CommandBuffer, slot int, picture image.Point) error {
	if o.count, o.uploaded = 0, 0; o.frames == nil {
		return nil
	}
	if err := o.frames.Begin(slot); err != nil {
		return err
	}
	err := cmp.Or(o.update(o.frames.Record(cmd), picture), o.frames.End())
	if err != nil {
		o.count = 0
		o.forget()
	}
	return err
}

func (o *overlay) update(rec *gpu.Recorder, picture image.Point) error {
	var shown image.Rectangle
	if o.source != nil {
		shown = o.source.Rect.Intersect(image.Rectangle{Max: picture})
	}
	if shown.Empty() {
		o.forget()
		return nil
	}
	if s := o.source; s.Stride < s.Rect.Dx()*texelBytes || s.PixOffset(shown.Max.X, shown.Max.Y-1) > len(s.Pix) {
		return fmt.Errorf("the overlay's %d bytes, in rows of %d, do not fill its bounds %v; make it with image.NewRGBA", len(s.Pix), s.Stride, s.Rect)
	}
	if err := o.resize(shown.Size()); err != nil {
		return err
	}
	o.tiles.compare(o.source, shown.Min)
	if o.uploaded = o.tiles.uploadBytes(); o.uploaded > 0 {
		staging, err := o.frames.Scratch(o.uploaded)
		if err != nil {
			return err
		}
		o.tiles.pack(staging.Bytes)
		rec.Patch(o.texture, staging, o.tiles.uploads)
		rec.Use(o.texture.As(gpu.FragmentRead))
	}
	return o.place(shown.Min, picture)
}

func (o *overlay) resize(size image.Point) (err error) {
	if o.texture != nil && o.tiles.last.Rect.Max == size {
		return nil
	}
	o.forget()
	if o.texture, err = o.frames.Device().NewImage(gpu.ImageDesc{Width: size.X, Height: size.Y, Format: gpu.RGBA8}); err != nil {
		return err
	}
	o.tiles.reset(size)
	o.set, err = o.setLayout.NewSet(o.texture.With(o.sampler))
	return err
}

// place writes a quad for each run of tiles that shows, with the texture's corner at a pixel of the picture.
func (o *overlay) place(corner, picture image.Point) (err error) {
	if o.count = len(o.tiles.draws); o.count == 0 {
		return nil
	}
	if o.quads, err = o.frames.Scratch(o.count * layout.Size[overlayQuad]()); err != nil {
		return err
	}
	clip := func(pixel, size int) float32 { return float32(2*pixel-size) / float32(size) }
	quads := gpu.Slice[overlayQuad](o.quads.Bytes)
	for i, run := range o.tiles.draws {
		at := run.Add(corner)
		quads[i] = overlayQuad{
			corners: [4]float32{clip(at.Min.X, picture.X), clip(at.Min.Y, picture.Y), clip(at.Max.X, picture.X), clip(at.Max.Y, picture.Y)},
			texels:  [4]float32{float32(run.Min.X), float32(run.Min.Y), float32(run.Max.X), float32(run.Max.Y)},
		}
	}
	return nil
}

// draw records the prepared frame's draw, inside its pass.
func (o *overlay) draw(cmd gpu.CommandBuffer, picture image.Point) error {
	if o.count == 0 {
		return nil
	}
	rec := o.frames.Record(cmd)
	rec.Viewport(0, 0, picture.X, picture.Y) // a hook may have left another
	rec.BindPipeline(o.pipeline)
	rec.BindSets(0, o.set)
	rec.BindVertices(0, o.quads.Buffer, o.quads.Offset)
	rec.Draw(6, o.count, 0, 0)
	return rec.Err()
}
