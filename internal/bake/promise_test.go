package bake

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/simplify"
)

// A posedModel is all of a model's vertices in one pose.
type posedModel struct {
	*Model
	at []simplify.Vec
}

// posedAs poses a bake by the rest pose of another model like its own.
func posedAs(m *Model, pose *asset.Model) posedModel {
	rest, f := posing.New(pose).Rest(), fitting{source: m.Asset}
	all := make([]uint32, len(m.Meshes[0].Vertices))
	for i := range all {
		all[i] = uint32(i)
	}
	return posedModel{m, f.place(m.Meshes[0].Mesh, m.bones.palette(rest, 1), rest, all)}
}

func atRest(t *testing.T, model *asset.Model) posedModel {
	t.Helper()
	m := baked(t, model)
	if len(m.Levels) < 2 {
		t.Fatal("it has no coarser levels")
	}
	return posedAs(m, model)
}

// partIndices lists the triangles that one part has at a level.
func (p posedModel) partIndices(level, part int) []uint32 {
	return slices.DeleteFunc(p.indicesOf(0, level), func(vertex uint32) bool { return p.Meshes[0].partOf(vertex) != part })
}

func (p posedModel) distance(point simplify.Vec, indices []uint32) float32 {
	nearest := float32(math.MaxFloat32)
	for t := range slices.Chunk(indices, 3) {
		nearest = min(nearest, simplify.DistanceSquared(&point, &p.at[t[0]], &p.at[t[1]], &p.at[t[2]]))
	}
	return sqrt(nearest)
}

// eachPlace visits ten places on each triangle.
func eachPlace(indices []uint32, visit func(corners [3]uint32, place simplify.Weights)) {
	for t := range slices.Chunk(indices, 3) {
		for i := range 4 {
			for k := range 4 - i {
				visit([3]uint32(t), simplify.Weights{float32(i) / 3, float32(k) / 3, float32(3-i-k) / 3})
			}
		}
	}
}

func (p posedModel) position(t [3]uint32, place simplify.Weights) simplify.Vec {
	return place.Of(p.at[t[0]], p.at[t[1]], p.at[t[2]])
}

// checkBothWays checks that a part's surface at each level, and its full one, lie near each other all over.
func (p posedModel) checkBothWays(t *testing.T, part int) {
	t.Helper()
	const betweenSamples = 1.25 // the error is measured at fewer places than here
	full := p.partIndices(0, part)
	for level := 1; level < len(p.Levels); level++ {
		coarse := p.partIndices(level, part)
		for name, pair := range map[string][2][]uint32{"lost": {full, coarse}, "added": {coarse, full}} {
			var furthest float32
			eachPlace(pair[0], func(corners [3]uint32, place simplify.Weights) {
				furthest = max(furthest, p.distance(p.position(corners, place), pair[1]))
			})
			if furthest > betweenSamples*p.Levels[level].Error+1e-5 {
				t.Errorf("level %d has an error of %v, but has %s surface %v away", level, p.Levels[level].Error, name, furthest)
			}
		}
	}
}

func TestARingIsNotFilledThoughSomethingLiesBehindIt(t *testing.T) {
	for name, ring := range map[string]func(u, v float64) mgl32.Vec3{
		"flat": func(u, v float64) mgl32.Vec3 {
			return vec((0.95+0.05*v)*math.Sin(2*math.Pi*u), (0.95+0.05*v)*math.Cos(2*math.Pi*u), 0.05)
		},
		"round": func(u, v float64) mgl32.Vec3 {
			sin, cos := math.Sincos(2 * math.Pi * v)
			return vec((1+0.02*cos)*math.Sin(2*math.Pi*u), (1+0.02*cos)*math.Cos(2*math.Pi*u), 0.05+0.02*sin)
		},
	} {
		t.Run(name, func(t *testing.T) { atRest(t, modelOf(1, sheet(32, 4, ring), sheet(4, 4, square))).checkBothWays(t, 0) })
	}
}

func TestALongThinStrapIsNotLost(t *testing.T) {
	// It joins two plates, and has no points between them.
	widths, heights := []float64{1, 1, 1, 0.01, 0.01, 1, 1, 1}, []float64{0, 0.3, 0.6, 1.5, 8.5, 9.4, 9.7, 10}
	atRest(t, modelOf(1, sheet(12, len(widths)-1, func(u, v float64) mgl32.Vec3 {
		row := int(math.Round(v * float64(len(widths)-1)))
		return vec(widths[row]*(u-0.5), heights[row]+1e-3*v, 0.5*math.Sin(9*u+float64(row))*(widths[row]-0.01))
	}))).checkBothWays(t, 0)
}

