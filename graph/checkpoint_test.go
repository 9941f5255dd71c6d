package graph

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testenv"
)

// churn makes seeded calls on random characters, and returns what each step shows.
func churn(t *testing.T, a *Animator, seed uint64, step func(dt float64)) string {
	var log strings.Builder
	m := maker{rand.New(rand.NewPCG(seed, 3))}
	for range 40 {
		c, present := a.At(m.IntN(a.Slots() + 1))
		r := trial{t, a, c}
		switch choice := m.IntN(10); {
		case !present:
			fmt.Fprintln(&log, must(a.Add(CharacterOptions{CycleOffset: m.Float32()})))
		case choice == 0:
			check(t, a.Remove(c))
		case choice == 1:
			m.gesture(r)
		case choice == 2:
			check(t, a.PulseTrigger(c, must(a.Graph().FindTrigger("go"))))
		case choice == 3:
			check(t, a.GoTo(c, 1, pick(m, "A", "P"), m.Float64(), 0))
			check(t, a.SetLayerWeight(c, 1, m.Float32(), m.Float64()))
		case choice == 4:
			check(t, a.Rebind(c, pick(m, a.Graph().Paths()...), ClipID(m.IntN(5))))
			check(t, a.SetBaseClip(c, ClipID(m.IntN(5)), Travel))
		case choice < 7:
			m.stir(r)
		default:
			step(m.Float64() / 2)
			log.WriteString(shown(a))
		}
	}
	return log.String()
}

func shown(a *Animator) string {
	var out strings.Builder
	fmt.Fprintln(&out, a.Len(), a.Slots(), a.Events())
	for c := range a.All() {
		pose := must(a.Pose(c))
		fmt.Fprintln(&out, c, pose.Samples, must(a.RootDelta(c)), must(a.Status(c, 1)))
		for _, layer := range pose.Layers {
			fmt.Fprintln(&out, layer.Weight, layer.Count, pose.Blendings[layer.Blending].Mask)
		}
	}
	return out.String()
}

func sameLines(t *testing.T, what, have, want string) {
	t.Helper()
	for haves, wants := strings.Split(have+"\nend", "\n"), strings.Split(want+"\nend", "\n"); len(wants) > 0; haves, wants = haves[1:], wants[1:] {
		if haves[0] != wants[0] {
			t.Fatalf("%s:\nhave %s\nwant %s", what, haves[0], wants[0])
		}
	}
}

func TestCheckpointReplaysInMemoryAndFromBytes(t *testing.T) {
	someSeeds(t, 50, func(t *testing.T, m maker) {
		def := m.everything(true)
		a, other := tryWith(t, def, Options{MachineEvents: true}), tryWith(t, def, Options{MachineEvents: true})
		other.state(one, 1, 0, StateOptions{Joint: "Left"}) // so that it numbers its blendings otherwise
		play := func(r trial, seed uint64) string { return churn(t, r.Animator, seed, func(dt float64) { r.step(dt) }) }
		seed := m.Uint64()
		play(a, m.Uint64())
		var saved, loaded Checkpoint
		check(t, saved.Save(a.Animator))
		then, after := shown(a.Animator), play(a, seed)
		check(t, loaded.UnmarshalBinary(must(saved.MarshalBinary())))
		for i, way := range []struct {
			from *Checkpoint
			onto trial
		}{{&saved, a}, {&loaded, other}, {&saved, other}, {&saved, a}} {
			check(t, way.from.Restore(way.onto.Animator))
			sameLines(t, fmt.Sprint("restored ", i), shown(way.onto.Animator), then)
			sameLines(t, fmt.Sprint("replayed ", i), play(way.onto, seed), after)
			play(way.onto, m.Uint64())
		}
	})
}

func TestMadeUpCheckpointIsRefusedOrSteps(t *testing.T) {
	someSeeds(t, 50, func(t *testing.T, m maker) {
		r := tryWith(t, m.everything(true), Options{MachineEvents: true})
		churn(t, r.Animator, m.Uint64(), func(dt float64) { r.step(dt) })
		var saved, loaded Checkpoint
		check(t, saved.Save(r.Animator))
		good := must(saved.MarshalBinary())
		for range 4 {
			data, end := slices.Clone(good), len(good)-crc32.Size
			data[10+m.IntN(end-10)] = pick(m, 0, 1, 0x7f, 0xff, byte(m.Uint32()))
			check(t, loaded.UnmarshalBinary(binary.LittleEndian.AppendUint32(data[:end], crc32.ChecksumIEEE(data[:end]))))
			if err := loaded.Restore(r.Animator); err != nil {
				same(t, errors.Is(err, ErrDamaged) || errors.Is(err, ErrMismatch), true)
				continue
			}
			r.Events()
			must(r.Add(CharacterOptions{}))
			r.step(0.3).Events()
		}
	})
}

