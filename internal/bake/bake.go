// Package bake turns a loaded model into the arrays that the shaders read. It needs no GPU.
package bake

import (
	"errors"
	"weak"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
)

// A Model is an asset, baked. It is never changed afterwards.
type Model struct {
	Asset *asset.Model
	// Posing poses Asset on the CPU.
	Posing *posing.Model
	Skeleton
	Mesh
	// Clips is the clip texture, row after row.
	Clips []layout.Texel
	// MayMirror tells whether a clip can turn part of the model inside out, or back.
	MayMirror bool
	// Overhang is how far a blend of the clips can reach out of the rest pose's box.
	Overhang float32
	// DetailRadius is how far the clips themselves reach from the centre of Bounds. A level is chosen
	// for a vertex that much nearer than the centre.
	DetailRadius float32

	reach *reach
	bones *bones
	size  float32 // the diagonal of the rest pose's box
}

// Options adjust baking. The zero value works.
type Options struct {
	FullDetail bool // make no coarser levels, which are most of the work
}

// Bake prepares a model for the GPU. It fails when the model is past a limit of the shaders.
// While anything holds the result, baking again returns it. So renderers share the work, and it can be
// done ahead, on any goroutine.
func Bake(source *asset.Model, options Options) (*Model, error) {
	if earlier, ok := source.Baked.Load(options); ok {
		if model := earlier.(weak.Pointer[Model]).Value(); model != nil {
			return model, nil
		}
	}
	model, err := newModel(source, options)
	if err == nil {
		source.Baked.Store(options, weak.Make(model))
	}
	return model, err
}

func newModel(source *asset.Model, options Options) (*Model, error) {
	bones, err := findBones(source)
	if err != nil {
		return nil, err
	}
	poser := posing.New(source)
	reach := measureReach(poser, bones)
	rest := poser.Rest()
	lo, hi := rest.Bounds()
	model := &Model{Asset: source, Posing: poser, MayMirror: reach.mayMirror(), reach: reach, bones: bones, size: hi.Sub(lo).Len()}
	bounds := model.Bounds(0)
	if probe := bounds[0] + bounds[1] + bounds[2] + bounds[3]; probe*0 != 0 {
		return nil, errors.New("its clips scale or move vertices beyond the range of a 32-bit float")
	}
	if err := model.bakeMotion(reach); err != nil {
		return nil, err
	}
	for axis := range lo {
		model.Overhang = max(model.Overhang, lo[axis]-bounds[axis]+bounds[3], bounds[axis]+bounds[3]-hi[axis])
	}
	model.Mesh = weld(source, bones, rest)
	if bounds[3] > 0 && len(model.Indices) <= 3*maxSimplified {
		model.refine(rest, bounds, options)
	}
	model.order(source)
	if !model.Tangents && !model.Morphs && !model.ManyInfluences {
		model.Details = nil
	}
	return model, nil
}

func (m *Model) bakeMotion(reach *reach) (err error) {
	m.Skeleton = foldSkeleton(m.Asset, m.bones, reach)
	if err := m.checkLinks(m.Asset); err != nil {
		return err
	}
	m.Clips, err = bakeClips(m.Posing, &m.Skeleton, reach.tolerances(m.size))
	return err
}

// Bounds returns a sphere in model space, as centre and radius, that holds every blend of the
// model's clips under the given number of additive layers.
func (m *Model) Bounds(additiveLayers int) [4]float32 {
	whole, _ := m.reach.spheres(additiveLayers)
	// The margin covers the rounding of weights and of the shaders' arithmetic.
	radius := max(whole.radius, 0)*1.001 + whole.centre.Len()*1e-6
	return [4]float32{float32(whole.centre[0]), float32(whole.centre[1]), float32(whole.centre[2]), float32(radius)}
}
