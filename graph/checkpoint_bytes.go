package graph

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/throng/throng/internal/codec"
	"github.com/throng/throng/internal/limits"
)

func checkpointEnvelope() codec.Envelope {
	return codec.Envelope{Signature: "THRA", Version: 1, Damaged: ErrDamaged}
}

// MarshalBinary returns the checkpoint as bytes that any machine, and any later Throng, can read. It
// does not read the animator, which may step meanwhile.
func (c *Checkpoint) MarshalBinary() ([]byte, error) {
	switch {
	case c == nil || c.source == nil && c.data == nil:
		return nil, errors.New("the checkpoint is empty; save into it first")
	case c.data != nil:
		return slices.Clone(c.data), nil
	}
	a := standIn(c.source)
	a.events, a.jointBlendings = c.tables.events, c.tables.jointBlendings
	c.tables.copyTo(a)
	return checkpointEnvelope().Write(nil, func(out *codec.Codec) error {
		a.writeCheckpoint(out)
		return nil
	})
}

// UnmarshalBinary takes a copy of what [Checkpoint.MarshalBinary] wrote. It refuses a newer version, and
// damaged bytes with [ErrDamaged], and then leaves the checkpoint as it was. Whether it suits a graph and
// a model is for [Checkpoint.Restore] to say.
func (c *Checkpoint) UnmarshalBinary(data []byte) error {
	if err := checkpointEnvelope().Check(data); err != nil {
		return err
	}
	c.source, c.data = nil, slices.Clone(data)
	return nil
}

// standIn returns an animator that holds characters on their way to or from bytes, and never steps.
func standIn(id *identity) *Animator {
	return &Animator{graph: id.graph, identity: id, width: len(id.graph.initial), rebound: map[int][]rebinding{}, pulses: map[pulse]struct{}{}}
}

// wholeFingerprint also takes in the joints that came with meshes, so that all joints can go by number.
func (id *identity) wholeFingerprint() uint64 {
	hash := fnv.New64a()
	describeTo(hash, id.fingerprint)
	for _, joint := range id.rig.Joints[len(id.rig.Joints)-id.rig.MeshJoints:] {
		describeTo(hash, joint.Name, joint.Parent)
	}
	return hash.Sum64()
}

// A savedSlot is a character, or what a vacant slot remembers of its last.
type savedSlot struct {
	generation uint32
	occupied   bool
	state      *savedState
	// The pose is that of the last step, which the state no longer tells once a parameter has been set.
	pose  []savedPoseLayer
	delta RootDelta
}

type savedPoseLayer struct {
	weight  float32
	joint   int // that of a joint-rooted state, from 1; the layers with 0 are the graph's, in order
	samples []Sample
}

func (s *savedSlot) code(c *codec.Codec, rig *Rig) {
	c.Fields(&s.generation, &s.occupied)
	if c.Require(s.generation > 0 && s.generation < vacant); !s.occupied {
		return
	}
	s.state.code(c)
	codec.List(c, &s.pose, limits.Layers+1+maxCodeStates, func(l *savedPoseLayer, c *codec.Codec) { l.code(c, rig) })
	if d := &s.delta; c.Has(*d != RootDelta{}) {
		c.Fields(&d.X, &d.Y, &d.Z, &d.Turn)
		c.Require(math.Abs(d.X+d.Y+d.Z+d.Turn) <= math.MaxFloat64)
	}
}

func (l *savedPoseLayer) code(c *codec.Codec, rig *Rig) {
	const whole = 1.001 // with room for rounding
	c.Fields(&l.weight)
	c.Count(&l.joint, len(rig.Joints))
	var sum float32
	codec.List(c, &l.samples, math.MaxUint16, func(s *Sample, c *codec.Codec) {
		codec.Index(c, &s.Clip, len(rig.Clips))
		codec.Index(c, &s.RootMotion, len(rootMotions()))
		c.Fields(&s.Time, &s.Weight)
		c.Require(!c.Failed && s.Weight > 0 && upTo(whole*float64(rig.Clips[s.Clip].Duration), float64(s.Time)))
		sum += s.Weight
	})
	c.Require(upTo(whole, float64(l.weight), float64(sum)))
}

