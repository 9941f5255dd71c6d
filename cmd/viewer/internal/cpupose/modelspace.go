package cpupose

import (
	"slices"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
)

// An aim is what a blending needs to turn joints in the model's space. It is zero for one that turns none.
type aim struct {
	references []layout.Reference // by joint
	chain      []float32          // by joint: 1 for those that it turns, and for all above them
}

func aimOf(references []layout.Reference, links []layout.Link) aim {
	chain := make([]float32, len(references))
	for joint, r := range references {
		for above := int32(joint); r.Kind == layout.LayerTurnsInModelSpace && above >= 0; above = links[above].Parent {
			chain[above] = 1
		}
	}
	if !slices.Contains(chain, 1) {
		return aim{}
	}
	return aim{references, chain}
}

// frames holds a joint's rotation in the model's space: under the layers beneath, under those and the
// layer, and under the layer's clips alone.
type frames struct{ below, after, own quad }

func (a *aim) link(joint int) quad {
	q := a.references[joint].Rotation
	return quad{q[0], q[1], q[2], q[3]}
}

// findFrames fills in below and own, before the layer is laid.
func (w *worker) findFrames(a *aim, samples []graph.Sample) {
	if a.chain == nil {
		return
	}
	w.mix(samples, 0, a.chain, w.bases)
	w.frames[0] = frames{quad{w: 1}, quad{w: 1}, quad{w: 1}}
	for joint, needed := range a.chain {
		if parent, f := &w.frames[1+w.Links[joint].Parent], &w.frames[1+joint]; needed != 0 {
			f.below = turn(turn(parent.below, a.link(joint)), w.pose[joint].rotation)
			f.own = turn(turn(parent.own, a.link(joint)), w.sum[joint].rotation.unit())
		}
	}
}

// turnInModelSpace replaces the rotations of the mask's topmost joints, once the layer is laid.
func (w *worker) turnInModelSpace(a *aim, masks []float32, weight, empty float32) {
	for joint, needed := range a.chain {
		if needed == 0 {
			continue
		}
		above, f := turn(w.frames[1+w.Links[joint].Parent].after, a.link(joint)), &w.frames[1+joint]
		if a.references[joint].Kind == layout.LayerTurnsInModelSpace {
			w.pose[joint].rotation = turn(above.inverse(), nlerp(f.below, nlerp(f.own, f.below, empty), weight*masks[joint])).unit()
		}
		f.after = turn(above, w.pose[joint].rotation)
	}
}
