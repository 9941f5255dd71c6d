package render

import (
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
)

// drawSorted draws the blended parts of the nearest characters, from back to front.
func (r *Renderer) drawSorted(rec *gpu.Recorder) error {
	for i := range r.list.Sorted {
		part := &r.list.Sorted[i]
		d := draw{batch: &r.list.Batches[part.Batch], section: part.Section, pass: passes.Forward}
		v := r.forwardVariant(d.batch, d.section, true)
		v.path = layout.PathSorted
		// The inside of a double-sided shell lies behind its outside.
		sides := []gpu.Cull{0}
		if v.doubleSided != 0 && v.mixedWinding == 0 && !part.Flat {
			sides = []gpu.Cull{gpu.CullFront, gpu.CullBack}
		}
		layers := []uint32{v.glass}
		if v.glass == layout.GlassSurface {
			layers = []uint32{layout.GlassTint, layout.GlassSurface}
		}
		for _, v.cull = range sides {
			for _, v.glass = range layers {
				if err := r.bind(rec, &d, v); err != nil {
					return err
				}
				d.push(rec, &part.Constants)
				rec.DrawIndexedIndirect(d.batch.Plan, part.Offset, 1, 0)
				r.drawCalls++
			}
		}
	}
	return nil
}
