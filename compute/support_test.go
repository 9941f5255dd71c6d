package compute

import (
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// tolerance is how far a vertex from the GPU may be from the exact one, as a share of the model's size.
const tolerance = 0.0005

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func figure(t testing.TB) *scene.Model {
	t.Helper()
	return must(scene.Decode(assets.Figure(), scene.LoadOptions{Name: "figure"}))(t)
}

func sharedModel(t testing.TB, name string) *scene.Model {
	t.Helper()
	return must(scene.Load(testenv.Shared(t, "assets", filepath.FromSlash(name)), scene.LoadOptions{}))(t)
}

func newReader(t testing.TB, device *vk.Device) *Reader {
	t.Helper()
	reader := must(NewReader(device))(t)
	t.Cleanup(reader.Close)
	return reader
}

func randomSamples(random *rand.Rand, model *scene.Model, count int) []graph.Sample {
	clips := model.Rig().Clips
	var samples []graph.Sample
	for range min(count, count*len(clips)) {
		clip := random.IntN(len(clips))
		samples = append(samples, graph.Sample{
			Clip: graph.ClipID(clip), RootMotion: graph.RootMotion(random.IntN(4)),
			Time: random.Float32() * clips[clip].Duration, Weight: 0.05 + random.Float32(),
		})
	}
	return samples
}

// gap returns the furthest that a character's vertex on the GPU is from the exact one, over the model's size.
func gap(t testing.TB, reader *Reader, crowd *scene.Crowd, character graph.Character) float32 {
	t.Helper()
	got := must(reader.Vertices(crowd, character))(t)
	want := must(crowd.Model().Vertices(must(crowd.Pose(character))(t)))(t)
	transform := must(crowd.Transform(character))(t)
	if len(got) != len(want) {
		t.Fatalf("got %d primitives, want %d", len(got), len(want))
	}
	var worst float32
	for i, primitive := range want {
		if got[i].Node != primitive.Node || got[i].Index != primitive.Index || len(got[i].Positions) != len(primitive.Positions) {
			t.Fatalf("primitive %d is not the one that the CPU has there", i)
		}
		for vertex, position := range primitive.Positions {
			worst = max(worst, mgl32.TransformCoordinate(position, transform).Sub(got[i].Positions[vertex]).Len())
		}
	}
	lo, hi := crowd.Model().Bounds()
	return worst / (hi.Sub(lo).Len() * mgl32.ExtractMaxScale(transform))
}
