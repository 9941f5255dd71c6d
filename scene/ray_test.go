package scene_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/spatial"
	"github.com/throng/throng/scene"
)

// hills is a square of cells, a unit wide, about the origin. It looks the same after a quarter turn, and its rim is level.
func hills(cells int) *scene.Model {
	var mesh scene.Mesh
	for row := range cells + 1 {
		for column := range cells + 1 {
			wave := func(i int) float64 { return math.Sin(0.3 * float64(min(i, cells-i))) }
			mesh.Positions = append(mesh.Positions, mgl32.Vec3{float32(column - cells/2), float32(wave(row) * wave(column)), float32(row - cells/2)})
			if at, next := uint32(row*(cells+1)+column), uint32(cells+1); row < cells && column < cells {
				mesh.Indices = append(mesh.Indices, at, at+next, at+next+1, at, at+next+1, at+1)
			}
		}
	}
	return must(scene.NewModel("hills", mesh))
}

// crate is a closed cube of side 1 that stands on the origin.
func crate() *scene.Model {
	mesh := scene.Mesh{Indices: []uint32{0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6}}
	for i := range 8 {
		mesh.Positions = append(mesh.Positions, mgl32.Vec3{float32(i&1) - 0.5, float32(i >> 1 & 1), float32(i>>2) - 0.5})
	}
	return must(scene.NewModel("crate", mesh))
}

func TestRaysMeetTheFirstTriangleAsSceneryChanges(t *testing.T) {
	type placed struct {
		prop      scene.Prop
		triangles []spatial.Triangle
		model     *scene.Model
	}
	random, models := rand.New(rand.NewPCG(1, 2)), []*scene.Model{hills(8), crate(), crate(), soldier()}
	var level scene.Scenery
	var props []placed
	hits := 0
	for round := range 60 {
		place, i := anyPlace(random, 4), random.IntN(len(props)+1)
		if round%7 == 3 {
			place = mgl32.Translate3D(0, random.Float32(), 0).Mul4(mgl32.Scale3D(1, 0, 1)).Mul4(place)
		}
		switch {
		case i == len(props) || round%3 == 0:
			model := models[random.IntN(len(models))]
			props = append(props, placed{must(level.Add(model, place)), trianglesOf(model, graph.Pose{}, place), model})
		case round%10 == 1:
			succeeds(t, level.Remove(props[i].prop))
			props = append(props[:i], props[i+1:]...)
		default:
			succeeds(t, level.SetTransform(props[i].prop, place))
			props[i].triangles = trianglesOf(props[i].model, graph.Pose{}, place)
		}
		for k := range 60 {
			ray := scene.Ray{Origin: anyVector(random).Mul(4), Direction: anyVector(random), FrontsOnly: k%3 > 0}
			if k%3 == 2 {
				ray.Direction = mgl32.Vec3{0, -1, 0}
			}
			want, normal := math.Inf(1), spatial.Vector{}
			var prop scene.Prop
			for _, p := range props {
				if distance, front := firstTriangle(p.triangles, ray); distance < want {
					want, normal, prop = distance, front, p.prop
				}
			}
			hit, found := level.Pick(ray)
			if found != (prop != scene.Prop{}) || hit.Prop != prop {
				t.Fatalf("round %d: %+v meets %+v, want %v at %v", round, ray, hit, prop, want)
			}
			if !found {
				continue
			}
			hits++
			within(t, "the point", hit.Point, ray.At(float32(want)), 1e-3)
			within(t, "the normal", hit.Normal, normal.Times(math.Copysign(1, -normal.Dot(spatial.Widen(ray.Direction)))).Narrow(), 1e-3)
			if ground, _ := level.Ground(ray.Origin); k%3 == 2 {
				within(t, "the ground", ground.Point, hit.Point, 1e-5)
			}
		}
	}
	if hits < 500 {
		t.Errorf("only %d rays met anything", hits)
	}
}

