package graph

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
)

// ErrDamaged is for bytes that are not a saved [Snapshot], or have changed since they were saved.
var ErrDamaged = errors.New("the saved state is damaged")

// Saved state is the signature, a 16-bit version, the fields that Snapshot.code lists, and the CRC-32
// of all that. Numbers are little-endian.
const (
	stateSignature = "THRS"
	stateVersion   = 1
	stateHeader    = len(stateSignature) + 2
)

// MarshalBinary returns the snapshot as bytes that any machine, and any later Throng, can read.
func (s *Snapshot) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// AppendBinary is [Snapshot.MarshalBinary] onto the end of a buffer.
func (s *Snapshot) AppendBinary(to []byte) ([]byte, error) {
	if s == nil || s.layout == 0 {
		return to, errors.New("the snapshot is empty; take it with Animator.Snapshot first")
	}
	c := codec{data: binary.LittleEndian.AppendUint16(append(to, stateSignature...), stateVersion)}
	s.code(&c)
	return binary.LittleEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data[len(to):])), nil
}

// UnmarshalBinary reads what [Snapshot.MarshalBinary] wrote. It refuses a newer version, and damaged
// bytes with [ErrDamaged], and then leaves the snapshot as it was. Whether the state suits a graph
// and a model is for [Animator.Restore] to say.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	end := len(data) - crc32.Size
	if end < stateHeader || !bytes.HasPrefix(data, []byte(stateSignature)) {
		return fmt.Errorf("%w: it does not begin as saved state does", ErrDamaged)
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return fmt.Errorf("%w: its checksum is wrong, so it was changed or cut short", ErrDamaged)
	}
	version := binary.LittleEndian.Uint16(data[len(stateSignature):])
	if version > stateVersion {
		return fmt.Errorf("the saved state is of version %d, and this Throng reads up to %d; update Throng", version, stateVersion)
	}
	read, c := Snapshot{decoded: true}, codec{data: data[stateHeader:end], reading: true}
	if read.code(&c); c.failed || len(c.data) > 0 || version == 0 {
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

// fields takes pointers to bools and to numbers of fixed size.
func (c *codec) fields(pointers ...any) {
	for _, p := range pointers {
		if !c.reading {
			c.data, _ = binary.Append(c.data, binary.LittleEndian, p) // it fails only for other types
			continue
		}
		size, err := binary.Decode(c.data, binary.LittleEndian, p)
		c.data, c.failed = c.data[size:], c.failed || err != nil
	}
}

// index codes an int that is never negative.
func (c *codec) index(i *int) {
	narrow := int32(*i)
	if c.fields(&narrow); c.reading {
		*i = int(narrow)
	}
}

// count codes how much of an array is in use.
func (c *codec) count(n *uint8, most int) int {
	if c.fields(n); int(*n) > most {
		*n, c.failed = 0, true
	}
	return int(*n)
}

// codeList grows a list only as its elements are read, so a false length costs no memory.
func codeList[T any](c *codec, list *[]T, each func(*T)) {
	length := len(*list)
	c.index(&length)
	c.failed = c.failed || length < 0
	for i := 0; i < length && !c.failed; i++ {
		if c.reading {
			*list = slices.Grow(*list, 1)[:i+1]
		}
		each(&(*list)[i])
	}
}

func (s *Snapshot) code(c *codec) {
	number := func(x *float64) { c.fields(x) }
	c.fields(&s.layout, (*uint8)(&s.traits), &s.speed, &s.offset)
	codeList(c, &s.parameters, number)
	codeList(c, &s.pulses, c.index)
	codeList(c, &s.tracks, func(t *track) {
		t.code(c)
		c.fields(&t.weight, &t.previous, (*uint8)(&t.busy), &t.ended)
	})
	codeList(c, &s.fades, func(f *fade) { f.code(c) })
	codeList(c, &s.memory, number)
	codeList(c, &s.rebindings, func(r *rebinding) {
		c.index(&r.leaf)
		c.fields((*uint16)(&r.clip))
	})
	for i := range c.count(&s.driver.count, maxCodeStates) {
		s.driver.states[i].code(c)
	}
	if c.fields(&s.driver.based); s.driver.based {
		s.driver.base.code(c)
	}
}

func (p *play) code(c *codec) { c.fields(&p.progress, &p.state, &p.cell, &p.backward, &p.fresh) }

func (f *fade) code(c *codec) {
	c.fields(&f.elapsed, &f.time, &f.entered, &f.sync, &f.dropped, &f.transition)
	for i := range f.interruption {
		c.fields((*uint8)(&f.interruption[i]))
	}
	for i := range c.count(&f.count, len(f.older)) {
		f.older[i].code(c)
		c.fields(&f.shares[i])
	}
	c.fields(&f.ramp.from, &f.ramp.to, &f.ramp.elapsed, &f.ramp.time)
}

func (s *codeState) code(c *codec) {
	c.fields(&s.progress, &s.weight, &s.target, &s.fade, &s.joint, (*uint16)(&s.clip), (*uint8)(&s.motion))
	c.fields(&s.once, &s.synced, &s.fresh, &s.placed)
}
