package scene

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/derive"
	"github.com/throng/throng/internal/hidden"
)

// A DerivedClip says how to make a new clip from one that a model has. It is trimmed, then mirrored, then closed.
type DerivedClip struct {
	// Name is the new clip's. The default is the source's, with " mirrored", " looped" or " trimmed" after it.
	Name string
	// Source is a clip's name or number, as [Model.FindClip] takes it. It may be a clip derived earlier in the call.
	Source string
	// Start and End are the part of the source to keep, in seconds. The new clip starts at 0.
	// An End of 0 is the source's end.
	Start, End float32
	// Mirror swaps left and right. The skeleton must have two matching sides.
	Mirror bool
	// CloseLoop makes the clip end in the pose in which it starts, by spreading the difference over its length.
	// It keeps its travel, and a turn or a climb that is more than drift.
	CloseLoop bool
}

// WithDerivedClips returns a model that shares this one's data, and has new clips after its own.
func (m *Model) WithDerivedClips(clips ...DerivedClip) (*Model, error) {
	data, rig := derive.Copy(hidden.Of(m)), m.Rig()
	if err := derive.CheckRoom(data, len(clips)); err != nil {
		return nil, fmt.Errorf("%s cannot derive clips: %w", m.Name(), err)
	}
	mirror := sync.OnceValues(func() (*derive.Mirror, error) { return derive.NewMirror(hidden.Of(m)) })
	for _, d := range clips {
		source, err := rig.FindClip(d.Source)
		if err != nil {
			return nil, fmt.Errorf("%s cannot derive a clip: %w", m.Name(), err)
		}
		clip, err := d.apply(data, data.Clips[source], mirror)
		if err != nil {
			return nil, fmt.Errorf("%s cannot derive a clip from %.80q: %w", m.Name(), d.Source, err)
		}
		data.Clips, rig.Clips = append(data.Clips, clip), append(rig.Clips, graph.Clip{Name: clip.Name})
		data.ReleaseMatrices()
	}
	return newModel(data)
}

func (d DerivedClip) apply(m *asset.Model, source asset.Clip, mirror func() (*derive.Mirror, error)) (asset.Clip, error) {
	if d.Name != "" && slices.ContainsFunc(m.Clips, func(c asset.Clip) bool { return c.Name == d.Name && c.File == "" }) {
		return source, fmt.Errorf("there is already a clip %.80q, so give it another name", d.Name)
	}
	clip, err := derive.Trim(source, d.Start, d.End)
	if err != nil {
		return clip, err
	}
	suffix := ""
	if d.Mirror {
		sides, err := mirror()
		if err != nil {
			return clip, err
		}
		clip, suffix = sides.Clip(clip), " mirrored"
	}
	if d.CloseLoop {
		clip, suffix = derive.CloseLoop(m, clip), suffix+" looped"
	}
	clip.Name, clip.File = cmp.Or(d.Name, cmp.Or(source.Name, d.Source)+cmp.Or(suffix, " trimmed")), ""
	return clip, nil
}
