package graph

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/throng/throng/internal/codec"
	"github.com/throng/throng/internal/limits"
)

// ErrDamaged is for bytes that are not a saved [Snapshot] or [Checkpoint], or have changed since they were saved.
var ErrDamaged = errors.New("the saved state is damaged")

// Saved state is the signature, a 16-bit version, the fields that savedState.code lists, and the CRC-32
// of all that. Numbers are little-endian.
const (
	stateSignature = "THRS"
	stateVersion   = 2
	stateHeader    = len(stateSignature) + 2
)

// MarshalBinary returns the snapshot as bytes that any machine, and any later Throng, can read.
func (s *Snapshot) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// AppendBinary is [Snapshot.MarshalBinary] onto the end of a buffer.
func (s *Snapshot) AppendBinary(to []byte) ([]byte, error) {
	if s != nil && s.version1 != nil { // only an animator can give it names
		return append(to, s.version1.data...), nil
	}
	if s == nil || s.source == nil && s.saved == nil {
		return to, errors.New("the snapshot is empty; take it with Animator.Snapshot first")
	}
	saved := s.saved
	if saved == nil {
		saved = s.source.save(&s.records)
	}
	c := codec.Codec{Data: binary.LittleEndian.AppendUint16(append(to, stateSignature...), stateVersion)}
	saved.code(&c)
	return binary.LittleEndian.AppendUint32(c.Data, crc32.ChecksumIEEE(c.Data[len(to):])), nil
}

// UnmarshalBinary reads what [Snapshot.MarshalBinary] wrote, in this or any earlier release. It refuses a
// newer version, and damaged bytes with [ErrDamaged], and then leaves the snapshot as it was. Whether
// the state suits a graph and a model is for [Animator.Restore] to say.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	end := len(data) - crc32.Size
	if end < stateHeader || !bytes.HasPrefix(data, []byte(stateSignature)) {
		return fmt.Errorf("%w: it does not begin as saved state does", ErrDamaged)
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return fmt.Errorf("%w: its checksum is wrong, so it was changed or cut short", ErrDamaged)
	}
	var read Snapshot
	c := codec.Codec{Data: data[stateHeader:end], Reading: true}
	switch version := binary.LittleEndian.Uint16(data[len(stateSignature):]); version {
	case 0:
		c.Failed = true
	case 1:
		read.version1 = &version1{data: slices.Clone(data)}
		read.version1.read(&c)
	case stateVersion:
		read.saved = new(savedState)
		read.saved.code(&c)
	default:
		return fmt.Errorf("the saved state is of version %d, and this Throng reads up to %d; update Throng", version, stateVersion)
	}
	if !c.Done() {
		return fmt.Errorf("%w: its parts do not add up to its length", ErrDamaged)
	}
	*s = read
	return nil
}

func codeNumber(x *float64, c *codec.Codec) { c.Fields(x) }

func (s *savedState) code(c *codec.Codec) {
	c.Fields(&s.fingerprint, &s.paused, &s.speed, &s.offset, &s.seed, &s.draws)
	codec.List(c, &s.parameters, limits.Parameters, func(p *savedParameter, c *codec.Codec) { c.Fields(&p.name, &p.value, &p.pulsed) })
	codec.List(c, &s.layers, limits.Layers, (*savedLayer).code)
	codec.List(c, &s.codeStates, maxCodeStates, (*savedCodeState).code)
	codec.List(c, &s.baseClip, 1, (*savedCodeState).code)
}

func (n *savedName) code(c *codec.Codec) { c.Fields(&n.text, &n.twin) }

func (l *savedLayer) code(c *codec.Codec) {
	l.name.code(c)
	if c.Fields(&l.previous.text, &l.previous.twin, &l.ended, &l.dropped, &l.weight, &l.weightFading); l.weightFading {
		c.Fields(&l.weightFade.from, &l.weightFade.to, &l.weightFade.elapsed, &l.weightFade.time)
	}
	codec.List(c, &l.playing, maxInstances, (*savedInstance).code)
	if f := &l.crossfade; len(l.playing) > 1 {
		c.Fields(&f.elapsed, &f.time, &f.entered, (*string)(&f.interruption), &f.sync, &f.syncMarkers, (*string)(&f.curve))
		c.Fields(&f.transition.name, &f.transition.from, &f.transition.to, &f.twin)
	}
	codec.List(c, &l.resumable, limits.States, (*savedInstance).code)
	codec.List(c, &l.disabled, limits.Nodes, (*savedLeaf).code)
	codec.List(c, &l.rebound, limits.Nodes, func(r *savedRebinding, c *codec.Codec) {
		r.code(c)
		r.clip.code(c)
	})
	codec.List(c, &l.spaceInput, spaceSize, codeNumber)
}

func (i *savedInstance) code(c *codec.Codec) {
	c.Fields(&i.state.text, &i.state.twin, &i.progress, &i.backward, &i.fresh, &i.share)
	codec.List(c, &i.phases, limits.StateNodes, (*savedNumber).code)
	codec.List(c, &i.trees, limits.StateNodes, func(t *savedTree, c *codec.Codec) {
		t.node.code(c)
		codec.List(c, &t.picked, 1, (*savedNumber).code)
		codec.List(c, &t.shares, limits.Children, (*savedNumber).code)
	})
}

func (n *savedNumber) code(c *codec.Codec) { c.Fields(&n.node.text, &n.node.twin, &n.value) }
func (l *savedLeaf) code(c *codec.Codec) {
	c.Fields(&l.state.text, &l.state.twin, &l.node.text, &l.node.twin)
}
func (s *savedClip) code(c *codec.Codec) { c.Fields(&s.name.text, &s.name.twin, &s.file, &s.unique) }

func (s *savedCodeState) code(c *codec.Codec) {
	s.clip.code(c)
	codec.List(c, &s.joint, 1, func(j *savedJoint, c *codec.Codec) { c.Fields(&j.name.text, &j.name.twin, &j.path, &j.withMesh) })
	c.Fields(&s.motion, &s.progress, &s.weight, &s.target, &s.fadeTime, &s.once, &s.synced, &s.fresh, &s.started)
}
