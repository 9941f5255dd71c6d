package bake

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
)

// A welder merges the vertices that would be drawn identically.
type welder struct {
	Mesh
	model     *asset.Model
	bones     *bones
	restBones []mgl64.Mat4
	known     []uint32 // a hash table of 1 + index in Vertices: a map of keys would triple the memory
	seed      maphash.Seed
	groups    []int32 // by vertex
	extrasAt  map[string]uint32

	influences []influence
	extras     []layout.Texel
}

type weldKey struct {
	vertex     layout.Vertex
	detail     layout.VertexDetail
	attributes layout.Attributes
	group      int32
}

func weld(model *asset.Model, bones *bones, rest posing.Posture) *Mesh {
	w := welder{model: model, bones: bones, restBones: bones.palette(rest, 1), seed: maphash.MakeSeed(), extrasAt: map[string]uint32{}}
	w.reserve()
	groupOf := map[Surface]int{}
	var triangles [][]uint32
	for p, part := range model.Parts {
		surface := Surface{Material: part.Mesh.Material, Flat: part.Mesh.Normals == nil, Visibility: part.Visibility}
		surface.Tangents = !surface.Flat && part.Mesh.Tangents != nil &&
			model.Materials[surface.Material].Maps[asset.NormalMap].Image != asset.None
		group, ok := groupOf[surface]
		if !ok {
			group, groupOf[surface] = len(w.Groups), len(w.Groups)
			w.Groups, triangles = append(w.Groups, Group{Surface: surface}), append(triangles, nil)
		}
		w.Groups[group].Colors = w.Groups[group].Colors || part.Mesh.Colors != nil || part.Mesh.TintShares != nil
		w.Tangents = w.Tangents || surface.Tangents

		order := make([]uint32, len(part.Mesh.Positions))
		for vertex := range order {
			order[vertex] = w.addVertex(p, vertex, group)
		}
		w.fileOrder = append(w.fileOrder, order)
		triangles[group] = w.appendTriangles(triangles[group], part.Mesh.Indices, order)
	}
	for group, indices := range triangles {
		w.Groups[group].Ranges = []IndexRange{{uint32(len(w.Indices)), uint32(len(indices))}}
		w.Indices = append(w.Indices, indices...)
	}
	w.Levels = []VertexRange{{VertexCount: uint32(len(w.Vertices))}}
	return new(w.Mesh)
}

// appendTriangles reverses the winding of triangles that are mirrored at rest, so that one culling mode serves all.
func (w *welder) appendTriangles(to, indices, order []uint32) []uint32 {
	for corners := range slices.Chunk(indices, 3) {
		a, b, c := order[corners[0]], order[corners[1]], order[corners[2]]
		if w.Vertices[a].Normal&layout.DirectionFlag != 0 {
			b, c = c, b
		}
		if a != b && b != c && c != a {
			to = append(to, a, b, c)
		}
	}
	return to
}

func (w *welder) addVertex(part, vertex, group int) uint32 {
	mesh := w.model.Parts[part].Mesh
	key := weldKey{group: int32(group), attributes: attributesOf(mesh, vertex)}
	key.attributes.Part = uint32(part) // so parts share no vertex and no chart, and a triangle of any level has one part
	w.influences = w.bones.appendInfluences(w.influences[:0], w.model, part, vertex)
	w.extras = appendInfluenceSets(w.extras[:0], w.influences)
	key.vertex = layout.Vertex{
		Position:   mesh.Positions[vertex],
		Normal:     layout.Direction(optional(mesh.Normals, vertex), w.isMirrored()),
		Influences: w.extras[0],
	}
	if w.Groups[group].Tangents {
		key.detail.Tangent = layout.Direction(mesh.Tangents[vertex].Vec3(), mesh.Tangents[vertex].W() < 0)
	}
	sets := len(w.extras)
	w.extras = appendMorphs(w.extras, &w.model.Parts[part], vertex)
	if len(w.extras) > 1 {
		key.detail.InfluenceSets, key.detail.Morphs = uint32(sets-1), uint32(len(w.extras)-sets)/2
		key.detail.FirstExtra = w.internExtras(w.extras[1:])
		w.ManyInfluences = w.ManyInfluences || key.detail.InfluenceSets > 0
		w.Morphs = w.Morphs || key.detail.Morphs > 0
	}

	return w.intern(key)
}

