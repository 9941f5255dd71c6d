package fbx

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
)

// An instance is what nodes must have in common to share their meshes.
type instance struct {
	geometry  *object
	matrix    mgl64.Mat4
	metres    float64
	materials string // their indices
}

// A builtMesh is a geometry as the model holds it.
type builtMesh struct {
	meshes   []*asset.Mesh
	channels []shapeChannel
	skin     *skin // nil for a rigid mesh
}

func (r *reader) addParts() error {
	for i, n := range r.nodes {
		primitives := 0
		for _, g := range n.connected("Geometry", "") {
			switch g.kind {
			case "Mesh":
				r.Report("meshes", i, len(r.nodes))
				before := len(r.Model.Parts)
				if err := r.placeMesh(n, g, primitives); err != nil {
					return n.fault(err)
				}
				primitives += len(r.Model.Parts) - before
			case "Nurbs", "NurbsSurface", "TrimNurbsSurface", "Patch":
				r.Warn("%v is left out: convert NURBS and patches to polygons before exporting", n.object)
			}
		}
	}
	if len(r.Model.Parts) > 0 && !slices.ContainsFunc(r.Model.Parts, func(p asset.Part) bool { return !p.Hidden && len(p.Mesh.Indices) > 0 }) {
		r.Warn("nothing is drawn: every mesh is hidden, or has no polygons")
	}
	return nil
}

func (r *reader) placeMesh(n *node, g *object, firstPrimitive int) error {
	materials, err := r.materialsOf(n)
	if err != nil {
		return err
	}
	var indices []int
	for _, m := range materials {
		indices = append(indices, m.index)
	}
	use := instance{g, scaling(r.settings.lengths(n.metres)).Mul4(n.geometric()), n.metres, fmt.Sprint(indices)}
	built := r.shared[use]
	if built == nil {
		if built, err = r.buildMesh(use, materials); err != nil {
			return err
		}
		r.shared[use] = built
	}
	part := asset.Part{Joint: n.inner, Skin: asset.None, FirstMorph: len(r.Model.Morphs), Hidden: n.hidden}
	if err := r.addMorphs(n, built.channels); err != nil {
		return err
	}
	if built.skin != nil {
		if part.Skin, err = r.addSkin(n, built.skin); err != nil {
			return err
		}
	}
	for i, mesh := range built.meshes {
		if err := r.SpendPart(mesh); err != nil {
			return err
		}
		part.Primitive, part.Mesh = firstPrimitive+i, mesh
		r.Model.Parts = append(r.Model.Parts, part)
	}
	return nil
}

func (r *reader) buildMesh(use instance, materials []*material) (*builtMesh, error) {
	deformers, err := r.sourcesOf(use.geometry, "Deformer", "")
	if err != nil {
		return nil, err
	}
	g, err := r.readGeometry(use.geometry)
	if err != nil {
		return nil, err
	}
	place, built := newPlacement(use.matrix), new(builtMesh)
	primitives, err := r.makePrimitives(g, materials, &place)
	if err != nil {
		return nil, err
	}
	if built.skin, err = r.readSkin(g, deformers, primitives); err != nil {
		return nil, err
	}
	if built.channels, err = r.readShapes(g, deformers, primitives, &place); err != nil {
		return nil, err
	}
	for _, p := range primitives {
		built.meshes = append(built.meshes, p.Mesh)
	}
	return built, nil
}
