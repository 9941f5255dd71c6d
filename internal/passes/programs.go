package passes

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
	constrainPass
	morphPass
	palettePass
	skinPass
	drawPass   // package render's; only its set is made here
	attachPass // joins two chunks, so it is bound apart from the others
	passCount
)

type programs [passCount]program

// A program is a pass's shader and what it is bound through.
type program struct {
	shader   string
	pushSize int
	sets     *gpu.SetLayout
	layout   *gpu.PipelineLayout
	variants map[[3]uint32]*gpu.Pipeline // by specialisation constants
}

func (ps *programs) create(device *gpu.Device) error {
	*ps = programs{
		cullPass:      {shader: "cull.comp", pushSize: layout.Size[layout.CullConstants]()},
		planPass:      {shader: "plan.comp", pushSize: layout.Size[layout.PlanConstants]()},
		gatherPass:    {shader: "gather.comp", pushSize: layout.Size[layout.GatherConstants]()},
		posePass:      {shader: "pose.comp", pushSize: layout.Size[layout.PoseConstants]()},
		palettePass:   {shader: "palette.comp", pushSize: layout.Size[layout.PaletteConstants]()},
		constrainPass: {shader: "constrain.comp", pushSize: layout.Size[layout.ConstrainConstants]()},
		morphPass:     {shader: "morph.comp", pushSize: layout.Size[layout.ConstrainConstants]()},
		attachPass:    {shader: "attach.comp", pushSize: layout.Size[layout.AttachConstants]()},
		skinPass:      {shader: "skin.comp", pushSize: layout.Size[layout.SkinConstants]()},
	}
	blank := &chunk{crowd: &crowd{model: &model{}, rig: &rig{}}}
	for id := range passCount {
		if err := ps[id].create(device, id, new(Pipeline).resources(id, blank, blank)); err != nil {
			return err
		}
	}
	return nil
}

func (ps *program) create(device *gpu.Device, id passID, resources []resource) (err error) {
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
	return nil
}

// variant compiles a pipeline on first use, so a pass that nobody needs costs nothing.
func (ps *program) variant(device *gpu.Device, constants [3]uint32) (*gpu.Pipeline, error) {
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

func (ps *programs) destroy() {
	for _, program := range ps {
		for _, pipeline := range program.variants {
			pipeline.Destroy()
		}
		program.layout.Destroy()
		program.sets.Destroy()
	}
}
