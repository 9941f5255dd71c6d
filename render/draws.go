package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
)

// A draw is one section of one batch, at all its levels.
type draw struct {
	batch   *passes.Batch
	section *passes.Section
	variant variant
	pass    passes.DrawPass
	cascade int
}

func (r *Renderer) drawShadows(rec *gpu.Recorder) error {
	cascades := int(r.frame.CascadeCount)
	if cascades == 0 {
		return nil
	}
	rec.BeginPass(r.shadows.framebuffer, [4]float32{}, 1)
	defer func() {
		rec.EndPass()
		rec.Use(r.shadows.atlas.As(gpu.FragmentRead))
	}()
	for cascade := range cascades {
		x, y, size := r.shadows.tile(cascade, cascades)
		rec.Viewport(x, y, size, size)
		if err := r.drawScenery(rec, castingScenery, cascade); err != nil {
			return err
		}
		if err := r.drawImpostors(rec, passes.Shadow, cascade); err != nil {
			return err
		}
		for i := range r.list.Batches {
			batch := &r.list.Batches[i]
			for k := range batch.Sections {
				section := &batch.Sections[k]
				if err := r.issue(rec, draw{batch, section, shadowVariant(batch, section), passes.Shadow, cascade}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// drawForward draws the scenery and the ground after what stands on them, which hides much of them, and last what shows
// the rest through it.
func (r *Renderer) drawForward(rec *gpu.Recorder) error {
	if err := r.drawCharacters(rec, false); err != nil {
		return err
	}
	if err := r.drawImpostors(rec, passes.Forward, layout.Camera); err != nil {
		return err
	}
	if err := r.drawOutlines(rec); err != nil {
		return err
	}
	if err := r.drawScenery(rec, solidScenery, layout.Camera); err != nil {
		return err
	}
	if !r.options.NoGround {
		pipeline, err := r.pipeline(r.receiving(variant{shader: groundShader, specialisation: r.lighting()}))
		if err != nil {
			return err
		}
		rec.BindPipeline(pipeline)
		rec.BindSets(1, r.setFor(passes.Forward))
		rec.Draw(6, 1, 0, 0)
		r.drawCalls++
	}
	if err := r.drawScenery(rec, blendedScenery, layout.Camera); err != nil {
		return err
	}
	if err := r.drawCharacters(rec, true); err != nil {
		return err
	}
	return r.drawSorted(rec)
}

func (r *Renderer) drawCharacters(rec *gpu.Recorder, blended bool) error {
	for i := range r.list.Batches {
		batch := &r.list.Batches[i]
		for k := range batch.Sections {
			section := &batch.Sections[k]
			if blended && batch.Model.Asset.Materials[section.Material].Alpha != asset.Blend {
				continue
			}
			if err := r.issue(rec, draw{batch, section, r.forwardVariant(batch, section, blended), passes.Forward, 0}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Renderer) setFor(pass passes.DrawPass) *gpu.Set {
	if pass == passes.Forward && r.frame.ContactStrength > 0 {
		return r.contact.sets[min(r.frame.CascadeCount, 1)]
	}
	if pass == passes.Forward && r.frame.CascadeCount > 0 {
		return r.shadows.frameSet
	}
	return r.frameSet
}

// issue draws a section for all of its batch.
func (r *Renderer) issue(rec *gpu.Recorder, d draw) error {
	if d.variant.alpha == layout.AlphaClearPart && d.variant.glass == layout.GlassSurface {
		tint := d // glass first tints what is behind it
		tint.variant.glass = layout.GlassTint
		if err := r.issue(rec, tint); err != nil {
			return err
		}
	}
	if d.pass != passes.Forward && !d.section.Silhouette {
		return nil
	}
	if d.variant.alpha == layout.AlphaClearPart { // what blends goes from far to near
		return cmp.Or(r.issueFar(rec, &d), r.issuePosed(rec, d))
	}
	return cmp.Or(r.issuePosed(rec, d), r.issueFar(rec, &d))
}

// issuePosed draws those whom the skin pass skinned, then those past its budget. Of the first, a level
// whose triangles have been culled is in a packed draw, and its instanced one is empty.
func (r *Renderer) issuePosed(rec *gpu.Recorder, d draw) error {
	if set, _ := d.batch.Packed(d.section); set != nil && d.variant.shader == forwardShader {
		packed := d
		packed.variant.packed = true
		if err := r.issuePath(rec, &packed, false); err != nil {
			return err
		}
	}
	if err := r.issuePath(rec, &d, false); err != nil || !d.batch.MayOverflow || d.pass == passes.Shadow {
		return err
	}
	d.variant.path = layout.PathOverflow
	return r.issuePath(rec, &d, true)
}

// issuePath draws a section's levels. Where the device allows, neighbours that share a pipeline take one call.
func (r *Renderer) issuePath(rec *gpu.Recorder, d *draw, overflow bool) error {
	// Finer levels are nearer. Solid things go near to far, and blended ones far to near.
	levels, backward := len(d.section.Ranges), d.variant.alpha == layout.AlphaClearPart
	var bound variant
	for i := 0; i < levels; i++ {
		level, count := i, 1
		if backward {
			level = levels - 1 - i
		}
		if d.section.Ranges[level].Count == 0 {
			continue
		}
		wanted := r.variantAt(d, level)
		if r.list.MergedLevels && !backward && wanted == r.variantAt(d, levels-1) {
			count, i = levels-level, levels
		}
		if wanted != bound {
			if err := r.bind(rec, d, wanted); err != nil {
				return err
			}
			bound = wanted
		}
		offset, constants := d.batch.Command(d.section, level, d.pass, d.cascade, overflow)
		if d.pass == passes.Outline {
			r.placeOutline(&constants, d.batch)
		}
		d.push(rec, &constants)
		if d.variant.packed {
			_, first := d.batch.Packed(d.section)
			rec.DrawIndexedIndirect(r.list.Packed, first+level*passes.LevelStride, count, passes.LevelStride)
		} else {
			rec.DrawIndexedIndirectCount(d.batch.Plan, offset, passes.DrawCountOffset(d.pass, overflow), count, passes.LevelStride)
		}
		r.drawCalls++
	}
	return nil
}

// variantAt returns a draw's variant at a level. Only the full level can differ from the others.
func (r *Renderer) variantAt(d *draw, level int) variant {
	v := d.variant
	if v.doubleSided != 0 && d.section.Closed && (level > 0 || !d.batch.MayLookInside) {
		v.doubleSided, v.closed = 0, true
	}
	return v
}

// visibility returns the switches by which clips show and hide a section. Added meshes leave their clips behind.
func (d *draw) visibility() asset.Visibility {
	if group := &d.batch.Model.Groups[d.section.Group]; group.Mesh == 0 {
		return group.Visibility
	}
	return asset.Visibility{}
}

// push adds to a draw's constants what clips animate, and records them.
func (d *draw) push(rec *gpu.Recorder, constants *layout.SkinConstants) {
	colors, switches := &d.batch.Model.Asset.Materials[d.section.Material].Animated, d.visibility()
	constants.AnimatedColors = packDrawn(colors.BaseColor, colors.Emissive, colors.Strength, 0)
	constants.Visibility = packDrawn(switches[0], switches[1], switches[2], switches[3])
	rec.Push(gpu.BytesOf(constants))
}

func packDrawn(a, b, c, d asset.Drawn) [2]uint32 {
	return [2]uint32{uint32(a) | uint32(b)<<16, uint32(c) | uint32(d)<<16}
}

func (r *Renderer) bind(rec *gpu.Recorder, d *draw, v variant) error {
	v.animatedVisibility = layout.Flag(d.visibility()[0] != 0)
	pipeline, err := r.pipeline(v)
	if err != nil {
		return err
	}
	model := d.batch.Model
	group := &model.Groups[d.section.Group]
	frame := r.setFor(d.pass)
	if v.shader == occluderShader {
		frame = r.frameSet // the shadows are not drawn yet
	}
	rec.BindPipeline(pipeline)
	set, indices := d.batch.Sets[group.Mesh], model.Buffers[group.Mesh].Indices
	if v.packed {
		set, _ = d.batch.Packed(d.section)
		indices = r.list.Packed
	}
	rec.BindSets(0, set, frame, r.materials.setOf(model, d.section))
	// With looks, a welded vertex may belong to a part that is hidden, and so was not skinned.
	if d.pass == passes.Shadow && v.alpha == layout.AlphaOpaque || v.shader == occluderShader && !d.batch.Looks && v.mixedWinding == 0 {
		indices = cmp.Or(model.Buffers[group.Mesh].WeldedIndices, indices)
	}
	rec.BindIndices(indices, 0, gpu.Index32)
	rec.BindVertices(0, model.Buffers[group.Mesh].Attributes, 0)
	return nil
}

// mayLookInside tells whether the near plane may cut through, or lie within, one of a batch's characters.
func (r *Renderer) mayLookInside(batch *passes.Batch) bool {
	for i := range batch.Spans {
		state := batch.Spans[i].State
		for placed := range state.Placed() {
			margin := mgl32.Vec3{1, 1, 1}.Mul((batch.RestHi.Sub(batch.RestLo).Len() + batch.Model.Overhang) * placed.Scale)
			if r.lens.mayCut(placed.Lo.Sub(margin), placed.Hi.Add(margin)) {
				return true
			}
		}
		lo, hi := state.Extent().Corners()
		margin := mgl32.Vec3{1, 1, 1}.Mul(batch.Model.Overhang * state.Extent().Scale())
		if r.lens.mayCut(lo.Sub(margin), hi.Add(margin)) {
			return true
		}
	}
	return false
}
