package bake

import (
	"iter"
	"slices"

	"github.com/throng/throng/internal/asset"
)

// A property that shows in the picture is baked as four more morph weights, which move no vertex. Their
// numbers are negative, and count back from the last track, so a variant's added morphs do not move them.
const (
	tracksPerProperty = 4
	propertyTolerance = 1e-3 // a quarter of a step of an 8-bit colour
)

// propertyMorph returns the morph that holds a component of one of [asset.Model.DrawnProperties].
func propertyMorph(drawn, component int) int { return component - tracksPerProperty*(drawn+1) }

// bakedChannels yields a clip's channels, with those of the drawn properties as morph weights.
func bakedChannels(clip *asset.Clip, drawnProperties []int) iter.Seq[*asset.Channel] {
	return func(yield func(*asset.Channel) bool) {
		for i := range clip.Channels {
			channel := &clip.Channels[i]
			if channel.Path != asset.PropertyValue {
				if !yield(channel) {
					return
				}
				continue
			}
			drawn := slices.Index(drawnProperties, channel.Target)
			for component := 0; drawn >= 0 && component < tracksPerProperty; component++ {
				weight := *channel
				weight.Path, weight.Target, weight.Values = asset.MorphWeight, propertyMorph(drawn, component), make([][4]float32, len(channel.Values))
				for key, value := range channel.Values {
					weight.Values[key][0] = value[component]
				}
				if !yield(&weight) {
					return
				}
			}
		}
	}
}