// reserve makes room for the case that no two vertices are alike.
func (w *welder) reserve() {
	most := 0
	for _, part := range w.model.Parts {
		most += len(part.Mesh.Positions)
	}
	w.known, w.groups = make([]uint32, 2*most), make([]int32, 0, most)
	w.Vertices, w.Details, w.Attributes = slices.Grow(w.Vertices, most), slices.Grow(w.Details, most), slices.Grow(w.Attributes, most)
}

func (w *welder) intern(key weldKey) uint32 {
	slot := maphash.Comparable(w.seed, key) % uint64(len(w.known))
	for ; w.known[slot] != 0; slot = (slot + 1) % uint64(len(w.known)) {
		if i := w.known[slot] - 1; key == (weldKey{w.Vertices[i], w.Details[i], w.Attributes[i], w.groups[i]}) {
			return i
		}
	}
	w.Vertices, w.Details = append(w.Vertices, key.vertex), append(w.Details, key.detail)
	w.Attributes, w.groups = append(w.Attributes, key.attributes), append(w.groups, key.group)
	w.known[slot] = uint32(len(w.Vertices))
	return w.known[slot] - 1
}

func (w *welder) isMirrored() bool {
	var sum mgl64.Mat3
	for _, in := range w.influences {
		sum = sum.Add(w.restBones[in.bone].Mat3().Mul(float64(in.weight)))
	}
	return sum.Det() < 0
}

func (w *welder) internExtras(extras []layout.Texel) uint32 {
	at, ok := w.extrasAt[string(layout.Bytes(extras))]
	if !ok {
		at = uint32(len(w.Extras))
		w.extrasAt[string(layout.Bytes(extras))] = at
		w.Extras = append(w.Extras, extras...)
	}
	return at
}

func attributesOf(mesh *asset.Mesh, vertex int) layout.Attributes {
	attributes := layout.Attributes{
		UVs:       [2][2]float32{optional(mesh.UVs[0], vertex), optional(mesh.UVs[1], vertex)},
		Color:     [4]uint16{math.MaxUint16, math.MaxUint16, math.MaxUint16, math.MaxUint16},
		TintShare: 1,
	}
	if mesh.TintShares != nil {
		attributes.TintShare = mgl32.Clamp(mesh.TintShares[vertex][0], 0, 1)
	}
	if mesh.Colors != nil {
		for i, x := range mesh.Colors[vertex] {
			attributes.Color[i] = uint16(mgl32.Clamp(x, 0, 1)*math.MaxUint16 + 0.5)
		}
	}
	return attributes
}

// appendInfluenceSets packs influences four to a texel, heaviest first, with weights that sum to
// exactly 1: anything else would scale the vertex about the world's origin.
func appendInfluenceSets(to []layout.Texel, influences []influence) []layout.Texel {
	slices.SortFunc(influences, func(a, b influence) int { return cmp.Or(cmp.Compare(b.weight, a.weight), a.bone-b.bone) })
	first, left := len(to), uint32(math.MaxUint16)
	for i, in := range influences {
		weight := min(uint32(in.weight*math.MaxUint16+0.5), left)
		if weight == 0 {
			break
		}
		if i%4 == 0 {
			to = append(to, layout.Texel{})
		}
		word, shift := i%4/2, i%2*16
		to[len(to)-1][word] |= uint32(in.bone) << shift
		to[len(to)-1][2+word] |= weight << shift
		left -= weight
	}
	to[first][2] += left
	return to
}

// appendMorphs lists only the targets that move the vertex, since most targets move only a few vertices.
func appendMorphs(to []layout.Texel, part *asset.Part, vertex int) []layout.Texel {
	for i, target := range part.Mesh.Targets {
		p, n, t := optional(target.Positions, vertex), optional(target.Normals, vertex), optional(target.Tangents, vertex)
		if none := (mgl32.Vec3{}); p == none && n == none && t == none {
			continue
		}
		offset := layout.FloatTexel(p.Vec4(0))
		offset[3] = uint32(part.FirstMorph + i)
		to = append(to, offset, layout.Texel{layout.Halves(n[0], n[1]), layout.Halves(n[2], t[0]), layout.Halves(t[1], t[2])})
	}
	return to
}

func optional[T any](attribute []T, vertex int) (value T) {
	if attribute == nil {
		return value
	}
	return attribute[vertex]
}
