package render

import (
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
	"github.com/throng/throng/shaders"
)

const impostorShader = "impostor"

func (r *Renderer) impostorVariant(pass passes.DrawPass, looks bool) variant {
	if pass == passes.Shadow {
		return variant{shader: impostorShader, specialisation: specialisation{path: layout.PathCaster}}
	}
	v := variant{shader: impostorShader, specialisation: r.lighting(), wireframe: r.inspection.Wireframe}
	v.samples, v.looks, v.levelColors = uint32(max(r.target.Samples, 1)), layout.Flag(looks), layout.Flag(r.inspection.Levels)
	return v
}

// impostorVariants lists those that any model's impostors may be drawn with.
func (r *Renderer) impostorVariants() (all []variant) {
	if !r.options.usesImpostors() {
		return nil
	}
	if !r.options.NoShadows {
		all = append(all, r.impostorVariant(passes.Shadow, false))
	}
	return append(all, r.impostorVariant(passes.Forward, false), r.impostorVariant(passes.Forward, true))
}

// drawImpostors draws those of a cascade, or of [layout.Camera].
func (r *Renderer) drawImpostors(rec *gpu.Recorder, pass passes.DrawPass, view int) error {
	for i := range r.list.Impostors {
		batch := &r.list.Impostors[i]
		pipeline, err := r.pipeline(r.impostorVariant(pass, batch.Looks))
		if err != nil {
			return err
		}
		offset, constants := batch.Command(view)
		rec.BindPipeline(pipeline)
		rec.BindSets(0, batch.Set, r.setFor(pass))
		rec.Push(gpu.BytesOf(&constants))
		rec.DrawIndirect(batch.Commands, offset)
		r.drawCalls++
	}
	return nil
}

// describeImpostors completes the description of a pipeline for the forward pass.
func (r *Renderer) describeImpostors(v *variant, desc gpu.GraphicsDesc) (_ gpu.GraphicsDesc, err error) {
	fragment := "impostor.frag"
	if v.path == layout.PathCaster {
		fragment = "impostor_shadow.frag"
		desc.Pass, desc.Subpass, desc.Samples, desc.DepthOnly, desc.DepthTest = r.shadows.pass.Handle(), 0, 1, true, gpu.Less
	} else if v.samples > 1 {
		fragment = "impostor_samples.frag"
	}
	desc.Layout = r.pipelines.impostorLayout
	if desc.Vertex, err = shaders.SPIRV("impostor.vert"); err != nil {
		return desc, err
	}
	desc.Fragment, err = shaders.SPIRV(fragment)
	return desc, err
}
