package posing

import (
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
)

// A path is the way of a clip's root, as graph.RootPath has it. A jump is two keys at one time.
type path []graph.RootKey

// numbers lists all of a key but its time.
func numbers(k *graph.RootKey) [6]float64 {
	return [...]float64{k.Travel[0], k.Travel[1], k.Travel[2], k.Turning[0], k.Turning[1], k.Turn}
}

func (p path) at(at instant) graph.RootKey {
	next := sort.Search(len(p), func(i int) bool { return p[i].Time > at.time || at.before && p[i].Time == at.time })
	if next == 0 || next == len(p) {
		return p[max(next-1, 0)]
	}
	n, to := numbers(&p[next-1]), numbers(&p[next])
	share := (at.time - p[next-1].Time) / (p[next].Time - p[next-1].Time)
	for i := range n {
		n[i] += (to[i] - n[i]) * share
	}
	return graph.RootKey{Time: at.time, Travel: [3]float64(n[:]), Turning: [2]float64(n[3:]), Turn: n[5]}
}

// simplified drops the keys that lie within a distance and an angle of a straight line between those kept.
// It takes one pass, by narrowing the range of slopes that would serve all the keys since the last one kept.
func (p path) simplified(distance, angle float64) path {
	tolerances := [...]float64{distance, distance, distance, distance, distance, angle}
	kept, anchor := path{p[0]}, 0
	var lo, hi [len(tolerances)]float64
	for i := 1; i < len(p); i++ {
		from, to, span := numbers(&p[anchor]), numbers(&p[i]), p[i].Time-p[anchor].Time
		fits := p[i].Time > p[i-1].Time && p[i-1].Time > p[anchor].Time
		for n := range to {
			slope := (to[n] - from[n]) / span
			fits = fits && lo[n] <= slope && slope <= hi[n]
		}
		if !fits && anchor < i-1 {
			anchor, kept = i-1, append(kept, p[i-1])
			from, span = numbers(&p[anchor]), p[i].Time-p[anchor].Time
		}
		for n, tolerance := range tolerances {
			if anchor == i-1 {
				lo[n], hi[n] = math.Inf(-1), math.Inf(1)
			}
			lo[n], hi[n] = max(lo[n], (to[n]-from[n]-tolerance)/span), min(hi[n], (to[n]-from[n]+tolerance)/span)
		}
	}
	return append(kept, p[len(p)-1])
}

// forGraph returns keys in which each jump comes a hair early. A graph is still before a jump at its very
// time, when a channel has made it.
func (p path) forGraph() []graph.RootKey {
	keys := slices.Clone(p)
	for i := 1; i < len(p); i++ {
		if p[i].Time == p[i-1].Time {
			early := p[i].Time * (1 - 2e-8)
			keys[i-1].Time, keys[i].Time = early, early
		}
	}
	return keys
}

// instants returns those between two times at which the joint's place must be known for straight lines to
// join it up: at keys, on both sides of jumps, and between keys where it takes a curve.
func (j *RootJoint) instants(start, end float64, more path) []instant {
	channels := j.space.appendChannels([]*asset.Channel{j.channels[asset.Translation], j.channels[asset.Rotation]})
	times, jumps, cubic := []float64{start, end}, map[float64]bool{}, false
	for _, key := range more {
		times = append(times, key.Time)
	}
	for _, c := range channels {
		cubic = cubic || c.Interpolation == asset.CubicSpline
		for i, time := range c.Times {
			t := mgl64.Clamp(float64(time), start, end)
			if times = append(times, t); (c.Interpolation == asset.Step || i > 0 && c.Times[i-1] == time) && t > 0 && Before(c, t) != At(c, t) {
				jumps[t] = true
			}
		}
	}
	slices.Sort(times)
	times = slices.Compact(times)

	// Intervals are halved, as baking halves them, and less often in a clip that has many.
	const widestTurn, finest, budget = 0.1, 64, 2048
	var all []instant
	for i, t := range times {
		if i > 0 {
			from, pieces, wanted := times[i-1], 1.0, 1.0
			if cubic {
				wanted = mgl64.Clamp(120*(t-from), 4, finest)
			}
			for _, c := range channels {
				if c.Path == asset.Rotation {
					a := mgl64.Vec4(At(c, from))
					wanted = max(wanted, 2*maths.Beside(Before(c, t), a).Sub(a).Len()/widestTurn)
				}
			}
			for pieces < wanted && (pieces < 2 || pieces*float64(len(times)) < budget) {
				pieces *= 2
			}
			for piece := 1.0; piece < pieces; piece++ {
				all = append(all, instant{time: from + (t-from)*piece/pieces})
			}
		}
		if jumps[t] {
			all = append(all, instant{t, true})
		}
		all = append(all, instant{time: t})
	}
	return all
}

