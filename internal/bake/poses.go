package bake

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
)

const (
	// testedPoses is how many poses a level's error is measured in.
	testedPoses = 32
	// poseBudget bounds the joints that are posed in the search for those.
	poseBudget = 20_000
	// pointBudget bounds the posed points that are held at once, at 12 bytes each.
	pointBudget = 8 << 20
)

// extremePoses returns the rest pose, and then poses from the clips, each as unlike all before it as any is.
func extremePoses(model *asset.Model, most int) []asset.Posture {
	candidates := []asset.Posture{model.Rest()}
	count := min(poseBudget/(len(model.Joints)+len(model.Morphs)+1), 64*len(model.Clips))
	for i := range count {
		// Each clip in turn, at times that the golden ratio spreads evenly.
		clip := i * len(model.Clips) / count
		_, phase := math.Modf(float64(i) * math.Phi)
		sample := graph.Sample{Clip: graph.ClipID(clip), Time: float32(phase) * model.Clips[clip].Duration, Weight: 1}
		if posture, err := model.Pose(graph.Pose{Layers: []graph.Mix{{Weight: 1, Count: 1}}, Samples: []graph.Sample{sample}}); err == nil {
			candidates = append(candidates, posture)
		}
	}
	gaps := filled(len(candidates), math.Inf(1))
	chosen := candidates[:1:1]
	for len(chosen) < most {
		for i := range candidates {
			gaps[i] = min(gaps[i], unlikeness(model, candidates[i], chosen[len(chosen)-1], gaps[i]))
		}
		widest := slices.Max(gaps)
		if !(widest > 1e-6) {
			break
		}
		chosen = append(chosen, candidates[slices.Index(gaps, widest)])
	}
	return chosen
}

// unlikeness compares what bends and stretches a mesh, and stops counting at a limit.
func unlikeness(model *asset.Model, a, b asset.Posture, limit float64) (sum float64) {
	for joint := 0; joint < len(model.Joints) && sum < limit; joint++ {
		p, q := a.Value(asset.Rotation, joint), b.Value(asset.Rotation, joint)
		cosine := p[0]*q[0] + p[1]*q[1] + p[2]*q[2] + p[3]*q[3]
		sum += 1 - cosine*cosine
		for _, path := range [...]asset.Path{asset.Translation, asset.Scale} {
			p, q = a.Value(path, joint), b.Value(path, joint)
			x, y, z := p[0]-q[0], p[1]-q[1], p[2]-q[2]
			if apart := x*x + y*y + z*z; apart > 0 {
				sum += apart / (p[0]*p[0] + p[1]*p[1] + p[2]*p[2] + q[0]*q[0] + q[1]*q[1] + q[2]*q[2]) / 2
			}
		}
	}
	for morph := range model.Morphs {
		apart := a.Value(asset.MorphWeight, morph)[0] - b.Value(asset.MorphWeight, morph)[0]
		sum += apart * apart
	}
	return sum
}

// palette returns the skinning matrices of a posture, times a scale.
func (b *bones) palette(posture asset.Posture, scale float64) []mgl64.Mat4 {
	world, palette := posture.World(), make([]mgl64.Mat4, len(b.list))
	for i := range b.list {
		palette[i] = world[b.list[i].joint].Mul4(widenMatrix(&b.list[i].inverseBind)).Mul(scale)
	}
	return palette
}

// place returns where some of the mesh's vertices are, as the skin pass would leave them.
func (m *Mesh) place(matrices []mgl64.Mat4, posture asset.Posture, vertices []uint32) []simplify.Vec {
	palette, into := make([]layout.Affine, len(matrices)), make([]simplify.Vec, len(vertices))
	for i := range matrices {
		matrix := narrowMatrix(&matrices[i])
		palette[i] = layout.AffineOf(&matrix)
	}
	for i, index := range vertices {
		position := mgl32.Vec3(m.Vertices[index].Position)
		sets, morphs := m.extrasOf(index)
		for ; len(morphs) > 0; morphs = morphs[2:] {
			offset := mgl32.Vec3{math.Float32frombits(morphs[0][0]), math.Float32frombits(morphs[0][1]), math.Float32frombits(morphs[0][2])}
			position = position.Add(offset.Mul(float32(posture.Value(asset.MorphWeight, int(morphs[0][3]))[0])))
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
	detail := &m.Details[vertex]
	extras := m.Extras[detail.FirstExtra:]
	return extras[:detail.InfluenceSets], extras[detail.InfluenceSets:][:2*detail.Morphs]
}
