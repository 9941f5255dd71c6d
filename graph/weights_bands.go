package graph

import (
	"cmp"
	"math"
	"slices"
)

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

// bands weighs the children of a 2D tree by gradient bands: each child's influence falls from 1 at
// its own point to 0 at each other child's, and the least of those counts.
type bands struct {
	points []point
	polar  []point   // their lengths and bearings, in a directional tree; nil in a Cartesian one
	slopes [][]point // for each child, those that can be its steepest
}

// A slope is how fast influence falls with the input's offset from a child: B / (B·B) for the offset B of
// another child. The greatest fall is at a corner of the convex hull of a child's slopes, and those are
// few: in a Cartesian tree they are its Delaunay neighbours. So weighing takes linear time.
func newBands(points []point, directional bool) bands {
	b := bands{points: points}
	for _, p := range points {
		if directional {
			b.polar = append(b.polar, p.toPolar())
		}
		slopes := []point{{}} // influence never rises above 1
		for _, q := range points {
			if directional {
				slopes = appendPolarSlopes(slopes, p, q)
			} else {
				slopes = append(slopes, slopeAlong(q[0]-p[0], q[1]-p[1]))
			}
		}
		b.slopes = append(b.slopes, slices.DeleteFunc(convexHull(slopes), func(s point) bool { return s == point{} }))
	}
	return b
}

// convexHull reorders points, and returns the corners of their hull, by Andrew's monotone chain.
func convexHull(points []point) (hull []point) {
	slices.SortFunc(points, func(a, b point) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	points = slices.Compact(points)
	for range 2 {
		first := len(hull)
		for _, p := range points {
			for ; len(hull) >= first+2; hull = hull[:len(hull)-1] {
				a, b := hull[len(hull)-2], hull[len(hull)-1]
				if (b[0]-a[0])*(p[1]-a[1]) > (b[1]-a[1])*(p[0]-a[0]) {
					break
				}
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1] // the other chain begins with it
		slices.Reverse(points)
	}
	return hull
}

func slopeAlong(x, y float64) point {
	square := x*x + y*y
	if square == 0 {
		return point{}
	}
	return point{x / square, y / square}
}

func appendPolarSlopes(slopes []point, p, q point) []point {
	if p == q {
		return slopes
	}
	mean, angle := (p.length()+q.length())/2, p.angleTo(q)
	s := slopeAlong((q.length()-p.length())/mean, 2*angle)
	s[0] /= mean
	// Toward a child that is opposite, but for rounding, influence falls whichever way the input turns.
	if math.Abs(angle) > math.Pi-1e-6 {
		slopes = append(slopes, point{s[0], -s[1]})
	}
	return append(slopes, s)
}

func (b *bands) weigh(weights []float64, input point) {
	var sum float64
	var polar point
	if b.polar != nil {
		polar = input.toPolar()
	}
	for i := range b.points {
		p := &b.points[i]
		x, y := input[0]-p[0], input[1]-p[1]
		if b.polar != nil {
			x, y = polar[0]-b.polar[i][0], 2*turn(b.polar[i], polar)
			if math.Abs(y) > 2*math.Pi-1e-9 { // straight behind, where only the exact angle tells the side
				y = 2 * p.angleTo(input)
			}
		}
		var steepest int64
		for j := range b.slopes[i] {
			// Compared as integers, positive floats keep their order, and no branch is needed.
			s := &b.slopes[i][j]
			steepest = max(steepest, int64(math.Float64bits(x*s[0]+y*s[1])))
		}
		fall := math.Float64frombits(uint64(steepest))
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
