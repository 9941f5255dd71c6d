package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
)

const (
	// Sprites are drawn from the coarsest level within this share of the model's size, or else the finest with so few triangles.
	spriteLevelError, spriteTriangles = 1.0 / 48, 1500
	// Fewer than this save little, and a coarse level of something thin has the wrong area.
	fewSpriteTriangles = 400

	mostSurfaces    = 1 << 14 // these two are what a sprite's texel and a surface have bits for
	mostSpriteParts = 1 << 10
	// Textures are blurred as their mipmaps are where a mesh becomes an impostor, and a pixel is this share of the size.
	paintedPixel    = 1.0 / 7.5
	mostPatches     = 8   // along a triangle's side
	mostTranslucent = 0.1 // the share of a model's area that may be; sprites dither it
)

// A spriteShape is the level of a model that its sprites are drawn from.
type spriteShape struct {
	vertices  []meshVertex
	skin      []farProbe     // by vertex
	bones     []uint16       // by vertex: the one that it follows most
	rest      []spriteVertex // by vertex, at the start of the first clip
	triangles []spriteTriangle
	opacities []float32 // by surface
	error     float32
}

// A spriteTriangle is cut into patches by a grid over two of its corners' weights. Each patch is a surface.
type spriteTriangle struct {
	corners        [3]int32
	first, patches int32 // its first surface, and how many lie along a side
	twoSided, flat bool
	group          *GroupUse
}

// surfaceAt returns the surface at the given weights of the second and third corners.
func (t *spriteTriangle) surfaceAt(u, v float32) int32 {
	row := min(int32(v*float32(t.patches)), t.patches-1)
	return t.first + row*t.patches - row*(row-1)/2 + min(int32(u*float32(t.patches)), t.patches-1-row)
}

// newSpriteShape returns nil for a model that has no level that is coarse enough.
func newSpriteShape(m *Model, size float32) *spriteShape {
	level := 0
	for ; level < len(m.Levels); level++ {
		indices := 0
		for i := range m.Groups {
			indices += int(m.Groups[i].Ranges[level].Count)
		}
		if indices <= 3*fewSpriteTriangles || indices <= 3*spriteTriangles && (level+1 == len(m.Levels) || m.Levels[level+1].Error > spriteLevelError*size) {
			break
		}
	}
	if level == len(m.Levels) || len(m.Asset.Parts) > mostSpriteParts {
		return nil
	}
	s := &spriteShape{error: m.Levels[level].Error}
	if s.collect(m, level); len(s.triangles) == 0 {
		return nil
	}
	s.rest = poserOf(m).pose(graph.Sample{Weight: 1}).skinAll(s.skin)
	patch := size / (2 * layout.SpriteSide)
	for s.cut(m, patch) > mostSurfaces {
		patch *= 1.25
	}
	s.opacities = make([]float32, s.cut(m, patch))
	return s
}

// collect lists a level's triangles and their vertices, less the parts that the file hides.
func (s *spriteShape) collect(m *Model, level int) {
	numbers := map[meshVertex]int32{}
	for g := range m.Groups {
		group := &m.Groups[g]
		mesh := &m.Meshes[group.Mesh]
		for _, run := range group.Runs {
			if m.Asset.Parts[run.Part].Hidden {
				continue
			}
			for indices := range slices.Chunk(mesh.Indices[run.Ranges[level].First:][:run.Ranges[level].Count], 3) {
				t := spriteTriangle{twoSided: m.Asset.Materials[group.Material].DoubleSided, flat: group.Flat, group: group}
				for i, index := range indices {
					v := meshVertex{group.Mesh, index}
					if _, known := numbers[v]; !known {
						numbers[v], s.vertices = int32(len(s.vertices)), append(s.vertices, v)
						s.skin = append(s.skin, m.probeOf(v))
						s.bones = append(s.bones, m.Bone(group.Mesh, uint16(mesh.Vertices[index].Influences[0])))
					}
					t.corners[i] = numbers[v]
				}
				s.triangles = append(s.triangles, t)
			}
		}
	}
}

func (s *spriteShape) areaOf(t *spriteTriangle) float32 {
	a := s.rest[t.corners[0]].position
	return lengthOf(s.rest[t.corners[1]].position.Sub(a).Cross(s.rest[t.corners[2]].position.Sub(a))) / 2
}

// cut gives triangles patches of about a size, and returns how many that makes.
func (s *spriteShape) cut(m *Model, patch float32) (count int32) {
	for i := range s.triangles {
		t := &s.triangles[i]
		if t.first, t.patches = count, 1; t.group.Colors || isTextured(&m.Asset.Materials[t.group.Material]) {
			t.patches = min(max(int32(math.Ceil(float64(sqrt(2*s.areaOf(t))/patch))), 1), mostPatches)
		}
		count += t.patches * (t.patches + 1) / 2
	}
	return count
}

// chooseProbes spreads vertices over what each bone moves, from the outermost inward.
func (s *spriteShape) chooseProbes(size float32) (probes []farProbe) {
	var centre simplify.Vec
	order := make([]int, len(s.rest))
	for i, v := range s.rest {
		order[i], centre = i, along(centre, v.position, 1/float32(len(s.rest)))
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(lengthOf(s.rest[b].position.Sub(centre)), lengthOf(s.rest[a].position.Sub(centre)))
	})
	const spacing = 1.0 / 8 // of the model's size
	taken := map[uint16][]simplify.Vec{}
	for _, i := range order {
		at := s.rest[i].position
		if !slices.ContainsFunc(taken[s.bones[i]], func(other simplify.Vec) bool { return lengthOf(other.Sub(at)) < spacing*size }) {
			taken[s.bones[i]], probes = append(taken[s.bones[i]], at), append(probes, s.skin[i])
		}
	}
	return probes
}
