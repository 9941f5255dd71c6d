package graph

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/internal/limits"
)

func TestHandles(t *testing.T) {
	r := try(t, Blend("x", "One", "Two"))
	x := must(r.Graph().FindFloat("x"))
	other := must(r.Add(CharacterOptions{}))
	r.set("x", 1).step(0.5)
	check(t, r.Remove(r.c))
	if _, _, present := r.SamplesAt(0); present || r.Len() != 1 || r.Slots() != 2 {
		t.Fatal("the slot is not vacant")
	}
	stale := r.c
	r.c = must(r.Add(CharacterOptions{}))
	if at, _ := r.At(0); r.c.Slot() != 0 || at != r.c || other.Slot() != 1 {
		t.Fatal("the slot was not reused")
	}
	r.plays(sample(one, 0, 1))
	for _, c := range []Character{stale, {}, {slot: 9, generation: 1}} {
		_, poseErr := r.Pose(c)
		_, statusErr := r.Status(c, 0)
		for i, err := range []error{
			poseErr, statusErr, r.Remove(c), r.SetFloat(c, x, 1), r.Set(c, "x", 1), r.Reset(c), r.SetPaused(c, true),
			r.SetSpeed(c, 1), r.GoTo(c, 0, "Blend", 0, 0), r.Seek(c, 0, 0), r.Rebind(c, "Blend.0", 0), r.SetLayerWeight(c, 0, 1, 0),
		} {
			if !errors.Is(err, ErrStale) {
				t.Errorf("call %d on %v: %v", i, c, err)
			}
		}
	}
}

func TestBadInputChangesNothing(t *testing.T) {
	r := try(t, define(named("Two"))).step(0.5)
	g, nan, inf := r.Graph(), math.NaN(), float32(math.Inf(1))
	_, addErr := r.Add(CharacterOptions{CycleOffset: inf})
	_, typeErr := g.FindInt("x")
	for i, err := range []error{
		addErr, typeErr, r.Step(-1), r.Step(nan), r.Step(math.Inf(1)),
		r.SetFloat(r.c, must(g.FindFloat("x")), float32(nan)), r.SetFloat(r.c, must(g.FindFloat("x")), inf), r.SetFloat(r.c, FloatID{}, 1),
		r.Set(r.c, "x", 1e39), r.Set(r.c, "n", 1.5), r.Set(r.c, "a", 2), r.Set(r.c, "x", "1"), r.Set(r.c, "z", 1),
		r.SetSpeed(r.c, -1), r.Seek(r.c, 0, nan), r.Seek(r.c, 1, 0), r.GoTo(r.c, 0, "Tow", 0, 0), r.GoTo(r.c, 0, "Two", -1, 0),
		r.SetLayerWeight(r.c, 0, inf, 0), r.Rebind(r.c, "Two", 99), r.Rebind(r.c, "One", 0),
	} {
		if err == nil {
			t.Errorf("call %d was accepted", i)
		}
	}
	r.step(0.5).plays(sample(two, 1, 1))
}

