package render_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

// midClip is a square of a model's characters, each held at its own time of the first clip, and seen from afar.
func midClip(t *testing.T, model *scene.Model) *scene.Scene {
	t.Helper()
	lo, hi := model.Bounds()
	crowd, size := crowdOf(model), hi.Sub(lo).Len()
	for i := range farCount {
		place := mgl32.Translate3D(size*float32(i%farAcross-farAcross/2), size*float32(i/farAcross-farAcross/2), 0)
		character := must(crowd.Add(scene.Spawn{Transform: place.Mul4(mgl32.HomogRotate3DY(float32(i))).Mul4(mgl32.Scale3D(float32(1-i%2*2), 1, 1))}))
		if clips := model.Rig().Clips; len(clips) > 0 {
			check(t, crowd.Hold(character, []graph.Sample{{Time: clips[0].Duration * float32(i) / farCount, Weight: 1}}))
		}
	}
	return &scene.Scene{Crowds: []*scene.Crowd{crowd}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 0, 100 * size}, FieldOfView: 0.17}}
}

func TestBakedPosesShowEveryKindOfMesh(t *testing.T) {
	shared := func(name string) func(*testing.T) *scene.Model {
		return func(t *testing.T) *scene.Model {
			t.Helper()
			return must(scene.Load(testenv.Shared(t, "assets", name), scene.LoadOptions{}))
		}
	}
	// Its normal map leans along the file's tangents.
	shield := card{
		material: matt(nil, object{"normalTexture": object{"index": 0}, "doubleSided": true}), node: object{"name": "Head", "scale": list{-0.6, 0.6, 0.6}},
		attributes: map[string][]float32{"TANGENT": each(1, 0, 0, -1)}, morph: map[string][]float32{"POSITION": each(0, 1, 0), "NORMAL": each(0, 0.5, 0)},
		pixels: [][]color.NRGBA{{{R: 200, G: 200, B: 200, A: 255}}}, sampler: object{},
	}
	for name, load := range map[string]func(*testing.T) *scene.Model{
		"added meshes": func(*testing.T) *scene.Model { return must(figure().WithMeshes(coat(), shield.model())) },
		"rigid parts":  shared("robot.glb"),
		"mirrored":     shared("variants/fox_mirrored.glb"),
	} {
		t.Run(name, func(t *testing.T) {
			s := midClip(t, load(t))
			offscreen := newOffscreen(t, openFar(t), 320, render.Options{NoImpostors: true, Samples: 4, LODError: 6, NoGround: true, NoShadows: true})
			got, far := shootFar(t, offscreen, s)
			for _, character := range everyone(s.Crowds[0]) {
				check(t, s.Crowds[0].SetOverride(character, scene.Override{Translation: &mgl32.Vec3{}, Additive: true, Weight: 1}))
			}
			want, none := shootFar(t, offscreen, s)
			covered, wrong := differing(want, shoot(t, offscreen, &scene.Scene{}), 8), differing(got, want, 24)
			if far < farCount/4 || none != 0 || wrong > covered/50 {
				t.Errorf("with %d far and then %d, %d of the crowd's %d pixels differ", far, none, wrong, covered)
			}
		})
	}
}
