// Package bake turns a loaded model into the arrays that the shaders read. It needs no GPU.
//
// Meshes are baked for each file, and clips one by one. A derived model only lists those that it is
// made of, so it shares them with every other model that has them.
package bake

import (
	"errors"
	"weak"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
)

// A Model is an asset, baked. It is never changed afterwards.
type Model struct {
	Asset *asset.Model
	// Posing poses Asset on the CPU.
	Posing *posing.Model
	Skeleton
	Clips *Clips
	Geometry
	// MayMirror tells whether a clip can turn part of the model inside out, or back.
	MayMirror bool
	// Overhang is how far a blend of the clips can reach out of the rest pose's box.
	Overhang float32

	family *family
	body   *Model // the bake of the model that this one is derived from, kept for later variants to find
	reach  *reach
	bones  *bones
	size   float32 // the diagonal of the rest pose's box
}

// Options adjust baking. The zero value works.
type Options struct {
	FullDetail bool // make no coarser levels, which are most of the work
}

// Bake prepares a model for the GPU. It fails when the model is past a limit of the shaders.
// While anything holds the result, baking again returns it. So renderers share the work, and it can be
// done ahead, on any goroutine.
func Bake(source *asset.Model, options Options) (*Model, error) {
	c := cacheOf(source, options)
	c.modelLock.Lock()
	defer c.modelLock.Unlock()
	if model := c.model.Value(); model != nil {
		return model, nil
	}
	model, err := newModel(source, options)
	if err == nil {
		c.model = weak.Make(model)
	}
	return model, err
}

func newModel(source *asset.Model, options Options) (m *Model, err error) {
	m = &Model{Asset: source, Posing: posing.New(source)}
	if source.Sources != nil {
		if m.body, err = Bake(source.Sources[0], options); err != nil {
			return nil, err
		}
		m.family = m.body.family
	}
	if m.bones, err = findBones(source, source.Parts); err != nil {
		return nil, err
	}
	m.reach = measureReach(m.Posing, m.bones, m.family)
	rest := m.Posing.Rest()
	lo, hi := rest.Bounds()
	m.MayMirror, m.size = m.reach.mayMirror(), hi.Sub(lo).Len()
	bounds := m.Bounds(0)
	if probe := bounds[0] + bounds[1] + bounds[2] + bounds[3]; probe*0 != 0 {
		return nil, errors.New("its clips scale or move vertices beyond the range of a 32-bit float")
	}
	for axis := range lo {
		m.Overhang = max(m.Overhang, lo[axis]-bounds[axis]+bounds[3], bounds[axis]+bounds[3]-hi[axis])
	}
	if err := m.bakeMotion(m.reach); err != nil {
		return nil, err
	}
	if err := m.bakeGeometry(rest, options); err != nil {
		return nil, err
	}
	// Posing has indexed every channel by now, which takes more memory than all else that a variant owns.
	m.Posing = posing.New(source)
	m.reach.model = m.Posing
	return m, nil
}

func (m *Model) bakeMotion(reach *reach) (err error) {
	m.Skeleton = foldSkeleton(m.Asset, m.bones, reach)
	if err := m.checkLinks(m.Asset); err != nil {
		return err
	}
	if m.family == nil {
		m.family = newFamily(reach, m.Skeleton, m.size)
	}
	m.Clips, err = m.family.bakeClips(reach, &m.Skeleton, reach.tolerances(m.size))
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
