package posing

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/maths"
)

// A limb is a leg in one pose: where its hip is, and the bones from there to the knee and on to the ankle.
type limb struct{ hip, upper, lower mgl64.Vec3 }

func (s *Solver) limbOf(joints [3]int32) limb {
	hip, knee := s.position(joints[0]), s.position(joints[1])
	return limb{hip, knee.Sub(hip), s.position(joints[2]).Sub(knee)}
}

func (l *limb) ankle() mgl64.Vec3 { return l.hip.Add(l.upper).Add(l.lower) }

// flatten takes away the part of v that lies along a unit axis.
func flatten(v, axis mgl64.Vec3) mgl64.Vec3 { return v.Sub(axis.Mul(v.Dot(axis))) }

// Legs measures two legs, each a hip, a knee and an ankle, over the model's clips. The result is shared.
func (m *Model) Legs(pelvis int32, left, right [3]int32) *layout.Legs {
	if last := m.legs.Load(); last != nil && last.Pelvis == pelvis && last.Left == left && last.Right == right {
		return last
	}
	var poses [][2]limb
	var standing mgl64.Vec3
	var bends [2]mgl64.Vec3
	var hips [2]mgl64.Mat3 // in the last pose, which is the rest pose
	for s := range m.survey() {
		var pose [2]limb
		for side, joints := range [...][3]int32{left, right} {
			leg := s.limbOf(joints)
			pose[side], hips[side] = leg, s.world(int(joints[0])).axes()
			thigh := direction(leg.upper, 0, mgl64.Vec3{})
			standing, bends[side] = standing.Sub(thigh), bends[side].Sub(maths.Solve(hips[side], flatten(leg.lower, thigh)))
		}
		poses = append(poses, pose)
	}
	rest := poses[len(poses)-1]
	up, length := upAxis(standing.Mul(0.5/float64(len(poses)))), rest[0].upper.Len()+rest[0].lower.Len()
	var stride, reach float64
	for _, pose := range poses {
		a, b := flatten(pose[0].ankle(), up), flatten(pose[1].ankle(), up)
		stride, reach = max(stride, a.Sub(b).Len()), max(reach, a.Len(), b.Len())
	}
	// Knees that the clips hardly bend go the way that the body faces.
	facing := direction(rest[0].hip.Sub(rest[1].hip).Cross(up), length, across(up, mgl64.Vec3{}, mgl64.Vec3{}))
	narrow := func(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
	front := func(side int) [3]float32 {
		const leastBend = 0.05 // on average, as a share of the leg's length
		if hips[side].Mul3x1(bends[side]).Len() < leastBend*length*float64(len(poses)) {
			bends[side] = maths.Solve(hips[side], facing)
		}
		return narrow(direction(bends[side], 0, facing))
	}
	legs := &layout.Legs{
		Pelvis: pelvis, Left: left, Right: right, LeftFront: front(0), RightFront: front(1),
		Up: narrow(up), LegLength: float32(length), Stride: float32(stride), Reach: float32(max(reach, stride/2)),
		AnkleHeight: float32(mgl64.Clamp(rest[0].ankle().Dot(up), 0, length/5)),
	}
	m.legs.Store(legs)
	return legs
}

// upAxis returns +Y, unless the thighs' mean direction shows that the model stands along another axis.
func upAxis(standing mgl64.Vec3) (up mgl64.Vec3) {
	for axis, x := range standing {
		if math.Abs(x) > 0.8 {
			up[axis] = math.Copysign(1, x)
			return up
		}
	}
	return mgl64.Vec3{0, 1, 0}
}

// survey yields a solver in poses from all over the clips, and last in the rest pose.
func (m *Model) survey() iter.Seq[*Solver] {
	const mostClips, posesInAClip = 128, 16
	return func(yield func(*Solver) bool) {
		s, clips := &Solver{}, min(len(m.Clips), mostClips)
		for i := range clips*posesInAClip + 1 {
			c := Character{Model: m, Transform: mgl32.Ident4()}
			if i < clips*posesInAClip {
				clip := i / posesInAClip * len(m.Clips) / clips
				c.Pose.Layers = []graph.PoseLayer{{Weight: 1, Count: 1}}
				c.Pose.Samples = []graph.Sample{{Clip: graph.ClipID(clip), Time: m.Clips[clip].Duration * float32(i%posesInAClip) / (posesInAClip - 1), Weight: 1}}
			}
			if s.Begin(&c); !yield(s) {
				return
			}
		}
	}
}
