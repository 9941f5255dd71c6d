package passes

import "github.com/throng/throng/internal/gpu"

// A resource is one binding of a pass, with what the pass does to it. The set's layout, the set and
// the barriers are all derived from these, so they cannot disagree.
type resource struct {
	kind   gpu.BindingKind
	buffer *gpu.Buffer
	access gpu.Access
}

// resources lists a pass's bindings in the order that its shader numbers them. Only the
// attach pass has a carrier.
func (p *Pipeline) resources(id passID, ch, carrier *chunk) []resource {
	storage := func(access gpu.Access) func(*gpu.Buffer) resource {
		return func(b *gpu.Buffer) resource { return resource{gpu.StorageBuffer, b, access} }
	}
	read, write, update := storage(gpu.ComputeRead), storage(gpu.ComputeWrite), storage(gpu.ComputeReadWrite)
	if id == drawPass {
		read = storage(gpu.VertexRead)
	}
	m, clips, plan := ch.crowd.model, resource{kind: gpu.Texture}, read(ch.plan)
	plan.access |= gpu.IndirectRead
	links := read(ch.crowd.rig.links)
	skinning := []resource{plan, read(m.vertices), read(m.details), read(m.extras), read(ch.palettes), read(ch.morphWeights)}

	switch id {
	case cullPass:
		return []resource{{gpu.UniformBuffer, p.view, gpu.ComputeRead}, read(ch.instances), read(ch.starts), update(ch.marks), write(ch.counts)}
	case planPass:
		return []resource{update(ch.counts), read(m.levels), write(ch.plan), update(p.totals)}
	case gatherPass:
		return []resource{clips, update(ch.marks), read(ch.counts), read(ch.instances), read(ch.starts), read(ch.samples), write(ch.cursors), write(ch.drawn)}
	case posePass:
		return []resource{clips, plan, read(ch.drawn), read(ch.cursors), read(ch.crowd.references), links, write(ch.locals), write(ch.morphWeights)}
	case constrainPass:
		return []resource{clips, read(ch.constraints), read(ch.marks), read(ch.drawn), read(ch.cursors), read(ch.crowd.references), links, read(ch.instances), update(ch.locals)}
	case morphPass:
		return []resource{read(ch.constraints), read(ch.marks), update(ch.morphWeights)}
	case attachPass:
		return []resource{read(nil), read(carrier.marks), read(carrier.instances), read(carrier.crowd.rig.links), read(carrier.locals), write(ch.instances), update(ch.starts)}
	case palettePass:
		return []resource{plan, read(ch.drawn), read(ch.instances), links, read(ch.locals), write(ch.palettes)}
	case skinPass:
		return append(skinning, write(p.skinned))
	default:
		return append(skinning, read(p.skinned), read(ch.drawn))
	}
}

// A binding is one chunk's resources for one pass.
type binding struct {
	pipeline *gpu.Pipeline
	set      *gpu.Set
	uses     []gpu.Use
}

// bind makes a chunk's sets afresh if any of its buffers has been replaced.
func (p *Pipeline) bind(ch *chunk) error {
	current := [...]*gpu.Buffer{ch.plan, ch.samples, ch.constraints, ch.crowd.references, p.skinned}
	if ch.boundTo == current {
		return nil
	}
	ch.unbind(p.frames)
	for id := range attachPass {
		if (id == constrainPass || id == morphPass) && ch.constraints == nil {
			continue
		}
		var err error
		if ch.bound[id], err = p.newBinding(id, ch, p.resources(id, ch, nil)); err != nil {
			return err
		}
	}
	ch.boundTo = current
	return nil
}

func (p *Pipeline) newBinding(id passID, ch *chunk, resources []resource) (b binding, err error) {
	var descriptors []gpu.Descriptor
	for _, r := range resources {
		if r.kind == gpu.Texture {
			descriptors = append(descriptors, ch.crowd.rig.clips.With(p.fetch))
			continue
		}
		descriptors, b.uses = append(descriptors, r.buffer.Whole()), append(b.uses, r.buffer.As(r.access))
	}
	switch id {
	case drawPass:
	case skinPass:
		b.pipeline = ch.crowd.model.skin
	default:
		if b.pipeline, err = p.programs[id].variant(p.device, [3]uint32{}); err != nil {
			return b, err
		}
	}
	b.set, err = p.programs[id].sets.NewSet(descriptors...)
	return b, err
}

func (ch *chunk) unbind(frames *gpu.Frames) {
	for _, b := range ch.bound {
		frames.Release(b.set)
	}
	clear(ch.bound[:])
	clear(ch.boundTo[:])
}
