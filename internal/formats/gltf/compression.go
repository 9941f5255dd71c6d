package gltf

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/throng/throng/internal/formats/draco"
	"github.com/throng/throng/internal/formats/meshopt"
)

// decodeMeshopt returns the bytes of a compressed buffer view of the given length.
func (r *reader) decodeMeshopt(s *meshoptStream, length integer) ([]byte, error) {
	if s.Count < 0 || s.ByteStride < 0 || int64(s.Count)*int64(s.ByteStride) != int64(length) {
		return nil, fmt.Errorf("its meshopt stream's %d elements of %d bytes do not make its %d bytes", s.Count, s.ByteStride, length)
	}
	data, err := r.buffer(s.Buffer)
	if err == nil {
		data, err = slice(data, int64(s.ByteOffset), int64(s.ByteLength), "buffer")
	}
	if err == nil {
		err = r.Spend(int(length), 1)
	}
	if err != nil {
		return nil, err
	}
	return meshopt.Decode(data, int(s.Count), int(s.ByteStride), s.Mode, cmp.Or(s.Filter, "NONE"))
}

// decodeDraco points the attributes that a primitive's Draco stream holds at new accessors, and
// returns the stream's triangles. It returns nil where the primitive's own indices count.
func (r *reader) decodeDraco(p *primitive) ([]uint32, error) {
	s := p.Extensions.Draco
	if s == nil {
		return nil, nil
	}
	uncompressed := r.hasUncompressedCopy(p)
	if uncompressed && r.dracoFailed {
		return nil, nil
	}
	data, _, err := r.view(s.BufferView)
	if err != nil {
		return nil, err
	}
	mesh, err := once(r, "draco", *s.BufferView, func() (*draco.Mesh, error) { return r.unpackDraco(data, p) })
	switch {
	case err != nil && uncompressed:
		r.dracoFailed = true
		r.Warn("the uncompressed copies of its meshes are used: %v", err)
		return nil, nil
	case err != nil:
		return nil, at("bufferViews", *s.BufferView, err)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Attributes)) {
		if ref := p.Attributes[name]; ref != nil {
			if p.Attributes[name], err = r.decodedAccessor(ref, mesh, s.Attributes[name]); err != nil {
				return nil, fmt.Errorf("%.40q: %w", name, err)
			}
		}
	}
	if positions, err := r.accessor(p.Attributes["POSITION"], "VEC3"); err == nil && int(positions.Count) != mesh.Vertices {
		return nil, fmt.Errorf("the stream has %d vertices, but POSITION has %d", mesh.Vertices, positions.Count)
	}
	return mesh.Indices, nil
}

func (r *reader) hasUncompressedCopy(p *primitive) bool {
	refs := []*integer{p.Indices, p.Attributes["POSITION"]}
	for name := range p.Extensions.Draco.Attributes {
		refs = append(refs, p.Attributes[name])
	}
	return !slices.ContainsFunc(refs, func(ref *integer) bool {
		a, err := lookup(r.doc.Accessors, ref, "accessor")
		return err == nil && a.BufferView == nil && a.Sparse == nil
	})
}

func (r *reader) unpackDraco(data []byte, p *primitive) (*draco.Mesh, error) {
	// Starting the decoder costs as much as unpacking many bytes, and many views can name one stream.
	const startSize = 32 << 10
	if err := r.Spend(1, startSize+len(data)); err != nil {
		return nil, err
	}
	expected := 0
	for _, ref := range []*integer{p.Indices, p.Attributes["POSITION"]} {
		if a, err := lookup(r.doc.Accessors, ref, "accessor"); err == nil {
			expected += int(a.Count)
		}
	}
	mesh, err := draco.Decode(data, expected, int(min(r.Unspent(), math.MaxInt32)))
	if err != nil {
		return nil, err
	}
	words := len(mesh.Indices)
	for _, attribute := range mesh.Attributes {
		words += len(attribute.Values)
	}
	return mesh, r.Spend(words, 4)
}

// decodedAccessor adds an accessor of the same type as ref, for one of a stream's attributes.
// It takes the stream's count: encoders split and drop vertices, and not all exporters note that.
func (r *reader) decodedAccessor(ref *integer, mesh *draco.Mesh, id integer) (*integer, error) {
	a, err := lookup(r.doc.Accessors, ref, "accessor")
	if err != nil {
		return nil, err
	}
	attribute, ok := mesh.Attributes[int(id)]
	switch {
	case !ok:
		return nil, fmt.Errorf("the stream has no attribute %d", id)
	case attribute.Components != a.width():
		return nil, fmt.Errorf("the stream has %d components, but accessors[%d] is a %.16q", attribute.Components, *ref, a.Type)
	}
	r.doc.Accessors = append(r.doc.Accessors, accessor{
		Type: a.Type, ComponentType: a.ComponentType, Normalized: a.Normalized,
		Count: integer(mesh.Vertices), decoded: attribute.Values, standsFor: ref,
	})
	return new(integer(len(r.doc.Accessors) - 1)), nil
}
