package passes

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/scene"
)

// centreJoints is how many joints a part's centre follows, which are those that carry most of it.
const centreJoints = 6

// A partCentre finds the middle of a part's surface in any pose, without skinning it.
type partCentre struct {
	terms []centreTerm // heaviest first
	// bulge is as long as the side that faces a viewer lies in front of the centre, on average: nothing for
	// a sheet, and two thirds of the radius for a ball. It is in the space of the first term's joint.
	bulge mgl32.Vec4
}

// A centreTerm is the sum of the points that one joint carries, in its own space. Its w is their share.
type centreTerm struct {
	joint       graph.JointID
	sum         mgl32.Vec4
	inverseBind mgl32.Mat4
}

func newPartCentre(model *asset.Model, part *asset.Part) partCentre {
	mesh, skin := part.Mesh, &asset.Skin{Joints: []int{part.Joint}, InverseBind: []mgl32.Mat4{mgl32.Ident4()}}
	skinned := part.Skin != asset.None && mesh.Influences > 0
	if skinned {
		skin = &model.Skins[part.Skin]
	}
	point := func(vertex uint32) mgl64.Vec3 {
		p := mesh.Positions[vertex]
		return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
	}
	sums := make([]mgl64.Vec4, len(skin.Joints))
	var whole mgl64.Vec4
	var normals mgl64.Vec3
	var volume float64 // about the origin
	for corners := range slices.Chunk(mesh.Indices, 3) {
		a := point(corners[0])
		normal := point(corners[1]).Sub(a).Cross(point(corners[2]).Sub(a)).Mul(0.5)
		normals, volume = normals.Add(normal), volume+normal.Dot(a)/3
		for _, vertex := range corners {
			weighted := point(vertex).Vec4(1).Mul(normal.Len() / 3)
			whole = whole.Add(weighted)
			for k := int(vertex) * mesh.Influences; skinned && k < int(vertex+1)*mesh.Influences; k++ {
				sums[mesh.Joints[k]] = sums[mesh.Joints[k]].Add(weighted.Mul(float64(mesh.Weights[k])))
			}
		}
	}
	area := whole.W()
	if area == 0 {
		return partCentre{}
	}
	if !skinned {
		sums[0] = whole
	}
	var c partCentre
	for i, sum := range sums {
		if sum = sum.Mul(1 / area); sum.W() > 0 {
			narrow := mgl32.Vec4{float32(sum[0]), float32(sum[1]), float32(sum[2]), float32(sum[3])}
			c.terms = append(c.terms, centreTerm{graph.JointID(skin.Joints[i]), skin.InverseBind[i].Mul4x1(narrow), skin.InverseBind[i]})
		}
	}
	slices.SortStableFunc(c.terms, func(a, b centreTerm) int { return cmp.Compare(b.sum.W(), a.sum.W()) })
	if c.terms = c.terms[:min(len(c.terms), centreJoints)]; len(c.terms) > 0 {
		volume -= normals.Dot(whole.Vec3()) / (3 * area)
		c.bulge = c.terms[0].inverseBind.Col(0).Mul(float32(2 * volume / area))
	}
	return c
}

// isFlat tells whether no face of the part is likely to lie behind another.
func (c *partCentre) isFlat() bool { return c.bulge == mgl32.Vec4{} }

// depth returns how far along a view the near side of a character's part lies. So of two shells with one
// centre, the inner counts as the further.
func (c *partCentre) depth(crowd *scene.Crowd, character graph.Character, along mgl32.Vec4) (float32, error) {
	var centre mgl32.Vec4
	var bulge float32
	for i := range c.terms {
		world, err := crowd.JointTransform(character, c.terms[i].joint)
		if err != nil {
			return 0, err
		}
		if centre = centre.Add(world.Mul4x1(c.terms[i].sum)); i == 0 {
			bulge = world.Mul4x1(c.bulge).Len()
		}
	}
	return along.Dot(centre)/centre.W() - bulge, nil
}
