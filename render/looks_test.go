package render_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/srgb"
	"github.com/throng/throng/internal/vulkan"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

func rgb(r, g, b uint8) color.NRGBA { return color.NRGBA{R: r, G: g, B: b, A: 255} }

// strips is a white, unlit card that is cut into upright parts named "0", "1" and so on, from the left.
// The variant "green" gives them all another material, and "veil" a white one that is half clear.
func strips(count int) *scene.Model {
	bin := must(binary.Append(nil, binary.LittleEndian, []float32{0, -1, 0, 1, -1, 0, 0, 1, 0, 1, 1, 0}))
	var nodes list
	for i := range count {
		width := 2 / float32(count)
		nodes = append(nodes, object{"name": fmt.Sprint(i), "mesh": 0, "translation": list{float32(i)*width - 1, 0, 0}, "scale": list{width, 1, 1}})
	}
	variants := func(value object) object { return object{"KHR_materials_variants": value} }
	mappings := list{object{"material": 1, "variants": list{0}}, object{"material": 2, "variants": list{1}}}
	return must(scene.Decode(must(json.Marshal(object{
		"asset": object{"version": "2.0"}, "nodes": nodes,
		"extensions": variants(object{"variants": list{object{"name": "green"}, object{"name": "veil"}}}),
		"meshes": list{object{"primitives": list{
			object{"attributes": object{"POSITION": 0}, "mode": 5, "material": 0, "extensions": variants(object{"mappings": mappings})},
		}}},
		"materials": list{
			unlit(nil, nil), unlit(object{"baseColorFactor": list{0, 1, 0, 1}}, nil),
			unlit(object{"baseColorFactor": list{1, 1, 1, 0.5}}, object{"alphaMode": "BLEND"}),
		},
		"accessors":   list{object{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}},
		"bufferViews": list{object{"buffer": 0, "byteLength": len(bin)}},
		"buffers":     list{object{"byteLength": len(bin), "uri": dataURI(bin)}},
	})), scene.LoadOptions{}))
}

// stacked is a crowd that fills a studio's picture in rows, the first on top.
func stacked(model *scene.Model, rows int) *scene.Crowd {
	crowd := crowdOf(model)
	for row := range rows {
		height := 1 / float32(rows)
		must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(0, 1-height*float32(2*row+1), 0).Mul4(mgl32.Scale3D(1, height, 1))}))
	}
	return crowd
}

func setLook(t *testing.T, crowd *scene.Crowd, slot int, look scene.Look) {
	t.Helper()
	character, _ := crowd.At(slot)
	check(t, crowd.SetLook(character, look))
}

func wearing(model *scene.Model, options scene.OutfitOptions) scene.Look {
	return scene.Look{Outfit: must(model.NewOutfit(options))}
}

func hiding(model *scene.Model, parts ...string) scene.Look {
	return wearing(model, scene.OutfitOptions{Hide: parts})
}

// pixelsOf counts the pixels of one colour.
func pixelsOf(picture *image.RGBA, want color.NRGBA) (count int) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if apart(picture.RGBAAt(x, y), color.RGBA(want)) <= 3 {
				count++
			}
		}
	}
	return count
}

func TestEachCharacterShowsItsOwnPartsColoursAndMaterials(t *testing.T) {
	device, model := gputest.Open(t), strips(4)
	crowd := stacked(model, 4)
	setLook(t, crowd, 1, wearing(model, scene.OutfitOptions{Hide: []string{"1", "2"}, Colors: map[string]color.NRGBA{"3": rgb(200, 100, 0)}}))
	setLook(t, crowd, 2, wearing(model, scene.OutfitOptions{Hide: []string{"2"}, Variants: []string{"green"}, Colors: map[string]color.NRGBA{"0": grey(128)}}))
	glowing := wearing(model, scene.OutfitOptions{Hide: []string{"0"}, Colors: map[string]color.NRGBA{"1": grey(0), "2": rgb(0, 90, 0), "3": grey(0)}})
	glowing.Glow, glowing.GlowColor = 0.5, rgb(255, 0, 0)
	setLook(t, crowd, 3, glowing)
	s := studio(crowd)
	white, green, none := grey(255), rgb(0, 255, 0), s.Background
	want := [4][4]color.NRGBA{
		{white, white, white, white},
		{white, none, none, rgb(200, 100, 0)},
		{rgb(0, 128, 0), green, none, green},
		{none, rgb(188, 0, 0), rgb(188, 90, 0), rgb(188, 0, 0)},
	}
	const character = 16 * 16 // bytes, when skinned
	for budget, skinnedParts := range map[int]int{0: 12, 2 * character: 6, 1: 0} {
		options := bare()
		options.SkinBudget = budget
		offscreen := newOffscreen(t, device, side, options)
		picture := shoot(t, offscreen, s)
		for row := range want {
			for part, colour := range want[row] {
				expect(t, fmt.Sprint("with a budget of ", budget), picture, 16*part+8, 16*row+8, colour)
			}
		}
		if stats := offscreen.Stats(); stats.Triangles != 2*12 || stats.SkinnedVertices != 4*skinnedParts {
			t.Errorf("with a budget of %d, %d triangles were drawn and %d vertices skinned, want 24 and %d", budget, stats.Triangles, stats.SkinnedVertices, 4*skinnedParts)
		}
	}
}

