package derive_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/derive"
	"github.com/throng/throng/internal/formats"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/humanoid"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/internal/testenv"
)

func armsRaised(degrees float64) map[string]mgl64.Quat {
	return map[string]mgl64.Quat{"LeftUpperArm": about(degrees, 0, 0, 1), "RightUpperArm": about(-degrees, 0, 0, 1)}
}

func TestRetargetingOntoTheSameSkeletonKeepsTheKeys(t *testing.T) {
	m := figure()
	out := must(derive.Retarget(m, figure()))
	for i, clip := range m.Clips {
		if got := out.Clips[len(m.Clips)+i]; !reflect.DeepEqual(got.Channels, clip.Channels) || got.File != "figure" {
			t.Errorf("%s has changed, or is from %q", clip.Name, got.File)
		}
	}
}

// A body of the same proportions must move in just the same way, however its file describes it.
func TestRetargetingSeesThroughAxesUnitsAndRestPoses(t *testing.T) {
	source := figure()
	for name, b := range map[string]build{
		"other axes":             {seed: 1},
		"an A-pose":              {seed: 2, turns: armsRaised(40), top: above(mgl64.QuatIdent(), 100, 100, 100)},
		"a T-pose, facing back":  {seed: 3, turns: armsRaised(85), top: above(about(180, 0, 1, 0), 0.01, 0.01, 0.01)},
		"facing between axes":    {seed: 4, top: above(about(45, 0, 1, 0), 1, 1, 1)},
		"z up":                   {seed: 5, top: above(about(90, 1, 0, 0), 2, 2, 2)},
		"feet under the root":    {seed: 6, parents: map[string]string{"LeftFoot": "Top", "RightFoot": "Top"}},
		"thighs under the spine": {seed: 7, parents: map[string]string{"LeftUpperLeg": "Spine", "RightUpperLeg": "Spine"}},
		"arms under the neck":    {seed: 8, parents: map[string]string{"LeftShoulder": "Neck", "RightShoulder": "Neck"}},
		"bent elbows":            {seed: 9, turns: map[string]mgl64.Quat{"LeftLowerArm": about(-10, 1, 0, 0), "RightLowerArm": about(-10, 1, 0, 0)}},
	} {
		t.Run(name, func(t *testing.T) {
			there := must(derive.Retarget(b.skeleton(source), source))
			if err := there.Validate(); err != nil {
				t.Fatal(err)
			}
			back := must(derive.Retarget(source, there))
			for _, clip := range source.Clips {
				for _, time := range times(&clip) {
					what, want := fmt.Sprintf("%s at %.2f", clip.Name, time), limbsOnly(play(source, &clip, time))
					got := play(there, clipNamed(there, clip.Name), time)
					samePlaces(t, what, want, got, got.Matrix(0), sameName, 0.004)
					got = play(back, clipNamed(back, clip.Name), time)
					for _, name := range []string{"Hips", "Chest", "Head", "LeftUpperArm", "RightLowerArm", "RightHand", "LeftUpperLeg", "RightFoot"} {
						if j := joint(source, name); degreesApart(want.Rotation(j), got.Rotation(j)) > 1 {
							t.Fatalf("%s: there and back, %s has turned by %.1f degrees", what, name, degreesApart(want.Rotation(j), got.Rotation(j)))
						}
					}
				}
			}
		})
	}
}

// limbsOnly hides the joints of the built-in character's hands from samePlaces, since not all are humanoid bones.
func limbsOnly(f *posing.Frame) *posing.Frame {
	f.Model = derive.Copy(f.Model)
	for j, joint := range f.Model.Joints {
		if strings.Contains(joint.Name, "Finger") {
			f.Model.Joints[j].Parent = asset.None
		}
	}
	return f
}

func TestRetargetingUnderAMirrorKeepsTheSidesThatAreSeen(t *testing.T) {
	source := figure()
	m := must(derive.Retarget(build{seed: 1, top: above(mgl64.QuatIdent(), -1, 1, 1)}.skeleton(source), source))
	for _, name := range []string{"Wave", "Walk"} {
		for _, time := range times(clipNamed(source, name)) {
			samePlaces(t, name, limbsOnly(play(source, clipNamed(source, name), time)), play(m, clipNamed(m, name), time), mgl64.Ident4(), otherSide, 0.004)
		}
	}
}

