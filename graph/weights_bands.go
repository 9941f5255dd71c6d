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

// bearing is math.Atan2(y, x) but for the last bit. It has no branch on its input, which differs from one character
// to the next, and so takes a third of the time in a crowd.
func bearing(x, y float64) float64 {
	across, up := math.Float64bits(math.Abs(x)), math.Float64bits(math.Abs(y))
	small, large := math.Float64frombits(min(across, up)), math.Float64frombits(max(across, up, 1))
	// The angle of the nearest eighth is known, and that of the rest is small enough for a short series.
	eighths := int(small/large*8+0.5) & 15
	t := float64(eighths) / 8
	u := (small - t*large) / (large + t*small)
	uu := u * u
	angle := eighthAngle(eighths) + u + u*uu*(-1.0/3+uu*(1.0/5+uu*(-1.0/7+uu*(1.0/9+uu*(-1.0/11+uu/13)))))
	steep, behind := float64((across-up)>>63), float64(math.Float64bits(x)>>63)
	angle = math.Abs(steep*math.Pi/2 - angle)
	return math.Copysign(behind*math.Pi-angle, y)
}

// eighthAngle is the arctangent of so many eighths, up to 8.
func eighthAngle(eighths int) float64 {
	return [16]float64{
		0.0, 0.12435499454676144, 0.24497866312686414, 0.35877067027057225, 0.4636476090008061,
		0.5585993153435624, 0.6435011087932844, 0.7188299996216245, 0.7853981633974483,
	}[eighths]
}

// place returns an input as the children's points are kept: in a directional tree, as its length and bearing.
func (b *bands) place(x, y float64) (float64, float64) {
	if b.directional {
		return point{x, y}.length(), bearing(x, y)
	}
	return x, y
}

// bands weighs the children of a 2D tree by gradient bands: each child's influence falls from 1 at
// its own point to 0 at each other child's, and the least of those counts.
type bands struct {
	points      []point
	directional bool
	children    []band
	grid        *bandGrid // nil if it would not repay the making
}

// A band is the influence of one child.
type band struct {
	at     point   // its point or, in a directional tree, its length and bearing
	slopes []point // those that can be its steepest
}

// A slope is how fast influence falls with the input's offset from a child: B / (B·B) for the offset B of
// another child. The greatest fall is at a corner of the convex hull of a child's slopes, and those are
// few: in a Cartesian tree they are its Delaunay neighbours. So weighing takes linear time.
func newBands(points []point, directional bool) bands {
	b := bands{points: points, directional: directional}
	for _, p := range points {
		slopes := []point{{}} // influence never rises above 1
		for _, q := range points {
			if directional {
				slopes = appendPolarSlopes(slopes, p, q)
			} else {
				slopes = append(slopes, slopeAlong(q[0]-p[0], q[1]-p[1]))
			}
		}
		child := band{p, slices.DeleteFunc(convexHull(slopes), func(s point) bool { return s == point{} })}
		child.at[0], child.at[1] = b.place(p[0], p[1])
		b.children = append(b.children, child)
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

// A childShare is a child that has weight.
type childShare struct {
	child int
	share float64
}

// weigh gives every child's weight. It returns the room that it worked in, for the next call.
func (b *bands) weigh(weights []float64, input point, room []childShare) []childShare {
	clear(weights)
	x, y := b.place(input[0], input[1])
	room = b.appendShares(room[:0], input, x, y)
	for _, s := range room {
		weights[s.child] = s.share
	}
	return room
}

// appendShares lists the children that have weight, in order. The list must be empty, and x and y what place gives.
func (b *bands) appendShares(shares []childShare, input point, x, y float64) []childShare {
	var sum float64
	if b.grid != nil {
		var count int
		shares = extend(shares, mostInACell)
		count, sum = b.grid.influences((*[mostInACell]childShare)(shares), x, y)
		shares = shares[:count]
	}
	if sum == 0 {
		shares, sum = b.appendInfluences(shares, input, point{x, y})
	}
	for i := range shares {
		shares[i].share /= sum
	}
	return shares
}

// appendInfluences tries every child. In a directional tree, placed is the input's length and bearing.
func (b *bands) appendInfluences(shares []childShare, input, placed point) (_ []childShare, sum float64) {
	for i := range b.children {
		child := &b.children[i]
		x, y := placed[0]-child.at[0], placed[1]-child.at[1]
		if b.directional { // y becomes twice the angle to the input
			switch {
			case placed[0] == 0 || child.at[0] == 0:
				y = 0
			case y > math.Pi:
				y -= 2 * math.Pi
			case y < -math.Pi:
				y += 2 * math.Pi
			}
			if y *= 2; math.Abs(y) > straightBehind { // where only the exact angle tells the side
				y = 2 * b.points[i].angleTo(input)
			}
		}
		var steepest int64
		for j := range child.slopes {
			steepest = steeperOf(steepest, x*child.slopes[j][0]+y*child.slopes[j][1])
		}
		if influence := influenceAfter(steepest); influence >= leastInfluence {
			shares, sum = append(shares, childShare{i, influence}), sum+influence
		}
	}
	if sum == 0 {
		return append(shares, childShare{b.nearest(input), 1}), 1
	}
	return shares, sum
}

// steeperOf keeps the steepest fall as the bits of a float. As integers, positive floats keep their order,
// and are compared with no branch.
func steeperOf(steepest int64, fall float64) int64 {
	return max(steepest, int64(math.Float64bits(fall)))
}

func influenceAfter(steepest int64) float64 { return 1 - math.Float64frombits(uint64(steepest)) }

// leastInfluence keeps rounding from leaving a trace of a child where the input stands on another's point.
const leastInfluence = 1e-12

const straightBehind = 2*math.Pi - 1e-9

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
