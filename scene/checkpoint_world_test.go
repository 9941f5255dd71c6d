package scene_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
)

// A world is two crowds that a seeded script plays with, through every call that a checkpoint must undo.
type world struct {
	crowds  []*scene.Crowd
	outfits []scene.Outfit
}

func layeredGraph() *graph.Definition {
	def := must(graph.Decode(must(assets.Graph("layered"))))
	def.Layers[0].States[0].RootMotion = graph.TravelAndTurn
	return def
}

func newWorld(model *scene.Model) *world {
	w, def := &world{outfits: []scene.Outfit{{}}}, layeredGraph()
	for range 2 {
		w.crowds = append(w.crowds, must(scene.NewCrowd(model, must(graph.Compile(def)), graph.Options{MachineEvents: true})))
	}
	for _, shade := range []uint8{60, 200} {
		w.outfits = append(w.outfits, must(model.NewOutfit(scene.OutfitOptions{Colors: map[string]color.NRGBA{model.Parts()[0]: {R: shade, A: 255}}})))
	}
	return w
}

// play makes some calls, and returns all that they answer and all that the world then shows.
func (w *world) play(seed uint64, calls int) string {
	var log strings.Builder
	r := rand.New(rand.NewPCG(seed, 1))
	for range calls {
		fmt.Fprintln(&log, w.call(r, &log))
	}
	return log.String() + w.describe()
}

func (w *world) anyone(r *rand.Rand) (*scene.Crowd, graph.Character) {
	crowd := w.crowds[r.IntN(len(w.crowds))]
	character, _ := crowd.At(r.IntN(crowd.Slots() + 1))
	return crowd, character
}

func optional[T any](r *rand.Rand, value T) *T { return []*T{nil, &value}[r.IntN(2)] }

func (w *world) call(r *rand.Rand, log *strings.Builder) error {
	crowd, c := w.anyone(r)
	model := crowd.Model()
	joint := func(name string) graph.JointID { return must(model.FindJoint(name)) }
	point := mgl32.Vec3{r.Float32(), r.Float32(), r.Float32()}
	// Far from the origin, root motion leaves a remainder that the transform cannot hold.
	place := mgl32.Translate3D(3000*point[0], 0, point[2]).Mul4(mgl32.HomogRotate3DY(point[1]))
	weight, clip := float32(r.IntN(3))/2, graph.ClipID(r.IntN(3))
	switch r.IntN(32) {
	case 0, 1, 2:
		added, err := crowd.Add(scene.Spawn{Transform: place, CycleOffset: r.Float32()})
		fmt.Fprint(log, added)
		return err
	case 3:
		added, err := crowd.Animator.Add(graph.CharacterOptions{})
		fmt.Fprint(log, added)
		return err
	case 4:
		return crowd.Remove(c)
	case 5:
		return crowd.Animator.Remove(c)
	case 6, 7:
		return crowd.Set(c, "speed", 2*r.Float32())
	case 8:
		return crowd.PulseTrigger(c, must(crowd.Graph().FindTrigger("wave")))
	case 9:
		return crowd.SetTransform(c, place)
	case 10:
		return crowd.SetTint(c, color.NRGBA{R: uint8(r.IntN(256)), A: 255})
	case 11:
		return crowd.SetLook(c, scene.Look{Outfit: w.outfits[r.IntN(3)], Fade: weight / 2, Outline: float32(r.IntN(2)), GlowColor: color.NRGBA{G: uint8(clip)}})
	case 12:
		return crowd.Hold(c, []graph.Sample{{Clip: clip, Time: point[0], Weight: weight}})
	case 13:
		return crowd.Release(c)
	case 14:
		return crowd.SetOverride(c, scene.Override{Joint: joint("Spine"), Translation: &point, Rotation: new(mgl32.QuatRotate(point[0], point.Normalize())), Scale: optional(r, point), Additive: clip == 0, World: r.IntN(2) == 0, Weight: weight})
	case 15:
		return crowd.SetLookAt(c, scene.LookAt{Joint: joint("Head"), Target: point, MaxAngle: point[0], Up: mgl32.Vec3{0, float32(clip), 0}, From: optional(r, joint("Spine")), Weight: weight})
	case 16:
		return crowd.SetTwoBoneIK(c, scene.TwoBoneIK{Root: joint("leftUpperArm"), Middle: joint("leftLowerArm"), End: joint("leftHand"), Target: point, Pole: optional(r, point), Rotation: optional(r, mgl32.QuatIdent()), Weight: weight})
	case 17:
		return crowd.SetMorphWeight(c, 0, 2*point[0], weight)
	case 18:
		return crowd.SetJointTransforms(c, []graph.JointID{joint("Hips"), joint("Head")}, []mgl32.Mat4{place, place}, weight)
	case 19, 20:
		carriers, carrier := w.anyone(r)
		return crowd.Attach(c, scene.Mount{Crowd: carriers, Character: carrier, Joint: joint("rightHand"), IgnoreScale: clip == 0})
	case 21:
		return crowd.Detach(c)
	case 22:
		return crowd.SetState(c, clip, weight, 0.2, graph.StateOptions{Joint: []string{"", "Head", "Spine"}[r.IntN(3)]})
	case 23:
		return crowd.Rebind(c, "Wave", clip)
	case 24:
		return crowd.GoTo(c, 1, "Wave", 0.2, 0)
	case 25:
		return crowd.StepOne(c, r.Float64()/4)
	case 26:
		return crowd.PlantEachFoot(c, scene.Surface{Point: point.Mul(0.2)}, scene.Surface{Normal: point}, weight)
	case 27, 28:
		crowd.ApplyRootMotion()
		return nil
	}
	err := crowd.Step(r.Float64() / 4)
	fmt.Fprintln(log, crowd.Events())
	return err
}

