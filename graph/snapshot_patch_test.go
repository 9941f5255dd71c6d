package graph

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
)

// patched returns a character of everyKey's graph and model, after a change to them.
func patched(t *testing.T, change func(*Definition, *Rig)) trial {
	def, rig := must(Load("testdata/every-key-v1.json")), testRig()
	change(def, &rig)
	a := must(NewAnimator(must(Compile(def)), rig, Options{MachineEvents: true}))
	return trial{t, a, must(a.Add(CharacterOptions{}))}
}

func decoded(data []byte) *Snapshot {
	var s Snapshot
	return must(&s, s.UnmarshalBinary(data))
}

// byClipName lists what a character plays in a way that clips' numbers do not matter to.
func (r trial) byClipName() (samples []Sample) {
	for _, s := range r.samples() {
		s.Clip = must(testRig().FindClip(r.rig.Clips[s.Clip].Name))
		samples = append(samples, s)
	}
	return samples
}

func addHat(_ *Definition, r *Rig) {
	r.Joints, r.MeshJoints = append(r.Joints, Joint{"Hat", 1}), r.MeshJoints+1
}

func TestSavedStateSurvivesAPatch(t *testing.T) {
	for name, change := range map[string]func(*Definition, *Rig){
		"a clip added first": func(_ *Definition, r *Rig) { r.Clips = slices.Insert(r.Clips, 0, Clip{Name: "New", Duration: 3}) },
		"a joint added among the others": func(_ *Definition, r *Rig) {
			r.Joints = []Joint{{"Hips", -1}, {"Tail", 0}, {"Spine", 0}, {"Left", 2}, {"Hand", 3}, {"Right", 2}, {"Hand", 5}, {"Leg", 0}}
		},
		"a parameter added first": func(d *Definition, _ *Rig) {
			d.Parameters = slices.Insert(d.Parameters, 0, Parameter{Name: "new", Type: Float, Value: 3})
		},
		"states, transitions and a layer added": func(d *Definition, _ *Rig) {
			l := &d.Layers[1]
			l.States = slices.Insert(l.States, 0, State{Name: "New", Tree: picker(), Resume: true})
			l.States[0].Tree.Parameter = "n"
			l.Transitions = slices.Insert(l.Transitions, 0, Transition{From: "New", To: "Move", ExitTime: 1})
			d.Layers = append(d.Layers, Layer{Name: "Added"})
		},
	} {
		t.Run(name, func(t *testing.T) {
			var taken Snapshot
			check(t, everyKey(t).eventful().snapshot(&taken))
			for _, from := range []*Snapshot{&taken, decoded(must(taken.MarshalBinary()))} {
				live, r := everyKey(t).eventful(), patched(t, change)
				if err := r.Restore(r.c, from); !errors.Is(err, ErrMismatch) {
					t.Fatalf("Restore gave %v", err)
				}
				check(t, r.RestoreByName(r.c, from))
				same(t, must(r.Status(r.c, 1)).Transition, must(live.Status(live.c, 1)).Transition)
				for range 20 {
					live.step(0.2).plays(r.step(0.2).byClipName()...)
					same(t, r.delta(), live.delta())
				}
			}
		})
	}
}

func (r trial) snapshot(into *Snapshot) error { return r.Snapshot(r.c, into) }

// across plays one graph, and restores its state onto another.
func across(t *testing.T, from trial, def *Definition) trial {
	r := try(t, def)
	check(t, r.RestoreByName(r.c, decoded(from.saved())))
	return r
}

func TestRunningFadeKeepsItsLengthThroughAPatch(t *testing.T) {
	def := func(fade float64) *Definition {
		return machine(named("Four", "Two"),
			Transition{From: "Four", To: "Two", Time: fade, Conditions: when("a")}, Transition{From: "Two", To: "Four", Time: fade, Conditions: when("b")})
	}
	across(t, try(t, def(1)).step(0).set("a", true).step(0.25), def(0.1)).
		step(0.25).plays(sample(four, 0.5, 0.5), sample(two, 0.5, 0.5)).
		step(0.5).set("a", false).set("b", true).step(0.05).plays(sample(two, 1.05, 0.5), sample(four, 0.05, 0.5))
}

func TestTreesKeepTheirMemoryThroughAPatch(t *testing.T) {
	direct := func(clips ...string) *Definition {
		tree := &Node{Type: TreeDirect, Unsynced: true}
		for _, clip := range clips {
			tree.Children, tree.Parameters = append(tree.Children, at(clip)), append(tree.Parameters, map[bool]string{true: "y", false: "x"}[clip == "Two"])
		}
		return define([]State{{Name: "S", Tree: tree}})
	}
	r := try(t, direct("One", "Two", "Four")).set("x", 1).set("y", 2).step(0.5).set("x", 0).set("y", 0)
	across(t, r, direct("Half", "Four", "Two", "One")).plays(sample(one, 0.5, 0.25), sample(two, 0.5, 0.5), sample(four, 0.5, 0.25))
	across(t, r, direct("Two", "Four")).plays(sample(two, 0.5, 2.0/3), sample(four, 0.5, 1.0/3))

	slower := picker()
	slower.Children[1].BlendTime = 100
	settled := tryState(t, State{Name: "S", Tree: picker()}).step(0).set("n", 1).step(1.5)
	across(t, settled, define([]State{{Name: "S", Tree: slower}})).plays(settled.samples()...)

	forward := tryState(t, State{Name: "Four"}).step(1)
	across(t, forward, define([]State{{Name: "Four", Speed: new(-1.0)}})).plays(sample(four, 1, 1)).step(0.25).plays(sample(four, 0.75, 1))
}

