package derive_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/derive"
)

// skeleton makes joints from paths such as "Hips/Spine", which follow their parents'.
func skeleton(paths string) *asset.Model {
	m, all := &asset.Model{Name: "file"}, strings.Fields(paths)
	for _, path := range all {
		cut := strings.LastIndex(path, "/")
		m.Joints = append(m.Joints, asset.Joint{Name: path[cut+1:], Parent: slices.Index(all, path[:max(cut, 0)])})
	}
	return m
}

// bind lends a clip that animates the given targets, and returns the targets it has afterwards.
func bind(t *testing.T, to, from *asset.Model, path asset.Path, targets ...int) (bound []int) {
	t.Helper()
	from.Clips = []asset.Clip{{}}
	for _, target := range targets {
		from.Clips[0].Channels = append(from.Clips[0].Channels, held(path, target))
	}
	m, err := derive.Borrow(to, from)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range m.Clips[len(m.Clips)-1].Channels {
		bound = append(bound, c.Target)
	}
	return bound
}

func TestClipsBindToJointsByName(t *testing.T) {
	for name, c := range map[string]struct {
		to, from       string
		animated, want []int
	}{
		"any order":             {"A B", "B Tail A", []int{0, 1, 2}, []int{1, 0}},
		"namespaces":            {"A mixamorigB C D", "mixamorig:A B Armature|C mixamorig1_D", []int{0, 1, 2, 3}, []int{0, 1, 2, 3}},
		"exact names first":     {"A", "x:A A", []int{0, 1}, []int{0}},
		"repeats by path":       {"L L/A L/A/T R R/A R/A/T", "R R/A R/A/T", []int{2}, []int{5}},
		"repeats by parent":     {"L L/T R R/T", "Rig Rig/R Rig/R/T", []int{2}, []int{3}},
		"repeats in order":      {"A A", "A A", []int{1}, []int{1}},
		"still namesake yields": {"Neck Neck/Head", "Head Spine Spine/Head", []int{2}, []int{1}},
	} {
		same(t, name, bind(t, skeleton(c.to), skeleton(c.from), asset.Scale, c.animated...), c.want)
	}
}

func TestClipsBindToMorphsByNameElseIndex(t *testing.T) {
	face := func(names ...string) *asset.Model {
		m := skeleton("Face")
		for _, name := range names {
			m.Morphs = append(m.Morphs, asset.Morph{Name: name})
		}
		return m
	}
	same(t, "named", bind(t, face("Smile", "Blink", "Frown"), face("Blink", "Pout", "Smile"), asset.MorphWeight, 0, 1, 2), []int{1, 0})
	same(t, "unnamed", bind(t, face("Smile", "Blink"), face("", "", ""), asset.MorphWeight, 0, 1, 2), []int{0, 1})
}

func TestBorrowingLeavesBothModelsAlone(t *testing.T) {
	to, from, sheared := skeleton("A B"), skeleton("B"), mgl32.Ident4()
	to.Joints[1].Matrix, to.Clips = &sheared, make([]asset.Clip, 1, 8)
	from.Clips = []asset.Clip{{Name: "Run", Channels: []asset.Channel{held(asset.Scale, 0)}}, {Name: "Empty"}}
	m, err := derive.Borrow(to, from)
	if err != nil {
		t.Fatal(err)
	}
	if m.Joints[1].Matrix != nil || m.Clips[1].Name != "Run" || m.Clips[1].File != "file" || len(m.Warnings) != 1 {
		t.Errorf("got %+v", m)
	}
	if to.Joints[1].Matrix == nil || to.Clips[:2][1].Name != "" || from.Clips[0].Channels[0].Target != 0 {
		t.Errorf("the originals changed: %+v, %+v", to, from)
	}
}

func TestBorrowingNothingIsAnError(t *testing.T) {
	stranger := skeleton("Fin")
	stranger.Clips = []asset.Clip{{Channels: []asset.Channel{held(asset.Scale, 0)}}}
	for want, from := range map[string]*asset.Model{
		"no clips":       skeleton("A"),
		`such as "Fin"`:  stranger,
		"past the limit": {Clips: make([]asset.Clip, asset.MaxClips+1)},
	} {
		if _, err := derive.Borrow(skeleton("A"), from); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func held(path asset.Path, target int) asset.Channel {
	return asset.Channel{Path: path, Target: target, Times: []float32{0}, Values: [][4]float32{{}}}
}

func same(t *testing.T, what string, got, want []int) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
