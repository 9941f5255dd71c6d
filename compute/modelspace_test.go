package compute

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
)

// stiffFigure has hips that turn far, under a tilted and scaled root. No clip moves its spine or chest,
// so both are folded away, and the spine is twisted and has the given scale.
func stiffFigure(t *testing.T, scale mgl32.Vec3) (*scene.Model, graph.ClipID) {
	model, first := turningFigure(t)
	data := hidden.Of(model)
	spine, chest := int(must(figure(t).FindJoint("Spine"))(t)), int(must(figure(t).FindJoint("Chest"))(t))
	for i := range data.Clips {
		data.Clips[i].Channels = slices.DeleteFunc(data.Clips[i].Channels, func(c asset.Channel) bool {
			return c.Path < asset.MorphWeight && (c.Target == spine || c.Target == chest)
		})
	}
	data.Joints[spine].Rest.Rotation, data.Joints[spine].Rest.Scale = mgl32.QuatRotate(0.7, mgl32.Vec3{0.6, 0.8, 0}), scale
	data.Joints[0].Rest.Rotation, data.Joints[0].Rest.Scale = mgl32.QuatRotate(0.4, mgl32.Vec3{1, 0, 0}), mgl32.Vec3{1.5, 1.5, 1.5}
	return model, first
}

func TestModelSpaceLayersKeepTheirAim(t *testing.T) {
	for _, scale := range []mgl32.Vec3{{1, 1, 1}, {-1.2, 1.2, 1.2}} {
		model, turning := stiffFigure(t, scale)
		reader, chest := newReader(t, gputest.Open(t)), must(model.FindJoint("Chest"))(t)
		aim := graph.Layer{Name: "Aim", ModelSpace: true, Mask: graph.Mask{"Chest": {Children: true}}, States: []graph.State{{Name: "Wave"}}}
		compiled := must(graph.Compile(&graph.Definition{Layers: []graph.Layer{{Name: "Legs", CodeDriven: true}, aim}}))(t)
		crowd := must(scene.NewCrowd(model, compiled, graph.Options{}))(t)
		c := must(crowd.Add(scene.Spawn{}))(t)
		alone, waving := walkers(t, model, "Wave", 1)
		check(t, errors.Join(alone.SetTransform(waving[0], mgl32.Ident4()), crowd.Step(0.2)))
		for mode := range graph.ClimbAndTurn + 1 {
			check(t, errors.Join(crowd.SetBaseClip(c, turning, mode), crowd.Step(0.27), alone.Step(0.27)))
			got, want := must(crowd.JointTransform(c, chest))(t).Mat3(), must(alone.JointTransform(waving[0], chest))(t).Mat3()
			if !got.ApproxFuncEqual(want, func(a, b float32) bool { return mgl32.Abs(a-b) < 1e-4 }) {
				t.Errorf("in mode %d the chest faces\n%vand in its own clip\n%v", mode, got, want)
			}
			followsJoints(t, fmt.Sprint("mode ", mode), reader, crowd, c)
			checkInBounds(t, reader, crowd, c)
		}
	}
}

func TestJointRootedStatesInModelSpaceWithConstraintsAndARider(t *testing.T) {
	model, turning := stiffFigure(t, mgl32.Vec3{1, -1, 1})
	reader := newReader(t, gputest.Open(t))
	joint := func(name string) graph.JointID { return must(model.FindJoint(name))(t) }
	compiled := must(graph.Compile(&graph.Definition{Layers: []graph.Layer{
		{Name: "Legs", States: []graph.State{{Name: "Turn"}}},
		{Name: "Code", CodeDriven: true, ModelSpace: true, Mask: graph.Mask{"Spine": {Children: true, Weight: new(0.8)}}},
		{Name: "Breath", States: []graph.State{{Name: "Run"}}, Weight: new(0.5), BlendType: graph.Additive},
	}}))(t)
	crowd := must(scene.NewCrowd(model, compiled, graph.Options{Bindings: map[string]graph.ClipID{"Turn": turning}}))(t)
	neighbour, c := must(crowd.Add(scene.Spawn{}))(t), must(crowd.Add(scene.Spawn{}))(t)
	props, held := walkers(t, figure(t), "Idle", 1)
	check(t, props.Attach(held[0], scene.Mount{Crowd: crowd, Character: c, Joint: joint("RightHand")}))
	// Each state is one more model-space layer, so the shaders have to make more room as they come.
	for i, name := range []string{"", "Chest", "RightUpperArm", "Head", "Spine", "RightHand"} {
		check(t, errors.Join(crowd.SetState(c, graph.ClipID(i), 0.7, 0, graph.StateOptions{Joint: name}), crowd.Step(0.21)))
		followsJoints(t, "a state on "+name, reader, crowd, c)
		checkInBounds(t, reader, crowd, c)
		followsJoints(t, "its rider", reader, props, held[0])
	}
	check(t, errors.Join(
		crowd.SetOverride(c, scene.Override{Joint: joint("Chest"), Rotation: new(mgl32.QuatRotate(1, mgl32.Vec3{0, 0, 1})), Weight: 0.4}),
		crowd.SetLookAt(c, scene.LookAt{Joint: joint("Head"), Target: mgl32.Vec3{5, 2, 3}, Weight: 0.6})))
	followsJoints(t, "constrained", reader, crowd, c)
	followsJoints(t, "its rider", reader, props, held[0])
	followsJoints(t, "a neighbour with no state", reader, crowd, neighbour)
}

// The spine leads far from the hips, and the chest back to them. A layer that turns the spine unfolds the two.
func TestBoundsHoldAJointThatOnlyAModelSpaceLayerTurns(t *testing.T) {
	model, _ := stiffFigure(t, mgl32.Vec3{1, 1, 1})
	data, spine := hidden.Of(model), must(figure(t).FindJoint("Spine"))(t)
	data.Joints[spine].Rest = asset.Transform{Translation: mgl32.Vec3{0, -5, 0}, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	data.Joints[must(figure(t).FindJoint("Chest"))(t)].Rest.Translation = mgl32.Vec3{0, 5, 0}
	flip := asset.Channel{Path: asset.Rotation, Target: data.Joints[spine].Parent, Times: []float32{0}, Values: [][4]float32{{1, 0, 0, 0}}}
	data.Clips = []asset.Clip{{Name: "Flip", Channels: []asset.Channel{flip}}, {Name: "Still"}}
	crowd := must(scene.NewCrowd(model, must(graph.Compile(&graph.Definition{Layers: []graph.Layer{
		{Name: "Legs", States: []graph.State{{Name: "Flip"}}},
		{Name: "Aim", States: []graph.State{{Name: "Still"}}, ModelSpace: true, Mask: graph.Mask{"Spine": {Children: true}}},
	}}))(t), graph.Options{}))(t)
	c := must(crowd.Add(scene.Spawn{}))(t)
	if head := must(crowd.JointTransform(c, must(model.FindJoint("Head"))(t)))(t).Col(3).Vec3(); head.Len() < 10 {
		t.Fatalf("the head is only at %v", head)
	}
	checkInBounds(t, newReader(t, gputest.Open(t)), crowd, c)
}
