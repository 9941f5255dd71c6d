package compute

import (
	"math"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/placement"
	"github.com/throng/throng/scene"
)

// maxSamples is what the 16 bits of a drawn character's sample count can hold.
const maxSamples = math.MaxUint16

// faintest is the weight under which a layer cannot show. Leaving it out lets the shader divide by the rest.
const faintest = 1e-12

// packed describes what pack wrote.
type packed struct {
	samples        int // how many
	room           int // how many there must be room for; if there was not, the rest is not to be trusted
	longest        int // the most samples of any character
	additiveLayers int // the most of any character
}

// pack writes the poses of a run of slots as the shaders read them. starts has an entry for each
// slot and one more. Both may be write-combined memory, so it writes in order and never reads.
func pack(crowd *scene.Crowd, first int, starts []uint32, samples []layout.Sample) (result packed) {
	table := placement.Of(crowd)
	animator, held, rides := crowd.Animator, table.Held, len(table.Carriers) > 0
	count, slots := 0, len(starts)-1
	for i := range slots {
		pose, present := animator.PoseAt(first + i)
		if !present || rides && table.Orphaned(first+i) {
			starts[i] = uint32(count) | layout.FreeSlot
			continue
		}
		if len(held) > 0 {
			if other, ok := held[first+i]; ok {
				pose = other
			}
		}
		starts[i] = uint32(count)
		result.longest = max(result.longest, len(pose.Samples))
		if end := count + len(pose.Samples); end > len(samples) {
			count, result.room = end, end
			continue
		}
		additiveLayers := 0
		for _, mix := range pose.Layers {
			layer := pose.Samples[:mix.Count]
			pose.Samples = pose.Samples[mix.Count:]
			if mix.Weight < faintest || len(layer) == 0 {
				continue
			}
			if mix.Blending != 0 && pose.Blendings[mix.Blending].Additive {
				additiveLayers++
				result.additiveLayers = max(result.additiveLayers, additiveLayers)
			}
			packLayer(samples[count:], layer, mix)
			count += len(layer)
		}
	}
	starts[slots] = uint32(count)
	result.samples = count
	return result
}

// packLayer folds the layer's weight into its samples', so a layer needs no record of its own.
func packLayer(to []layout.Sample, layer []graph.Sample, mix graph.Mix) {
	// The first sample picks the hemisphere for the rest. Between two it makes no difference.
	lead := 0
	if len(layer) > 2 {
		lead = asset.Heaviest(layer)
	}
	key, last := uint32(mix.Blending)<<layout.KeyBlendingShift, len(layer)-1
	to = to[:len(layer)]
	for i := range to {
		from := &layer[i]
		switch i {
		case 0:
			from = &layer[lead]
		case lead:
			from = &layer[0]
		}
		if i == last {
			key |= layout.KeyLast
		}
		to[i] = layout.Sample{Key: key | uint32(from.Clip) | uint32(from.Root)<<layout.KeyRootShift, Time: from.Time, Weight: from.Weight * mix.Weight}
	}
}