func TestAVariantMayBeBlendedAndMayFade(t *testing.T) {
	model := strips(1)
	crowd, veiled := stacked(model, 4), wearing(model, scene.OutfitOptions{Variants: []string{"veil"}})
	setLook(t, crowd, 1, veiled)
	veiled.Fade = 0.5
	setLook(t, crowd, 2, veiled)
	s := studio(crowd)
	s.Background = grey(0)
	picture := shoot(t, newOffscreen(t, gputest.Open(t), side, bare()), s)
	for row, want := range []uint8{255, 188, 137, 255} {
		expect(t, "a veil", picture, middle, 16*row+8, grey(want))
	}
}

func TestAFadeLeavesOutItsShareOfPixels(t *testing.T) {
	crowd, offscreen := stacked(strips(2), 1), newOffscreen(t, gputest.Open(t), side, bare())
	for _, fade := range []float32{0, 0.125, 0.5, 0.75, 1, 0} {
		setLook(t, crowd, 0, scene.Look{Fade: fade})
		if got, want := pixelsOf(shoot(t, offscreen, studio(crowd)), grey(255)), int((1-fade)*side*side); got != want {
			t.Errorf("a fade of %v leaves %d pixels, want %d", fade, got, want)
		}
		if stats := offscreen.Stats(); fade == 1 && stats.Triangles+stats.SkinnedVertices > 0 {
			t.Errorf("an unseen character took %d triangles and %d vertices", stats.Triangles, stats.SkinnedVertices)
		}
	}
}

func TestAMultisampledFadeIsSmoothAndHidesItsOwnOutline(t *testing.T) {
	options := bare()
	options.Samples = 4
	crowd, offscreen := stacked(strips(2), 1), newOffscreen(t, gputest.Open(t), side, options)
	setLook(t, crowd, 0, scene.Look{Fade: 0.5, Outline: 2, OutlineColor: magenta()})
	s := studio(crowd)
	s.Background = grey(0)
	picture := shoot(t, offscreen, s)
	// Vulkan lets a driver average samples either before or after it decodes them.
	half := color.NRGBA(picture.RGBAAt(middle, middle))
	picture.Rect.Max.Y-- // the last row is at the floor, which an outline may lie half a pixel above
	if got := pixelsOf(picture, grey(half.R)); got != side*(side-1) || half.R < 125 || half.R > 191 {
		t.Errorf("%d pixels of %d are grey, and the middle one is %v", got, side*(side-1), half)
	}
}

func TestPartsThatTheFileHidesShowOnlyIfAnOutfitSaysSo(t *testing.T) {
	model := strips(2)
	hidden.Of(model).Parts[1].Hidden = true
	crowd, offscreen := stacked(model, 2), newOffscreen(t, gputest.Open(t), side, bare())
	for quarters := 2; quarters <= 3; quarters++ {
		if got := pixelsOf(shoot(t, offscreen, studio(crowd)), grey(255)); got != quarters*side*side/4 {
			t.Errorf("%d pixels are drawn, want %d quarters of the picture", got, quarters)
		}
		setLook(t, crowd, 1, wearing(model, scene.OutfitOptions{Show: []string{"1"}}))
	}
}

