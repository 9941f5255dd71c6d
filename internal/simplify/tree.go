package simplify

import "iter"

// A boxTree is a bounding volume hierarchy of triangles.
type boxTree struct {
	nodes     []treeNode // each is followed by its first child
	triangles []int32
}

type treeNode struct {
	box
	first, count int32 // a leaf's run of the triangles
	next         int32 // the node after all of its descendants
}

// newBoxTree leaves out the faces that have been removed.
func newBoxTree(at []Vec, faces [][3]int32) *boxTree {
	t, centres := new(boxTree), make([]Vec, len(faces))
	for i, f := range faces {
		if f[0] != none {
			t.triangles, centres[i] = append(t.triangles, int32(i)), Samples()[0].Of(at[f[0]], at[f[1]], at[f[2]])
		}
	}
	var build func(first, end int32) box
	build = func(first, end int32) box {
		const leafSize = 6
		node, bounds := len(t.nodes), emptyBox()
		t.nodes = append(t.nodes, treeNode{first: first})
		if end-first <= leafSize {
			for _, triangle := range t.triangles[first:end] {
				for _, point := range faces[triangle] {
					bounds.add(at[point])
				}
			}
			t.nodes[node].count = end - first
		} else {
			middle := first + split(t.triangles[first:end], centres)
			bounds = build(first, middle)
			second := build(middle, end)
			bounds.add(second.lo)
			bounds.add(second.hi)
		}
		t.nodes[node].box, t.nodes[node].next = bounds, int32(len(t.nodes))
		return bounds
	}
	build(0, int32(len(t.triangles)))
	return t
}

// split puts first the triangles in one half of their box, and returns how many those are.
func split(triangles []int32, centres []Vec) (count int32) {
	bounds := emptyBox()
	for i := 0; i < len(triangles); i += len(triangles)/32 + 1 {
		bounds.add(centres[triangles[i]])
	}
	size, axis := bounds.hi.Sub(bounds.lo), Vec{Z: 1}
	if size.X >= size.Y && size.X >= size.Z {
		axis = Vec{X: 1}
	} else if size.Y >= size.Z {
		axis = Vec{Y: 1}
	}
	middle := bounds.lo.add(bounds.hi).Dot(axis) / 2
	for i, triangle := range triangles {
		if centres[triangle].Dot(axis) < middle {
			triangles[i], triangles[count] = triangles[count], triangle
			count++
		}
	}
	if least := int32(len(triangles) / 64); count <= least || count >= int32(len(triangles))-least {
		return int32(len(triangles) / 2) // which keeps the tree shallow
	}
	return count
}

// near yields every triangle whose leaf overlaps a box.
func (t *boxTree) near(b box) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := int32(0); int(i) < len(t.nodes); {
			n := &t.nodes[i]
			if n.lo.X > b.hi.X || n.hi.X < b.lo.X || n.lo.Y > b.hi.Y || n.hi.Y < b.lo.Y || n.lo.Z > b.hi.Z || n.hi.Z < b.lo.Z {
				i = n.next
				continue
			}
			for _, triangle := range t.triangles[n.first:][:n.count] {
				if !yield(triangle) {
					return
				}
			}
			i++
		}
	}
}

// leaves tells how far along a direction a line leaves through the front of the triangle abc, and where.
// It misses a triangle that faces the other way, or that it only grazes.
func leaves(origin, direction, a, b, c Vec) (distance float32, place Weights, ok bool) {
	const grazing = 0.3
	ab, ac, ap := b.Sub(a), c.Sub(a), origin.Sub(a)
	normal := ab.Cross(ac)
	facing := normal.Dot(direction)
	if facing <= 0 {
		return 0, place, false
	}
	across := ap.Cross(direction)
	u, v := -ac.Dot(across)/facing, ab.Dot(across)/facing
	if u < 0 || v < 0 || u+v > 1 || facing < grazing*normal.length() {
		return 0, place, false
	}
	return -ap.Dot(normal) / facing, Weights{1 - u - v, u, v}, true
}
