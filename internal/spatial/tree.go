package spatial

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Box lies along the axes.
type Box struct{ Lo, Hi mgl32.Vec3 }

// EmptyBox returns the box around nothing.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

// Add widens the box to hold another.
func (b *Box) Add(other *Box) {
	for axis := range b.Lo {
		b.Lo[axis], b.Hi[axis] = lesser(b.Lo[axis], other.Lo[axis]), greater(b.Hi[axis], other.Hi[axis])
	}
}

func (b *Box) middle(axis int) float64 { return (float64(b.Lo[axis]) + float64(b.Hi[axis])) / 2 }

// area is half of the surface's, and so is in proportion to the chance that a ray meets the box.
func (b *Box) area() float64 {
	size := Widen(b.Hi).Sub(Widen(b.Lo))
	return size.X*size.Y + size.Y*size.Z + size.Z*size.X
}

// A Tree is a bounding volume hierarchy. The zero value holds nothing.
type Tree struct {
	nodes []node // the root is first, and children follow their parents
}

// A node with a count is a leaf, of that many items from first. Otherwise its two children start at first.
type node struct {
	Box
	first, count int32
}

const (
	// Below freeDepth, nodes are halved by count. So no tree of 2³¹ items is deeper than maxDepth.
	freeDepth = 32
	maxDepth  = 64
	bins      = 16
)

// NewTree sorts boxes into leaves of a few each. Item i of the tree is boxes[order[i]].
func NewTree(boxes []Box, leafSize int) (tree Tree, order []int32) {
	if len(boxes) == 0 {
		return tree, nil
	}
	order = make([]int32, len(boxes))
	for i := range order {
		order[i] = int32(i)
	}
	tree.nodes = make([]node, 1, 2*len(boxes)/leafSize+1)
	var divide func(at, first, count, depth int)
	divide = func(at, first, count, depth int) {
		if count <= leafSize {
			tree.nodes[at] = node{first: int32(first), count: int32(count)}
			return
		}
		left, children := count/2, len(tree.nodes)
		if depth < freeDepth {
			left = partition(boxes, order[first:][:count])
		}
		tree.nodes[at].first, tree.nodes = int32(children), append(tree.nodes, node{}, node{})
		divide(children, first, left, depth+1)
		divide(children+1, first+left, count-left, depth+1)
	}
	divide(0, 0, len(boxes), 0)
	tree.Refit(func(item int) *Box { return &boxes[order[item]] })
	return tree, order
}

// partition parts some items by the surface area heuristic, and returns how many come first.
func partition(boxes []Box, items []int32) (left int) {
	var axis int
	var from, width float64
	for a := range 3 {
		lo, hi := math.Inf(1), math.Inf(-1)
		for _, item := range items {
			middle := boxes[item].middle(a)
			lo, hi = lesser(lo, middle), greater(hi, middle)
		}
		if hi-lo > width {
			axis, from, width = a, lo, hi-lo
		}
	}
	if width == 0 {
		return len(items) / 2
	}
	scale := bins / width
	binOf := func(item int32) int { return min(int((boxes[item].middle(axis)-from)*scale), bins-1) }
	var bounds [bins]Box
	var counts [bins]int
	for i := range bounds {
		bounds[i] = EmptyBox()
	}
	for _, item := range items {
		bin := binOf(item)
		bounds[bin].Add(&boxes[item])
		counts[bin]++
	}

	// The first bin and the last both have items, so any cut leaves some on each side.
	var costs [bins]float64 // of a cut before each bin
	below, above, countBelow, countAbove := EmptyBox(), EmptyBox(), 0, 0
	for i := 1; i < bins; i++ {
		below.Add(&bounds[i-1])
		above.Add(&bounds[bins-i])
		countBelow, countAbove = countBelow+counts[i-1], countAbove+counts[bins-i]
		costs[i] += below.area() * float64(countBelow)
		costs[bins-i] += above.area() * float64(countAbove)
	}
	cut := bins / 2
	for i := 1; i < bins; i++ {
		if costs[i] < costs[cut] {
			cut = i
		}
	}
	for i, item := range items {
		if binOf(item) < cut {
			items[i], items[left] = items[left], item
			left++
		}
	}
	return left
}

