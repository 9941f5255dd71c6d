package derive_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/derive"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
)

func TestMirroringReflectsWhateverTheAxes(t *testing.T) {
	source := figure()
	for seed, b := range []build{
		{}, {top: above(about(90, 0, 1, 0), 3, 3, 3)}, {top: above(about(45, 0, 1, 0), -1, 1, 1)}, {parents: map[string]string{"LeftFoot": "Top", "RightFoot": "Top"}},
		{turns: map[string]mgl64.Quat{"LeftUpperArm": about(60, 0, 0, 1)}},
	} {
		b.seed = uint64(seed)
		m := must(derive.Retarget(b.skeleton(source), source))
		mirror, top := must(derive.NewMirror(m)), posing.NewFrame(m).Matrix(0)
		reflection := top.Mul4(mgl64.Scale3D(-1, 1, 1)).Mul4(top.Inv())
		for _, clip := range m.Clips {
			once := mirror.Clip(clip)
			twice := mirror.Clip(once)
			for _, time := range times(&clip) {
				what, want := fmt.Sprintf("build %d, %s at %.2f", seed, clip.Name, time), play(m, &clip, time)
				samePlaces(t, what, want, play(m, &once, time), reflection, otherSide, 1e-3)
				samePlaces(t, what+", mirrored twice", want, play(m, &twice, time), mgl64.Ident4(), sameName, 1e-4)
			}
		}
	}
}

