package compute

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

func jointPath(rig graph.Rig, joint graph.JointID) string {
	if rig.Joints[joint].Parent < 0 {
		return rig.Joints[joint].Name
	}
	return jointPath(rig, rig.Joints[joint].Parent) + "/" + rig.Joints[joint].Name
}

// randomStack makes layers of every blend type, mask and root-motion mode, each blending a few clips.
// Some are in the model's space, and some take 4 s to fade in from an empty state.
func randomStack(random *rand.Rand, rig graph.Rig, layers int) *graph.Definition {
	clip := func() graph.Clip { return rig.Clips[random.IntN(len(rig.Clips))] }
	mask := func() graph.Mask {
		mask := graph.Mask{}
		for range random.IntN(2) * (1 + random.IntN(6)) {
			path := jointPath(rig, graph.JointID(random.IntN(len(rig.Joints))))
			if _, err := rig.FindJoint(path); err == nil && !strings.HasSuffix(path, "/") {
				mask[path] = graph.MaskEntry{Children: random.IntN(3) > 0, Weight: new(min(2*random.Float64(), 1))}
			}
		}
		if len(mask) == 0 {
			return nil
		}
		return mask
	}
	def := &graph.Definition{}
	for i := range layers {
		tree := &graph.Node{Type: graph.TreeBlend, Unsynced: random.IntN(2) == 0}
		for child := range 1 + random.IntN(4) {
			tree.Children = append(tree.Children, graph.Node{Name: fmt.Sprint(child), Clip: clip().Name, Weight: new(0.1 + random.Float64())})
		}
		layer := graph.Layer{
			Name: fmt.Sprint(i), Weight: new(min(1.3*random.Float64(), 1)), Mask: mask(), Exclude: mask(),
			States: []graph.State{{Name: "Mix", Tree: tree, RootMotion: graph.RootMotion(random.IntN(4))}},
		}
		if random.IntN(3) == 0 {
			layer.BlendType = graph.Additive
			if reference := clip(); random.IntN(2) == 0 {
				layer.ReferenceClip, layer.ReferenceTime = reference.Name, random.Float64()*float64(reference.Duration)
			}
		} else {
			layer.ModelSpace = (layer.Mask != nil || layer.Exclude != nil) && random.IntN(2) == 0
		}
		if random.IntN(3) == 0 {
			layer.States = append(layer.States, graph.State{Name: "Nothing", Empty: true})
			layer.Transitions = []graph.Transition{{From: graph.Start, To: "Nothing"}, {From: "Nothing", To: "Mix", Time: 4}}
		}
		def.Layers = append(def.Layers, layer)
	}
	return def
}

// checkInBounds takes a character that stands at the origin.
func checkInBounds(t *testing.T, reader *Reader, crowd *scene.Crowd, character graph.Character) {
	t.Helper()
	primitives := must(reader.Vertices(crowd, character))(t)
	bounds := mgl32.Vec4(reader.exporter.pipeline.List.Batches[0].Bounds)
	for _, primitive := range primitives {
		for _, position := range primitive.Positions {
			if position.Sub(bounds.Vec3()).Len() > bounds.W() {
				t.Fatalf("the vertex at %v is outside the bounds %v", position, bounds)
			}
		}
	}
}

func checkRandomStacks(t *testing.T, model *scene.Model) {
	t.Helper()
	reader, random := newReader(t, gputest.Open(t)), rand.New(rand.NewPCG(7, 8))
	var worst float32
	for round := range 48 {
		compiled := must(graph.Compile(randomStack(random, model.Rig(), 1+round%16)))(t)
		crowd := must(scene.NewCrowd(model, compiled, graph.Options{}))(t)
		character := must(crowd.Add(scene.Spawn{CycleOffset: random.Float32()}))(t)
		check(t, crowd.Step(3*random.Float64()))
		off := gap(t, reader, crowd, character)
		if worst = max(worst, off); !(off <= tolerance) {
			t.Errorf("round %d is off by %.4f%% of the model's size", round, 100*off)
		}
		checkInBounds(t, reader, crowd, character)
	}
	t.Logf("worst: %.4f%% of the model's size", 100*worst)
}

func TestRandomStacksOfLayersMatchTheCPUAndStayInBounds(t *testing.T) {
	t.Run("figure", func(t *testing.T) { checkRandomStacks(t, figure(t)) })
	for _, name := range []string{"knight.glb", "robot.glb", "morph_stress.glb"} {
		t.Run(name, func(t *testing.T) { checkRandomStacks(t, sharedModel(t, name)) })
	}
}
