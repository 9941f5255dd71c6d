// Package verify checks what a device computes and draws.
package verify

import (
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/compute"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

const (
	rounds = 32
	// tolerance is how far a vertex may be from the exact one, as a share of the model's size.
	tolerance     = 0.0005
	width, height = 480, 270
)

// A Check is one comparison and its outcome.
type Check struct {
	Name, Found string
	Passed      bool
}

// Poses compares the compute shaders' vertices with the CPU's exact ones. It calls loaded once the
// model is on the device, or has failed to get there.
func Poses(device *vk.Device, model *scene.Model, loaded func()) ([]Check, error) {
	reader, err := compute.NewReader(device)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	random := rand.New(rand.NewPCG(1, 2))
	var blends, stacks float32
	for round := range rounds {
		crowd, err := RandomStack(random, model, 2+round%7)
		if err != nil {
			return nil, err
		}
		character, err := crowd.Add(scene.Spawn{CycleOffset: random.Float32()})
		if err := cmp.Or(err, crowd.Step(3*random.Float64())); err != nil {
			return nil, err
		}
		stack, err := gap(reader, crowd, character)
		loaded()
		if err := cmp.Or(err, crowd.Hold(character, randomBlend(random, model.Rig().Clips, round%9))); err != nil {
			return nil, err
		}
		blend, err := gap(reader, crowd, character)
		if err != nil {
			return nil, err
		}
		blends, stacks = max(blends, blend), max(stacks, stack)
	}
	return []Check{judge("random blends of up to 8 clips", blends), judge("random stacks of up to 8 layers", stacks)}, nil
}

// judge fails a NaN too.
func judge(poses string, worst float32) Check {
	return Check{
		Name:   fmt.Sprintf("Vertices of %d %s match the CPU's", rounds, poses),
		Found:  fmt.Sprintf("worst error %.4f%% of the model's size; %g%% allowed", 100*worst, 100*tolerance),
		Passed: worst <= tolerance,
	}
}

// gap returns the furthest that a vertex is from the exact one, over the model's size.
func gap(reader *compute.Reader, crowd *scene.Crowd, character graph.Character) (worst float32, err error) {
	got, err := reader.Vertices(crowd, character)
	if err != nil {
		return 0, err
	}
	pose, err := crowd.Pose(character)
	if err != nil {
		return 0, err
	}
	want, err := crowd.Model().Vertices(pose)
	for i, primitive := range want {
		for vertex, position := range primitive.Positions {
			worst = max(worst, position.Sub(got[i].Positions[vertex]).Len())
		}
	}
	lo, hi := crowd.Model().Bounds()
	return worst / hi.Sub(lo).Len(), err
}

type shot struct {
	render.Stats
	*image.RGBA
}

// Pictures checks that neither culling nor skinning in the vertex shader changes the picture.
func Pictures(device *vk.Device, cast *stage.Cast, load stage.Loader) ([]Check, error) {
	s, err := partlyInView(cast)
	if err != nil {
		return nil, err
	}
	var shots []shot
	for _, options := range []render.Options{{}, {NoCulling: true}, {SkinBudget: 1}} {
		shot, err := shoot(device, s, options, load)
		if err != nil {
			return nil, err
		}
		shots = append(shots, shot)
	}
	usual, whole, overflowed := shots[0], shots[1], shots[2]
	culled, moved := whole.Posed-usual.Posed, usual.ComputeSkinned-overflowed.ComputeSkinned
	byCulling := differing(usual.RGBA, whole.RGBA, 0)
	// The two paths round normals differently, and a driver may round positions differently.
	const levels, allowed = 2, width * height / 2000
	byOverflow := differing(usual.RGBA, overflowed.RGBA, levels)
	return []Check{{
		Name:   "Culling leaves the picture as it is",
		Found:  fmt.Sprintf("%d of %d characters culled; %d pixels differ, none allowed", culled, usual.Characters, byCulling),
		Passed: byCulling == 0 && culled > 0 && usual.Visible > 0,
	}, {
		Name:   "Skinning in the vertex shader gives the same picture",
		Found:  fmt.Sprintf("%d characters skinned there; %d pixels differ by over %d of 255, %d allowed", moved, byOverflow, levels, allowed),
		Passed: byOverflow <= allowed && moved > 0,
	}}, nil
}

// partlyInView has characters in the picture, across its edges and far outside it.
func partlyInView(cast *stage.Cast) (*stage.Stage, error) {
	s, err := stage.New(cast, 16)
	if err != nil {
		return nil, err
	}
	if _, err := s.Compose(float32(width)/height, 0, 0); err != nil {
		return nil, err
	}
	camera := &s.Scene.Camera
	camera.Eye = camera.Target.Add(camera.Eye.Sub(camera.Target).Mul(0.6))
	far := camera.Eye.Add(camera.Eye.Sub(camera.Target).Cross(mgl32.Vec3{0, 1, 0}).Mul(100))
	return s, s.Crowd.SetTransform(s.Characters[0], mgl32.Translate3D(far[0], 0, far[2]))
}

func shoot(device *vk.Device, s *stage.Stage, options render.Options, load stage.Loader) (shot, error) {
	renderer, err := render.NewOffscreen(device, width, height, options)
	if err != nil {
		return shot{}, err
	}
	defer renderer.Close()
	if err := load(renderer, s.Crowd.Model()); err != nil {
		return shot{}, err
	}
	if err := renderer.Draw(&s.Scene); err != nil {
		return shot{}, err
	}
	picture, err := renderer.Image()
	return shot{renderer.Stats(), picture}, err
}

// differing counts the pixels in which some channel is more than levels apart.
func differing(a, b *image.RGBA, levels uint8) (count int) {
	for pixel := 0; pixel < len(a.Pix); pixel += 4 {
		for i := pixel; i < pixel+4; i++ {
			if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > levels {
				count++
				break
			}
		}
	}
	return count
}