func TestRetargetingOntoARestInMidStride(t *testing.T) {
	source := figure()
	m := must(derive.Retarget(build{seed: 1, turns: map[string]mgl64.Quat{
		"LeftUpperLeg": about(-30, 1, 0, 0), "LeftLowerLeg": about(70, 1, 0, 0), "LeftUpperArm": about(25, 1, 0, 0), "RightUpperArm": about(-25, 1, 0, 0),
	}}.skeleton(source), source))
	for _, time := range times(clipNamed(source, "Run")) {
		samePlaces(t, "Run", limbsOnly(play(source, clipNamed(source, "Run"), time)), play(m, clipNamed(m, "Run"), time), mgl64.Ident4(), sameName, 0.02)
	}
}

func TestRetargetingFromASkeletonThatHangsFromTheOrigin(t *testing.T) {
	m := figure()
	mocap := must(derive.Retarget(build{seed: 1, top: above(mgl64.QuatIdent(), 17, 17, 17)}.skeleton(m), m))
	mocap.Joints[joint(mocap, "Hips")].Rest.Translation = mgl32.Vec3{}
	mocap.Sources, mocap.Clips = nil, []asset.Clip{*clipNamed(mocap, "Walk")}
	out := must(derive.Retarget(m, mocap))
	for _, time := range times(clipNamed(m, "Walk")) {
		samePlaces(t, "Walk", limbsOnly(play(m, clipNamed(m, "Walk"), time)), play(out, clipNamed(out, "Walk"), time), mgl64.Ident4(), sameName, 0.01)
	}
}

func legLength(m *asset.Model) float64 {
	f := posing.NewFrame(m)
	return place(f, "LeftLowerLeg").Sub(place(f, "LeftUpperLeg")).Len() + place(f, "LeftLowerLeg").Sub(place(f, "LeftFoot")).Len()
}

func TestOtherProportionsKeepTheirFeetAndTheirLoops(t *testing.T) {
	source := figure()
	for _, lengths := range []map[string]float64{
		{"LowerLeg": 0.5, "Foot": 0.4, "UpperLeg": 1.4}, {"LowerLeg": 1.6, "Foot": 0.9, "Chest": 0.5}, {"LowerLeg": 0.7, "Foot": 1.5, "Toes": 1.6},
	} {
		m := must(derive.Retarget(build{seed: 1, lengths: lengths}.skeleton(source), source))
		scale, sourceRest, rest := legLength(m)/legLength(source), posing.NewFrame(source), posing.NewFrame(m)
		for _, name := range []string{"Walk", "Run", "StrafeLeft", "Idle"} {
			from, to := clipNamed(source, name), clipNamed(m, name)
			want, got := posing.New(source).Root(from), posing.New(m).Root(to)
			if math.Abs(got.Distance()-scale*want.Distance()) > 1e-3 {
				t.Errorf("%v: %s travels %.3f, want %.3f", lengths, name, got.Distance(), scale*want.Distance())
			}
			samePlaces(t, name+"'s end", play(m, to, 0), play(m, to, float64(to.Duration)),
				mgl64.Translate3D(got.Stride.To[0]-got.Stride.From[0], 0, got.Stride.To[1]-got.Stride.From[1]), sameName, 1e-3)

			const step = 0.1
			for time := 0.0; time+step < float64(from.Duration); time += 1.0 / 30 {
				was, now := play(source, from, time), play(source, from, time+step)
				for _, part := range []string{"LeftFoot", "RightFoot", "LeftToes", "RightToes"} {
					if place(was, part).Sub(place(now, part)).Len() > 0.002 || place(was, part)[1]-place(sourceRest, part)[1] > 0.002 {
						continue
					}
					start, end := place(play(m, to, time), part), place(play(m, to, time+step), part)
					if slid, height := start.Sub(end).Len(), start[1]-place(rest, part)[1]; max(slid, math.Abs(height)) > 0.015*legLength(m) {
						t.Fatalf("%v: in %s at %.2f, %s slides by %.3f at a height of %.3f", lengths, name, time, part, slid, height)
					}
				}
			}
		}
	}
}