// Refit fits the tree to items that have moved.
func (t *Tree) Refit(boxOf func(item int) *Box) {
	for i := len(t.nodes) - 1; i >= 0; i-- {
		n := &t.nodes[i]
		if n.Box = EmptyBox(); n.count == 0 {
			n.Add(&t.nodes[n.first].Box)
			n.Add(&t.nodes[n.first+1].Box)
		}
		for item := n.first; item < n.first+n.count; item++ {
			n.Add(boxOf(int(item)))
		}
	}
}

// Spread sums the sizes of the tree's boxes. It grows as items stray from those that they were sorted with.
func (t *Tree) Spread() (sum float64) {
	for i := range t.nodes {
		sum += math.Sqrt(t.nodes[i].area())
	}
	return sum
}

// Bounds returns the box around all items.
func (t *Tree) Bounds() Box {
	if len(t.nodes) == 0 {
		return EmptyBox()
	}
	return t.nodes[0].Box
}

// slabs is a ray, made ready to be tested against boxes that are widened by a margin.
type slabs struct {
	fromLo, fromHi, inverse Vector
	plumb                   bool // it goes straight down, as most rays for the ground do
}

func (s *slabs) set(origin, direction, margin Vector) {
	s.fromLo, s.fromHi = origin.Plus(margin, 1), origin.Sub(margin)
	if s.plumb = direction.X == 0 && direction.Z == 0 && direction.Y < 0; s.plumb {
		s.inverse.Y = 1 / direction.Y
		return
	}
	// An infinity would give NaN for a ray that lies in a box's side.
	invert := func(x float64) float64 { return greater(lesser(1/x, 1e200), -1e200) }
	s.inverse = Vector{invert(direction.X), invert(direction.Y), invert(direction.Z)}
}

// enter returns how far along the ray a box begins, if the ray meets it within a length.
func (s *slabs) enter(b *Box, length float64) (near float64, meets bool) {
	lo, hi := Widen(b.Lo).Sub(s.fromLo), Widen(b.Hi).Sub(s.fromHi)
	if s.plumb {
		// The sign bits are joined so that there is one branch to mispredict, not five.
		outside := math.Float64bits(0-lo.X) | math.Float64bits(hi.X) | math.Float64bits(0-lo.Z) | math.Float64bits(hi.Z) | math.Float64bits(0-lo.Y)
		near = hi.Y * s.inverse.Y
		return near, int64(outside) >= 0 && near <= length
	}
	x0, x1, y0, y1, z0, z1 := lo.X*s.inverse.X, hi.X*s.inverse.X, lo.Y*s.inverse.Y, hi.Y*s.inverse.Y, lo.Z*s.inverse.Z, hi.Z*s.inverse.Z
	near = greater(greater(lesser(x0, x1), lesser(y0, y1)), greater(lesser(z0, z1), 0))
	return near, near <= lesser(lesser(greater(x0, x1), greater(y0, y1)), lesser(greater(z0, z1), length))
}

// Trace visits the items of each leaf that a ray passes within a margin of, roughly nearest first.
// A visit may shorten length, which is in units of the direction's.
func (t *Tree) Trace(origin, direction, margin Vector, length *float64, visit func(item int)) {
	if len(t.nodes) == 0 {
		return
	}
	var ray slabs
	ray.set(origin, direction, margin)
	var waiting [maxDepth]int32
	for n, count := &t.nodes[0], 0; ; {
		if n.count == 0 {
			a, b := n.first, n.first+1
			nearA, meetsA := ray.enter(&t.nodes[a].Box, *length)
			nearB, meetsB := ray.enter(&t.nodes[b].Box, *length)
			if meetsB && (!meetsA || nearB < nearA) {
				a, b = b, a
			}
			if meetsA && meetsB {
				waiting[count] = b
				count++
			}
			if meetsA || meetsB {
				n = &t.nodes[a]
				continue
			}
		}
		for item := n.first; item < n.first+n.count; item++ {
			visit(int(item))
		}
		for meets := false; !meets; _, meets = ray.enter(&n.Box, *length) {
			if count--; count < 0 {
				return
			}
			n = &t.nodes[waiting[count]]
		}
	}
}
