package render

import (
	"unsafe"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
)

// issueFar draws a section for those who are mixed from baked poses. None of them has an outline.
func (r *Renderer) issueFar(rec *gpu.Recorder, d *draw) error {
	if !d.batch.Far || d.pass == passes.Outline {
		return nil
	}
	if err := r.bind(rec, d, asFar(r.variantAt(d, len(d.section.Ranges)-1))); err != nil {
		return err
	}
	offset, count, constants := d.batch.FarCommands(d.section, d.pass, d.cascade)
	rec.BindVertices(1, d.batch.Palettes, 0)
	d.push(rec, &constants)
	rec.DrawIndexedIndirect(d.batch.Plan, offset, count, layout.Size[layout.DrawCommand]())
	r.drawCalls++
	return nil
}

// asFar returns the variant that draws far characters as v draws others.
func asFar(v variant) variant {
	v.far, v.path = true, 0
	return v
}

// farRecords describes the second vertex buffer of far draws, as far_drawn.glsl reads it.
func farRecords() gpu.VertexBuffer {
	var record layout.FarRecord
	const row = int(unsafe.Sizeof(record.Transform[0]))
	return gpu.VertexBuffer{Stride: layout.Size[layout.FarRecord](), PerInstance: true, Attributes: []gpu.Attribute{
		{Location: 11, Format: gpu.RGBA32F},
		{Location: 12, Format: gpu.RGBA32F, Offset: row},
		{Location: 13, Format: gpu.RGBA32F, Offset: 2 * row},
		{Location: 14, Format: gpu.RGBA32UI, Offset: int(unsafe.Offsetof(record.Taps))},
		{Location: 15, Format: gpu.RGBA32UI, Offset: int(unsafe.Offsetof(record.Tint))},
	}}
}