func TestParametersReadBack(t *testing.T) {
	r := try(t, define(nil))
	g := r.Graph()
	x, n, a := must(g.FindFloat("x")), must(g.FindInt("n")), must(g.FindBool("a"))
	check(t, errors.Join(r.SetFloat(r.c, x, 0.1), r.SetInt(r.c, n, math.MaxInt32), r.SetBool(r.c, a, true)))
	got := []any{must(r.Float(r.c, x)), must(r.Int(r.c, n)), must(r.Bool(r.c, a)), must(r.Get(r.c, "n")), must(r.Get(r.c, "go"))}
	if want := []any{float32(0.1), int32(math.MaxInt32), true, int32(math.MaxInt32), false}; !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestNoGraph(t *testing.T) {
	a := must(NewAnimator(nil, Rig{}, Options{}))
	c := must(a.Add(CharacterOptions{}))
	check(t, a.Step(1))
	if pose := must(a.Pose(c)); len(pose.Layers)+len(pose.Samples) != 0 || len(pose.Blendings) != 1 {
		t.Fatal(pose)
	}
}

func TestNewCharacterShowsItsStartButLeavesTheChoiceToTheStep(t *testing.T) {
	r := try(t, machine(named("One", "Two"), Transition{From: Start, To: "Two", Conditions: when("a")}))
	r.plays(sample(one, 0, 1)).in(Start, 0).set("a", true).step(0.5).plays(sample(two, 0.5, 1))
}

func TestControl(t *testing.T) {
	r := try(t, define(named("Four", "Two")))
	check(t, r.Seek(r.c, 0, 5))
	r.in("Four", 1.25).plays(sample(four, 1, 1))
	check(t, errors.Join(r.SetSpeed(r.c, 2), r.GoTo(r.c, 0, "Two", 1, 0.5)))
	r.step(0.25).plays(sample(four, 1.5, 0.5), sample(two, 1.5, 0.5))
	check(t, r.SetPaused(r.c, true))
	r.step(9).plays(sample(four, 1.5, 0.5), sample(two, 1.5, 0.5))
	if !must(r.Paused(r.c)) || must(r.Speed(r.c)) != 2 {
		t.Error("pause or speed did not read back")
	}
	r.set("x", 3)
	check(t, errors.Join(r.SetPaused(r.c, false), r.Reset(r.c)))
	if r.in(Start, 0).step(0.5).plays(sample(four, 1, 1)); must(r.Get(r.c, "x")) != float32(0) {
		t.Error("parameters were not reset")
	}
}

func TestLayers(t *testing.T) {
	def := define(named("One"))
	def.Layers = append(def.Layers,
		Layer{Name: "Up", Weight: new(0.0), BlendType: Additive, States: named("Two"), Mask: Mask{
			"Scene/Hips/Spine/Left": {Children: true, Off: true}, "Right/Hand": {}, "Wrong/Leg": {}, "Hips": {Off: true},
		}},
		Layer{Weight: new(7.0)},
	)
	r := try(t, def).step(0.5)
	want := Pose{
		Layers:    []PoseLayer{{1, 0, 1}, {0, 1, 1}, {1, 0, 0}},
		Samples:   []Sample{sample(one, 0.5, 1), sample(two, 0.5, 1)},
		Blendings: []Blending{{}, {Additive: true, Mask: []bool{false, false, true, true, false, true, true}}},
	}
	if got := must(r.Pose(r.c)); !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
	up := must(r.Graph().FindLayer("Up"))
	weighs := func(want float32) {
		t.Helper()
		if got := must(r.Pose(r.c)).Layers[up].Weight; got != want {
			t.Fatalf("the layer weighs %v, want %v", got, want)
		}
	}
	check(t, r.SetLayerWeight(r.c, up, 1, 2))
	r.step(0.5)
	weighs(0.25)
	check(t, r.SetLayerWeight(r.c, up, 0.5, 0))
	weighs(0.5)
	r.step(9)
	weighs(0.5)
}

func TestBinding(t *testing.T) {
	def := define([]State{{Name: "S", Tree: along(at("tWO", 0), at("Missing", 1))}})
	a := must(NewAnimator(must(Compile(def)), testRig(), Options{Bindings: map[string]ClipID{"S.Missing": half, "Base/S.Missing": four}}))
	r, other := trial{t, a, must(a.Add(CharacterOptions{}))}, trial{t, a, must(a.Add(CharacterOptions{}))}
	r.set("x", 0.5).step(0.75).plays(sample(two, 0.5, 0.5), sample(four, 1, 0.5))
	check(t, r.Rebind(r.c, "S.tWO", one))
	r.plays(sample(one, 0.25, 0.5), sample(four, 1, 0.5)).step(0.625).in("S", 0.5)
	other.plays(sample(two, 1.375, 1))
}

func TestFindClip(t *testing.T) {
	rig := Rig{Clips: []Clip{
		{Name: "Walk"}, {Name: "walk"}, {Name: "Walk", File: "a.glb"}, {Name: "take", File: "clips/a.glb"}, {Name: "take", File: "b.glb"},
	}}
	for name, want := range map[string]ClipID{"Walk": 0, "walk": 1, "a.glb:Walk": 2, "a.glb:take": 3, "b.glb:take": 4} {
		if got, err := rig.FindClip(name); got != want || err != nil {
			t.Errorf("%q is %v, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{"WALK": "could be", "take": "FILE:NAME", "Wlak": `did you mean "Walk"?`, "": "no clip"} {
		if _, err := rig.FindClip(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestThreadsGiveTheSameSamples(t *testing.T) {
	run := func(threads int) (samples []Sample) {
		a, characters, offsets := crowd(heavy(), 5000, threads)
		for i, c := range characters {
			check(t, a.Set(c, "x", offsets[i]))
		}
		for range 10 {
			check(t, a.Step(0.13))
		}
		for _, c := range characters {
			samples = append(samples, must(a.Pose(c)).Samples...)
		}
		return samples
	}
	if !slices.Equal(run(1), run(4)) {
		t.Fatal("samples differ")
	}
}

func TestSteppingAllocatesNothing(t *testing.T) {
	for _, threads := range []int{1, 3} {
		a, characters, _ := crowd(heavy(), 4000, threads)
		x, trigger := must(a.Graph().FindFloat("x")), must(a.Graph().FindTrigger("go"))
		frame := func() {
			for _, c := range characters[:100] {
				_, _ = a.SetFloat(c, x, 0.3), a.PulseTrigger(c, trigger)
			}
			_ = a.Remove(characters[7])
			characters[7], _ = a.Add(CharacterOptions{})
			_ = a.Step(0.05)
		}
		for range 50 {
			frame()
		}
		if allocations := testing.AllocsPerRun(20, frame); allocations != 0 {
			t.Errorf("%v allocations a frame on %d threads", allocations, threads)
		}
	}
}

func TestChurnWithoutStepsKeepsMemoryAndPoses(t *testing.T) {
	r := try(t, Blend("x", "One", "Two")).set("x", 0.5).step(0.75)
	for range 10_000 {
		check(t, r.Remove(must(r.Add(CharacterOptions{}))))
	}
	if r.plays(sample(one, 0.5, 0.5), sample(two, 1, 0.5)); len(r.chunks[0].output.samples) > 3*chunkSize {
		t.Errorf("%d samples are held", len(r.chunks[0].output.samples))
	}
}

func TestLargeGraphPlaysEverySample(t *testing.T) {
	wide := &Node{Type: TreeDirect, Unsynced: true}
	for range limits.Children {
		wide.Children, wide.Parameters = append(wide.Children, at("Two")), append(wide.Parameters, "x")
	}
	def := define([]State{{Name: "Wide", Tree: wide}})
	for len(def.Layers) < limits.Layers {
		def.Layers = append(def.Layers, def.Layers[0])
	}
	small := try(t, def)
	for i := range limits.States - limits.Layers {
		def.Layers[0].States = append(def.Layers[0].States, State{Name: strconv.Itoa(i), Clip: "One"})
	}
	r := try(t, def).step(0.5)
	if got := r.samples(); len(got) != limits.Layers*limits.Children || got[len(got)-1] != sample(two, 0.5, 1.0/limits.Children) {
		t.Errorf("%d samples, the last %v", len(got), got[len(got)-1])
	}
	if len(r.chunks[0].numbers.items) != len(small.step(0.5).chunks[0].numbers.items) {
		t.Error("a character's memory grew with the number of states")
	}
	def.Layers[0].States = append(def.Layers[0].States, State{Name: "One"})
	if _, err := Compile(def); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("one state too many: %v", err)
	}
}

func TestTriggersOfOneCharacterLeaveOthersAlone(t *testing.T) {
	first := try(t, machine(named("One", "Two"), Transition{From: "One", To: "Two", Conditions: when("go", "a")}))
	waiting, second := first, first
	waiting.c, second.c = must(first.Add(CharacterOptions{})), must(first.Add(CharacterOptions{}))
	first.step(0)
	waiting.set("go", true)
	first.set("go", true).set("a", true)
	second.set("go", true).set("a", true).step(1)
	first.in("Two", 0.5)
	second.in("Two", 0.5)
	if must(first.Get(first.c, "go")) != false || must(first.Get(second.c, "go")) != false || must(first.Get(waiting.c, "go")) != true {
		t.Error("only the used triggers should be clear")
	}
}

func TestFastLayersUseTheirOwnCharactersParameters(t *testing.T) {
	def := Blend("x", "One", "Two")
	def.Layers = append(def.Layers, def.Layers[0])
	a, characters, inputs := crowd(def, 2*chunkSize+9, 1)
	check(t, errors.Join(a.Step(0), a.Remove(characters[0])))
	for i := 1; i < len(characters); i++ {
		check(t, a.Set(characters[i], "x", inputs[i]))
	}
	check(t, a.Step(0.1))
	for i := 1; i < len(characters); i++ {
		if got := must(a.Pose(characters[i])).Samples; len(got) != 4 || got[1].Weight != inputs[i] || got[3] != got[1] {
			t.Fatalf("character %d at %v plays %v", i, inputs[i], got)
		}
	}
}
