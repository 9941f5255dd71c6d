package graph

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

// The files in testdata were written by the first release. Later ones must open them as they are.
func everyKey(t testing.TB) trial {
	r := try(t, must(Load("testdata/every-key-v1.json")))
	r.queue.machines = true
	return r
}

// eventful brings a character of everyKey to the state in state-v1.bin.
func (r trial) eventful() trial {
	r.c = must(r.Add(CharacterOptions{CycleOffset: 0.125, Seed: 7}))
	check(r.t, r.SetBaseClip(r.c, one, Travel))
	check(r.t, r.Rebind(r.c, "In", four))
	check(r.t, r.SetSpeed(r.c, 0.5))
	r.state(two, 0.5, 2, StateOptions{RootMotion: Travel}).state(half, 1, 1, StateOptions{Joint: "Right", Once: true})
	r.step(1).set("go", true).set("x", 0.75).step(0.25).set("n", 0)
	check(r.t, r.SetLayerWeight(r.c, 3, 0.25, 1))
	check(r.t, r.step(0.25).PulseTrigger(r.c, must(r.Graph().FindTrigger("go"))))
	return r
}

func (r trial) saved() []byte {
	var s Snapshot
	check(r.t, r.Snapshot(r.c, &s))
	return must(s.MarshalBinary())
}

func (r trial) load(data []byte) error {
	var s Snapshot
	if err := s.UnmarshalBinary(data); err != nil {
		return err
	}
	return r.Restore(r.c, &s)
}

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func TestFirstGraphFormatOpensWithEveryKey(t *testing.T) {
	same(t, len(everyKey(t).Graph().Warnings()), 0)
	text := must(os.ReadFile("testdata/every-key-v1.json"))
	checkSchema(t, map[string][]byte{"every key": text})
	for name, r := range schemaRecords() {
		if isVersion2Record(name) {
			continue
		}
		fields, _ := r.fields()
		for _, f := range fields {
			if !f.isVersion2() && !strings.Contains(string(text), `"`+f.key+`":`) {
				t.Errorf("no file in testdata has the key %q", f.key)
			}
		}
	}
}

func TestFirstSavedStateOpens(t *testing.T) {
	live, loaded := everyKey(t).eventful(), everyKey(t)
	check(t, loaded.load(must(os.ReadFile("testdata/state-v1.bin"))))
	for range 20 {
		loaded.step(0.4).plays(live.step(0.4).samples()...)
		d := live.delta()
		loaded.moved(d.X, d.Z, d.Turn)
		same(t, slices.Equal(loaded.heard(1), live.heard(1)), true)
	}
}

func TestSavedStateReplaysBitForBit(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def := m.moving(m.everything(true), Travel, TravelAndTurn, InPlace)
		first := tryWith(t, def, Options{MachineEvents: true})
		for range 12 {
			m.stir(first)
			check(t, first.GoTo(first.c, 1, pick(m, "A", "B", "S", "P"), pick(m, 0.5, 9, 9), 0))
			check(t, first.SetLayerWeight(first.c, 2, m.Float32(), m.Float64()))
			second := tryWith(t, def, Options{MachineEvents: true})
			check(t, second.load(first.step(pick(m, 0, 0.1)).saved()))
			same(t, slices.Equal(first.saved(), second.saved()), true)
			m.gesture(first, second)
			dt := pick(m, 0, 0.2, 0.2, m.Float64(), 30)
			if !slices.Equal(first.step(dt).samples(), second.step(dt).samples()) || first.delta() != second.delta() {
				t.Fatal("they part")
			}
			for layer := range 3 {
				same(t, slices.Equal(first.heard(layer), second.heard(layer)), true)
			}
		}
	})
}

