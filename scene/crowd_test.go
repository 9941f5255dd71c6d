package scene_test

import (
	"errors"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func within(t *testing.T, what string, have, want mgl32.Vec3, tolerance float32) {
	t.Helper()
	if !(have.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v", what, have, want)
	}
}

func figure() *scene.Model { return must(scene.Decode(assets.Figure(), scene.LoadOptions{})) }

func alone(model *scene.Model, def *graph.Definition) (*scene.Crowd, graph.Character) {
	var compiled *graph.Graph
	if def != nil {
		compiled = must(graph.Compile(def))
	}
	crowd := must(scene.NewCrowd(model, compiled, graph.Options{}))
	return crowd, must(crowd.Add(scene.Spawn{}))
}

func TestARemovedCharacterIsStaleAndLeavesNothingToItsSuccessor(t *testing.T) {
	crowd, old := alone(figure(), nil)
	succeeds(t, crowd.SetTransform(old, mgl32.Translate3D(1, 2, 3)))
	succeeds(t, crowd.Hold(old, []graph.Sample{{Weight: 1}}))
	succeeds(t, crowd.Remove(old))
	next := must(crowd.Add(scene.Spawn{}))
	if next.Slot() != old.Slot() || must(crowd.Transform(next)) != mgl32.Ident4() || len(must(crowd.Pose(next)).Samples) != 0 {
		t.Error("the slot was not handed on clean")
	}
	_, transformErr := crowd.Transform(old)
	_, jointErr := crowd.JointTransform(old, 0)
	for i, err := range []error{
		crowd.SetTransform(old, mgl32.Ident4()), crowd.SetTint(old, color.NRGBA{}), crowd.Hold(old, nil),
		crowd.Release(old), crowd.Remove(old), transformErr, jointErr,
	} {
		if !errors.Is(err, graph.ErrStale) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
}

func TestBadTransformsAndSamplesChangeNothing(t *testing.T) {
	crowd, c := alone(figure(), nil)
	nan := float32(math.NaN())
	for i, err := range []error{
		crowd.SetTransform(c, mgl32.Translate3D(nan, 0, 0)),
		crowd.SetTransform(c, mgl32.Translate3D(1, 2, 3).Transpose()),
		crowd.Hold(c, []graph.Sample{{Clip: 999, Weight: 1}}),
		crowd.Hold(c, []graph.Sample{{Time: nan, Weight: 1}}),
		crowd.Hold(c, []graph.Sample{{Weight: -1}}),
	} {
		if err == nil {
			t.Errorf("call %d was accepted", i)
		}
	}
	if must(crowd.Transform(c)) != mgl32.Ident4() || len(must(crowd.Pose(c)).Samples) != 0 {
		t.Error("a refused call changed the character")
	}
}

func TestBoundsFollowTheCharacters(t *testing.T) {
	crowd, first := alone(figure(), nil)
	restLo, restHi := crowd.Model().Bounds()
	must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(10, 0, 0).Mul4(mgl32.Scale3D(2, 2, 2))}))
	world := scene.Scene{Crowds: []*scene.Crowd{crowd}}
	lo, hi := world.Bounds()
	within(t, "the far corner", hi, restHi.Mul(2).Add(mgl32.Vec3{10}), 1e-5)
	within(t, "the left edge", mgl32.Vec3{lo[0]}, mgl32.Vec3{restLo[0]}, 1e-5)
	succeeds(t, crowd.Remove(first))
	lo, _ = world.Bounds()
	within(t, "the near corner", lo, restLo.Mul(2).Add(mgl32.Vec3{10}), 1e-5)
}

func TestFramingFillsThePictureWithTheBox(t *testing.T) {
	lo, hi := mgl32.Vec3{-30, 5, 100}, mgl32.Vec3{40, 9, 120}
	for _, aspect := range []float32{0.5, 16.0 / 9} {
		for _, from := range []mgl32.Vec3{{}, {0, 1, 0}, {-1, 0.2, -3}} {
			camera := scene.Camera{Eye: from}.Framing(lo, hi, aspect)
			var furthest float32
			for i := range 8 {
				corner := lo
				for axis := range corner {
					if i>>axis&1 == 1 {
						corner[axis] = hi[axis]
					}
				}
				clip := mgl32.TransformCoordinate(corner, camera.Projection(aspect, true).Mul4(camera.View()))
				furthest = max(furthest, mgl32.Abs(clip[0]), mgl32.Abs(clip[1]))
				if !(clip[2] > 0 && clip[2] < 1) {
					t.Errorf("from %v a corner is at depth %v", from, clip[2])
				}
			}
			if furthest < 0.85 || furthest > 1 {
				t.Errorf("from %v at aspect %v the box reaches %v of the way to the edge", from, aspect, furthest)
			}
		}
	}
}

func TestProjectionMapsNearAndFarToTheEndsOfDepth(t *testing.T) {
	camera := scene.Camera{Near: 2, Far: 50, FieldOfView: math.Pi / 2}
	within(t, "near", mgl32.TransformCoordinate(mgl32.Vec3{2, 2, -2}, camera.Projection(1, false)), mgl32.Vec3{1, -1, 0}, 1e-6)
	within(t, "far", mgl32.TransformCoordinate(mgl32.Vec3{0, 0, -50}, camera.Projection(1, false)), mgl32.Vec3{0, 0, 1}, 1e-6)
	within(t, "reversed near", mgl32.TransformCoordinate(mgl32.Vec3{0, 0, -2}, camera.Projection(1, true)), mgl32.Vec3{0, 0, 1}, 1e-6)
	within(t, "reversed far", mgl32.TransformCoordinate(mgl32.Vec3{0, 0, -50}, camera.Projection(1, true)), mgl32.Vec3{}, 1e-6)
}