func TestNoPartStandsInForAnother(t *testing.T) {
	// Each scale is small and lies on the plate, but the scales may be shown without it.
	scales := new(asset.Mesh)
	for i := range 144 {
		join(scales, sheet(1, 1, func(u, v float64) mgl32.Vec3 {
			return square((float64(i%12)+0.9*u)/12, (float64(i/12)+0.9*v)/12).Add(vec(0, 0, 0.01))
		}))
	}
	atRest(t, modelOf(1, scales, sheet(2, 2, square))).checkBothWays(t, 0)
}

func TestAFlatPlateDoesNotShadeAsAPyramid(t *testing.T) {
	// The normals of its rim lean outward, as those of a bevel do.
	plate := sheet(20, 20, square)
	for i, p := range plate.Positions {
		if max(mgl32.Abs(p[0]), mgl32.Abs(p[1])) > 0.99 {
			plate.Normals[i] = mgl32.Vec3{p[0], p[1], 1}.Normalize()
		}
	}
	p := atRest(t, modelOf(1, plate))
	normal := func(vertex uint32) simplify.Vec {
		return vecOf(layout.DirectionOf(p.Meshes[0].Vertices[vertex].Normal))
	}
	for level := 1; level < len(p.Levels); level++ {
		eachPlace(p.indicesOf(0, level), func(corners [3]uint32, place simplify.Weights) {
			// The promise is a pixel, so this is how many pixels the place is inside the bevel.
			at := p.position(corners, place)
			pixels := (0.9 - max(mgl32.Abs(at.X-1), mgl32.Abs(at.Y))) / p.Levels[level].Error
			if lean := normalized(place.Of(normal(corners[0]), normal(corners[1]), normal(corners[2]))); pixels > 4 && lean.Z < 0.98 {
				t.Fatalf("at level %d, the normal is %v at %v pixels inside the plate", level, lean, pixels)
			}
		})
	}
}

func TestATextureDoesNotSlide(t *testing.T) { checkSliding(t, func(*asset.Model) {}) }

func TestAVariantsTextureDoesNotSlide(t *testing.T) {
	checkSliding(t, func(model *asset.Model) {
		model.Materials, model.Variants = append(model.Materials, model.Materials[0]), []string{"Crest"}
		model.Materials[0].Maps[asset.BaseColorMap].Image, model.Parts[0].Mesh.VariantMaterials = asset.None, []int{1}
	})
}

func TestASpecularColourCountsAsColour(t *testing.T) {
	model, texels := modelOf(1, sheet(1, 1, square)), image.NewNRGBA(image.Rect(0, 0, 2, 1))
	texels.SetNRGBA(1, 0, color.NRGBA{R: 255, G: 200, A: 255})
	gold := &model.Materials[0]
	gold.BaseColor, gold.Glossy, gold.Specular = mgl32.Vec4{3: 1}, true, mgl32.Vec3{1, 1, 1}
	model.Images, gold.Maps[asset.MetallicRoughnessMap].Image = []asset.Image{{Pixels: texels}}, 0
	mesh := &Mesh{Attributes: []layout.Attributes{{UVs: [2][2]float32{{0.25, 0.5}}}, {UVs: [2][2]float32{{0.75, 0.5}}}}}
	at := func(vertex uint32) colour { return mesh.colourAt(model, gold, [3]uint32{vertex}, simplify.Weights{1}) }
	if contrast := contrastOf(at(0), at(1)); contrast != 1 {
		t.Errorf("gold on black has a contrast of %v", contrast)
	}
}

