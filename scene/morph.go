package scene

import (
	"fmt"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/suggest"
)

// A MorphID is an index in [Model.Morphs].
type MorphID int

// A Morph describes one morph target of one node.
type Morph struct {
	Name  string        // empty when the file names no targets
	Joint graph.JointID // the node
	Rest  float32       // its weight when no clip sets it
}

// Morphs describes the model's morph targets.
func (m *Model) Morphs() []Morph {
	morphs := make([]Morph, len(hidden.Of(m).Morphs))
	for i, morph := range hidden.Of(m).Morphs {
		morphs[i] = Morph{Name: morph.Name, Joint: graph.JointID(morph.Joint), Rest: morph.Rest}
	}
	return morphs
}

// FindMorphs returns every morph target with a name. There is one for each node that has it: a face,
// its teeth and its lashes often share names, and are meant to move together.
func (m *Model) FindMorphs(name string) ([]MorphID, error) {
	var found []MorphID
	var names []string
	for i, morph := range hidden.Of(m).Morphs {
		if morph.Name == name && name != "" {
			found = append(found, MorphID(i))
		}
		names = append(names, morph.Name)
	}
	if found == nil {
		return nil, fmt.Errorf("%s has no morph target %q%s", m.Name(), name, suggest.Hint(name, names))
	}
	return found, nil
}

// MorphWeight returns the blended weight of a morph target for a character, computed on the CPU.
func (c *Crowd) MorphWeight(character graph.Character, morph MorphID) (float32, error) {
	value, err := c.blend(character, asset.MorphWeight, int(morph), len(c.model.posing.Morphs), "morph")
	if err != nil {
		return 0, err
	}
	for _, o := range c.view().Constraints(c.slot(character)) {
		if o.Kind == layout.Morph && MorphID(o.Joints[0]) == morph {
			value[0] += o.Weight * (o.Target[0] - value[0])
		}
	}
	return value[0], nil
}

// SetMorphWeight moves the weight of a morph target toward a value, after all layers and until it is
// set again. A share of 1 replaces what the clips give, and 0 removes the override.
func (c *Crowd) SetMorphWeight(character graph.Character, morph MorphID, value, share float32) error {
	if morph < 0 || int(morph) >= len(c.model.posing.Morphs) {
		return fmt.Errorf("%s has no morph %d", c.model.Name(), morph)
	}
	return c.constrain(character, layout.Constraint{Kind: layout.Morph, Joints: [3]int32{int32(morph)}, Target: [3]float32{value}, Weight: share})
}
