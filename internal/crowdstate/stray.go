package crowdstate

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
)

// MayStray tells whether [State.MeasureStrays] has anything to do.
func (v View) MayStray() bool { return v.AnyPlaced() || v.state.constraints.strays }

// MeasureStrays gives each character that has joints placed or moved in the world its own allowance for culling,
// for a model whose rest pose fills the box from lo to hi. The joints stay in the world while its transform, or its
// carrier, moves, so this is due before every frame.
func (s *State) MeasureStrays(lo, hi mgl32.Vec3, transformOf func(graph.Character) (mgl32.Mat4, error)) {
	size := float64(max(lo.Len(), hi.Len()))
	for _, p := range s.placements.all {
		s.measureStray(p.slot, size, transformOf)
	}
	c := &s.constraints
	if !c.strays {
		return
	}
	c.strays = false
	for slot, list := range c.bySlot {
		moved := false
		for i := range list {
			moved = moved || movesInWorld(&list[i])
		}
		switch c.strays = c.strays || moved; {
		case len(s.View().Placements(slot)) > 0:
		case moved:
			s.measureStray(slot, size, transformOf)
		case s.instances[slot].Stray > 0:
			s.setStray(slot, 0)
		}
	}
}

func (s *State) measureStray(slot int, size float64, transformOf func(graph.Character) (mgl32.Mat4, error)) {
	const longestStray = 1 << 40
	transform, err := transformOf(s.occupants[slot])
	scale := float64(mgl32.ExtractMaxScale(transform))
	if err != nil || scale == 0 {
		return
	}
	var stray float64
	if len(s.View().Placements(slot)) > 0 {
		p := s.placements.bySlot[slot]
		var square float64
		for axis := range p.Lo {
			origin := transform[12+axis]
			distance := float64(max(origin-p.Lo[axis], p.Hi[axis]-origin))
			square += distance * distance
		}
		growth := max(float64(p.Scale)/scale, 1)
		stray = (math.Sqrt(square)+float64(p.Length))/scale + 2*(growth-1)*size
	}
	for i, list := 0, s.constraints.of(slot); i < len(list); i++ {
		if by := mgl32.Vec3(list[i].Target); movesInWorld(&list[i]) {
			if list[i].Flags&layout.Adds == 0 {
				by = by.Sub(transform.Col(3).Vec3())
			}
			stray += float64(by.Len()) / scale
		}
	}
	if !(stray < longestStray) {
		stray = longestStray
	}
	// It changes in steps, so that neither the instance nor a carrier's bounds change in every frame.
	if stray, had := max(stray, size), float64(s.instances[slot].Stray); stray > had || stray < had/2 {
		s.setStray(slot, float32(1.25*stray))
	}
}

func (s *State) setStray(slot int, stray float32) {
	s.instances[slot].Stray = stray
	s.touch(slot)
}
