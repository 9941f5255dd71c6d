package fbx

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/internal/srgb"
)

// A placement takes a geometry into its joint's space.
type placement struct {
	matrix   mgl64.Mat4
	normals  mgl64.Mat3
	mirrored bool
}

func newPlacement(matrix mgl64.Mat4) placement {
	x, y, z := matrix.Mat3().Cols()
	p := placement{matrix, mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)), x.Dot(y.Cross(z)) < 0}
	if p.mirrored {
		p.normals = p.normals.Mul(-1)
	}
	return p
}

func (p *placement) normal(v mgl64.Vec3) mgl64.Vec3 {
	return direction(p.normals.Mul3x1(v), mgl64.Vec3{0, 1, 0})
}

// A vertex is what corners must have in common to be one.
type vertex struct {
	point  int
	normal mgl32.Vec3 // in the file's axes
	uvs    [2]mgl32.Vec2
	colour mgl32.Vec3
}

// A primitive is the polygons of a geometry that have one material.
type primitive struct {
	*asset.Mesh
	uvSets   [2]*attribute
	colours  *attribute
	vertices []vertex
	known    map[vertex]uint32
}

func newPrimitive(g *geometry, m *material, coloured bool) *primitive {
	p := &primitive{Mesh: &asset.Mesh{Name: g.name, Material: m.index}, known: map[vertex]uint32{}}
	p.uvSets[0] = g.uvSet("")
	for i, name := range m.uvSets {
		p.uvSets[i] = g.uvSet(name)
	}
	if coloured && !m.textured {
		p.colours = g.colours
	}
	return p
}

// hasColours is false for vertex colours that are all black, which is how exporters fill an unpainted set.
func (g *geometry) hasColours() bool {
	if g.colours != nil {
		for i, x := range g.colours.values {
			if i%4 < 3 && x > 0 {
				return true
			}
		}
	}
	return false
}

// makePrimitives splits a geometry by its node's materials, of which there is at least one.
func (r *reader) makePrimitives(g *geometry, materials []*material, place *placement) ([]*primitive, error) {
	const vertexSize = 64
	var list []*primitive
	byMaterial, coloured := map[*material]*primitive{}, g.hasColours()
	primitiveOf := func(slot int) *primitive {
		if slot < 0 || slot >= len(materials) {
			slot = 0
		}
		m := materials[slot]
		if byMaterial[m] == nil {
			byMaterial[m] = newPrimitive(g, m, coloured)
			list = append(list, byMaterial[m])
		}
		return byMaterial[m]
	}
	if err := r.Spend(len(g.corners)+len(g.points), vertexSize); err != nil {
		return nil, err
	}
	used := make([]bool, len(g.points))
	var triangles []int
	var indices []uint32
	slot := 0 // a list of materials that ends early goes on with its last
	for polygon := range g.polygons() {
		first, end := g.starts[polygon], g.starts[polygon+1]
		if end-first < 3 {
			continue
		}
		if entry := g.materials.at(g, polygon, first); entry != nil {
			slot = int(entry[0])
		}
		p, face := primitiveOf(slot), direction(g.areaNormal(polygon), mgl64.Vec3{})
		indices = indices[:0]
		for corner := first; corner < end; corner++ {
			indices, used[g.corners[corner]] = append(indices, p.addCorner(g, polygon, corner, face)), true
		}
		triangles = r.appendTriangles(triangles[:0], g, polygon)
		if place.mirrored {
			slices.Reverse(triangles)
		}
		for _, corner := range triangles {
			p.Indices = append(p.Indices, indices[corner-first])
		}
	}
	for point := range used { // loose points are posed, but not drawn
		if !used[point] {
			if len(list) == 0 {
				primitiveOf(0)
			}
			list[0].vertices = append(list[0].vertices, vertex{point: point})
		}
	}
	for _, p := range list {
		p.fill(g, place)
	}
	return list, nil
}

func (p *primitive) addCorner(g *geometry, polygon, corner int, face mgl64.Vec3) uint32 {
	v := vertex{point: g.corners[corner], colour: mgl32.Vec3{1, 1, 1}}
	if copy(v.normal[:], g.normals.at(g, polygon, corner)); v.normal == (mgl32.Vec3{}) {
		v.normal = precision.Narrow3(face)
	}
	for i, set := range p.uvSets {
		copy(v.uvs[i][:], set.at(g, polygon, corner))
	}
	copy(v.colour[:], p.colours.at(g, polygon, corner))
	index, known := p.known[v]
	if !known {
		index = uint32(len(p.vertices))
		p.known[v], p.vertices = index, append(p.vertices, v)
	}
	return index
}

// fill gives the mesh its vertices.
func (p *primitive) fill(g *geometry, place *placement) {
	p.known = nil
	for _, v := range p.vertices {
		p.Positions = append(p.Positions, precision.Narrow3(place.matrix.Mul4x1(g.points[v.point].Vec4(1)).Vec3()))
		p.Normals = append(p.Normals, precision.Narrow3(place.normal(precision.Widen3(v.normal))))
		for i, set := range p.uvSets {
			if set != nil { // FBX counts v from the bottom of an image
				p.UVs[i] = append(p.UVs[i], mgl32.Vec2{v.uvs[i][0], 1 - v.uvs[i][1]})
			}
		}
		if p.colours != nil {
			level := func(i int) uint8 { return uint8(mgl32.Clamp(v.colour[i], 0, 1)*255 + 0.5) }
			p.Colors = append(p.Colors, srgb.Linear(color.NRGBA{R: level(0), G: level(1), B: level(2), A: 255}, srgb.White()).Vec4(1))
		}
	}
}
