package bake

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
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
func (m *Model) extremePoses(most int) []posing.Posture {
	rest := m.AppendReferences(nil, graph.Blending{})
	candidates, chosen := m.candidates(rest), []posing.Posture{m.Posing.Rest()}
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
		posture, err := m.Posing.Pose(graph.Pose{Layers: []graph.PoseLayer{{Weight: 1, Count: 1}}, Samples: []graph.Sample{last.sample}})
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
		values: make([]simplify.Vec, m.Tracks), gaps: slices.Repeat([]float32{math.MaxFloat32}, m.Tracks),
	}
	for track, r := range rest {
		values := [...]mgl32.Vec4{mgl32.Vec3(r.Translation).Vec4(0), r.Rotation, mgl32.Vec3(r.Scale).Vec4(0)}
		for path := 0; clip != asset.None && path < len(values); path++ {
			address := m.Clips[len(m.Asset.Clips)+clip*m.Tracks+track][path]
			if address >= layout.ChannelVaries {
				address += row[2] - layout.ChannelVaries
			}
			if address != 0 {
				values[path] = floatsOf(m.Clips[address])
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
