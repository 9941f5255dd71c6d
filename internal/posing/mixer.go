package posing

import (
	"math/bits"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
)

// A mixer is [Model.Blend] for many joints under one pose. It does once what does not depend on the
// joint, such as finding each sample's keys. A test holds the two to the same results.
type mixer struct {
	model   *Model
	tables  *tables
	layers  []mixedLayer // those that show
	cursors []cursor
}

type mixedLayer struct {
	graph.Blending
	weight     float64
	empty      float64 // the share that its samples leave to the layers beneath
	total      float64 // of its samples' weights
	first, end int     // its cursors, of which the first is the heaviest
	reference  int     // the cursor of Blending.Reference, if there is one

	below, after, own vector // as in parentFrames
}

func (x *mixer) begin(m *Model, pose *graph.Pose) {
	x.model, x.tables, x.layers, x.cursors = m, m.tabled(), x.layers[:0], x.cursors[:0]
	for l := range layersOf(pose) {
		samples := l.samples
		layer := mixedLayer{Blending: l.Blending, weight: l.weight, empty: float64(EmptyShare(samples)), first: len(x.cursors)}
		for i := range samples {
			layer.total += float64(samples[i].Weight)
		}
		if layer.total == 0 {
			continue
		}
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
		changes, plain := keyed&leavesRest, weight == 1 && len(cursors) == 1 && layer.empty == 0 && !layer.Additive
		for moved |= changes; changes != 0; changes &= changes - 1 {
			path := asset.Path(bits.TrailingZeros8(uint8(changes)))
			if plain {
				values[path] = cursors[0].value(path, joint, values[path])
			} else {
				values[path] = x.layOver(values[path], layer, path, joint, weight)
			}
		}
	}
	if inModelSpace {
		values[asset.Rotation] = x.descend(joint)
	}
}

func (x *mixer) layOver(below vector, layer *mixedLayer, path asset.Path, joint int, weight float64) vector {
	if !layer.Additive {
		mixed := x.mix(layer, layer.empty, path, joint, below)
		switch {
		case weight == 1:
			return mixed
		case path == asset.Rotation:
			return below.nlerp(mixed, weight)
		}
		return below.lerp(mixed, weight)
	}
	reference := x.tables.rest[joint][path]
	if layer.Reference != nil {
		reference = x.cursors[layer.reference].value(path, joint, reference)
	}
	mixed := x.mix(layer, layer.empty, path, joint, reference)
	if path == asset.Rotation {
		return below.after(vector{w: 1}.nlerp(reference.conjugate().after(mixed), weight))
	}
	return below.plus(mixed.plus(reference, -1), weight)
}

// descend is [Model.descend], with the frames kept in the layers.
func (x *mixer) descend(joint int) vector {
	source, still := &x.model.Joints[joint], vector{w: 1}
	if source.Parent != asset.None {
		x.descend(source.Parent)
	}
	rest, mirror := x.tables.rest[joint][asset.Rotation], vectorOf(maths.FromQuat(mirrorTurn(source)))
	value := rest
	for i := range x.layers {
		l, beneath := &x.layers[i], value
		weight, turns := l.weight*float64(MaskWeight(&l.Blending, joint)), x.model.TurnsInModelSpace(&l.Blending, joint)
		if !turns && weight > 0 {
			value = x.layOver(value, l, asset.Rotation, joint, weight)
		}
		if !l.ModelSpace {
			continue
		}
		if source.Parent == asset.None {
			l.below, l.after, l.own = still, still, still
		}
		below, own := l.below.after(beneath), l.own.after(x.mix(l, 0, asset.Rotation, joint, rest))
		if turns {
			value = l.after.conjugate().after(below.nlerp(own.nlerp(below, l.empty), weight))
		}
		l.below, l.after, l.own = below.after(mirror), l.after.after(value).after(mirror), own.after(mirror)
	}
	return value
}

func (x *mixer) mix(l *mixedLayer, empty float64, path asset.Path, joint int, missing vector) vector {
	cursors := x.cursors[l.first:l.end]
	pivot := cursors[0].value(path, joint, missing)
	if len(cursors) == 1 && empty == 0 {
		return pivot
	}
	sum := pivot.times(cursors[0].weight)
	if empty > 0 {
		weight := empty
		if path == asset.Rotation {
			weight = pivot.toward(missing, weight)
		}
		if sum = sum.plus(missing, weight); empty > cursors[0].weight {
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
	return sum.times(1 / (l.total + empty))
}