// wings returns a body with two wings whose names say nothing and whose axes differ.
func wings() *asset.Model {
	m := skeleton("a a/b a/b/c a/d a/d/e")
	for j, place := range []mgl32.Vec3{{0, 1, 0}, {1, 0, 0}, {2, 0, 0}, {-1, 0, 0}, {0, 2, 0}} {
		m.Joints[j].Rest = asset.Transform{Translation: place, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	}
	m.Joints[3].Rest.Rotation = narrow(about(90, 0, 0, 1))
	return m
}

func randomChannel(random *rand.Rand, path asset.Path, target int, interpolation asset.Interpolation) asset.Channel {
	c := asset.Channel{Path: path, Target: target, Interpolation: interpolation, Times: []float32{0.1, 0.4, 0.5, 0.9}}
	for range c.ValuesNeeded() {
		value := mgl64.Vec4{random.Float64(), random.Float64(), random.Float64()}
		if path == asset.Rotation {
			value = value.Add(mgl64.Vec4{3: 2}).Normalize()
		}
		c.Values = append(c.Values, precision.Narrow4(value))
	}
	return c
}

func randomClip(seed uint64, joints int) asset.Clip {
	random, clip := rand.New(rand.NewPCG(seed, 1)), asset.Clip{Duration: 1}
	for joint := range joints {
		for path := asset.Translation; path <= asset.Scale; path++ {
			clip.Channels = append(clip.Channels, randomChannel(random, path, joint, asset.Interpolation(random.IntN(3))))
		}
	}
	return clip
}

func TestMirroringAnySymmetricSkeleton(t *testing.T) {
	m := wings()
	mirror := must(derive.NewMirror(m))
	for seed := range uint64(20) {
		clip := randomClip(seed, len(m.Joints))
		mirrored := mirror.Clip(clip)
		for time := 0.03; time < 1; time += 0.1 {
			samePlaces(t, fmt.Sprint("seed ", seed), play(m, &clip, time), play(m, &mirrored, time), mgl64.Scale3D(-1, 1, 1),
				strings.NewReplacer("b", "d", "d", "b", "c", "e", "e", "c").Replace, 1e-5)
		}
	}
}

func TestMirroringTheFox(t *testing.T) {
	m := sharedModel(t, "assets/fox.glb")
	rename := strings.NewReplacer("b_LeftFoot02_018", "b_RightFoot02_022", "b_RightHand_08", "b_LeftHand_011").Replace
	for _, clip := range m.Clips {
		mirrored := must(derive.NewMirror(m)).Clip(clip)
		for _, name := range []string{"b_LeftFoot02_018", "b_RightHand_08", "b_Head_05", "b_Tail03_014"} {
			want, got := place(play(m, &clip, 0.3), name), place(play(m, &mirrored, 0.3), rename(name))
			if want[0] = -want[0]; want.Sub(got).Len() > 1 { // of a fox 155 long
				t.Errorf("%s: %s is at %.1f, want %.1f", clip.Name, rename(name), got, want)
			}
		}
	}
}

func TestMirroringSwapsMorphsByName(t *testing.T) {
	m, clip := wings(), asset.Clip{}
	for i, name := range []string{"Blink_L", "Smile", "Blink_R", "mouthRight", "mouthLeft", "Frown.l", "Lip", "Rip"} {
		m.Morphs, clip.Channels = append(m.Morphs, asset.Morph{Name: name}), append(clip.Channels, held(asset.MorphWeight, i))
	}
	var got []int
	for _, c := range must(derive.NewMirror(m)).Clip(clip).Channels {
		got = append(got, c.Target)
	}
	same(t, "morphs", got, []int{2, 1, 0, 4, 3, 5, 6, 7})
}

func TestASkeletonWithoutSidesCannotBeMirrored(t *testing.T) {
	m := wings()
	m.Joints = m.Joints[:3]
	if _, err := derive.NewMirror(m); err == nil || !strings.Contains(err.Error(), "left and right") {
		t.Errorf("got %v", err)
	}
}

func TestTrimmingKeepsTheCurves(t *testing.T) {
	for seed := range uint64(20) {
		clip := randomClip(seed, 2)
		// A cubic rotation is normalised after it is mixed, so a cut changes it a little.
		clip.Channels = slices.DeleteFunc(clip.Channels, func(c asset.Channel) bool { return c.Path == asset.Rotation && c.Interpolation == asset.CubicSpline })
		for _, span := range [][2]float32{{0, 0.45}, {0.05, 0.95}, {0.2, 0.3}, {0.4, 0.9}, {0.92, 1}} {
			trimmed := must(derive.Trim(clip, span[0], span[1]))
			if trimmed.Duration != span[1]-span[0] {
				t.Fatalf("%v lasts %v", span, trimmed.Duration)
			}
			for i := range clip.Channels {
				for time := 0.003; time < float64(trimmed.Duration); time += 0.02 {
					want, got := mgl64.Vec4(posing.At(&clip.Channels[i], time+float64(span[0]))), mgl64.Vec4(posing.At(&trimmed.Channels[i], time))
					if want.Sub(got).Len() > 1e-5 {
						t.Fatalf("seed %d, %v: channel %d is %v at %.3f, want %v", seed, span, i, got, time, want)
					}
				}
			}
		}
	}
	for _, span := range [][2]float32{{-1, 1}, {0.5, 0.5}, {0, 2}, {float32(math.NaN()), 1}} {
		if _, err := derive.Trim(randomClip(0, 1), span[0], span[1]); err == nil {
			t.Errorf("%v was taken", span)
		}
	}
}

func TestClosingALoopKeepsItsStartAndItsTravel(t *testing.T) {
	m := figure()
	open := must(derive.Trim(*clipNamed(m, "Walk"), 0, 0.9))
	closed := derive.CloseLoop(m, open)
	first, end := play(m, &open, 0), float64(open.Duration)
	travel := place(play(m, &open, end), "Hips").Sub(place(first, "Hips"))
	if travel[2] < 1 {
		t.Fatalf("the walk travels %v", travel)
	}
	samePlaces(t, "the start", first, play(m, &closed, 0), mgl64.Ident4(), sameName, 1e-5)
	samePlaces(t, "the end", first, play(m, &closed, end), mgl64.Translate3D(travel[0], 0, travel[2]), sameName, 1e-4)
}
