package scene

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/humanoid"
)

// Humanoid returns the joint of each humanoid bone that the model has, by the bone's name in VRM 1, such as
// "hips" or "leftUpperArm". The map is the one given to [Model.WithHumanoid], or a VRM file's own, or else is
// found from the joints' names and places. If the model is no humanoid, the error says what was not found.
func (m *Model) Humanoid() (map[string]graph.JointID, error) {
	bones, err := m.humanoid()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.Name(), err)
	}
	return maps.Clone(bones), nil
}

func findOnce(data *asset.Model) func() (map[string]graph.JointID, error) {
	return sync.OnceValues(func() (map[string]graph.JointID, error) {
		found, err := humanoid.Find(data)
		if err != nil {
			return nil, err
		}
		bones := map[string]graph.JointID{}
		for name, joint := range found.Joints() {
			bones[name] = graph.JointID(joint)
		}
		return bones, nil
	})
}

// WithHumanoid returns a model whose humanoid has the given joints, which are named as for [Model.FindJoint],
// as in {"leftHand": "Palm.L"}. An empty name takes a bone away. Bones that are not given stay as they are
// found, so the map may mend one bone or hold them all. Call it before retargeting.
func (m *Model) WithHumanoid(bones map[string]string) (*Model, error) {
	mended, err := m.mendHumanoid(bones)
	if err != nil {
		return nil, fmt.Errorf("the humanoid map of %s: %w", m.Name(), err)
	}
	derived := m.derive()
	hidden.Of(derived).Humanoid = mended.Joints()
	return derived, nil
}

func (m *Model) mendHumanoid(bones map[string]string) (humanoid.Map, error) {
	rig, changes := m.Rig(), map[humanoid.Bone]int{}
	for _, name := range slices.Sorted(maps.Keys(bones)) {
		bone, err := humanoid.Parse(name)
		if err != nil {
			return humanoid.Map{}, err
		}
		if _, twice := changes[bone]; twice {
			return humanoid.Map{}, fmt.Errorf("%s is given twice", bone)
		}
		joint := graph.JointID(asset.None)
		if bones[name] != "" {
			if joint, err = rig.FindJoint(bones[name]); err != nil {
				return humanoid.Map{}, fmt.Errorf("%s: %w", bone, err)
			}
		}
		changes[bone] = int(joint)
	}
	return humanoid.Mend(hidden.Of(m), changes)
}
