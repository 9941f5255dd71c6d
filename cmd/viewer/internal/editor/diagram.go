package editor

import (
	"math"
	"slices"

	"github.com/throng/throng/graph"
)

// A Diagram is a layer's states and transitions as they show on the canvas.
type Diagram struct {
	Layer  graph.Layer // pinned, so that it lists the markers; only read it
	Entry  string
	Boxes  []StateBox // one for each of Layer.States
	Arrows []Arrow
}

// A StateBox is the outline of a state.
type StateBox struct {
	Name     string
	At, Half graph.Position // its centre, and from there to a corner
}

// An Arrow is a transition between states that exist. An end inside a sub-machine is drawn to that one's box.
type Arrow struct {
	Transition int // -1 from START to the first state of a layer that has no transitions
	Path       []graph.Position
}

// NewDiagram lays out what has no place yet. It leaves the layer as it is.
func NewDiagram(l *graph.Layer) *Diagram {
	d := &Diagram{Layer: *l}
	d.Layer.States, d.Layer.Transitions = slices.Clone(l.States), slices.Clone(l.Transitions)
	Pin(&d.Layer)
	d.Entry = d.Layer.Entry()
	for _, s := range d.Layer.States {
		box := StateBox{s.Name, *s.Position, graph.Position{X: 70, Y: 23}}
		if IsMarker(s.Name) {
			box.Half = graph.Position{X: 36, Y: 15}
		}
		d.Boxes = append(d.Boxes, box)
	}
	d.route()
	return d
}

// Playing counts the states that are no markers.
func (d *Diagram) Playing() (states int) {
	for _, b := range d.Boxes {
		if !IsMarker(b.Name) {
			states++
		}
	}
	return states
}

// Holds tells whether a point is in the box, or within a margin of it.
func (b StateBox) Holds(p graph.Position, margin float64) bool {
	return math.Abs(p.X-b.At.X) <= b.Half.X+margin && math.Abs(p.Y-b.At.Y) <= b.Half.Y+margin
}

// Handle is where a transition is dragged out from.
func (b StateBox) Handle() graph.Position { return graph.Position{X: b.At.X + b.Half.X, Y: b.At.Y} }

// covers tells whether an arrow's end at a point would be hidden by the box or its handle.
func (b StateBox) covers(p graph.Position) bool {
	return b.Holds(p, 3) || math.Hypot(p.X-b.Handle().X, p.Y-b.Handle().Y) < 8
}

// BoxAt finds the topmost box at a point, or returns -1.
func (d *Diagram) BoxAt(p graph.Position, margin float64) int {
	for i, b := range slices.Backward(d.Boxes) {
		if b.Holds(p, margin) {
			return i
		}
	}
	return -1
}

// HandleAt finds the box whose handle is within reach of a point, or returns -1.
func (d *Diagram) HandleAt(p graph.Position, reach float64) int {
	for i, b := range slices.Backward(d.Boxes) {
		if at := b.Handle(); b.Name != graph.End && math.Hypot(at.X-p.X, at.Y-p.Y) <= reach {
			return i
		}
	}
	return -1
}

// TransitionAt finds the nearest transition within reach of a point, or returns -1.
func (d *Diagram) TransitionAt(p graph.Position, reach float64) int {
	nearest := -1
	for _, arrow := range d.Arrows {
		for i, to := range arrow.Path[1:] {
			from := arrow.Path[i]
			dx, dy := to.X-from.X, to.Y-from.Y
			on := along(from, to, min(max(((p.X-from.X)*dx+(p.Y-from.Y)*dy)/(dx*dx+dy*dy), 0), 1))
			if distance := math.Hypot(on.X-p.X, on.Y-p.Y); distance < reach {
				nearest, reach = arrow.Transition, distance
			}
		}
	}
	return nearest
}

// Bounds holds every box and arrow.
func (d *Diagram) Bounds() (lo, hi graph.Position) {
	if len(d.Boxes) > 0 {
		lo, hi = d.Boxes[0].At, d.Boxes[0].At
	}
	include := func(p, half graph.Position) {
		lo = graph.Position{X: min(lo.X, p.X-half.X), Y: min(lo.Y, p.Y-half.Y)}
		hi = graph.Position{X: max(hi.X, p.X+half.X), Y: max(hi.Y, p.Y+half.Y)}
	}
	for _, b := range d.Boxes {
		include(b.At, b.Half)
	}
	for _, arrow := range d.Arrows {
		include(arrow.Path[len(arrow.Path)/2], graph.Position{})
	}
	return lo, hi
}

