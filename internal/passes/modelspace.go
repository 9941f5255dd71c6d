package passes

import (
	"maps"
	"slices"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/bake"
)

// leastModelSpaceLayers is the room that the shaders have for such layers, if they have any.
const leastModelSpaceLayers = 2

// modelSpace is what a crowd's model-space layers ask of its rig and its shaders.
type modelSpace struct {
	noted    int       // how many of the crowd's blendings have been looked at
	uses     bake.Uses // the joints that they turn
	unfitted bool      // uses has changed since the rig was fitted
	layers   int       // how many such layers of one character the shaders have room for
}

// note takes in any blendings that are new. The shaders get room for a layer as soon as the graph has
// one, so that nothing is compiled when it first plays.
func (s *modelSpace) note(model *bake.Model, blendings []graph.Blending) {
	if slices.ContainsFunc(blendings[s.noted:], func(b graph.Blending) bool { return b.ModelSpace }) {
		s.uses, s.unfitted = model.ModelSpaceUses(blendings), true
		s.allowFor(1)
	}
	s.noted = len(blendings)
}

// allowFor makes room for some layers. The room doubles and never shrinks, since each size is a pipeline to compile.
func (s *modelSpace) allowFor(layers int) {
	for s.layers < layers {
		s.layers = max(2*s.layers, leastModelSpaceLayers)
	}
}

// with returns other uses together with these.
func (s *modelSpace) with(others bake.Uses) bake.Uses {
	if len(s.uses) == 0 {
		return others
	}
	all := maps.Clone(s.uses)
	for joint, use := range others {
		use.Constrained = use.Constrained || all[joint].Constrained
		all[joint] = use
	}
	return all
}

// blendSpecialisation gives the constants of the shaders that include blend.glsl.
func blendSpecialisation(c *crowd) Specialisation {
	return Specialisation{uint32(c.modelSpace.layers)}
}
