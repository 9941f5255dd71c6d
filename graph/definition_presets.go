package graph

import "strconv"

// Play returns a graph that loops one clip. The clip's path, for [Options.Bindings], is "Play".
func Play(clip string) *Definition {
	return &Definition{Layers: []Layer{{Name: "Base", States: []State{{Name: "Play", Clip: clip}}}}}
}

// Blend returns a graph of one synced 1D tree, with the clips at 0, 1, 2… of a Float parameter.
// Their paths, for [Options.Bindings], are "Blend.0", "Blend.1" and so on.
func Blend(parameter string, clips ...string) *Definition {
	tree := &Node{Type: Tree1D, Parameter: parameter}
	for i, clip := range clips {
		tree.Children = append(tree.Children, Node{Name: strconv.Itoa(i), Clip: clip, Point: []float64{float64(i)}})
	}
	return &Definition{
		Parameters: []Parameter{{Name: parameter, Type: Float}},
		Layers:     []Layer{{Name: "Base", States: []State{{Name: "Blend", Tree: tree}}}},
	}
}
