package graph

// A Rig is all that a graph knows of a model.
type Rig struct {
	Clips  []Clip
	Joints []Joint // parents come before their children
}

// A Clip describes one animation of a [Rig].
type Clip struct {
	Name     string
	File     string  // the file it was borrowed from; empty for the model's own
	Duration float32 // the time of its last key, in seconds
}

// A Joint describes one node of a [Rig].
type Joint struct {
	Name   string
	Parent int // index in [Rig.Joints], or -1 for a root
}
