package graph

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/suggest"
)

// A binding joins a graph to one model.
type binding struct {
	rig            Rig
	clips          []ClipID // for each of Graph.leaves
	events         []boundEvent
	clipEvents     []clipEvents        // for each clip
	standIns       map[string][]ClipID // by a clip's name in the graph, those bound by path in its place
	durations      []float64
	strides        []stride
	blendings      []Blending
	layerBlendings []uint16 // for each layer and Graph.above, its index in blendings

	namedJoints    map[string]int32 // joints that code has named
	jointBlendings []uint16         // for each joint, that of the states rooted there; 0 until one is
}

func bind(g *Graph, rig Rig, paths map[string]ClipID, r *report) binding {
	b := binding{clips: make([]ClipID, len(g.leaves)), blendings: []Blending{{}}}
	if !checkRig(rig, r) {
		return b
	}
	b.rig, b.clipEvents, b.standIns = rig, make([]clipEvents, len(rig.Clips)), map[string][]ClipID{}
	b.rig.Clips, b.rig.Joints = slices.Clone(rig.Clips), slices.Clone(rig.Joints)
	for _, clip := range rig.Clips {
		b.durations = append(b.durations, asAuthored(clip.Duration))
		b.strides = append(b.strides, strideOf(clip))
	}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if _, err := g.leavesAt(path, paths[path], len(rig.Clips)); err != nil {
			r.fault(nil, "%v", err)
		}
	}
	for i, l := range g.leaves {
		clip, bound := paths[g.layers[l.layer].name+"/"+l.path]
		if !bound {
			clip, bound = paths[l.path]
		}
		if !bound {
			var err error
			if clip, err = rig.findClip(l.clip, r.hint); err != nil {
				r.fault(l.at, "%v", err)
			}
		} else if int(clip) < len(rig.Clips) && !slices.Contains(b.standIns[l.clip], clip) {
			b.standIns[l.clip] = append(b.standIns[l.clip], clip)
		}
		b.clips[i] = clip
	}
	for i := range g.layers {
		l, index := &g.layers[i], 0
		if l.additive || l.mask != nil || len(l.exclude) > 0 {
			index = len(b.blendings)
			b.blendings = append(b.blendings, rig.blendingOf(l, r))
		}
		b.layerBlendings = append(b.layerBlendings, uint16(index))
	}
	b.layerBlendings = append(b.layerBlendings, 0)
	for i, e := range g.events {
		b.addEvent((*place)(nil).in("event", i, e.Name), e, r)
	}
	return b
}

// asAuthored widens a duration to the decimal that it stands for. A float32 0.8 is a little more than
// 0.8, so eight steps of 0.1 would stop short of the clip's end.
func asAuthored(duration float32) float64 {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(duration), 'g', -1, 32), 64) // it was just written
	return wide
}

func (rig Rig) blendingOf(l *layer, r *report) Blending {
	b := Blending{Additive: l.additive, Mask: rig.maskOf(l.at, l.mask, r)}
	if len(l.exclude) > 0 {
		moved := rig.maskOf(l.at, l.exclude, r)
		for i, excluded := range moved {
			moved[i] = !excluded && (b.Mask == nil || b.Mask[i])
		}
		b.Mask = moved
	}
	if l.reference != "" {
		if clip, err := rig.findClip(l.reference, r.hint); err != nil {
			r.fault(l.at, `"referenceClip": %v`, err)
		} else {
			b.Reference = &Sample{Clip: clip, Time: min(float32(l.referenceTime), rig.Clips[clip].Duration), Weight: 1}
		}
	}
	return b
}

// findJoint finds the joint of a code-driven state, and remembers it for the next frame's call.
func (b *binding) findJoint(path string) (int32, error) {
	if path == "" {
		return wholeBody, nil
	}
	if joint, known := b.namedJoints[path]; known {
		return joint, nil
	}
	joint, err := b.rig.findJoint(path, suggest.Hint)
	if err != nil {
		return wholeBody, err
	}
	if b.namedJoints == nil {
		b.namedJoints = map[string]int32{}
	}
	b.namedJoints[path] = int32(joint)
	return int32(joint), nil
}

// internJoint makes the Blending that all states on a joint share: the code-driven layer's, cut down to
// the joint and all below it.
func (a *Animator) internJoint(joint int32) error {
	if joint == wholeBody || a.jointBlendings != nil && a.jointBlendings[joint] != 0 {
		return nil
	}
	if len(a.blendings) >= maxBlendings {
		return fmt.Errorf("a state on the joint %q needs more than %d blendings, which is the limit", a.rig.Joints[joint].Name, maxBlendings)
	}
	var b Blending
	if layer := a.graph.codeLayer; layer != noLayer {
		b = a.blendings[a.layerBlendings[layer]]
	}
	moved := make([]bool, len(a.rig.Joints))
	for i, other := range a.rig.Joints {
		moved[i] = i == int(joint) || other.Parent >= 0 && moved[other.Parent]
	}
	for i, allowed := range b.Mask {
		moved[i] = moved[i] && allowed
	}
	if a.jointBlendings == nil {
		a.jointBlendings = make([]uint16, len(moved))
	}
	b.Mask, a.jointBlendings[joint] = moved, uint16(len(a.blendings))
	a.blendings = append(a.blendings, b)
	return nil
}

func checkRig(rig Rig, r *report) bool {
	before := len(r.faults)
	if len(rig.Clips) > math.MaxUint16+1 {
		r.fault(nil, "the model has more than %d clips, which is the limit", math.MaxUint16+1)
	}
	for _, clip := range rig.Clips {
		if !(clip.Duration >= 0 && clip.Duration <= math.MaxFloat32) {
			r.fault(nil, "clip %q lasts %v seconds", clip.Name, clip.Duration)
		}
		if s := clip.Stride; !(math.Abs(s.From[0])+math.Abs(s.From[1])+math.Abs(s.To[0])+math.Abs(s.To[1])+math.Abs(s.Turn) <= longestStride) {
			r.fault(nil, "clip %q has a stride that is NaN or out of range", clip.Name)
		}
	}
	if rig.Hips < 0 || int(rig.Hips) >= max(len(rig.Joints), 1) {
		r.fault(nil, "the hips are joint %d, and the model has %d, counted from 0", rig.Hips, len(rig.Joints))
	}
	if rig.MeshJoints < 0 || rig.MeshJoints > len(rig.Joints) {
		r.fault(nil, "%d joints came with added meshes, and the model has %d", rig.MeshJoints, len(rig.Joints))
	}
	for i, joint := range rig.Joints {
		if joint.Parent < -1 || int(joint.Parent) >= i {
			r.fault(nil, "joint %q does not come after its parent", joint.Name)
		}
	}
	return len(r.faults) == before
}

// leavesAt checks the binding of a clip to a path, and returns the leaves that it is for.
func (g *Graph) leavesAt(path string, clip ClipID, clips int) ([]int, error) {
	if int(clip) >= clips {
		return nil, fmt.Errorf("cannot bind %q to clip %d: the model has %d clips, counted from 0", path, clip, clips)
	}
	var found []int
	for i, l := range g.leaves {
		if prefix, ok := strings.CutSuffix(path, l.path); ok && (prefix == "" || prefix == g.layers[l.layer].name+"/") {
			found = append(found, i)
		}
	}
	if found == nil {
		return nil, fmt.Errorf("nothing in the graph plays a clip at the path %q%s", path, suggest.Hint(path, g.Paths()))
	}
	return found, nil
}
