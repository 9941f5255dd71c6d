package main

import (
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scene"
)

const (
	edge     = 150 // metres from the middle to where the field ends
	cellSize = 3   // metres
	cells    = 2*edge/cellSize + 3
)

// A level is the scenery, and a grid that tells what stands near any place.
type level struct {
	scene.Scenery
	grid [cells][cells]cell
}

type cell struct {
	obstacles []obstacle // that reach into it
	soldiers  []*soldier
}

type obstacle struct {
	centre mgl32.Vec3
	radius float32
}

func newLevel() *level {
	l, random := &level{}, rand.New(rand.NewPCG(3, 4))
	must(l.Add(terrainModel(), mgl32.Ident4()))

	house, tree := houseModel(), treeModel()
	for _, at := range []mgl32.Vec2{{17, 1}, {29, -4}, {27, 9}, {41, 4}, {-11, 3}, {-23, -3}, {-36, 5}, {55, -3}} {
		l.build(house, at.X(), at.Y(), 3*random.Float32(), 0.95+0.2*random.Float32(), 4.2)
	}
	for range 5000 { // woods grow on the high ground, and a few trees anywhere
		x, z := edge*(2*random.Float32()-1), edge*(2*random.Float32()-1)
		if len(l.cell(x, z).obstacles) == 0 && x*x+z*z > 20*20 && (height(x, z) > 6 || random.IntN(16) == 0) {
			prop := l.build(tree, x, z, 6*random.Float32(), 0.8+0.6*random.Float32(), 0.6)
			check(l.SetTint(prop, color.NRGBA{R: uint8(170 + random.IntN(85)), G: uint8(215 + random.IntN(40)), B: 200, A: 255}))
		}
	}
	return l
}

// height is a rolling valley, whose sides rise behind the armies.
func height(x, z float32) float32 {
	wave := func(a, b float32) float32 { return float32(math.Sin(float64(a*x + b*z))) }
	return 2.8*wave(0.085, 0.03)*wave(-0.02, 0.1) + 1.5*wave(0.04, -0.05) + 0.3*wave(0.21, 0.17) + (z*z+0.4*x*x)/1300
}

func terrainModel() *scene.Model {
	const n, spacing = 141, 3
	mesh := scene.Mesh{Name: "Grass"}
	for i := range uint32(n * n) {
		x, z := spacing*(float32(i%n)-n/2), spacing*(float32(i/n)-n/2)
		mesh.Positions = append(mesh.Positions, mgl32.Vec3{x, height(x, z), z})
		mesh.Normals = append(mesh.Normals, mgl32.Vec3{height(x-1, z) - height(x+1, z), 2, height(x, z-1) - height(x, z+1)})
		dry := mgl32.Clamp(0.45+0.14*height(x, z)-(z*z+0.4*x*x)/9000, 0, 1)
		mesh.Colors = append(mesh.Colors, color.NRGBA{R: uint8(88 + 84*dry), G: uint8(132 + 36*dry), B: uint8(66 + 24*dry), A: 255})
		if i%n > 0 && i/n > 0 {
			mesh.Indices = append(mesh.Indices, i-n-1, i-1, i, i-n-1, i, i-n)
		}
	}
	return must(scene.NewModel("terrain", mesh))
}

// build stands a model on the ground, inside a circle that nobody can enter.
func (l *level) build(model *scene.Model, x, z, turn, size, radius float32) scene.Prop {
	o := obstacle{mgl32.Vec3{x, height(x, z), z}, radius * size}
	for i := cellIndex(x - o.radius); i <= cellIndex(x+o.radius); i++ {
		for j := cellIndex(z - o.radius); j <= cellIndex(z+o.radius); j++ {
			l.grid[i][j].obstacles = append(l.grid[i][j].obstacles, o)
		}
	}
	return must(l.Add(model, placed(o.centre, mgl32.QuatRotate(turn, up()), size)))
}

// footing returns the ground nearest to a place on which someone can stand.
func (l *level) footing(at mgl32.Vec3) scene.Surface {
	at[0], at[2] = mgl32.Clamp(at.X(), -edge, edge), mgl32.Clamp(at.Z(), -edge, edge)
	for _, o := range l.cell(at.X(), at.Z()).obstacles {
		if away, distance := toward(o.centre, at); distance < o.radius {
			at = at.Add(away.Mul(o.radius - distance))
		}
	}
	at[1] = height(at.X(), at.Z()) + 0.5 // the triangles only follow that roughly, but the eaves and branches are higher
	ground, _ := l.Ground(at)
	return ground
}

func (l *level) cell(x, z float32) *cell { return &l.grid[cellIndex(x)][cellIndex(z)] }

// cellIndex leaves a ring of cells around the field, so that each one in it has neighbours.
func cellIndex(x float32) int { return 1 + int(mgl32.Clamp(x, -edge, edge)+edge)/cellSize }

func up() mgl32.Vec3 { return mgl32.Vec3{0, 1, 0} }

// toward returns the direction and the distance from one place to another, as on a map.
func toward(from, to mgl32.Vec3) (mgl32.Vec3, float32) {
	x, z := to[0]-from[0], to[2]-from[2]
	distance := max(float32(math.Sqrt(float64(x*x+z*z))), 1e-6)
	return mgl32.Vec3{x / distance, 0, z / distance}, distance
}

func placed(at mgl32.Vec3, rotation mgl32.Quat, size float32) mgl32.Mat4 {
	return mgl32.Translate3D(at.Elem()).Mul4(rotation.Mat4()).Mul4(mgl32.Scale3D(size, size, size))
}
