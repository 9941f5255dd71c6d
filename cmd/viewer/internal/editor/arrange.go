package editor

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/graph"
)

// The spacing of states that are laid out automatically.
const (
	stateColumn = 222
	stateRow    = 84
)

// Pin lists the markers and gives every state the place where it shows, so that the next edit moves none.
func Pin(l *graph.Layer) {
	if !HoldsStates(l) {
		return
	}
	respellMarkers(l)
	for _, marker := range []string{graph.Start, graph.Any, graph.End} {
		if StateIndex(l, marker) < 0 {
			l.States = append(l.States, graph.State{Name: marker})
		}
	}
	var loose []*graph.State
	corner := graph.Position{X: math.Inf(1), Y: math.Inf(1)}
	for i := range l.States {
		if s := &l.States[i]; s.Position == nil {
			loose = append(loose, s)
		} else {
			corner = graph.Position{X: min(corner.X, s.Position.X), Y: min(corner.Y, s.Position.Y)}
		}
	}
	if len(loose) == len(l.States) {
		layOutStates(l)
		return
	}
	// Beside the states that have places, nothing can be covered.
	tall := tallestColumn(len(loose))
	for i, s := range loose {
		s.Position = &graph.Position{X: corner.X - float64(1+i/tall)*stateColumn, Y: corner.Y + float64(i%tall)*stateRow}
	}
}

// MoveState puts the state of an index in [Diagram.Boxes] at a place.
func MoveState(l *graph.Layer, box int, to graph.Position) error {
	if Pin(l); box < 0 || box >= len(l.States) {
		return fmt.Errorf("the layer %q has no such state", l.Name)
	}
	l.States[box].Position = &to
	return nil
}

// ArrangeStates lays a layer out afresh, in columns by the number of transitions from START.
func ArrangeStates(l *graph.Layer) {
	for i := range l.States {
		l.States[i].Position = nil
	}
	Pin(l)
}

func tallestColumn(states int) int { return max(5, int(1.5*math.Sqrt(float64(states)))) }

func layOutStates(l *graph.Layer) {
	tall, x := tallestColumn(len(l.States)), 0.0
	for depth, rank := range rankStates(l) {
		for column := range slices.Chunk(rank, tall) {
			for row, i := range column {
				l.States[i].Position = &graph.Position{X: x, Y: float64(row) * stateRow}
			}
			if x += stateColumn; depth == 0 {
				x -= 42 // markers are narrow
			}
		}
	}
}

// rankStates searches breadth first, which keeps the states that one leads to side by side.
func rankStates(l *graph.Layer) [][]int {
	index, next := stateIndices(l), make([][]int, len(l.States))
	start, anyState, end := index[graph.Start], index[graph.Any], index[graph.End]
	ends := false
	for _, t := range l.Transitions {
		from, known := index[Holder(l, t.From)]
		if to, found := index[Holder(l, t.To)]; known && found {
			next[from], ends = append(next[from], to), ends || to == end
		}
	}
	if entry, found := index[Holder(l, l.Entry())]; found {
		next[start] = slices.Insert(next[start], 0, entry)
	}
	ranks, seen := [][]int{{start, anyState}}, map[int]bool{start: true, anyState: true, end: true}
	spread := func(wave []int) {
		for depth := 1; len(wave) > 0; depth++ {
			var following []int
			for _, i := range wave {
				if seen[i] {
					continue
				}
				if depth == len(ranks) {
					ranks = append(ranks, nil)
				}
				seen[i], ranks[depth], following = true, append(ranks[depth], i), append(following, next[i]...)
			}
			wave = following
		}
	}
	spread(next[start])
	spread(next[anyState])
	for i := range l.States {
		spread([]int{i})
	}
	if ends {
		return append(ranks, []int{end})
	}
	ranks[0] = append(ranks[0], end)
	return ranks
}

func stateIndices(l *graph.Layer) map[string]int {
	index := make(map[string]int, len(l.States))
	for i, s := range slices.Backward(l.States) {
		index[s.Name] = i
	}
	return index
}
