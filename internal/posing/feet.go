package posing

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
)

// A Landing is an instant at which a foot comes down.
type Landing struct {
	Foot int // index in the feet that were asked about
	Time float64
}

// Landings finds where each foot lands in a clip that loops, in order of time. It returns none unless
// every foot takes steps, and as many as the others.
//
// A foot lands where it has reached furthest in the direction of travel, seen from the body. Unlike its
// height, that is clear in a shuffle too, and is the same whether the clip travels or not. The direction
// is against the way that the feet go while they are low.
func (m *Model) Landings(clip int, feet []int) (landings []Landing) {
	duration := float64(m.Clips[clip].Duration)
	if duration <= 0 {
		return nil
	}
	count := int(mgl64.Clamp(math.Round(duration*240), 64, 8192))
	tracks, legs := m.footTracks(clip, feet, count)
	forward := stepDirection(tracks)
	for foot, track := range tracks {
		reach := make([]float64, count)
		for i, p := range track {
			reach[i] = p.Dot(forward)
		}
		const shortestStep = 0.1 // of the leg's length
		if !(slices.Max(reach)-slices.Min(reach) > shortestStep*legs[foot]) || !lifts(track, forward) {
			return nil
		}
		steps := peaks(reach)
		if len(steps)*foot != len(landings) {
			return nil
		}
		for _, i := range steps {
			landings = append(landings, Landing{foot, duration * float64(i) / float64(count)})
		}
	}
	slices.SortStableFunc(landings, func(a, b Landing) int { return int(math.Copysign(1, a.Time-b.Time)) })
	for i := 1; i < len(landings); i++ {
		// Feet may land together, as in a hop, but markers need an order.
		if landings[i].Time <= landings[i-1].Time {
			landings[i].Time = min(landings[i-1].Time+duration/float64(count*len(feet)), duration)
		}
	}
	return landings
}

// footTracks returns each foot's places at even times, with the clip's travel and turn taken out, and the
// furthest that it gets from the joint that all the feet hang from.
func (m *Model) footTracks(clip int, feet []int, count int) (tracks [][]mgl64.Vec3, legs []float64) {
	frames, body := m.restFrames(), m.Joints[feet[0]].Parent
	for body >= 0 && slices.ContainsFunc(feet, func(foot int) bool { return !frames[body].holds(&frames[foot]) }) {
		body = m.Joints[body].Parent
	}
	root, mode := &m.indexed().roots[clip], graph.Climb
	if len(feet) == 1 && root.Joint >= 0 {
		body = root.Joint
	}
	if math.Abs(root.Stride.Turn) > swayingTurn { // otherwise the swing of the hips is part of the stride
		mode = graph.ClimbAndTurn
	}
	pose := graph.Pose{
		Layers:  []graph.PoseLayer{{Weight: 1, Count: 1}},
		Samples: []graph.Sample{{Clip: graph.ClipID(clip), RootMotion: mode, Weight: 1}},
	}
	tracks, legs = make([][]mgl64.Vec3, len(feet)), make([]float64, len(feet))
	for i := range count {
		pose.Samples[0].Time = m.Clips[clip].Duration * float32(i) / float32(count)
		origin := m.JointMatrix(&pose, body).Col(3).Vec3()
		for foot, joint := range feet {
			place := m.JointMatrix(&pose, joint).Col(3).Vec3()
			tracks[foot], legs[foot] = append(tracks[foot], place), max(legs[foot], place.Sub(origin).Len())
		}
	}
	return tracks, legs
}

// stepDirection returns the unit vector on the ground along which the feet go while they are high, and
// against which they go while they are low. It is zero if there is none.
func stepDirection(tracks [][]mgl64.Vec3) (sum mgl64.Vec3) {
	for _, track := range tracks {
		sum = sum.Add(sweptArea(track))
	}
	if sum == (mgl64.Vec3{}) {
		return sum
	}
	return sum.Normalize()
}

// sweptArea sums a foot's moves over the ground round its loop, each times its height.
func sweptArea(track []mgl64.Vec3) (sum mgl64.Vec3) {
	for i, from := range track {
		to := track[(i+1)%len(track)]
		sum = sum.Add(mgl64.Vec3{to[0] - from[0], 0, to[2] - from[2]}.Mul((from[1]+to[1])/2 - track[0][1]))
	}
	return sum
}

// lifts tells a foot that goes forward higher than it comes back from one that slides or swings to and fro.
func lifts(track []mgl64.Vec3, forward mgl64.Vec3) bool {
	const lowestLift = 0.01 // on average, as a share of the step's length
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, p := range track {
		lo, hi = min(lo, p.Dot(forward)), max(hi, p.Dot(forward))
	}
	return sweptArea(track).Dot(forward) > lowestLift*(hi-lo)*(hi-lo)
}

// peaks returns where a loop of values is highest, once for each time that it swings from its lower third
// to its upper third.
func peaks(values []float64) (found []int) {
	lo, hi := slices.Min(values), slices.Max(values)
	start, best := slices.Index(values, lo), -1
	for step := 1; step <= len(values); step++ {
		switch i := (start + step) % len(values); {
		case values[i] > hi-(hi-lo)/3 && (best < 0 || values[i] > values[best]):
			best = i
		case values[i] < lo+(hi-lo)/3 && best >= 0:
			found, best = append(found, best), -1
		}
	}
	return found
}
