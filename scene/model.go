package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/suggest"
)

// modelData lets Throng's own packages reach a model's data, through asset.Of.
type modelData = asset.Ref

// A Model is a loaded file. It never changes, and is safe to share between goroutines.
type Model struct {
	modelData
	lo, hi mgl32.Vec3
}

func newModel(data *asset.Model) (*Model, error) {
	lo, hi := data.Rest().Bounds()
	for _, extent := range hi.Sub(lo) {
		if math.IsNaN(float64(extent)) || math.IsInf(float64(extent), 0) {
			return nil, errors.New("its transforms put vertices beyond the range of a 32-bit float")
		}
	}
	return &Model{asset.NewRef(data), lo, hi}, nil
}

// derive returns a model of the same shape, whose data may be added to before anyone else sees it.
func (m *Model) derive() *Model { return &Model{asset.NewRef(asset.Of(m).Derive()), m.lo, m.hi} }

// Name returns the name of the model's file, without its folder, unless [LoadOptions] gave another.
func (m *Model) Name() string { return asset.Of(m).Name }

// Rig describes the model's clips and joints. Every node of the scene is a joint.
func (m *Model) Rig() graph.Rig { return asset.Of(m).Rig() }

// Warnings lists what was left out or mended in loading, one line each.
func (m *Model) Warnings() []string { return slices.Clone(asset.Of(m).Warnings) }

// Bounds returns the corners of the box around the rest pose. Both are zero for a file with no mesh.
func (m *Model) Bounds() (lo, hi mgl32.Vec3) { return m.lo, m.hi }

// A MeshInfo describes one primitive of a mesh on one node.
type MeshInfo struct {
	Name      string // the mesh's
	Node      int    // the node's index in the file
	Index     int    // the primitive's index in its mesh
	Material  string
	Vertices  int
	Triangles int
	Morphs    int
	Skinned   bool
}

// Meshes describes the model's primitives, by node and then by index.
func (m *Model) Meshes() []MeshInfo {
	data := asset.Of(m)
	meshes := make([]MeshInfo, len(data.Parts))
	for i, part := range data.Parts {
		meshes[i] = MeshInfo{
			Name:      part.Mesh.Name,
			Node:      data.Joints[part.Joint].Node,
			Index:     part.Primitive,
			Material:  data.Materials[part.Mesh.Material].Name,
			Vertices:  len(part.Mesh.Positions),
			Triangles: len(part.Mesh.Indices) / 3,
			Morphs:    len(part.Mesh.Targets),
			Skinned:   part.Skin != asset.None,
		}
	}
	return meshes
}

// A MorphInfo describes one morph target of one node.
type MorphInfo struct {
	Name   string  // empty when the file names no targets
	Joint  int     // the node, as an index in the joints of [Model.Rig]
	Weight float32 // at rest
}

// Morphs describes the model's morph targets.
func (m *Model) Morphs() []MorphInfo {
	morphs := make([]MorphInfo, len(asset.Of(m).Morphs))
	for i, morph := range asset.Of(m).Morphs {
		morphs[i] = MorphInfo{Name: morph.Name, Joint: morph.Joint, Weight: morph.Rest}
	}
	return morphs
}

// SkinJoints returns the joints that skins use, as rising indices in the joints of [Model.Rig].
func (m *Model) SkinJoints() []int {
	var joints []int
	for _, skin := range asset.Of(m).Skins {
		joints = append(joints, skin.Joints...)
	}
	slices.Sort(joints)
	return slices.Compact(joints)
}

// FindClip returns the first clip with exactly the given name, else the only one with that name in
// any letter case, else the clip of that number, counted from 0. As names repeat across files, a
// borrowed clip also answers to its file and name, as in "run.glb:mixamo.com".
func (m *Model) FindClip(nameOrNumber string) (graph.ClipID, error) {
	clips := asset.Of(m).Clips
	var alike []int
	for i, clip := range clips {
		full := clip.Name
		if clip.File != "" {
			full = clip.File + ":" + clip.Name
		}
		if clip.Name == nameOrNumber || full == nameOrNumber {
			return graph.ClipID(i), nil
		}
		if strings.EqualFold(clip.Name, nameOrNumber) || strings.EqualFold(full, nameOrNumber) {
			alike = append(alike, i)
		}
	}
	if len(alike) == 1 {
		return graph.ClipID(alike[0]), nil
	}
	if len(alike) > 1 {
		return 0, fmt.Errorf("%s: %q could be clip %d, %q, or clip %d, %q: give the exact name or the number",
			m.Name(), nameOrNumber, alike[0], clips[alike[0]].Name, alike[1], clips[alike[1]].Name)
	}
	if number, err := strconv.Atoi(nameOrNumber); err == nil && number >= 0 && number < len(clips) {
		return graph.ClipID(number), nil
	}
	return 0, fmt.Errorf("%s has no clip %q: %s", m.Name(), nameOrNumber, clipHint(nameOrNumber, clips))
}

func clipHint(wanted string, clips []asset.Clip) string {
	if len(clips) == 0 {
		return "it has no clips at all"
	}
	var names []string
	for _, clip := range clips {
		if clip.Name != "" {
			names = append(names, clip.Name)
		}
	}
	hint := fmt.Sprintf("its clips are numbered 0 to %d", len(clips)-1)
	if _, err := strconv.Atoi(wanted); err == nil || len(names) == 0 {
		return hint
	}
	if near, ok := suggest.Nearest(wanted, names); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	const shown = 6
	return fmt.Sprintf("%s, with names such as %.60q", hint, names[:min(len(names), shown)])
}

// A Primitive is the posed vertices of one primitive of a mesh on one node.
type Primitive struct {
	Node      int          // the node's index in the file
	Index     int          // the primitive's index in its mesh
	Positions []mgl32.Vec3 // in the model's space, and the file's own order
}

// Vertices poses the model on the CPU, exactly as glTF defines it, and returns its primitives in
// the order of [Model.Meshes]. It is meant for tools and tests: it allocates, and costs time for
// every vertex. A pose that does not fit the model is an error.
func (m *Model) Vertices(pose graph.Pose) ([]Primitive, error) {
	data := asset.Of(m)
	posture, err := data.Pose(pose)
	if err != nil {
		return nil, fmt.Errorf("posing %s: %w", data.Name, err)
	}
	primitives := make([]Primitive, len(data.Parts))
	for i, positions := range posture.Vertices() {
		part := data.Parts[i]
		primitives[i] = Primitive{Node: data.Joints[part.Joint].Node, Index: part.Primitive, Positions: positions}
	}
	return primitives, nil
}

// WithClips returns a model that shares this one's data, and has the others' clips after its own.
//
// Clips bind to joints by name. Where exact names fail, a namespace such as "mixamorig:" or
// "Armature|" is ignored. A node's morph weights bind by target name, or by index when the two
// nodes have no such name in common. Channels that find nothing are left out, but a model none of
// whose channels binds is an error.
func (m *Model) WithClips(from ...*Model) (*Model, error) {
	data := asset.Of(m)
	for _, lender := range from {
		var err error
		if data, err = data.Borrow(asset.Of(lender)); err != nil {
			return nil, fmt.Errorf("%s cannot borrow clips from %s: %w", m.Name(), lender.Name(), err)
		}
	}
	return newModel(data)
}
