package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// readInstances returns the transforms that EXT_mesh_gpu_instancing gives the copies of a node's mesh,
// or nil if it has none.
func (r *reader) readInstances(n int) ([]mgl32.Mat4, error) {
	from := r.doc.Nodes[n].Extensions.Instancing.Attributes
	first := cmp.Or(from["TRANSLATION"], from["ROTATION"], from["SCALE"])
	if first == nil {
		return nil, nil
	}
	if r.doc.Nodes[n].Skin != nil {
		r.Warn("nodes[%d] has both instances and a skin, and is shown once", n)
		return nil, nil
	}
	a, err := r.accessor(first, "VEC3", "VEC4")
	if err != nil {
		return nil, err
	}
	if a.Count > maxInstances {
		return nil, fmt.Errorf("it has %d instances, past the limit of %d: make them a crowd instead", a.Count, maxInstances)
	}
	var translations, scales []mgl32.Vec3
	var rotations [][4]float32
	use := &vertexUse{count: int(a.Count), noun: "instances"}
	if err := cmp.Or(
		attribute(r, &translations, from, "TRANSLATION", use, "VEC3"),
		attribute(r, &rotations, from, "ROTATION", use, "VEC4"),
		attribute(r, &scales, from, "SCALE", use, "VEC3"),
		r.Spend(use.count, 64),
	); err != nil {
		return nil, err
	}
	instances := slices.Repeat([]mgl32.Mat4{mgl32.Ident4()}, use.count)
	for i, q := range rotations {
		instances[i] = asset.UnitRotation(q).Mat4()
	}
	for i, s := range scales {
		instances[i] = instances[i].Mul4(mgl32.Scale3D(s[0], s[1], s[2]))
	}
	for i, t := range translations {
		instances[i].SetCol(3, t.Vec4(1))
	}
	return instances, nil
}

// repeat returns one mesh that holds a copy of another for each instance. The copies never move apart,
// so they need no joints, and the node still has one part for each primitive.
func (r *reader) repeat(m *asset.Mesh, instances []mgl32.Mat4) (*asset.Mesh, error) {
	count := len(instances)
	if err := cmp.Or(
		asset.CheckSceneVertices(int64(count)*int64(len(m.Positions))),
		r.Spend(count*len(m.Positions), 64+36*len(m.Targets)), r.Spend(count*len(m.Indices), 4),
	); err != nil {
		return nil, err
	}
	out := &asset.Mesh{
		Name: m.Name, Material: m.Material, VariantMaterials: m.VariantMaterials, Targets: make([]asset.Target, len(m.Targets)),
		UVs:    [2][]mgl32.Vec2{repeated(m.UVs[0], count), repeated(m.UVs[1], count)},
		Colors: repeated(m.Colors, count), TintShares: repeated(m.TintShares, count),
	}
	for _, instance := range instances {
		appendInstance(out, m, instance)
	}
	faults := []error{asset.CheckFinite(out.Positions), asset.CheckFinite(out.Normals), asset.CheckFinite(out.Tangents)}
	for _, t := range out.Targets {
		faults = append(faults, asset.CheckFinite(t.Positions), asset.CheckFinite(t.Normals), asset.CheckFinite(t.Tangents))
	}
	if cmp.Or(faults...) != nil {
		return nil, errors.New("they scale the mesh by more than a 32-bit float can hold")
	}
	return out, nil
}

// repeated keeps an absent attribute nil.
func repeated[T any](attribute []T, count int) []T {
	if attribute == nil {
		return nil
	}
	return slices.Repeat(attribute, count)
}

func appendInstance(to, m *asset.Mesh, instance mgl32.Mat4) {
	axes, handedness := instance.Mat3(), float32(1)
	if axes.Det() < 0 {
		handedness = -1
	}
	for triangle := range slices.Chunk(m.Indices, 3) {
		first := uint32(len(to.Positions))
		a, b, c := first+triangle[0], first+triangle[1], first+triangle[2]
		if handedness < 0 {
			b, c = c, b
		}
		to.Indices = append(to.Indices, a, b, c)
	}
	x, y, z := axes.Cols()
	cofactors := mgl32.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(handedness)
	for v, position := range m.Positions {
		to.Positions = append(to.Positions, instance.Mul4x1(position.Vec4(1)).Vec3())
		var forNormals, forTangents mgl32.Mat3
		if m.Normals != nil {
			forNormals = keepingUnit(cofactors, m.Normals[v])
			to.Normals = append(to.Normals, forNormals.Mul3x1(m.Normals[v]))
		}
		if m.Tangents != nil {
			forTangents = keepingUnit(axes, m.Tangents[v].Vec3())
			to.Tangents = append(to.Tangents, forTangents.Mul3x1(m.Tangents[v].Vec3()).Vec4(handedness*m.Tangents[v].W()))
		}
		for i, target := range m.Targets {
			t := &to.Targets[i]
			t.Positions = appendOffset(t.Positions, target.Positions, v, axes)
			t.Normals = appendOffset(t.Normals, target.Normals, v, forNormals)
			t.Tangents = appendOffset(t.Tangents, target.Tangents, v, forTangents)
		}
	}
}

// keepingUnit scales a transform so that it takes a direction to unit length. Its morphs must be scaled alike.
func keepingUnit(transform mgl32.Mat3, direction mgl32.Vec3) mgl32.Mat3 {
	if length := transform.Mul3x1(direction).Len(); length > 1e-30 {
		return transform.Mul(1 / length)
	}
	return mgl32.Ident3()
}

func appendOffset(to, offsets []mgl32.Vec3, vertex int, transform mgl32.Mat3) []mgl32.Vec3 {
	if offsets == nil {
		return nil
	}
	return append(to, transform.Mul3x1(offsets[vertex]))
}
