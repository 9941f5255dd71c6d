//go:build draco && cgo

package draco

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	headerSize   = 11
	hasMetadata  = 0x8000
	pointCloud   = 0 // a kind of geometry
	sequential   = 0 // a method of encoding
	wordSize     = 4
	faceSize     = 3 * wordSize
	mostPerByte  = 1024 // faces or points; a flat, regular grid comes closest
	magic        = "DRACO"
	majorVersion = 2
)

var errShort = errors.New("the Draco stream ends early")

// checkHeader refuses a stream whose declared counts are beyond its own size or limit.
// It returns the sum of its points and faces.
func checkHeader(data []byte, limit int) (uint64, error) {
	points, faces, err := declaredCounts(data)
	if err != nil {
		return 0, err
	}
	if max(points, faces)/mostPerByte > uint64(len(data)) {
		return 0, fmt.Errorf("a Draco stream of %d bytes cannot hold %d vertices and %d triangles", len(data), points, faces)
	}
	if limit < 0 || points*wordSize+faces*faceSize > uint64(limit) {
		return 0, limitError(limit)
	}
	return points + faces, nil
}

func limitError(limit int) error {
	return fmt.Errorf("the Draco stream decodes to more than the %d bytes allowed", limit)
}

// declaredCounts reads the stream as far as its counts. Seams can add points to those declared.
func declaredCounts(data []byte) (points, faces uint64, err error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return 0, 0, errors.New("the data is not a Draco stream")
	}
	if len(data) < headerSize {
		return 0, 0, errShort
	}
	major, minor, kind, method := data[5], data[6], data[7], data[8]
	if major != majorVersion {
		return 0, 0, fmt.Errorf("the Draco stream has version %d.%d, and glTF uses 2.2: export the model again", major, minor)
	}
	r := reader{data: data[headerSize:]}
	if binary.LittleEndian.Uint16(data[9:])&hasMetadata != 0 {
		r.skipMetadata()
	}
	switch {
	case kind == pointCloud:
		points = r.fixed(wordSize)
	case method == sequential && minor < 2:
		faces, points = r.fixed(wordSize), r.fixed(wordSize)
	case method == sequential:
		faces, points = r.varint(), r.varint()
	default:
		r.skip(1) // the kind of traversal
		if minor < 2 {
			r.varint() // the vertices added at splits
		}
		points, faces = r.varint(), r.varint()
	}
	if r.short {
		return 0, 0, errShort
	}
	return points, faces, nil
}

// reader gives zeros once it has run short.
type reader struct {
	data  []byte
	short bool
}

func (r *reader) skip(n uint64) {
	if n > uint64(len(r.data)) {
		r.data, r.short = nil, true
		return
	}
	r.data = r.data[n:]
}

func (r *reader) fixed(size uint64) uint64 {
	var word [8]byte
	copy(word[:size], r.data)
	r.skip(size)
	return binary.LittleEndian.Uint64(word[:])
}

func (r *reader) varint() uint64 {
	v, n := binary.Uvarint(r.data)
	if n <= 0 {
		r.data, r.short = nil, true
		return 0
	}
	r.data = r.data[n:]
	return v
}

// skipMetadata passes a tree for each of some attributes, and one for the whole geometry.
func (r *reader) skipMetadata() {
	for n := r.varint(); n > 0 && !r.short; n-- {
		r.varint() // the attribute's id
		r.skipTree()
	}
	r.skipTree()
}

func (r *reader) skipTree() {
	for pending := r.skipNode(); pending > 0 && !r.short; pending-- {
		r.skip(r.fixed(1)) // the child's name
		pending += r.skipNode()
	}
}

func (r *reader) skipNode() (children uint64) {
	for entries := r.varint(); entries > 0 && !r.short; entries-- {
		r.skip(r.fixed(1)) // the key
		r.skip(r.varint()) // the value
	}
	return r.varint()
}
