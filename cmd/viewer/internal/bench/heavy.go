package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
)

// heavySideways is the heavy graph's second parameter. Like its speed, it runs from 0 to 2.
const heavySideways = "heavySideways"

// heavy returns a cast that plays the same clips through a game-like graph, and the joint that its
// upper layer is masked to. With gameplay, the graph is the street's.
func heavy(plain *stage.Cast, gameplay bool) (cast *stage.Cast, mask string, err error) {
	var clips []graph.ClipID
	for i := range plain.Source.Blend {
		clips = append(clips, plain.Options.Bindings["Blend."+strconv.Itoa(i)])
	}
	if len(clips) == 0 {
		return nil, "", fmt.Errorf("%s has no clips for the heavy workload; lend it some with --clips", plain.Model.Name())
	}
	cast = new(*plain)
	cast.Source.Blend, cast.Options.MachineEvents = nil, true
	cast.Source.Graph = "the heavy graph" // or it would be taken for the built-in one
	var def *graph.Definition
	def, cast.Options.Bindings = heavyGraph(clips, plain.Source.Model == "")
	if mask = halfOf(plain.Model); mask != "" {
		def.Layers[1].Mask = graph.Mask{mask: {Children: true}}
	}
	if gameplay {
		addGameplay(def, cast.Options.Bindings, plain.Model.Rig(), clips, plain.Source.Model == "")
	}
	def.Events = footsteps(plain.Model.Rig(), clips)
	cast.Graph, err = graph.Compile(def)
	return cast, mask, err
}

// heavyGraph rests or moves through a 2D tree, under a layer that fades between two clips.
func heavyGraph(clips []graph.ClipID, inPlace bool) (*graph.Definition, map[string]graph.ClipID) {
	const speed = stage.BlendParameter
	clip := func(i int) graph.ClipID { return clips[min(i, len(clips)-1)] }
	bindings := map[string]graph.ClipID{"Rest": clip(0), "Hold": clip(0), "Act": clip(len(clips))}
	tree := &graph.Node{Type: graph.Tree2DCartesian, Parameters: []string{heavySideways, speed}}
	for i, point := range [][]float64{{1, 0}, {1, 1}, {1, 2}, {0, 1}, {2, 1}} {
		tree.Children = append(tree.Children, graph.Node{Name: strconv.Itoa(i), Point: point})
		bindings["Move."+strconv.Itoa(i)] = clips[i%len(clips)]
	}
	both := func(low, high, parameter string, threshold float64) []graph.Transition {
		when := func(p graph.Predicate) []graph.Condition {
			return []graph.Condition{{Parameter: parameter, Predicate: p, Value: threshold}}
		}
		return []graph.Transition{
			{From: graph.Start, To: low},
			{From: low, To: high, Time: 0.25, Conditions: when(graph.Greater)},
			{From: high, To: low, Time: 0.25, Conditions: when(graph.Less)},
		}
	}
	var root graph.RootMotion
	if inPlace {
		root = graph.InPlace
	}
	return &graph.Definition{
		Parameters: []graph.Parameter{{Name: speed, Type: graph.Float}, {Name: heavySideways, Type: graph.Float}},
		Layers: []graph.Layer{{
			Name: "Base", Transitions: both("Rest", "Move", speed, 0.3),
			States: []graph.State{{Name: "Rest", RootMotion: root}, {Name: "Move", Tree: tree, RootMotion: root}},
		}, {
			Name: "Upper", Weight: new(0.8), Transitions: both("Hold", "Act", heavySideways, 1),
			States: []graph.State{{Name: "Hold", RootMotion: root}, {Name: "Act", RootMotion: root}},
		}},
	}, bindings
}

// footsteps marks each clip twice. Events find clips by name, so one with no name of its own gets none.
func footsteps(rig graph.Rig, clips []graph.ClipID) (events []graph.ClipEvent) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(clips))) {
		name, ok := clipName(rig, id)
		if !ok {
			continue
		}
		for _, share := range []float64{0.25, 0.75} {
			events = append(events, graph.ClipEvent{Clip: name, Time: share * float64(rig.Clips[id].Duration), Name: "footstep", Kind: graph.SoundEvent})
		}
	}
	return events
}

// clipName returns the name by which a graph finds a clip, if there is one.
func clipName(rig graph.Rig, id graph.ClipID) (name string, ok bool) {
	clip := rig.Clips[id]
	if name = clip.Name; clip.File != "" {
		name = clip.File + ":" + name
	}
	found, err := rig.FindClip(name)
	return name, err == nil && found == id
}

// followedJoints leaves out those that move no vertex, such as an animator's handles.
func followedJoints(model *asset.Model) []bool {
	followed := make([]bool, len(model.Joints))
	for _, part := range model.Parts {
		if part.Skin == asset.None || part.Mesh.Influences == 0 {
			followed[part.Joint] = true
			continue
		}
		for i, joint := range part.Mesh.Joints {
			if part.Mesh.Weights[i] > 0 {
				followed[model.Skins[part.Skin].Joints[joint]] = true
			}
		}
	}
	return followed
}

// halfOf returns the joint whose branch is nearest to half of the skeleton: on a biped, the upper
// body. It is empty if no joint can be named.
func halfOf(model *scene.Model) string {
	rig, followed := model.Rig(), followedJoints(hidden.Of(model))
	sizes, order, total := make([]int, len(rig.Joints)), make([]int, len(rig.Joints)), 0
	for i, joint := range slices.Backward(rig.Joints) {
		if followed[i] {
			sizes[i]++
			total++
		}
		if order[i] = i; joint.Parent >= 0 {
			sizes[joint.Parent] += sizes[i]
		}
	}
	off := func(joint int) int { return max(2*sizes[joint]-total, total-2*sizes[joint]) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(off(a), off(b)) })
	for _, joint := range order {
		if sizes[joint] == 0 {
			continue
		}
		if path, ok := rig.JointPath(graph.JointID(joint)); ok && path != "" {
			return path
		}
	}
	return ""
}
