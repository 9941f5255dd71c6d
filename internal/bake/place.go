package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/internal/simplify"
)

// palette returns the skinning matrices of a posture, times a scale.
func (b *bones) palette(posture posing.Posture, scale float64) []mgl64.Mat4 {
	world, palette := posture.World(), make([]mgl64.Mat4, len(b.list))
	for i := range b.list {
		palette[i] = world[b.list[i].joint].Mul4(precision.WidenMatrix(b.list[i].inverseBind)).Mul(scale)
	}
	return palette
}

// place returns where some of a mesh's vertices are, as the skin pass would leave them.
func (f *fitting) place(m *Mesh, matrices []mgl64.Mat4, posture posing.Posture, vertices []uint32) []simplify.Vec {
	return m.place(matrices, f.morphWeights(posture), vertices)
}

// morphWeights returns the weight of each of the mesh's morphs.
func (f *fitting) morphWeights(posture posing.Posture) []float32 {
	weights := make([]float32, len(f.source.Morphs))
	for i := range weights {
		weights[i] = float32(posture.Value(asset.MorphWeight, f.firstMorph+i)[0])
	}
	return weights
}

func (m *Mesh) place(matrices []mgl64.Mat4, morphWeights []float32, vertices []uint32) []simplify.Vec {
	palette, into := make([]layout.Affine, len(matrices)), make([]simplify.Vec, len(vertices))
	for i := range matrices {
		matrix := precision.NarrowMatrix(matrices[i])
		palette[i] = layout.AffineOf(&matrix)
	}
	for i, index := range vertices {
		position := mgl32.Vec3(m.Vertices[index].Position)
		sets, morphs := m.extrasOf(index)
		for ; len(morphs) > 0; morphs = morphs[2:] {
			position = position.Add(floatsOf(morphs[0]).Vec3().Mul(morphWeights[morphs[0][3]]))
		}
		addInfluences(&into[i], palette, m.Vertices[index].Influences, position)
		for _, set := range sets {
			addInfluences(&into[i], palette, set, position)
		}
	}
	return into
}

func addInfluences(sum *simplify.Vec, palette []layout.Affine, set layout.Texel, p mgl32.Vec3) {
	for i := range 4 {
		word, shift := i/2, i%2*16
		weight := float32(set[2+word]>>shift&math.MaxUint16) / math.MaxUint16
		if weight == 0 {
			return
		}
		m := &palette[set[word]>>shift&math.MaxUint16]
		sum.X += weight * (m[0][0]*p[0] + m[0][1]*p[1] + m[0][2]*p[2] + m[0][3])
		sum.Y += weight * (m[1][0]*p[0] + m[1][1]*p[1] + m[1][2]*p[2] + m[1][3])
		sum.Z += weight * (m[2][0]*p[0] + m[2][1]*p[1] + m[2][2]*p[2] + m[2][3])
	}
}

// extrasOf returns a vertex's further sets of influences, and its morphs at two texels each.
func (m *Mesh) extrasOf(vertex uint32) (sets, morphs []layout.Texel) {
	if m.Details == nil {
		return nil, nil
	}
	detail := &m.Details[vertex]
	extras := m.Extras[detail.FirstExtra:]
	return extras[:detail.InfluenceSets], extras[detail.InfluenceSets:][:2*detail.Morphs]
}

func floatsOf(t layout.Texel) mgl32.Vec4 {
	return mgl32.Vec4{math.Float32frombits(t[0]), math.Float32frombits(t[1]), math.Float32frombits(t[2]), math.Float32frombits(t[3])}
}
