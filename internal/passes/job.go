package passes

import "github.com/throng/throng/internal/gpu"

// A job is what a pass runs on: one chunk, one of its model's meshes in it, or the riders in it whose carriers are in one other chunk.
type job struct {
	*chunk
	pipeline *Pipeline
	scope    scope
	mesh     int        // if the scope is perMesh
	pair     *mountPair // if it is perMountPair
	bound    []boundSet // by program

	firstCulled, culled int // its sections among those whose triangles the frame culls
}

// A boundSet is one program's descriptor set for one job.
type boundSet struct {
	set       *gpu.Set
	targets   []target    // what the set holds, by binding
	uses      []gpu.Use   // to declare before it is used
	plan      *gpu.Buffer // which an indirect dispatch uses, bound or not
	pipeline  *gpu.Pipeline
	constants Specialisation // the pipeline's
}

func (p *Pipeline) newJob(ch *chunk, pair *mountPair) job {
	j := job{chunk: ch, pipeline: p, pair: pair, bound: make([]boundSet, len(p.programs))}
	if pair != nil {
		j.scope = perMountPair
	}
	return j
}

// newChunk returns a chunk that has its jobs, and no buffers yet.
func (p *Pipeline) newChunk(c *crowd, first int) *chunk {
	p.chunksMade++
	ch := &chunk{crowd: c, id: p.chunksMade, first: first, drawSets: make([]*gpu.Set, len(c.model.Meshes))}
	ch.jobs = []job{p.newJob(ch, nil)}
	for mesh := range c.model.Meshes {
		j := p.newJob(ch, nil)
		j.scope, j.mesh = perMesh, mesh
		ch.jobs = append(ch.jobs, j)
	}
	return ch
}

// blended returns the crowd whose clips the job's passes blend.
func (j *job) blended() *crowd {
	if j.pair != nil {
		return j.pair.carriers.crowd
	}
	return j.crowd
}

func (j *job) needs(pr *program) bool {
	return pr.scope == j.scope && (pr.when == nil || pr.when(j))
}

// bind gives the job a set for each program that it needs, and remakes those whose resources have been replaced.
func (j *job) bind() error {
	for _, pr := range j.pipeline.programs {
		if b := &j.bound[pr.index]; j.needs(pr) && !b.holds(j, pr) {
			j.pipeline.frames.Release(b.set)
			if err := b.create(j, pr); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *boundSet) holds(j *job, pr *program) bool {
	for i, target := range b.targets {
		if target != j.target(pr.bindings[i].resource) {
			return false
		}
	}
	return b.set != nil && (!pr.dispatch.indirect || b.plan == j.plan) && (pr.specialiseCrowd == nil || b.constants == pr.specialiseCrowd(j.blended()))
}

func (b *boundSet) create(j *job, pr *program) (err error) {
	*b = boundSet{}
	var descriptors []gpu.Descriptor
	for _, binding := range pr.bindings {
		t := j.target(binding.resource)
		if b.targets = append(b.targets, t); t.image != nil {
			// Uploads leave an image ready to read, and whoever draws into one declares it.
			descriptors = append(descriptors, t.image.With(j.pipeline.fetch))
			continue
		}
		descriptors, b.uses = append(descriptors, t.buffer.Whole()), append(b.uses, t.buffer.As(pr.access(binding)))
	}
	if pr.dispatch.indirect {
		b.plan, b.uses = j.plan, append(b.uses, j.plan.As(gpu.IndirectRead))
	}
	if pr.dispatch.countsIn != nil {
		b.uses = append(b.uses, pr.dispatch.countsIn(j).As(gpu.IndirectRead))
	}
	if pr.specialise != nil {
		b.constants = pr.specialise(&j.crowd.model.Model, j.mesh)
	} else if pr.specialiseCrowd != nil {
		b.constants = pr.specialiseCrowd(j.blended())
	}
	if pr.phase != drawPhase {
		if b.pipeline, err = j.pipeline.variant(pr, b.constants); err != nil {
			return err
		}
	}
	b.set, err = pr.sets.NewSet(descriptors...)
	return err
}

func (j *job) unbind(frames *gpu.Frames) {
	for _, b := range j.bound {
		frames.Release(b.set)
	}
	clear(j.bound)
}

// dispatch records every pass over the frame's jobs. Riders come in later waves than their carriers,
// and all the work of those waves is timed as posing.
func (p *Pipeline) dispatch(rec *gpu.Recorder) {
	p.meter.mark(rec, began)
	rec.Transfer(&p.transfers)
	p.runPhase(rec, uploadPhase, p.jobs)
	p.meter.mark(rec, uploaded)
	for rest, depth := p.jobs, 0; len(rest) > 0 || depth == 0; depth++ {
		size := 0
		for size < len(rest) && rest[size].crowd.depth == depth {
			size++
		}
		p.runPhase(rec, cullPhase, rest[:size])
		if !p.occlusion.active {
			p.runPhase(rec, listPhase, rest[:size])
		}
		if depth == 0 {
			p.meter.mark(rec, culled)
		}
		p.poseInTurns(rec, rest[:size])
		rest = rest[size:]
	}
	p.meter.mark(rec, posed)
	if p.occlusion.active {
		p.runPhase(rec, boundPhase, p.jobs)
		p.runPhase(rec, listPhase, p.jobs)
	}
	p.runPhase(rec, listedSkinPhase, p.jobs)
	p.runPhase(rec, skinPhase, p.jobs)
	p.meter.mark(rec, skinned)
}

// runPhase runs each pass over all the jobs before the next pass, so that one barrier serves them all.
func (p *Pipeline) runPhase(rec *gpu.Recorder, phase phase, jobs []*job) {
	for _, pr := range p.programs {
		if pr.phase != phase {
			continue
		}
		if pr.claims {
			p.claiming = true
			p.run(rec, pr, jobs)
			p.claiming = false
		}
		p.run(rec, pr, jobs)
	}
}

func (p *Pipeline) run(rec *gpu.Recorder, pr *program, jobs []*job) {
	p.uses = p.uses[:0]
	for _, j := range jobs {
		if j.needs(pr) {
			p.uses = append(p.uses, j.bound[pr.index].uses...)
		}
	}
	rec.Use(p.uses...)
	for _, j := range jobs {
		if !j.needs(pr) {
			continue
		}
		rec.BindPipeline(j.bound[pr.index].pipeline)
		rec.BindSets(0, j.bound[pr.index].set)
		steps := 1
		if pr.dispatch.steps != nil {
			steps = pr.dispatch.steps(j)
		}
		for step := range steps {
			pr.constants.push(rec, j, step)
			pr.dispatch.record(rec, j, step)
		}
	}
}
