package graph

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"github.com/throng/throng/internal/limits"
)

// ErrDamaged is for bytes that are not a saved [Snapshot], or have changed since they were saved.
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
	c := codec{data: binary.LittleEndian.AppendUint16(append(to, stateSignature...), stateVersion)}
	saved.code(&c)
	return binary.LittleEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data[len(to):])), nil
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
	c := codec{data: data[stateHeader:end], reading: true}
	switch version := binary.LittleEndian.Uint16(data[len(stateSignature):]); version {
	case 0:
		c.failed = true
	case 1:
		read.version1 = &version1{data: slices.Clone(data)}
		read.version1.read(&c)
	case stateVersion:
		read.saved = new(savedState)
		read.saved.code(&c)
	default:
		return fmt.Errorf("the saved state is of version %d, and this Throng reads up to %d; update Throng", version, stateVersion)
	}
	if c.failed || len(c.data) > 0 {
		return fmt.Errorf("%w: its parts do not add up to its length", ErrDamaged)
	}
	*s = read
	return nil
}

// A codec reads or writes, so that one list of fields serves for both.
type codec struct {
	data            []byte // written so far, or still to read
	reading, failed bool
}

// fields takes pointers to bools, to numbers of fixed size, to ints that are not negative, and to strings.
func (c *codec) fields(pointers ...any) {
	for _, p := range pointers {
		switch p := p.(type) {
		case *int:
			c.count(p, math.MaxInt32)
		case *string:
			c.text(p)
		default:
			if !c.reading {
				c.data, _ = binary.Append(c.data, binary.LittleEndian, p) // it fails only for other types
				continue
			}
			size, err := binary.Decode(c.data, binary.LittleEndian, p)
			c.data, c.failed = c.data[size:], c.failed || err != nil
		}
	}
}

// count is a varint.
func (c *codec) count(n *int, most int) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*n))
	} else if value, size := binary.Uvarint(c.data); size > 0 && value <= uint64(most) {
		*n, c.data = int(value), c.data[size:]
	} else {
		c.failed = true
	}
}

func (c *codec) text(s *string) {
	length := len(*s)
	switch c.count(&length, len(c.data)); {
	case !c.reading:
		c.data = append(c.data, *s...)
	case length > len(c.data):
		c.failed = true
	default:
		*s, c.data = string(c.data[:length]), c.data[length:]
	}
}

func codeList[T any](c *codec, list *[]T, most int, each func(*T, *codec)) {
	length := len(*list)
	c.count(&length, most)
	codeItems(c, list, length, each)
}

// codeItems grows a list only as its items are read, so a false length costs no memory.
func codeItems[T any](c *codec, list *[]T, length int, each func(*T, *codec)) {
	for i := 0; i < length && !c.failed; i++ {
		if c.reading {
			*list = slices.Grow(*list, 1)[:i+1]
		}
		each(&(*list)[i], c)
	}
}

func codeNumber(x *float64, c *codec) { c.fields(x) }

func (s *savedState) code(c *codec) {
	c.fields(&s.fingerprint, &s.paused, &s.speed, &s.offset, &s.seed, &s.draws)
	codeList(c, &s.parameters, limits.Parameters, func(p *savedParameter, c *codec) { c.fields(&p.name, &p.value, &p.pulsed) })
	codeList(c, &s.layers, limits.Layers, (*savedLayer).code)
	codeList(c, &s.codeStates, maxCodeStates, (*savedCodeState).code)
	codeList(c, &s.baseClip, 1, (*savedCodeState).code)
}

func (n *savedName) code(c *codec) { c.fields(&n.text, &n.twin) }

func (l *savedLayer) code(c *codec) {
	l.name.code(c)
	if c.fields(&l.previous.text, &l.previous.twin, &l.ended, &l.dropped, &l.weight, &l.weightFading); l.weightFading {
		c.fields(&l.weightFade.from, &l.weightFade.to, &l.weightFade.elapsed, &l.weightFade.time)
	}
	codeList(c, &l.playing, maxInstances, (*savedInstance).code)
	if f := &l.crossfade; len(l.playing) > 1 {
		c.fields(&f.elapsed, &f.time, &f.entered, (*string)(&f.interruption), &f.sync, &f.syncMarkers, (*string)(&f.curve))
		c.fields(&f.transition.name, &f.transition.from, &f.transition.to, &f.twin)
	}
	codeList(c, &l.resumable, limits.States, (*savedInstance).code)
	codeList(c, &l.disabled, limits.Nodes, (*savedLeaf).code)
	codeList(c, &l.rebound, limits.Nodes, func(r *savedRebinding, c *codec) {
		r.code(c)
		r.clip.code(c)
	})
	codeList(c, &l.spaceInput, spaceSize, codeNumber)
}

func (i *savedInstance) code(c *codec) {
	c.fields(&i.state.text, &i.state.twin, &i.progress, &i.backward, &i.fresh, &i.share)
	codeList(c, &i.phases, limits.StateNodes, (*savedNumber).code)
	codeList(c, &i.trees, limits.StateNodes, func(t *savedTree, c *codec) {
		t.node.code(c)
		codeList(c, &t.picked, 1, (*savedNumber).code)
		codeList(c, &t.shares, limits.Children, (*savedNumber).code)
	})
}

func (n *savedNumber) code(c *codec) { c.fields(&n.node.text, &n.node.twin, &n.value) }
func (l *savedLeaf) code(c *codec) {
	c.fields(&l.state.text, &l.state.twin, &l.node.text, &l.node.twin)
}
func (s *savedClip) code(c *codec) { c.fields(&s.name.text, &s.name.twin, &s.file, &s.unique) }

func (s *savedCodeState) code(c *codec) {
	s.clip.code(c)
	codeList(c, &s.joint, 1, func(j *savedJoint, c *codec) { c.fields(&j.name.text, &j.name.twin, &j.path, &j.withMesh) })
	c.fields(&s.motion, &s.progress, &s.weight, &s.target, &s.fadeTime, &s.once, &s.synced, &s.fresh, &s.started)
}