func TestShadowsFollowLooks(t *testing.T) {
	// A level card is out of view, and casts its shadow on the ground that fills the picture.
	model := strips(2)
	crowd := crowdOf(model, scene.Spawn{Transform: mgl32.Translate3D(0, 4, -4).Mul4(mgl32.HomogRotate3DX(-mgl32.DegToRad(90)))})
	s := &scene.Scene{
		Crowds: []*scene.Crowd{crowd}, Sun: scene.Sun{From: mgl32.Vec3{0, 1, -1}}, Ground: scene.Ground{Grid: -1},
		Camera: scene.Camera{Eye: mgl32.Vec3{0, 3, 0.1}, FieldOfView: 0.6},
	}
	offscreen := newOffscreen(t, gputest.Open(t), side, render.Options{Samples: 1, NoSky: true, NoToneMapping: true})
	// light returns the mean linear light on the ground under each part.
	light := func(look scene.Look) (under [2]float32) {
		setLook(t, crowd, 0, look)
		picture := shoot(t, offscreen, s)
		for i := range 2 * 16 * 16 {
			part, x, y := i/256, i%16, i/16%16
			under[part] += srgb.Linear(color.NRGBA(picture.RGBAAt(8+32*part+x, 24+y)), grey(0))[1] / 256
		}
		return under
	}
	lit := light(scene.Look{Fade: 1})[0]
	if lit < 0.1 {
		t.Fatalf("the bare ground has a light of %v", lit)
	}
	for name, c := range map[string]struct {
		look scene.Look
		want [2]float32
	}{
		"plain": {scene.Look{}, [2]float32{0, 0}}, "hidden part": {hiding(model, "1"), [2]float32{0, 1}},
		"no shadow": {scene.Look{NoShadow: true}, [2]float32{1, 1}}, "fading": {scene.Look{Fade: 0.5}, [2]float32{0.5, 0.5}},
	} {
		for part, got := range light(c.look) {
			if mgl32.Abs(got/lit-c.want[part]) > 0.06 {
				t.Errorf("%s: the ground under part %d gets %v of the sun, want %v", name, part, got/lit, c.want[part])
			}
		}
	}
}

// The backs of a closed shape are culled, but must show once a part that closed it is hidden.
func TestHidingAPartOpensAClosedShape(t *testing.T) {
	// The two halves of a tetrahedron, each with a material of its own, on one joint.
	a, b, c, d := [3]float32{-1, 0, 0.5}, [3]float32{1, 0, 0.5}, [3]float32{0, 1, -0.5}, [3]float32{0, -1, -0.5}
	bin := must(binary.Append(nil, binary.LittleEndian, [][3]float32{a, b, c, a, d, b, a, c, d, b, d, c}))
	bin = must(binary.Append(bin, binary.LittleEndian, slices.Repeat([]float32{1, 0, 0, 0}, 6)))
	bin = append(bin, make([]byte, 24)...)
	accessor := func(offset, componentType int, kind string) object {
		return object{"bufferView": 0, "byteOffset": offset, "componentType": componentType, "count": 6, "type": kind}
	}
	half := func(i int) object {
		return object{"primitives": list{object{"attributes": object{"POSITION": i, "WEIGHTS_0": 2, "JOINTS_0": 3}, "material": i}}}
	}
	bothSides := object{"doubleSided": true}
	model := must(scene.Decode(must(json.Marshal(object{
		"asset": object{"version": "2.0"}, "skins": list{object{"joints": list{2}}}, "meshes": list{half(0), half(1)},
		"nodes":       list{object{"name": "Front", "mesh": 0, "skin": 0}, object{"name": "Back", "mesh": 1, "skin": 0}, object{}},
		"materials":   list{unlit(nil, bothSides), unlit(object{"baseColorFactor": list{0, 1, 0, 1}}, bothSides)},
		"accessors":   list{accessor(0, 5126, "VEC3"), accessor(72, 5126, "VEC3"), accessor(144, 5126, "VEC4"), accessor(240, 5121, "VEC4")},
		"bufferViews": list{object{"buffer": 0, "byteLength": len(bin)}},
		"buffers":     list{object{"byteLength": len(bin), "uri": dataURI(bin)}},
	})), scene.LoadOptions{}))
	crowd, offscreen := stacked(model, 1), newOffscreen(t, gputest.Open(t), side, bare())
	expect(t, "whole", shoot(t, offscreen, studio(crowd)), middle+4, middle+4, grey(255))
	setLook(t, crowd, 0, hiding(model, "Front"))
	expect(t, "opened", shoot(t, offscreen, studio(crowd)), middle+4, middle+4, rgb(0, 255, 0))
}

