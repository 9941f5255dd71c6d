package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/scenery"
	"github.com/throng/throng/scene"
)

// placedScenery is the scenery that was last drawn, as copies of its models' pieces.
type placedScenery struct {
	state   *scenery.State
	changes uint64
	props   []placedProp    // by slot
	models  []*sceneryModel // those that have props
	pieces  []*sceneryPiece // theirs
	lamps   []scene.Light

	lo, hi mgl32.Vec3 // around all copies that floats can draw
	floor  float32    // the lowest of their surfaces that face up, or 0 if that is lower
}

type placedProp struct {
	model      *sceneryModel // nil for a free slot
	generation uint32
}

// A pieceCopy is one piece of one prop, where it is in the world.
type pieceCopy struct {
	box
	scale            float32 // no direction is stretched by more; 0 if floats cannot draw it
	floor            float32 // the height of its lowest surface that faces up
	prop, placeIndex int32
	mirrored, inView bool
	noShadow         bool
	large            bool  // it is in view, opaque, and large enough there to hide characters
	level            uint8 // as the camera sees it; 0 out of view
	instance         layout.SceneryInstance
}

const groupSize = 32

// A copyGroup is copies that lie near each other, which one test can cull.
type copyGroup struct {
	box
	floor            float32
	drawable, inView bool // some of them are
}

func (p *sceneryPiece) copiesOf(group int) []pieceCopy {
	return p.copies[group*groupSize : min((group+1)*groupSize, len(p.copies))]
}

// placeScenery brings the copies up to date. It costs nothing while the scenery does not change.
func (r *Renderer) placeScenery(s *scene.Scenery) error {
	p, state := &r.placed, hidden.Of(s)
	if state != p.state {
		p.forget()
	}
	if state.Changes() == p.changes {
		return nil
	}
	props := state.Props()
	p.state, p.props = state, append(p.props, make([]placedProp, len(props)-len(p.props))...)
	for slot := range props {
		if props[slot].Changed > p.changes {
			if err := r.noteProp(&p.props[slot], &props[slot]); err != nil {
				p.forget()
				return err
			}
		}
	}
	p.models = slices.DeleteFunc(p.models, func(m *sceneryModel) bool {
		if m.props == 0 {
			m.unlist()
		}
		return !m.listed
	})
	clear(p.pieces)
	p.pieces = p.pieces[:0]
	for _, model := range p.models {
		p.update(model, props)
	}
	p.changes, p.lamps = state.Changes(), s.AppendLights(p.lamps[:0])
	p.measure()
	return nil
}

// noteProp counts a prop that has come or gone.
func (r *Renderer) noteProp(known *placedProp, prop *scenery.Prop) error {
	if known.model != nil && prop.Model != nil && known.generation == prop.Generation {
		return nil
	}
	if known.model != nil {
		known.model.props--
		known.model.outdated, known.model = true, nil
	}
	if prop.Model == nil {
		return nil
	}
	model, err := r.loadSceneryModel(prop.Model)
	if err != nil {
		return err
	}
	if !model.listed {
		r.placed.models = append(r.placed.models, model)
	}
	*known, model.props, model.listed, model.outdated = placedProp{model, prop.Generation}, model.props+1, true, true
	return nil
}

// forget makes the next frame place everything anew.
func (p *placedScenery) forget() {
	for _, model := range p.models {
		model.unlist()
	}
	*p = placedScenery{}
}

func (m *sceneryModel) unlist() {
	m.props, m.listed = 0, false
	for i := range m.pieces {
		m.pieces[i].copies, m.pieces[i].groups = nil, nil
	}
}

// update places those of a model's copies that have changed. If props of it have come or gone, it makes them all anew.
func (p *placedScenery) update(model *sceneryModel, props []scenery.Prop) {
	if model.outdated {
		p.makeCopies(model, props)
	}
	for i := range model.pieces {
		piece := &model.pieces[i]
		p.pieces = append(p.pieces, piece)
		for g := range piece.groups {
			copies, changed := piece.copiesOf(g), model.outdated
			for k := 0; k < len(copies) && !model.outdated; k++ {
				if prop := &props[copies[k].prop]; prop.Changed > p.changes {
					copies[k].place(piece, prop)
					changed = true
				}
			}
			if changed {
				piece.groups[g] = groupOf(copies)
			}
		}
	}
	model.outdated = false
}

