package scene

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/internal/srgb"
)

// A Mesh is triangles made in code, for [NewModel]. Only Positions is needed.
type Mesh struct {
	// Name is that of the mesh's part, of its joint and of its material.
	Name      string
	Positions []mgl32.Vec3
	// Indices has three of Positions for each triangle, anticlockwise as seen from its front.
	// With none, each three positions in turn make a triangle.
	Indices []uint32
	// Normals has one for each position, of any length but 0. With none, each triangle is shaded flat.
	Normals []mgl32.Vec3
	// Colors has one for each position, which multiplies the material's. They are sRGB, and alpha is ignored.
	Colors   []color.NRGBA
	Material Material
	// NoTint keeps the mesh in its own colours, whatever the tint of its character or prop.
	NoTint bool
	// Joint names a joint to hang the mesh under, in whose space the positions then are. So [Model.WithMeshes]
	// puts a sword in every hand of a crowd, with no riders.
	Joint string
}

// A Material is the opaque surface of a [Mesh]. The zero value is matt white.
type Material struct {
	Color color.NRGBA // sRGB; alpha is ignored
	// Gloss goes from 0, matt, to 1, a mirror. It is 1 less glTF's roughness.
	Gloss float32
	// Metallic goes from 0 to 1.
	Metallic    float32
	DoubleSided bool // the backs of triangles show too
	Unlit       bool // it shows in its own colours, whatever the light
}

// NewModel makes a model with no clips out of meshes, such as a terrain or a house. Each mesh is a rigid
// part on a joint of its own. They are checked as a file's are, and copied.
func NewModel(name string, meshes ...Mesh) (*Model, error) {
	data := &asset.Model{Name: cmp.Or(name, "model")}
	model, err := assemble(data, meshes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", data.Name, err)
	}
	return model, nil
}

func assemble(data *asset.Model, meshes []Mesh) (*Model, error) {
	if len(meshes) == 0 {
		return nil, errors.New("a model needs a mesh")
	}
	var vertices int64
	for i := range meshes {
		vertices += int64(len(meshes[i].Positions))
	}
	if err := asset.CheckSceneVertices(vertices); err != nil {
		return nil, err
	}
	parents := map[string]int{"": asset.None}
	for i := range meshes {
		source := &meshes[i]
		if err := source.check(); err != nil {
			return nil, fmt.Errorf("part %d (%.80q): %w", i, source.Name, err)
		}
		rest := asset.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
		addJoint := func(name string, parent int) int {
			data.Joints = append(data.Joints, asset.Joint{Name: name, Node: len(data.Joints), Parent: parent, Rest: rest})
			return len(data.Joints) - 1
		}
		parent, known := parents[source.Joint]
		if !known {
			parent = addJoint(source.Joint, asset.None)
			parents[source.Joint] = parent
		}
		data.Materials = append(data.Materials, source.Material.data(source.Name))
		data.Parts = append(data.Parts, asset.Part{Joint: addJoint(source.Name, parent), Skin: asset.None, Mesh: source.data(i)})
	}
	if err := data.Validate(); err != nil {
		return nil, err
	}
	return newModel(data)
}

// check finds the faults that a file's reader would mend or refuse before validation.
func (m *Mesh) check() error {
	inRange := func(x float32) bool { return x >= 0 && x <= 1 }
	switch zero := slices.Index(m.Normals, mgl32.Vec3{}); {
	case len(m.Indices) == 0 && len(m.Positions)%3 != 0:
		return fmt.Errorf("it has no indices, and its %d positions do not make whole triangles", len(m.Positions))
	case zero >= 0:
		return fmt.Errorf("normal %d has no length; leave Normals out for flat shading", zero)
	case !inRange(m.Material.Gloss) || !inRange(m.Material.Metallic):
		return fmt.Errorf("its material has Gloss %v and Metallic %v, which must be from 0 to 1", m.Material.Gloss, m.Material.Metallic)
	}
	if err := asset.CheckFinite(m.Normals); err != nil {
		return fmt.Errorf("normals: %w", err)
	}
	return nil
}

func (m *Mesh) data(material int) *asset.Mesh {
	mesh := &asset.Mesh{Name: m.Name, Positions: slices.Clone(m.Positions), Indices: slices.Clone(m.Indices), Material: material}
	if len(m.Indices) == 0 {
		for i := range m.Positions {
			mesh.Indices = append(mesh.Indices, uint32(i))
		}
	}
	if m.NoTint {
		mesh.TintShares = make([][1]float32, len(m.Positions))
	}
	for _, normal := range m.Normals {
		mesh.Normals = append(mesh.Normals, precision.Narrow3(precision.Widen3(normal).Normalize()))
	}
	for _, c := range m.Colors {
		mesh.Colors = append(mesh.Colors, srgb.Linear(c, color.NRGBA{}).Vec4(1))
	}
	return mesh
}

func (m *Material) data(name string) asset.Material {
	material := asset.Material{
		Name: name, BaseColor: srgb.Linear(m.Color, srgb.White()).Vec4(1), Roughness: 1 - m.Gloss, Metallic: m.Metallic,
		NormalScale: 1, OcclusionStrength: 1, DoubleSided: m.DoubleSided, Unlit: m.Unlit,
	}
	for i := range material.Maps {
		material.Maps[i] = reading.NoMap()
	}
	return material
}

// Indices returns a copy of each primitive's triangles, in the order of [Model.Primitives]. A triangle is
// three indices in the positions that [Model.Vertices] gives. Points and lines have none.
func (m *Model) Indices() [][]uint32 {
	parts := hidden.Of(m).Parts
	indices := make([][]uint32, len(parts))
	for i := range parts {
		indices[i] = slices.Clone(parts[i].Mesh.Indices)
	}
	return indices
}
