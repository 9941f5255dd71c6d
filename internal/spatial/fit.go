package spatial

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Triangle is three corners, anticlockwise from its front.
type Triangle [3]mgl32.Vec3

// Bounds returns the box around the triangle.
func (t *Triangle) Bounds() Box {
	box := Box{t[0], t[0]}
	box.Add(&Box{t[1], t[1]})
	box.Add(&Box{t[2], t[2]})
	return box
}

// FitCapsules returns up to eight capsules, one of which holds each of the triangles. It reorders those.
func FitCapsules(triangles []Triangle) []Capsule {
	const halvings = 3
	return appendFitted(nil, triangles, fitCapsule(triangles), halvings)
}

// appendFitted halves the triangles across whichever axis leaves the least volume. A cut may pay only after
// further cuts, so it is undone afterwards if they have saved too little.
func appendFitted(capsules []Capsule, triangles []Triangle, whole fit, halvings int) []Capsule {
	const worthwhile = 0.9
	var halves [2]fit
	best, volume := -1, math.Inf(1)
	for axis := 0; axis < 3 && halvings > 0; axis++ {
		if left := whole.halve(triangles, axis); left > 0 && left < len(triangles) {
			if a, b := fitCapsule(triangles[:left]), fitCapsule(triangles[left:]); a.Volume()+b.Volume() < volume {
				best, volume, halves = axis, a.Volume()+b.Volume(), [2]fit{a, b}
			}
		}
	}
	if best < 0 {
		return append(capsules, whole.Capsule)
	}
	left, before := whole.halve(triangles, best), len(capsules)
	capsules = appendFitted(appendFitted(capsules, triangles[:left], halves[0], halvings-1), triangles[left:], halves[1], halvings-1)
	volume = 0
	for _, c := range capsules[before:] {
		volume += c.Volume()
	}
	if volume < worthwhile*whole.Volume() {
		return capsules
	}
	return append(capsules[:before], whole.Capsule)
}

// A fit is a capsule, with the principal axes of what it holds and the middle of that along each.
type fit struct {
	Capsule
	axes   [3]Vector
	middle Vector
}

// halve puts first the triangles that lie before the middle on an axis, and returns how many they are.
func (f *fit) halve(triangles []Triangle, axis int) (left int) {
	for i, t := range triangles {
		if Widen(t[0]).Plus(Widen(t[1]), 1).Plus(Widen(t[2]), 1).Plus(f.middle, -3).Dot(f.axes[axis]) < 0 {
			triangles[i], triangles[left] = triangles[left], t
			left++
		}
	}
	return left
}

func fitCapsule(triangles []Triangle) (f fit) {
	f.axes = principalAxes(triangles)
	frame := Affine{X: f.axes[0], Y: f.axes[1], Z: f.axes[2]}
	eachCorner := func(visit func(Vector)) {
		for i := range triangles {
			for _, corner := range triangles[i] {
				visit(frame.Point(Widen(corner)))
			}
		}
	}
	far := math.Inf(1)
	lo, hi := Vector{far, far, far}, Vector{-far, -far, -far}
	eachCorner(func(p Vector) {
		lo, hi = Vector{lesser(lo.X, p.X), lesser(lo.Y, p.Y), lesser(lo.Z, p.Z)}, Vector{greater(hi.X, p.X), greater(hi.Y, p.Y), greater(hi.Z, p.Z)}
	})
	frame.Move = lo.Plus(hi, 1).Times(-0.5)
	f.middle = frame.Transposed(frame.Move).Times(-1)
	var least float64 // the square of the least radius
	eachCorner(func(p Vector) { least = greater(least, p.Y*p.Y+p.Z*p.Z) })

	// A blunt shape is better held by a capsule that is a little wider, and much shorter.
	for i, widening := range [...]float64{1.0001, 1.15, 1.45} {
		square, from, to := least*widening, far, -far
		eachCorner(func(p Vector) {
			within := math.Sqrt(square - (p.Y*p.Y + p.Z*p.Z))
			from, to = lesser(from, p.X+within), greater(to, p.X-within)
		})
		if from > to {
			from, to = (from+to)/2, (from+to)/2
		}
		if c := (Capsule{f.middle.Plus(f.axes[0], from), f.middle.Plus(f.axes[0], to), math.Sqrt(square)}); i == 0 || c.Volume() < f.Volume() {
			f.Capsule = c
		}
	}
	return f
}

// principalAxes returns the directions in which a surface spreads, from the most to the least.
// Corners count by their triangles' areas, so that a finely modelled spot does not pull them.
func principalAxes(triangles []Triangle) [3]Vector {
	var moments Affine
	var sum Vector
	var total float64
	for i := range triangles {
		t := &triangles[i]
		weight := Widen(t[1].Sub(t[0])).Cross(Widen(t[2].Sub(t[0]))).Len()
		for _, corner := range t {
			p := Widen(corner).Sub(Widen(triangles[0][0]))
			moments.X, moments.Y, moments.Z = moments.X.Plus(p, weight*p.X), moments.Y.Plus(p, weight*p.Y), moments.Z.Plus(p, weight*p.Z)
			sum, total = sum.Plus(p, weight), total+weight
		}
	}
	covariance := Affine{X: moments.X.Plus(sum, -sum.X/total), Y: moments.Y.Plus(sum, -sum.Y/total), Z: moments.Z.Plus(sum, -sum.Z/total)}

	// Power iteration finds the first, from a start that no modelled shape is square to.
	first := Vector{0.53, 0.61, 0.59}.Unit()
	for range 64 {
		if next := covariance.Direction(first).Unit(); next != (Vector{}) {
			first = next
		}
	}
	x, y := first.Across()
	angle := math.Atan2(2*x.Dot(covariance.Direction(y)), x.Dot(covariance.Direction(x))-y.Dot(covariance.Direction(y))) / 2
	if !math.IsNaN(angle) {
		x = x.Times(math.Cos(angle)).Plus(y, math.Sin(angle))
	}
	return [3]Vector{first, x, first.Cross(x)}
}
