package posing

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/precision"
)

// RestMatrix returns the matrix from the joint's space to its parent's, with no clip playing.
func RestMatrix(j *asset.Joint) mgl64.Mat4 { return localMatrix(j, components(&j.Rest)) }

// Local returns the matrix from a joint's space to its parent's.
func (p Posture) Local(joint int) mgl64.Mat4 {
	return localMatrix(&p.model.Joints[joint], [slotsPerJoint]mgl64.Vec4(p.values[p.model.slot(asset.Translation, joint):]))
}

func localMatrix(j *asset.Joint, values [slotsPerJoint]mgl64.Vec4) mgl64.Mat4 {
	if j.Matrix != nil {
		return precision.WidenMatrix(*j.Matrix)
	}
	t, r, s := values[asset.Translation], values[asset.Rotation], values[asset.Scale]
	return mgl64.Translate3D(t[0], t[1], t[2]).Mul4(maths.ToQuat(r).Mat4()).Mul4(mgl64.Scale3D(s[0], s[1], s[2]))
}

// World returns the matrix from each joint's space to the model's.
func (p Posture) World() []mgl64.Mat4 {
	world := make([]mgl64.Mat4, len(p.model.Joints))
	for i, joint := range p.model.Joints {
		world[i] = p.Local(i)
		if joint.Parent != asset.None {
			world[i] = world[joint.Parent].Mul4(world[i])
		}
	}
	return world
}

// Vertices returns the position in the model's space of every vertex of each of Model.Parts.
func (p Posture) Vertices() [][]mgl32.Vec3 {
	positions := make([][]mgl32.Vec3, len(p.model.Parts))
	for i, part := range p.model.Parts {
		positions[i] = make([]mgl32.Vec3, len(part.Mesh.Positions))
	}
	p.eachVertex(func(part, vertex int, position mgl32.Vec3) { positions[part][vertex] = position })
	return positions
}

// Bounds returns the box around Vertices, or a point at the origin when there are none.
func (p Posture) Bounds() (lo, hi mgl32.Vec3) {
	if len(p.model.Parts) == 0 {
		return lo, hi
	}
	far := float32(math.Inf(1))
	lo, hi = mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}
	p.eachVertex(func(_, _ int, position mgl32.Vec3) {
		for axis, x := range position {
			lo[axis], hi[axis] = min(lo[axis], x), max(hi[axis], x)
		}
	})
	return lo, hi
}

// eachVertex morphs each vertex, then skins it or moves it with its part's joint.
func (p Posture) eachVertex(visit func(part, vertex int, position mgl32.Vec3)) {
	world := p.World()
	palettes := make([][]mgl64.Mat4, len(p.model.Skins))
	for i, skin := range p.model.Skins {
		palettes[i] = skinPalette(skin, world)
	}
	for i, part := range p.model.Parts {
		for v := range part.Mesh.Positions {
			position := p.morphed(part, v)
			if part.Skin == asset.None {
				position = transformPoint(&world[part.Joint], position)
			} else {
				position = skinned(part.Mesh, v, position, palettes[part.Skin])
			}
			visit(i, v, precision.Narrow3(position))
		}
	}
}

// skinPalette returns the matrices that take a vertex from where it was bound to where each joint puts it.
func skinPalette(s asset.Skin, world []mgl64.Mat4) []mgl64.Mat4 {
	palette := make([]mgl64.Mat4, len(s.Joints))
	for i, joint := range s.Joints {
		palette[i] = world[joint].Mul4(precision.WidenMatrix(s.InverseBind[i]))
	}
	return palette
}

func (p Posture) morphed(part asset.Part, vertex int) mgl64.Vec3 {
	position := precision.Widen3(part.Mesh.Positions[vertex])
	for i := range part.Mesh.Targets {
		offsets, weight := part.Mesh.Targets[i].Positions, p.Value(asset.MorphWeight, part.FirstMorph+i)[0]
		if offsets != nil && weight != 0 {
			position = position.Add(precision.Widen3(offsets[vertex]).Mul(weight))
		}
	}
	return position
}

func skinned(m *asset.Mesh, vertex int, position mgl64.Vec3, palette []mgl64.Mat4) (sum mgl64.Vec3) {
	for i := vertex * m.Influences; i < (vertex+1)*m.Influences; i++ {
		if weight := float64(m.Weights[i]); weight != 0 {
			sum = sum.Add(transformPoint(&palette[m.Joints[i]], position).Mul(weight))
		}
	}
	return sum
}

func transformPoint(m *mgl64.Mat4, point mgl64.Vec3) mgl64.Vec3 {
	return m.Mul4x1(point.Vec4(1)).Vec3()
}
