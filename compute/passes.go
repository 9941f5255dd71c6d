package compute

import (
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/shaders"
)

type passID int

const (
	cullPass passID = iota
	planPass
	gatherPass
	posePass
	palettePass
	skinPass
	drawPass // package render's; only its set is made here
	passCount
)

// A resource is one binding of a pass, with what the pass does to it. The set's layout, the set and
// the barriers are all derived from these, so they cannot disagree.
type resource struct {
	kind   gpu.BindingKind
	buffer *gpu.Buffer
	access gpu.Access
}

// resources lists a pass's bindings in the order that its shader numbers them.
func (p *Pipeline) resources(id passID, ch *chunk) []resource {
	storage := func(access gpu.Access) func(*gpu.Buffer) resource {
		return func(b *gpu.Buffer) resource { return resource{gpu.StorageBuffer, b, access} }
	}
	read, write, update := storage(gpu.ComputeRead), storage(gpu.ComputeWrite), storage(gpu.ComputeReadWrite)
	if id == drawPass {
		read = storage(gpu.VertexRead)
	}
	m, clips, plan := ch.crowd.model, resource{kind: gpu.Texture}, read(ch.plan)
	plan.access |= gpu.IndirectRead
	skinning := []resource{plan, read(m.vertices), read(m.details), read(m.extras), read(ch.palettes), read(ch.morphWeights)}

	switch id {
	case cullPass:
		return []resource{{gpu.UniformBuffer, p.view, gpu.ComputeRead}, read(ch.instances), read(ch.starts), update(ch.marks), write(ch.counts)}
	case planPass:
		return []resource{update(ch.counts), read(m.levels), write(ch.plan), update(p.totals)}
	case gatherPass:
		return []resource{clips, read(ch.marks), read(ch.counts), read(ch.instances), read(ch.starts), read(ch.samples), write(ch.cursors), write(ch.drawn)}
	case posePass:
		return []resource{clips, plan, read(ch.drawn), read(ch.cursors), read(ch.crowd.references), read(m.links), write(ch.locals), write(ch.morphWeights)}
	case palettePass:
		return []resource{plan, read(ch.drawn), read(ch.instances), read(m.links), read(ch.locals), write(ch.palettes)}
	case skinPass:
		return append(skinning, write(p.skinned))
	default:
		return append(skinning, read(p.skinned), read(ch.drawn))
	}
}

type passes [passCount]pass

type pass struct {
	shader   string
	pushSize int
	sets     *gpu.SetLayout
	layout   *gpu.PipelineLayout
	variants map[[3]uint32]*gpu.Pipeline // by specialisation constants
	plain    *gpu.Pipeline
}

func (ps *passes) create(device *gpu.Device) error {
	*ps = passes{
		cullPass:    {shader: "cull.comp", pushSize: layout.Size[layout.CullConstants]()},
		planPass:    {shader: "plan.comp", pushSize: layout.Size[layout.PlanConstants]()},
		gatherPass:  {shader: "gather.comp", pushSize: layout.Size[layout.GatherConstants]()},
		posePass:    {shader: "pose.comp", pushSize: layout.Size[layout.PoseConstants]()},
		palettePass: {shader: "palette.comp", pushSize: layout.Size[layout.PaletteConstants]()},
		skinPass:    {shader: "skin.comp", pushSize: layout.Size[layout.SkinConstants]()},
	}
	blank := &chunk{crowd: &crowd{model: &model{}}}
	for id := range passCount {
		if err := ps[id].create(device, id, new(Pipeline).resources(id, blank)); err != nil {
			return err
		}
	}
	return nil
}

func (ps *pass) create(device *gpu.Device, id passID, resources []resource) (err error) {
	bindings := make([]gpu.Binding, len(resources))
	for i, r := range resources {
		bindings[i] = gpu.Binding{Kind: r.kind, Stages: gpu.Compute}
		if id == drawPass {
			bindings[i].Stages = gpu.Vertex
		}
	}
	if ps.sets, err = device.NewSetLayout(bindings...); err != nil || id == drawPass {
		return err
	}
	if ps.layout, err = device.NewPipelineLayout(gpu.Compute, ps.pushSize, ps.sets); err != nil {
		return err
	}
	ps.variants = map[[3]uint32]*gpu.Pipeline{}
	if id != skinPass {
		ps.plain, err = ps.variant(device, [3]uint32{})
	}
	return err
}

func (ps *pass) variant(device *gpu.Device, constants [3]uint32) (*gpu.Pipeline, error) {
	if pipeline := ps.variants[constants]; pipeline != nil {
		return pipeline, nil
	}
	code, err := shaders.SPIRV(ps.shader)
	if err != nil {
		return nil, err
	}
	pipeline, err := device.NewComputePipeline(ps.layout, code, constants[:]...)
	if err == nil {
		ps.variants[constants] = pipeline
	}
	return pipeline, err
}

func (ps *passes) destroy() {
	for _, pass := range ps {
		for _, pipeline := range pass.variants {
			pipeline.Destroy()
		}
		pass.layout.Destroy()
		pass.sets.Destroy()
	}
}

// A binding is one chunk's resources for one pass.
type binding struct {
	set  *gpu.Set
	uses []gpu.Use
}

// bind makes a chunk's sets afresh if any of its buffers has been replaced.
func (p *Pipeline) bind(ch *chunk) error {
	current := [...]*gpu.Buffer{ch.plan, ch.samples, ch.crowd.references, p.skinned}
	if ch.boundTo == current {
		return nil
	}
	ch.unbind(p.frames)
	for id := range passCount {
		var descriptors []gpu.Descriptor
		for _, r := range p.resources(id, ch) {
			if r.kind == gpu.Texture {
				descriptors = append(descriptors, ch.crowd.model.clips.With(p.fetch))
				continue
			}
			descriptors = append(descriptors, r.buffer.Whole())
			ch.bound[id].uses = append(ch.bound[id].uses, r.buffer.As(r.access))
		}
		var err error
		if ch.bound[id].set, err = p.passes[id].sets.NewSet(descriptors...); err != nil {
			return err
		}
	}
	ch.boundTo = current
	return nil
}

func (ch *chunk) unbind(frames *gpu.Frames) {
	for _, b := range ch.bound {
		frames.Release(b.set)
	}
	clear(ch.bound[:])
	clear(ch.boundTo[:])
}
