package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
)

// A levelVertex is a vertex of a coarser level, while the corners that will share it are gathered.
type levelVertex struct {
	corner  // the first, whose triangle is the widest
	point   int32
	group   int32
	normals mgl32.Vec3 // the sum of all the corners', weighed by their triangles' sizes
}

// A levelBuilder makes one level's vertices. Corners share one wherever a pixel could not show the difference,
// even across hard edges and seams: a vertex costs about as much to draw as a triangle.
type levelBuilder struct {
	*appearance
	error   float32
	made    []levelVertex
	atPoint map[int32][]int // in made
}

// appendLevel adds a level's vertices and triangles to the mesh. Each vertex has the weights and morphs
// of an original one, and its position until it is refitted.
func (a *appearance) appendLevel(level *simplify.Level) {
	b := levelBuilder{appearance: a, error: level.Error, atPoint: map[int32][]int{}}
	widths, order := make([]float32, len(level.Triangles)), make([]int, len(level.Triangles))
	at := slices.Clone(a.at)
	for _, shift := range level.Shifts {
		at[shift.Point] = along(at[shift.Point], along(shift.Along, shift.Off, 1), 1)
	}
	for i, points := range level.Triangles {
		widths[i], order[i] = simplify.Width(at, points), i
	}
	// Wide triangles choose first, since narrow ones can make do with more.
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(widths[j], widths[i]) })
	m, indices := a.mesh, make([]uint32, 3*len(order))
	for _, i := range order {
		for k, vertex := range b.addTriangle(level.Sources[i], level.Triangles[i], widths[i]) {
			indices[3*i+k] = uint32(len(m.Vertices) + vertex)
		}
	}
	m.Vertices, m.Details = slices.Grow(m.Vertices, len(b.made)), slices.Grow(m.Details, len(b.made))
	m.Attributes = slices.Grow(m.Attributes, len(b.made))
	for i := range b.made {
		a.appendVertex(&b.made[i])
	}
	next := 0
	for group := range m.Groups {
		start := next
		for next < len(level.Sources) && a.faces[level.Sources[next]].group == int32(group) {
			next++
		}
		m.Groups[group].Ranges = append(m.Groups[group].Ranges, IndexRange{uint32(len(m.Indices) + 3*start), uint32(3 * (next - start))})
	}
	m.Indices = append(m.Indices, indices...)
}

func (b *levelBuilder) addTriangle(source int32, points [3]int32, width float32) (vertices [3]int) {
	own, group := b.cornersOf(source, points), b.faces[source].group
	looks := looksOf(own)
	for i, point := range points {
		best, least := len(b.made), b.error
		for _, index := range b.atPoint[point][max(len(b.atPoint[point])-mostAtPoint, 0):] {
			if v := &b.made[index]; v.group == group && b.mesh.partOf(v.look) == b.mesh.partOf(own[i].look) {
				if cost := b.sharingError(v, &own, looks, i, width); cost <= least {
					best, least = index, cost
				}
			}
		}
		if best == len(b.made) {
			b.made, b.atPoint[point] = append(b.made, levelVertex{corner: own[i], point: point, group: group}), append(b.atPoint[point], best)
		}
		v, normal := &b.made[best], own[i].normal
		v.normals = v.normals.Add(mgl32.Vec3{normal.X, normal.Y, normal.Z}.Mul(width*width + 1e-12))
		vertices[i], looks[i] = best, v.look
	}
	return vertices
}

// sharingError returns what it would show if a triangle took a vertex for one of its own corners. The looks
// are those that it has taken so far.
func (b *levelBuilder) sharingError(v *levelVertex, own *[3]corner, looks [3]uint32, i int, width float32) float32 {
	cost := b.sharingErrorUnder(&b.source.Materials[b.mesh.Groups[v.group].Material], v, own, looks, i, width)
	for _, variant := range b.variantsOf(v.look) {
		cost = max(cost, b.sharingErrorUnder(variant, v, own, looks, i, width))
	}
	return cost
}

func (b *levelBuilder) sharingErrorUnder(material *asset.Material, v *levelVertex, own *[3]corner, looks [3]uint32, i int, width float32) float32 {
	m, group := b.mesh, &b.mesh.Groups[v.group]
	var contrast float32
	if gap := v.normal.Sub(own[i].normal); !group.Flat && !material.Unlit {
		const opposite = 1.7 // of the gap: such normals have no useful mean
		length := sqrt(gap.Dot(gap))
		contrast = normalContrast * length * (1 + float32(layout.Flag(length > opposite)))
	}
	if m.Attributes[v.look] == m.Attributes[own[i].look] {
		return contrast * width / 2 // one corner changes about half of the triangle
	}
	// A colour must stay much the same however narrow the triangle is, since many narrow ones make a wide one.
	const mostRecolouring, otherTextures = 0.4, 0.4
	if isTextured(material) && m.uvGap(v.look, own[i].look) > m.uvSpan(looksOf(*own))/2 {
		contrast = max(contrast, otherTextures)
	}
	looks[i] = v.look
	for _, share := range [...]float32{0.85, 0.5} {
		if contrast*width/2 > b.error {
			break
		}
		place := simplify.Weights{(1 - share) / 2, (1 - share) / 2, (1 - share) / 2}
		place[i] = share
		recolouring := contrastOf(b.filtered(material, looks, place, width), b.filtered(material, looksOf(*own), place, width))
		if contrast = max(contrast, 2*recolouring); recolouring > mostRecolouring {
			return math.MaxFloat32
		}
	}
	return contrast * width / 2
}

// filtered returns about the colour of a pixel on a triangle. The more that its UVs span, the coarser the
// mipmap that it is read from, and the more that other charts bleed in.
func (b *levelBuilder) filtered(material *asset.Material, looks [3]uint32, place simplify.Weights, width float32) (mean colour) {
	if material.Maps[asset.BaseColorMap].Image == asset.None && !material.Glossy {
		return b.mesh.colourAt(b.source, material, looks, place)
	}
	reach := min(b.mesh.uvSpan(looks)*b.error/max(width, b.error)/2, 0.25)
	for _, offset := range [...]mgl32.Vec2{{reach, 0}, {-reach, 0}, {0, reach}, {0, -reach}} {
		for k, x := range b.mesh.colourBeside(b.source, material, looks, place, offset) {
			mean[k] += x / 4
		}
	}
	return mean
}

// uvSpan returns the longest of a triangle's edges in UV.
func (m *Mesh) uvSpan(t [3]uint32) float32 {
	return max(m.uvGap(t[0], t[1]), m.uvGap(t[1], t[2]), m.uvGap(t[2], t[0]))
}

func (a *appearance) appendVertex(v *levelVertex) {
	m := a.mesh
	// The vertices of a point may differ by rounding, which would leave a crack.
	vertex, detail := m.Vertices[a.vertices[v.point][0]], m.Details[v.shape]
	vertex.Normal = m.Vertices[v.shape].Normal
	if !m.Groups[v.group].Flat && v.normals != (mgl32.Vec3{}) {
		vertex.Normal = layout.Direction(v.normals, vertex.Normal&layout.DirectionFlag != 0)
	}
	detail.Tangent = m.Details[v.look].Tangent
	m.Vertices, m.Details, m.Attributes = append(m.Vertices, vertex), append(m.Details, detail), append(m.Attributes, m.Attributes[v.look])
}
