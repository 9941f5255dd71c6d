package bench

import (
	"strconv"

	"github.com/throng/throng/graph"
)

const actionCount = 10

func actionName(i int) string { return "Action" + strconv.Itoa(i) }

// addGameplay makes the heavy graph into the street's. Triggers start actions from any state, and a third
// layer adds breathing. The built-in character has clips for these; another model plays those that it blends.
func addGameplay(def *graph.Definition, bindings map[string]graph.ClipID, rig graph.Rig, clips []graph.ClipID, builtIn bool) {
	bind := func(state, clip string, otherwise graph.ClipID) {
		if found, err := rig.FindClip(clip); builtIn && err == nil {
			otherwise = found
		}
		bindings[state] = otherwise
	}
	bind("Act", "Wave", bindings["Act"])
	bind("Move.3", "StrafeLeft", bindings["Move.3"])
	bind("Move.4", "StrafeRight", bindings["Move.4"])

	base := &def.Layers[0]
	root := base.States[0].RootMotion
	for i := range actionCount {
		name := actionName(i)
		bind(name, []string{"Swing", "Jump"}[i%2], clips[i%len(clips)])
		def.Parameters = append(def.Parameters, graph.Parameter{Name: name, Type: graph.Trigger})
		base.States = append(base.States, graph.State{Name: name, Once: true, RootMotion: root})
		triggered := []graph.Condition{{Parameter: name, Predicate: graph.Equal, Value: true}}
		base.Transitions = append(base.Transitions,
			graph.Transition{From: graph.Any, To: name, Time: 0.2, Conditions: triggered},
			graph.Transition{From: name, To: "Move", Time: 0.25, ExitTime: 0.8})
	}

	bindings["Breathe"] = clips[0]
	breath := graph.Layer{Name: "Breath", Weight: new(0.25), States: []graph.State{{Name: "Breathe", RootMotion: root}}}
	// Added to the rest pose, a clip would bend a T-pose's arms twice. With no name to measure from, it is mixed in.
	if name, ok := clipName(rig, clips[0]); ok {
		breath.BlendType, breath.ReferenceClip = graph.Additive, name
	}
	def.Layers = append(def.Layers, breath)
}