// checkSliding simplifies a plate with uneven UVs, after a change to its model.
func checkSliding(t *testing.T, change func(*asset.Model)) {
	t.Helper()
	warp := func(x float32) float32 { return (x + 1) * (x + 1) / 4 }
	plate := sheet(24, 24, square)
	for i, p := range plate.Positions {
		plate.UVs[0][i] = mgl32.Vec2{warp(p[0])/2 + (p[0]+1)/4, (p[1] + 1) / 2}
	}
	model, checks := modelOf(1, plate), image.NewNRGBA(image.Rect(0, 0, 96, 96))
	for i := range 96 * 96 {
		// Its checks are smaller than the triangles, whose middles are all on white.
		grey := uint8(255 * layout.Flag(i/96%4 == 1 || i/96%4 == 2))
		checks.SetNRGBA(i%96, i/96, color.NRGBA{grey, grey, grey, 255})
	}
	model.Images, model.Materials[0].Maps[asset.BaseColorMap].Image = []asset.Image{{Pixels: checks}}, 0
	change(model)
	p := atRest(t, model)
	for level := 1; level < len(p.Levels); level++ {
		eachPlace(p.indicesOf(0, level), func(corners [3]uint32, place simplify.Weights) {
			x := p.position(corners, place).X - 1
			slide := (p.Meshes[0].uvAt(corners, 0, place)[0] - warp(x)/2 - (x+1)/4) / ((x+1)/4 + 0.25)
			if mgl32.Abs(slide) > 2*p.Levels[level].Error+0.002 {
				t.Fatalf("at level %d, whose error is %v, the texture has slid by %v", level, p.Levels[level].Error, slide)
			}
		})
	}
}

// arm is a tube with an elbow at its middle, turned by an angle about an axis.
func arm(degrees float32, axis mgl32.Vec3) *asset.Model {
	tube := sheet(8, 24, func(u, v float64) mgl32.Vec3 { return vec(1+2*v, 0.1*math.Cos(2*math.Pi*u), 0.1*math.Sin(2*math.Pi*u)) })
	for _, p := range tube.Positions {
		share := mgl32.Clamp((p[0]-2)*4+0.5, 0, 1)
		tube.Joints, tube.Weights = append(tube.Joints, 0, 1, 0, 0), append(tube.Weights, 1-share, share, 0, 0)
	}
	model := modelOf(2, tube)
	tube.Influences, model.Parts[0].Skin = 4, 0
	model.Skins = []asset.Skin{{Joints: []int{0, 1}, InverseBind: []mgl32.Mat4{mgl32.Translate3D(-1, 0, 0), mgl32.Translate3D(-2, 0, 0)}}}
	model.Joints[1].Rest.Rotation = mgl32.QuatRotate(mgl32.DegToRad(degrees), axis.Normalize())
	return model
}

func TestAnElbowThatNoClipBendsIsKept(t *testing.T) {
	idle := arm(0, mgl32.Vec3{1})
	idle.Clips = chain(2, turn(1, 3)).Clips
	for _, model := range []*asset.Model{arm(0, mgl32.Vec3{1}), idle} {
		m := baked(t, model)
		for _, axis := range []mgl32.Vec3{{0, 1, 0}, {0, 0, -1}, {0, 1, 1}} {
			posedAs(m, arm(110, axis)).checkBothWays(t, 0)
		}
	}
}

func TestMorphsThatNoClipRaisesAreKept(t *testing.T) {
	// There are more of them than poses, and neighbours overlap.
	const morphs = morphPoses + 4
	bumpy := func(raised int) *asset.Model {
		model := modelOf(1, sheet(32, 4, square))
		mesh := model.Parts[0].Mesh
		for i := range morphs {
			var target asset.Target
			for _, p := range mesh.Positions {
				target.Positions = append(target.Positions, mgl32.Vec3{0, 0, max(0.2-mgl32.Abs(p[0]+1-float32(i)/8), 0)})
			}
			mesh.Targets = append(mesh.Targets, target)
			model.Morphs = append(model.Morphs, asset.Morph{Rest: float32(layout.Flag(i == raised))})
		}
		return model
	}
	m := atRest(t, bumpy(asset.None)).Model
	for morph := range morphs {
		posedAs(m, bumpy(morph)).checkBothWays(t, 0)
	}
}

func TestASeamThatClosesOnlyToRoundingStaysClosed(t *testing.T) {
	half := func(side float64) *asset.Mesh {
		return sheet(12, 12, func(u, v float64) mgl32.Vec3 { return globe(1)((u+side)/2, v).Add(vec(2e-5*side, 0, 0)) })
	}
	p := atRest(t, modelOf(1, join(half(0), half(1))))
	for level := 1; level < len(p.Levels); level++ {
		open := map[[2]simplify.Vec]int{}
		for t := range slices.Chunk(p.indicesOf(0, level), 3) {
			for i := range t {
				a, b := p.at[t[i]], p.at[t[(i+1)%3]]
				open[[2]simplify.Vec{a, b}]++
				open[[2]simplify.Vec{b, a}]--
			}
		}
		for edge, count := range open {
			if count != 0 {
				t.Fatalf("level %d is open along %v", level, edge)
			}
		}
	}
}