func TestRetargetedClipsJumpWhereTheirSourceDoes(t *testing.T) {
	source := figure()
	arm := joint(source, "LeftUpperArm")
	down, up := source.Joints[arm].Rest.Rotation, narrow(about(90, 0, 0, 1))
	source.Clips = []asset.Clip{{Duration: 2, Channels: []asset.Channel{{
		Path: asset.Rotation, Target: arm, Interpolation: asset.Step, Times: []float32{0, 1}, Values: [][4]float32{down.V.Vec4(down.W), up.V.Vec4(up.W)},
	}}}}
	m := must(derive.Retarget(build{seed: 1}.skeleton(source), source))
	for _, time := range []float64{0, 0.999, 1, 2} {
		samePlaces(t, fmt.Sprint(time), limbsOnly(play(source, &source.Clips[0], time)), play(m, &m.Clips[0], time), mgl64.Ident4(), sameName, 1e-3)
	}
}

func TestRetargetingLeavesOtherJointsOnTheirParents(t *testing.T) {
	source := figure()
	m := must(derive.Retarget(build{seed: 1}.skeleton(source), source))
	if scarf := joint(m, "Scarf"); slices.ContainsFunc(clipNamed(m, "Run").Channels, func(c asset.Channel) bool { return c.Target == scarf }) {
		t.Error("the scarf has keys")
	}
}

func TestRetargetingNamesTheModelThatIsNoHumanoid(t *testing.T) {
	worm := skeleton("Head Head/Tail")
	worm.Clips = []asset.Clip{{}}
	for _, pair := range [][2]*asset.Model{{figure(), worm}, {worm, figure()}} {
		if _, err := derive.Retarget(pair[0], pair[1]); err == nil || !strings.HasPrefix(err.Error(), "file: ") || !strings.Contains(err.Error(), "humanoid") {
			t.Errorf("got %v", err)
		}
		if derive.NeedsRetargeting(pair[0], pair[1]) {
			t.Error("a worm needs retargeting")
		}
	}
}

func TestBorrowingWarnsOfWhatCallsForRetargeting(t *testing.T) {
	source := figure()
	long, renamed := build{lengths: map[string]float64{"Hips": 100}}.skeleton(source), build{}.skeleton(source)
	long.Joints[joint(long, "Hips")].Rest.Translation[1] = 100
	renamed.Joints[joint(renamed, "Neck")].Name = "neck_01"
	for _, c := range []struct {
		m       *asset.Model
		warning string
		needed  bool
	}{
		{build{}.skeleton(source), "", false},
		{build{turns: armsRaised(45)}.skeleton(source), "another rest pose", true},
		{long, "other units", true},
		{renamed, `did not bind: "Neck"`, false},
	} {
		warnings := strings.Join(must(derive.Borrow(c.m, source)).Warnings, "\n")
		if !strings.Contains(warnings, c.warning) || strings.Contains(warnings, "--retarget") != (c.warning != "") {
			t.Errorf("got warnings %q, want %q", warnings, c.warning)
		}
		if got := derive.NeedsRetargeting(c.m, source); got != c.needed {
			t.Errorf("with %q, NeedsRetargeting is %v", c.warning, got)
		}
	}
}

// skinned gives a skeleton a skin that is bound in its present rest pose, with a vertex on every joint.
func skinned(m *asset.Model) *asset.Model {
	skin, mesh, rest := asset.Skin{}, &asset.Mesh{}, posing.NewFrame(m)
	for j := 1; j < len(m.Joints); j++ {
		mesh.Joints, mesh.Weights = append(mesh.Joints, uint16(j-1)), append(mesh.Weights, 1)
		skin.Joints, skin.InverseBind = append(skin.Joints, j), append(skin.InverseBind, precision.NarrowMatrix(rest.Matrix(j).Inv()))
	}
	m.Skins, m.Parts = []asset.Skin{skin}, []asset.Part{{Mesh: mesh}}
	return m
}

// restAsIn makes a moment of a clip the rest pose.
func restAsIn(m *asset.Model, clip *asset.Clip, time float64) {
	for j, local := range play(m, clip, time).Local {
		rest := &m.Joints[j].Rest
		rest.Translation, rest.Rotation = precision.Narrow3(local[asset.Translation].Vec3()), asset.UnitRotation(precision.Narrow4(local[asset.Rotation]))
	}
}

