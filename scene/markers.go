package scene

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/throng/throng/graph"
)

// ErrNoSteps is wrapped by the error of [Model.FindSyncMarkers] for a clip in which a foot takes no step.
var ErrNoSteps = errors.New("not every foot takes a step in it")

// FindSyncMarkers returns a marker for each time that a foot lands in the given clips, ready to append to
// [graph.Definition.Markers]. Each has the name of its foot's joint. The clips should loop, and may go in
// any direction or stay on the spot.
func (m *Model) FindSyncMarkers(feet []graph.JointID, clips ...graph.ClipID) ([]graph.SyncMarker, error) {
	if len(feet) == 0 {
		return nil, errors.New("sync markers need at least one foot")
	}
	rig, joints, names := m.Rig(), make([]int, len(feet)), make([]string, len(feet))
	for i, foot := range feet {
		if err := m.checkJoint(foot); err != nil {
			return nil, err
		}
		if slices.Contains(feet[:i], foot) {
			return nil, fmt.Errorf("the foot %.80q is given twice", rig.Joints[foot].Name)
		}
		if joints[i], names[i] = int(foot), rig.Joints[foot].Name; names[i] == "" || slices.Contains(names[:i], names[i]) {
			names[i] += "#" + strconv.Itoa(int(foot))
		}
	}
	var markers []graph.SyncMarker
	for _, clip := range clips {
		if int(clip) >= len(rig.Clips) {
			return nil, fmt.Errorf("%s has no clip %d", m.Name(), clip)
		}
		name, landings := clipReference(rig, clip), m.posing.Landings(int(clip), joints)
		if landings == nil {
			return nil, fmt.Errorf("%s: clip %.80q: %w; leave it out, or give its markers by hand", m.Name(), name, ErrNoSteps)
		}
		for _, landing := range landings {
			markers = append(markers, graph.SyncMarker{Clip: name, Time: math.Round(landing.Time*1e4) / 1e4, Name: names[landing.Foot]})
		}
	}
	return markers, nil
}

// clipReference returns the plainest text by which a graph finds a clip.
func clipReference(rig graph.Rig, clip graph.ClipID) string {
	c := rig.Clips[clip]
	for _, name := range []string{c.Name, filepath.Base(c.File) + ":" + c.Name, c.File + ":" + c.Name} {
		if found, err := rig.FindClip(name); err == nil && found == clip {
			return name
		}
	}
	return strconv.Itoa(int(clip))
}
