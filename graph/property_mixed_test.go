package graph

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

// everything has a blend space below a random machine, and uses every key.
func (m maker) everything(conditions bool) *Definition {
	def := m.graph(conditions)
	l := &def.Layers[0]
	l.FireEvents = pick(m, eventPolicies()...)
	l.States = append(l.States, chained(), State{Name: "P", Tree: picker(), Once: true})
	l.States[0].Resume, l.States[1].Resume = true, m.IntN(2) == 0
	l.States[1].OnLeave = []Action{{Type: pick(m, Rewind, Disable), Clip: "One"}}
	l.States[2].OnEnter = []Action{{Type: EnableRandom, Clips: []string{"One", "Two"}}}
	l.Transitions = append(l.Transitions,
		Transition{From: "A", To: pick(m, "S", "P"), Time: 0.3, Elapsed: 0.1, ExitTime: 0.21},
		Transition{From: "S", To: "P", Time: 0.2, ExitTime: 0.33},
		Transition{From: "P", To: "A", ExitTime: 1, Conditions: []Condition{{Xor: []Condition{{Ended: "One"}, {Not: &Condition{Or: []Condition{{Ended: "Four", Invert: true}}}}}}}})
	def.Layers = []Layer{gait(0).Layers[0], *l, {CodeDriven: true, FireEvents: pick(m, eventPolicies()...), Exclude: Mask{"Leg": {}}}}
	for _, clip := range testRig().Clips {
		def.Events = append(def.Events, markAt(clip.Name, pick(m, 0, 1, m.Float64())*float64(clip.Duration), clip.Name),
			ClipEvent{Clip: clip.Name, Time: m.Float64() * float64(clip.Duration), Kind: ParticleEvent, Payload: "dust"})
	}
	return def
}

func (m maker) gesture(trials ...trial) {
	clip, weight, fade, n := ClipID(m.IntN(5)), pick(m, 0, 1, m.Float32()), pick(m, 0, m.Float64()), m.IntN(3)
	opts := StateOptions{Joint: pick(m, "", "", "Spine"), Once: m.IntN(3) == 0, RootMotion: RootMotion(n + 2)}
	for _, r := range trials {
		r.state(clip, weight, fade, opts).input(weight, 0).set("n", n)
	}
}

// heard lists the last step's events of one layer, with no handles.
func (r trial) heard(layer int) (events []Event) {
	for _, e := range r.Events() {
		if e.Character == r.c && e.Layer == layer {
			e.Character = Character{}
			events = append(events, e)
		}
	}
	return events
}

func TestLongStepFiresWhatShortOnesDo(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def, total := m.everything(false), 1+m.Float64()
		long, short := tryWith(t, def, Options{MachineEvents: true}), tryWith(t, def, Options{MachineEvents: true})
		m.stir(long, short)
		m.gesture(long, short)
		m.gesture(long, short)
		var want [3][]Event
		for range 97 {
			short.step(total / 97)
			for layer := range want {
				want[layer] = append(want[layer], short.heard(layer)...)
			}
		}
		sound(t, must(long.step(total).Pose(long.c)), testRig())
		if began := slices.DeleteFunc(slices.Clone(want[1]), func(e Event) bool { return e.Type != TransitionBegan }); len(began) > maxExits {
			return
		}
		for layer := range want {
			if got := long.heard(layer); !slices.Equal(got, want[layer]) {
				t.Fatalf("layer %d fired\n%v\nwant\n%v", layer, got, want[layer])
			}
		}
		long.plays(short.samples()...)
	})
}

func TestSnapshotReplaysOnAnotherCharacter(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def := m.everything(true)
		loaded := must(Decode(must(def.MarshalJSON())))
		same(t, loaded.Events, def.Events)
		first, second := tryWith(t, def, Options{MachineEvents: true}), tryWith(t, loaded, Options{MachineEvents: true})
		second.c = must(second.Add(CharacterOptions{CycleOffset: 0.3}))
		var saved Snapshot
		for i := range 24 {
			if m.stir(first, second); i%8 == 0 {
				second.state(one, 1, 0, StateOptions{Joint: "Left"}).step(m.Float64())
				check(t, first.PulseTrigger(first.c, must(first.Graph().FindTrigger("go"))))
				check(t, first.Snapshot(first.c, &saved))
				check(t, second.Restore(second.c, &saved))
			}
			m.gesture(first, second)
			must(second.Weights(second.c, 1, nil))
			dt := pick(m, 0, m.Float64(), m.Float64(), 30)
			sound(t, must(first.step(dt).Pose(first.c)), testRig())
			if !slices.Equal(first.samples(), second.step(dt).samples()) || !slices.Equal(first.heard(1), second.heard(1)) {
				t.Fatalf("they part at step %d", i)
			}
		}
	})
}

