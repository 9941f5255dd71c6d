package passes

import (
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// A pass describes one shader's part in a frame. A test checks each against its SPIR-V.
type pass struct {
	shader          string
	specialise      func(m *Model, mesh int) Specialisation // gives the shader's specialisation constants, if it has any
	specialiseCrowd func(*crowd) Specialisation             // gives them instead, if they depend on what a crowd plays
	further         []uint32                                // constants that follow those, and never vary
	bindings        []binding                               // in the order that the shader numbers them
	constants       pushConstants
	dispatch        dispatch

	shadesFragments bool // its set is bound for fragment shaders too

	phase  phase
	when   func(*job) bool      // tells whether a job needs the pass; nil is always
	ever   func(*Pipeline) bool // tells whether any job of a pipeline may; nil is yes
	scope  scope
	claims bool // it runs twice, and the first time only notes what each chunk would take of the skinning budget
}

// A scope says which jobs a pass runs on.
type scope int

const (
	perChunk     scope = iota
	perMesh            // each of the model's meshes, in each chunk
	perMountPair       // each pair of a rider's chunk and a carrier's
	perFrame           // one job, which has no chunk
)

// A phase is a run of passes that [Stats] times together.
type phase int

// Culling and posing run once for each wave of crowds: those that ride nothing, then their riders,
// and so on. Listing does too, unless the frame culls by occlusion. The others run over all waves at once.
const (
	uploadPhase phase = iota
	cullPhase
	listPhase
	posePhase
	boundPhase
	listedSkinPhase
	skinPhase
	pyramidPhase
	occludePhase
	trianglePhase
	drawPhase
)

// A binding is a resource and what a shader does to it. The set's layout, the set and the barriers are
// all derived from it, so they cannot disagree.
type binding struct {
	resource      resource
	kind          gpu.BindingKind
	read, written bool
}

func reads(r resource) binding   { return binding{r, gpu.StorageBuffer, true, false} }
func views(r resource) binding   { return binding{r, gpu.ViewedBuffer, true, false} }
func writes(r resource) binding  { return binding{r, gpu.StorageBuffer, false, true} }
func updates(r resource) binding { return binding{r, gpu.StorageBuffer, true, true} }
func uniform(r resource) binding { return binding{r, gpu.UniformBuffer, true, false} }
func fetches(r resource) binding { return binding{r, gpu.Texture, true, false} }

// stage returns the kind of shader that the pass's set is bound to.
func (p *pass) stage() gpu.Stage {
	if p.shadesFragments {
		return gpu.Vertex | gpu.Fragment
	}
	if p.phase == drawPhase {
		return gpu.Vertex
	}
	return gpu.Compute
}

// access returns what the pass does to one of its bindings, as barriers take it.
func (p *pass) access(b binding) (access gpu.Access) {
	if b.read && p.shadesFragments {
		access = gpu.VertexRead | gpu.FragmentRead
	} else if b.read && p.stage() == gpu.Vertex {
		access = gpu.VertexRead
	} else if b.read {
		access = gpu.ComputeRead
	}
	if b.written {
		access |= gpu.ComputeWrite
	}
	return access
}

// pushConstants are a pass's push constants. A step counts the dispatches of one job, from 0.
type pushConstants struct {
	size int
	push func(rec *gpu.Recorder, j *job, step int)
}

// pushes describes push constants by the function that fills them in.
func pushes[T any](fill func(j *job, step int) T) pushConstants {
	return pushConstants{layout.Size[T](), func(rec *gpu.Recorder, j *job, step int) {
		constants := fill(j, step)
		rec.Push(gpu.BytesOf(&constants))
	}}
}

// A dispatch says how many invocations a job takes.
type dispatch struct {
	record   func(rec *gpu.Recorder, j *job, step int)
	steps    func(*job) int         // how many dispatches a job takes; nil is one
	indirect bool                   // the counts are read from the chunk's plan
	countsIn func(*job) *gpu.Buffer // or from this
}

func oneGroup() dispatch {
	return dispatch{record: func(rec *gpu.Recorder, _ *job, _ int) { rec.Dispatch(1, 1, 1) }}
}

// perCharacter gives an invocation to each character of the chunk, in groups of the cull pass's size.
func perCharacter() dispatch {
	return dispatch{record: func(rec *gpu.Recorder, j *job, _ int) { rec.Dispatch(cullGroups(j.size()), 1, 1) }}
}

// perItem gives an invocation to each of some items, in rows of groups if one axis cannot hold them.
func perItem(count func(*job) int) dispatch {
	return dispatch{record: func(rec *gpu.Recorder, j *job, _ int) { j.dispatchItems(rec, count(j)) }}
}

func (j *job) dispatchItems(rec *gpu.Recorder, count int) {
	groups, most := gpu.AlignUp(count, layout.GroupSize)/layout.GroupSize, j.pipeline.device.Limits.MaxWorkgroups[0]
	rec.Dispatch(min(groups, most), gpu.AlignUp(groups, most)/most, 1)
}

// planned takes the counts that the plan pass wrote at an offset in [layout.Plan].
func planned(offset uintptr) dispatch {
	return dispatch{indirect: true, record: func(rec *gpu.Recorder, j *job, _ int) { rec.DispatchIndirect(j.plan, int(offset)) }}
}

// plannedInSteps takes counts from the plan buffer too, at an offset for each step.
func plannedInSteps(steps func(*job) int, offset func(j *job, step int) int) dispatch {
	return dispatch{indirect: true, steps: steps, record: func(rec *gpu.Recorder, j *job, step int) {
		rec.DispatchIndirect(j.plan, offset(j, step))
	}}
}