// describe prints floats with every digit that tells one from the next.
func (w *world) describe() string {
	var out strings.Builder
	for _, crowd := range w.crowds {
		fmt.Fprintln(&out, crowd.Len(), crowd.Slots(), crowd.Events())
		fmt.Fprintln(&out, fmt.Sprint(crowd.Bounds()))
		joints := make([]mgl32.Mat4, len(crowd.Model().Rig().Joints))
		for c := range crowd.All() {
			pose, look := must(crowd.Pose(c)), must(crowd.Look(c))
			outfit := slices.Index(w.outfits, look.Outfit)
			look.Outfit = scene.Outfit{}
			fmt.Fprintln(&out, c, pose.Samples, must(crowd.RootDelta(c)), outfit, look, tintOf(crowd, c), *hidden.Of(crowd).View().Standing(c.Slot()), fmt.Sprint(crowd.MorphWeight(c, 0)))
			for _, layer := range pose.Layers {
				fmt.Fprint(&out, layer.Weight, layer.Count, pose.Blendings[layer.Blending].Mask)
			}
			clear(joints)
			err := crowd.JointTransforms([]graph.Character{c}, nil, joints)
			fmt.Fprintln(&out, fmt.Sprint(crowd.Transform(c)), err)
			for _, m := range joints {
				fmt.Fprint(&out, m[0], m[6], m[12:])
			}
		}
	}
	return out.String()
}

func sameLog(t *testing.T, what, have, want string) {
	t.Helper()
	haves, wants := strings.Split(have, "\n"), strings.Split(want, "\n")
	for i := range min(len(haves), len(wants)) {
		if haves[i] != wants[i] {
			t.Fatalf("%s, line %d:\nhave %.900s\nwant %.900s", what, i, haves[i], wants[i])
		}
	}
	if len(haves) != len(wants) {
		t.Fatalf("%s: %d lines, want %d", what, len(haves), len(wants))
	}
}

func tintOf(crowd *scene.Crowd, c graph.Character) [3]float32 {
	return hidden.Of(crowd).View().Instances()[c.Slot()].Tint
}