func TestChangesInMidFadeNeverJump(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		r := tryState(t, State{Name: "S", Tree: picker()}).state(one, 1, 0, StateOptions{})
		for range 20 {
			before := r.step(m.Float64() / 2).samples()
			check(t, r.FadeToState(r.c, ClipID(m.IntN(5)), 0.1+m.Float64(), StateOptions{}))
			r.set("n", m.IntN(3)).step(0).plays(before...)
		}
	})
}

func TestWhatIsAnothersIsRefused(t *testing.T) {
	r, other := try(t, Blend("x", "One")), try(t, Blend("y", "Two"))
	var saved Snapshot
	same(t, errors.Is(r.Restore(r.c, &saved), ErrMismatch), true)
	check(t, other.Snapshot(other.c, &saved))
	same(t, errors.Is(r.Restore(r.c, &saved), ErrMismatch), true)
	same(t, errors.Is(r.SetFloat(r.c, must(other.Graph().FindFloat("y")), 1), ErrParameter), true)
	same(t, errors.Is(r.Remove(other.c), ErrStale), true)
}

func TestMixedCrowdOnAnyThreadsAllocatesNothing(t *testing.T) {
	def := heavy()
	def.Layers[0].States = append(def.Layers[0].States, State{Name: "P", Tree: picker()})
	def.Layers[0].States[0].RootMotion, def.Layers[0].States[2].RootMotion = TravelAndTurn, Travel
	def.Layers = append(gait(0.2).Layers, def.Layers...)
	def.Events = []ClipEvent{markAt("One", 0.5, "1"), markAt("Two", 1, "2")}
	run := func(threads int) (samples []Sample, events []Event, deltas []RootDelta) {
		a := must(NewAnimator(must(Compile(def)), testRig(), Options{Threads: threads, MachineEvents: true}))
		for i := range 2100 {
			check(t, a.GoTo(must(a.Add(CharacterOptions{CycleOffset: float32(i) / 97})), 1, []string{"Move", "P"}[i%2], 0, 0))
		}
		axis, calls := []AxisClip{{one, 0}, {two, 1}}, 0
		a.OnUpdate(func(c Character, _ float64) {
			calls++ // the race detector would see a worker here
			_ = a.BlendAlong(c, axis, float32(c.Slot()%5)/4, 0.2, StateOptions{Sync: true, RootMotion: Travel})
			_ = a.SetState(c, half, 1, 0.1, StateOptions{Joint: "Spine"})
		})
		check(t, a.SetInputFunc(0, func(c Character) (x, y float32) { return float32(c.Slot()%3) / 2, 0 }))
		for _, dt := range []float64{4, 4, 0.3} {
			check(t, a.Step(dt))
			deltas = append(deltas, a.deltas...)
			for _, e := range a.Events() {
				e.Character.generation = 0
				events = append(events, e)
			}
		}
		for slot := range a.Slots() {
			c, _ := a.At(slot)
			pose, _ := a.Pose(c)
			samples = append(samples, pose.Samples...)
		}
		same(t, calls, 3*a.Len())
		same(t, testing.AllocsPerRun(10, func() { _, _ = a.Step(0.1), a.Events() }), 0.0)
		return samples, events, deltas
	}
	samples, events, deltas := run(1)
	moreSamples, moreEvents, moreDeltas := run(3)
	same(t, deltas[0] != RootDelta{} && slices.Equal(deltas, moreDeltas), true)
	same(t, len(events) > 0 && slices.Equal(events, moreEvents) && slices.Equal(samples, moreSamples), true)
}

func TestLargeGraphFiresEveryEvent(t *testing.T) {
	wide := &Node{Type: TreeBlend}
	for range 64 {
		wide.Children = append(wide.Children, Node{Name: "One"})
	}
	def := marked(&Definition{}, markAt("One", 0.5, "1"))
	for range 16 {
		l := Layer{FireEvents: FireWeighted, States: []State{{Name: "Wide", Tree: wide, Resume: true}}}
		for i := range 63 {
			l.States = append(l.States, State{Name: strconv.Itoa(i), Clip: "Two", Resume: true})
		}
		def.Layers = append(def.Layers, l)
	}
	r := try(t, def).step(2)
	same(t, []int{len(r.samples()), len(r.Events())}, []int{16 * 64, 2 * 16 * 64})
}

func TestSavedFileHasOrdinaryPermissions(t *testing.T) {
	plain, saved := filepath.Join(t.TempDir(), "plain"), filepath.Join(t.TempDir(), "saved")
	check(t, os.WriteFile(plain, nil, 0o666))
	def := gait(0.5)
	def.Layers[0].Space.RootMotion = InPlace
	def.Layers = append(def.Layers, Layer{States: []State{chained()}, BlendType: Additive, ReferenceClip: "One", ReferenceTime: 0.5})
	check(t, def.Save(saved))
	same(t, must(os.Stat(saved)).Mode(), must(os.Stat(plain)).Mode())
	same(t, must(Load(saved)), def)
}
