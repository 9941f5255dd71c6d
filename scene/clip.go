package scene

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/derive"
	"github.com/throng/throng/internal/hidden"
)

// FindClip finds a clip by name as [graph.Rig.FindClip] does, or else by its number, counted from 0.
func (m *Model) FindClip(nameOrNumber string) (graph.ClipID, error) {
	rig := m.Rig()
	clip, err := rig.FindClip(nameOrNumber)
	if err == nil {
		return clip, nil
	}
	if number, err := strconv.Atoi(nameOrNumber); err == nil && number >= 0 && number < len(rig.Clips) {
		return graph.ClipID(number), nil
	}
	return 0, fmt.Errorf("%s: %w (%s)", m.Name(), err, describeClips(rig.Clips))
}

func describeClips(clips []graph.Clip) string {
	if len(clips) == 0 {
		return "it has no clips at all"
	}
	const shown = 6
	var names []string
	for _, clip := range clips {
		for _, name := range []string{clip.Name, clip.Alias} {
			if name != "" && len(names) < shown && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	numbers := fmt.Sprintf("its clips are numbered 0 to %d", len(clips)-1)
	if len(names) == 0 {
		return numbers
	}
	return fmt.Sprintf("%s, with names such as %.60q", numbers, names)
}

// WithClips returns a model that shares this one's data, and has the others' clips after its own.
//
// Clips bind to joints by name. Where exact names fail, a namespace such as "mixamorig:" or
// "Armature|" is ignored. A node's morph weights bind by target name, or by index when the two
// nodes have no such name in common. Channels that find nothing are left out, but a model none of
// whose channels binds is an error.
//
// The keys are used as they are, so the skeletons should be the same. The result's [Model.Warnings] say if
// their units or rest poses differ, and which joints did not bind. See [Model.WithRetargeted] for those.
func (m *Model) WithClips(from ...*Model) (*Model, error) {
	return m.withClipsOf(from, "borrow", derive.Borrow)
}

// withClipsOf adds the clips of each model in turn. The verb is for errors.
func (m *Model) withClipsOf(from []*Model, verb string, add func(to, from *asset.Model) (*asset.Model, error)) (*Model, error) {
	data := hidden.Of(m)
	for i, lender := range from {
		if hidden.Of(lender) == nil {
			return nil, fmt.Errorf("%s cannot %s clips from model %d, which was not loaded", m.Name(), verb, i)
		}
		var err error
		if data, err = add(data, hidden.Of(lender)); err != nil {
			return nil, fmt.Errorf("%s cannot %s clips from %s: %w", m.Name(), verb, lender.Name(), err)
		}
	}
	return newModel(data)
}
