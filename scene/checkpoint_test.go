package scene_test

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func TestAReplayFromAnyCheckpointIsIdentical(t *testing.T) {
	model := figure()
	for seed := range uint64(5) {
		w, r := newWorld(model), rand.New(rand.NewPCG(seed, 2))
		var ring [4]struct {
			scene.Checkpoint
			seed        uint64
			then, after string
		}
		for round := range 30 {
			entry := &ring[r.IntN(len(ring))]
			if entry.then == "" || r.IntN(2) == 0 {
				succeeds(t, entry.Save(w.crowds...))
				entry.seed, entry.then = r.Uint64(), w.describe()
				entry.after = w.play(entry.seed, 80)
				continue
			}
			what := fmt.Sprintf("seed %d, round %d", seed, round)
			succeeds(t, entry.Restore(w.crowds...))
			sameLog(t, what+", restored", w.describe(), entry.then)
			sameLog(t, what+", replayed", w.play(entry.seed, 80), entry.after)
			w.play(r.Uint64(), 40)
		}
	}
}

func (w *world) bytes(t testing.TB) []byte {
	var saved scene.Checkpoint
	if err := saved.Save(w.crowds...); err != nil {
		t.Fatal(err)
	}
	return must(saved.MarshalBinary())
}

func (w *world) load(data []byte) error {
	var loaded scene.Checkpoint
	if err := loaded.UnmarshalBinary(data); err != nil {
		return err
	}
	return loaded.Restore(w.crowds...)
}

func TestACheckpointsBytesReplayInOtherCrowds(t *testing.T) {
	model, other := figure(), newWorld(figure())
	for seed := range uint64(20) {
		w := newWorld(model)
		w.play(seed, 600)
		data := w.bytes(t)
		succeeds(t, other.load(data))
		if !bytes.Equal(other.bytes(t), data) {
			t.Fatalf("seed %d: the bytes differ when saved again", seed)
		}
		sameLog(t, fmt.Sprint("restored ", seed), other.describe(), w.describe())
		sameLog(t, fmt.Sprint("replayed ", seed), other.play(^seed, 200), w.play(^seed, 200))
	}
}

func TestRootMotionsRemainderIsRolledBack(t *testing.T) {
	w, fresh := newWorld(figure()), newWorld(figure())
	c := must(w.crowds[0].Add(scene.Spawn{Transform: mgl32.Translate3D(0, 0, 1e6)}))
	walk := func(crowd *scene.Crowd) (path []float32) {
		for range 25 { // each step is far less than a float can hold there
			succeeds(t, crowd.Step(0.007))
			crowd.ApplyRootMotion()
			path = append(path, must(crowd.Transform(c))[14])
		}
		return path
	}
	walk(w.crowds[0])
	var saved scene.Checkpoint
	succeeds(t, saved.Save(w.crowds...))
	want := walk(w.crowds[0])
	if want[0] == want[len(want)-1] {
		t.Fatal("it did not move")
	}
	for _, onto := range []*world{w, fresh} {
		succeeds(t, saved.Restore(onto.crowds...))
		sameLog(t, "the path", fmt.Sprint(walk(onto.crowds[0])), fmt.Sprint(want))
	}
}

