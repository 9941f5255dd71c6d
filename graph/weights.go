package graph

import (
	"math"
	"slices"
)

// LinearWeights shares 1 among points on a line as a 1D tree does: between the two neighbours of x,
// which is clamped to the outer points.
func LinearWeights(points []float64, x float64) []float64 {
	places, weights := make([]point, len(points)), make([]float64, len(points))
	for i, p := range points {
		places[i][0] = p
	}
	l := newLine(places)
	l.weigh(weights, x)
	return weights
}

// GradientBandWeights shares 1 among points on a plane as a 2D Cartesian tree does.
func GradientBandWeights(points [][2]float64, x, y float64) []float64 {
	places, weights := make([]point, len(points)), make([]float64, len(points))
	for i, p := range points {
		places[i] = p
	}
	if b := newBands(places, false); len(points) > 0 {
		b.weigh(weights, point{x, y})
	}
	return weights
}

// LayeredWeights turns shares, and an overall weight that is clamped to 0..1, into the amounts by which
// to lerp toward one sample after another, so that the result is their weighted sum over what was there.
func LayeredWeights(shares []float64, weight float64) []float64 {
	weight = min(max(weight, 0), 1)
	amounts, laid := make([]float64, len(shares)), 1-weight
	for i, share := range shares {
		if part := weight * share; part > 0 {
			laid += part
			amounts[i] = part / laid
		}
	}
	return amounts
}

type point [2]float64

func (p point) length() float64 { return math.Sqrt(p[0]*p[0] + p[1]*p[1]) }

// angleTo is the signed angle from p to q, and 0 if either is the origin.
func (p point) angleTo(q point) float64 {
	if p == (point{}) || q == (point{}) {
		return 0
	}
	return math.Atan2(p[0]*q[1]-p[1]*q[0], p[0]*q[0]+p[1]*q[1])
}

func (p point) toPolar() point { return point{p.length(), math.Atan2(p[1], p[0])} }

// turn is angleTo for polar points. It needs no arctangent, so a tree takes one for all its children.
func turn(from, to point) float64 {
	angle := to[1] - from[1]
	switch {
	case from[0] == 0 || to[0] == 0:
		return 0
	case angle > math.Pi:
		return angle - 2*math.Pi
	case angle < -math.Pi:
		return angle + 2*math.Pi
	}
	return angle
}

// A line weighs the children of a 1D tree.
type line struct {
	stops  []float64 // the distinct points, rising
	crowds []float64 // how many children stand on each
	stopOf []int     // for each child
}

func newLine(points []point) (l line) {
	l.place(points)
	return l
}

// place lays the line out anew, in the memory it has.
func (l *line) place(points []point) {
	l.stops, l.stopOf = l.stops[:0], l.stopOf[:0]
	for _, p := range points {
		l.stops = append(l.stops, p[0])
	}
	slices.Sort(l.stops)
	l.stops = slices.Compact(l.stops)
	l.crowds = zeroes(l.crowds, len(l.stops))
	for _, p := range points {
		stop, _ := slices.BinarySearch(l.stops, p[0])
		l.stopOf = append(l.stopOf, stop)
		l.crowds[stop]++
	}
}

// zeroes returns n zeroes, in the memory of list if they fit.
func zeroes(list []float64, n int) []float64 {
	list = extend(list[:0], n)
	clear(list)
	return list
}

// stopsPassed counts the stops at or below x. It is written to compile without a branch on x, which
// differs from one character to the next.
func stopsPassed(stops []float64, x float64) (count int) {
	for _, stop := range stops {
		passed := 0
		if x >= stop {
			passed = 1
		}
		count += passed
	}
	return count
}

func (l *line) weigh(weights []float64, x float64) {
	lower, along := max(stopsPassed(l.stops, x)-1, 0), 0.0
	if lower+1 < len(l.stops) && x > l.stops[lower] {
		along = (x - l.stops[lower]) / (l.stops[lower+1] - l.stops[lower])
	}
	for i, stop := range l.stopOf {
		switch stop {
		case lower:
			weights[i] = (1 - along) / l.crowds[stop]
		case lower + 1:
			weights[i] = along / l.crowds[stop]
		default:
			weights[i] = 0
		}
	}
}

