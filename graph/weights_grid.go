package graph

import (
	"math"
	"slices"
)

// A bandGrid cuts the inputs of a 2D tree into cells, and lists for each only the children that can have
// weight there, with only the slopes that can be their steepest. So most inputs are weighed in constant time.
type bandGrid struct {
	corner, scale point // of x and y or, in a directional tree, of length and bearing
	side          int
	cells         []gridCell
	bands         []gridBand
	slopes        []point
}

// A gridCell is a run of bandGrid.bands. It is empty where every child must be tried.
type gridCell struct{ first, end int32 }

// A gridBand is a child in one cell, where its offset from the input needs no wrapping round.
type gridBand struct {
	at    point
	child int32
	// Most have no more than two slopes, which are tried without a loop that the processor must guess at.
	slopes     [2]point
	first, end int32 // the run of bandGrid.slopes that has any others
}

// newBandGrid covers a little more than the children's points, with about 16 cells for each.
func newBandGrid(b *bands) *bandGrid {
	lo, hi := b.children[0].at, b.children[0].at
	for _, child := range b.children {
		lo, hi = point{min(lo[0], child.at[0]), min(lo[1], child.at[1])}, point{max(hi[0], child.at[0]), max(hi[1], child.at[1])}
	}
	margin := max(hi[0]-lo[0], hi[1]-lo[1]) / 4
	lo, hi = point{lo[0] - margin, lo[1] - margin}, point{hi[0] + margin, hi[1] + margin}
	if b.directional {
		lo, hi = point{0, -math.Pi}, point{hi[0], math.Pi}
	}
	side := int(4 * math.Sqrt(float64(len(b.children))))
	size := point{(hi[0] - lo[0]) / float64(side), (hi[1] - lo[1]) / float64(side)}
	g := &bandGrid{corner: lo, scale: point{1 / size[0], 1 / size[1]}, side: side}
	for i := range side * side {
		const overlap = 1e-6 // for the rounding in finding a cell
		column, row := float64(i%side), float64(i/side)
		g.addCell(b, point{lo[0] + (column-overlap)*size[0], lo[1] + (row-overlap)*size[1]},
			point{lo[0] + (column+1+overlap)*size[0], lo[1] + (row+1+overlap)*size[1]})
	}
	return g
}

func (g *bandGrid) addCell(b *bands, lo, hi point) {
	first, slopes := len(g.bands), len(g.slopes)
	for i, child := range b.children {
		if !b.directional || child.at[0] == 0 {
			g.addBand(i, child, lo, hi, 1)
			continue
		}
		// Straight behind a child, its angle jumps by a whole turn.
		child.at[1] += 2 * math.Pi * math.Round((lo[1]-child.at[1])/(2*math.Pi))
		behind := child.at[1] + math.Pi
		if behind > hi[1] {
			g.addBand(i, child, lo, hi, 2)
		} else if g.addBand(i, child, lo, point{hi[0], behind}, 2) ||
			g.addBand(i, band{point{child.at[0], child.at[1] + 2*math.Pi}, child.slopes}, point{lo[0], behind}, hi, 2) {
			g.bands, g.slopes = g.bands[:first], g.slopes[:slopes]
			break
		}
	}
	if len(g.bands)-first > mostInACell {
		g.bands, g.slopes = g.bands[:first], g.slopes[:slopes]
	}
	g.cells = append(g.cells, gridCell{int32(first), int32(len(g.bands))})
}

// mostInACell bounds a grid's memory where very many children have weight at once.
const mostInACell = 16

// addBand tells whether a child can have weight in a box, and if so lists it. Falls are linear, so the
// box's corners decide. The offset's y counts so many times.
func (g *bandGrid) addBand(index int, child band, lo, hi point, yScale float64) bool {
	leastFall := func(s point) float64 {
		x, y := s[0], s[1]*yScale
		return min(x*(lo[0]-child.at[0]), x*(hi[0]-child.at[0])) + min(y*(lo[1]-child.at[1]), y*(hi[1]-child.at[1]))
	}
	if slices.ContainsFunc(child.slopes, func(s point) bool { return leastFall(s) >= 1 }) {
		return false
	}
	first := len(g.slopes)
	for _, s := range child.slopes {
		steeper := func(other point) bool { return leastFall(point{other[0] - s[0], other[1] - s[1]}) > 0 }
		if !steeper(point{}) && !slices.ContainsFunc(child.slopes, steeper) {
			g.slopes = append(g.slopes, point{s[0], s[1] * yScale})
		}
	}
	band := gridBand{at: child.at, child: int32(index), first: int32(first)}
	g.slopes = slices.Delete(g.slopes, first, first+copy(band.slopes[:], g.slopes[first:]))
	band.end = int32(len(g.slopes))
	g.bands = append(g.bands, band)
	return true
}

// influences writes those of the children that have any, and returns their count and sum. It finds none
// outside the grid. In a directional tree, x and y are the input's length and bearing.
func (g *bandGrid) influences(into *[mostInACell]childShare, x, y float64) (count int, sum float64) {
	column, row, side := (x-g.corner[0])*g.scale[0], (y-g.corner[1])*g.scale[1], float64(g.side)
	if !(column > 0 && column < side && row >= 0 && row < side) {
		return 0, 0
	}
	cell := g.cells[int(row)*g.side+int(column)]
	bands := g.bands[cell.first:cell.end]
	for i := range bands {
		band := &bands[i]
		x, y := x-band.at[0], y-band.at[1]
		steepest := steeperOf(steeperOf(0, x*band.slopes[0][0]+y*band.slopes[0][1]), x*band.slopes[1][0]+y*band.slopes[1][1])
		for j := band.first; j < band.end; j++ {
			steepest = steeperOf(steepest, x*g.slopes[j][0]+y*g.slopes[j][1])
		}
		if influence := influenceAfter(steepest); influence >= leastInfluence {
			into[uint(count)%mostInACell] = childShare{int(band.child), influence}
			count, sum = count+1, sum+influence
		}
	}
	return count, sum
}
