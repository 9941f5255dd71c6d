package asset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A meshChecker validates parts. It remembers the meshes and morph offsets that have passed, since a
// small file can use one of them many thousands of times.
type meshChecker struct {
	model     *Model
	vertices  int64
	lastJoint map[*Mesh]int       // the highest entry of Mesh.Joints
	offsets   map[*mgl32.Vec3]int // the length of a list of offsets, by its first element
}

func newMeshChecker(m *Model) *meshChecker {
	return &meshChecker{model: m, lastJoint: map[*Mesh]int{}, offsets: map[*mgl32.Vec3]int{}}
}

func meshName(p *Part) string {
	if p.Mesh == nil {
		return ""
	}
	return p.Mesh.Name
}

func (c *meshChecker) checkPart(_ int, p *Part) error {
	if p.Mesh == nil {
		return errors.New("it has no mesh")
	}
	m, targets := c.model, len(p.Mesh.Targets)
	c.vertices += int64(len(p.Mesh.Positions))
	if err := cmp.Or(
		CheckSceneVertices(c.vertices), CheckTargetCount(targets), m.checkDrawn(p.Visibility[:]...),
		checkIndex("joint", p.Joint, len(m.Joints)), checkOptionalIndex("skin", p.Skin, len(m.Skins)),
	); err != nil {
		return err
	}
	if targets > 0 && (p.FirstMorph < 0 || p.FirstMorph > len(m.Morphs)-targets) {
		return fmt.Errorf("its %d morph targets start at morph %d, but the model has %d", targets, p.FirstMorph, len(m.Morphs))
	}
	if _, passed := c.lastJoint[p.Mesh]; !passed {
		if err := c.checkMesh(p.Mesh); err != nil {
			return err
		}
		c.lastJoint[p.Mesh] = None
		if len(p.Mesh.Joints) > 0 {
			c.lastJoint[p.Mesh] = int(slices.Max(p.Mesh.Joints))
		}
	}
	switch last := c.lastJoint[p.Mesh]; {
	case p.Skin == None:
	case last == None:
		return errors.New("it has a skin, but its vertices have no weights")
	case last >= len(m.Skins[p.Skin].Joints):
		return fmt.Errorf("its vertices use joint %d, but skin %d has %d joints", last, p.Skin, len(m.Skins[p.Skin].Joints))
	}
	return nil
}

func (c *meshChecker) checkMesh(m *Mesh) error {
	vertices := len(m.Positions)
	switch {
	case vertices == 0:
		return errors.New("it has no vertices")
	case len(m.Indices)%3 != 0:
		return fmt.Errorf("its %d indices do not make whole triangles", len(m.Indices))
	case len(m.VariantMaterials) > len(c.model.Variants):
		return fmt.Errorf("it has materials for %d variants, but the model has %d", len(m.VariantMaterials), len(c.model.Variants))
	}
	return cmp.Or(
		each("variant", m.VariantMaterials, nil, func(_ int, material *int) error {
			return checkIndex("material", *material, len(c.model.Materials))
		}),
		checkIndex("material", m.Material, len(c.model.Materials)),
		checkAttribute("positions", m.Positions, vertices),
		checkAttribute("normals", m.Normals, vertices),
		checkAttribute("tangents", m.Tangents, vertices),
		checkAttribute("UV set 0", m.UVs[0], vertices),
		checkAttribute("UV set 1", m.UVs[1], vertices),
		checkAttribute("colours", m.Colors, vertices),
		checkAttribute("tint shares", m.TintShares, vertices),
		checkInfluences(m),
		within("indices", CheckIndices(m.Indices, vertices)),
		each("target", m.Targets, nil, func(_ int, t *Target) error { return c.checkTarget(m, t) }),
	)
}

// checkAttribute passes an attribute that is absent.
func checkAttribute[V FloatArray](name string, elements []V, vertices int) error {
	if elements != nil && len(elements) != vertices {
		return fmt.Errorf("%s: there are %d for %d vertices", name, len(elements), vertices)
	}
	return within(name, CheckFinite(elements))
}

// CheckIndices names the first index that is past a mesh's vertices.
func CheckIndices(indices []uint32, vertices int) error {
	for i, index := range indices {
		if int64(index) >= int64(vertices) {
			return fmt.Errorf("element %d is vertex %d, but there are %d", i, index, vertices)
		}
	}
	return nil
}

func checkInfluences(m *Mesh) error {
	perVertex := m.Influences
	if perVertex < 0 || perVertex%4 != 0 {
		return fmt.Errorf("its vertices have %d influences each, which is not 0 or a multiple of 4", perVertex)
	}
	if needed := perVertex * len(m.Positions); len(m.Joints) != needed || len(m.Weights) != needed {
		return fmt.Errorf("it has %d joint indices and %d weights, where its vertices need %d", len(m.Joints), len(m.Weights), needed)
	}
	for first := 0; first < len(m.Weights); first += perVertex {
		sum := 0.0
		for _, weight := range m.Weights[first:][:perVertex] {
			if !(weight >= 0) {
				return fmt.Errorf("vertex %d has the weight %v", first/perVertex, weight)
			}
			sum += float64(weight)
		}
		if math.Abs(sum-1) > unitTolerance {
			return fmt.Errorf("the weights of vertex %d sum to %v, not 1", first/perVertex, float32(sum))
		}
	}
	return nil
}

func (c *meshChecker) checkTarget(m *Mesh, t *Target) error {
	if t.Normals != nil && m.Normals == nil || t.Tangents != nil && m.Tangents == nil {
		return errors.New("it offsets normals or tangents that the mesh lacks")
	}
	return cmp.Or(
		c.checkOffsets("positions", t.Positions, len(m.Positions)),
		c.checkOffsets("normals", t.Normals, len(m.Positions)),
		c.checkOffsets("tangents", t.Tangents, len(m.Positions)),
	)
}

func (c *meshChecker) checkOffsets(name string, offsets []mgl32.Vec3, vertices int) error {
	if len(offsets) == vertices {
		if c.offsets[&offsets[0]] == vertices {
			return nil
		}
		c.offsets[&offsets[0]] = vertices // if they fail, validation goes no further than this part
	}
	return checkAttribute(name, offsets, vertices)
}
