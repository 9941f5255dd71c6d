package passes

import (
	"unsafe"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// dispatch runs each pass over many chunks before the next, so that one barrier serves them all.
// Riders come in later waves than their carriers, and all of those count as posing.
func (p *Pipeline) dispatch(rec *gpu.Recorder) {
	rec.Uploads()
	p.meter.mark(rec, began)
	for rest, depth := p.chunks, 0; len(rest) > 0 || depth == 0; depth++ {
		size := 0
		for size < len(rest) && rest[size].crowd.depth == depth {
			size++
		}
		wave := rest[:size]
		rest = rest[size:]
		p.attach(rec, wave)
		p.run(rec, cullPass, wave, p.cull)
		for i := range wave {
			p.run(rec, planPass, wave[i:i+1], p.plan) // each takes its budget from what the last left
		}
		p.run(rec, gatherPass, wave, p.gather)
		if depth == 0 {
			p.meter.mark(rec, culled)
		}
		if p.List.Poser == nil {
			p.run(rec, posePass, wave, p.pose)
			p.run(rec, constrainPass, wave, p.constrain)
			p.run(rec, morphPass, wave, p.constrain)
			p.run(rec, palettePass, wave, p.palette)
		}
	}
	p.meter.mark(rec, posed)
	p.run(rec, skinPass, p.chunks, p.skin)
	p.meter.mark(rec, skinned)
}

func (p *Pipeline) run(rec *gpu.Recorder, id passID, chunks []*chunk, dispatch func(*gpu.Recorder, *chunk)) {
	needed := func(ch *chunk) bool {
		return id != constrainPass && id != morphPass || ch.constrained > 0 && (id == constrainPass || ch.overridesMorphs)
	}
	p.uses = p.uses[:0]
	for _, ch := range chunks {
		if needed(ch) {
			p.uses = append(p.uses, ch.bound[id].uses...)
		}
	}
	rec.Use(p.uses...)
	for _, ch := range chunks {
		if needed(ch) {
			rec.BindPipeline(ch.bound[id].pipeline)
			rec.BindSets(0, ch.bound[id].set)
			dispatch(rec, ch)
		}
	}
}

// spread dispatches a number of invocations, in rows if one axis cannot hold them.
func (p *Pipeline) spread(rec *gpu.Recorder, invocations int) {
	groups, most := gpu.AlignUp(invocations, layout.GroupSize)/layout.GroupSize, p.device.Limits.MaxWorkgroups[0]
	rec.Dispatch(min(groups, most), gpu.AlignUp(groups, most)/most, 1)
}

func (p *Pipeline) cull(rec *gpu.Recorder, ch *chunk) {
	levels := ch.crowd.model.Levels
	constants := layout.CullConstants{Bounds: ch.crowd.bounds, DetailRadius: ch.crowd.model.DetailRadius, LevelCount: uint32(len(levels)), Slots: uint32(ch.slots)}
	for i, level := range levels {
		constants.Errors[i] = level.Error
	}
	rec.Push(gpu.BytesOf(&constants))
	rec.Dispatch(cullGroups(ch.slots), 1, 1)
}

func (p *Pipeline) plan(rec *gpu.Recorder, ch *chunk) {
	m := ch.crowd.model
	rec.Push(gpu.BytesOf(&layout.PlanConstants{
		CullGroups:      uint32(cullGroups(ch.slots)),
		LevelCount:      uint32(len(m.Levels)),
		MaterialGroups:  uint32(len(m.Groups)),
		Tracks:          uint32(ch.crowd.rig.Tracks),
		Bones:           uint32(m.Bones),
		SkinnedStride:   uint32(m.SkinnedStride()),
		SkinnedCapacity: uint32(min(p.skinned.Size(), p.options.SkinBudget) / layout.Size[layout.Texel]()),
		MaxGroups:       uint32(min(p.device.Limits.MaxWorkgroups[0], 1<<30)),
	}))
	rec.Dispatch(1, 1, 1)
}

func (p *Pipeline) gather(rec *gpu.Recorder, ch *chunk) {
	rec.Push(gpu.BytesOf(&layout.GatherConstants{Slots: uint32(ch.slots)}))
	rec.Dispatch(cullGroups(ch.slots), 1, 1)
}

func (p *Pipeline) pose(rec *gpu.Recorder, ch *chunk) {
	constants := ch.crowd.rig.poseConstants()
	rec.Push(gpu.BytesOf(&constants))
	rec.DispatchIndirect(ch.plan, int(unsafe.Offsetof(layout.Plan{}.Pose)))
}

func (r *rig) poseConstants() layout.PoseConstants {
	return layout.PoseConstants{Tracks: uint32(r.Tracks), Joints: uint32(r.Joints), ClipCount: uint32(len(r.Asset.Clips))}
}

func (p *Pipeline) constrain(rec *gpu.Recorder, ch *chunk) {
	rec.Push(gpu.BytesOf(&layout.ConstrainConstants{PoseConstants: ch.crowd.rig.poseConstants(), Count: uint32(ch.constrained)}))
	p.spread(rec, ch.constrained)
}

func (p *Pipeline) palette(rec *gpu.Recorder, ch *chunk) {
	m := ch.crowd.rig
	rec.Push(gpu.BytesOf(&layout.PaletteConstants{Joints: uint32(m.Joints), Bones: uint32(m.Bones)}))
	rec.DispatchIndirect(ch.plan, int(unsafe.Offsetof(layout.Plan{}.Palette)))
}

func (p *Pipeline) skin(rec *gpu.Recorder, ch *chunk) {
	for level := range ch.crowd.model.Levels {
		constants := ch.crowd.model.SkinConstants(level)
		rec.Push(gpu.BytesOf(&constants))
		rec.DispatchIndirect(ch.plan, int(unsafe.Offsetof(layout.Plan{}.Skin))+level*layout.Size[layout.Texel]())
	}
}