func smallDevice(storageRange int) gpu.Force {
	force := gputest.Strict()
	force.Limits = func(l *gpu.Limits) {
		gpu.Floors(l)
		l.MaxStorageBuffers, l.MaxWorkgroups[0], l.MaxWorkgroups[1], l.MaxStorageRange = 8, 12, 100, storageRange
	}
	return force
}

// The lists of so many parts outgrow the device's buffers and dispatches, so the crowd is cut into more chunks.
func TestHundredsOfOptionalPartsOnASmallDevice(t *testing.T) {
	const parts, size = 128, 256
	model := strips(parts)
	crowd := stacked(model, size)
	hidden := func(row, part int) bool { return (row%9+1)*(part+1)%11 < 4 }
	offscreen, s := newOffscreen(t, gputest.OpenForced(t, smallDevice(1<<17)), size, bare()), studio(crowd)
	shoot(t, offscreen, s)
	for row := range size {
		var names []string
		for part := range parts {
			if hidden(row, part) {
				names = append(names, fmt.Sprint(part))
			}
		}
		setLook(t, crowd, row, hiding(model, names...))
	}
	picture, shown := shoot(t, offscreen, s), 0
	for row := 0; row < size && !t.Failed(); row++ {
		for part := range parts {
			want := s.Background
			if !hidden(row, part) {
				want, shown = grey(255), shown+1
			}
			expect(t, "a strip", picture, 2*part, row, want)
		}
	}
	if got := offscreen.Stats().Triangles; got != 2*shown {
		t.Errorf("%d triangles were drawn, want %d", got, 2*shown)
	}
}

// Those who have faded away must leave the picture as it would be without them, at every level and on both paths.
func TestListsHoldTheRightCharactersAtEveryLevel(t *testing.T) {
	device := gputest.Open(t)
	faded, thinned := parade(t, 14), parade(t, 14)
	for slot := 15; slot < 180; slot += 1 + slot%3 {
		setLook(t, faded, slot, scene.Look{Fade: 1})
		character, _ := thinned.At(slot)
		check(t, thinned.Remove(character))
	}
	for _, budget := range []int{0, 300_000} {
		options := render.Options{SkinBudget: budget, NoShadows: true, NoGround: true}
		with, without := newOffscreen(t, device, 200, options), newOffscreen(t, device, 200, options)
		// The two paths round normals differently, and not the same characters fit the budget.
		if count := differing(shoot(t, with, amid(faded)), shoot(t, without, amid(thinned)), 2); count > 5 {
			t.Errorf("with a budget of %d, %d pixels differ", budget, count)
		}
		if got, want := with.Stats(), without.Stats(); got.Triangles != want.Triangles || budget > 0 && got.ComputeSkinned == got.Posed {
			t.Errorf("with a budget of %d: %+v, and without those characters %+v", budget, got, want)
		}
	}
}

