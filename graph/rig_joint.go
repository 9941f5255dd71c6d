package graph

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/namespace"
	"github.com/throng/throng/internal/suggest"
)

// FindJoint returns the joint with a name or, where names repeat, with a path such as "Hips/Spine".
// Where no joint has the exact name, it ignores namespaces such as "mixamorig:", in the path and in the
// rig. Failing that, it takes the name of a bone of [Rig.Humanoid], in any letter case. It is how masks
// find their joints.
func (rig Rig) FindJoint(path string) (JointID, error) { return rig.findJoint(path, suggest.Hint) }

// JointPath returns the shortest path by which a mask or [Rig.FindJoint] finds a joint. Twins of one
// name under one parent have none.
func (rig Rig) JointPath(joint JointID) (path string, ok bool) {
	if joint < 0 || int(joint) >= len(rig.Joints) {
		return "", false
	}
	path = rig.Joints[joint].Name
	for below := joint; ; {
		if found, err := rig.findExactJoint(path); err == nil && found == joint {
			return path, true
		}
		above := rig.Joints[below].Parent
		if above < 0 || above >= below {
			return "", false
		}
		path, below = rig.Joints[above].Name+"/"+path, above
	}
}

func (rig Rig) findJoint(path string, hint func(string, []string) string) (JointID, error) {
	if joint, err := rig.findExactJoint(path); err == nil {
		return joint, nil
	} else if joint >= 0 {
		return 0, err
	}
	steps := strings.Split(path, "/")
	name := steps[len(steps)-1]
	for i := range steps {
		steps[i] = namespace.Strip(steps[i])
	}
	if bare := steps[len(steps)-1]; bare != "" {
		joint, rival := rig.bestFit(strings.Join(steps, "/"), namespace.Strip)
		if rival >= 0 {
			return 0, fmt.Errorf("%.80q could be the joint %.80q or %.80q; give the whole name or path of one", name, rig.Joints[joint].Name, rig.Joints[rival].Name)
		}
		if joint >= 0 {
			return joint, nil
		}
		for _, bone := range slices.Sorted(maps.Keys(rig.Humanoid)) {
			if joint := rig.Humanoid[bone]; strings.EqualFold(bone, bare) && joint >= 0 && int(joint) < len(rig.Joints) {
				return joint, nil
			}
		}
	}
	return 0, noJoint(name, hint(name, rig.jointNames()))
}

// findExactJoint takes names only as they are spelt. With an error, the joint is -1 unless several fit.
func (rig Rig) findExactJoint(path string) (JointID, error) {
	joint, rival := rig.bestFit(path, func(name string) string { return name })
	name := path[strings.LastIndexByte(path, '/')+1:]
	switch {
	case joint < 0:
		return joint, noJoint(name, "")
	case rival >= 0:
		return joint, fmt.Errorf("several joints are named %.80q; give the whole path of one", name)
	}
	return joint, nil
}

func noJoint(name, hint string) error {
	return fmt.Errorf("the model has no joint %.80q%s", name, hint)
}

// jointNames lists what a joint may be called, with the exact names first.
func (rig Rig) jointNames() []string {
	names := make([]string, len(rig.Joints))
	for i, joint := range rig.Joints {
		if names[i] = joint.Name; namespace.Strip(joint.Name) != joint.Name {
			names = append(names, namespace.Strip(joint.Name))
		}
	}
	return append(names, slices.Sorted(maps.Keys(rig.Humanoid))...)
}

// bestFit picks a joint by the last name of a path, and among namesakes the one that fits it best.
// The rival is another that fits as well. Each is -1 if there is none.
func (rig Rig) bestFit(path string, spell func(string) string) (best, rival JointID) {
	best, rival = -1, -1
	most := 0
	for i := range JointID(len(rig.Joints)) {
		if fit := rig.fit(i, path, spell); fit > most {
			best, rival, most = i, -1, fit
		} else if fit == most && fit > 0 {
			rival = i
		}
	}
	return best, rival
}

// fit is 0 if a path does not end in the joint's name, and 1 if it names the wrong ancestors. It is
// more if the path is the end of the joint's own or, as PlayCanvas writes it, has names before that,
// and most if they are the same. A name may itself hold a slash.
func (rig Rig) fit(joint JointID, path string, spell func(string) string) int {
	for matched := 0; ; matched++ {
		rest, ok := strings.CutSuffix(path, spell(rig.Joints[joint].Name))
		if !ok || rest != "" && !strings.HasSuffix(rest, "/") {
			return min(matched, 1)
		}
		path, joint = strings.TrimSuffix(rest, "/"), rig.Joints[joint].Parent
		switch {
		case path == "" && joint < 0 && matched > 0:
			return math.MaxInt
		case path == "" || joint < 0:
			return 2 + matched
		}
	}
}