func TestDamagedStateIsRefused(t *testing.T) {
	r := everyKey(t).eventful()
	data := r.saved()
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		for _, bad := range [][]byte{flipped, data[:i], sealed(data[:min(i, len(data)-5)]), sealed(data)} {
			if err := r.load(bad); !errors.Is(err, ErrDamaged) {
				t.Fatalf("at byte %d: got %v", i, err)
			}
		}
	}
	same(t, r.saved(), data)
	data[len(stateSignature)]++
	if err := r.load(sealed(data[:len(data)-4])); err == nil || !strings.Contains(err.Error(), "version 3") {
		t.Errorf("got %v", err)
	}
	if _, err := new(Snapshot).MarshalBinary(); err == nil {
		t.Error("an empty snapshot was saved")
	}
}

func TestStateOfAnotherGraphOrModelIsRefused(t *testing.T) {
	data := everyKey(t).eventful().saved()
	for name, change := range map[string]func(*Definition, *Rig){
		"fade time": func(d *Definition, _ *Rig) { d.Layers[1].Transitions[1].Time = 2 },
		"clip":      func(d *Definition, _ *Rig) { d.Layers[2].States[0].Clip = "One" },
		"speed":     func(d *Definition, _ *Rig) { d.Layers[1].States[0].Speed = nil },
		"duration":  func(_ *Definition, r *Rig) { r.Clips[one].Duration = 1.5 },
		"joint":     func(_ *Definition, r *Rig) { r.Joints[6].Name = "Tail" },
	} {
		def, rig := must(Load("testdata/every-key-v1.json")), testRig()
		change(def, &rig)
		a := must(NewAnimator(must(Compile(def)), rig, Options{}))
		if err := (trial{t, a, must(a.Add(CharacterOptions{}))}).load(data); !errors.Is(err, ErrMismatch) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// survives gives bytes a good checksum and, if they are accepted, plays on from them.
func survives(t *testing.T, r trial, body []byte) {
	r.t = t
	var s Snapshot
	if s.UnmarshalBinary(sealed(body)) != nil || r.RestoreByName(r.c, &s) != nil {
		return
	}
	for _, dt := range []float64{0, 0.1, 0.7, 40} {
		sound(t, must(r.step(dt).Pose(r.c)), testRig())
		for layer, mix := range must(r.Pose(r.c)).Layers {
			if d := r.delta(); !upTo(1, float64(mix.Weight)) || (d.X+d.Z+d.Turn)*0 != 0 {
				t.Fatalf("layer %d weighs %v, and the delta is %v", layer, mix.Weight, d)
			}
		}
		for layer := range r.Graph().Layers() {
			must(r.Status(r.c, layer))
			r.heard(layer)
		}
		check(t, r.GoTo(r.c, 1, "Move", 1, 0))
	}
}

func TestCraftedStateIsRefusedOrHarmless(t *testing.T) {
	r := everyKey(t).eventful()
	patches := [][]byte{{0}, {1}, {3}, {8}, {0xff}, {0xff, 0xff}}
	for _, x := range []float64{math.NaN(), -1, 0, 0.5, 3, 5e-324, 1e9, greatest} {
		patches = append(patches, binary.LittleEndian.AppendUint64(nil, math.Float64bits(x)))
	}
	for _, data := range [][]byte{r.saved(), must(os.ReadFile("testdata/state-v1.bin"))} {
		data = data[:len(data)-4]
		for i := stateHeader; i < len(data); i++ {
			for _, patch := range patches {
				body := slices.Clone(data)
				copy(body[i:], patch)
				survives(t, r, body)
			}
		}
	}
}

func FuzzSavedState(f *testing.F) {
	r, first := everyKey(f).eventful(), must(os.ReadFile("testdata/state-v1.bin"))
	f.Add(first[:len(first)-4])
	for range 10 {
		data := r.saved()
		f.Add(data[:len(data)-4])
		check(f, r.step(0.1).GoTo(r.c, 1, "Act", 5, 0))
	}
	f.Fuzz(func(t *testing.T, body []byte) { survives(t, r, body) })
}
