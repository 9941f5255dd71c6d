// Package limits holds the limits of graphs and animators, for package graph to enforce and the
// editor to foresee. They are not exported to users, so that a later release can raise them.
package limits

// Of a graph.
const (
	FileSize    = 32 << 20 // in bytes
	Layers      = 32
	States      = 4096  // in all layers together
	Transitions = 65536 // in all layers together
	Parameters  = 1024
	Children    = 128   // of one tree
	StateNodes  = 1024  // clips and trees under one state, which is all that bounds their depth
	Nodes       = 65536 // clips and trees in all states together; a shared node counts at each use
	Conditions  = 1024  // of one transition, at all depths together
	Actions     = 1024  // in one list of a state
	ClipEvents  = 65536 // and as many sync markers
	Markers     = 256   // sync markers of one clip

	ClipFiles    = 1024
	DerivedClips = 4096
)

// Of an animator.
const (
	Characters = 1 << 24
	Step       = 1e9 // in seconds: about thirty years

	CheckpointBytes = 1 << 30 // which is some millions of characters
)
