package bake

import (
	"hash/maphash"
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

// testedPostures returns the rest pose, and then the extremes of the clips from a given one on.
func (f *fitting) testedPostures(firstClip, most int) []posing.Posture {
	postures := []posing.Posture{f.rest}
	for _, sample := range f.testedSamples(firstClip, most-1) {
		if posture, err := f.model.Posing.Pose(graph.Pose{Layers: []graph.PoseLayer{{Weight: 1, Count: 1}}, Samples: []graph.Sample{sample}}); err == nil {
			postures = append(postures, posture)
		}
	}
	return postures
}

// testedSamples searches once for all of a family's meshes that follow the same tracks through the same clips.
func (f *fitting) testedSamples(firstClip, most int) []graph.Sample {
	m, h := f.model, f.clipsHash(firstClip)
	search := poseSearch{model: m, rest: m.AppendReferences(nil, graph.Blending{})}
	add := func(id trackID) {
		if m.has(id) {
			search.tracks = append(search.tracks, m.track(id))
			maphash.WriteComparable(h, id)
			maphash.WriteComparable(h, search.rest[m.track(id)])
		}
	}
	for _, joint := range f.joints() {
		add(trackID{index: joint})
	}
	search.joints = len(search.tracks)
	for morph := range f.source.Morphs {
		add(trackID{true, f.firstMorph + morph})
	}
	maphash.WriteComparable(h, most)

	m.family.Lock()
	defer m.family.Unlock()
	samples, ok := m.family.poses[h.Sum64()]
	if !ok {
		samples = search.extremes(firstClip, most)
		m.family.poses[h.Sum64()] = samples
	}
	return samples
}

// A poseSearch looks through a model's baked clips for the poses that bend one mesh the most.
type poseSearch struct {
	model  *Model
	rest   []layout.Reference // by the model's track
	tracks []int              // those that move the mesh: joints, then morphs
	joints int                // how many of them are joints
}

// extremes chooses each sample to bend the most joints in ways that neither the rest pose nor an earlier sample has.
func (s *poseSearch) extremes(firstClip, most int) (chosen []graph.Sample) {
	candidates := s.candidates(firstClip)
	for last := s.candidate(asset.None, 0); len(chosen) < most; {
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
		if widest == 0 {
			break
		}
		chosen = append(chosen, last.sample)
	}
	return chosen
}

func (s *poseSearch) candidates(firstClip int) (all []candidate) {
	keys, rows := s.model.Clips.keys, 0
	for _, k := range keys[firstClip:] {
		rows += len(k.rows)
	}
	stride, next := rows*len(s.tracks)/candidateBudget+1, 0
	for clip := firstClip; clip < len(keys); clip++ {
		for ; next < len(keys[clip].rows); next += stride {
			all = append(all, s.candidate(clip, next))
		}
		next -= len(keys[clip].rows)
	}
	return all
}

// candidate describes one row of a clip, or the rest pose if the clip is None.
func (s *poseSearch) candidate(clip, row int) candidate {
	clips := s.model.Clips
	c := candidate{values: make([]simplify.Vec, len(s.tracks)), gaps: slices.Repeat([]float32{math.MaxFloat32}, len(s.tracks))}
	if clip != asset.None {
		c.sample = graph.Sample{Clip: graph.ClipID(clip), Time: clips.keys[clip].rows[row].time, Weight: 1}
	}
	for i, track := range s.tracks {
		r := &s.rest[track]
		values := [...]mgl32.Vec4{mgl32.Vec3(r.Translation).Vec4(0), r.Rotation, mgl32.Vec3(r.Scale).Vec4(0)}
		for path := 0; clip != asset.None && path < len(values); path++ {
			entry := clips.entry(clip, track, s.model.Tracks)
			channels := entry.texel
			if channels[3] >= layout.TrackHasModes {
				channels = layout.EntryInMode(entry.block.Texels, channels, uint32(graph.AsAuthored))
			}
			address := channels[path]
			if address >= layout.ChannelVaries {
				address += uint32(row)*channels[3] - layout.ChannelVaries
			}
			if address != 0 {
				values[path] = floatsOf(entry.block.Texels[address])
			}
		}
		// The point sums the vector part of the rotation from rest, and the relative changes of translation and scale.
		q := mgl32.Quat{W: r.Rotation[3], V: mgl32.Vec3(r.Rotation[:3])}.Conjugate().Mul(mgl32.Quat{W: values[1][3], V: values[1].Vec3()})
		point := q.V.Mul(float32(math.Copysign(1, float64(q.W)))).Add(change(r.Translation, values[0].Vec3())).Add(change(r.Scale, values[2].Vec3()))
		c.values[i] = simplify.Vec{X: point[0], Y: point[1], Z: point[2]}
	}
	// A morph distorts the surface most when the others are at rest, so its distance from their mean counts too.
	morphs, sum := c.values[s.joints:], float32(0)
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
	// A change from 0, as of a morph's weight, would always be a share of 1, so the divisor gets 1 more then.
	return to.Sub(from).Mul(1 / (from.Len() + to.Len() + float32(layout.Flag(from == mgl32.Vec3{}))))
}
