package gltf

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// A geometry is a primitive that has been read.
type geometry struct {
	*asset.Mesh
	primitive int // its index in the file's mesh
	lastJoint int // the highest index in its skin that has any weight
}

// dropUnset removes the attributes that early VRM exporters list as -1.
func (p *primitive) dropUnset() {
	for _, from := range append([]attributes{p.Attributes}, p.Targets...) {
		maps.DeleteFunc(from, func(_ string, ref *integer) bool { return ref == nil || *ref == -1 })
	}
}

func (r *reader) readPrimitive(p *primitive, place string) (geometry, error) {
	g := geometry{Mesh: new(asset.Mesh)}
	sets, err := r.readMaterials(g.Mesh, p, place)
	if err != nil {
		return g, err
	}
	decoded, err := r.decodeDraco(p)
	if err != nil {
		return g, fmt.Errorf("KHR_draco_mesh_compression: %w", err)
	}
	if g.Positions, err = vectors[mgl32.Vec3](r, p.Attributes["POSITION"], "VEC3"); err != nil && !isNotFinite(err) {
		return g, fmt.Errorf("POSITION: %w", err)
	}
	if g.Indices, err = r.readTriangles(p, decoded, len(g.Positions), place); err != nil {
		return g, err
	}
	use := &vertexUse{place, len(g.Positions), "vertices", g.Indices, r.spareAttributes(g.Mesh, sets)}
	if err := cmp.Or(
		attribute(r, &g.Positions, p.Attributes, "POSITION", use, "VEC3"),
		attribute(r, &g.Normals, p.Attributes, "NORMAL", use, "VEC3"),
		attribute(r, &g.Tangents, p.Attributes, "TANGENT", use, "VEC4"),
		attribute(r, &g.UVs[0], p.Attributes, "TEXCOORD_"+strconv.Itoa(sets.numbers[0]), use, "VEC2"),
		attribute(r, &g.UVs[1], p.Attributes, "TEXCOORD_"+strconv.Itoa(sets.numbers[1]), use, "VEC2"),
		r.readColors(g.Mesh, p.Attributes, use),
		r.readTintShares(g.Mesh, p.Attributes, use),
		r.readTargets(g.Mesh, p.Targets, use),
		r.readInfluences(&g, p.Attributes, use),
	); err != nil {
		return g, err
	}
	r.MendNormals(g.Mesh, place)
	return g, nil
}

// attribute reads an optional attribute, which must have one element for each vertex.
func attribute[V asset.FloatArray](r *reader, dst *[]V, from attributes, name string, use *vertexUse, types ...string) (err error) {
	ref := from[name]
	if ref == nil {
		return nil
	}
	if a, err := r.accessor(ref, types...); err == nil && int(a.Count) != use.count {
		return fmt.Errorf("%s: accessors[%d] has %d elements for %d %s", name, valueOr(a.standsFor, *ref), a.Count, use.count, use.noun)
	}
	if *dst, err = vectors[V](r, ref, types...); isNotFinite(err) {
		*dst, err = mendAttribute(r, *dst, name, use, err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (r *reader) readColors(m *asset.Mesh, from attributes, use *vertexUse) error {
	err := attribute(r, &m.Colors, from, "COLOR_0", use, "VEC3", "VEC4")
	if err != nil || m.Colors == nil {
		return err
	}
	a := &r.doc.Accessors[*from["COLOR_0"]]
	// Integers without the normalized flag are scaled all the same, since no colour is 255 times white.
	unscaled := !a.Normalized && a.ComponentType != typeFloat32
	if a.Type == "VEC4" && !unscaled {
		return nil
	}
	m.Colors, err = once(r, "colors", &m.Colors[0], func() ([]mgl32.Vec4, error) {
		colors := slices.Clone(m.Colors)
		for i := range colors {
			if unscaled {
				colors[i] = colors[i].Mul(1 / largest(a.ComponentType))
			}
			if a.Type == "VEC3" {
				colors[i][3] = 1
			}
		}
		return colors, r.Spend(len(colors), 16)
	})
	return err
}

// readTintShares reads _TINT, unless its type shows that another program means something else by it.
func (r *reader) readTintShares(m *asset.Mesh, from attributes, use *vertexUse) error {
	if a, err := lookup(r.doc.Accessors, from["_TINT"], "accessor"); err == nil && a.Type != "SCALAR" {
		r.Warn("%s: _TINT is ignored: it must be one number for each vertex", use.place)
		return nil
	}
	return attribute(r, &m.TintShares, from, "_TINT", use, "SCALAR")
}

func (r *reader) readTargets(m *asset.Mesh, targets []attributes, use *vertexUse) error {
	if err := asset.CheckTargetCount(len(targets)); err != nil {
		return err
	}
	if m.Normals == nil {
		use.spare = append(use.spare, "NORMAL")
	}
	for i, from := range targets {
		var t asset.Target
		if err := cmp.Or(
			attribute(r, &t.Positions, from, "POSITION", use, "VEC3"),
			attribute(r, &t.Normals, from, "NORMAL", use, "VEC3"),
			attribute(r, &t.Tangents, from, "TANGENT", use, "VEC3"),
		); err != nil {
			return at("targets", i, err)
		}
		// There is nothing to offset in an attribute that the mesh itself lacks.
		if m.Normals == nil {
			t.Normals = nil
		}
		if m.Tangents == nil {
			t.Tangents = nil
		}
		if from["COLOR_0"] != nil || from["TEXCOORD_0"] != nil || from["TEXCOORD_1"] != nil {
			r.Warn("%s morphs its colours or texture coordinates, which stay as they are", use.place)
		}
		m.Targets = append(m.Targets, t)
	}
	return nil
}
