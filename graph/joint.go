package graph

import "github.com/throng/throng/internal/suggest"

// FindJoint returns the index of the joint with a name or, where names repeat, with a path such as
// "Hips/Spine". It is how masks find their joints.
func (rig Rig) FindJoint(path string) (int, error) { return rig.findJoint(path, suggest.Hint) }
