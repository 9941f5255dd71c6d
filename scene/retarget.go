package scene

import (
	"github.com/throng/throng/internal/derive"
	"github.com/throng/throng/internal/hidden"
)

// WithRetargeted returns a model that shares this one's data, and has the clips of other humanoids after its
// own, fitted to its skeleton. They are ordinary clips, so a crowd pays nothing for them.
//
// The skeletons may differ in names, rest pose, bone axes, units, facing and proportions. Travel scales with the
// legs, and feet keep to the ground. Morph weights and properties bind by name, as in [Model.WithClips].
// A skeleton that is no humanoid is an error that says what was not found.
func (m *Model) WithRetargeted(from ...*Model) (*Model, error) {
	return m.withClipsOf(from, "retarget", derive.Retarget)
}

// NeedsRetargeting tells whether another model's clips call for [Model.WithRetargeted] rather than
// [Model.WithClips]: both are humanoids, and their units, their rest poses or most of their joints differ.
func (m *Model) NeedsRetargeting(from *Model) bool {
	return hidden.Of(from) != nil && derive.NeedsRetargeting(hidden.Of(m), hidden.Of(from))
}
