package gltf

import (
	"fmt"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats/reading"
)

// The modes below modeTriangles are points and lines.
const (
	modeTriangles = 4
	modeStrip     = 5
	modeFan       = 6
)

// readTriangles returns a primitive's triangles as a list. Those decoded from a Draco stream, if there
// are any, take the place of the primitive's own.
func (r *reader) readTriangles(p *primitive, decoded []uint32, vertices int, place string) ([]uint32, error) {
	mode := valueOr(p.Mode, modeTriangles)
	if mode < 0 || mode > modeFan {
		return nil, fmt.Errorf("there is no mode %d", mode)
	}
	if mode < modeTriangles {
		r.Warn("%s is points or lines, which are not drawn", place)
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
			r.Warn("%s ends in an incomplete triangle, which is left out", place)
		}
		return indices[:len(indices)/3*3], nil
	}
	if err := r.Spend(len(indices), 3*4); err != nil {
		return nil, err
	}
	list := make([]uint32, 0, 3*len(indices))
	if mode == modeFan {
		return reading.AppendFan(list, indices), nil
	}
	return reading.AppendStrip(list, indices), nil
}

func (r *reader) readIndices(ref *integer, vertices int) ([]uint32, error) {
	if ref == nil {
		if err := r.Spend(vertices, 4); err != nil {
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
	return indices, at("accessors", *ref, asset.CheckIndices(indices, vertices))
}
