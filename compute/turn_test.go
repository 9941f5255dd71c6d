package compute

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
)

// turningFigure has more clips, from the id returned on: hips that swerve and turn between few keys, in
// each interpolation, then hips that only travel, and last hips that only turn.
func turningFigure(t *testing.T) (*scene.Model, graph.ClipID) {
	model, hips := figure(t), figure(t).Rig().Hips
	data, times := hidden.Of(model), []float32{0, 0.7, 2}
	first := len(data.Clips)
	for _, interpolation := range []asset.Interpolation{asset.Linear, asset.Step, asset.CubicSpline} {
		move := asset.Channel{Target: int(hips), Interpolation: interpolation, Times: times}
		turn := asset.Channel{Path: asset.Rotation, Target: int(hips), Interpolation: interpolation, Times: times}
		for key, place := range [][4]float32{{0.2, 1, 0}, {-3, 0.9, 1}, {2, 1.8, 3}} {
			q := mgl32.QuatRotate(2*float32(key), mgl32.Vec3{0, 1, 0}).Mul(mgl32.QuatRotate(0.3, mgl32.Vec3{1, 0, 0}))
			places, turns := [][4]float32{place}, [][4]float32{q.V.Vec4(q.W)}
			if interpolation == asset.CubicSpline {
				places, turns = [][4]float32{{1}, place, {1}}, [][4]float32{{}, turns[0], {}}
			}
			move.Values, turn.Values = append(move.Values, places...), append(turn.Values, turns...)
		}
		data.Clips = append(data.Clips, asset.Clip{Duration: 2, Channels: []asset.Channel{move, turn}})
	}
	data.Clips = append(data.Clips, asset.Clip{Duration: 2, Channels: slices.Clone(data.Clips[first].Channels[:1])})
	data.Clips = append(data.Clips, asset.Clip{Duration: 2, Channels: slices.Clone(data.Clips[first].Channels[1:])})
	return model, graph.ClipID(first)
}

func TestPoseWithItsTurnTakenOutMatchesTheCPU(t *testing.T) {
	reader := newReader(t, gputest.Open(t))
	model, first := turningFigure(t)
	crowd := must(scene.NewCrowd(model, nil, graph.Options{}))(t)
	character := must(crowd.Add(scene.Spawn{}))(t)
	for i, turn := range []float64{4, 4, 4, 0, 4} {
		clip := first + graph.ClipID(i)
		if got := model.Rig().Clips[clip].Stride.Turn; math.Abs(got-turn) > 1e-5 {
			t.Fatalf("clip %d turns by %v, want %v", i, got, turn)
		}
		for _, time := range []float32{0, 0.13, 0.41, 0.69, 0.7, 1.07, 1.55, 1.99, 2} {
			for mode := graph.InPlace; mode <= graph.ClimbAndTurn; mode++ {
				check(t, crowd.Hold(character, []graph.Sample{{Clip: clip, RootMotion: mode, Time: time, Weight: 1}}))
				if worst := gap(t, reader, crowd, character); !(worst <= tolerance) {
					t.Errorf("clip %d at %v in mode %d is off by %v", i, time, mode, worst)
				}
				bounds := mgl32.Vec4(reader.exporter.pipeline.List.Batches[0].Bounds)
				outside := func(p mgl32.Vec3) bool { return p.Sub(bounds.Vec3()).Len() > bounds.W() }
				for _, primitive := range must(reader.Vertices(crowd, character))(t) {
					if slices.ContainsFunc(primitive.Positions, outside) {
						t.Errorf("clip %d at %v in mode %d leaves the bounds", i, time, mode)
					}
				}
			}
		}
	}
}
