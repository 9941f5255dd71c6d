package compute

import (
	"unsafe"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// dispatch runs each pass over all chunks before the next, so that one barrier serves them all.
func (p *Pipeline) dispatch(rec *gpu.Recorder) {
	rec.Uploads()
	p.meter.mark(rec, began)
	p.run(rec, cullPass, p.chunks, p.cull)
	for i := range p.chunks {
		p.run(rec, planPass, p.chunks[i:i+1], p.plan) // each takes its budget from what the last left
	}
	p.run(rec, gatherPass, p.chunks, p.gather)
	p.meter.mark(rec, culled)
	if p.list.Poser == nil {
		p.run(rec, posePass, p.chunks, p.pose)
		p.run(rec, palettePass, p.chunks, p.palette)
	}
	p.meter.mark(rec, posed)
	p.run(rec, skinPass, p.chunks, p.skin)
	p.meter.mark(rec, skinned)
}

func (p *Pipeline) run(rec *gpu.Recorder, id passID, chunks []*chunk, dispatch func(*gpu.Recorder, *chunk)) {
	p.uses = p.uses[:0]
	for _, ch := range chunks {
		p.uses = append(p.uses, ch.bound[id].uses...)
	}
	rec.Use(p.uses...)
	for _, ch := range chunks {
		if id == skinPass {
			rec.BindPipeline(ch.crowd.model.skin)
		} else {
			rec.BindPipeline(p.passes[id].plain)
		}
		rec.BindSets(0, ch.bound[id].set)
		dispatch(rec, ch)
	}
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
		Tracks:          uint32(m.Tracks),
		Bones:           uint32(m.Bones),
		SkinnedStride:   uint32(m.skinnedStride()),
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
	m := ch.crowd.model
	rec.Push(gpu.BytesOf(&layout.PoseConstants{Tracks: uint32(m.Tracks), Joints: uint32(m.Joints), ClipCount: uint32(len(m.Asset.Clips))}))
	rec.DispatchIndirect(ch.plan, int(unsafe.Offsetof(layout.Plan{}.Pose)))
}

func (p *Pipeline) palette(rec *gpu.Recorder, ch *chunk) {
	m := ch.crowd.model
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
