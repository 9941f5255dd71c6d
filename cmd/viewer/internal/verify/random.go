package verify

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

// RandomStack returns an empty crowd whose layers have every blend type, mask and root-motion mode,
// and each blend a few clips. Some are in the model's space, and some take 4 s to fade in from an empty state.
func RandomStack(random *rand.Rand, model *scene.Model, layers int) (*scene.Crowd, error) {
	rig := model.Rig()
	if len(rig.Clips) == 0 {
		return scene.NewCrowd(model, nil, graph.Options{})
	}
	def, bindings := &graph.Definition{}, map[string]graph.ClipID{}
	for i := range layers {
		state := graph.State{
			Name: fmt.Sprint("Mix", i), RootMotion: graph.RootMotion(random.IntN(4)),
			Tree: &graph.Node{Type: graph.TreeBlend, Unsynced: random.IntN(2) == 0},
		}
		for child := range 1 + random.IntN(4) {
			name := strconv.Itoa(child)
			state.Tree.Children = append(state.Tree.Children, graph.Node{Name: name, Weight: new(0.1 + random.Float64())})
			bindings[state.Name+"."+name] = graph.ClipID(random.IntN(len(rig.Clips)))
		}
		layer := graph.Layer{Name: strconv.Itoa(i), Weight: new(min(0.1+1.3*random.Float64(), 1)), States: []graph.State{state}}
		if i > 0 {
			vary(random, rig, &layer)
		}
		if random.IntN(3) == 0 {
			layer.States = append(layer.States, graph.State{Name: "Nothing", Empty: true})
			layer.Transitions = []graph.Transition{{From: graph.Start, To: "Nothing"}, {From: "Nothing", To: state.Name, Time: 4}}
		}
		def.Layers = append(def.Layers, layer)
	}
	compiled, err := graph.Compile(def)
	if err != nil {
		return nil, err
	}
	return scene.NewCrowd(model, compiled, graph.Options{Bindings: bindings})
}

func vary(random *rand.Rand, rig graph.Rig, layer *graph.Layer) {
	for range random.IntN(2) * min(len(rig.Joints), 4) {
		if path, ok := rig.JointPath(graph.JointID(random.IntN(len(rig.Joints)))); ok {
			if layer.Mask == nil {
				layer.Mask = graph.Mask{}
			}
			layer.Mask[path] = graph.MaskEntry{Children: random.IntN(3) > 0, Weight: new(min(2*random.Float64(), 1))}
		}
	}
	if random.IntN(3) > 0 {
		layer.ModelSpace = layer.Mask != nil && random.IntN(3) > 0
		return
	}
	layer.BlendType = graph.Additive
	name := rig.Clips[random.IntN(len(rig.Clips))].Name
	if clip, err := rig.FindClip(name); err == nil && random.IntN(2) == 0 {
		layer.ReferenceClip, layer.ReferenceTime = name, random.Float64()*float64(rig.Clips[clip].Duration)
	}
}

func randomBlend(random *rand.Rand, clips []graph.Clip, count int) (samples []graph.Sample) {
	for range min(count, count*len(clips)) {
		clip := random.IntN(len(clips))
		samples = append(samples, graph.Sample{
			Clip: graph.ClipID(clip), RootMotion: graph.RootMotion(random.IntN(4)),
			Time: random.Float32() * clips[clip].Duration, Weight: 0.05 + random.Float32(),
		})
	}
	return samples
}
