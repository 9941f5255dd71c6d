package passes

import (
	"slices"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/shaders"
)

// A program is a pass with the Vulkan objects that run it.
type program struct {
	pass
	index    int // in the pipeline's programs, and in each job's sets
	sets     *gpu.SetLayout
	layout   *gpu.PipelineLayout
	variants map[Specialisation]*gpu.Pipeline // by specialisation constants
}

// createPrograms makes a program of each compute pass, and last of the draws.
func (p *Pipeline) createPrograms() error {
	for i, description := range append(computePasses(), drawPass()) {
		p.programs = append(p.programs, &program{pass: description, index: i, variants: map[Specialisation]*gpu.Pipeline{}})
		if err := p.programs[i].create(p.device); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pipeline) drawProgram() *program { return p.programs[len(p.programs)-1] }

func (pr *program) create(device *gpu.Device) (err error) {
	bindings := make([]gpu.Binding, len(pr.bindings))
	for i, b := range pr.bindings {
		bindings[i] = gpu.Binding{Kind: b.kind, Stages: pr.stage()}
	}
	if pr.sets, err = device.NewSetLayout(bindings...); err != nil || pr.phase == drawPhase {
		return err
	}
	pr.layout, err = device.NewPipelineLayout(gpu.Compute, pr.constants.size, pr.sets)
	return err
}

// variant returns the pipeline for some constants. It compiles on first use, so a pass that nobody needs costs nothing.
func (pr *program) variant(device *gpu.Device, constants Specialisation) (*gpu.Pipeline, error) {
	if pipeline := pr.variants[constants]; pipeline != nil {
		return pipeline, nil
	}
	code, err := shaders.SPIRV(pr.shader)
	if err != nil {
		return nil, err
	}
	pipeline, err := device.NewComputePipeline(pr.layout, code, slices.Concat(constants[:], pr.further)...)
	if err == nil {
		pr.variants[constants] = pipeline
	}
	return pipeline, err
}

// compileFor compiles the passes that are specialised for a model, and that its plain crowds run.
func (p *Pipeline) compileFor(m *Model) error {
	for _, pr := range p.programs {
		if pr.phase == uploadPhase { // the first change may come at any time
			if _, err := pr.variant(p.device, Specialisation{}); err != nil {
				return err
			}
		}
		for mesh := 0; pr.specialise != nil && pr.further == nil && mesh < len(m.Meshes); mesh++ {
			if _, err := pr.variant(p.device, pr.specialise(m, mesh)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (pr *program) destroy() {
	for _, pipeline := range pr.variants {
		pipeline.Destroy()
	}
	pr.layout.Destroy()
	pr.sets.Destroy()
}
