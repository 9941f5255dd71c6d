package stage

import "github.com/throng/throng/graph"

// JointPath returns the path by which a mask can name a joint. Some, such as nameless twins, have none.
func JointPath(rig graph.Rig, joint int) (path string, ok bool) {
	path = rig.Joints[joint].Name
	for above := rig.Joints[joint].Parent; ; above = rig.Joints[above].Parent {
		if found, err := rig.FindJoint(path); err == nil && int(found) == joint && rig.Joints[joint].Name != "" {
			return path, true
		}
		if above < 0 {
			return "", false
		}
		path = rig.Joints[above].Name + "/" + path
	}
}
