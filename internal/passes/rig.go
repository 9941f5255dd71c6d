package passes

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/vk"
)

// maxChunk keeps a slot within the 16 bits that the drawn list has for it, and leaves a chunk room
// for 256 samples a character in the 128 MiB that every device allows a buffer.
const maxChunk = 1 << 15

// maxIdleRigs is how many extra rigs a model keeps that no crowd is using, for crowds that come back.
const maxIdleRigs = 8

// rig is a skeleton and its clips on the GPU. A crowd uses its model's own, until it constrains,
// turns in the model's space or mounts something on a joint that was folded away there.
type rig struct {
	*bake.Model
	texture   *clipTexture
	links     *gpu.Buffer
	chunkSize int
	madeFor   []int // the joints that the model's own rig could not serve
}

func (p *Pipeline) newRig(baked *bake.Model) (r *rig, err error) {
	device, matrix := p.device, layout.Size[layout.Affine]()
	perCharacter := max(baked.Joints*matrix, baked.Bones*matrix, 4*baked.Tracks, layout.FarViews*layout.Size[layout.FarRecord]())
	r = &rig{Model: baked, chunkSize: min(maxChunk, largestBuffer(device)/perCharacter, device.Limits.MaxWorkgroups[0]*layout.CullGroupSize)}
	if r.chunkSize == 0 {
		return nil, fmt.Errorf("its %d joints are %w", baked.Joints, vk.ErrLimit)
	}
	if r.links, err = p.frames.NewBufferFrom(gpu.Bytes(baked.Links), gpu.ViewedUsage); err != nil {
		return nil, err
	}
	if r.texture, err = p.addClips(baked.Clips); err != nil {
		p.frames.Release(r.links)
		return nil, err
	}
	return r, nil
}

func (p *Pipeline) releaseRig(r *rig) {
	if r != nil {
		p.removeClips(r.texture, r.Clips)
		p.frames.Release(r.links)
	}
}

// clipTable returns where the rig's table lies in its texture now. Loading or unloading a model can move it.
func (r *rig) clipTable() uint32 { return uint32(r.texture.tables[r.Clips]) }

// fitRig gives a member another rig if it needs one.
func (p *Pipeline) fitRig(m *member) error {
	if m.modelSpace.note(m.model.Model.Model, m.source.Blendings()); m.useClock == m.state.UseClock() && !m.modelSpace.unfitted {
		return nil
	}
	if uses := m.modelSpace.with(m.state.JointUses()); !m.rig.Serves(uses) {
		extra, err := p.extraRig(m.model, uses)
		if err != nil {
			return err
		}
		m.rig = extra
		p.dropIdleRigs(m.model)
	}
	m.useClock, m.boundsStale, m.modelSpace.unfitted = m.state.UseClock(), true, false
	return nil
}

// extraRig finds or makes a rig that serves some uses, and has no tracks for joints that they do not name.
func (p *Pipeline) extraRig(m *model, uses bake.Uses) (*rig, error) {
	unwanted := func(joint int) bool {
		_, ok := uses[joint]
		return !ok
	}
	for i, r := range m.extraRigs {
		if r.Serves(uses) && !slices.ContainsFunc(r.madeFor, unwanted) {
			m.extraRigs = append(slices.Delete(m.extraRigs, i, i+1), r)
			return r, nil
		}
	}
	baked, err := m.Serving(uses)
	if err != nil {
		return nil, err
	}
	r, err := p.newRig(baked)
	if err != nil {
		return nil, err
	}
	for joint, use := range uses {
		if !m.Serves(bake.Uses{joint: use}) {
			r.madeFor = append(r.madeFor, joint)
		}
	}
	m.extraRigs = append(m.extraRigs, r)
	return r, nil
}

func (p *Pipeline) dropIdleRigs(m *model) {
	used, idle := map[*rig]bool{}, 0
	for _, first := range p.members {
		for member := range first.waves.all {
			used[member.rig] = true
		}
	}
	for i, r := range slices.Backward(m.extraRigs) {
		if used[r] {
			continue
		}
		if idle++; idle > maxIdleRigs {
			p.releaseRig(r)
			m.extraRigs = slices.Delete(m.extraRigs, i, i+1)
		}
	}
}
