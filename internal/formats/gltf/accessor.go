package gltf

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/asset"
)

type componentType = integer

const (
	typeInt8    componentType = 5120
	typeUint8   componentType = 5121
	typeInt16   componentType = 5122
	typeUint16  componentType = 5123
	typeUint32  componentType = 5125
	typeFloat32 componentType = 5126
)

// sizeOf returns a component's bytes, or 0 for an unknown type.
func sizeOf(t componentType) int {
	switch t {
	case typeInt8, typeUint8:
		return 1
	case typeInt16, typeUint16:
		return 2
	case typeUint32, typeFloat32:
		return 4
	}
	return 0
}

func isUnsigned(t componentType) bool { return t == typeUint8 || t == typeUint16 || t == typeUint32 }

// unsigned reads a whole slice of 1, 2 or 4 bytes.
func unsigned(b []byte) uint32 {
	switch len(b) {
	case 1:
		return uint32(b[0])
	case 2:
		return uint32(binary.LittleEndian.Uint16(b))
	}
	return binary.LittleEndian.Uint32(b)
}

// number reads one component of an integer type.
func (a *accessor) number(b []byte) float32 {
	bits := unsigned(b)
	switch a.ComponentType {
	case typeInt8:
		return a.scaled(float32(int8(bits)))
	case typeInt16:
		return a.scaled(float32(int16(bits)))
	}
	return a.scaled(float32(bits))
}

// scaled brings a normalised integer into the range from -1 to 1, and leaves other numbers alone.
func (a *accessor) scaled(value float32) float32 {
	if !a.Normalized || a.ComponentType == typeFloat32 {
		return value
	}
	return max(value/largest(a.ComponentType), -1)
}

// largest returns the stored number that stands for 1 when it is normalised.
func largest(t componentType) float32 {
	switch t {
	case typeInt8:
		return math.MaxInt8
	case typeUint8:
		return math.MaxUint8
	case typeInt16:
		return math.MaxInt16
	case typeUint16:
		return math.MaxUint16
	case typeUint32:
		return math.MaxUint32
	}
	return 1
}

// width returns the components of an element. Nothing read here is a MAT2 or MAT3, the padded types.
func (a *accessor) width() int {
	switch a.Type {
	case "VEC2":
		return 2
	case "VEC3":
		return 3
	case "VEC4":
		return 4
	case "MAT4":
		return 16
	}
	return 1
}

// accessor follows a reference to an accessor that must have one of the given types.
func (r *reader) accessor(ref *integer, types ...string) (*accessor, error) {
	a, err := lookup(r.doc.Accessors, ref, "accessor")
	switch {
	case err != nil:
		return nil, err
	case !slices.Contains(types, a.Type):
		err = fmt.Errorf("its type is %.16q, not %s", a.Type, strings.Join(types, " or "))
	case sizeOf(a.ComponentType) == 0:
		err = fmt.Errorf("there is no component type %d", a.ComponentType)
	case a.Count < 1:
		err = fmt.Errorf("its count is %d", a.Count)
	}
	return a, at("accessors", valueOr(a.standsFor, *ref), err)
}

// unpack decodes an accessor to elements of elementSize bytes, which start as zeros.
func unpack[E any](r *reader, a *accessor, elementSize int, decode func(*E, []byte)) ([]E, error) {
	size := a.width() * sizeOf(a.ComponentType)
	var dense run
	if a.BufferView != nil {
		var err error
		if dense, err = r.run(a.BufferView, a.ByteOffset, a.Count, size); err != nil {
			return nil, err
		}
	}
	if err := r.Spend(int(a.Count), elementSize); err != nil {
		return nil, err
	}
	elements := make([]E, a.Count)
	for i := range dense.count {
		decode(&elements[i], dense.element(i))
	}
	if a.Sparse != nil && a.Sparse.Count != 0 {
		if err := r.patch(a, size, func(i uint32, b []byte) { decode(&elements[i], b) }); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	return elements, nil
}

// patch calls set for each element that a sparse accessor replaces.
func (r *reader) patch(a *accessor, size int, set func(uint32, []byte)) error {
	s := a.Sparse
	if s.Count < 0 || s.Count > a.Count {
		return fmt.Errorf("it replaces %d of %d elements", s.Count, a.Count)
	}
	if !isUnsigned(s.Indices.ComponentType) {
		return fmt.Errorf("indices cannot have component type %d", s.Indices.ComponentType)
	}
	indices, err := r.run(s.Indices.BufferView, s.Indices.ByteOffset, s.Count, sizeOf(s.Indices.ComponentType))
	if err != nil {
		return fmt.Errorf("indices: %w", err)
	}
	values, err := r.run(s.Values.BufferView, s.Values.ByteOffset, s.Count, size)
	if err != nil {
		return fmt.Errorf("values: %w", err)
	}
	for i := range indices.count {
		index := unsigned(indices.element(i))
		if index >= uint32(a.Count) {
			return fmt.Errorf("index %d is past its %d elements", index, a.Count)
		}
		set(index, values.element(i))
	}
	return nil
}

// An accessorOf is an accessor's index, told apart by the type it is decoded to.
type accessorOf[V any] integer

// vectors decodes an accessor to finite numbers. V may be wider than the types; the rest is then 0.
// The result is shared between callers.
func vectors[V asset.FloatArray](r *reader, ref *integer, types ...string) ([]V, error) {
	a, err := r.accessor(ref, types...)
	if err != nil {
		return nil, err
	}
	return once(r, "vectors", accessorOf[V](*ref), func() ([]V, error) {
		var zero V
		width, size := a.width(), sizeOf(a.ComponentType)
		decode := func(v *V, b []byte) {
			for c := range width {
				(*v)[c] = a.number(b[c*size:][:size])
			}
		}
		if a.ComponentType == typeFloat32 { // most data is this, and needs no conversion
			decode = func(v *V, b []byte) {
				for c := range width {
					(*v)[c] = math.Float32frombits(binary.LittleEndian.Uint32(b[4*c:]))
				}
			}
		}
		elements, err := unpack(r, a, 4*len(zero), decode)
		for i, x := range a.decoded[:min(len(a.decoded), width*len(elements))] {
			elements[i/width][i%width] = a.scaled(x)
		}
		if fault := asset.CheckFinite(elements); fault != nil {
			err = notFinite{fault}
		}
		return elements, at("accessors", valueOr(a.standsFor, *ref), err)
	})
}

// integers decodes an accessor of unsigned scalars.
func (r *reader) integers(ref *integer) ([]uint32, error) {
	a, err := r.accessor(ref, "SCALAR")
	if err != nil {
		return nil, err
	}
	if !isUnsigned(a.ComponentType) {
		return nil, at("accessors", *ref, fmt.Errorf("component type %d is not an unsigned integer", a.ComponentType))
	}
	elements, err := unpack(r, a, 4, func(v *uint32, b []byte) { *v = unsigned(b) })
	return elements, at("accessors", *ref, err)
}
