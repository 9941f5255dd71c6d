package graph

// A ModelFile names the model that a graph is for, and says how to load it. Package scene does the loading:
// the graph itself runs on any model that has its clips.
type ModelFile struct {
	File     string            // a path from the graph file's folder
	Scene    string            // a glTF scene's name or number; empty is the file's default
	TurnVRM0 bool              // turns a VRM 0 model to face +Z
	Hips     string            // the joint that root motion acts on; empty lets each clip choose
	Humanoid map[string]string // joints by bone, where those that are found need mending
	Extra    Extra
}

// A ClipFile names a file whose clips are added to the model's own.
type ClipFile struct {
	File     string            // a path from the graph file's folder
	Retarget bool              // fits the clips to the model's skeleton; otherwise they bind by joint name
	Scene    string            // as in a ModelFile
	Humanoid map[string]string // as in a ModelFile, for this file's skeleton
	Extra    Extra
}

// A DerivedClip is made from another clip once every file's clips are added. It is trimmed, then mirrored, then closed.
type DerivedClip struct {
	Name       string  // empty is the source's, with " mirrored", " looped" or " trimmed" after it
	Source     string  // a clip's name or number, which may be an earlier derived clip's
	Start, End float64 // the part to keep, in seconds; an End of 0 is the source's end
	Mirror     bool    // swaps left and right
	CloseLoop  bool    // makes the clip end in the pose in which it starts
	Extra      Extra
}
