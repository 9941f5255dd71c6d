package graph

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throng/throng/internal/testenv"
)

type conformanceCase struct {
	Graph  Definition
	Script struct {
		Dt     float64
		Steps  int
		Inputs []struct {
			Step int
			Set  map[string]any
		}
	}
	Tolerance struct{ Weight, Time float64 }
	Expect    []struct {
		Step   int
		Layers []expectedLayer
	}
}

type expectedLayer struct {
	State   string
	Samples []struct {
		Clip   string
		Time   *float32
		Weight float32
	}
}

func readJSON(t *testing.T, path string, into any) {
	t.Helper()
	check(t, json.Unmarshal(must(os.ReadFile(path)), into))
}

func probeRig(t *testing.T, path string) (rig Rig) {
	var file struct {
		Accessors  []struct{ Max []float32 }
		Animations []struct {
			Name     string
			Samplers []struct{ Input int }
		}
	}
	readJSON(t, path, &file)
	for _, animation := range file.Animations {
		clip := Clip{Name: animation.Name}
		for _, sampler := range animation.Samplers {
			clip.Duration = max(clip.Duration, file.Accessors[sampler.Input].Max[0])
		}
		rig.Clips = append(rig.Clips, clip)
	}
	return rig
}

func TestConformance(t *testing.T) {
	folder := testenv.Shared(t, "conformance", "graphs")
	rig := probeRig(t, filepath.Join(folder, "probe.gltf"))
	paths := must(filepath.Glob(filepath.Join(folder, "*.json")))
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var c conformanceCase
			readJSON(t, path, &c)
			c.run(t, rig)
			c.Graph = *must(Decode(must(c.Graph.MarshalJSON())))
			c.run(t, rig)
		})
	}
}

func (c *conformanceCase) run(t *testing.T, rig Rig) {
	g := must(Compile(&c.Graph))
	if warnings := g.Warnings(); len(warnings) > 0 {
		t.Errorf("warnings: %v", warnings)
	}
	a := must(NewAnimator(g, rig, Options{}))
	r, expect := trial{t, a, must(a.Add(CharacterOptions{}))}, c.Expect
	for step := range c.Script.Steps {
		for _, input := range c.Script.Inputs {
			for name, value := range input.Set {
				if input.Step == step {
					r.set(name, value)
				}
			}
		}
		r.step(c.Script.Dt)
		for ; len(expect) > 0 && expect[0].Step == step; expect = expect[1:] {
			pose := must(a.Pose(r.c))
			for i, want := range expect[0].Layers {
				got := pose.Samples[:pose.Layers[i].Count]
				pose.Samples = pose.Samples[len(got):]
				if state := must(a.Status(r.c, i)).State; state != want.State || !c.agrees(rig, got, want) {
					t.Fatalf("step %d, layer %d: %s plays %v, want %+v", step, i, state, got, want)
				}
			}
		}
	}
	if len(expect) > 0 {
		t.Fatalf("step %d never came", expect[0].Step)
	}
}

func (c *conformanceCase) agrees(rig Rig, got []Sample, layer expectedLayer) bool {
	var want []Sample
	for _, s := range layer.Samples {
		want = append(want, sample(must(rig.FindClip(s.Clip)), -1, s.Weight))
		if s.Time != nil {
			want[len(want)-1].Time = *s.Time
		}
	}
	got = slices.DeleteFunc(slices.Clone(got), func(s Sample) bool { return s.Weight < 1e-6 })
	return matches(got, want, func(got, want Sample) bool {
		return got.Clip == want.Clip && math.Abs(float64(got.Weight-want.Weight)) <= c.Tolerance.Weight &&
			(want.Time < 0 || math.Abs(float64(got.Time-want.Time)) <= c.Tolerance.Time)
	})
}
