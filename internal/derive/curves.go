package derive

import (
	"slices"

	"github.com/throng/throng/internal/asset"
)

// SetChannel puts a channel in a clip of a [Copy], in place of any that animates the same value.
// A key past the clip's end lengthens it.
func SetChannel(clip *asset.Clip, channel asset.Channel) {
	others := slices.DeleteFunc(slices.Clone(clip.Channels), func(c asset.Channel) bool {
		return c.Path == channel.Path && c.Target == channel.Target
	})
	clip.Channels, clip.Duration = slices.Insert(others, len(others), channel), max(clip.Duration, slices.Max(channel.Times))
}
