package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
	"github.com/throng/throng/internal/srgb"
)

const (
	// Sprites are drawn from the coarsest level within this share of the model's size, or else the finest with so few triangles.
	spriteLevelError, spriteTriangles = 1.0 / 48, 1500

	mostSurfaces    = 1 << 14 // these two are what a sprite's texel and a surface have bits for
	mostSpriteParts = 1 << 10
	mostPatches     = 8   // along a triangle's side
	mostTranslucent = 0.1 // the share of a model's area that may be; sprites dither it
)

// A spriteShape is the level of a model that its sprites are drawn from.
type spriteShape struct {
	vertices  []meshVertex
	bones     []uint16       // by vertex: the one that it follows most
	rest      []spriteVertex // by vertex, at the start of the first clip
	triangles []spriteTriangle
	surfaces  []layout.Texel
	opacities []float32 // by surface
	error     float32

	projected []simplify.Vec // kept between sprites only for its memory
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

// newSpriteShape returns nil for a model that light passes through, or that has no level that is coarse enough.
func newSpriteShape(m *Model, size float32) *spriteShape {
	level := 0
	for ; level < len(m.Levels); level++ {
		indices := 0
		for i := range m.Groups {
			indices += int(m.Groups[i].Ranges[level].Count)
		}
		if indices <= 3*spriteTriangles && (level+1 == len(m.Levels) || m.Levels[level+1].Error > spriteLevelError*size) {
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
	s.rest = m.placeVertices(s.vertices, []graph.Sample{{Weight: 1}})
	for patch := size / (2 * layout.SpriteSide); s.cut(m, patch) > mostSurfaces; {
		patch *= 1.25
	}
	if s.paint(m) > mostTranslucent {
		return nil
	}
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

// A finish is all that shading asks of a material at one place, with its colours in linear light.
type finish struct {
	base, specular, emissive                 mgl32.Vec3
	tintShare, roughness, occlusion, opacity float32
}

// paint makes the surfaces, and returns the share of their area that light passes through.
func (s *spriteShape) paint(m *Model) float32 {
	const across = 3 // places along a patch's side
	var translucent, whole float32
	for i := range s.triangles {
		t := &s.triangles[i]
		mesh, material := &m.Meshes[t.group.Mesh], &m.Asset.Materials[t.group.Material]
		corners := [3]uint32{s.vertices[t.corners[0]].index, s.vertices[t.corners[1]].index, s.vertices[t.corners[2]].index}
		places := make([][]finish, t.patches*(t.patches+1)/2)
		steps := float32(across * t.patches)
		for row := float32(0); row < steps; row++ {
			for column := float32(0); column+row < steps; column++ {
				u, v := (column+1.0/3)/steps, (row+1.0/3)/steps
				f := mesh.finishAt(m.Asset, material, corners, simplify.Weights{1 - u - v, u, v})
				if !t.group.Colors {
					f.tintShare = 1
				}
				patch := t.surfaceAt(u, v) - t.first
				places[patch] = append(places[patch], f)
			}
		}
		for _, patch := range places {
			f, area := meanFinish(patch), s.areaOf(t)/float32(len(places))
			if whole += area; material.IsGlass() || material.Alpha == asset.Blend && f.opacity > 0.1 && f.opacity < 0.9 {
				translucent += area
			}
			s.opacities = append(s.opacities, f.opacity*(1-material.Glass.Transmission))
			s.surfaces = append(s.surfaces, f.record(material, mesh.FirstPart+mesh.partOf(corners[0])))
		}
	}
	return translucent / max(whole, 1e-30)
}

// finishAt reads a material as forward.glsl does. A normal map is left out, since it is flat from afar.
func (m *Mesh) finishAt(model *asset.Model, material *asset.Material, corners [3]uint32, place simplify.Weights) finish {
	read := func(kind int, isColour bool) mgl32.Vec4 {
		use := &material.Maps[kind]
		if use.Image == asset.None {
			return mgl32.Vec4{1, 1, 1, 1}
		}
		texel := texelOf(model, use, m.uvAt(corners, use.UVSet, place))
		if isColour {
			return srgb.Linear(texel, texel).Vec4(float32(texel.A) / 255)
		}
		return mgl32.Vec4{float32(texel.R), float32(texel.G), float32(texel.B), float32(texel.A)}.Mul(1.0 / 255)
	}
	f := finish{opacity: 1, occlusion: 1 + (read(asset.OcclusionMap, false)[0]-1)*material.OcclusionStrength}
	var base mgl32.Vec4
	for i, corner := range corners {
		f.tintShare += m.Attributes[corner].TintShare * place[i]
		for k, stored := range m.Attributes[corner].Color {
			base[k] += float32(stored) / math.MaxUint16 * place[i] * material.BaseColor[k]
		}
	}
	colour, surface, emissive := read(asset.BaseColorMap, true), read(asset.MetallicRoughnessMap, material.Glossy), read(asset.EmissiveMap, true)
	for k := range f.base {
		f.base[k], f.emissive[k], f.specular[k] = base[k]*colour[k], material.Emissive[k]*emissive[k], material.Metallic*surface[2]
		if material.Glossy {
			f.specular[k] = material.Specular[k] * surface[k]
		}
	}
	if f.roughness = material.Roughness * surface[1]; material.Glossy {
		f.roughness = 1 - (1-material.Roughness)*surface[3]
	}
	switch alpha := base[3] * colour[3]; material.Coverage() {
	case asset.Mask:
		f.opacity = float32(layout.Flag(alpha >= material.AlphaCutoff))
	case asset.Blend:
		f.opacity = alpha
	case asset.Opaque:
	}
	return f
}

// meanFinish weighs places by how much of them shows.
func meanFinish(places []finish) (mean finish) {
	var shown float32
	for i := range places {
		shown += places[i].opacity
	}
	for i := range places {
		f := &places[i]
		k := f.opacity / max(shown, 1e-6)
		mean.base, mean.specular, mean.emissive = mean.base.Add(f.base.Mul(k)), mean.specular.Add(f.specular.Mul(k)), mean.emissive.Add(f.emissive.Mul(k))
		mean.tintShare, mean.roughness, mean.occlusion = mean.tintShare+k*f.tintShare, mean.roughness+k*f.roughness, mean.occlusion+k*f.occlusion
	}
	mean.opacity = shown / float32(len(places))
	return mean
}

// record packs a finish as impostor_shading.glsl reads it.
func (f *finish) record(material *asset.Material, part int) layout.Texel {
	const smoothest = 0.045 // as in the forward pass
	steps := func(x, most float32) uint32 { return uint32(mgl32.Clamp(x, 0, 1)*most + 0.5) }
	bytes := func(c mgl32.Vec3, last float32) uint32 {
		return steps(sqrt(c[0]), 255) | steps(sqrt(c[1]), 255)<<8 | steps(sqrt(c[2]), 255)<<16 | steps(last, 255)<<24
	}
	return layout.Texel{
		bytes(f.base, f.tintShare), bytes(f.specular, max(f.roughness, smoothest)), layout.Halves(f.emissive[0], f.emissive[1]),
		layout.Halves(f.emissive[2], 0) | uint32(part)<<16 | steps(f.occlusion, 15)<<26 |
			layout.SurfaceUnlit*layout.Flag(material.Unlit) | layout.SurfaceGlossy*layout.Flag(material.Glossy),
	}
}

// chooseProbes spreads vertices over what each bone moves, from the outermost inward.
func (s *spriteShape) chooseProbes(size float32) (probes []meshVertex) {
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
			taken[s.bones[i]], probes = append(taken[s.bones[i]], at), append(probes, s.vertices[i])
		}
	}
	return probes
}