// A trace is where a clip takes a joint, in the model's space.
type trace struct {
	from, to mgl64.Vec3
	keys     path // of a root that goes wherever the joint goes
}

func (j *RootJoint) trace(start, end float64) (t trace) {
	up := j.space.usual.up()
	twist := func(from, to mgl64.Vec4) float64 {
		q := maths.ToQuat(maths.Beside(to, from)).Mul(maths.ToQuat(from).Conjugate())
		return 2 * math.Atan2(q.V.Dot(up), q.W)
	}
	var first, last mgl64.Vec4
	var summed, swung float64
	instants := j.instants(start, end, nil)
	t.keys = make(path, len(instants))
	swings := make([]float64, len(instants))
	for i, at := range instants {
		f := j.space.at(at)
		rotation := at.of(j.channels[asset.Rotation])
		if j.space.links != nil {
			rotation = maths.FromQuat(j.space.rotationOf(&f).Mul(maths.ToQuat(rotation)))
		}
		if t.to = f.toModelSpace(at.of(j.channels[asset.Translation]).Vec3()); i == 0 {
			t.from, first, last = t.to, rotation, rotation
		}
		summed, swung, last = summed+twist(last, rotation), swung+maths.Beside(rotation, last).Sub(last).Len(), rotation
		t.keys[i], swings[i] = graph.RootKey{Time: at.time, Travel: t.to.Sub(t.from), Turn: summed}, swung
	}

	// The first and last rotations give the whole turn. The sum of the twists between them stays smooth through
	// a somersault, but is skewed when the hips also lean, so the difference is spread over their movement.
	const noise = 1e-5
	turn := twist(first, last)
	if turn += 2 * math.Pi * math.Round((summed-turn)/(2*math.Pi)); math.Abs(turn) <= noise {
		turn = 0
	}
	for i := range t.keys {
		key := &t.keys[i]
		if i == len(t.keys)-1 {
			key.Turn = turn
		} else if swung > 0 {
			key.Turn += (turn - summed) * swings[i] / swung
		}
		// Seen from the root, the joint then stays where it began.
		turning := t.from.Add(key.Travel).Sub(mgl64.Rotate3DY(key.Turn).Mul3x1(t.from))
		key.Turning = [2]float64{turning[0], turning[2]}
	}
	return t
}

// path returns the root's way for hips of some height, and whether they are steady. A root goes at a constant
// speed where the hips only sway about that, which is decided apart for the ground and for the vertical.
func (t *trace) path(height float64) (_ path, steady bool) {
	keys, size := t.keys, height
	for _, key := range keys {
		size = max(size, mgl64.Vec3(key.Travel).Len())
	}
	const negligibleShare, negligibleTurn = 1e-5, 2e-5
	negligible, last := negligibleShare*min(size, max(10*height, size/10)), &keys[len(keys)-1]
	if math.Abs(last.Travel[1]) <= negligible {
		last.Travel[1] = 0
	}
	line, sway := path{keys[0], *last}, max(swayShare*height, negligible)
	steady, level := true, true
	for _, key := range keys {
		even := line.at(instant{time: key.Time})
		off := mgl64.Vec3(key.Travel).Sub(even.Travel)
		steady = steady && math.Hypot(off[0], off[2]) <= sway && math.Abs(key.Turn-even.Turn) <= swayingTurn
		level = level && math.Abs(off[1]) <= sway
	}
	if steady && level {
		return line, true
	}
	for i := 1; i < len(keys)-1; i++ {
		key := &keys[i]
		switch even := line.at(instant{time: key.Time}); {
		case steady:
			even.Time, even.Travel[1] = key.Time, key.Travel[1]
			*key = even
		case level:
			key.Travel[1] = even.Travel[1]
		}
	}
	if !slices.ContainsFunc(keys, func(k graph.RootKey) bool { return math.Abs(k.Turn) > negligibleTurn }) && last.Turn == 0 {
		for i := range keys {
			keys[i].Turn, keys[i].Turning = 0, [2]float64{keys[i].Travel[0], keys[i].Travel[2]}
		}
	}
	return keys.simplified(negligible, negligibleTurn), steady
}
