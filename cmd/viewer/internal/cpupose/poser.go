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
	model   *bake.Model  // and its model
	tables
	workers []*worker
}

// tables are what all workers read.
type tables struct {
	*bake.Model
	texels []layout.Texel // the clip texture
	values []quad         // the same, as floats
	bases  []local        // for each blending and track: the rest pose, or what an additive layer is measured from
	masks  []float32      // for each blending and track: what multiplies the layer's weight
	aims   []aim          // for each blending
}

// New returns a poser that uses at most the given number of goroutines.
func New(threads int) *Poser { return &Poser{threads: threads} }

// Pose writes the skinning matrices and morph weights of a run of slots, none of which may be free.
func (p *Poser) Pose(model *bake.Model, crowd *scene.Crowd, first int, palettes []layout.Affine, morphWeights []float32) error {
	if len(palettes) == 0 {
		return nil
	}
	if err := p.prepare(model, crowd, crowd.Blendings()); err != nil {
		return err
	}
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
	return nil
}

func (p *Poser) prepare(model *bake.Model, crowd *scene.Crowd, blendings []graph.Blending) (err error) {
	if p.crowd == crowd && p.model == model && len(p.aims) == len(blendings) {
		return nil
	}
	given := model
	if uses := model.ModelSpaceUses(blendings); !model.Serves(uses) {
		if model, err = model.Serving(uses); err != nil {
			return err
		}
	}
	p.crowd, p.model, p.workers = crowd, given, nil
	texels := model.Clips.Texture()
	p.tables = tables{Model: model, texels: texels, values: unsafe.Slice((*quad)(unsafe.Pointer(unsafe.SliceData(texels))), len(texels))}
	for _, blending := range blendings {
		references := model.AppendReferences(nil, blending)
		p.aims = append(p.aims, aimOf(references[:model.Joints], model.Links))
		for _, r := range references {
			t, q, s := r.Translation, r.Rotation, r.Scale
			p.bases = append(p.bases, local{quad{t[0], t[1], t[2], 0}, quad{q[0], q[1], q[2], q[3]}, quad{s[0], s[1], s[2], 0}})
			p.masks = append(p.masks, r.Mask)
		}
	}
	for range p.threads {
		p.workers = append(p.workers, &worker{
			tables: p.tables, pose: make([]local, model.Tracks), sum: make([]local, model.Tracks),
			sides: make([]quad, model.Tracks), world: make([]affine, 1+model.Joints),
			frames: make([]frames, 1+model.Joints),
		})
	}
	return nil
}

func asAffine(m *layout.Affine) *affine { return (*affine)(unsafe.Pointer(m)) }