// outermost returns how far from the first joint a ray leaves a convex part.
func (p posedModel) outermost(indices []uint32, direction simplify.Vec) (distance float32) {
	for t := range slices.Chunk(indices, 3) {
		centre := simplify.Vec{X: 1}
		a, b, c := p.at[t[0]].Sub(centre), p.at[t[1]].Sub(centre), p.at[t[2]].Sub(centre)
		if a.Cross(b).Dot(direction) >= 0 && b.Cross(c).Dot(direction) >= 0 && c.Cross(a).Dot(direction) >= 0 {
			normal := b.Sub(a).Cross(c.Sub(a))
			distance = max(distance, a.Dot(normal)/direction.Dot(normal))
		}
	}
	return distance
}

func TestAnInnerLayerStaysInside(t *testing.T) {
	// The inner globe is red, and is either a part of its own or a piece of the outer one's.
	outer, inner := func() *asset.Mesh { return sheet(40, 20, globe(1)) }, sheet(34, 19, globe(0.98))
	white, red := slices.Repeat([]mgl32.Vec4{{1, 1, 1, 1}}, len(outer().Positions)), slices.Repeat([]mgl32.Vec4{{1, 0, 0, 1}}, len(inner.Positions))
	for i := range inner.UVs[0] {
		inner.UVs[0][i][0] = -1 // marks its vertices, whose colours a level may correct
	}
	both := join(outer(), inner)
	inner.Colors, both.Colors = red, slices.Concat(white, red)
	directions := sheet(40, 30, func(u, v float64) mgl32.Vec3 { return globe(1)(u+0.003, 0.1+0.8*v) }).Positions
	for name, model := range map[string]*asset.Model{"part": modelOf(1, outer(), inner), "piece": modelOf(1, both)} {
		p := atRest(t, model)
		isRed := func(vertex uint32) bool { return p.Meshes[0].Attributes[vertex].UVs[0][0] < 0 }
		// Beyond this error the globe is under 8 pixels wide, and too few triangles are left to nest.
		for level := 1; level < len(p.Levels) && p.Levels[level].Error < 0.25; level++ {
			outside := slices.DeleteFunc(p.indicesOf(0, level), isRed)
			inside, showing := slices.DeleteFunc(p.indicesOf(0, level), func(vertex uint32) bool { return !isRed(vertex) }), 0
			for _, direction := range directions {
				showing += int(layout.Flag(p.outermost(inside, vecOf(direction)) > p.outermost(outside, vecOf(direction))))
			}
			if len(inside) == 0 || showing > len(directions)/25 {
				t.Errorf("at level %d, the inner %s shows in %d of %d directions", level, name, showing, len(directions))
			}
		}
	}
}

func TestAHugeMeshGetsLevels(t *testing.T) {
	p := atRest(t, modelOf(1, sheet(520, 250, globe(1))))
	if full, first := len(p.indicesOf(0, 0))/3, len(p.indicesOf(0, 1))/3; full <= 250_000 || first > full/4 || p.Levels[1].Error > 0.002 {
		t.Errorf("%d triangles came down to %d, with an error of %v", full, first, p.Levels[1].Error)
	}
	for level := 1; level < len(p.Levels); level++ {
		eachPlace(p.indicesOf(0, level), func(corners [3]uint32, place simplify.Weights) {
			at := p.position(corners, place).Sub(simplify.Vec{X: 1})
			if off := mgl32.Abs(sqrt(at.Dot(at)) - 1); off > 1.25*p.Levels[level].Error {
				t.Fatalf("level %d has an error of %v, but is %v off the globe", level, p.Levels[level].Error, off)
			}
		})
	}
}

// Merges leave uneven triangles, so they need far more than a perfect mesh does, unless points may leave the surface.
func TestALevelUsesItsErrorOnBothSidesOfTheSurface(t *testing.T) {
	p := atRest(t, modelOf(1, sheet(64, 32, globe(1))))
	for level := 1; level < len(p.Levels); level++ {
		// An equilateral triangle with its corners on a unit globe, and its middle e under it, has an area of 2.6 e.
		triangles, perfectInscribed := len(p.indicesOf(0, level))/3, 4*math.Pi/(2.6*float64(p.Levels[level].Error))
		if triangles > 100 && float64(triangles) > 1.15*perfectInscribed {
			t.Errorf("level %d has %d triangles, where a perfect mesh on the globe has %.0f", level, triangles, perfectInscribed)
		}
	}
}
