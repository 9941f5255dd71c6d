package scenario

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throng/throng/graph"
)

// The first release made these files, with: go run ./tools/replay -count 48 -keep FOLDER
const firstRelease = "../../graph/testdata/release-1"

func recorded(t *testing.T) Recording {
	t.Helper()
	r, err := Read(firstRelease)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestFirstReleasesFilesAreUnchanged(t *testing.T) {
	for name, want := range map[string]string{
		scenariosFile: "bd203d72258792f0aa67df3b561faed91f8b9cb3c0bbc66f8b13c6a8ad0ae805",
		playsFile:     "55be282220958cbb1fc01f592cbe9ec6907fd3f8cf2a7575619f1844b3ee85f0",
	} {
		data, err := os.ReadFile(filepath.Join(firstRelease, name))
		if got := fmt.Sprintf("%x", sha256.Sum256(data)); err != nil || got != want {
			t.Errorf("%s stands for users' files, and must never be made again: %v", name, err)
		}
	}
}

func TestFirstReleasesGraphsAndStatesPlayOn(t *testing.T) {
	r := recorded(t)
	for i, s := range r.Scenarios {
		if _, err := s.Check(r.Plays[i]); err != nil {
			t.Errorf("seed %d: %v", s.Seed, err)
		}
	}
}

func TestFixturesHoldFadesAndEveryTag(t *testing.T) {
	fading, tagged, frames := 0, map[Tag]int{}, 0
	for _, play := range recorded(t).Plays {
		if slices.ContainsFunc(play.Before[len(play.Before)-1].Statuses, func(s graph.Status) bool { return s.Fade < 1 }) {
			fading++
		}
		for _, f := range play.After {
			frames++
			for _, tag := range f.Tags {
				tagged[tag]++
			}
		}
	}
	if fading < 36 || len(tagged) != 3 || frames < 1000 {
		t.Errorf("%d states were saved in a fade, and of %d frames these are tagged: %v", fading, frames, tagged)
	}
}

func TestCompareSeesSmallDifferences(t *testing.T) {
	want := []Frame{{Samples: []graph.Sample{{Time: 1}}, Tags: []Tag{UnsteadyTravel}}}
	for name, got := range map[string]Frame{
		"time":  {Samples: []graph.Sample{{Time: 1.0001}}},
		"event": {Samples: want[0].Samples, Events: []string{"step"}},
		"delta": {Samples: want[0].Samples, Delta: [3]float64{1e-6}},
	} {
		_, strict := compare(want, []Frame{got}, nil)
		_, lenient := compare(want, []Frame{got}, []Tag{UnsteadyTravel})
		if strict == nil || (lenient == nil) != (name == "delta") {
			t.Errorf("%s: got %v, and %v once travel is corrected", name, strict, lenient)
		}
	}
}

func TestFirstReleasesStatesOpenWithMeshesAdded(t *testing.T) {
	r, tried := recorded(t), map[int]bool{}
	for i, s := range r.Scenarios {
		if s.Rig == nil {
			tried[s.Hats] = true
			s.Hats += 2
			if _, err := s.Check(r.Plays[i]); err != nil {
				t.Errorf("seed %d: %v", s.Seed, err)
			}
		}
	}
	if !tried[0] || !tried[2] {
		t.Errorf("states were saved with these numbers of hats: %v", tried)
	}
}