func TestNoRaySlipsThroughASeam(t *testing.T) {
	random, tile := rand.New(rand.NewPCG(1, 2)), hills(8)
	for _, centre := range []float32{0, 4096} {
		var level scene.Scenery
		for i := range 16 {
			must(level.Add(tile, mgl32.Translate3D(centre+float32(i%4*8-12), 0, float32(i/4*8-12)).Mul4(mgl32.HomogRotate3DY(float32(i)*math.Pi/2))))
		}
		// These are all the corners, and the middles of all the edges, within tiles and between them.
		for i := range 49 * 49 {
			point := mgl32.Vec3{centre + float32(i%49)/2 - 12, float32(math.Inf(1)), float32(i/49)/2 - 12}
			ground, found := level.Ground(point)
			again, stands := level.Ground(ground.Point)
			if !found || !stands {
				t.Fatalf("there is no ground under %v, or under %v", point, ground.Point)
			}
			within(t, "the ground under the ground", again.Point, ground.Point, 1e-6*(centre+20))
			direction := anyVector(random).Normalize().Sub(mgl32.Vec3{0, 2, 0})
			if _, found := level.Pick(scene.Ray{Origin: ground.Point.Sub(direction), Direction: direction, FrontsOnly: true}); !found {
				t.Fatalf("a ray along %v slips through at %v", direction, ground.Point)
			}
		}
	}
}

func TestGroundIsTheFloorBelow(t *testing.T) {
	var level *scene.Scenery
	if ground, found := level.Ground(mgl32.Vec3{1, 2, 3}); found || ground != (scene.Surface{Point: mgl32.Vec3{1, 2, 3}, Normal: mgl32.Vec3{0, 1, 0}}) {
		t.Errorf("no scenery has the ground %v", ground)
	}
	level = &scene.Scenery{}
	must(level.Add(must(scene.NewModel("road", floorMesh(10, -1))), mgl32.Ident4()))
	must(level.Add(crate(), mgl32.Translate3D(0, 3, 0).Mul4(mgl32.Scale3D(-4, 1, 4)))) // a bridge, from 3 to 4 high
	var queries sync.WaitGroup
	for point, want := range map[mgl32.Vec3]float32{{0, 1e30, 0}: 4, {0, 4, 0}: 4, {0, 3.5, 0}: -1, {2, 3.9, 1}: -1, {2, 5, 2}: 4, {0, 2, 0}: -1, {2.01, 5, 0}: -1} {
		queries.Go(func() {
			if ground, found := level.Ground(point); !found || ground != (scene.Surface{Point: mgl32.Vec3{point[0], want, point[2]}, Normal: mgl32.Vec3{0, 1, 0}}) {
				t.Errorf("under %v is %v, want a height of %v", point, ground, want)
			}
		})
	}
	queries.Wait()
	for _, point := range []mgl32.Vec3{{0, -1.1, 0}, {10.1, 5, 0}, {0, float32(math.NaN()), 0}} {
		if ground, found := level.Ground(point); found {
			t.Errorf("under %v is %v", point, ground)
		}
	}
	if n := testing.AllocsPerRun(10, func() { level.Ground(mgl32.Vec3{}) }); n > 0 {
		t.Errorf("a query allocates %v times", n)
	}
}

// BenchmarkScenery asks about random points of a terrain of 100,352 triangles.
func BenchmarkScenery(b *testing.B) {
	terrain, box := hills(224), crate()
	for _, props := range []int{0, 5000} {
		random, level := rand.New(rand.NewPCG(1, 2)), &scene.Scenery{}
		anywhere := func() mgl32.Vec3 { return mgl32.Vec3{224*random.Float32() - 112, 5, 224*random.Float32() - 112} }
		door := must(level.Add(terrain, mgl32.Ident4()))
		for range props {
			door = must(level.Add(box, mgl32.Translate3D(anywhere().Sub(mgl32.Vec3{0, 5, 0}).Elem()).Mul4(mgl32.HomogRotate3DY(7*random.Float32()))))
		}
		level.Ground(anywhere())
		run := func(name string, query func()) {
			b.Run(fmt.Sprintf("%s/props=%d", name, props), func(b *testing.B) {
				for b.Loop() {
					query()
				}
			})
		}
		run("ground", func() { level.Ground(anywhere()) })
		run("ray", func() { level.Pick(scene.Ray{Origin: anywhere(), Direction: mgl32.Vec3{1, -0.2, 0.5}}) })
		run("ground after a move", func() {
			try(level.SetTransform(door, mgl32.HomogRotate3DY(random.Float32())))
			level.Ground(anywhere())
		})
		run("ground after an addition", func() {
			try(level.Remove(must(level.Add(box, mgl32.Ident4()))))
			level.Ground(anywhere())
		})
	}
}
