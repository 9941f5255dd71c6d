package posing

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
)

// A Frame is a skeleton in one pose, which can be read and edited in the model's space. New clips are made with it.
type Frame struct {
	Model *asset.Model
	// Local has each joint's translation, rotation and scale, by [asset.Path]. Call [Frame.Update] after changing it.
	Local [][slotsPerJoint]mgl64.Vec4

	world []placedJoint
}

// A placedJoint is a joint in the model's space.
type placedJoint struct {
	affine
	// The matrix is nearest to rotation·diag(signs), so a joint under a mirroring scale has a rotation too.
	rotation vector
	signs    column
}

// NewFrame returns a model's skeleton at rest.
func NewFrame(m *asset.Model) *Frame {
	f := &Frame{Model: m, Local: make([][slotsPerJoint]mgl64.Vec4, len(m.Joints)), world: make([]placedJoint, len(m.Joints))}
	f.Play(&asset.Clip{}, 0, false)
	return f
}

// Copy makes f the same pose as another frame of its model.
func (f *Frame) Copy(other *Frame) {
	copy(f.Local, other.Local)
	copy(f.world, other.world)
}

// Play poses the skeleton as a clip has it at a time, or else just before it.
func (f *Frame) Play(clip *asset.Clip, time float64, before bool) {
	for joint := range f.Local {
		f.Local[joint] = components(&f.Model.Joints[joint].Rest)
	}
	for i := range clip.Channels {
		if c := &clip.Channels[i]; c.Path <= asset.Scale {
			f.Local[c.Target][c.Path] = instant{time, before}.of(c)
		}
	}
	for joint := range f.Local {
		f.Update(joint)
	}
}

func (f *Frame) parentOf(joint int) placedJoint {
	if parent := f.Model.Joints[joint].Parent; parent != asset.None {
		return f.world[parent]
	}
	return placedJoint{affine{x: column{x: 1}, y: column{y: 1}, z: column{z: 1}}, vector{w: 1}, column{1, 1, 1}}
}

// Update places a joint after it or its parent has changed. The joints below it are not placed again.
func (f *Frame) Update(joint int) {
	local, parent, own := &f.Local[joint], f.parentOf(joint), &f.world[joint]
	rotation, scale := vectorOf(local[asset.Rotation]), vectorOf(local[asset.Scale])
	own.set(vectorOf(local[asset.Translation]), rotation, scale)
	if matrix := f.Model.Joints[joint].Matrix; matrix != nil {
		own.affine = affineOf(matrix)
	}
	own.compose(&parent.affine, &own.affine)
	own.rotation, own.signs = parent.rotation.after(rotation.reflected(parent.signs)), parent.signs
	if scale.x < 0 {
		own.signs.x = -own.signs.x
	}
	if scale.y < 0 {
		own.signs.y = -own.signs.y
	}
	if scale.z < 0 {
		own.signs.z = -own.signs.z
	}
}

// reflected returns a rotation as it is seen along axes with the given signs.
func (a vector) reflected(s column) vector {
	return vector{a.x * s.y * s.z, a.y * s.x * s.z, a.z * s.x * s.y, a.w}
}

// Position returns where a joint is in the model's space.
func (f *Frame) Position(joint int) mgl64.Vec3 { return f.world[joint].origin.array() }

// Rotation returns how a joint is turned in the model's space.
func (f *Frame) Rotation(joint int) mgl64.Quat { return maths.ToQuat(f.world[joint].rotation.array()) }

// SetPosition moves a joint to a place in the model's space, and updates it.
func (f *Frame) SetPosition(joint int, position mgl64.Vec3) {
	parent := f.parentOf(joint)
	f.Local[joint][asset.Translation] = maths.Solve(parent.axes(), position.Sub(parent.origin.array())).Vec4(0)
	f.Update(joint)
}

// SetRotation gives a joint a rotation in the model's space, and updates it.
func (f *Frame) SetRotation(joint int, rotation mgl64.Quat) {
	parent := f.parentOf(joint)
	local := parent.rotation.conjugate().after(vectorOf(maths.FromQuat(rotation)))
	f.Local[joint][asset.Rotation] = local.reflected(parent.signs).unit().array()
	f.Update(joint)
}

// Matrix returns a joint's transform in the model's space. That of [asset.None] is the identity.
func (f *Frame) Matrix(joint int) mgl64.Mat4 {
	if joint == asset.None {
		return mgl64.Ident4()
	}
	matrix := f.world[joint].axes().Mat4()
	matrix.SetCol(3, f.Position(joint).Vec4(1))
	return matrix
}