func TestWhatIsGoneAndNotPlayingIsForgotten(t *testing.T) {
	def := machine([]State{{Name: "One", Resume: true}, {Name: "Two"}}, Transition{From: "One", To: "Two", Conditions: when("a")})
	def.Layers = append(def.Layers, Layer{Name: "Unseen", Weight: new(0.0), States: named("Half")})
	r := try(t, def).set("x", 0.5).set("y", 2)
	check(t, r.Rebind(r.c, "One", four))
	smaller := define(named("Two"))
	smaller.Parameters = []Parameter{{Name: "x", Type: Int, Value: 7}, {Name: "y", Type: Int}}
	r = across(t, r.step(0.1).set("a", true).step(0.5), smaller).plays(sample(two, 0.5, 1))
	same(t, []any{r.status().Previous, must(r.Get(r.c, "x")), must(r.Get(r.c, "y"))}, []any{"", int32(7), int32(2)})
}

func TestWhatIsGoneAndPlayingIsNamed(t *testing.T) {
	def := func() *Definition {
		return machine(named("One", "Two"), Transition{From: "One", To: "Two", Time: 9, ExitTime: 0.5})
	}
	r := try(t, def()).state(half, 1, 0, StateOptions{Joint: "Leg"}).step(1)
	for want, change := range map[string]func(*Definition, *Rig){
		`no state "One"`:  func(d *Definition, _ *Rig) { check(t, d.Layers[0].RenameState("One", "First")) },
		`no state "Two"`:  func(d *Definition, _ *Rig) { check(t, d.Layers[0].RemoveState("Two")) },
		`no layer "Base"`: func(d *Definition, _ *Rig) { d.Layers[0].Name = "Legs" },
		`no clip "Half"`:  func(_ *Definition, r *Rig) { r.Clips[half].Name = "Third" },
		`no joint "Leg"`:  func(_ *Definition, r *Rig) { r.Joints = r.Joints[:6] },
	} {
		d, rig := def(), testRig()
		change(d, &rig)
		a := must(NewAnimator(must(Compile(d)), rig, Options{}))
		other := trial{t, a, must(a.Add(CharacterOptions{}))}.step(0.25)
		before := other.saved()
		if err := a.RestoreByName(other.c, decoded(r.saved())); !errors.Is(err, ErrMismatch) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		same(t, other.saved(), before)
	}
}

func TestClipsOfOneNameAreKnownByTheirFiles(t *testing.T) {
	with := func(files ...string) trial {
		var rig Rig
		for _, file := range files {
			rig.Clips = append(rig.Clips, Clip{Name: "take", File: file, Duration: 1})
		}
		a := must(NewAnimator(nil, rig, Options{}))
		return trial{t, a, must(a.Add(CharacterOptions{}))}
	}
	saved := decoded(with("walk", "run").state(1, 1, 0, StateOptions{}).step(0.5).saved())
	r := with("jump", "walk", "run")
	check(t, r.RestoreByName(r.c, saved))
	r.plays(sample(2, 0.5, 1))
	if r = with("walk"); !strings.Contains(r.RestoreByName(r.c, saved).Error(), `from "run"`) {
		t.Error("the missing file was not named")
	}
}

func TestAddedMeshesNeverMakeAMismatch(t *testing.T) {
	hatted := patched(t, addHat).eventful()
	hatted.state(one, 1, 0, StateOptions{Joint: "Hat"})
	var taken Snapshot
	check(t, hatted.snapshot(&taken))
	for name, from := range map[string]*Snapshot{
		"version 1": decoded(must(os.ReadFile("testdata/state-v1.bin"))), "bare": decoded(everyKey(t).eventful().saved()),
		"in a hat": &taken, "in a hat, from bytes": decoded(hatted.saved()),
	} {
		r := patched(t, func(_ *Definition, r *Rig) {
			r.Joints, r.MeshJoints = append(r.Joints, Joint{"Cape", 1}, Joint{"Hem", 7}), 2
		})
		if err := r.Restore(r.c, from); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		r.step(0.3).plays(everyKey(t).eventful().step(0.3).samples()...)
	}
}

func TestFirstVersionFitsOnlyItsOwnGraph(t *testing.T) {
	data := must(os.ReadFile("testdata/state-v1.bin"))
	r := patched(t, func(d *Definition, _ *Rig) { d.Layers[1].Transitions[1].Time = 2 })
	same(t, errors.Is(r.RestoreByName(r.c, decoded(data)), ErrMismatch), true)
	same(t, must(decoded(data).MarshalBinary()), data)
}

func TestRollbackAllocatesNothing(t *testing.T) {
	r := everyKey(t).eventful()
	var s Snapshot
	cycle := func() { _, _, _ = r.snapshot(&s), r.Step(0.3), r.Restore(r.c, &s) }
	for range 2 * chunkSize {
		cycle()
	}
	same(t, testing.AllocsPerRun(20, cycle), 0.0)
}

func TestInspectionChangesNothing(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def := m.everything(true)
		def.Layers[1].States[0].SpeedParameter = "y"
		r := try(t, def)
		for range 10 {
			m.stir(r)
			m.gesture(r)
			before := r.saved()
			must(r.Weights(r.c, 1, nil))
			must(r.Space(r.c, 0))
			check(t, r.load(before))
			if !bytes.Equal(r.saved(), before) {
				t.Fatal("the state changed")
			}
			check(t, r.step(m.Float64()).GoTo(r.c, 1, pick(m, "A", "S", "P"), m.Float64(), 0))
		}
	})
}
