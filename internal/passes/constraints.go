package passes

import (
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// stageConstraints uploads a chunk's overrides, look-ats, IK chains and placed joints, with their joints as tracks.
func (p *Pipeline) stageConstraints(rec *gpu.Recorder, ch *chunk) error {
	state := ch.crowd.state
	if ch.constraintCount, ch.solves, ch.overridesMorphs, ch.places = 0, false, false, false; state.AnyConstrained() || state.AnyPlaced() {
		for _, slot := range ch.slots {
			ch.constraintCount += len(state.Constraints(int(slot))) + len(state.Placements(int(slot)))
		}
	}
	size := ch.constraintCount * layout.Size[layout.Constraint]()
	if ch.constraints != nil && p.shouldShrink(&ch.constraintSlack, max(size, fewBytes), ch.constraints.Size()) {
		p.frames.Release(ch.constraints)
		ch.constraints = nil
	}
	if size == 0 {
		return nil
	}
	scratch, err := p.frames.Scratch(size)
	if err != nil {
		return err
	}
	if ch.constraints == nil || ch.constraints.Size() < size {
		p.frames.Release(ch.constraints)
		if ch.constraints, err = p.device.NewBuffer(max(roomFor(size, largestBuffer(p.device)), size), gpu.StorageUsage, gpu.DeviceLocal); err != nil {
			return err
		}
	}
	records := gpu.Slice[layout.Constraint](scratch.Bytes)
	for row, slot := range ch.slots {
		list := state.Constraints(int(slot))
		for i, c := range list {
			ch.solves, ch.overridesMorphs = ch.solves || c.Kind != layout.Morph, ch.overridesMorphs || c.Kind == layout.Morph
			for k := 0; k < len(c.Joints) && c.Kind != layout.Morph; k++ {
				c.Joints[k] = ch.crowd.rig.TrackOf(c.Joints[k])
			}
			if c.Slot = uint32(row); i == 0 {
				c.Rest = uint32(len(list))
			}
			records[i] = c
		}
		records = records[len(list):]
		list = state.Placements(int(slot))
		for i, c := range list {
			c.Slot, c.Joints[0] = uint32(row), ch.crowd.rig.TrackOf(c.Joints[0])
			records[i], ch.places = c, true
		}
		records = records[len(list):]
	}
	rec.Copy(ch.constraints, scratch.Buffer, gpu.Region{From: scratch.Offset, Size: size})
	p.meter.stats.UploadBytes += size
	return nil
}
