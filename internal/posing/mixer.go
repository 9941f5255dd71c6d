package posing

import (
	"math/bits"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
)

// A mixer is [Model.Blend] for many joints under one pose. It does once what does not depend on the
// joint, such as finding each sample's keys. A test holds the two to the same results.
type mixer struct {
	model   *Model
	pose    *graph.Pose
	tables  *tables
	layers  []mixedLayer // those that show
	cursors []cursor
}

type mixedLayer struct {
	graph.Blending
	weight     float64
	empty      float64 // the share that its samples leave to the layers beneath
	total      float64 // of that and its samples' weights
	first, end int     // its cursors, of which the first is the heaviest
	reference  int     // the cursor of Blending.Reference, if there is one
}

func (x *mixer) begin(m *Model, pose *graph.Pose) {
	x.model, x.pose, x.tables, x.layers, x.cursors = m, pose, m.tabled(), x.layers[:0], x.cursors[:0]
	for l := range layersOf(pose) {
		samples := l.samples
		layer := mixedLayer{Blending: l.Blending, weight: l.weight, empty: float64(EmptyShare(samples)), first: len(x.cursors)}
		for i := range samples {
			layer.total += float64(samples[i].Weight)
		}
		if layer.total == 0 {
			continue
		}
		layer.total += layer.empty
		for i := range samples {
			x.cursors = append(x.cursors, x.tables.cursor(m, &samples[i]))
		}
		own, heaviest := x.cursors[layer.first:], Heaviest(samples)
		own[0], own[heaviest] = own[heaviest], own[0]
		if layer.end = len(x.cursors); layer.Additive && layer.Reference != nil {
			layer.reference, x.cursors = len(x.cursors), append(x.cursors, x.tables.cursor(m, layer.Reference))
		}
		x.layers = append(x.layers, layer)
	}
}

// blend writes a joint's translation, rotation and scale.
func (x *mixer) blend(joint int, values *[slotsPerJoint]vector) {
	rest := &x.tables.rest[joint]
	*values = *rest
	var moved pathSet // the values that may no longer be at rest
	inModelSpace := false
	for i := range x.layers {
		layer := &x.layers[i]
		weight, cursors := layer.weight*float64(MaskWeight(&layer.Blending, joint)), x.cursors[layer.first:layer.end]
		inModelSpace = inModelSpace || layer.ModelSpace && x.model.TurnsInModelSpace(&layer.Blending, joint)
		if weight == 0 {
			continue
		}
		var keyed, leavesRest pathSet
		for k := range cursors {
			tracks := &cursors[k].tracks[joint]
			keyed, leavesRest = keyed|tracks.keyed, leavesRest|tracks.leavesRest
		}
		switch {
		case !layer.Additive:
			leavesRest |= moved
		case layer.Reference != nil:
			leavesRest |= x.cursors[layer.reference].tracks[joint].leavesRest
		}
		changes := keyed & leavesRest
		for moved |= changes; changes != 0; changes &= changes - 1 {
			path := asset.Path(bits.TrailingZeros8(uint8(changes)))
			switch value := &values[path]; {
			case layer.Additive:
				reference := rest[path]
				if layer.Reference != nil {
					reference = x.cursors[layer.reference].value(path, joint, reference)
				}
				*value = added(path, *value, layer.mix(cursors, path, joint, reference), reference, weight)
			case weight < 1:
				*value = overwritten(path, *value, layer.mix(cursors, path, joint, *value), weight)
			case len(cursors) == 1 && layer.empty == 0:
				*value = cursors[0].value(path, joint, *value)
			default:
				*value = layer.mix(cursors, path, joint, *value)
			}
		}
	}
	if inModelSpace { // as few joints are
		values[asset.Rotation] = vectorOf(x.model.Blend(x.pose, asset.Rotation, joint))
	}
}

func (l *mixedLayer) mix(cursors []cursor, path asset.Path, joint int, missing vector) vector {
	pivot := cursors[0].value(path, joint, missing)
	if len(cursors) == 1 && l.empty == 0 {
		return pivot
	}
	sum := pivot.times(cursors[0].weight)
	if l.empty > 0 {
		weight := l.empty
		if path == asset.Rotation {
			weight = pivot.toward(missing, weight)
		}
		if sum = sum.plus(missing, weight); l.empty > cursors[0].weight {
			pivot = missing.times(weight)
		}
	}
	for i := 1; i < len(cursors); i++ {
		value, weight := cursors[i].value(path, joint, missing), cursors[i].weight
		if path == asset.Rotation {
			weight = pivot.toward(value, weight)
		}
		sum = sum.plus(value, weight)
	}
	if path == asset.Rotation {
		return sum.unit()
	}
	return sum.times(1 / l.total)
}

func overwritten(path asset.Path, below, layer vector, weight float64) vector {
	if path == asset.Rotation {
		return below.nlerp(layer, weight)
	}
	return below.lerp(layer, weight)
}

func added(path asset.Path, below, layer, reference vector, weight float64) vector {
	if path == asset.Rotation {
		return below.after(vector{w: 1}.nlerp(reference.conjugate().after(layer), weight))
	}
	return below.plus(layer.plus(reference, -1), weight)
}
