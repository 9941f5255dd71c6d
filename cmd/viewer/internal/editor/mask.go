package editor

import (
	"fmt"
	"maps"
	"slices"

	"github.com/throng/throng/graph"
)

// MovedJoints tells for each joint whether a layer moves it, and lists the paths in its masks that find no joint.
func MovedJoints(l *graph.Layer, rig graph.Rig) (moved []bool, lost []string) {
	moved, lost = maskedJoints(l.Mask, rig)
	excluded, alsoLost := maskedJoints(l.Exclude, rig)
	for i := range moved {
		moved[i] = (moved[i] || l.Mask == nil) && !excluded[i]
	}
	return moved, slices.Compact(slices.Sorted(slices.Values(append(lost, alsoLost...))))
}

func maskedJoints(mask graph.Mask, rig graph.Rig) (taken []bool, lost []string) {
	taken, branch := make([]bool, len(rig.Joints)), make([]bool, len(rig.Joints))
	for path, entry := range mask {
		if i, err := rig.FindJoint(path); err != nil {
			lost = append(lost, path)
		} else {
			taken[i], branch[i] = taken[i] || !entry.Off, branch[i] || entry.Children
		}
	}
	for i, below := range withJointsBelow(branch, rig) {
		taken[i] = taken[i] || below
	}
	return taken, lost
}

func withJointsBelow(set []bool, rig graph.Rig) []bool {
	for i, joint := range rig.Joints {
		set[i] = set[i] || joint.Parent >= 0 && set[joint.Parent]
	}
	return set
}

// SetJointsMoved includes or excludes joints, and if asked all below them. A layer with no mask gets
// a list of exclusions. Paths that this model lacks are kept, since they may be another model's.
func SetJointsMoved(l *graph.Layer, rig graph.Rig, joints []int, children, include bool) error {
	chosen := make([]bool, len(rig.Joints))
	for _, i := range joints {
		if i < 0 || i >= len(chosen) {
			return fmt.Errorf("the model has no joint %d", i)
		}
		chosen[i] = true
	}
	if children {
		withJointsBelow(chosen, rig)
	}
	moved, _ := MovedJoints(l, rig)
	listed := make([]bool, len(moved))
	for i := range moved {
		listed[i] = (chosen[i] && include || !chosen[i] && moved[i]) == (l.Mask != nil)
	}
	var err error
	if l.Mask == nil {
		l.Exclude, err = rewriteMask(l.Exclude, rig, listed)
	} else if l.Mask, err = rewriteMask(l.Mask, rig, listed); err == nil {
		l.Exclude, err = rewriteMask(l.Exclude, rig, make([]bool, len(moved)))
	}
	if len(l.Exclude) == 0 {
		l.Exclude = nil
	}
	return err
}

// rewriteMask lists joints in as few entries as will do, under the paths and with the unknown keys they had.
func rewriteMask(old graph.Mask, rig graph.Rig, listed []bool) (graph.Mask, error) {
	mask, paths := graph.Mask{}, map[int]string{}
	for _, path := range slices.Sorted(maps.Keys(old)) {
		i, err := rig.FindJoint(path)
		if err != nil {
			mask[path] = old[path]
			continue
		}
		if paths[int(i)] = path; len(old[path].Extra) > 0 {
			mask[path] = graph.MaskEntry{Off: true, Extra: old[path].Extra}
		}
	}
	whole, branches := slices.Clone(listed), make([]bool, len(listed))
	for i, joint := range slices.Backward(rig.Joints) {
		if p := joint.Parent; p >= 0 {
			whole[p], branches[p] = whole[p] && whole[i], true
		}
	}
	for i, joint := range rig.Joints {
		if !listed[i] || joint.Parent >= 0 && whole[joint.Parent] {
			continue
		}
		path, known := paths[i]
		if !known {
			if path, known = rig.JointPath(graph.JointID(i)); !known {
				return nil, fmt.Errorf("a mask cannot tell joint %q from another of that name; take its parent with its children", joint.Name)
			}
		}
		mask[path] = graph.MaskEntry{Children: whole[i] && branches[i], Extra: old[path].Extra}
	}
	return mask, nil
}
