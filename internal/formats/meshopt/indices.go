package meshopt

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	trianglesHeader = 0xe1
	indicesHeader   = 0xd1

	trianglesTail = 16 // bytes: a table of the commonest pairs of vertex codes
	indicesTail   = 4  // bytes of padding
	fifoSize      = 16
	maxVarint     = 5  // bytes
	explicit      = 15 // the vertex code of an index that is spelt out in the data
)

var (
	errVarint    = errors.New("the meshopt stream has an index longer than five bytes")
	errUnwritten = errors.New("the meshopt stream refers to an edge or vertex before its first")
)

// indexReader reads the variable-length part of a stream, and remembers a failure.
type indexReader struct {
	data []byte
	err  error
}

func (r *indexReader) readByte() byte {
	if len(r.data) == 0 {
		r.err = errShort
		return 0
	}
	b := r.data[0]
	r.data = r.data[1:]
	return b
}

func (r *indexReader) readVarint() (v uint32) {
	for i := range maxVarint {
		b := r.readByte()
		v |= uint32(b&0x7f) << (7 * i)
		if b < 0x80 {
			return v
		}
	}
	r.err = errVarint
	return 0
}

// finish returns out if the data was read to its end without fault.
func (r *indexReader) finish(out []byte) ([]byte, error) {
	if r.err != nil {
		return nil, r.err
	}
	if len(r.data) != 0 {
		return nil, errLeftOver
	}
	return out, nil
}

func appendIndex(out []byte, index uint32, stride int) []byte {
	if stride == 2 {
		return binary.LittleEndian.AppendUint16(out, uint16(index))
	}
	return binary.LittleEndian.AppendUint32(out, index)
}

func decodeIndices(src []byte, count, stride int) ([]byte, error) {
	if src[0] != indicesHeader {
		return nil, headerError("INDICES", src[0])
	}
	if count > len(src)-1-indicesTail {
		return nil, countError(count, src)
	}
	r := indexReader{data: src[1 : len(src)-indicesTail]}
	out := make([]byte, 0, count*stride)
	var baselines [2]uint32
	for range count {
		v := r.readVarint()
		baselines[v&1] += unzigzag(v >> 1)
		out = appendIndex(out, baselines[v&1], stride)
	}
	return r.finish(out)
}

// fifo remembers the latest values pushed to it.
type fifo[T any] struct {
	values [fifoSize]T
	pushed uint
}

func (f *fifo[T]) push(v T) {
	f.values[f.pushed%fifoSize] = v
	f.pushed++
}

// recent returns the value pushed age pushes before the latest, and whether there was one.
func (f *fifo[T]) recent(age byte) (T, bool) {
	return f.values[(f.pushed-1-uint(age))%fifoSize], uint(age) < f.pushed
}

type edge struct{ from, to uint32 }

type triangleDecoder struct {
	indexReader
	table    []byte
	next     uint32 // the first index not yet used
	last     uint32 // the latest index that was spelt out
	edges    fifo[edge]
	vertices fifo[uint32]
}

func decodeTriangles(src []byte, count, stride int) ([]byte, error) {
	if src[0] != trianglesHeader {
		return nil, headerError("TRIANGLES", src[0])
	}
	if count%3 != 0 {
		return nil, fmt.Errorf("meshopt mode TRIANGLES needs a count that is a multiple of 3, not %d", count)
	}
	dataStart, dataEnd := 1+count/3, len(src)-trianglesTail
	if dataStart > dataEnd {
		return nil, countError(count, src)
	}
	d := triangleDecoder{indexReader: indexReader{data: src[dataStart:dataEnd]}, table: src[dataEnd:]}
	out := make([]byte, 0, count*stride)
	for _, code := range src[1:dataStart] {
		var a, b, c uint32
		if code < 0xf0 {
			a, b, c = d.onRecentEdge(code>>4, code&15)
		} else {
			a, b, c = d.onNewEdge(code & 15)
			d.edges.push(edge{b, a})
		}
		d.edges.push(edge{c, b})
		d.edges.push(edge{a, c})
		out = appendIndex(appendIndex(appendIndex(out, a, stride), b, stride), c, stride)
	}
	return d.finish(out)
}

func (d *triangleDecoder) onRecentEdge(age, third byte) (a, b, c uint32) {
	shared, ok := d.edges.recent(age)
	if !ok {
		d.err = errUnwritten
	}
	switch third {
	case 0, explicit:
		c = d.vertex(third)
	case 13:
		d.last--
		c = d.last
	case 14:
		d.last++
		c = d.last
	default:
		return shared.from, shared.to, d.recentVertex(third)
	}
	d.vertices.push(c)
	return shared.from, shared.to, c
}

func (d *triangleDecoder) onNewEdge(code byte) (a, b, c uint32) {
	var first byte
	pair := d.table[code]
	if code >= 14 {
		if pair = d.readByte(); pair == 0 {
			d.next = 0
		}
		if code == explicit {
			first = explicit
		}
	}
	second, third := pair>>4, pair&15
	a, b, c = d.vertex(first), d.vertex(second), d.vertex(third)
	d.vertices.push(a)
	if second == 0 || second == explicit {
		d.vertices.push(b)
	}
	if third == 0 || third == explicit {
		d.vertices.push(c)
	}
	return a, b, c
}

func (d *triangleDecoder) vertex(code byte) uint32 {
	switch code {
	case 0:
		d.next++
		return d.next - 1
	case explicit:
		d.last += unzigzag(d.readVarint())
		return d.last
	}
	return d.recentVertex(code - 1)
}

func (d *triangleDecoder) recentVertex(age byte) uint32 {
	v, ok := d.vertices.recent(age)
	if !ok {
		d.err = errUnwritten
	}
	return v
}
