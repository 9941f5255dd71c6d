package compute

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

func checkRandomBlends(t *testing.T, reader *Reader, model *scene.Model, counts ...int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	crowd := must(scene.NewCrowd(model, nil, graph.Options{}))(t)
	character := must(crowd.Add(scene.Spawn{}))(t)
	var worst float32
	for _, count := range counts {
		samples := randomSamples(random, model, count)
		check(t, crowd.Hold(character, samples))
		off := gap(t, reader, crowd, character)
		if worst = max(worst, off); !(off <= tolerance) {
			t.Errorf("%v is off by %.4f%% of the model's size", samples, 100*off)
		}
	}
	t.Logf("worst: %.4f%% of the model's size", 100*worst)
}

func TestAnyNumberOfSamplesBlendsAsOnTheCPU(t *testing.T) {
	checkRandomBlends(t, newReader(t, gputest.Open(t)), figure(t), 0, 1, 1, 2, 2, 3, 5, 64, 300, 1)
}

func TestRealModelsBlendAsOnTheCPU(t *testing.T) {
	paths := must(filepath.Glob(testenv.Shared(t, "assets", "*.gl*")))(t)
	reader := newReader(t, gputest.Open(t))
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			checkRandomBlends(t, reader, sharedModel(t, filepath.Base(path)), 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4)
		})
	}
}

func TestSampleOrderNeverMatters(t *testing.T) {
	model, reader := figure(t), newReader(t, gputest.Open(t))
	crowd := must(scene.NewCrowd(model, nil, graph.Options{}))(t)
	character := must(crowd.Add(scene.Spawn{}))(t)
	samples := randomSamples(rand.New(rand.NewPCG(3, 4)), model, 6)
	for i := range samples {
		samples[i].Weight = 1
	}
	for range samples {
		samples = append(samples[1:], samples[0])
		check(t, crowd.Hold(character, samples))
		if off := gap(t, reader, crowd, character); !(off <= tolerance) {
			t.Errorf("%v is off by %.4f%%", samples, 100*off)
		}
	}
}

// cramped is a device so small that a few hundred characters need several chunks and folded dispatches.
func cramped() gpu.Force {
	force := gputest.Strict()
	force.Limits = func(l *gpu.Limits) {
		gpu.Floors(l)
		l.MaxStorageBuffers = 8
		l.MaxWorkgroups[0] = 1
	}
	return force
}

func TestEachCharacterOfAChangingCrowdGetsItsOwnPoseAndPlace(t *testing.T) {
	model, reader := figure(t), newReader(t, gputest.OpenForced(t, cramped()))
	compiled := must(graph.Compile(graph.Blend("speed", "Idle", "Walk", "Run")))(t)
	crowd := must(scene.NewCrowd(model, compiled, graph.Options{}))(t)
	speed := must(compiled.FindFloat("speed"))(t)
	random := rand.New(rand.NewPCG(5, 6))
	place := func() mgl32.Mat4 {
		return mgl32.Translate3D(20*random.Float32(), 0, 20*random.Float32()).
			Mul4(mgl32.HomogRotate3DY(6 * random.Float32())).Mul4(mgl32.Scale3D(2*random.Float32()-1, 1, 1.5))
	}

	var living []graph.Character
	for round := range 5 {
		for range 70 {
			character := must(crowd.Add(scene.Spawn{Transform: place(), CycleOffset: random.Float32()}))(t)
			check(t, crowd.SetFloat(character, speed, 2*random.Float32()))
			living = append(living, character)
		}
		for range 10 {
			i := random.IntN(len(living))
			check(t, crowd.Remove(living[i]))
			living = slices.Delete(living, i, i+1)
		}
		moved := living[random.IntN(len(living))]
		check(t, crowd.SetTransform(moved, place()))
		check(t, crowd.Step(0.1))
		for _, character := range []graph.Character{living[0], moved, living[len(living)-1]} {
			if off := gap(t, reader, crowd, character); !(off <= tolerance) {
				t.Errorf("round %d: slot %d is off by %.4f%%", round, character.Slot(), 100*off)
			}
		}
	}
	if chunks := len(reader.exporter.pipeline.List.Batches); chunks < 3 {
		t.Errorf("the crowd took %d chunks; the test is meant to need three", chunks)
	}
}
