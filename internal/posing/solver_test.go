package posing_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

func anySample(random *rand.Rand, m *asset.Model) graph.Sample {
	clip := random.IntN(len(m.Clips))
	s := graph.Sample{Clip: graph.ClipID(clip), Time: (1.2*random.Float32() - 0.1) * m.Clips[clip].Duration, Weight: random.Float32()}
	if channels := m.Clips[clip].Channels; len(channels) > 0 && random.IntN(4) == 0 {
		times := channels[random.IntN(len(channels))].Times
		s.Time = times[random.IntN(len(times))]
	}
	if s.RootMotion = graph.RootMotion(random.IntN(int(graph.ClimbAndTurn) + 1)); posing.New(m).CheckSample(s) != nil {
		s.RootMotion = graph.AsAuthored
	}
	return s
}

func anyBlending(random *rand.Rand, m *asset.Model) graph.Blending {
	b := graph.Blending{Additive: random.IntN(3) == 0}
	if b.ModelSpace = !b.Additive && random.IntN(3) == 0; b.Additive && random.IntN(2) == 0 {
		b.Reference = new(anySample(random, m))
	}
	if random.IntN(3) == 0 {
		return b
	}
	weighted := random.IntN(2) == 0
	for _, joint := range m.Joints {
		inherited := joint.Parent != asset.None && b.Mask[joint.Parent]
		if b.Mask = append(b.Mask, inherited != (random.IntN(5) == 0)); weighted {
			b.Weights = append(b.Weights, mgl32.Clamp(1.4*random.Float32()-0.2, 0, 1))
		}
	}
	return b
}

func anyPose(random *rand.Rand, m *asset.Model) graph.Pose {
	pose := graph.Pose{Blendings: []graph.Blending{{}}}
	for range random.IntN(5) * min(len(m.Clips), 1) {
		layer := graph.PoseLayer{Weight: min(1.5*random.Float32(), 1), Count: uint16(random.IntN(5))}
		if random.IntN(4) > 0 {
			layer.Blending, pose.Blendings = uint16(len(pose.Blendings)), append(pose.Blendings, anyBlending(random, m))
		}
		first, total := len(pose.Samples), float32(0)
		for range layer.Count {
			pose.Samples = append(pose.Samples, anySample(random, m))
			total += pose.Samples[len(pose.Samples)-1].Weight
		}
		share := min(2*random.Float32(), 1) // what empty states leave
		for i := first; i < len(pose.Samples); i++ {
			pose.Samples[i].Weight *= share / total
		}
		pose.Layers = append(pose.Layers, layer)
	}
	return pose
}

func solvesAsTheReference(t *testing.T, solver *posing.Solver, data *asset.Model) {
	t.Helper()
	model, random := posing.New(data), rand.New(rand.NewPCG(3, 4))
	for round := range min(300, 5+12000/len(data.Joints)) {
		pose := anyPose(random, data)
		posture, err := model.Pose(pose)
		if err != nil {
			t.Fatal(err)
		}
		solver.Begin(&posing.Character{Model: model, Pose: pose, Transform: mgl32.Ident4()})
		world := posture.World()
		for _, joint := range random.Perm(len(world)) {
			var got mgl32.Mat4
			solver.Joint(joint, &got)
			for column := range 4 {
				want, have := world[joint].Col(column), got.Col(column)
				gap := want.Sub(mgl64.Vec4{float64(have[0]), float64(have[1]), float64(have[2]), float64(have[3])}).Len()
				if !(gap <= 3e-7*want.Len()+1e-12) {
					t.Fatalf("round %d: column %d of joint %d is %v, want %v, under %+v", round, column, joint, have, want, pose)
				}
			}
		}
	}
}

func TestTheSolverAgreesWithTheReferenceOnEveryModel(t *testing.T) {
	var solver posing.Solver // shared, so that nothing may be left over from another model
	figure, err := scene.Decode(assets.Figure(), scene.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	solvesAsTheReference(t, &solver, hidden.Of(figure))
	folder := testenv.Shared(t, "assets")
	files, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	names := []string{"variants/fox_assimp.glb", "variants/fox_mirrored.glb", "variants/fox_meshopt.glb", "variants/fox_clip_only.glb"}
	for _, file := range files {
		if extension := filepath.Ext(file.Name()); extension == ".glb" || extension == ".gltf" {
			names = append(names, file.Name())
		}
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			model, err := scene.Load(filepath.Join(folder, name), scene.LoadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			solvesAsTheReference(t, &solver, hidden.Of(model))
		})
	}
}

func TestTheSolverAgreesOnWideTurnsAndUnevenOrRepeatedKeys(t *testing.T) {
	random, data := rand.New(rand.NewPCG(5, 6)), limb()
	for _, interpolation := range []asset.Interpolation{asset.Linear, asset.Step, asset.CubicSpline} {
		clip := asset.Clip{Duration: 2}
		for slot := range 6 {
			c := asset.Channel{Path: asset.Path(slot % 3), Target: slot / 3, Interpolation: interpolation}
			c.Times = [][]float32{{0.2, 0.3, 0.3, 0.3, 1.9, 2}, {0, 1, 1.1}, {1, 1}, {0.5}}[random.IntN(4)]
			for range c.ValuesNeeded() {
				var v [4]float32
				for i := range 3 + slot%3%2 {
					v[i] = float32(math.Sin(7 * random.Float64()))
				}
				c.Values = append(c.Values, v)
			}
			clip.Channels = append(clip.Channels, c)
		}
		data.Clips = append(data.Clips, clip)
	}
	solvesAsTheReference(t, &posing.Solver{}, data)
}