func TestSteppingEachAloneEqualsAStepOfAll(t *testing.T) {
	someSeeds(t, 50, func(t *testing.T, m maker) {
		def := m.everything(true)
		a, whole := tryWith(t, def, Options{MachineEvents: true}), tryWith(t, def, Options{MachineEvents: true})
		churn(t, a.Animator, m.Uint64(), func(dt float64) {
			var before Checkpoint
			check(t, before.Save(a.Animator))
			check(t, before.Restore(whole.Animator))
			whole.step(dt)
			for c := range a.All() {
				check(t, a.StepOne(c, dt))
				own := slices.DeleteFunc(slices.Clone(whole.Events()), func(e Event) bool { return e.Character != c })
				sameLines(t, "events", fmt.Sprint(a.Events()), fmt.Sprint(own))
				for other := range a.All() {
					want := RootDelta{}
					if other == c {
						want = must(whole.RootDelta(c))
					}
					if have := must(a.RootDelta(other)); have != want {
						t.Fatalf("%v moved by %v in a step of %v, want %v", other, have, c, want)
					}
				}
			}
			for c := range a.All() {
				var have, want Snapshot
				check(t, errors.Join(a.Snapshot(c, &have), whole.Snapshot(c, &want)))
				same(t, slices.Equal(must(have.MarshalBinary()), must(want.MarshalBinary())), true)
				same(t, slices.Equal(must(a.Pose(c)).Samples, must(whole.Pose(c)).Samples), true)
			}
		})
	})
}

func TestStepOneCallsHooksForItsCharacterAndAllocatesNothing(t *testing.T) {
	a, characters, _ := crowd(heavy(), 600, 1)
	hero, calls := characters[300], 0
	var saved Checkpoint
	check(t, saved.Save(a))
	remove := a.OnUpdate(func(c Character, _ float64) {
		calls++
		same(t, c == hero, true)
		same(t, a.StepOne(c, 0) != nil && saved.Save(a) != nil && saved.Restore(a) != nil, true)
	})
	check(t, a.StepOne(hero, 0.1))
	remove()
	same(t, calls, 1)
	same(t, a.StepOne(hero, -1) != nil && errors.Is(a.StepOne(Character{}, 1), ErrStale), true)
	steps := func() {
		for range 1000 {
			check(t, a.StepOne(hero, 0.01))
		}
	}
	same(t, testing.AllocsPerRun(1, steps), 0.0)
}

func TestHandlesIssuedAfterACheckpointGoStaleAndComeAgain(t *testing.T) {
	a, characters, _ := crowd(heavy(), 250, 1)
	var saved Checkpoint
	check(t, saved.Save(a))
	grow := func() (added []Character) {
		check(t, a.Remove(characters[7]))
		for range 300 { // into other chunks
			added = append(added, must(a.Add(CharacterOptions{})))
		}
		check(t, a.Step(1))
		return added
	}
	added, want := grow(), shown(a)
	check(t, saved.Restore(a))
	same(t, []bool{a.Has(characters[7]), slices.ContainsFunc(added, a.Has)}, []bool{true, false})
	same(t, slices.Equal(grow(), added), true)
	sameLines(t, "replayed", shown(a), want)
}

func TestHandlesSurviveAGamesOwnFile(t *testing.T) {
	_, characters, _ := crowd(heavy(), 2, 1)
	health := map[Character]Character{characters[1]: characters[0], {}: {}}
	var read map[Character]Character
	check(t, json.Unmarshal(must(json.Marshal(health)), &read))
	same(t, maps.Equal(read, health), true)
	var c Character
	check(t, c.UnmarshalBinary(must(characters[1].MarshalBinary())))
	for _, text := range []string{"", "1", "1:", "-1:1", "1:2147483649", "16777216:1", "1:1:1"} {
		same(t, errors.Is(c.UnmarshalText([]byte(text)), ErrDamaged), true)
	}
	same(t, errors.Is(c.UnmarshalBinary([]byte{1}), ErrDamaged), true)
	same(t, c == characters[1], true)
}

// A field that is added to one of these needs a place in a checkpoint, in memory and as bytes, or a reason here.
func TestCheckpointsKnowEveryField(t *testing.T) {
	testenv.KnowsFields[Animator](t, map[string]string{
		"saved":              "characters parameters layerStates layerFades histories disabled travels deltas chunks free rebound pulses codeStates queue firstGeneration",
		"set by restoring":   "turnoverRef turnover steppedAlone",
		"set-up":             "graph binding fastPlans width named firstID triggers hooks inputs identity version1 noCodeStates",
		"used within a call": "spare axis pool inHook",
	})
	testenv.KnowsFields[binding](t, map[string]string{
		"set-up":    "rig clips unbound events clipEvents newlyMarked standIns durations strides layerBlendings markerBinding",
		"only grow": "blendings namedJoints jointBlendings",
	})
	testenv.KnowsFields[chunk](t, map[string]string{"saved": "characters output replaced events numbers resumable"})
	testenv.KnowsFields[eventQueue](t, map[string]string{"saved": "waiting early", "set-up": "machines", "worked out anew": "room events"})
	testenv.KnowsFields[codeStates](t, map[string]string{"saved": "states base count hasBase"})
	testenv.KnowsFields[layerFades](t, map[string]string{"saved if fadesInUse": "crossfade weight dropped"})
}