func (a *Animator) writeCheckpoint(c *codec.Codec) {
	c.Fields(new(a.identity.wholeFingerprint()), &a.firstGeneration, new(len(a.characters)))
	var r records
	for slot := range a.characters {
		saved := savedSlot{generation: a.characters[slot].generation &^ vacant}
		if character, present := a.At(slot); present {
			a.copyRecords(character, &r)
			saved.occupied, saved.state, saved.pose = true, a.identity.save(&r), a.savePose(slot)
			saved.delta, _ = a.RootDelta(character) // the handle is good
		}
		saved.code(c, &a.identity.rig)
	}
	for i := range a.free {
		codec.Index(c, &a.free[i], len(a.characters))
	}
	last := a.queue.early
	for i := range a.chunks {
		last = append(last, a.chunks[i].events...)
	}
	a.writeEvents(c, last)
	a.writeEvents(c, a.queue.waiting)
}

func (a *Animator) savePose(slot int) (saved []savedPoseLayer) {
	layers, samples, _ := a.SamplesAt(slot)
	for _, layer := range layers {
		l := savedPoseLayer{weight: layer.Weight, samples: samples[:layer.Count]}
		if layer.Blending != 0 {
			l.joint = 1 + slices.Index(a.jointBlendings, layer.Blending)
		}
		saved, samples = append(saved, l), samples[layer.Count:]
	}
	return saved
}

// readCheckpoint turns bytes into a checkpoint of this animator, which it leaves as it is.
func (a *Animator) readCheckpoint(data []byte) (*Checkpoint, error) {
	c, twin := codec.Body(data), standIn(a.identify())
	twin.binding, twin.travels = a.binding, a.travels
	twin.blendings, twin.jointBlendings = slices.Clone(a.blendings), slices.Clone(a.jointBlendings)
	twin.addWorker()

	var fingerprint uint64
	var slots int
	c.Fields(&fingerprint, &twin.firstGeneration)
	if c.Count(&slots, limits.Characters); !c.Failed && fingerprint != a.identity.wholeFingerprint() {
		return nil, ErrMismatch
	}
	for slot := 0; slot < slots && !c.Failed; slot++ {
		saved := savedSlot{state: new(savedState)}
		if saved.code(c, &a.rig); c.Failed {
			break
		}
		if err := twin.addSaved(&saved); err != nil {
			return nil, fmt.Errorf("the character in slot %d: %w", slot, err)
		}
	}
	twin.readFreeSlots(c)
	twin.queue.early, twin.queue.waiting = twin.readEvents(c), twin.readEvents(c)
	if !c.Done() {
		return nil, fmt.Errorf("%w: its parts do not add up", ErrDamaged)
	}
	read := new(Checkpoint)
	return read, read.Save(twin)
}

// addSaved fills the next slot. Those that stay vacant are left in a.free.
func (a *Animator) addSaved(saved *savedSlot) error {
	slot := len(a.characters)
	a.addSlot()
	if a.characters[slot].generation = saved.generation | vacant; !saved.occupied {
		return nil
	}
	a.free, a.characters[slot].generation = a.free[:len(a.free)-1], saved.generation
	a.chunks[slot/chunkSize].characters++
	if err := a.Restore(Character{uint32(slot), saved.generation}, &Snapshot{saved: saved.state}); err != nil {
		return err
	}
	if saved.delta != (RootDelta{}) {
		a.travels, a.deltas = true, extend(a.deltas, slot+1-len(a.deltas))
		a.deltas[slot] = saved.delta
	}
	return a.putPose(slot, saved.pose)
}

func (a *Animator) putPose(slot int, pose []savedPoseLayer) error {
	out, record := &a.dropPose(slot).output, &a.characters[slot]
	record.begin(out)
	next := 0 // of the graph's layers, after which may come one for code-driven states
	for _, layer := range pose {
		first := len(out.samples)
		out.samples = append(out.samples, layer.samples...)
		if joint := int32(layer.joint - 1); joint >= 0 {
			if err := a.internJoint(joint); err != nil {
				return err
			}
			out.endLayer(layer.weight, a.jointBlendings[joint], first)
		} else if next++; next <= len(a.layerBlendings) {
			out.endLayer(layer.weight, a.layerBlendings[next-1], first)
		}
	}
	if record.end(out); next < len(a.graph.layers) || next > len(a.layerBlendings) {
		return fmt.Errorf("%w: its pose has the wrong number of layers", ErrDamaged)
	}
	return nil
}

// readFreeSlots puts the vacant slots in the order that decides which a new character takes.
func (a *Animator) readFreeSlots(c *codec.Codec) {
	vacancies := slices.Clone(a.free)
	for i := range a.free {
		codec.Index(c, &a.free[i], len(a.characters))
	}
	c.Require(slices.Equal(vacancies, slices.Sorted(slices.Values(a.free))))
}