func (p *placedScenery) makeCopies(model *sceneryModel, props []scenery.Prop) {
	var unsorted []pieceCopy
	for i := range model.pieces {
		piece := &model.pieces[i]
		unsorted = slices.Grow(unsorted[:0], model.props*len(piece.Places))
		for slot := range p.props {
			for place := 0; p.props[slot].model == model && place < len(piece.Places); place++ {
				unsorted = append(unsorted, pieceCopy{prop: int32(slot), placeIndex: int32(place)})
				unsorted[len(unsorted)-1].place(piece, &props[slot])
			}
		}
		piece.copies = appendInZOrder(piece.copies[:0], unsorted)
		groups := (len(unsorted) + groupSize - 1) / groupSize
		piece.groups = slices.Grow(piece.groups[:0], groups)[:groups]
	}
}

// appendInZOrder appends copies along Morton's curve, on which neighbours lie near each other.
func appendInZOrder(to, copies []pieceCopy) []pieceCopy {
	if len(copies) <= groupSize {
		return append(to, copies...)
	}
	const bits = 10
	all := groupOf(copies)
	side := 2 * max(all.half[0], all.half[1], all.half[2], shortestLength)
	keys := make([]uint64, len(copies))
	for i := range copies {
		for axis, x := range copies[i].centre {
			cell := uint64(mgl32.Clamp((x-all.centre[axis])/side+0.5, 0, 1) * (1<<bits - 1))
			for bit := range bits {
				keys[i] |= cell >> bit & 1 << (32 + 3*bit + axis)
			}
		}
		keys[i] |= uint64(i)
	}
	slices.Sort(keys)
	for _, key := range keys {
		to = append(to, copies[uint32(key)])
	}
	return to
}

func (c *pieceCopy) place(piece *sceneryPiece, prop *scenery.Prop) {
	matrix := prop.Transform.Matrix().Mul4(piece.Places[c.placeIndex])
	c.instance = layout.SceneryInstance{Transform: layout.AffineOf(&matrix), Tint: prop.Tint}
	own := boxOf(piece.Lo, piece.Hi)
	c.centre, c.half = matrix.Mul4x1(own.centre.Vec4(1)).Vec3(), matrix.Abs().Mul4x1(own.half.Vec4(0)).Vec3()
	c.mirrored, c.noShadow = c.instance.Transform.Mirrors(), prop.NoShadow

	// As largestScale in maths.glsl.
	sums := matrix.Mat3().Transpose().Mul3(matrix.Mat3()).Abs().Mul3x1(mgl32.Vec3{1, 1, 1})
	c.scale = float32(math.Sqrt(float64(max(sums[0], sums[1], sums[2]))))
	size, distance := 2*c.half.Len(), c.centre.Len()
	if !(size >= shortestLength && size <= longestLength && distance <= min(longestLength, mostSizesFromOrigin*size)) {
		c.box, c.scale = box{}, 0
		return
	}
	c.half = c.half.Add(mgl32.Vec3{1, 1, 1}.Mul(rounding * (size + distance)))

	c.floor = 0
	up := matrix.Row(1)
	for axis, along := range up.Vec3() {
		if mgl32.Abs(along) > 0.999*up.Vec3().Len() {
			c.floor = up.W() + mgl32.Abs(along)*piece.Floors[axis+3*int(layout.Flag(along < 0))]
		}
	}
}

// rounding is a share of a box's size and place that covers what floats lose of them.
const rounding = 1e-6

func groupOf(copies []pieceCopy) copyGroup {
	all, group := crowdstate.NoExtent(), copyGroup{inView: true}
	for i := range copies {
		if c := &copies[i]; c.scale > 0 {
			all.Add(c.centre.Sub(c.half), c.centre.Add(c.half))
			group.floor, group.drawable = min(group.floor, c.floor), true
		}
	}
	group.box = boxOf(all.Corners())
	group.half = group.half.Add(mgl32.Vec3{1, 1, 1}.Mul(rounding * (group.half.Len() + group.centre.Len())))
	return group
}

func (p *placedScenery) measure() {
	all := crowdstate.NoExtent()
	p.floor = 0
	for _, piece := range p.pieces {
		for i := range piece.groups {
			if g := &piece.groups[i]; g.drawable {
				all.Add(g.centre.Sub(g.half), g.centre.Add(g.half))
				p.floor = min(p.floor, g.floor)
			}
		}
	}
	p.lo, p.hi = all.Corners()
}
