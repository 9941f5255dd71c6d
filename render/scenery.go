package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/scenery"
	"github.com/throng/throng/scene"
)

// A sceneryModel is a model's pieces on the GPU.
type sceneryModel struct {
	pieces                        []sceneryPiece
	vertices, attributes, indices *gpu.Buffer
	materials                     meshMaterials
}

// A sceneryPiece is a piece of a loaded model, with its copies in the scenery that was last drawn.
type sceneryPiece struct {
	bake.SceneryPiece
	model    *sceneryModel
	material *asset.Material
	set      *gpu.Set
	copies   []pieceCopy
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
		r.placed.state = nil // so that the next frame places everything anew
	}
}

func (r *Renderer) closeScenery() {
	for _, model := range r.sceneryModels {
		model.release(&r.materials)
	}
	r.list.Frames.Release(r.sceneryDraws.takeBuffers()...)
}

// placedScenery is the scenery that was last drawn, as copies of its models' pieces.
type placedScenery struct {
	state             *scenery.State
	changes, turnover uint64
	pieces            []*sceneryPiece // those that have copies, in the order of the first prop of each model

	lo, hi mgl32.Vec3 // around all copies that floats can draw
	floor  float32    // the lowest of their surfaces that face up, or 0 if that is lower
}

// placeScenery brings the copies up to date. It costs nothing while the scenery does not change.
func (r *Renderer) placeScenery(s *scene.Scenery) error {
	p, state := &r.placed, hidden.Of(s)
	if state == p.state && state.Changes() == p.changes && (state != nil || len(p.pieces) == 0) {
		return nil
	}
	if state != p.state || state == nil || state.Turnover() != p.turnover {
		if err := r.listCopies(state); err != nil {
			return err
		}
	}
	props := state.Props()
	for _, piece := range p.pieces {
		for i := range piece.copies {
			if c := &piece.copies[i]; props[c.prop].Changed > p.changes {
				c.place(piece, &props[c.prop])
			}
		}
	}
	p.state, p.changes, p.turnover = state, state.Changes(), state.Turnover()
	p.measure()
	return nil
}

// listCopies makes a copy of each piece of each prop, yet to be placed.
func (r *Renderer) listCopies(state *scenery.State) error {
	p := &r.placed
	for _, piece := range p.pieces {
		piece.copies = piece.copies[:0]
	}
	clear(p.pieces)
	*p = placedScenery{pieces: p.pieces[:0]}
	props := state.Props()
	for slot := range props {
		if props[slot].Model == nil {
			continue
		}
		model, err := r.loadSceneryModel(props[slot].Model)
		if err != nil {
			return cmp.Or(r.listCopies(nil), err)
		}
		for i := range model.pieces {
			piece := &model.pieces[i]
			if len(piece.copies) == 0 {
				p.pieces = append(p.pieces, piece)
			}
			for place := range piece.Places {
				piece.copies = append(piece.copies, pieceCopy{prop: int32(slot), placeIndex: int32(place)})
			}
		}
	}
	return nil
}
