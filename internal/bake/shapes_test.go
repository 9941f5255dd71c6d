package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// sheet is a grid of quads over a surface, with that surface's normals and its parameters as UVs.
func sheet(across, down int, at func(u, v float64) mgl32.Vec3) *asset.Mesh {
	const step = 1e-3
	mesh := new(asset.Mesh)
	for row := range down + 1 {
		for column := range across + 1 {
			u, v := float64(column)/float64(across), float64(row)/float64(down)
			inside := min(max(v, 2*step), 1-2*step)
			normal := at(u+step, inside).Sub(at(u-step, inside)).Normalize().Cross(at(u, inside+step).Sub(at(u, inside-step)).Normalize())
			mesh.Positions, mesh.Normals = append(mesh.Positions, at(u, v)), append(mesh.Normals, normal.Normalize())
			mesh.UVs[0] = append(mesh.UVs[0], mgl32.Vec2{float32(u), float32(v)})
			if a := uint32(row*(across+1) + column); column < across && row < down {
				b := a + uint32(across+1)
				mesh.Indices = append(mesh.Indices, a, a+1, b+1, a, b+1, b)
			}
		}
	}
	return mesh
}

func vec(x, y, z float64) mgl32.Vec3 { return mgl32.Vec3{float32(x), float32(y), float32(z)} }

func square(u, v float64) mgl32.Vec3 { return vec(2*u-1, 2*v-1, 0) }

func globe(radius float64) func(u, v float64) mgl32.Vec3 {
	return func(u, v float64) mgl32.Vec3 {
		sin, cos := math.Sincos(v * math.Pi)
		return vec(radius*sin*math.Sin(2*math.Pi*u), -radius*cos, radius*sin*math.Cos(2*math.Pi*u))
	}
}

// modelOf makes a rigid part of each mesh, on the first joint of a chain.
func modelOf(joints int, meshes ...*asset.Mesh) *asset.Model {
	model := chain(joints)
	model.Parts, model.Clips = nil, nil
	for i := range model.Materials {
		model.Materials[i].BaseColor = mgl32.Vec4{1, 1, 1, 1}
		for k := range model.Materials[i].Maps {
			model.Materials[i].Maps[k] = asset.Map{Image: asset.None, Transform: mgl32.Ident3()}
		}
	}
	for _, mesh := range meshes {
		model.Parts = append(model.Parts, asset.Part{Skin: asset.None, Mesh: mesh})
	}
	return model
}

// join adds one mesh's triangles to another.
func join(mesh, other *asset.Mesh) *asset.Mesh {
	for _, index := range other.Indices {
		mesh.Indices = append(mesh.Indices, index+uint32(len(mesh.Positions)))
	}
	mesh.Positions, mesh.Normals = append(mesh.Positions, other.Positions...), append(mesh.Normals, other.Normals...)
	mesh.UVs[0] = append(mesh.UVs[0], other.UVs[0]...)
	return mesh
}
