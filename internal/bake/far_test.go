package bake

import (
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

func farOf(t *testing.T, file []byte) *Far {
	t.Helper()
	model, err := scene.Decode(file, scene.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return NewFar(baked(t, hidden.Of(model)))
}

// mixFar reads the texels as the shaders do, and returns the positions and their stated error.
func mixFar(f *Far, samples []graph.Sample) (positions []mgl32.Vec3, stated float32) {
	position := func(bits []uint32) mgl32.Vec3 {
		steps := mgl32.Vec3{float32(bits[0] & 0xFFF), float32(bits[0] >> 12 & 0xFFF), float32(bits[1] & 0xFFF)}
		return steps.Mul(1.0 / layout.FarSteps).Sub(mgl32.Vec3{1, 1, 1}).Mul(f.Bounds[3]).Add(mgl32.Vec3(f.Bounds[:3]))
	}
	clipOf := func(s graph.Sample) *farClip { return f.clips[playedClip{s.Clip, s.RootMotion}] }
	place := func(s graph.Sample, count int) (int, float32) {
		at := s.Time / max(clipOf(s).duration, 1e-6) * float32(count)
		return min(int(at), count-1), at - float32(min(int(at), count-1))
	}
	positions = make([]mgl32.Vec3, f.vertices)
	for i, s := range samples {
		entry := f.Texels[layout.FarClips*layout.FarClips+layout.FarModes*int(s.Clip)+int(s.RootMotion)]
		interval, along := place(s, clipOf(s).intervals)
		for v := range positions {
			ends := f.Texels[int(entry[0])+interval*f.FrameSize()+v*f.FrameSize()/f.vertices]
			positions[v] = positions[v].Add(position(ends[:2]).Mul(s.Weight * (1 - along))).Add(position(ends[2:]).Mul(s.Weight * along))
		}
		stated += s.Weight * math.Float32frombits(f.Texels[int(entry[3])+interval][0])
		for _, a := range samples[:i] {
			b := s
			if clipOf(a).number > clipOf(b).number {
				a, b = b, a
			}
			row, _ := place(a, clipOf(a).cells)
			column, _ := place(b, clipOf(b).cells)
			grid := int(f.Texels[clipOf(a).number*layout.FarClips+clipOf(b).number][0])
			stated += 4 * a.Weight * b.Weight * math.Float32frombits(f.Texels[grid+row*clipOf(b).cells+column][0])
		}
	}
	return positions, stated
}

func TestBakedPosesKeepWithinTheirStatedError(t *testing.T) {
	for name, clips := range map[string][]string{
		"":           {"Idle", "Walk", "Run", "Swing"},
		"fox.glb":    {"Survey", "Walk", "Run"},
		"knight.glb": {"Idle", "Walking_A", "Running_A"},
	} {
		t.Run(name, func(t *testing.T) {
			file := assets.Figure()
			if name != "" {
				file, _ = os.ReadFile(testenv.Shared(t, "assets", name))
			}
			f, random := farOf(t, file), rand.New(rand.NewPCG(1, 2))
			var ids []graph.ClipID
			for id, clip := range f.model.Asset.Clips {
				for _, wanted := range clips {
					if clip.Name == wanted {
						ids = append(ids, graph.ClipID(id))
					}
				}
			}
			var worst, sum, sumStated float32
			for range 300 {
				samples, left := make([]graph.Sample, 1+random.IntN(3)), float32(1)
				for i := range samples {
					id := ids[random.IntN(len(ids))]
					samples[i] = graph.Sample{Clip: id, RootMotion: graph.InPlace, Time: random.Float32() * f.model.Asset.Clips[id].Duration, Weight: left}
					if i+1 < len(samples) {
						samples[i].Weight *= random.Float32()
					}
					left -= samples[i].Weight
				}
				f.Want(samples)
				f.Advance(math.MaxInt32)
				got, stated := mixFar(f, samples)
				var stray float32
				for v, want := range f.pose(samples...) {
					stray = max(stray, got[v].Sub(want.position).Len())
				}
				worst, sum, sumStated = max(worst, stray/stated), sum+stray, sumStated+stated
			}
			if worst > 1 || sum < sumStated/4 {
				t.Errorf("vertices stray by up to %.2f of the stated error, and by %.2f of it on average", worst, sum/sumStated)
			}
		})
	}
}

func TestBakedPosesKeepWithinTheirBudget(t *testing.T) {
	f := farOf(t, assets.Figure())
	for clip := range f.model.Asset.Clips {
		for mode := range graph.RootMotion(4) {
			f.Want([]graph.Sample{{Clip: graph.ClipID(clip), RootMotion: mode, Weight: 1}})
		}
	}
	f.Advance(math.MaxInt32)
	if len(f.Texels) > farTexels || len(f.Texels) < farTexels*9/10 {
		t.Errorf("%d texels were baked, with room for %d", len(f.Texels), farTexels)
	}
}

func BenchmarkBakingPoses(b *testing.B) {
	model, err := scene.Decode(assets.Figure(), scene.LoadOptions{})
	if err != nil {
		b.Fatal(err)
	}
	m, err := Bake(hidden.Of(model), Options{})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		f := NewFar(m)
		f.Want([]graph.Sample{{Clip: 0}, {Clip: 1}, {Clip: 2}})
		f.Advance(math.MaxInt32)
		b.ReportMetric(float64(math.MaxInt32-f.work), "vertices")
	}
}
