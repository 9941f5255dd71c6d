package posing

import (
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
)

// Rig describes the model's clips and joints, in new slices.
func (m *Model) Rig() graph.Rig {
	rig := graph.Rig{Clips: make([]graph.Clip, len(m.Clips)), Joints: make([]graph.Joint, len(m.Joints))}
	rig.MeshJoints = len(m.Joints) - len(m.Loaded()[0].Joints)
	roots, furthest := m.indexed().roots, -1.0
	for i, c := range m.Clips {
		root := &roots[i]
		rig.Clips[i] = graph.Clip{Name: c.Name, File: c.File, Duration: c.Duration, Stride: root.stride}
		// Clips may differ in their hips. The clip that travels furthest decides, since one that
		// only moves a prop has the prop for its hips.
		if length := root.strideLength(); root.Joint != asset.None && length > furthest {
			rig.Hips, furthest = graph.JointID(root.Joint), length
		}
	}
	for i, j := range m.Joints {
		rig.Joints[i] = graph.Joint{Name: j.Name, Parent: graph.JointID(j.Parent)}
	}
	return rig
}
