package render

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
)

// A sceneryModel is a model's pieces on the GPU.
type sceneryModel struct {
	pieces                        []sceneryPiece
	vertices, attributes, indices *gpu.Buffer
	materials                     meshMaterials

	// These stay on the CPU, for [cover].
	positions []mgl32.Vec3
	corners   []uint32

	// These say how it stands in the [placedScenery].
	props            int
	listed, outdated bool
}

// A sceneryPiece is a piece of a loaded model, with its copies in the scenery that was last drawn.
type sceneryPiece struct {
	bake.SceneryPiece
	model    *sceneryModel
	material *asset.Material
	set      *gpu.Set
	copies   []pieceCopy
	groups   []copyGroup // each has the next groupSize copies
}

// sceneryModels holds the models that have been loaded as scenery.
type sceneryModels map[*asset.Model]*sceneryModel

// LoadScenery bakes the models of a scenery's props and queues them for the GPU, which otherwise happens in the
// first frame that shows each. It also compiles their pipelines, so that no frame waits for one. A model that is
// only scenery needs no [Renderer.Load], which would bake it for animation. Each stays until [Renderer.Unload] or Close.
func (r *Renderer) LoadScenery(s *scene.Scenery) error {
	if r.passes == nil {
		return errClosed()
	}
	var batch gpu.PipelineBatch
	add := func(v variant) {
		v = r.general(v)
		gpu.CompileInto(&batch, r.pipelines.variants, v, func() (*gpu.Pipeline, error) { return r.compile(v) })
	}
	if !r.options.NoGround {
		add(variant{shader: groundShader, specialisation: r.lighting()})
	}
	seen := map[*asset.Model]bool{nil: true}
	for _, prop := range hidden.Of(s).Props() {
		if seen[prop.Model] {
			continue
		}
		seen[prop.Model] = true
		model, err := r.loadSceneryModel(prop.Model)
		if err != nil {
			return err
		}
		for i := range model.pieces {
			for _, v := range r.sceneryVariants(&model.pieces[i]) {
				add(v)
			}
		}
	}
	return batch.Run()
}

func (r *Renderer) loadSceneryModel(source *asset.Model) (*sceneryModel, error) {
	if model := r.sceneryModels[source]; model != nil {
		return model, nil
	}
	model := &sceneryModel{}
	if err := model.load(source, &r.materials, bake.Options{FullDetail: r.options.FullDetail}); err != nil {
		model.release(&r.materials)
		return nil, fmt.Errorf("the scenery's %q: %w", source.Name, err)
	}
	if r.sceneryModels == nil {
		r.sceneryModels = sceneryModels{}
	}
	r.sceneryModels[source] = model
	return model, nil
}

func (m *sceneryModel) load(source *asset.Model, materials *materials, options bake.Options) error {
	baked, err := bake.NewScenery(source, options)
	if err != nil || len(baked.Pieces) == 0 {
		return err
	}
	if m.vertices, err = materials.frames.NewBufferFrom(gpu.Bytes(baked.Vertices), gpu.VertexUsage); err != nil {
		return err
	}
	if m.attributes, err = materials.frames.NewBufferFrom(gpu.Bytes(baked.Attributes), gpu.VertexUsage); err != nil {
		return err
	}
	if m.indices, err = materials.frames.NewBufferFrom(gpu.Bytes(baked.Indices), gpu.IndexUsage); err != nil {
		return err
	}
	m.positions, m.corners = make([]mgl32.Vec3, len(baked.Vertices)), baked.Indices
	for i := range baked.Vertices {
		m.positions[i] = baked.Vertices[i].Position
	}
	var used []int
	for _, piece := range baked.Pieces {
		used = append(used, piece.Material)
	}
	slices.Sort(used)
	used = slices.Compact(used)
	if err := materials.fill(&m.materials, source, used); err != nil {
		return err
	}
	for _, piece := range baked.Pieces {
		set, _ := slices.BinarySearch(used, piece.Material)
		m.pieces = append(m.pieces, sceneryPiece{SceneryPiece: piece, model: m, material: &source.Materials[piece.Material], set: m.materials.sets[set]})
	}
	return nil
}

func (m *sceneryModel) release(materials *materials) {
	materials.release(&m.materials)
	materials.frames.Release(m.vertices, m.attributes, m.indices)
}

func (r *Renderer) unloadScenery(source *asset.Model) {
	if model := r.sceneryModels[source]; model != nil {
		model.release(&r.materials)
		delete(r.sceneryModels, source)
		if model.listed {
			r.placed.forget()
		}
	}
}

func (r *Renderer) closeScenery() {
	for _, model := range r.sceneryModels {
		model.release(&r.materials)
	}
	r.list.Frames.Release(r.sceneryDraws.takeBuffers()...)
}
