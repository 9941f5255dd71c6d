package bake

import (
	"math"
	"slices"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
)

// A spriteLayer is a way of laying clips over others. Sprites leave such layers out, so what they move counts as error.
type spriteLayer struct {
	blending graph.Blending
	address  int
	measured map[[2]*spriteClip]bool // by the clip that is laid, and the one beneath
}

func sameBlending(a, b *graph.Blending) bool {
	return a.Additive == b.Additive && a.ModelSpace == b.ModelSpace && slices.Equal(a.Mask, b.Mask) && slices.Equal(a.Weights, b.Weights) &&
		(a.Reference == b.Reference || a.Reference != nil && b.Reference != nil && *a.Reference == *b.Reference)
}

// WantLayer queues the measuring of how far a layer's samples move those of the first layer.
// It returns the number that the table has for the blending, from 1, or 0 if there is no room.
func (im *Impostors) WantLayer(base []graph.Sample, blending *graph.Blending, samples []graph.Sample) int {
	const size = layout.ImpostorClips * layout.ImpostorClips / 4
	if im.refused {
		return 0
	}
	index := slices.IndexFunc(im.layers, func(l *spriteLayer) bool { return sameBlending(&l.blending, blending) })
	if index < 0 {
		if index = len(im.layers); index == layout.ImpostorLayers || !im.reserve(size) {
			return 0
		}
		im.layers = append(im.layers, &spriteLayer{*blending, im.Table.add(size), map[[2]*spriteClip]bool{}})
		im.Table.edit(layout.LayerTable+index, 1)[0][0] = uint32(im.layers[index].address)
	}
	layer := im.layers[index]
	for _, over := range samples {
		for _, under := range base {
			pair := [2]*spriteClip{im.wantClip(playedClip{over.Clip, over.RootMotion}), im.wantClip(playedClip{under.Clip, under.RootMotion})}
			if pair[0] != nil && pair[1] != nil && !layer.measured[pair] {
				layer.measured[pair], im.queue = true, append(im.queue, im.layerMeasurer(layer, pair[0], pair[1]))
			}
		}
	}
	return index + 1
}

// layerMeasurer tries one time of the clip beneath in each call. It finds the furthest that a probe is moved
// for each unit of the layer's weight, which is more at half the weight where a limb swings far.
func (im *Impostors) layerMeasurer(layer *spriteLayer, over, under *spriteClip) func() bool {
	const times = layerTimes
	step, furthest := 0, float32(1e-12)
	return func() bool {
		beneath := under.at(float32(step)/(times-1), 1)
		alone := im.placeProbes(beneath)
		for i := range times {
			weight := im.poser.layOver(beneath, over.at(float32(i)/(times-1), 1), &layer.blending, i+step)
			furthest = max(furthest, furthestApart(alone, im.poser.placeAll(im.probes), math.MaxFloat32)/weight)
			im.work -= 2 * im.posingWork(len(im.probes))
		}
		if step++; step < times {
			return false
		}
		entry := over.number*layout.ImpostorClips + under.number
		im.Table.edit(layer.address+entry/4, 1)[0][entry%4] = math.Float32bits(furthest)
		return true
	}
}
