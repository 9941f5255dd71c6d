package main

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// play returns a clip's keys and the instants halfway between, as a player sees them.
func play(s *skeleton, c clip) []*frame {
	baked := c.bake(s)
	frames := []*frame{baked[0]}
	for i, next := range baked[1:] {
		half := &frame{hips: mix(baked[i].hips, next.hips, 0.5)}
		for j, q := range next.rotations {
			if q.Dot(baked[i].rotations[j]) < 0 {
				q = q.Scale(-1)
			}
			half.rotations[j] = mgl64.QuatNlerp(baked[i].rotations[j], q, 0.5)
		}
		frames = append(frames, half, next)
	}
	return frames
}

func skinned(s *skeleton, vertices []vertex, f *frame) []vec {
	var unbind, posed [jointCount]transform
	rest := restFrame()
	for j := range jointCount {
		unbind[j], posed[j] = s.world(rest, j).inverse(), s.world(f, j)
	}
	points := make([]vec, len(vertices))
	for i := range vertices {
		for j, w := range &vertices[i].weights {
			if w > 0 {
				points[i] = points[i].Add(posed[j].apply(unbind[j].apply(vertices[i].position)).Mul(w))
			}
		}
	}
	return points
}

func degreesBetween(a, b quat) float64 {
	return mgl64.RadToDeg(2 * math.Acos(min(1, math.Abs(a.Dot(b)))))
}

func clipNamed(name string) clip {
	all := clips()
	return all[slices.IndexFunc(all, func(c clip) bool { return c.name == name })]
}

func travels() map[string]vec {
	return map[string]vec{
		"Walk": {0, 0, 1.28}, "Run": {0, 0, 2.45}, "WalkBack": {0, 0, -1},
		"StrafeLeft": {0.56, 0, 0}, "StrafeRight": {-0.56, 0, 0},
	}
}

func TestClipsEndAsTheyBegin(t *testing.T) {
	s := newSkeleton()
	for _, c := range clips() {
		if c.name == "Fall" {
			continue
		}
		frames := c.bake(s)
		first, last := frames[0], frames[len(frames)-1]
		if got, want := last.hips.Sub(first.hips), travels()[c.name]; got.Sub(want).Len() > 1e-6 {
			t.Errorf("%s travels %v, want %v", c.name, got, want)
		}
		for j := range jointCount {
			if d := degreesBetween(first.rotations[j], last.rotations[j]); d > 0.01 {
				t.Errorf("%s: %s ends %.2f° from its start", c.name, s[j].name, d)
			}
		}
		if first.face != last.face {
			t.Errorf("%s: the face goes from %v to %v", c.name, first.face, last.face)
		}
	}
}

func TestNoJointJumps(t *testing.T) {
	s := newSkeleton()
	for _, c := range clips() {
		frames := c.bake(s)
		for i, f := range frames[1:] {
			for j := range jointCount {
				if d := degreesBetween(frames[i].rotations[j], f.rotations[j]); d > 30 {
					t.Errorf("%s: %s turns %.0f° after key %d", c.name, s[j].name, d, i)
				}
			}
		}
	}
}

func TestLegsReachTheirFeet(t *testing.T) {
	s := newSkeleton()
	for _, c := range clips() {
		for i, f := range c.bake(s) {
			for side, p := range c.pose(c.length * float64(i) / float64(c.intervals)).feet {
				if d := s.world(f, foot.on(side)).position.Sub(p.ankle().position).Len(); d > 1e-6 {
					t.Errorf("%s, key %d: %s is %.4f m short", c.name, i, s[foot.on(side)].name, d)
				}
			}
		}
	}
}

func TestNothingSinksIntoTheGround(t *testing.T) {
	s := newSkeleton()
	m := buildFigure(s, expression{})
	for _, c := range clips() {
		for i, f := range play(s, c) {
			for _, p := range skinned(s, m.vertices, f) {
				if p[1] < -0.003 {
					t.Errorf("%s, key %.1f: a vertex is at %.3f", c.name, float64(i)/2, p)
					break
				}
			}
		}
	}
}

// Through a stance, some point of the sole must be on the ground and at rest.
func TestStandingFeetStayPut(t *testing.T) {
	s := newSkeleton()
	m := buildFigure(s, expression{})
	soles := slices.DeleteFunc(m.vertices, func(v vertex) bool { return v.position[1] > 0.01 })
	// The part of the cycle on either side of mid-stance, which is at phase 0 for the left foot.
	for name, stance := range map[string]float64{
		"Idle": 0.5, "Wave": 0.5, "Walk": 0.29, "Run": 0.14, "WalkBack": 0.29, "StrafeLeft": 0.27, "StrafeRight": 0.27,
	} {
		frames := play(s, clipNamed(name))
		steps := float64(len(frames) - 1)
		for i := range len(frames) - 1 {
			before, after := skinned(s, soles, frames[i]), skinned(s, soles, frames[i+1])
			var planted [2]bool
			for k, p := range after {
				if p[1] < 0.004 && p.Sub(before[k]).Len() < 0.003 {
					planted[left] = planted[left] || soles[k].position[0] > 0
					planted[right] = planted[right] || soles[k].position[0] < 0
				}
			}
			for side, ok := range planted {
				fromMiddle := math.Abs(math.Remainder((float64(i)+0.5)/steps-0.5*float64(side), 1))
				if !ok && fromMiddle < stance {
					t.Errorf("%s, key %.1f: %s slides or floats", name, float64(i)/2, s[foot.on(side)].name)
				}
			}
		}
	}
}

func TestGaitsStartOnTheLeftFoot(t *testing.T) {
	for name := range travels() {
		if feet := clipNamed(name).pose(0).feet; feet[left].at[1] != 0 || feet[right].at[1] < 0.015 {
			t.Errorf("%s starts with its feet at %v and %v", name, feet[left].at, feet[right].at)
		}
	}
}

func TestFallStaysDown(t *testing.T) {
	s := newSkeleton()
	frames := clipNamed("Fall").bake(s)
	for _, j := range []joint{hips, chest, head, hand, hand.on(right), foot, foot.on(right)} {
		if y := s.world(frames[len(frames)-1], j).position[1]; y > 0.2 {
			t.Errorf("%s ends %.2f m up", s[j].name, y)
		}
	}
}
