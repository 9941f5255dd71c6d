package stage

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/viewer/internal/mocap"
)

func writeTake(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "stroll.bvh")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestARetargetedClipPlaysFirstAndKeepsItsPlace(t *testing.T) {
	take := writeTake(t, mocap.Stroll())
	for name, src := range map[string]Source{
		"retargeted": {Retarget: []string{take}}, "by name": {Retarget: []string{take}, Play: "stroll"},
		"alone": {Model: take, StandIn: true}, "alone by number": {Model: take, StandIn: true, Play: "0"},
	} {
		cast, err := Load(src)
		if err != nil {
			t.Fatal(name, err)
		}
		rig := cast.Model.Rig()
		clip := rig.Clips[cast.Options.Bindings["Play"]]
		if way := clip.Stride.To[1] - clip.Stride.From[1]; clip.Name != "stroll" || way < 2 {
			t.Fatalf("%s: %q plays, and travels %v", name, clip.Name, way)
		}
		s, err := New(cast, 9)
		if err == nil {
			err = s.Advance(0.7)
		}
		hips, missing := rig.FindJoint("Hips")
		if err != nil || missing != nil {
			t.Fatal(name, err, missing)
		}
		for i, character := range s.Characters {
			at, err := s.Crowd.JointTransform(character, hips)
			if off := at.Col(3).Vec3().Sub(s.Grid.Place(i)); err != nil || (mgl32.Vec2{off[0], off[2]}).Len() > 0.1 {
				t.Errorf("%s: character %d is %v from its place (%v)", name, i, off, err)
			}
		}
	}
}

func TestClipsThatNobodyCanShowSayWhatToDo(t *testing.T) {
	take := writeTake(t, "HIERARCHY ROOT Lid {CHANNELS 1 Xrotation} MOTION Frames: 2 Frame Time: 1 0 90")
	if _, err := Load(Source{Model: take, StandIn: true}); !strings.Contains(fmt.Sprint(err), "lend them to a model with --clips") {
		t.Errorf("got %v", err)
	}
}

func TestWarningsOfAClipFileReachTheUser(t *testing.T) {
	take := writeTake(t, strings.Replace(mocap.Stroll(), "Frames: 3", "Frames: 4", 1))
	for _, src := range []Source{{Retarget: []string{take}}, {Model: take, StandIn: true}} {
		cast, err := Load(src)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(cast.Warnings, "\n"); !strings.Contains(got, "stroll.bvh: it says that it has 4 frames") {
			t.Errorf("the warnings are %q", got)
		}
	}
}
