package graph

import "slices"

// A rebinding is one character's own clip for a leaf.
type rebinding struct {
	leaf  int
	clip  ClipID
	warps *[2]warp // see markerBinding
}

// Rebind gives one character its own clip at a path, written as in [Options.Bindings].
// A state that is playing keeps its phase.
func (a *Animator) Rebind(c Character, path string, clip ClipID) error {
	if !a.Has(c) {
		return ErrStale
	}
	leaves, err := a.graph.leavesAt(path, clip, len(a.durations))
	if err != nil {
		return err
	}
	own := slices.DeleteFunc(a.rebound[c.Slot()], func(r rebinding) bool { return slices.Contains(leaves, r.leaf) })
	for _, leaf := range leaves {
		if clip != a.clips[leaf] || a.unbound[leaf] {
			own = append(own, a.rebindingOf(a.graph, leaf, clip))
		}
	}
	record := &a.characters[c.slot]
	if record.flags &^= rebound; len(own) > 0 {
		record.flags |= rebound
	}
	a.rebound[c.Slot()] = own
	a.refresh(c.Slot(), true)
	return nil
}
