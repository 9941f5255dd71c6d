package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
)

func (m *Model) weighBones(sum *layout.Affine, palette []layout.Affine, mesh int, set layout.Texel) {
	for i := range 4 {
		word, shift := i/2, i%2*16
		weight := float32(uint16(set[2+word]>>shift)) / math.MaxUint16
		if weight == 0 {
			return
		}
		bone := &palette[m.Bone(mesh, uint16(set[word]>>shift))]
		for r := range sum {
			to, from := &sum[r], &bone[r]
			to[0], to[1], to[2], to[3] = to[0]+weight*from[0], to[1]+weight*from[1], to[2]+weight*from[2], to[3]+weight*from[3]
		}
	}
}

func (m *MeshUse) morphed(index uint32, posture posing.Posture) farVertex {
	v := farVertex{position: m.Vertices[index].Position, normal: layout.DirectionOf(m.Vertices[index].Normal)}
	if m.Tangents {
		v.tangent = layout.DirectionOf(m.Details[index].Tangent)
	}
	for _, morphs := m.extrasOf(index); len(morphs) > 0; morphs = morphs[2:] {
		weight := float32(posture.Value(asset.MorphWeight, m.FirstMorph+int(morphs[0][3]))[0])
		var turns [6]float32
		for i := range turns {
			turns[i] = weight * layout.HalfOf(uint16(morphs[1][i/2]>>(i%2*16)))
		}
		v.position = v.position.Add(floatsOf(morphs[0]).Vec3().Mul(weight))
		v.normal, v.tangent = v.normal.Add(mgl32.Vec3(turns[:3])), v.tangent.Add(mgl32.Vec3(turns[3:]))
	}
	return v
}

func (v farVertex) movedBy(m *layout.Affine) farVertex {
	x, y, z := mgl32.Vec3(m[0][:3]), mgl32.Vec3(m[1][:3]), mgl32.Vec3(m[2][:3])
	normal := mgl32.Vec3{y.Cross(z).Dot(v.normal), z.Cross(x).Dot(v.normal), x.Cross(y).Dot(v.normal)}
	if m.Mirrors() {
		normal = normal.Mul(-1)
	}
	return farVertex{
		mgl32.Vec3{x.Dot(v.position) + m[0][3], y.Dot(v.position) + m[1][3], z.Dot(v.position) + m[2][3]},
		normal,
		mgl32.Vec3{x.Dot(v.tangent), y.Dot(v.tangent), z.Dot(v.tangent)},
	}
}
