package scene_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/limits"
	"github.com/throng/throng/scene"
)

// A sighting is what the process that saved the fixture saw of a character, then and a step later.
type sighting struct {
	Joints  [2][]mgl32.Vec3
	Smile   float32
	Tint    [3]float32
	Outfit  int
	Outline float32
}

func (w *world) sightings(t *testing.T) []map[graph.Character]*sighting {
	all := []map[graph.Character]*sighting{{}, {}}
	for moment := range 2 {
		for i, crowd := range w.crowds {
			for c := range crowd.All() {
				if look := must(crowd.Look(c)); moment == 0 {
					all[i][c] = &sighting{Smile: must(crowd.MorphWeight(c, 0)), Tint: tintOf(crowd, c), Outfit: slices.Index(w.outfits, look.Outfit), Outline: look.Outline}
				}
				for _, name := range []string{"Hips", "leftHand", "rightFoot", "Head"} {
					m, _ := crowd.JointTransform(c, must(crowd.Model().FindJoint(name))) // zero for one whose carrier has gone
					all[i][c].Joints[moment] = append(all[i][c].Joints[moment], m.Mul4x1(mgl32.Vec4{0.5, 0.5, 0.5, 1}).Vec3())
				}
			}
		}
		for _, crowd := range w.crowds {
			succeeds(t, crowd.Step(0.1))
			crowd.ApplyRootMotion()
		}
	}
	return all
}

// The fixtures stand for a user's saved game, so they are never edited or made again.
func TestACheckpointOfVersion1Opens(t *testing.T) {
	w := newWorld(figure())
	succeeds(t, w.load(must(os.ReadFile("testdata/checkpoint-v1.bin"))))
	var want []map[graph.Character]*sighting
	succeeds(t, json.Unmarshal(must(os.ReadFile("testdata/checkpoint-v1.json")), &want))
	for i, crowd := range w.sightings(t) {
		if len(crowd) != len(want[i]) || len(crowd) == 0 {
			t.Fatalf("crowd %d has %d characters, want %d", i, len(crowd), len(want[i]))
		}
		for c, then := range want[i] {
			now := crowd[c]
			if now == nil || now.Tint != then.Tint || now.Outfit != then.Outfit || now.Outline != then.Outline || mgl32.Abs(now.Smile-then.Smile) > 1e-5 {
				t.Fatalf("%v is %v, want %v", c, now, then)
			}
			for moment, joints := range then.Joints {
				for j, joint := range joints {
					within(t, "a joint", now.Joints[moment][j], joint, 1e-4+2e-6*joint.Len()) // another processor rounds otherwise
				}
			}
		}
	}
}

// resealed gives changed bytes the length and checksums that a writer would, those of the animators within too.
func resealed(data []byte) []byte {
	data = slices.Clone(data)
	if len(data) < 14 {
		return data
	}
	seal := func(part []byte) {
		binary.LittleEndian.PutUint32(part[len(part)-4:], crc32.ChecksumIEEE(part[:len(part)-4]))
	}
	for rest := data; ; rest = rest[4:] {
		at := bytes.Index(rest, []byte("THRA"))
		if at < 0 || len(rest)-at < 14 {
			break
		}
		rest = rest[at:]
		if length := binary.LittleEndian.Uint32(rest[6:]); length >= 14 && int64(length) <= int64(len(rest)) {
			seal(rest[:length])
		}
	}
	binary.LittleEndian.PutUint32(data[6:], uint32(len(data)))
	seal(data)
	return data
}

func TestDamagedCheckpointsAreRefused(t *testing.T) {
	data := must(os.ReadFile("testdata/checkpoint-v1.bin"))
	var kept scene.Checkpoint
	succeeds(t, kept.UnmarshalBinary(data))
	refuse := func(what string, bad []byte) {
		if err := kept.UnmarshalBinary(bad); !errors.Is(err, graph.ErrDamaged) {
			t.Fatalf("%s gave %v", what, err)
		}
	}
	for i := range data {
		refuse("cutting it short", data[:i])
		data[i] ^= 1 << (i % 8)
		refuse("a changed bit", data)
		data[i] ^= 1 << (i % 8)
	}
	refuse("a byte more", append(slices.Clone(data), 0))
	refuse("too many bytes", make([]byte, limits.CheckpointBytes+1)) // never touched, so it takes no memory
	newer := slices.Clone(data)
	newer[4] = 2
	if err := kept.UnmarshalBinary(resealed(newer)); err == nil || !strings.Contains(err.Error(), "version 2, and this Throng reads up to 1") {
		t.Errorf("a newer version gave %v", err)
	}
	if !bytes.Equal(must(kept.MarshalBinary()), data) {
		t.Error("a refusal changed the checkpoint")
	}
}

func TestACheckpointWhoseRidersMakeACircleIsRefused(t *testing.T) {
	w := newWorld(figure())
	crowd := w.crowds[0]
	rider, carrier := must(crowd.Add(scene.Spawn{})), must(w.crowds[0].Add(scene.Spawn{}))
	succeeds(t, crowd.Attach(rider, scene.Mount{Crowd: crowd, Character: carrier}))
	// A mount is the number of its crowd and then a handle.
	onto := func(c graph.Character) []byte { return append([]byte{0, 1}, must(c.MarshalBinary())...) }
	data := w.bytes(t)
	data = bytes.Replace(data, onto(carrier), onto(rider), 1)
	if err := w.load(resealed(data)); !errors.Is(err, graph.ErrDamaged) || !strings.Contains(err.Error(), "circle") {
		t.Errorf("got %v", err)
	}
}

// survives loads any bytes that have good checksums. Either nothing changes, or the world can be played.
func (w *world) survives(t *testing.T, data []byte) {
	before := w.bytes(t)
	if err := w.load(resealed(data)); err != nil {
		if !bytes.Equal(w.bytes(t), before) {
			t.Fatalf("the crowds changed, though the error was: %v", err)
		}
		return
	}
	w.describe()
	w.play(1, 40)
}

func TestMadeUpCheckpointsAreRefusedOrPlayable(t *testing.T) {
	data, r := must(os.ReadFile("testdata/checkpoint-v1.bin")), rand.New(rand.NewPCG(1, 1))
	w := newWorld(figure())
	for range 120 {
		changed := slices.Clone(data)
		changed[r.IntN(len(changed))] = []byte{0, 1, 2, 0x7f, 0xff, byte(r.Uint32())}[r.IntN(6)]
		w.survives(t, changed)
	}
}

func FuzzCheckpoint(f *testing.F) {
	model := figure()
	small := newWorld(model)
	small.play(3, 60)
	f.Add(small.bytes(f))
	f.Add(must(os.ReadFile("testdata/checkpoint-v1.bin")))
	f.Fuzz(func(t *testing.T, data []byte) { newWorld(model).survives(t, data) })
}
