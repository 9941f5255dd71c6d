package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"maps"
)

// An object is a JSON object. Its keys are written sorted, so the output is stable.
type object = map[string]any

// Constants of glTF.
const (
	int16Type   = 5122
	uint8Type   = 5121
	uint16Type  = 5123
	float32Type = 5126

	noTarget     = 0
	vertexTarget = 34962
	indexTarget  = 34963
)

// A document is a glTF binary under construction.
type document struct {
	root      object
	views     []object
	accessors []object
	clips     []object
	data      []byte
	tracks    []byte         // all animation data, which shares view 0
	trackIDs  map[string]int // accessors by content, so that equal tracks are stored once
	err       error
}

func newDocument() *document {
	return &document{
		root:     object{"asset": object{"version": "2.0", "generator": "Throng tools/figure"}},
		views:    []object{nil},
		trackIDs: map[string]int{},
	}
}

// pack lays out a slice of numbers, padded to four bytes.
func (d *document) pack(values any) []byte {
	b, err := binary.Append(nil, binary.LittleEndian, values)
	d.err = errors.Join(d.err, err)
	return pad(b, 0)
}

func pad(b []byte, with byte) []byte { return append(b, bytes.Repeat([]byte{with}, -len(b)&3)...) }

func (d *document) view(values any, target int) int {
	b := d.pack(values)
	v := object{"buffer": 0, "byteOffset": len(d.data), "byteLength": len(b)}
	if target != noTarget {
		v["target"] = target
	}
	d.data = append(d.data, b...)
	d.views = append(d.views, v)
	return len(d.views) - 1
}

func (d *document) accessor(shape string, component, count int, more ...object) int {
	a := object{"type": shape, "componentType": component, "count": count}
	for _, m := range more {
		maps.Copy(a, m)
	}
	d.accessors = append(d.accessors, a)
	return len(d.accessors) - 1
}

// track returns an accessor for animation data.
func (d *document) track(values any, shape string, component, count int, more object) int {
	b := d.pack(values)
	key := shape + string(b)
	// A range marks key times, which must not share an accessor with equal outputs.
	if more["max"] != nil {
		key = "time" + key
	}
	id, ok := d.trackIDs[key]
	if !ok {
		id = d.accessor(shape, component, count, more, object{"bufferView": 0, "byteOffset": len(d.tracks)})
		d.tracks = append(d.tracks, b...)
		d.trackIDs[key] = id
	}
	return id
}

func (d *document) encode() ([]byte, error) {
	d.views[0] = object{"buffer": 0, "byteOffset": len(d.data), "byteLength": len(d.tracks)}
	data := bytes.Join([][]byte{d.data, d.tracks}, nil)
	d.root["buffers"] = []object{{"byteLength": len(data)}}
	d.root["bufferViews"] = d.views
	d.root["accessors"] = d.accessors
	d.root["animations"] = d.clips
	text, err := json.Marshal(d.root)
	text = pad(text, ' ')

	const headers = 12 + 8 + 8
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return bytes.Join([][]byte{
		[]byte("glTF"), word(2), word(headers + len(text) + len(data)),
		word(len(text)), []byte("JSON"), text,
		word(len(data)), []byte("BIN\x00"), data,
	}, nil), errors.Join(d.err, err)
}
