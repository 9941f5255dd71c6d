package graph

import (
	"slices"
	"strings"
	"testing"
)

// withSecondKeys adds what version 2 of the file has to the last machine of a graph.
func (m maker) withSecondKeys(def *Definition) *Definition {
	l := &def.Layers[min(1, len(def.Layers)-1)]
	l.WeightParameter = pick(m, "", "x")
	l.States[3].Empty = m.IntN(2) == 0
	l.States[2].Tree = inStep("Two", "One", "Four").Tree
	for i := range l.Transitions {
		t := &l.Transitions[i]
		t.Curve, t.EveryCycle, t.SyncMarkers = pick(m, curves()...), m.IntN(2) == 0, m.IntN(4) == 0
	}
	return footed(def)
}

// grouped moves two states of a graph into nested sub-machines, which must change nothing but their names.
func grouped(def *Definition) *Definition {
	def = def.Clone()
	l := &def.Layers[min(1, len(def.Layers)-1)]
	inner := State{Name: "In", States: []State{l.States[2]}}
	l.States = slices.Replace(l.States, 1, 3, State{Name: "Out", States: []State{l.States[1], inner}})
	for i := range l.Transitions {
		for _, end := range []*string{&l.Transitions[i].From, &l.Transitions[i].To} {
			follow(end, "B", "Out/B")
			follow(end, "C", "Out/In/C")
		}
	}
	return def
}

func TestGroupingStatesChangesOnlyTheirNames(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def := m.withSecondKeys(m.moving(m.everything(true), Travel, ClimbAndTurn, InPlace))
		flat, nested := try(t, def), try(t, must(Decode(must(grouped(def).MarshalJSON()))))
		for i := range 30 {
			m.stir(flat, nested)
			m.gesture(flat, nested)
			if i%10 == 9 {
				check(t, nested.load(nested.saved()))
			}
			dt := pick(m, 0, 0.1, m.Float64(), 20)
			if !slices.Equal(flat.step(dt).samples(), nested.step(dt).samples()) || flat.delta() != nested.delta() || !slices.Equal(flat.heard(1), nested.heard(1)) {
				t.Fatalf("they part at step %d", i)
			}
			same(t, strings.HasSuffix(must(nested.Status(nested.c, 1)).State, must(flat.Status(flat.c, 1)).State), true)
		}
	})
}

func TestLongStepEqualsShortOnesWithSecondKeys(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def, total := grouped(m.withSecondKeys(m.moving(m.graph(false), Travel))), 0.5+m.Float64()
		long, short := tryWith(t, def, Options{MachineEvents: true}), try(t, def)
		m.stir(long, short)
		got, want := long.walk(total, 1), short.walk(total, 97)
		if len(long.Events()) < 5*maxExits {
			long.in(short.status().State, short.status().Progress).plays(short.samples()...)
			if apart(got, want) > 1e-3 { // the two sum a fade's travel over different slices
				t.Fatalf("moved %v, want %v", got, want)
			}
		}
	})
}

func TestFastPathEqualsTheFullStepWithSecondKeys(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def := grouped(m.withSecondKeys(m.moving(m.everything(true), Travel, TravelAndTurn, Climb, Pinned)))
		fast, full := lunging(t, def), lunging(t, def)
		clear(full.fastPlans)
		for range 50 {
			m.stir(fast, full)
			dt := m.Float64() / 4
			d := full.step(dt).delta()
			fast.step(dt).plays(full.samples()...).moved(d.X, d.Z, d.Turn)
			same(t, must(fast.Pose(fast.c)).Layers, must(full.Pose(full.c)).Layers)
			same(t, slices.Equal(fast.heard(1), full.heard(1)), true)
		}
	})
}

func TestSecondKeysAllocateNothing(t *testing.T) {
	r := secondFormats(t)
	trigger := must(r.Graph().FindTrigger("go"))
	frame := func() { _, _, _ = r.SetTrigger(r.c, trigger, true), r.Step(0.7), r.Events() }
	for range 100 {
		frame()
	}
	same(t, testing.AllocsPerRun(1, func() {
		for range 100 {
			frame()
		}
	}), 0.0)
}
