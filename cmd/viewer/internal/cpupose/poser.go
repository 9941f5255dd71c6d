// Package cpupose makes skinning matrices on the CPU, as most engines do. It is the benchmark's
// baseline, and reads the same baked clips and folded skeleton as the shaders.
package cpupose

import (
	"sync"
	"unsafe"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/scene"
)

// leastShare is the fewest characters that are worth a goroutine.
const leastShare = 16

// A Poser poses what a crowd's graph plays.
type Poser struct {
	threads int
	crowd   *scene.Crowd // the crowd that the tables and workers were made for
	tables
	workers []*worker
}

// tables are what all workers read.
type tables struct {
	*bake.Model
	texels []layout.Texel // the clip texture
	values []quad         // the same, as floats
	bases  []local        // for each blending and track: the rest pose, or what an additive layer is measured from
	moves  []bool         // for each blending and track
}

// New returns a poser that uses at most the given number of goroutines.
func New(threads int) *Poser { return &Poser{threads: threads} }

// Pose writes the skinning matrices and morph weights of a run of slots, none of which may be free.
func (p *Poser) Pose(model *bake.Model, crowd *scene.Crowd, first int, palettes []layout.Affine, morphWeights []float32) {
	if len(palettes) == 0 {
		return
	}
	p.prepare(model, crowd, crowd.Blendings())
	slots, morphs := len(palettes)/model.Bones, model.Tracks-model.Joints
	state := hidden.Of(crowd).View()
	shares := min(max(slots/leastShare, 1), p.threads)
	work := func(share int) {
		w := p.workers[share]
		for i := slots * share / shares; i < slots*(share+1)/shares; i++ {
			layers, samples, _ := crowd.SamplesAt(first + i)
			w.blend(graph.Pose{Layers: layers, Samples: samples, Blendings: crowd.Blendings()})
			w.write(asAffine(state.Transform(first+i)), palettes[i*model.Bones:][:model.Bones], morphWeights[i*morphs:][:morphs])
		}
	}
	var running sync.WaitGroup
	for share := 1; share < shares; share++ {
		running.Go(func() { work(share) })
	}
	work(0)
	running.Wait()
}

func (p *Poser) prepare(model *bake.Model, crowd *scene.Crowd, blendings []graph.Blending) {
	if p.crowd == crowd && p.Model == model && len(p.bases) == len(blendings)*model.Tracks {
		return
	}
	p.crowd, p.workers = crowd, nil
	texels := model.Clips.Texture()
	p.tables = tables{Model: model, texels: texels, values: unsafe.Slice((*quad)(unsafe.Pointer(unsafe.SliceData(texels))), len(texels))}
	for _, blending := range blendings {
		for _, r := range model.AppendReferences(nil, blending) {
			t, q, s := r.Translation, r.Rotation, r.Scale
			p.bases = append(p.bases, local{quad{t[0], t[1], t[2], 0}, quad{q[0], q[1], q[2], q[3]}, quad{s[0], s[1], s[2], 0}})
			p.moves = append(p.moves, r.Mask != 0)
		}
	}
	for range p.threads {
		p.workers = append(p.workers, &worker{
			tables: p.tables, pose: make([]local, model.Tracks), sum: make([]local, model.Tracks),
			sides: make([]quad, model.Tracks), world: make([]affine, 1+model.Joints),
		})
	}
}

func asAffine(m *layout.Affine) *affine { return (*affine)(unsafe.Pointer(m)) }