func TestACheckpointRefusesTheWrongCrowdsAndChangesNothing(t *testing.T) {
	model := figure()
	w, other := newWorld(model), newWorld(model)
	w.play(1, 300)
	other.play(2, 300)
	var saved, empty scene.Checkpoint
	succeeds(t, saved.Save(w.crowds...))
	otherGraph, _ := alone(model, nil)
	otherModel := must(scene.NewCrowd(must(model.WithMeshes(figure())), w.crowds[1].Graph(), graph.Options{}))
	before, first := other.bytes(t), other.crowds[0]
	for want, err := range map[string]error{
		"has 2 crowds, and 1": saved.Restore(first),
		"crowd 1, of":         saved.Restore(first, otherGraph),
		"other parts":         saved.Restore(first, otherModel),
		"is empty":            empty.Restore(other.crowds...),
	} {
		if !errors.Is(err, graph.ErrMismatch) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a mismatch with %q", err, want)
		}
	}
	rider := must(otherGraph.Add(scene.Spawn{}))
	succeeds(t, otherGraph.Attach(rider, scene.Mount{Crowd: otherModel, Character: must(otherModel.Add(scene.Spawn{}))}))
	_, marshalErr := empty.MarshalBinary()
	var hookErr error
	w.crowds[1].OnUpdate(func(graph.Character, float64) { hookErr = saved.Restore(first, w.crowds[1]) })
	succeeds(t, w.crowds[1].Step(0))
	for want, err := range map[string]error{
		"a list of crowds": saved.Restore(), "NewCrowd": saved.Restore(first, nil), "listed already": saved.Restore(first, first),
		"saved with it": saved.Save(otherGraph), "save into it": marshalErr, "from a hook": hookErr,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if !bytes.Equal(other.bytes(t), before) {
		t.Error("a refusal changed the crowds")
	}
}

func TestWarmCheckpointsAllocateNothing(t *testing.T) {
	w := newWorld(figure())
	var early, late scene.Checkpoint
	w.play(1, 1500)
	succeeds(t, early.Save(w.crowds...))
	w.play(2, 1500)
	succeeds(t, late.Save(w.crowds...))
	var spare scene.Checkpoint
	roll := func() {
		for _, from := range []*scene.Checkpoint{&early, &late} {
			succeeds(t, from.Restore(w.crowds[0], w.crowds[1]))
			succeeds(t, spare.Save(w.crowds[0], w.crowds[1]))
		}
	}
	roll()
	if allocations := testing.AllocsPerRun(5, roll); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// BenchmarkCheckpoint has a game's graph of three layers. Everyone walks by root motion, is tinted, has a look and
// stands on ground; a tenth look at something, and a tenth are in a fade. Each restore goes to another moment.
func BenchmarkCheckpoint(b *testing.B) {
	def := layeredGraph()
	def.Layers = append(def.Layers, graph.Layer{Name: "Breath", BlendType: graph.Additive, States: []graph.State{{Name: "Idle"}}})
	model := figure()
	for _, count := range []int{5000, 100_000} {
		crowd := must(scene.NewCrowd(model, must(graph.Compile(def)), graph.Options{Threads: 1}))
		head := must(model.FindJoint("Head"))
		var moments [2]scene.Checkpoint
		var err error
		for i := range count {
			c := must(crowd.Add(scene.Spawn{CycleOffset: float32(i) / 97, Tint: color.NRGBA{R: uint8(i), A: 255}}))
			err = errors.Join(err, crowd.SetLook(c, scene.Look{Glow: float32(i % 4)}))
		}
		for moment := range moments {
			for c := range crowd.All() {
				place := mgl32.Vec3{1, float32(moment), 2}
				if err = errors.Join(err, crowd.PlantFeet(c, scene.Surface{Point: place}, 1)); c.Slot()%10 == moment {
					err = errors.Join(err, crowd.GoTo(c, 1, "Wave", 0.2, 0), crowd.SetLookAt(c, scene.LookAt{Joint: head, Target: place, Weight: 1}))
				}
			}
			err = errors.Join(err, crowd.Step(0.15))
			crowd.ApplyRootMotion()
			err = errors.Join(err, moments[moment].Save(crowd))
		}
		var spare, loaded scene.Checkpoint
		data := must(moments[0].MarshalBinary())
		if err = errors.Join(err, spare.Save(crowd), loaded.UnmarshalBinary(data)); err != nil {
			b.Fatal(err)
		}
		run := func(name string, call func(i int) error) {
			b.Run(fmt.Sprintf("%s/count=%d", name, count), func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					if err := call(i); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/character")
				b.ReportMetric(float64(len(data))/float64(count), "bytes/character")
			})
		}
		run("save", func(int) error { return spare.Save(crowd) })
		run("restore", func(i int) error { return moments[i%2].Restore(crowd) })
		run("marshal", func(int) (err error) { _, err = spare.MarshalBinary(); return err })
		run("load", func(int) error { return loaded.Restore(crowd) })
	}
}
