package cpupose_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/cmd/viewer/internal/cpupose"
	"github.com/throng/throng/cmd/viewer/internal/verify"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// skin does what skinning.glsl does to a position.
func skin(m *bake.Mesh, index uint32, palette []layout.Affine, morphWeights []float32) (sum mgl32.Vec3) {
	position, sets := m.Vertices[index].Position, []layout.Texel{m.Vertices[index].Influences}
	if len(m.Details) > 0 {
		detail := m.Details[index]
		extras := m.Extras[detail.FirstExtra:]
		sets = append(sets, extras[:detail.InfluenceSets]...)
		for morph := range detail.Morphs {
			offset := extras[detail.InfluenceSets+2*morph]
			for axis := range position {
				position[axis] += morphWeights[offset[3]] * math.Float32frombits(offset[axis])
			}
		}
	}
	for _, set := range sets {
		for i := range 4 {
			bone, weight := uint16(set[i/2]>>(i%2*16)), uint16(set[2+i/2]>>(i%2*16))
			sum = sum.Add(mgl32.TransformCoordinate(position, palette[bone].Matrix()).Mul(float32(weight) / 0xFFFF))
		}
	}
	return sum
}

func checkAgainstExactPosing(t *testing.T, model *scene.Model) {
	t.Helper()
	baked := must(bake.Bake(hidden.Of(model), bake.Options{}))(t)
	random, poser := rand.New(rand.NewPCG(3, 4)), cpupose.New(3)
	lo, hi := model.Bounds()
	const first, slots = 2, 50
	morphs := baked.Tracks - baked.Joints
	for round := range 36 {
		crowd := must(verify.RandomStack(random, model, 1+round%6))(t)
		for i := range first + slots {
			place := mgl32.Translate3D(float32(i), 0, 1).Mul4(mgl32.HomogRotate3DY(float32(i)))
			must(crowd.Add(scene.Spawn{Transform: place, CycleOffset: random.Float32()}))(t)
		}
		must(0, crowd.Step(3*random.Float64()))(t)
		pose := func(poser *cpupose.Poser) ([]layout.Affine, []float32) {
			palettes, weights := make([]layout.Affine, slots*baked.Bones), make([]float32, slots*morphs)
			must(0, poser.Pose(baked, crowd, first, palettes, weights))(t)
			return palettes, weights
		}
		palettes, weights := pose(poser)
		if alone, weightsAlone := pose(cpupose.New(1)); !slices.Equal(palettes, alone) || !slices.Equal(weights, weightsAlone) {
			t.Fatalf("round %d depends on the number of threads", round)
		}

		i := random.IntN(slots)
		character, _ := crowd.At(first + i)
		transform := must(crowd.Transform(character))(t)
		for part, exact := range must(model.Vertices(must(crowd.Pose(character))(t)))(t) {
			order := baked.FileOrder(part)
			for vertex, position := range exact.Positions {
				got := skin(baked.Meshes[0].Mesh, order[vertex], palettes[i*baked.Bones:], weights[i*morphs:])
				if off := got.Sub(mgl32.TransformCoordinate(position, transform)).Len() / hi.Sub(lo).Len(); !(off <= 0.0005) {
					t.Fatalf("round %d: a vertex is off by %.4f%% of the model's size", round, 100*off)
				}
			}
		}
	}
}

func TestMatchesExactPosing(t *testing.T) {
	t.Run("figure", func(t *testing.T) {
		checkAgainstExactPosing(t, must(scene.Decode(assets.Figure(), scene.LoadOptions{}))(t))
	})
	for _, name := range []string{"fox.glb", "robot.glb"} {
		t.Run(name, func(t *testing.T) {
			checkAgainstExactPosing(t, must(scene.Load(testenv.Shared(t, "assets", name), scene.LoadOptions{}))(t))
		})
	}
}

func TestTakesTheTurnOut(t *testing.T) {
	load := func() *scene.Model { return must(scene.Decode(assets.Figure(), scene.LoadOptions{}))(t) }
	model, hips, times := load(), int(load().Rig().Hips), []float32{0, 1}
	hidden.Of(model).Clips = []asset.Clip{{Duration: 1, Channels: []asset.Channel{
		{Target: hips, Times: times, Values: [][4]float32{{0, 1, 0}, {0, 1, 2}}},
		{Path: asset.Rotation, Target: hips, Times: times, Values: [][4]float32{{0, 0, 0, 1}, {0, 0.6, 0, 0.8}}},
	}}}
	baked := must(bake.Bake(hidden.Of(model), bake.Options{}))(t)
	crowd := must(scene.NewCrowd(model, nil, graph.Options{}))(t)
	must(0, crowd.SetBaseClip(must(crowd.Add(scene.Spawn{}))(t), 0, graph.TravelAndTurn))(t)
	palette := func(dt float64) []layout.Affine {
		must(0, crowd.Step(dt))(t)
		palette := make([]layout.Affine, baked.Bones)
		must(0, cpupose.New(1).Pose(baked, crowd, 0, palette, make([]float32, baked.Tracks-baked.Joints)))(t)
		return palette
	}
	// Travel and turn are steady, so nothing is left of them.
	first, later := palette(0), palette(0.6)
	for bone := range first {
		if !first[bone].Matrix().ApproxFuncEqual(later[bone].Matrix(), func(a, b float32) bool { return mgl32.Abs(a-b) < 5e-4 }) {
			t.Fatalf("bone %d went from %v to %v", bone, first[bone], later[bone])
		}
	}
}
