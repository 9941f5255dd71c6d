package bake

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
)

// BoneBoxes bound a model's vertices where they are bound, so that a palette bounds any pose of it.
type BoneBoxes struct {
	// MorphReach is how far each morph moves a vertex at a weight of 1. It ends with the last that moves any.
	MorphReach []float32
	// Boxes are by level and bone. The first of each pair holds that level, and the second all coarser ones too.
	Boxes [][2]BoneBox
}

// A BoneBox holds every vertex that a bone has any weight on. It is zero if there is none.
type BoneBox struct {
	Centre  mgl32.Vec3
	Morphed float32 // 1 if some of them have morphs
	Extent  mgl32.Vec3
	Bulge   float32 // they are also within the ellipsoid whose axes are this many times the extent
}

// BoneBoxes measures the model's boxes.
func (m *Model) BoneBoxes() BoneBoxes {
	all := BoneBoxes{Boxes: make([][2]BoneBox, len(m.Levels)*m.Bones)}
	for level := range m.Levels {
		for kind, end := range [...]int{level + 1, len(m.Levels)} {
			for bone, box := range m.measureBoxes(level, end) {
				all.Boxes[level*m.Bones+bone][kind] = box
			}
		}
	}
	for _, mesh := range m.Meshes {
		for index := 0; mesh.Morphs && index < len(mesh.Vertices); index++ {
			for _, morphs := mesh.extrasOf(uint32(index)); len(morphs) > 0; morphs = morphs[2:] {
				morph := mesh.FirstMorph + int(morphs[0][3])
				for len(all.MorphReach) <= morph {
					all.MorphReach = append(all.MorphReach, 0)
				}
				all.MorphReach[morph] = max(all.MorphReach[morph], floatsOf(morphs[0]).Vec3().Len())
			}
		}
	}
	return all
}

// measureBoxes returns each bone's box over a range of levels.
func (m *Model) measureBoxes(first, end int) []BoneBox {
	boxes, corners := make([]BoneBox, m.Bones), make([][2]mgl32.Vec3, m.Bones)
	for bone, v := range m.boundVertices(first, end) {
		box, c := &boxes[bone], &corners[bone]
		if box.Bulge == 0 {
			box.Bulge, c[0], c[1] = 1, v.position, v.position
		}
		for axis, x := range v.position {
			c[0][axis], c[1][axis] = min(c[0][axis], x), max(c[1][axis], x)
		}
		if v.morphed {
			box.Morphed = 1
		}
	}
	for bone, c := range corners {
		boxes[bone].Centre, boxes[bone].Extent = c[0].Add(c[1]).Mul(0.5), c[1].Sub(c[0]).Mul(0.5)
	}
	for bone, v := range m.boundVertices(first, end) {
		box, offset := &boxes[bone], v.position.Sub(boxes[bone].Centre)
		for axis := range offset {
			offset[axis] /= max(box.Extent[axis], mgl32.Abs(offset[axis]), math.SmallestNonzeroFloat32)
		}
		box.Bulge = max(box.Bulge, offset.Len())
	}
	return boxes
}

type boundVertex struct {
	position mgl32.Vec3
	morphed  bool
}

// boundVertices yields the vertices of a range of levels, once for each bone that has weight on them.
func (m *Model) boundVertices(first, end int) iter.Seq2[int, boundVertex] {
	return func(yield func(int, boundVertex) bool) {
		for i, mesh := range m.Meshes {
			for index := mesh.Spans[first].FirstVertex; index < mesh.Spans[end-1].FirstVertex+mesh.Spans[end-1].VertexCount; index++ {
				more, morphs := mesh.extrasOf(index)
				v := boundVertex{mesh.Vertices[index].Position, len(morphs) > 0}
				for _, sets := range [...][]layout.Texel{{mesh.Vertices[index].Influences}, more} {
					for k := range 4 * len(sets) {
						set, word, shift := &sets[k/4], k%4/2, k%2*16
						if uint16(set[2+word]>>shift) != 0 && !yield(int(m.Bone(i, uint16(set[word]>>shift))), v) {
							return
						}
					}
				}
			}
		}
	}
}
