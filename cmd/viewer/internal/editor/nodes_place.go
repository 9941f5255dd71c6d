package editor

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/graph"
)

// The measures of a node on the canvas. Its position is its top left corner.
const (
	NodeWidth = 170
	NodeHead  = 42 // its name and what it is
	NodeRow   = 22 // each input of a tree, and the row that adds one

	nodeColumn = NodeWidth + 110
	nodeGap    = 14
)

// NodeHeight is how tall a node is on the canvas.
func NodeHeight(n *graph.Node) float64 {
	if !TakesInputs(n) {
		return NodeHead
	}
	return NodeHead + NodeRow*float64(len(n.Children)+1)
}

// placeNodes gives a position to each node without one, in columns that flow right toward the root.
func placeNodes(s *graph.State) {
	if !slices.ContainsFunc(s.Nodes, func(n graph.Node) bool { return n.Position == nil }) {
		return
	}
	for depth, column := range nodeColumns(s) {
		at := graph.Position{X: float64(-depth * nodeColumn)}
		for _, n := range column {
			at.Y -= (NodeHeight(n) + nodeGap) / 2
		}
		for _, n := range column {
			if n.Position == nil {
				n.Position = roomForNode(s, at, NodeHeight(n))
			}
			at.Y += NodeHeight(n) + nodeGap
		}
	}
}

// nodeColumns puts each node one column beyond the furthest that it feeds, in the order of their inputs.
func nodeColumns(s *graph.State) [][]*graph.Node {
	var met, finished []*graph.Node
	feeders, depths := map[*graph.Node][]*graph.Node{}, map[*graph.Node]int{}
	var visit func(n *graph.Node)
	visit = func(n *graph.Node) {
		if _, seen := depths[n]; seen || n == nil {
			return
		}
		depths[n], met = 0, append(met, n)
		for _, input := range append(slices.Clone(n.Children), *n) {
			if feeder := s.Node(input.Ref); feeder != nil {
				feeders[n] = append(feeders[n], feeder)
				visit(feeder)
			}
		}
		finished = append(finished, n)
	}
	visit(s.Node(s.Root))
	for i := range s.Nodes {
		visit(&s.Nodes[i])
	}
	for _, n := range slices.Backward(finished) {
		for _, feeder := range feeders[n] {
			depths[feeder] = max(depths[feeder], depths[n]+1)
		}
	}
	var columns [][]*graph.Node
	for _, n := range met {
		for len(columns) <= depths[n] {
			columns = append(columns, nil)
		}
		columns[depths[n]] = append(columns[depths[n]], n)
	}
	return columns
}

// roomForNode finds the first place, at a point or below it, where a node covers no other.
func roomForNode(s *graph.State, at graph.Position, height float64) *graph.Position {
	for range s.Nodes {
		i := slices.IndexFunc(s.Nodes, func(n graph.Node) bool {
			p := n.Position
			return p != nil && math.Abs(p.X-at.X) < NodeWidth && p.Y < at.Y+height && at.Y < p.Y+NodeHeight(&n)
		})
		if i < 0 {
			break
		}
		at.Y = s.Nodes[i].Position.Y + NodeHeight(&s.Nodes[i]) + nodeGap
	}
	return &at
}

// makeWayBelow moves down the nodes that a tree has grown into, and those that they then cover.
func makeWayBelow(s *graph.State, grown *graph.Node) {
	column := make([]*graph.Node, 0, len(s.Nodes))
	for i, n := range s.Nodes {
		if math.Abs(n.Position.X-grown.Position.X) < NodeWidth && n.Position.Y > grown.Position.Y {
			column = append(column, &s.Nodes[i])
		}
	}
	slices.SortStableFunc(column, func(a, b *graph.Node) int { return cmp.Compare(a.Position.Y, b.Position.Y) })
	for _, n := range column {
		if bottom := grown.Position.Y + NodeHeight(grown); n.Position.Y < bottom {
			n.Position.Y, grown = bottom+nodeGap, n
		}
	}
}

// NextPoint returns a free point for a new input: on a line past the last, and on a plane the middle,
// then ahead, right, behind, left and the diagonals, ring after ring.
func NextPoint(inputs []graph.Node, axes int) []float64 {
	switch axes {
	case 0:
		return nil
	case 1:
		var x float64
		for _, input := range inputs {
			x = max(x, InputPoint(input)[0]+float64(min(len(input.Point), 1)))
		}
		return []float64{x}
	}
	for ring := 0.0; ; ring++ {
		for _, way := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}} {
			point := []float64{float64(way[0] * int(ring)), float64(way[1] * int(ring))}
			if !slices.ContainsFunc(inputs, func(n graph.Node) bool { return slices.Equal(n.Point, point) }) {
				return point
			}
		}
	}
}

// InputPoint is an input's point, with 0 for what it lacks.
func InputPoint(input graph.Node) (point [2]float64) {
	copy(point[:], input.Point)
	return point
}
