package posing

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/precision"
)

// A Solver finds joints in the world under a pose and its constraints, as constrain.comp does. It
// keeps its memory between calls, and its zero value works.
type Solver struct {
	model       *Model
	pose        graph.Pose
	placed      mgl64.Mat4
	constraints []layout.Constraint

	locals       []mgl64.Mat4
	known, needs []bool // by joint
	applies      []bool // by constraint
}

// Joint returns the matrix from one joint's space to the world's. It blends only the joints above
// it and those of IK chains through them.
func (s *Solver) Joint(model *Model, pose graph.Pose, placed mgl64.Mat4, constraints []layout.Constraint, joint int) mgl64.Mat4 {
	s.model, s.pose, s.placed, s.constraints = model, pose, placed, constraints
	s.locals = slices.Grow(s.locals[:0], len(model.Joints))[:len(model.Joints)]
	s.known, s.needs, s.applies = cleared(s.known, len(model.Joints)), cleared(s.needs, len(model.Joints)), cleared(s.applies, len(constraints))
	s.need(joint)
	for i, c := range slices.Backward(constraints) {
		if s.applies[i] = c.Kind != layout.Morph && s.needs[c.Joints[0]]; s.applies[i] && c.Kind == layout.TwoBoneIK {
			s.need(int(c.Joints[2]))
		}
	}
	for i := range constraints {
		switch c := &constraints[i]; {
		case s.applies[i] && c.Kind == layout.LookAt:
			s.lookAt(c)
		case s.applies[i] && c.Kind == layout.TwoBoneIK:
			s.twoBoneIK(c)
		}
	}
	return s.world(joint)
}

func cleared(list []bool, size int) []bool {
	list = slices.Grow(list[:0], size)[:size]
	clear(list)
	return list
}

func (s *Solver) need(joint int) {
	for ; joint != asset.None && !s.needs[joint]; joint = s.model.Joints[joint].Parent {
		s.needs[joint] = true
	}
}

func (s *Solver) world(joint int) mgl64.Mat4 {
	matrix := mgl64.Ident4()
	for ; joint != asset.None; joint = s.model.Joints[joint].Parent {
		if !s.known[joint] {
			s.locals[joint], s.known[joint] = s.overridden(joint), true
		}
		matrix = s.locals[joint].Mul4(matrix)
	}
	return s.placed.Mul4(matrix)
}

func (s *Solver) overridden(joint int) mgl64.Mat4 {
	values := s.model.blendJoint(&s.pose, joint)
	for _, c := range s.constraints {
		if c.Kind != layout.Override || int(c.Joints[0]) != joint {
			continue
		}
		given := [...]mgl64.Vec4{precision.Widen3(c.Target).Vec4(0), precision.Widen4(c.Rotation), precision.Widen3(c.Vector).Vec4(0)}
		neutral := [...]mgl64.Vec4{{}, maths.NoTurn(), {1, 1, 1}}
		for path, flag := range [...]uint32{layout.HasTranslation, layout.HasRotation, layout.HasScale} {
			switch {
			case c.Flags&flag == 0:
			case c.Flags&layout.Adds != 0:
				values[path] = add(asset.Path(path), values[path], given[path], neutral[path], float64(c.Weight))
			default:
				values[path] = overwrite(asset.Path(path), values[path], given[path], float64(c.Weight))
			}
		}
	}
	return localMatrix(&s.model.Joints[joint], values)
}

func (s *Solver) position(joint int32) mgl64.Vec3 { return s.world(int(joint)).Col(3).Vec3() }

// turn rotates a joint about itself, by a share of a rotation in the world.
func (s *Solver) turn(joint int32, by mgl64.Quat, weight float32) {
	above, own := s.world(s.model.Joints[joint].Parent).Mat3(), s.world(int(joint)).Mat3()
	if above.Det() == 0 {
		return
	}
	by = maths.ToQuat(maths.Nlerp(maths.NoTurn(), maths.FromQuat(by), float64(weight)))
	for axis := range 3 {
		s.locals[joint].SetCol(axis, maths.Solve(above, by.Rotate(own.Col(axis))).Vec4(0))
	}
}

func (s *Solver) lookAt(c *layout.Constraint) {
	world := s.world(int(c.Joints[0]))
	from, to := world.Mat3().Mul3x1(precision.Widen3(c.Vector)), precision.Widen3(c.Target).Sub(world.Col(3).Vec3())
	if from.Len() == 0 || to.Len() == 0 {
		return
	}
	turn := arc(from, to, across(from.Normalize(), mgl64.Vec3{0, 1, 0}, mgl64.Vec3{}))
	if sine, cosine := float64(c.Rotation[0]), float64(c.Rotation[1]); turn.W < cosine && turn.V.Len() > 0 {
		turn = mgl64.Quat{W: cosine, V: turn.V.Normalize().Mul(sine)}
	}
	s.turn(c.Joints[0], turn, c.Weight)
}

// twoBoneIK bends the limb in the plane that it is in, so that a knee stays a hinge, until it is the
// right length. Then it swings that plane to the target, and rolls it toward the pole.
func (s *Solver) twoBoneIK(c *layout.Constraint) {
	root, middle, end := s.position(c.Joints[0]), s.position(c.Joints[1]), s.position(c.Joints[2])
	upper, lower, wanted := middle.Sub(root), end.Sub(middle), precision.Widen3(c.Target).Sub(root)
	a, b := upper.Len(), lower.Len()
	if a == 0 || b == 0 {
		return
	}
	var pole mgl64.Vec3
	if c.Flags&layout.HasPole != 0 {
		pole = precision.Widen3(c.Vector).Sub(root)
	}
	along := direction(upper.Add(lower), a+b, upper.Mul(1/a))
	out := across(along, upper, pole)
	hinge := along.Cross(out)

	length := mgl64.Clamp(wanted.Len(), max(math.Abs(a-b), layout.Slight*(a+b)), a+b)
	x := (length*length + a*a - b*b) / (2 * length)
	bent := along.Mul(x).Add(out.Mul(math.Sqrt(max(a*a-x*x, 0))))
	opening := arc(upper, bent, hinge)
	s.turn(c.Joints[1], arc(lower, opening.Conjugate().Rotate(along.Mul(length).Sub(bent)), hinge), c.Weight)

	toward := direction(wanted, a+b, along)
	swing := arc(along, toward, hinge)
	out = swing.Rotate(out)
	s.turn(c.Joints[0], arc(out, across(toward, pole, out), toward).Mul(swing).Mul(opening), c.Weight)
}

// direction normalises v, unless it is too short beside a size to have a direction.
func direction(v mgl64.Vec3, size float64, otherwise mgl64.Vec3) mgl64.Vec3 {
	if v.Len() <= layout.Slight*size {
		return otherwise
	}
	return v.Normalize()
}

// across returns a direction at right angles to a unit axis: toward first, or else second, or else any.
func across(axis, first, second mgl64.Vec3) mgl64.Vec3 {
	aside := func(v, otherwise mgl64.Vec3) mgl64.Vec3 {
		return direction(v.Sub(axis.Mul(v.Dot(axis))), v.Len(), otherwise)
	}
	return aside(first, aside(second, aside(mgl64.Vec3{0, 0, 1}, mgl64.Vec3{1, 0, 0})))
}

// arc returns the shortest rotation from one direction to another, or half a turn about axis if they are opposite.
func arc(from, to, axis mgl64.Vec3) mgl64.Quat {
	from = from.Normalize()
	halfway := direction(from.Add(to.Normalize()), 1, axis.Cross(from))
	return mgl64.Quat{W: from.Dot(halfway), V: from.Cross(halfway)}
}