func TestTheBindPoseStandsInForARestPoseThatDoesNotStand(t *testing.T) {
	source := figure()
	m := skinned(build{seed: 1}.skeleton(source))
	posed := must(derive.Retarget(m, source))
	restAsIn(m, clipNamed(posed, "Swing"), 0.46)
	out := must(derive.Retarget(m, source))
	for _, time := range times(clipNamed(source, "Run")) {
		want, got := play(posed, clipNamed(posed, "Run"), time), play(out, clipNamed(out, "Run"), time)
		shift := place(got, "Hips").Sub(place(want, "Hips"))
		samePlaces(t, "Run", want, got, mgl64.Translate3D(shift[0], 0, shift[2]), sameName, 0.01)
	}
}

func TestSkinnedJointsBesideTheHumanoidGoAlong(t *testing.T) {
	source := figure()
	m := build{seed: 1}.skeleton(source)
	twist, lowerArm := m.Joints[joint(m, "LeftLowerArm")], joint(m, "LeftLowerArm")
	twist.Name = "Sleeve"
	prop := asset.Joint{Name: "Prop", Rest: *above(mgl64.QuatIdent(), 1, 1, 1)}
	prop.Rest.Translation = precision.Narrow3(place(posing.NewFrame(m), "RightHand"))
	m.Joints = append(m.Joints, twist, prop)
	m = must(derive.Retarget(skinned(m), source))
	f := play(m, clipNamed(m, "Run"), 0.3)
	if apart := degreesApart(f.Rotation(joint(m, "Sleeve")), f.Rotation(lowerArm)); apart > 0.1 {
		t.Errorf("the twist bone beside the forearm is %.1f degrees from it", apart)
	}
	if apart := place(f, "Prop").Sub(place(f, "RightHand")).Len(); apart > 1e-3 {
		t.Errorf("the prop under the root is %.3f from the hand", apart)
	}
}

func TestRetargetingFromARestPoseThatLiesDown(t *testing.T) {
	m := figure()
	source := must(derive.Retarget(build{seed: 1}.skeleton(m), m))
	source.Sources = nil
	hips := &source.Joints[joint(source, "Hips")].Rest
	lying := narrow(about(90, 1, 0, 0))
	hips.Translation, hips.Rotation = lying.Rotate(hips.Translation), lying.Mul(hips.Rotation)
	out := must(derive.Retarget(m, source))
	for _, time := range times(clipNamed(m, "Walk")) {
		samePlaces(t, "Walk", limbsOnly(play(m, clipNamed(m, "Walk"), time)), play(out, clipNamed(out, "Walk"), time), mgl64.Ident4(), sameName, 0.004)
	}
}

func TestRetargetingFromARestPoseThatIsFolded(t *testing.T) {
	m := figure()
	source := must(derive.Retarget(build{}.skeleton(m), m))
	source.Sources = nil
	for _, thigh := range []string{"LeftUpperLeg", "RightUpperLeg"} {
		source.Joints[joint(source, thigh)].Rest.Rotation = narrow(about(180, 0, 0, 1))
	}
	out := must(derive.Retarget(m, source))
	for _, time := range times(clipNamed(m, "Walk")) {
		// The first frame stands at ease, so the posture differs a little.
		samePlaces(t, "Walk", limbsOnly(play(m, clipNamed(m, "Walk"), time)), play(out, clipNamed(out, "Walk"), time), mgl64.Ident4(), sameName, 0.05)
	}
}

