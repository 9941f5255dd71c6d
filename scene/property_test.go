package scene_test

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func steady(model *scene.Model, clip, property string, value ...float32) scene.Curve {
	key := scene.Key{}
	copy(key.Value[:], value)
	return scene.Curve{Clip: must(model.FindClip(clip)), Property: property, Keys: []scene.Key{key}}
}

// torchBearer's torch is 2 at rest, 5 in Idle and 10 in Walk, where it also turns red.
func torchBearer() *scene.Model {
	model := figure()
	model = must(model.WithLight("Torch", must(model.FindJoint("RightHand")), scene.Light{Position: mgl32.Vec3{0, 0, 0.3}, Intensity: 2}))
	return must(model.WithCurves(
		steady(model, "Idle", "Torch.intensity", 5), steady(model, "Walk", "Torch.intensity", 10), steady(model, "Walk", "Torch.color", 1, 0, 0),
	))
}

func TestPropertiesAreAWeightedSum(t *testing.T) {
	model := torchBearer()
	crowd, c := alone(model, graph.Blend("speed", "Idle", "Walk", "Run"))
	intensity := must(model.FindProperty("Torch.intensity"))
	// Run has no such curve, so its share comes from the rest value.
	for speed, want := range map[float32]float32{0: 5, 0.8: 9, 1.25: 8, 2: 2} {
		succeeds(t, crowd.Set(c, "speed", speed))
		succeeds(t, crowd.Step(0.1))
		within(t, "the intensity", must(crowd.Property(c, intensity)).Vec3(), mgl32.Vec3{want}, 1e-5)
	}
}

func TestPropertiesPassThroughLayersAndMasks(t *testing.T) {
	model := torchBearer()
	for name, c := range map[string]struct {
		layer graph.Layer
		want  float32
	}{
		"overwrite":      {graph.Layer{Weight: new(0.5)}, 7.5},
		"additive":       {graph.Layer{Weight: new(0.5), BlendType: graph.Additive}, 5 + 0.5*(10-2)},
		"its arm":        {graph.Layer{Mask: graph.Mask{"RightUpperArm": {Children: true}}}, 10},
		"some other arm": {graph.Layer{Mask: graph.Mask{"LeftUpperArm": {Children: true}}}, 5},
	} {
		def := graph.Play("Idle")
		c.layer.States = []graph.State{{Name: "Walk"}}
		def.Layers = append(def.Layers, c.layer)
		crowd, character := alone(model, def)
		succeeds(t, crowd.Step(0.1))
		within(t, name, must(crowd.Property(character, must(model.FindProperty("Torch.intensity")))).Vec3(), mgl32.Vec3{c.want}, 1e-5)
	}
}

func TestACarriedLightFollowsItsJointAndCurves(t *testing.T) {
	model := torchBearer()
	crowd, c := alone(model, graph.Play("Walk"))
	succeeds(t, crowd.SetTransform(c, mgl32.Translate3D(5, 0, 0)))
	succeeds(t, crowd.Step(0.3))
	lights := must(crowd.AppendLights(nil, c))
	if len(lights) != 1 || lights[0].Intensity != 10 || lights[0].Color != (color.NRGBA{R: 255, A: 255}) {
		t.Fatalf("got %+v", lights)
	}
	hand := must(crowd.JointTransform(c, must(model.FindJoint("RightHand"))))
	within(t, "the torch", lights[0].Position, mgl32.TransformCoordinate(mgl32.Vec3{0, 0, 0.3}, hand), 1e-5)
	within(t, "its direction", lights[0].Direction, mgl32.TransformNormal(mgl32.Vec3{0, -1, 0}, hand), 1e-5)
}

func TestCurvesMakeNewPropertiesAndLeaveTheOriginalModel(t *testing.T) {
	plain := figure()
	ramp := scene.Curve{Clip: must(plain.FindClip("Walk")), Property: "glow", Keys: []scene.Key{{Time: 0}, {Time: 10, Value: mgl32.Vec4{20}}}}
	model := must(plain.WithCurves(ramp))
	crowd, c := alone(model, graph.Play("Walk"))
	succeeds(t, crowd.Step(4))
	within(t, "glow", must(crowd.Property(c, must(model.FindProperty("glow")))).Vec3(), mgl32.Vec3{8}, 1e-4)
	if len(plain.Properties()) != 0 || plain.Rig().Clips[ramp.Clip].Duration >= 10 {
		t.Error("the original model changed")
	}
	if _, err := model.FindProperty("glwo"); err == nil || !strings.Contains(err.Error(), `did you mean "glow"`) {
		t.Errorf("a typo gave %v", err)
	}
	for _, bad := range []scene.Curve{
		{Property: "glow"}, {Clip: 999, Property: "glow", Keys: ramp.Keys},
		{Property: "glow", Keys: []scene.Key{{Time: 2}, {Time: 1}}}, {Property: "glow", Keys: []scene.Key{{Time: float32(math.Inf(1))}}},
	} {
		if _, err := plain.WithCurves(bad); err == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}
