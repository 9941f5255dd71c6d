package bake

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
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

func bakeAll(f *Far, hurry bool) {
	f.Start(1000, hurry)
	f.Finish()
}

// mixFar reads the index and the frames as the shaders do, and returns each probe's position and their stated error.
func mixFar(f *Far, samples []graph.Sample, inPhase bool) (positions []mgl32.Vec3, stated float32) {
	positions = make([]mgl32.Vec3, len(f.probes()))
	addFrame := func(frame int, weight float32) {
		for i, probe := range f.probes() {
			bits := f.Frames[frame*f.Width+probe.copies[0].column]
			steps := mgl32.Vec3{float32(bits[0] & 0xFFF), float32(bits[0] >> 12 & 0xFFF), float32(bits[1] & 0xFFF)}
			positions[i] = positions[i].Add(steps.Mul(1.0 / layout.FarSteps).Sub(mgl32.Vec3{1, 1, 1}).Mul(f.Bounds[3]).Add(mgl32.Vec3(f.Bounds[:3])).Mul(weight))
		}
	}
	clipOf := func(s graph.Sample) *farClip { return f.clips[playedClip{s.Clip, s.RootMotion}] }
	split := func(fraction float32, count int) (int, float32) {
		whole := max(min(int(fraction*float32(count)), count-1), 0)
		return whole, fraction*float32(count) - float32(whole)
	}
	ordered := func(a, b graph.Sample) (_, _ graph.Sample, pair layout.Texel) {
		if clipOf(a).number > clipOf(b).number {
			a, b = b, a
		}
		return a, b, f.Index[clipOf(a).number*layout.FarClips+clipOf(b).number]
	}
	addBlend := func(a, b graph.Sample, weight float32) {
		a, b, pair := ordered(a, b)
		intervals := int(pair[0] >> layout.FarFrameBits & 0x3FF)
		interval, along := split(a.Time/clipOf(a).duration, intervals)
		step, up := split(b.Weight, int(pair[0]>>(layout.FarFrameBits+10)))
		for row, share := range [...]float32{1 - up, up} {
			if frame := int(pair[0]&0xFFF) + (step+row)*(intervals+1) + interval; share > 0 {
				addFrame(frame, weight*share*(1-along))
				addFrame(frame+1, weight*share*along)
			}
		}
		stated += weight * math.Float32frombits(f.Index[int(pair[1])+interval][0])
	}
	if inPhase {
		addBlend(samples[0], samples[1], 1)
		return positions, stated
	}
	for i, s := range samples {
		addBlend(s, s, s.Weight)
		for _, other := range samples[:i] {
			a, b, pair := ordered(other, s)
			row, _ := split(a.Time/clipOf(a).duration, clipOf(a).cells())
			column, _ := split(b.Time/clipOf(b).duration, clipOf(b).cells())
			stated += 4 * a.Weight * b.Weight * math.Float32frombits(f.Index[int(pair[2])+row*clipOf(b).cells()+column][0])
		}
	}
	return positions, stated
}

// randomLayer has two clips in phase, or else up to three at any times.
func randomLayer(random *rand.Rand, m *Model, clips []string, inPhase bool) []graph.Sample {
	samples, left, phase := make([]graph.Sample, 1+random.IntN(3)), float32(1), random.Float32()
	if inPhase {
		samples = make([]graph.Sample, 2)
	}
	for i := range samples {
		name := clips[random.IntN(len(clips))]
		id := slices.IndexFunc(m.Asset.Clips, func(c asset.Clip) bool { return c.Name == name })
		if !inPhase {
			phase = random.Float32()
		}
		samples[i] = graph.Sample{Clip: graph.ClipID(id), RootMotion: graph.InPlace, Time: phase * m.Asset.Clips[id].Duration, Weight: left}
		if i+1 < len(samples) {
			samples[i].Weight *= random.Float32()
		}
		left -= samples[i].Weight
	}
	return samples
}

func TestBakedPosesKeepWithinTheirStatedError(t *testing.T) {
	for name, clips := range map[string][]string{
		"":           {"Walk", "Run", "Swing"},
		"fox.glb":    {"Survey", "Walk", "Run"},
		"knight.glb": {"Idle", "Walking_A", "Running_A"},
	} {
		t.Run(name, func(t *testing.T) {
			file := assets.Figure()
			if name != "" {
				file, _ = os.ReadFile(testenv.Shared(t, "assets", name))
			}
			m, random := farOf(t, file).model, rand.New(rand.NewPCG(1, 2))
			for _, inPhase := range []bool{true, false} {
				var worst, sum, sumStated float32
				f := NewFar(m)
				for range 300 {
					samples := randomLayer(random, m, clips, inPhase)
					f.Want(samples)
					bakeAll(f, true)
					got, stated := mixFar(f, samples, inPhase)
					stray := (&farPoser{Far: f}).pose(samples...).strayFrom(got, got, got, got, 0, 0)
					worst, sum, sumStated = max(worst, stray/stated), sum+stray, sumStated+stated
				}
				// A blend states one error for all its times and weights, so only its worst comes near that.
				if worst > 1 || worst < 0.5 || !inPhase && sum < sumStated/4 {
					t.Errorf("vertices stray by up to %.2f of the stated error, and by %.2f of it on average", worst, sum/sumStated)
				}
				if level := m.Levels[f.FirstLevel].Error; inPhase && sumStated/300 > level {
					t.Errorf("blends are stated to miss by %v, where the finest baked level does by %v", sumStated/300, level)
				}
			}
		})
	}
}

func wantBlends(f *Far, clips int) {
	for clip := 1; clip < clips; clip++ {
		f.Want([]graph.Sample{{Clip: graph.ClipID(clip - 1)}, {Clip: graph.ClipID(clip)}})
	}
}

func TestBakedPosesAreTheSameOnAnyNumberOfThreads(t *testing.T) {
	alone := farOf(t, assets.Figure())
	shared := NewFar(alone.model)
	for _, f := range []*Far{alone, shared} {
		wantBlends(f, 2)
		bakeAll(f, f == shared)
	}
	if len(alone.Frames) == 0 || !slices.Equal(alone.Frames, shared.Frames) || !slices.Equal(alone.Index, shared.Index) {
		t.Errorf("one thread baked %d texels, and several baked others", len(alone.Frames))
	}
}

func TestBakedPosesKeepWithinTheirBudget(t *testing.T) {
	f := farOf(t, assets.Figure())
	wantBlends(f, len(f.model.Asset.Clips))
	bakeAll(f, true)
	if bytes := len(layout.Bytes(f.Frames)); bytes > farBytes || bytes < farBytes*9/10 {
		t.Errorf("%d bytes were baked, with room for %d", bytes, farBytes)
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
		wantBlends(f, 3)
		bakeAll(f, false)
		b.ReportMetric(float64(len(f.Frames)), "texels")
	}
}
