package posing

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/precision"
)

// A Root is what the root-motion modes need to know of one clip.
type Root struct {
	Joint    int        // the hips; None when the clip moves no joint's translation
	travel   mgl64.Vec3 // the horizontal travel over the whole clip, in the space of the hips' parent
	rest     mgl64.Vec3
	duration float64
	stride   graph.Stride
	parent   restFrame
}

// Root finds a clip's hips and their travel.
func (m *Model) Root(clip *asset.Clip) Root {
	hips := m.hipsChannel(clip)
	if hips == nil {
		return Root{Joint: asset.None}
	}
	root := Root{
		Joint:    hips.Target,
		rest:     precision.Widen3(m.Joints[hips.Target].Rest.Translation),
		duration: float64(clip.Duration),
		parent:   m.restFrames()[hips.Target],
	}
	start, end := mgl64.Vec4(At(hips, 0)).Vec3(), mgl64.Vec4(At(hips, root.duration)).Vec3()
	travel := root.parent.toModel.Mul3x1(end.Sub(start))
	root.travel = maths.Solve(root.parent.toModel, mgl64.Vec3{travel[0], 0, travel[2]})
	from, to := root.parent.toModelSpace(start), root.parent.toModelSpace(end)
	if !(from.Len()+to.Len() <= math.MaxFloat32) { // baking refuses such a model
		return root
	}
	root.stride = graph.Stride{From: [2]float64{from[0], from[2]}, To: [2]float64{to[0], to[2]}}
	if i := slices.IndexFunc(clip.Channels, func(c asset.Channel) bool { return c.Path == asset.Rotation && c.Target == root.Joint }); i >= 0 {
		root.stride.Turn = turnAbout(root.parent.up(), &clip.Channels[i], root.duration)
	}
	return root
}

// Turns tells whether graph.TravelAndTurn differs from graph.InPlace.
func (r *Root) Turns() bool { return r.stride.Turn != 0 }

func (r *Root) strideLength() float64 {
	return math.Hypot(r.stride.To[0]-r.stride.From[0], r.stride.To[1]-r.stride.From[1])
}

// turnAbout returns how far a rotation has turned about an axis at a time, whole turns included.
func turnAbout(axis mgl64.Vec3, channel *asset.Channel, end float64) float64 {
	const noise = 1e-5
	twist := func(from, to mgl64.Vec4) float64 {
		q := maths.ToQuat(maths.Beside(to, from)).Mul(maths.ToQuat(from).Conjugate())
		return 2 * math.Atan2(q.V.Dot(axis), q.W)
	}
	// The first and last rotations give the angle. The keys between them only count whole turns, because
	// the sum of their twists is skewed when the hips also lean.
	first := mgl64.Vec4(At(channel, 0))
	summed, last, before := 0.0, first, 0.0
	for _, key := range channel.Times {
		at := min(max(float64(key), 0), end)
		for _, t := range [...]float64{(before + at) / 2, at} {
			next := mgl64.Vec4(At(channel, t))
			summed, last = summed+twist(last, next), next
		}
		before = at
	}
	turn := twist(first, last)
	if turn += 2 * math.Pi * math.Round((summed-turn)/(2*math.Pi)); math.Abs(turn) > noise {
		return turn
	}
	return 0
}

// Correct returns one of the hips' values under a mode, given the authored one at time t.
func (r *Root) Correct(path asset.Path, mode graph.RootMotion, t float64, authored [4]float64) [4]float64 {
	switch {
	case path == asset.Translation:
		return r.translation(mode, t, authored)
	case path == asset.Rotation && mode == graph.TravelAndTurn && r.Turns():
		return maths.FromQuat(mgl64.QuatRotate(-r.phase(t)*r.stride.Turn, r.parent.up()).Mul(maths.ToQuat(authored)))
	}
	return authored
}

func (r *Root) phase(t float64) float64 { return min(max(t/r.duration, 0), 1) }

// fromRoot returns the hips' position relative to a root that travels and turns, in the model's axes.
// The root's travel is chosen so that, seen from the root, the hips end the clip where they began it.
func (r *Root) fromRoot(t float64, authored [4]float64) mgl64.Vec3 {
	s := &r.stride
	from, to := mgl64.Vec3{s.From[0], 0, s.From[1]}, mgl64.Vec3{s.To[0], 0, s.To[1]}
	travel := to.Sub(mgl64.Rotate3DY(s.Turn).Mul3x1(from))
	return r.parent.toModelSpace(mgl64.Vec3(authored[:3])).Sub(travel.Mul(r.phase(t)))
}

// Swept yields translations whose convex hull holds all that graph.TravelAndTurn could make of an
// authored one, at any angle of the clip's turn.
func (r *Root) Swept(t float64, authored [4]float64) iter.Seq[mgl64.Vec3] {
	const longestArc = math.Pi / 8
	return func(yield func(mgl64.Vec3) bool) {
		if !r.Turns() {
			return
		}
		turn, p := mgl64.Clamp(r.stride.Turn, -2*math.Pi, 2*math.Pi), r.fromRoot(t, authored)
		arcs := math.Ceil(math.Abs(turn) / longestArc)
		// Each arc lies between its ends and the point where their tangents meet.
		bulge := 1 / math.Cos(turn/arcs/2)
		points := [2]mgl64.Vec3{p, {p[0] * bulge, p[1], p[2] * bulge}}
		for i := range 2*int(arcs) + 1 {
			if !yield(r.parent.toParentSpace(mgl64.Rotate3DY(-turn * float64(i) / (2 * arcs)).Mul3x1(points[i%2]))) {
				return
			}
		}
	}
}

// translation returns the hips' translation under a mode, given the authored one at time t.
func (r *Root) translation(mode graph.RootMotion, t float64, authored [4]float64) [4]float64 {
	switch {
	case mode == graph.Pinned:
		return r.rest.Vec4(0)
	case mode == graph.TravelAndTurn && r.Turns():
		return r.parent.toParentSpace(mgl64.Rotate3DY(-r.phase(t) * r.stride.Turn).Mul3x1(r.fromRoot(t, authored))).Vec4(0)
	case mode != graph.AsAuthored && r.duration > 0:
		return mgl64.Vec4(authored).Sub(r.travel.Mul(r.phase(t)).Vec4(0))
	}
	return authored
}
