// Package asset holds a loaded model as plain, checked data.
//
// A reader fills a Model, and [Model.Validate] checks it once, so that nothing downstream has to check
// again. After that it is never changed. Package posing poses it, and package derive makes others from it.
package asset

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// None stands for an absent index.
const None = -1

// A Model is a scene of one file, with its clips.
type Model struct {
	Name       string
	Joints     []Joint // every node of the scene, parents before children
	Skins      []Skin
	Parts      []Part
	Morphs     []Morph
	Clips      []Clip
	Materials  []Material
	Variants   []string // the names of the material variants, as in KHR_materials_variants
	Images     []Image
	Properties []Property
	// DrawnProperties lists the Properties that materials, parts and lights refer to by a [Drawn].
	DrawnProperties []int
	Lights          []Light
	Warnings        []string
	// Hips is the joint that root motion acts on. When it is nil, each clip has its own.
	Hips *int
	// Humanoid has the joints that the file or the user gave for humanoid bones, by their names in VRM 1.
	// Package humanoid finds them where it is nil.
	Humanoid    map[string]int
	Expressions []Expression

	// Sources lists the loaded models that a derived one is made of, and is nil for a loaded one. Its parts,
	// materials and morphs are theirs, in this order, and its joints and clips begin with those of the first.
	// The materials and images of an added variant are in no source, and follow those that the model had then.
	Sources []*Model

	// Baked is where packages bake and posing note what they have made of the model.
	Baked sync.Map
}

// Loaded returns [Model.Sources], or the model itself if it is not derived.
func (m *Model) Loaded() []*Model {
	if m.Sources == nil {
		return []*Model{m}
	}
	return m.Sources
}

// ReleaseMatrices clears the Matrix of each joint that a clip moves, leaving its decomposed Rest.
// It is the last step in making a model.
func (m *Model) ReleaseMatrices() {
	for _, clip := range m.Clips {
		for _, c := range clip.Channels {
			if c.Path < MorphWeight {
				m.Joints[c.Target].Matrix = nil
			}
		}
	}
}

// A Transform scales, then rotates, then translates.
type Transform struct {
	Translation mgl32.Vec3
	Rotation    mgl32.Quat // of unit length
	Scale       mgl32.Vec3
}

// A Joint is any node of the scene.
type Joint struct {
	Name   string
	Node   int // its index in the file
	Parent int
	Rest   Transform
	// Matrix replaces Rest for a node whose matrix no Transform can express and which no clip moves.
	Matrix *mgl32.Mat4
}

// A Skin lists the joints that a mesh's vertices refer to.
type Skin struct {
	Joints      []int
	InverseBind []mgl32.Mat4 // one for each joint
}

// A Part is one primitive of a mesh on one node.
type Part struct {
	Joint      int   // the node that carries it
	Primitive  int   // its index in the file's mesh
	Skin       int   // None for a rigid part, which follows Joint
	FirstMorph int   // Mesh.Targets[i] is weighed by Model.Morphs[FirstMorph+i]
	Mesh       *Mesh // shared by the parts that use the same primitive
	Hidden     bool  // the file hides it: it is posed, but not drawn
	Visibility Visibility
}

// A Morph is one morph weight of one node.
type Morph struct {
	Name  string // empty when the file names no targets
	Joint int
	Rest  float32
}

// A Mesh is a primitive's vertices in the file's own order. Absent attributes are nil.
type Mesh struct {
	Name       string
	Positions  []mgl32.Vec3
	Normals    []mgl32.Vec3
	Tangents   []mgl32.Vec4
	UVs        [2][]mgl32.Vec2
	Colors     []mgl32.Vec4 // linear
	TintShares [][1]float32 // how much of a character's tint each vertex takes; nil is all of it
	// Influences is how many of Joints and Weights each vertex has: 0, or 4 for each set.
	Influences int
	Joints     []uint16  // indices in Skin.Joints, even where the weight is 0
	Weights    []float32 // each vertex's sum to 1
	Targets    []Target
	Indices    []uint32 // a triangle list; empty for points and lines, which are posed but not drawn
	Material   int      // always in range: a mesh with none gets glTF's default
	// VariantMaterials has the material under each of Model.Variants. It may stop short: see [Mesh.MaterialUnder].
	VariantMaterials []int
}

// MaterialUnder returns the mesh's material under one of Model.Variants, or its own under None.
func (m *Mesh) MaterialUnder(variant int) int {
	if variant == None || variant >= len(m.VariantMaterials) {
		return m.Material
	}
	return m.VariantMaterials[variant]
}

// A Target holds a morph's offsets, one for each vertex. Absent attributes are nil.
type Target struct {
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3
	Tangents  []mgl32.Vec3
}

// IsBelow tells whether a joint descends from another.
func (m *Model) IsBelow(joint, ancestor int) bool {
	for joint > ancestor { // parents come first
		if joint = m.Joints[joint].Parent; joint == ancestor {
			return true
		}
	}
	return false
}

// Owner returns the joint that a value belongs to, or None.
func (m *Model) Owner(path Path, target int) int {
	switch path {
	case MorphWeight:
		return m.Morphs[target].Joint
	case PropertyValue:
		return m.Properties[target].Joint
	}
	return target
}
