package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
)

// Geometry is the meshes that a model is made of. A skinned character is their vertices, one mesh after another.
type Geometry struct {
	Meshes []MeshUse
	Levels []Level // finest first
	Groups []GroupUse
	// BoneMap gives the model's bone for each bone of each mesh but the first, whose numbers are the model's.
	BoneMap []uint32
	// Tangents tells whether any of the meshes has tangents.
	Tangents bool
	// DetailRadius is how far the clips themselves reach from the centre of the model's bounds. A level
	// is chosen for a vertex that much nearer than the centre.
	DetailRadius float32
}

// A MeshUse is a mesh as part of one model.
type MeshUse struct {
	*Mesh
	FirstPart  int    // in the model's parts
	FirstMorph int    // in the model's morphs
	FirstBone  int    // in Geometry.BoneMap
	Spans      []Span // by the model's level

	firstMaterial int // in the model's materials
}

// A Span is a mesh's vertices at one of a model's levels.
type Span struct {
	VertexRange
	Before uint32 // how many vertices the meshes before it have at that level
}

// A Level is one level of detail. It takes one level from each mesh.
type Level struct {
	VertexCount uint32
	Error       float32 // how far its surface may be from the full one, in model units
}

// A GroupUse is a mesh's group as part of one model. Its material, parts and levels go by the model's numbers.
type GroupUse struct {
	Group
	Mesh  int // in Geometry.Meshes
	Index int // in that mesh's groups
}

// FileOrder gives, for each vertex of one of the asset's parts, its place in a character at full detail.
func (g *Geometry) FileOrder(part int) []uint32 {
	mesh := g.Meshes
	for ; part >= len(mesh[0].fileOrder); mesh = mesh[1:] {
		part -= len(mesh[0].fileOrder)
	}
	order := slices.Clone(mesh[0].fileOrder[part])
	for i := range order {
		order[i] += mesh[0].Spans[0].Before
	}
	return order
}

// Bone returns the model's number for one of a mesh's bones.
func (g *Geometry) Bone(mesh int, bone uint16) uint16 {
	if mesh == 0 {
		return bone
	}
	return uint16(g.BoneMap[g.Meshes[mesh].FirstBone+int(bone)])
}

func (m *Model) bakeGeometry(rest posing.Posture, options Options) (err error) {
	var fits []fit
	parts, firstMorph, bounds := m.Asset.Parts, 0, mgl32.Vec4(m.Bounds(0))
	for i, source := range m.Asset.Loaded() {
		f := fitting{model: m, source: source, bones: m.bones, firstMorph: firstMorph, rest: rest, bounds: bounds, isBody: i == 0}
		if len(source.Parts) < len(m.Asset.Parts) {
			if f.bones, err = findBones(m.Asset, parts[:len(source.Parts)]); err != nil {
				return err
			}
		}
		mesh, fit := f.findMesh(options)
		m.Meshes, fits = append(m.Meshes, MeshUse{Mesh: mesh, FirstPart: len(m.Asset.Parts) - len(parts), FirstMorph: firstMorph, FirstBone: len(m.BoneMap)}), append(fits, fit)
		if len(source.Parts) > 0 { // the materials of added variants may lie between two files'
			m.Meshes[i].firstMaterial = parts[0].Mesh.Material - source.Parts[0].Mesh.Material
		}
		for k := 0; i > 0 && k < len(f.bones.list); k++ {
			m.BoneMap = append(m.BoneMap, uint32(m.bones.numbers[f.bones.list[k]]))
		}
		if m.Tangents = m.Tangents || mesh.Tangents; len(fit.errors) > 1 {
			m.DetailRadius = max(m.DetailRadius, min(fit.centre.Sub(bounds.Vec3()).Len()+fit.radius, bounds[3]))
		}
		parts, firstMorph = parts[len(source.Parts):], firstMorph+len(source.Morphs)
	}
	m.combineLevels(fits)
	return nil
}

// combineLevels gives the model its levels. At each, every mesh is as coarse as that level's error allows.
func (g *Geometry) combineLevels(fits []fit) {
	for _, step := range g.chooseSteps(fits) {
		g.Levels = append(g.Levels, Level{Error: step.error})
	}
	for i := range g.Meshes {
		mesh, firstGroup := &g.Meshes[i], len(g.Groups)
		for index, group := range mesh.Groups {
			group.Material += mesh.firstMaterial
			g.Groups = append(g.Groups, GroupUse{group, i, index})
		}
		ownLevels := make([]int, len(g.Levels))
		for level := range g.Levels {
			own := 0
			for level > 0 && own+1 < len(mesh.Levels) && fits[i].errors[own+1] <= g.Levels[level].Error {
				own++
			}
			mesh.Spans = append(mesh.Spans, Span{mesh.Levels[own], g.Levels[level].VertexCount})
			g.Levels[level].VertexCount += mesh.Levels[own].VertexCount
			ownLevels[level] = own
		}
		for index := range mesh.Groups {
			g.Groups[firstGroup+index].renumber(mesh.FirstPart, ownLevels)
		}
	}
}

// renumber turns a mesh's parts and levels into the model's, given the mesh's level for each of the model's.
func (g *GroupUse) renumber(firstPart int, ownLevels []int) {
	g.Ranges, g.Runs = pick(g.Ranges, ownLevels), slices.Clone(g.Runs)
	for i, run := range g.Runs {
		g.Runs[i] = Run{firstPart + run.Part, pick(run.Ranges, ownLevels), pick(run.Vertices, ownLevels)}
	}
}

func pick[T any](from []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = from[index]
	}
	return picked
}

// A step is an error at which one of the meshes can become coarser.
type step struct {
	error     float32
	triangles int // of all the meshes, from that error on
}

// chooseSteps returns the full detail, and then those steps that save the most.
func (g *Geometry) chooseSteps(fits []fit) []step {
	steps := []step{{}}
	for i, mesh := range g.Meshes {
		steps[0].triangles += mesh.triangles(0)
		for level := 1; level < len(mesh.Levels); level++ {
			steps = append(steps, step{fits[i].errors[level], mesh.triangles(level) - mesh.triangles(level-1)})
		}
	}
	slices.SortStableFunc(steps[1:], func(a, b step) int { return cmp.Compare(a.error, b.error) })
	for i := 1; i < len(steps); i++ {
		steps[i].triangles += steps[i-1].triangles
	}
	// A step is worth the share of triangles that it saves, times the range of distances that it serves.
	worth := func(i int) float64 {
		if steps[i].error == steps[i+1].error {
			return 0
		}
		return math.Log(float64(steps[i-1].triangles)/float64(steps[i].triangles)) * math.Log(float64(steps[i+1].error/steps[i].error))
	}
	// Each level costs draws, so meshes that are combined do not fill the list with steps that hardly count.
	const negligible = 0.02
	for len(steps) > 2 {
		least := 1
		for i := 2; i+1 < len(steps); i++ {
			if worth(i) < worth(least) {
				least = i
			}
		}
		if len(steps) <= layout.MaxLevels && (len(g.Meshes) == 1 || worth(least) > negligible) {
			break
		}
		steps = slices.Delete(steps, least, least+1)
	}
	return steps
}