func TestFingersCurlOnAHandThatRestsAnotherWay(t *testing.T) {
	withFingers := func(m *asset.Model, curl float64) *asset.Model {
		for _, side := range []string{"Left", "Right"} {
			hand := joint(m, side+"Hand")
			m.Joints[joint(m, side+"Fingers")].Name, m.Joints[joint(m, side+"FingerTips")].Name = "", ""
			for i, finger := range []string{"Index", "Little"} {
				for k, part := range []string{"Proximal", "Intermediate", "Distal"} {
					j := asset.Joint{Name: side + finger + part, Parent: len(m.Joints) - 1, Rest: *above(about(curl, 0, 0, 1), 1, 1, 1)}
					if j.Rest.Translation = (mgl32.Vec3{0, -0.03, 0}); k == 0 {
						j.Parent, j.Rest.Translation = hand, mgl32.Vec3{0, -0.09, 0.03 - 0.06*float32(i)}
					}
					m.Joints = append(m.Joints, j)
				}
			}
		}
		m.Humanoid = map[string]int{}
		for bone := range humanoid.Count {
			name := bone.String()
			if j := joint(m, strings.ToUpper(name[:1])+name[1:]); j != asset.None {
				m.Humanoid[name] = j
			}
		}
		return m
	}
	source := withFingers(figure(), -30)
	m := withFingers(build{turns: map[string]mgl64.Quat{"LeftHand": about(70, 0, 1, 0), "RightHand": about(25, 1, 0, 0)}}.skeleton(figure()), 0)
	check := func(what string, names ...string) {
		out := must(derive.Retarget(m, source))
		want, got := play(source, clipNamed(source, "Wave"), 1), play(out, clipNamed(out, "Wave"), 1)
		for _, name := range names {
			if place(want, name).Sub(place(got, name)).Len() > 0.003 {
				t.Errorf("%s, %s is at %.3f, want %.3f", what, name, place(got, name), place(want, name))
			}
		}
	}
	check("with all fingers", "LeftIndexDistal", "LeftLittleDistal", "RightIndexDistal", "RightLittleDistal")
	maps.DeleteFunc(source.Humanoid, func(bone string, _ int) bool { return strings.Contains(bone, "Little") })
	check("from an index finger alone", "LeftLittleDistal", "RightLittleDistal")
}

// A user may give any joint for any bone. That looks wrong, but must still make a valid model.
func TestRetargetingWithAnyMapGivesValidClips(t *testing.T) {
	source := figure()
	source.Clips = []asset.Clip{must(derive.Trim(*clipNamed(source, "Run"), 0, 0.1))}
	other := must(derive.Retarget(build{seed: 1}.skeleton(source), source))
	for seed := range uint64(40) {
		random, m := rand.New(rand.NewPCG(seed, 2)), derive.Copy(source)
		joints := random.Perm(len(m.Joints))
		m.Humanoid = map[string]int{}
		for bone := range humanoid.Count {
			if bone.Required() || random.IntN(4) == 0 && len(joints) > 9 {
				m.Humanoid[bone.String()], joints = joints[0], joints[1:]
			}
		}
		for _, pair := range [][2]*asset.Model{{m, other}, {other, m}} {
			out, err := derive.Retarget(pair[0], pair[1])
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			if mirror, err := derive.NewMirror(out); err == nil {
				out.Clips = append(out.Clips, mirror.Clip(out.Clips[1]))
			}
			if err := out.Validate(); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	}
}

func TestRetargetingRefusesTooManyKeys(t *testing.T) {
	source := figure()
	c := asset.Channel{Path: asset.Translation, Target: joint(source, "Hips")}
	for i := range 10_000 {
		c.Times, c.Values = append(c.Times, float32(i*20)), append(c.Values, [4]float32{float32(i)})
	}
	source.Clips = []asset.Clip{{Duration: 200_000, Channels: []asset.Channel{c}}}
	if _, err := derive.Retarget(build{seed: 1}.skeleton(source), source); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkRetarget fits a library of 46 clips to a character with fingers.
func BenchmarkRetarget(b *testing.B) {
	path := testenv.Shared(b, "retarget/files/AnimationLibrary_Godot_Standard.gltf")
	library := must(formats.Read(must(os.ReadFile(path)), reading.Options{Files: os.DirFS(filepath.Dir(path)), Dir: "."}))
	m := sharedModel(b, "retarget/files/rocketbox_biped.glb")
	for b.Loop() {
		must(derive.Retarget(m, library))
	}
}

// In CMU's motion capture the legs are splayed at rest, and a link runs from the middle of the pelvis to each thigh.
func TestRetargetingMotionCaptureWithSplayedLegs(t *testing.T) {
	source := sharedModel(t, "imports/files/cmu_jump.bvh")
	m := must(derive.Retarget(figure(), source))
	want, got := play(source, &source.Clips[0], 0.2), play(m, &m.Clips[len(m.Clips)-1], 0.2)
	thigh := place(want, "LeftLeg").Sub(place(want, "LeftUpLeg")).Normalize()
	if own := place(got, "LeftLowerLeg").Sub(place(got, "LeftUpperLeg")).Normalize(); math.Abs(own[0]-thigh[0]) > 0.03 {
		t.Errorf("the thigh points along %.2f, want %.2f", own, thigh)
	}
}
