package cpupose

import (
	"math"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
)

// A worker poses one character at a time, in memory that stays in the cache.
type worker struct {
	tables
	pose, sum []local
	sides     []quad   // the hemisphere that each track's rotations are summed in
	world     []affine // the character's own transform, then its joints'
	frames    []frames // in the same order, for a model-space layer
}

// A cursor is a place between two rows of a clip.
type cursor struct {
	row   uint32
	along float32
}

func (w *worker) seek(sample graph.Sample) cursor {
	header := w.texels[sample.Clip]
	bucket := w.texels[header[0]+uint32(min(sample.Time*math.Float32frombits(header[1]), float32(header[2])))]
	row, last := header[3]+bucket[0], header[3]+bucket[1]
	for row < last {
		if middle := (row + last + 1) / 2; w.values[middle].x <= sample.Time {
			row = middle
		} else {
			last = middle - 1
		}
	}
	return cursor{row - header[3], min(max((sample.Time-w.values[row].x)*w.values[row].y, 0), 1)}
}

func (w *worker) blend(pose graph.Pose) {
	copy(w.pose, w.bases)
	for _, mix := range pose.Layers {
		samples := pose.Samples[:mix.Count]
		pose.Samples = pose.Samples[mix.Count:]
		if mix.Weight == 0 || len(samples) == 0 {
			continue
		}
		first, additive := int(mix.Blending)*w.Tracks, pose.Blendings[mix.Blending].Additive
		masks, base, aim := w.masks[first:][:w.Tracks], w.pose, &w.aims[mix.Blending]
		if additive {
			base = w.bases[first:][:w.Tracks]
		}
		empty := posing.EmptyShare(samples)
		w.findFrames(aim, samples)
		w.mix(samples, empty, masks, base)
		w.lay(masks, base, mix.Weight, additive)
		w.turnInModelSpace(aim, masks, mix.Weight, empty)
	}
}

// mix sums a layer's samples and its empty share, the heaviest first.
func (w *worker) mix(samples []graph.Sample, empty float32, masks []float32, base []local) {
	lead := posing.Heaviest(samples)
	emptyLeads := empty > samples[lead].Weight
	if emptyLeads {
		w.accumulateEmpty(empty, base, true)
	}
	w.accumulate(samples[lead], masks, base, !emptyLeads)
	for i, sample := range samples {
		if i != lead {
			w.accumulate(sample, masks, base, false)
		}
	}
	if empty > 0 && !emptyLeads {
		w.accumulateEmpty(empty, base, false)
	}
}

// accumulateEmpty adds a share of base to the layer's sum.
func (w *worker) accumulateEmpty(weight float32, base []local, leads bool) {
	for track := range w.sum {
		below, sum, share := &base[track], &w.sum[track], weight
		if leads {
			*sum, w.sides[track] = local{}, below.rotation
		} else if below.rotation.dot(w.sides[track]) < 0 {
			share = -share
		}
		*sum = local{sum.translation.plus(below.translation, weight), sum.rotation.plus(below.rotation, share), sum.scale.plus(below.scale, weight)}
	}
}

// accumulate adds a sample to the layer's sum. A channel that the clip lacks comes from base.
func (w *worker) accumulate(sample graph.Sample, masks []float32, base []local, leads bool) {
	at, values, weight := w.seek(sample), w.values, sample.Weight
	entries := w.texels[len(w.Asset.Clips)+int(sample.Clip)*w.Tracks:][:len(masks)]
	base, sums, sides := base[:len(masks)], w.sum[:len(masks)], w.sides[:len(masks)]
	for track, mask := range masks {
		if mask == 0 {
			continue
		}
		entry := &entries[track]
		if entry[3] >= layout.TrackHasModes {
			inMode := layout.EntryInMode(w.texels, *entry, uint32(sample.RootMotion))
			entry = &inMode
		}
		rowLength, translation, turned := entry[3], entry[0], entry[1]
		channel := func(address uint32, absent *quad) quad {
			if address >= layout.ChannelVaries {
				address += at.row*rowLength - layout.ChannelVaries
				return values[address].mix(values[address+rowLength], at.along)
			}
			if address != 0 {
				return values[address]
			}
			return *absent
		}
		below, sum := &base[track], &sums[track]
		if leads {
			*sum = local{}
		}
		sum.translation = sum.translation.plus(channel(translation, &below.translation), weight)
		sum.scale = sum.scale.plus(channel(entry[2], &below.scale), weight)
		rotation := channel(turned, &below.rotation)
		share := weight / rotation.length()
		if leads {
			sides[track] = rotation
		} else if rotation.dot(sides[track]) < 0 {
			share = -share
		}
		sum.rotation = sum.rotation.plus(rotation, share)
	}
}

// lay puts the layer's sum over the pose.
func (w *worker) lay(masks []float32, base []local, layerWeight float32, additive bool) {
	for track, mask := range masks {
		pose, layer, weight := &w.pose[track], &w.sum[track], layerWeight*mask
		switch {
		case mask == 0:
		case additive:
			from := &base[track]
			change := turn(from.rotation.inverse(), layer.rotation.unit())
			pose.translation = pose.translation.plus(layer.translation.minus(from.translation), weight)
			pose.rotation = turn(pose.rotation, nlerp(quad{w: 1}, change, weight))
			pose.scale = pose.scale.plus(layer.scale.minus(from.scale), weight)
		case weight == 1:
			pose.translation, pose.rotation, pose.scale = layer.translation, layer.rotation.unit(), layer.scale
		default:
			pose.translation = pose.translation.mix(layer.translation, weight)
			pose.rotation = nlerp(pose.rotation, layer.rotation.unit(), weight)
			pose.scale = pose.scale.mix(layer.scale, weight)
		}
	}
}

// write walks the skeleton once, parents first.
func (w *worker) write(placed *affine, palette []layout.Affine, morphWeights []float32) {
	world := w.world
	world[0] = *placed
	for joint := range w.Joints {
		link, matrix := &w.Links[joint], &world[1+joint]
		matrix.set(&w.pose[joint])
		if link.IsIdentity == 0 {
			matrix.compose(asAffine(&link.Transform), matrix)
		}
		matrix.compose(&world[1+link.Parent], matrix)
	}
	for bone := range palette {
		link := &w.Links[w.Joints+bone]
		asAffine(&palette[bone]).compose(&world[1+link.Parent], asAffine(&link.Transform))
	}
	for i := range morphWeights {
		morphWeights[i] = w.pose[w.Joints+i].translation.x
	}
}