// FreePlace returns the first place at or below p where a new state covers no other.
func (d *Diagram) FreePlace(p graph.Position) graph.Position {
	covers := func(b StateBox) bool { return math.Abs(p.X-b.At.X) < b.Half.X+80 && math.Abs(p.Y-b.At.Y) < b.Half.Y+33 }
	for tries := 0; tries < 1000 && slices.ContainsFunc(d.Boxes, covers); tries++ {
		p.Y += 20
	}
	return p
}

// route gives the transitions between each two states lanes of their own.
func (d *Diagram) route() {
	index := stateIndices(&d.Layer)
	if len(d.Layer.Transitions) == 0 && d.Entry != "" {
		d.Arrows = []Arrow{{-1, curveBetween(d.Boxes[index[graph.Start]], d.Boxes[index[d.Entry]], 0, 0)}}
	}
	var pairs [][2]int
	bundles := map[[2]int][]int{}
	for i, t := range d.Layer.Transitions {
		from, known := index[Holder(&d.Layer, t.From)]
		if to, found := index[Holder(&d.Layer, t.To)]; known && found {
			pair := [2]int{min(from, to), max(from, to)}
			if bundles[pair] = append(bundles[pair], i); len(bundles[pair]) == 1 {
				pairs = append(pairs, pair)
			}
		}
	}
	for _, pair := range pairs {
		a, b, bundle, bend := d.Boxes[pair[0]], d.Boxes[pair[1]], bundles[pair], 0.0
		if len(pairs)*len(d.Boxes) < 20_000 { // past that it is slow, and there is no way round
			bend = d.clearBend(pair)
		}
		for lane, i := range bundle {
			path := loopOver(a, float64(lane))
			if pair[0] != pair[1] {
				shift := (float64(lane) - float64(len(bundle)-1)/2) * min(16, 30/float64(len(bundle)-1))
				path = curveBetween(a, b, shift, bend+shift*float64(max(len(bundle)-3, 0))/3)
			}
			if index[Holder(&d.Layer, d.Layer.Transitions[i].From)] != pair[0] {
				slices.Reverse(path)
			}
			d.Arrows = append(d.Arrows, Arrow{i, path})
		}
	}
}

// clearBend finds the least bend that takes an arrow round the other boxes.
func (d *Diagram) clearBend(pair [2]int) float64 {
	for _, bend := range []float64{0, 30, -30, 60, -60, 90, -90, 125, -125, 160, -160} {
		blocked := func(p graph.Position) bool {
			box := d.BoxAt(p, 14)
			return box >= 0 && box != pair[0] && box != pair[1]
		}
		if !slices.ContainsFunc(curveBetween(d.Boxes[pair[0]], d.Boxes[pair[1]], 0, bend), blocked) {
			return bend
		}
	}
	return 0
}

const arrowSegments = 24

// curveBetween runs from edge to edge, shifted to one side as a whole and bent further at its middle.
func curveBetween(a, b StateBox, shift, bend float64) []graph.Position {
	dx, dy := b.At.X-a.At.X, b.At.Y-a.At.Y
	length := max(math.Hypot(dx, dy), 1)
	at := func(t float64) graph.Position {
		p, aside := along(a.At, b.At, t), (shift+4*bend*t*(1-t))/length
		return graph.Position{X: p.X + dy*aside, Y: p.Y - dx*aside}
	}
	edge := func(box StateBox, inside, outside float64) float64 {
		for range 16 {
			if middle := (inside + outside) / 2; box.covers(at(middle)) {
				inside = middle
			} else {
				outside = middle
			}
		}
		return outside
	}
	first, last := edge(a, 0, 1), edge(b, 1, 0)
	path := make([]graph.Position, arrowSegments+1)
	for i := range path {
		path[i] = at(first + (last-first)*float64(i)/arrowSegments)
	}
	return path
}

// loopOver is the arrow from a state to itself.
func loopOver(b StateBox, lane float64) []graph.Position {
	path := make([]graph.Position, arrowSegments+1)
	for i := range path {
		sin, cos := math.Sincos(math.Pi * float64(i) / arrowSegments)
		path[i] = graph.Position{X: b.At.X + 44 + (16+10*lane)*cos, Y: b.At.Y - b.Half.Y - 2 - (24+10*lane)*sin}
	}
	return path
}

func along(from, to graph.Position, t float64) graph.Position {
	return graph.Position{X: from.X + (to.X-from.X)*t, Y: from.Y + (to.Y-from.Y)*t}
}
