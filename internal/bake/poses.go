package bake

import (
	"math"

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
	// pointBudget bounds the posed points that are held at once, at 24 bytes each.
	pointBudget = 2 << 20
	// candidateBudget bounds the baked values that are compared in the search for poses.
	candidateBudget = 100_000
)

// A candidate is one row of a baked clip.
type candidate struct {
	sample graph.Sample
	values []simplify.Vec // for each track, a point that moves when it turns, slides or scales
	gaps   []float32      // for each track, how far that is from the nearest it comes in a chosen pose
}

// extremePoses returns the rest pose, and then poses from the clips, each chosen to bend the most
// joints in ways that none before it has.
func (m *Model) extremePoses(most int) []asset.Posture {
	rest := m.AppendReferences(nil, graph.Blending{})
	candidates, chosen := m.candidates(rest), []asset.Posture{m.Asset.Rest()}
	for last := m.candidate(rest, asset.None, layout.Texel{}); len(chosen) < most; {
		var widest float32
		latest := last.values
		for _, c := range candidates {
			var sum float32
			for i, value := range c.values {
				if apart := value.Sub(latest[i]); apart.Dot(apart) < c.gaps[i] {
					c.gaps[i] = apart.Dot(apart)
				}
				sum += c.gaps[i] * c.gaps[i] // one joint far out counts for more than many a little
			}
			if sum > widest {
				last, widest = c, sum
			}
		}
		posture, err := m.Asset.Pose(graph.Pose{Layers: []graph.Mix{{Weight: 1, Count: 1}}, Samples: []graph.Sample{last.sample}})
		if widest == 0 || err != nil {
			break
		}
		chosen = append(chosen, posture)
	}
	return chosen
}

func (m *Model) candidates(rest []layout.Reference) (all []candidate) {
	headers, rows := m.Clips[:len(m.Asset.Clips)], 0
	for _, header := range headers {
		rows += int(header[0] - header[3])
	}
	stride, next := rows*m.Tracks/candidateBudget+1, 0
	for clip, header := range headers {
		for ; next < int(header[0]-header[3]); next += stride {
			all = append(all, m.candidate(rest, clip, m.Clips[int(header[3])+next]))
		}
		next -= int(header[0] - header[3])
	}
	return all
}

func (m *Model) candidate(rest []layout.Reference, clip int, row layout.Texel) candidate {
	c := candidate{
		sample: graph.Sample{Clip: graph.ClipID(clip), Time: math.Float32frombits(row[0]), Weight: 1},
		values: make([]simplify.Vec, m.Tracks), gaps: filled[float32](m.Tracks, math.MaxFloat32),
	}
	for track, r := range rest {
		values := [...]mgl32.Vec4{mgl32.Vec3(r.Translation).Vec4(0), r.Rotation, mgl32.Vec3(r.Scale).Vec4(0)}
		for path := 0; clip != asset.None && path < len(values); path++ {
			address := m.Clips[len(m.Asset.Clips)+clip*m.Tracks+track][path]
			if address >= layout.ChannelVaries {
				address += row[2] - layout.ChannelVaries
			}
			if texel := &m.Clips[address]; address != 0 {
				values[path] = mgl32.Vec4{math.Float32frombits(texel[0]), math.Float32frombits(texel[1]), math.Float32frombits(texel[2]), math.Float32frombits(texel[3])}
			}
		}
		// The turn from rest as a quaternion's axis part, plus the slide and the growth as shares of themselves.
		q := mgl32.Quat{W: r.Rotation[3], V: mgl32.Vec3(r.Rotation[:3])}.Conjugate().Mul(mgl32.Quat{W: values[1][3], V: values[1].Vec3()})
		point := q.V.Mul(float32(math.Copysign(1, float64(q.W)))).Add(change(r.Translation, values[0].Vec3())).Add(change(r.Scale, values[2].Vec3()))
		c.values[track] = simplify.Vec{X: point[0], Y: point[1], Z: point[2]}
	}
	// A morph alone pulls its vertices further from their neighbours than it does among the others.
	morphs, sum := c.values[m.Joints:], float32(0)
	for _, morph := range morphs {
		sum += morph.X
	}
	for i := range morphs {
		morphs[i].Y = 2 * (morphs[i].X - sum/float32(len(morphs)))
	}
	return c
}

func change(from, to mgl32.Vec3) mgl32.Vec3 {
	if from == to {
		return mgl32.Vec3{}
	}
	// The constant tells a morph's weights apart, which all grow from 0.
	return to.Sub(from).Mul(1 / (from.Len() + to.Len() + float32(layout.Flag(from == mgl32.Vec3{}))))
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
