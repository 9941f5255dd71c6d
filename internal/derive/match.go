package derive

import (
	"slices"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/namespace"
)

// A label is what two joints must have in common to match. One without a name matches nothing.
type label struct {
	name   string
	parent string
	path   int // stands for the names from the root down
}

// matchJoints returns, for each joint of from, a different joint of to, or None.
// It tries ever looser labels, so that a repeated name is settled by the joints above it. Only the
// wanted joints get the looser labels, so that an unwanted joint cannot take the match of one with its name.
func matchJoints(from, to *asset.Model, wanted []bool) []int {
	match, taken := slices.Repeat([]int{asset.None}, len(from.Joints)), make([]bool, len(to.Joints))
	pair := func(sought, offered []label, eligible []bool) {
		free := map[label][]int{}
		for j, l := range offered {
			if !taken[j] && l.name != "" {
				free[l] = append(free[l], j)
			}
		}
		for j, l := range sought {
			if queue := free[l]; eligible[j] && match[j] == asset.None && len(queue) > 0 {
				match[j], taken[queue[0]], free[l] = queue[0], true, queue[1:]
			}
		}
	}
	paths := map[label]int{}
	pair(pathLabels(from, paths), pathLabels(to, paths), slices.Repeat([]bool{true}, len(from.Joints)))
	for _, spell := range []func(string) string{func(name string) string { return name }, namespace.Strip} {
		for _, withParent := range []bool{true, false} {
			pair(nameLabels(from, spell, withParent), nameLabels(to, spell, withParent), wanted)
		}
	}
	return match
}

// pathLabels labels joints by their whole path, numbering new paths in paths.
func pathLabels(m *asset.Model, paths map[label]int) []label {
	labels := make([]label, len(m.Joints))
	for j, joint := range m.Joints {
		labels[j].name = joint.Name
		if joint.Parent != asset.None {
			above := labels[joint.Parent]
			if paths[above] == 0 {
				paths[above] = len(paths) + 1
			}
			labels[j].path = paths[above]
		}
	}
	return labels
}

func nameLabels(m *asset.Model, spell func(string) string, withParent bool) []label {
	labels := make([]label, len(m.Joints))
	for j, joint := range m.Joints {
		labels[j].name = spell(joint.Name)
		if withParent && joint.Parent != asset.None {
			labels[j].parent = labels[joint.Parent].name
		}
	}
	return labels
}

// matchMorphs returns, for each morph of from, a different morph of to, or None.
// Two matched joints pair their morphs by name, or by index when they have no name in common.
func matchMorphs(from, to *asset.Model, joints []int) []int {
	match, offered := slices.Repeat([]int{asset.None}, len(from.Morphs)), morphsByJoint(to)
	for joint, wanted := range morphsByJoint(from) {
		if len(wanted) == 0 || joints[joint] == asset.None {
			continue
		}
		candidates, free, named := offered[joints[joint]], map[string][]int{}, false
		for _, i := range candidates {
			free[to.Morphs[i].Name] = append(free[to.Morphs[i].Name], i)
		}
		for _, i := range wanted {
			if name := from.Morphs[i].Name; name != "" && len(free[name]) > 0 {
				match[i], free[name], named = free[name][0], free[name][1:], true
			}
		}
		for i := 0; !named && i < min(len(wanted), len(candidates)); i++ {
			match[wanted[i]] = candidates[i]
		}
	}
	return match
}

// matchProperties returns, for each property of from, the one of to with the same name, or None.
func matchProperties(from, to *asset.Model) []int {
	free := map[string][]int{}
	for i, property := range to.Properties {
		free[property.Name] = append(free[property.Name], i)
	}
	match := slices.Repeat([]int{asset.None}, len(from.Properties))
	for i, property := range from.Properties {
		if queue := free[property.Name]; len(queue) > 0 {
			match[i], free[property.Name] = queue[0], queue[1:]
		}
	}
	return match
}

func morphsByJoint(m *asset.Model) [][]int {
	morphs := make([][]int, len(m.Joints))
	for i, morph := range m.Morphs {
		morphs[morph.Joint] = append(morphs[morph.Joint], i)
	}
	return morphs
}
