package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// readParts reads what the scene's nodes carry, in the file's order.
func (r *reader) readParts() error {
	for n := range r.doc.Nodes {
		if r.nodes[n].shown && r.doc.Nodes[n].Mesh != nil {
			r.Report("meshes", n, len(r.doc.Nodes))
			if err := r.placeMesh(n); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) placeMesh(n int) error {
	source := &r.doc.Nodes[n]
	m, err := lookup(r.doc.Meshes, source.Mesh, "mesh")
	if err != nil {
		return at("nodes", n, err)
	}
	shared, err := once(r, "mesh", *source.Mesh, func() (*sharedMesh, error) { return r.readMesh(m, *source.Mesh) })
	if err != nil {
		return err
	}
	weights := source.Weights
	if len(weights) == 0 {
		weights = m.Weights
	}
	if err := r.addMorphs(&r.nodes[n], shared.morphNames, weights); err != nil {
		return at("nodes", n, err)
	}
	instances, err := r.readInstances(n)
	if err != nil {
		return at("nodes", n, fmt.Errorf("EXT_mesh_gpu_instancing: %w", err))
	}
	for _, g := range shared.geometries {
		if instances != nil {
			if g.Mesh, err = r.repeat(g.Mesh, instances); err != nil {
				return at("nodes", n, fmt.Errorf("its %d instances: %w", len(instances), err))
			}
		}
		if err := r.addPart(n, g); err != nil {
			return at("nodes", n, err)
		}
	}
	return nil
}

// A sharedMesh is a mesh of the file, read once for all the nodes that show it.
type sharedMesh struct {
	geometries []geometry
	morphNames []string // one for each target
}

func (r *reader) readMesh(m *mesh, index integer) (*sharedMesh, error) {
	s, targets := new(sharedMesh), 0
	for i := range m.Primitives {
		p, place := &m.Primitives[i], fmt.Sprintf("meshes[%d].primitives[%d]", index, i)
		targets = max(targets, len(p.Targets))
		p.dropUnset()
		if p.Attributes["POSITION"] == nil {
			r.Warn("%s has no positions and is left out", place)
			continue
		}
		g, err := r.readPrimitive(p, place)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
		g.Name, g.primitive = m.Name, i
		s.geometries = append(s.geometries, g)
	}
	s.morphNames = make([]string, targets)
	copy(s.morphNames, r.targetNames(m))
	return s, nil
}

// targetNames finds morph names where exporters put them by convention.
func (r *reader) targetNames(m *mesh) []string {
	places := []jsonText{m.Extras}
	if len(m.Primitives) > 0 {
		places = append(places, m.Primitives[0].Extras)
	}
	for _, text := range places {
		var extras struct{ TargetNames []string }
		if text != nil && r.doc.binder.bind(text, &extras) == nil && extras.TargetNames != nil { // extras may hold anything
			return extras.TargetNames
		}
	}
	return nil
}

func (r *reader) addMorphs(placed *placedNode, names []string, weights []float32) error {
	if err := r.SpendMorphs(len(names)); err != nil {
		return err
	}
	placed.firstMorph, placed.morphs = len(r.Model.Morphs), len(names)
	for i, name := range names {
		morph := asset.Morph{Name: name, Joint: placed.joint}
		if i < len(weights) {
			morph.Rest = weights[i]
		}
		r.Model.Morphs = append(r.Model.Morphs, morph)
	}
	return nil
}

func (r *reader) addPart(n int, g geometry) error {
	if err := r.SpendPart(g.Mesh); err != nil {
		return err
	}
	placed := r.nodes[n]
	part := asset.Part{Joint: placed.joint, Primitive: g.primitive, Skin: asset.None, FirstMorph: placed.firstMorph, Mesh: g.Mesh}
	if ref := r.doc.Nodes[n].Skin; ref != nil && g.Influences > 0 {
		skin, err := once(r, "skin", *ref, func() (usedSkin, error) { return r.addSkin(*ref) })
		if err == nil && followsAny(g.Mesh, skin.faultyJoints) {
			err = skin.fault
		}
		if err != nil {
			return at("skins", *ref, err)
		}
		part.Skin = skin.index
		if joints := len(r.Model.Skins[part.Skin].Joints); g.lastJoint >= joints {
			return fmt.Errorf("primitive %d of its mesh uses joint %d, but skins[%d] has %d joints", g.primitive, g.lastJoint, *ref, joints)
		}
	}
	r.Model.Parts = append(r.Model.Parts, part)
	return nil
}

// A usedSkin is a skin that has been read.
type usedSkin struct {
	index int // in the model
	// These joints' inverse bind matrices were not finite, which is a fault only if a vertex follows one.
	faultyJoints map[uint16]bool
	fault        error
}

// addSkin reads a skin whose joints markNeeded has checked.
func (r *reader) addSkin(index integer) (usedSkin, error) {
	s, used := &r.doc.Skins[index], usedSkin{index: len(r.Model.Skins)}
	if err := r.SpendSkin(len(s.Joints)); err != nil {
		return used, err
	}
	out := asset.Skin{InverseBind: slices.Repeat([]mgl32.Mat4{mgl32.Ident4()}, len(s.Joints))}
	for _, n := range s.Joints {
		out.Joints = append(out.Joints, r.nodes[n].joint)
	}
	if s.InverseBindMatrices != nil {
		matrices, err := vectors[mgl32.Mat4](r, s.InverseBindMatrices, "MAT4")
		if err != nil {
			if used.fault = fmt.Errorf("inverseBindMatrices: %w", err); !isNotFinite(err) {
				return used, used.fault
			}
			r.Warn("skins[%d] has inverse bind matrices that are not finite, for joints that no vertex follows", index)
		}
		if len(matrices) < len(s.Joints) {
			return used, fmt.Errorf("it has %d joints but %d inverse bind matrices", len(s.Joints), len(matrices))
		}
		for i := range out.InverseBind {
			out.InverseBind[i] = affine(matrices[i])
		}
		used.faultyJoints = mendInverseBind(out.InverseBind)
	}
	r.Model.Skins = append(r.Model.Skins, out)
	return used, nil
}
