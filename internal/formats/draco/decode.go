//go:build draco && cgo

package draco

/*
#cgo CXXFLAGS: -std=c++17
#cgo linux,!dracoshared LDFLAGS: -l:libdraco.a
#cgo !linux dracoshared LDFLAGS: -ldraco
#cgo darwin,arm64 CXXFLAGS: -I/opt/homebrew/include
#cgo darwin,arm64 LDFLAGS: -L/opt/homebrew/lib
#include "shim.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
	"unsafe"
)

// Decoding gets a fixed allowance of time and memory, and more for each point and face. The points and
// faces that count are limited by the stream's size, so that a small stream cannot claim a large budget.
const (
	baseMemory       = 256 << 20
	memoryPerElement = 192
	baseTime         = 500 * time.Millisecond
	timePerElement   = 3 * time.Microsecond
	creditedPerByte  = 6
)

var errDamaged = errors.New("the Draco stream is damaged")

// Decode decodes a mesh or point cloud whose indices and values, at four bytes each, fit in limit bytes.
// It gets time and memory for no more points and faces than are expected, whatever the stream declares.
func Decode(data []byte, expected, limit int) (*Mesh, error) {
	elements, err := checkHeader(data, limit)
	if err != nil {
		return nil, err
	}
	elements = min(elements, uint64(max(expected, 0)), creditedPerByte*uint64(len(data)))
	memory := baseMemory + memoryPerElement*elements
	allowed := min(uint64(limit), memory/2)
	job := C.throng_draco_job{
		limit:        C.uint64_t(allowed),
		memory:       C.uint64_t(memory),
		microseconds: C.uint64_t((baseTime + timePerElement*time.Duration(elements)).Microseconds()),
	}
	result, err := C.throng_draco_decode((*C.char)(unsafe.Pointer(&data[0])), C.size_t(len(data)), job)
	if result == nil {
		return nil, fmt.Errorf("starting the Draco decoder: %w", err)
	}
	defer C.throng_draco_free(result, job)

	switch result.status {
	case C.THRONG_DRACO_DONE:
		words := unsafe.Slice((*uint32)(unsafe.Add(unsafe.Pointer(result), C.sizeof_throng_draco_result)), allowed/wordSize)
		return copyMesh(result, words)
	case C.THRONG_DRACO_REFUSED:
		return nil, fmt.Errorf("%w: %q", errDamaged, C.GoString(&result.message[0]))
	case C.THRONG_DRACO_OVER_LIMIT:
		return nil, limitError(int(allowed))
	case C.THRONG_DRACO_OVER_BUDGET:
		return nil, fmt.Errorf("%w: it needs far more time or memory than %d bytes should", errDamaged, len(data))
	}
	return nil, errDamaged
}

// copyMesh checks all that it reads, since a damaged stream may have made libdraco write nonsense.
func copyMesh(result *C.throng_draco_result, words []uint32) (*Mesh, error) {
	indices, vertices := uint64(result.faces)*3, uint64(result.vertices)
	if indices > uint64(len(words)) || vertices > math.MaxInt32 || result.attribute_count > C.THRONG_DRACO_MAX_ATTRIBUTES {
		return nil, errDamaged
	}
	mesh := &Mesh{Vertices: int(vertices), Attributes: map[int]Attribute{}}
	if indices > 0 {
		mesh.Indices, words = slices.Clone(words[:indices]), words[indices:]
		if highest := slices.Max(mesh.Indices); uint64(highest) >= vertices {
			return nil, fmt.Errorf("%w: it uses vertex %d of %d", errDamaged, highest, vertices)
		}
	}
	for _, attribute := range result.attributes[:result.attribute_count] {
		n := vertices * uint64(attribute.components)
		if _, repeated := mesh.Attributes[int(attribute.id)]; repeated || n > uint64(len(words)) {
			return nil, errDamaged
		}
		values := make([]float32, n)
		for i, word := range words[:n] {
			values[i] = math.Float32frombits(word)
		}
		mesh.Attributes[int(attribute.id)] = Attribute{Components: int(attribute.components), Values: values}
		words = words[n:]
	}
	return mesh, nil
}
