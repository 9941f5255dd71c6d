package editor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/throng/throng/graph"
)

// MovedJoints tells for each joint whether a layer moves it at all, and lists the paths in its masks that find no joint.
func MovedJoints(l *graph.Layer, rig graph.Rig) (moved []bool, lost []string) {
	taken, lost := jointWeights(l.Mask, rig)
	excluded, alsoLost := jointWeights(l.Exclude, rig)
	moved = make([]bool, len(taken))
	for i := range moved {
		moved[i] = (taken[i] > 0 || l.Mask == nil) && excluded[i] < 1
	}
	return moved, slices.Compact(slices.Sorted(slices.Values(append(lost, alsoLost...))))
}

// jointWeights gives each joint the weight of the nearest entry that takes it, or 0.
func jointWeights(mask graph.Mask, rig graph.Rig) (weights []float64, lost []string) {
	own, branch := map[int]float64{}, map[int]float64{}
	for _, path := range slices.Sorted(maps.Keys(mask)) {
		entry := mask[path]
		switch i, err := rig.FindJoint(path); {
		case err != nil:
			lost = append(lost, path)
		case entry.Children:
			branch[int(i)] = *cmp.Or(entry.Weight, new(1.0))
		case !entry.Off:
			own[int(i)] = *cmp.Or(entry.Weight, new(1.0))
		}
	}
	weights = make([]float64, len(rig.Joints))
	for i, joint := range rig.Joints {
		if _, listed := branch[i]; !listed {
			branch[i] = branch[int(joint.Parent)]
		}
		weights[i] = branch[i]
	}
	for i, weight := range own {
		weights[i] = weight
	}
	return weights, lost
}

func withJointsBelow(set []bool, rig graph.Rig) []bool {
	for i, joint := range rig.Joints {
		set[i] = set[i] || joint.Parent >= 0 && set[joint.Parent]
	}
	return set
}

// SetJointsMoved includes or excludes joints, and if asked all below them. A layer with no mask gets
// a list of exclusions. Paths that this model lacks are kept, since they may be another model's,
// and so are the joints' weights.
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
	taken, _ := jointWeights(l.Mask, rig)
	excluded, _ := jointWeights(l.Exclude, rig)
	for i := range chosen {
		if chosen[i] && include {
			taken[i], excluded[i] = cmp.Or(taken[i], 1), 0
		} else if chosen[i] {
			excluded[i] = 1
		}
		if l.Mask != nil && excluded[i] == 1 { // the mask alone can say that
			taken[i], excluded[i] = 0, 0
		}
	}
	var err error
	if l.Mask != nil {
		if l.Mask, err = rewriteMask(l.Mask, rig, taken); err != nil {
			return err
		}
	}
	l.Exclude, err = rewriteMask(l.Exclude, rig, excluded)
	if len(l.Exclude) == 0 {
		l.Exclude = nil
	}
	return err
}

// rewriteMask lists the joints that have weight in as few entries as will do, under the paths and with the unknown keys they had.
func rewriteMask(old graph.Mask, rig graph.Rig, weights []float64) (graph.Mask, error) {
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
	whole, branches := make([]bool, len(weights)), make([]bool, len(weights))
	for i, weight := range weights {
		whole[i] = weight != 0
	}
	for i, joint := range slices.Backward(rig.Joints) {
		if p := joint.Parent; p >= 0 {
			whole[p], branches[p] = whole[p] && whole[i], true
		}
	}
	for i, joint := range rig.Joints {
		if weights[i] == 0 || joint.Parent >= 0 && whole[joint.Parent] && weights[joint.Parent] == weights[i] {
			continue
		}
		path, known := paths[i]
		if !known {
			if path, known = rig.JointPath(graph.JointID(i)); !known {
				return nil, fmt.Errorf("a mask cannot tell joint %q from another of that name; take its parent with its children", joint.Name)
			}
		}
		entry := graph.MaskEntry{Children: whole[i] && branches[i], Extra: old[path].Extra}
		if weights[i] != 1 {
			entry.Weight = new(weights[i])
		}
		mask[path] = entry
	}
	return mask, nil
}
