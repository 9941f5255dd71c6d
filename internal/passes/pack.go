package passes

import (
	"math"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
)

// maxSamples is what the 16 bits of a drawn character's sample count can hold.
const maxSamples = math.MaxUint16

// faintest is the weight under which a layer cannot show. Such layers are left out, so that the shader
// can divide by a layer's weight.
const faintest = 1e-12

// surelyWhole is a sum of weights above which [posing.EmptyShare] is 0.
const surelyWhole = 1 - 1e-6

// packed describes what pack wrote.
type packed struct {
	samples          int // how many there are now
	room             int // how many it needs room for, if it had too little; the other fields are then wrong
	longest          int // the number of samples of a character that has too many, if any has
	additiveLayers   int // the most additive layers that any character plays
	modelSpaceLayers int // the same, of layers in the model's space
}

// pack writes the poses of some of a member's slots as the shaders read them, after the count of samples that there
// are already. starts has an entry for each slot. samples may be write-combined memory, so it writes in order and never reads.
func pack(m *member, slots []int32, starts []uint32, samples []layout.Sample, count int) (result packed) {
	animator, state := m.source.Animator, m.state
	plain := !state.AnyHeld() && len(state.Carriers()) == 0
	for i, slot := range slots {
		poseLayers, from, present := animator.SamplesAt(int(slot))
		if !plain {
			poseLayers, from, present = shown(state, int(slot), poseLayers, from, present)
		}
		if !present {
			starts[i] = uint32(count) | layout.FreeSlot
			continue
		}
		starts[i] = uint32(count)
		// Each layer may need a sample for its empty share. They are counted only where that decides something.
		end := count + len(from) + len(poseLayers)
		if end > len(samples) || end-count > maxSamples {
			if end = count + len(from) + emptyShares(poseLayers, from); end-count > maxSamples {
				result.longest = end - count
			}
		}
		switch {
		case end > len(samples):
			count, result.room = end, end
		case len(poseLayers) == 1 && poseLayers[0].Blending == 0:
			count += packLayer(samples[count:end], from, poseLayers[0])
		default:
			count += result.packLayers(samples[count:end], poseLayers, from, animator.Blendings(), m.blendings)
		}
	}
	result.samples = count
	return result
}

// shown puts a held pose in place of the one that plays, and hides a rider whose carrier has gone.
func shown(state crowdstate.View, slot int, poseLayers []graph.PoseLayer, samples []graph.Sample, present bool) ([]graph.PoseLayer, []graph.Sample, bool) {
	if held, ok := state.Held(slot); ok {
		poseLayers, samples = held.Layers, held.Samples
	}
	return poseLayers, samples, present && !state.Orphaned(slot)
}

func (p *packed) packLayers(to []layout.Sample, poseLayers []graph.PoseLayer, from []graph.Sample, blendings []graph.Blending, inCrowd []uint16) (count int) {
	additive, modelSpace := 0, 0
	for _, poseLayer := range poseLayers {
		blending := &blendings[poseLayer.Blending]
		poseLayer.Blending = inCrowd[poseLayer.Blending]
		written := packLayer(to[count:], from[:poseLayer.Count], poseLayer)
		if count, from = count+written, from[poseLayer.Count:]; written > 0 {
			additive, modelSpace = additive+int(layout.Flag(blending.Additive)), modelSpace+int(layout.Flag(blending.ModelSpace))
		}
	}
	p.additiveLayers, p.modelSpaceLayers = max(p.additiveLayers, additive), max(p.modelSpaceLayers, modelSpace)
	return count
}

// emptyShares counts the layers that leave part of their weight to those beneath.
func emptyShares(poseLayers []graph.PoseLayer, from []graph.Sample) (count int) {
	for _, poseLayer := range poseLayers {
		if poseLayer.Count > 0 && posing.EmptyShare(from[:poseLayer.Count]) > 0 {
			count++
		}
		from = from[poseLayer.Count:]
	}
	return count
}

// packLayer folds the layer's weight into its samples', so a layer needs no record of its own.
func packLayer(to []layout.Sample, layer []graph.Sample, poseLayer graph.PoseLayer) int {
	if poseLayer.Weight < faintest || len(layer) == 0 {
		return 0
	}
	key := uint32(poseLayer.Blending) << layout.KeyBlendingShift
	put := func(i int, from *graph.Sample, key uint32) {
		to[i] = layout.SampleOf(key|uint32(from.Clip), uint32(from.RootMotion), from.Time, from.Weight*poseLayer.Weight)
	}
	// The shader sums rotations in the hemisphere of the first sample, so the heaviest goes first.
	// With only two, the order makes no difference.
	if len(layer) == 2 && layer[0].Weight+layer[1].Weight > surelyWhole {
		put(0, &layer[0], key)
		put(1, &layer[1], key|layout.KeyLast)
		return 2
	}
	empty := posing.EmptyShare(layer)
	lead, first, count := posing.Heaviest(layer), 0, len(layer)
	if empty > 0 {
		count++
		// The share names a clip that exists, since the gather pass looks up every sample's.
		share := graph.Sample{Clip: layer[lead].Clip, Weight: -empty}
		if first = int(layout.Flag(empty > layer[lead].Weight)); first == 1 {
			put(0, &share, key)
		} else {
			put(count-1, &share, key|layout.KeyLast)
		}
	}
	for i := range layer {
		from := i
		switch i {
		case 0:
			from = lead
		case lead:
			from = 0
		}
		put(first+i, &layer[from], key|layout.KeyLast*layout.Flag(first+i == count-1))
	}
	return count
}
