package graph

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// A maker makes random graphs.
type maker struct{ *rand.Rand }

func eachSeed(t *testing.T, property func(t *testing.T, m maker)) { someSeeds(t, 300, property) }

func someSeeds(t *testing.T, count uint64, property func(t *testing.T, m maker)) {
	for seed := range count {
		t.Run(strconv.Itoa(int(seed)), func(t *testing.T) { property(t, maker{rand.New(rand.NewPCG(seed, 1))}) })
	}
}

func pick[T any](m maker, from ...T) T { return from[m.IntN(len(from))] }

func (m maker) speed() *float64 { return pick(m, nil, nil, nil, nil, new(0.0), new(-1.3), new(0.7)) }

func (m maker) node(depth int) Node {
	n := Node{Name: pick(m, testRig().Clips...).Name, Speed: m.speed()}
	if depth == 0 || m.IntN(3) == 0 {
		return n
	}
	n.Type, n.Unsynced = pick(m, Tree1D, Tree1D, Tree2DCartesian, Tree2DDirectional, TreeDirect), m.IntN(4) == 0
	axes := map[TreeType]int{Tree1D: 1, Tree2DCartesian: 2, Tree2DDirectional: 2}[n.Type]
	n.Parameters = []string{"x", "y"}[:axes:axes]
	for range 1 + m.IntN(4) {
		child := m.node(depth - 1)
		for range axes {
			child.Point = append(child.Point, float64(m.IntN(5)-2))
		}
		if n.Children = append(n.Children, child); n.Type == TreeDirect {
			n.Parameters = append(n.Parameters, pick(m, "x", "y"))
		}
	}
	return n
}

// graph has transitions by exit time alone, unless conditions are asked for.
func (m maker) graph(conditions bool) *Definition {
	names := []string{"A", "B", "C", "D"}
	var states []State
	for _, name := range names {
		states = append(states, State{Name: name, Tree: new(m.node(m.IntN(3))), Speed: m.speed(), Once: m.IntN(3) == 0})
	}
	var transitions []Transition
	for range 8 {
		t := Transition{
			From: pick(m, append(names, Any)...), To: pick(m, append(names, End)...),
			Time: pick(m, 0, 0.1+m.Float64(), 0.1+m.Float64()), ExitTime: 0.3 + m.Float64(), Offset: pick(m, 0, m.Float64()/4),
			Interruption: pick(m, interruptions()...), Self: m.IntN(5) == 0, Sync: m.IntN(5) == 0,
		}
		if conditions {
			t.ExitTime, t.Conditions = pick(m, 0, t.ExitTime), when(pick(m, "a", "b", "go"))
		}
		transitions = append(transitions, t)
	}
	return machine(states, transitions...)
}

func (m maker) stir(trials ...trial) {
	x, y, flag, value := m.Float64()*6-3, pick(m, 0, m.Float64()*6-3), pick(m, "a", "b", "go"), m.IntN(2) == 0
	for _, r := range trials {
		r.set("x", x).set("y", y).set(flag, value)
	}
}

// sound checks what every pose promises.
func sound(t *testing.T, pose Pose, rig Rig) {
	t.Helper()
	for _, mix := range pose.Layers {
		var sum float64
		for _, s := range pose.Samples[:mix.Count] {
			if sum += float64(s.Weight); !(s.Weight > 0 && s.Time >= 0 && s.Time <= rig.Clips[s.Clip].Duration) {
				t.Fatalf("sample %v", s)
			}
		}
		if pose.Samples = pose.Samples[mix.Count:]; mix.Count > 0 && !(math.Abs(sum-1) < 1e-5) {
			t.Fatalf("weights sum to %v", sum)
		}
	}
}

func TestWeightsSumToOne(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def := m.graph(true)
		def.Layers[0].States[1].SpeedParameter = "y"
		r := try(t, def)
		for range 100 {
			if m.stir(r); m.IntN(10) == 0 {
				r.set(pick(m, "x", "y"), pick(m, math.MaxFloat32, -math.MaxFloat32, math.SmallestNonzeroFloat32))
			}
			pose := must(r.step(pick(m, 0, 0.01, 0.01, 0.1, 0.1, 3600)).Pose(r.c))
			if sound(t, pose, testRig()); len(pose.Samples) == 0 {
				t.Fatal("nothing plays")
			}
		}
	})
}

func TestInterruptedFadeNeverJumps(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		r := try(t, m.graph(true))
		for range 30 {
			m.stir(r)
			before, dropped := r.step(m.Float64()/4).samples(), r.status().Dropped
			check(t, r.GoTo(r.c, 0, pick(m, "A", "B", "C", "D"), 0.5+m.Float64(), 0))
			if r.status().Dropped == dropped {
				r.plays(before...)
			}
		}
	})
}

func TestLongStepEqualsManyShortOnes(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def, total := m.graph(false), 0.5+m.Float64()
		long, short := try(t, def), try(t, def)
		m.stir(long, short)
		var want Status
		exits := -1 // leaving START is not one
		for range 97 {
			last := want
			if want = short.step(total / 97).status(); want.State != last.State || want.Progress < last.Progress {
				exits++
			}
		}
		if exits > maxExits { // a long step stops following them, so compare only what must still hold
			sound(t, must(long.step(total).Pose(long.c)), testRig())
			return
		}
		long.step(total).in(want.State, want.Progress).plays(short.samples()...)
	})
}

func TestFastPathEqualsTheFullStep(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def := m.graph(true)
		fast, full := try(t, def), try(t, def)
		clear(full.fastPlans)
		for range 50 {
			m.stir(fast, full)
			dt := m.Float64() / 4
			want := full.step(dt).status()
			fast.step(dt).in(want.State, want.Progress).plays(full.samples()...)
			if fast.status().Ended != want.Ended {
				t.Fatal("only one has ended")
			}
		}
	})
}

func TestRandomGraphsSurviveSaving(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def := m.graph(true)
		text := must(def.MarshalJSON())
		loaded := must(Decode(text))
		if again := must(loaded.MarshalJSON()); !slices.Equal(text, again) {
			t.Fatalf("%s\nbecame\n%s", text, again)
		}
		a, b := try(t, def), try(t, loaded)
		m.stir(a, b)
		a.step(0.3, 0.7).plays(b.step(0.3, 0.7).samples()...)
	})
}
