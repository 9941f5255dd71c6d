package gltf

import (
	"cmp"
	"maps"
	"slices"

	"github.com/throng/throng/internal/asset"
)

type vrm1Expression struct {
	MorphTargetBinds []struct {
		Node   *integer
		Index  integer
		Weight float32
	}
	IsBinary                                     bool
	OverrideBlink, OverrideLookAt, OverrideMouth string
	Node                                         *integer // in a .vrma
}

type vrm0Expression struct {
	Name, PresetName string
	Binds            []struct {
		Mesh, Index integer
		Weight      float32 // out of 100
	}
	IsBinary bool
}

func (r *reader) readExpressions() error {
	overrides := map[string]asset.Override{"block": asset.OverrideBlock, "blend": asset.OverrideBlend}
	for _, group := range []map[string]vrm1Expression{r.vrm1.Expressions.Preset, r.vrm1.Expressions.Custom} {
		for _, name := range slices.Sorted(maps.Keys(group)) {
			source := group[name]
			e := asset.Expression{Name: name, Binary: source.IsBinary, Track: asset.None}
			e.Overrides.Blink, e.Overrides.Look, e.Overrides.Mouth = overrides[source.OverrideBlink], overrides[source.OverrideLookAt], overrides[source.OverrideMouth]
			if placed, err := lookup(r.nodes, source.Node, "node"); err == nil {
				e.Track = placed.joint
			}
			for _, bind := range source.MorphTargetBinds {
				if placed, err := lookup(r.nodes, bind.Node, "node"); err != nil {
					r.Warn("a morph of the expression %.40q is left out: %v", name, err)
				} else {
					r.bindMorph(&e, placed, bind.Index, bind.Weight)
				}
			}
			r.Model.Expressions = append(r.Model.Expressions, e)
		}
	}
	return r.readVRM0Expressions()
}

func (r *reader) readVRM0Expressions() error {
	groups := r.vrm0.BlendShapeMaster.BlendShapeGroups
	if len(groups) == 0 {
		return nil
	}
	presets := map[string]string{
		"a": "aa", "i": "ih", "u": "ou", "e": "ee", "o": "oh",
		"joy": "happy", "angry": "angry", "sorrow": "sad", "fun": "relaxed", "neutral": "neutral",
		"blink": "blink", "blink_l": "blinkLeft", "blink_r": "blinkRight",
		"lookup": "lookUp", "lookdown": "lookDown", "lookleft": "lookLeft", "lookright": "lookRight",
	}
	showing := map[integer][]*placedNode{} // VRM 0 binds to a mesh, on every node that shows it
	for n, node := range r.doc.Nodes {
		if node.Mesh != nil {
			showing[*node.Mesh] = append(showing[*node.Mesh], &r.nodes[n])
		}
	}
	for _, source := range groups {
		e := asset.Expression{Name: cmp.Or(presets[source.PresetName], source.Name), Binary: source.IsBinary, Track: asset.None}
		for _, bind := range source.Binds {
			if err := r.SpendMorphs(len(showing[bind.Mesh])); err != nil {
				return err
			}
			for _, placed := range showing[bind.Mesh] {
				r.bindMorph(&e, placed, bind.Index, bind.Weight/100)
			}
		}
		r.Model.Expressions = append(r.Model.Expressions, e)
	}
	return nil
}

func (r *reader) bindMorph(e *asset.Expression, placed *placedNode, index integer, weight float32) {
	if index >= 0 && int(index) < placed.morphs {
		e.Morphs = append(e.Morphs, asset.ExpressionMorph{Morph: placed.firstMorph + int(index), Weight: min(max(weight, 0), 1)})
	} else if placed.shown {
		r.Warn("a morph of the expression %.40q is left out: its mesh has no target %d", e.Name, index)
	}
}