// bands weighs the children of a 2D tree by gradient bands: each child's influence falls from 1 at
// its own point to 0 at each other child's, and the least of those counts.
type bands struct {
	points []point
	polar  []point // their lengths and bearings, in a directional tree; nil in a Cartesian one
	slopes []slope // for each child, toward each child
}

// A slope is how fast influence falls with the input's offset from a child: B / (B·B) for the offset
// B of the other child. Toward an exactly opposite child, it falls whichever way the input turns.
type slope struct{ x, y, eitherWay float64 }

func newBands(points []point, directional bool) bands {
	b := bands{points: points, slopes: make([]slope, 0, len(points)*len(points))}
	for _, p := range points {
		if directional {
			b.polar = append(b.polar, p.toPolar())
		}
		for _, q := range points {
			if directional {
				b.slopes = append(b.slopes, polarSlope(p, q))
			} else {
				b.slopes = append(b.slopes, slopeAlong(q[0]-p[0], q[1]-p[1]))
			}
		}
	}
	return b
}

func slopeAlong(x, y float64) slope {
	square := x*x + y*y
	if square == 0 {
		return slope{}
	}
	return slope{x: x / square, y: y / square}
}

func polarSlope(p, q point) slope {
	if p == q {
		return slope{}
	}
	mean, angle := (p.length()+q.length())/2, p.angleTo(q)
	s := slopeAlong((q.length()-p.length())/mean, 2*angle)
	s.x /= mean
	if math.Abs(angle) > math.Pi-1e-6 { // opposite, but for rounding
		s.y, s.eitherWay = 0, math.Abs(s.y)
	}
	return s
}

func (b *bands) weigh(weights []float64, input point) {
	var sum float64
	var polar point
	if b.polar != nil {
		polar = input.toPolar()
	}
	for i, p := range b.points {
		x, y := input[0]-p[0], input[1]-p[1]
		if b.polar != nil {
			x, y = polar[0]-b.polar[i][0], 2*turn(b.polar[i], polar)
			if math.Abs(y) > 2*math.Pi-1e-9 { // straight behind, where only the exact angle tells the side
				y = 2 * p.angleTo(input)
			}
		}
		fall, turned := 0.0, math.Abs(y)
		for _, s := range b.slopes[i*len(b.points):][:len(b.points)] {
			if f := x*s.x + y*s.y + turned*s.eitherWay; f > fall {
				fall = f
			}
		}
		// Rounding must not leave a trace of a child where the input stands on another's point.
		if weights[i] = 1 - fall; weights[i] < 1e-12 {
			weights[i] = 0
		}
		sum += weights[i]
	}
	if sum == 0 {
		weights[b.nearest(input)], sum = 1, 1
	}
	for i := range weights {
		weights[i] /= sum
	}
}

func (b *bands) nearest(input point) int {
	nearest, least := 0, math.Inf(1)
	for i, p := range b.points {
		if distance := (point{input[0] - p[0], input[1] - p[1]}).length(); distance < least {
			nearest, least = i, distance
		}
	}
	return nearest
}

// widestGap is the largest angle, in degrees, between neighbouring directions.
func widestGap(points []point) float64 {
	var angles []float64
	for _, p := range points {
		if p != (point{}) {
			angles = append(angles, math.Atan2(p[1], p[0])*180/math.Pi)
		}
	}
	if len(angles) == 0 || len(points) == 1 {
		return 0
	}
	slices.Sort(angles)
	gap := angles[0] + 360 - angles[len(angles)-1]
	for i := 1; i < len(angles); i++ {
		gap = max(gap, angles[i]-angles[i-1])
	}
	return gap
}

// normalise turns amounts into weights, in place. If none is positive the last weights stay, which
// are even shares while last is all zero.
func normalise(amounts, last []float64) {
	var sum float64
	for i, x := range amounts {
		amounts[i] = max(x, 0)
		sum += amounts[i]
	}
	switch {
	case sum > 0:
		for i := range amounts {
			last[i] = amounts[i] / sum
		}
	case slices.Max(last) == 0:
		for i := range last {
			last[i] = 1 / float64(len(last))
		}
	}
	copy(amounts, last)
}