func TestLooksReachWornMeshesAndRiders(t *testing.T) {
	offscreen, body := newOffscreen(t, gputest.Open(t), 200, render.Options{FullDetail: true, NoShadows: true, NoGround: true}), figure()
	hatted := must(body.WithMeshes(hat(grey(255), 1)))
	name := hatted.Parts()[len(hatted.Parts())-1]
	shootIn := func(look scene.Look, model *scene.Model) *image.RGBA {
		s := runners(model)
		for slot := range s.Crowds[0].Len() {
			setLook(t, s.Crowds[0], slot, look)
		}
		return shoot(t, offscreen, s)
	}
	if count := differing(shootIn(hiding(hatted, name), hatted), shootIn(scene.Look{}, body), 1); count > 0 {
		t.Errorf("with its hat hidden, %d pixels differ from the bare body", count)
	}
	red := wearing(hatted, scene.OutfitOptions{Colors: map[string]color.NRGBA{name: rgb(255, 0, 0)}})
	if count := differing(shootIn(red, hatted), shootIn(scene.Look{}, must(body.WithMeshes(hat(rgb(255, 0, 0), 1)))), 1); count > 0 {
		t.Errorf("with its hat coloured, %d pixels differ from a red hat", count)
	}

	// An unseen carrier still carries.
	carriers, model := parade(t, 1), strips(2)
	riders, hand := crowdOf(model, scene.Spawn{}), must(carriers.Model().FindJoint("RightHand"))
	carrier, _ := carriers.At(0)
	rider, _ := riders.At(0)
	check(t, riders.Attach(rider, scene.Mount{Crowd: carriers, Character: carrier, Joint: hand, Offset: must(carriers.JointTransform(carrier, hand)).Inv()}))
	setLook(t, carriers, 0, scene.Look{Fade: 1})
	setLook(t, riders, 0, hiding(model, "0"))
	picture := shoot(t, newOffscreen(t, gputest.Open(t), side, bare()), studio(riders, carriers))
	if got, rest := pixelsOf(picture, grey(255)), pixelsOf(picture, studio().Background); got != side*side/2 || rest != got {
		t.Errorf("half a rider covers %d pixels and leaves %d, want %d each", got, rest, side*side/2)
	}
	expect(t, "a rider", picture, side-4, middle, grey(255))
}

func TestLooksCostOnlyWhatChanges(t *testing.T) {
	device, model := gputest.Open(t), strips(8)
	crowd := stacked(model, 500)
	offscreen, s := newOffscreen(t, device, side, bare()), studio(crowd)
	frame := func() render.Stats {
		shoot(t, offscreen, s)
		return offscreen.Stats()
	}
	used := func() int { return hidden.Of(device).Stats().UsedBytes }
	frame()
	plain, plainBytes := frame(), used()

	look := hiding(model, "3")
	setLook(t, crowd, 0, look)
	frame()
	one := frame()
	setLook(t, crowd, 0, scene.Look{})
	frame()
	frame()
	if again := frame(); again.DrawCalls != plain.DrawCalls || again.UploadBytes != plain.UploadBytes || used() != plainBytes {
		t.Errorf("plain: %+v in %d bytes, and plain again: %+v in %d", plain, plainBytes, again, used())
	}
	setLook(t, crowd, 0, look)
	frame()
	for slot := 1; slot < 400; slot++ {
		setLook(t, crowd, slot, look)
	}
	const address, index, record = 4, 4, 32
	if got := frame().UploadBytes - plain.UploadBytes; got != 399*(address+index) {
		t.Errorf("399 who took up a known look uploaded %d bytes", got)
	}
	look.Glow = 1
	setLook(t, crowd, 7, look)
	frame()
	look.Glow = 2
	setLook(t, crowd, 7, look)
	if got := frame().UploadBytes - plain.UploadBytes; got != address+record {
		t.Errorf("one changed glow uploaded %d bytes, want %d", got, address+record)
	}
	for slot := range 400 {
		look = wearing(model, scene.OutfitOptions{Hide: []string{"3"}, Colors: map[string]color.NRGBA{"5": rgb(uint8(slot), uint8(slot/256), 0)}})
		setLook(t, crowd, slot, look)
	}
	frame()
	if many := frame(); many.DrawCalls != one.DrawCalls || one.DrawCalls != 3*plain.DrawCalls || many.UploadBytes != plain.UploadBytes {
		t.Errorf("plain: %+v\none look: %+v\n400 looks: %+v", plain, one, many)
	}
}

// Passes compile when they first run, so those that the first look compiles had not run for the plain crowd.
func TestAPlainCrowdRunsNoneOfTheShadersForLooks(t *testing.T) {
	calls := map[string]int{}
	device := gputest.OpenForced(t, gpu.Force{Fault: func(command string) vulkan.Result {
		calls[command]++
		return 0
	}})
	crowd, offscreen := stacked(strips(2), 2), newOffscreen(t, device, side, bare())
	shoot(t, offscreen, studio(crowd))
	clear(calls)
	setLook(t, crowd, 0, scene.Look{Glow: 1})
	shoot(t, offscreen, studio(crowd))
	if passes, draws := calls["vkCreateComputePipelines"], calls["vkCreateGraphicsPipelines"]; passes != 3 || draws != 1 {
		t.Errorf("the first look compiled %d passes and %d draws, want the scatter, list and skin passes and one draw", passes, draws)
	}
}
