// Package scenery holds the props of a scene.Scenery, and turns their models into shapes that never move.
// The scene package changes a [State]. Renderers and ray queries only read it.
package scenery

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
)

// A Prop is one model, placed in the world. A free slot has no Model.
type Prop struct {
	Model     *asset.Model
	Transform layout.Affine
	Tint      mgl32.Vec3 // linear
	NoShadow  bool
	Lo, Hi    mgl32.Vec3 // the box around the model's rest pose, in the model's space
	// Generation counts the props that the slot has held, this one included.
	Generation uint32
	// Changed is what [State.Changes] was just after the slot last changed.
	Changed uint64
}

// A State is the props of one scenery, by slot. A nil State has none.
type State struct {
	props              []Prop
	free               []int
	changes, additions uint64
	rays               rayIndex
}

// Props returns every slot, free ones included. Only read them, and only until the state next changes.
func (s *State) Props() []Prop {
	if s == nil {
		return nil
	}
	return s.props
}

// Len returns the number of props.
func (s *State) Len() int {
	if s == nil {
		return 0
	}
	return len(s.props) - len(s.free)
}

// Changes counts every change so far.
func (s *State) Changes() uint64 {
	if s == nil {
		return 0
	}
	return s.changes
}

// Turnover counts the additions and removals so far. While it stays the same, props have only moved or changed tint.
func (s *State) Turnover() uint64 {
	if s == nil {
		return 0
	}
	return 2*s.additions - uint64(s.Len())
}

// Add gives a prop a slot and its generation.
func (s *State) Add(prop Prop) (slot int, generation uint32) {
	if last := len(s.free) - 1; last >= 0 {
		slot, s.free = s.free[last], s.free[:last]
	} else {
		slot, s.props = len(s.props), append(s.props, Prop{})
	}
	prop.Generation = s.props[slot].Generation + 1
	s.props[slot] = prop
	s.additions++
	return slot, s.Change(slot).Generation
}

// Has tells whether a slot holds the prop of a generation.
func (s *State) Has(slot int, generation uint32) bool {
	props := s.Props()
	return slot < len(props) && props[slot].Model != nil && props[slot].Generation == generation
}

// Remove frees a slot that holds a prop.
func (s *State) Remove(slot int) {
	s.Change(slot).Model = nil
	s.free = append(s.free, slot)
}

// Change notes that a slot changes, and returns it to be written.
func (s *State) Change(slot int) *Prop {
	s.changes++
	s.props[slot].Changed = s.changes
	return &s.props[slot]
}
