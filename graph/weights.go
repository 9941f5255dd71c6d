package graph

import "slices"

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
		b.weigh(weights, point{x, y}, nil)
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

// A line weighs the children of a 1D tree.
type line struct {
	thresholds  []float64 // the distinct points, rising
	counts      []float64 // how many children stand on each
	thresholdOf []int     // for each child
}

func newLine(points []point) (l line) {
	l.place(points)
	return l
}

// place lays the line out anew, in the memory it has.
func (l *line) place(points []point) {
	l.thresholds, l.thresholdOf = l.thresholds[:0], l.thresholdOf[:0]
	for _, p := range points {
		l.thresholds = append(l.thresholds, p[0])
	}
	slices.Sort(l.thresholds)
	l.thresholds = slices.Compact(l.thresholds)
	l.counts = zeroes(l.counts, len(l.thresholds))
	for _, p := range points {
		threshold, _ := slices.BinarySearch(l.thresholds, p[0])
		l.thresholdOf = append(l.thresholdOf, threshold)
		l.counts[threshold]++
	}
}

// countUpTo counts the thresholds at or below x. It is written to compile without a branch on x, which
// differs from one character to the next.
func countUpTo(thresholds []float64, x float64) (count int) {
	for _, threshold := range thresholds {
		passed := 0
		if x >= threshold {
			passed = 1
		}
		count += passed
	}
	return count
}

func (l *line) weigh(weights []float64, x float64) {
	lower, along := max(countUpTo(l.thresholds, x)-1, 0), 0.0
	if lower+1 < len(l.thresholds) && x > l.thresholds[lower] {
		along = (x - l.thresholds[lower]) / (l.thresholds[lower+1] - l.thresholds[lower])
	}
	for i, threshold := range l.thresholdOf {
		switch threshold {
		case lower:
			weights[i] = (1 - along) / l.counts[threshold]
		case lower + 1:
			weights[i] = along / l.counts[threshold]
		default:
			weights[i] = 0
		}
	}
}

// normalise turns amounts into shares, in place. If none is positive it gives the last shares, or even
// ones while last is all zero.
func normalise(amounts, last []float64) {
	var sum float64
	for i, x := range amounts {
		amounts[i] = max(x, 0)
		sum += amounts[i]
	}
	if sum == 0 && slices.Max(last) > 0 {
		copy(amounts, last)
		return
	}
	for i := range amounts {
		if sum > 0 {
			amounts[i] /= sum
		} else {
			amounts[i] = 1 / float64(len(amounts))
		}
	}
}
