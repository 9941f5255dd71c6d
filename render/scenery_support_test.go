package render_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scene"
)

func sceneryOf(model *scene.Model, transforms ...mgl32.Mat4) *scene.Scenery {
	scenery := &scene.Scenery{}
	for _, transform := range transforms {
		must(scenery.Add(model, transform))
	}
	return scenery
}

// hillHeight is 0 at the origin, and goes both above and below that.
func hillHeight(x, z float32) float32 {
	return float32(3*math.Sin(float64(x)/13)*math.Cos(float64(z)/17) + 0.5*math.Sin(float64(x+2*z)/5))
}

// hills is one mesh of two triangles for each cell of a square.
func hills(cells int, side float32) *scene.Model {
	mesh := scene.Mesh{Material: scene.Material{Color: rgb(110, 150, 80)}}
	for i := range (cells + 1) * (cells + 1) {
		x, z := (float32(i%(cells+1))/float32(cells)-0.5)*side, (float32(i/(cells+1))/float32(cells)-0.5)*side
		mesh.Positions = append(mesh.Positions, mgl32.Vec3{x, hillHeight(x, z), z})
		mesh.Normals = append(mesh.Normals, mgl32.Vec3{hillHeight(x-0.1, z) - hillHeight(x+0.1, z), 0.2, hillHeight(x, z-0.1) - hillHeight(x, z+0.1)})
		if a, b := uint32(i), uint32(i+cells+1); i%(cells+1) < cells && i/(cells+1) < cells {
			mesh.Indices = append(mesh.Indices, a, b, a+1, a+1, b, b+1)
		}
	}
	return must(scene.NewModel("hills", mesh))
}

// ball is a sphere of radius 1, squeezed and raised.
func ball(rings int, scale mgl32.Vec3, height float32, colour color.NRGBA) scene.Mesh {
	mesh := scene.Mesh{Material: scene.Material{Color: colour}}
	for i := range (rings + 1) * 2 * rings {
		ring, turn := i/(2*rings), i%(2*rings)
		p := mgl32.SphericalToCartesian(1, math.Pi*float32(ring)/float32(rings), math.Pi*float32(turn)/float32(rings))
		mesh.Positions = append(mesh.Positions, mgl32.Vec3{p[1] * scale[0], p[2]*scale[1] + height, p[0] * scale[2]})
		mesh.Normals = append(mesh.Normals, mgl32.Vec3{p[1] / scale[0], p[2] / scale[1], p[0] / scale[2]})
		if a, b, down := uint32(i), uint32(i-turn+(turn+1)%(2*rings)), uint32(2*rings); ring < rings {
			mesh.Indices = append(mesh.Indices, a, a+down, b, b, a+down, b+down)
		}
	}
	return mesh
}

func tree() *scene.Model {
	return must(scene.NewModel("tree", ball(10, mgl32.Vec3{1.2, 1.6, 1.2}, 3, rgb(50, 110, 50)), ball(4, mgl32.Vec3{0.2, 2, 0.2}, 0.7, rgb(110, 80, 50))))
}

// block is a cube from -1 to 1.
func block() *scene.Model {
	mesh := scene.Mesh{
		Material: scene.Material{Color: rgb(200, 180, 160)},
		Indices:  []uint32{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5},
	}
	for i := range 8 {
		mesh.Positions = append(mesh.Positions, mgl32.Vec3{float32(i&1*2 - 1), float32(i&2 - 1), float32(i&4/2 - 1)})
	}
	return must(scene.NewModel("block", mesh))
}

func at(x, y, z, width, height, depth float32) mgl32.Mat4 {
	return mgl32.Translate3D(x, y, z).Mul4(mgl32.Scale3D(width, height, depth))
}

// village is hills with houses and trees, some of them mirrored, and a crowd in the middle.
func village(t testing.TB, cells int, side float32, trees, across int) *scene.Scene {
	t.Helper()
	scenery, random := sceneryOf(hills(cells, side), mgl32.Ident4()), rand.New(rand.NewPCG(5, 6))
	scatter := func(model *scene.Model, count int, within float32, scale mgl32.Vec3) {
		for i := range count {
			x, z := (random.Float32()-0.5)*within, (random.Float32()-0.5)*within
			turn := mgl32.Translate3D(x, hillHeight(x, z), z).Mul4(mgl32.HomogRotate3DY(7 * random.Float32()))
			prop := must(scenery.Add(model, turn.Mul4(mgl32.Scale3D(scale[0]*float32(1-i%5/4*2), scale[1], scale[2]))))
			check(t, scenery.SetTint(prop, rgb(255, uint8(180+i%70), 200)))
		}
	}
	scatter(tree(), trees, side, mgl32.Vec3{1, 1, 1})
	scatter(block(), 14, 90, mgl32.Vec3{3, 4, 2})
	crowd := parade(t, across)
	for _, character := range everyone(crowd) {
		place := must(crowd.Transform(character))
		place[13] = hillHeight(place[12], place[14])
		check(t, crowd.SetTransform(character, place))
	}
	return &scene.Scene{Crowds: []*scene.Crowd{crowd}, Scenery: scenery}
}
