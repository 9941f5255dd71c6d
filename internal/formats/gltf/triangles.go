package gltf

import (
	"fmt"
	"slices"
)

// The modes below modeTriangles are points and lines.
const (
	modeTriangles = 4
	modeStrip     = 5
	modeFan       = 6
)

// readTriangles returns a primitive's triangles as a list. Those decoded from a Draco stream come first.
func (r *reader) readTriangles(p *primitive, decoded []uint32, vertices int, place string) ([]uint32, error) {
	mode := valueOr(p.Mode, modeTriangles)
	if mode < 0 || mode > modeFan {
		return nil, fmt.Errorf("there is no mode %d", mode)
	}
	if mode < modeTriangles {
		r.warn("%s is points or lines, which are not drawn", place)
		return nil, nil
	}
	if decoded != nil {
		return decoded, nil
	}
	indices, err := r.readIndices(p.Indices, vertices)
	if err != nil {
		return nil, fmt.Errorf("indices: %w", err)
	}
	if mode == modeTriangles {
		if len(indices)%3 != 0 {
			r.warn("%s ends in an incomplete triangle, which is left out", place)
		}
		return indices[:len(indices)/3*3], nil
	}
	if err := r.spend(len(indices), 3*4); err != nil {
		return nil, err
	}
	return unroll(indices, mode), nil
}

func (r *reader) readIndices(ref *integer, vertices int) ([]uint32, error) {
	if ref == nil {
		if err := r.spend(vertices, 4); err != nil {
			return nil, err
		}
		indices := make([]uint32, vertices)
		for i := range indices {
			indices[i] = uint32(i)
		}
		return indices, nil
	}
	indices, err := r.integers(ref)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(indices, func(v uint32) bool { return v >= uint32(vertices) }); i >= 0 {
		return nil, at("accessors", *ref, fmt.Errorf("element %d is vertex %d, but there are %d", i, indices[i], vertices))
	}
	return indices, nil
}

// unroll lists the triangles of a strip or a fan, without the empty ones that join strips.
func unroll(indices []uint32, mode integer) []uint32 {
	list := make([]uint32, 0, 3*len(indices))
	for i := range len(indices) - 2 {
		a, b, c := indices[i], indices[i+1+i%2], indices[i+2-i%2]
		if mode == modeFan {
			a, b, c = indices[i+1], indices[i+2], indices[0]
		}
		if a != b && b != c && c != a {
			list = append(list, a, b, c)
		}
	}
	return list
}
