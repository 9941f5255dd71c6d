package bvh

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats/reading"
)

const sample = `HIERARCHY
ROOT rig:Hips
{
	OFFSET 0 0 0
	CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
	JOINT Left Leg
	{
		OFFSET 1 -2 0
		CHANNELS 1 Xrotation
		End Site
		{
			OFFSET 0 -3 0
		}
	}
}
MOTION
Frames: 3
Frame Time: .5
0 5 0 0 0 0 0
1 5 0 90 90 0 10
2 5 0 0 0 0 20
`

func read(text string) (*asset.Model, error) {
	load := reading.NewLoad(len(text), reading.Options{Name: "run.bvh"})
	if err := Read([]byte(text), load); err != nil {
		return nil, err
	}
	return load.Finish()
}

func mustRead(t *testing.T, text string) *asset.Model {
	t.Helper()
	model, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func edit(oldAndNew ...string) string { return strings.NewReplacer(oldAndNew...).Replace(sample) }

func TestSample(t *testing.T) {
	model := mustRead(t, sample)
	var joints []string
	for _, j := range model.Joints {
		joints = append(joints, fmt.Sprint(j.Name, " ", j.Parent, j.Rest.Translation))
	}
	if got, want := strings.Join(joints, ", "), "rig:Hips -1 [0 0 0], Left Leg 0 [1 -2 0], Left Leg_End 1 [0 -3 0]"; got != want {
		t.Errorf("the joints are %s, want %s", got, want)
	}
	clip := model.Clips[0]
	if clip.Name != "run" || clip.Duration != 1 || len(clip.Channels) != 3 || len(model.Warnings) > 0 {
		t.Errorf("the clip is %+v, with warnings %q", clip, model.Warnings)
	}
}

func TestRotationsApplyInTheOrderOfTheirChannels(t *testing.T) {
	for order, want := range map[string]mgl32.Vec3{"Zrotation Xrotation": {0, 0, 1}, "Xrotation Zrotation": {-1, 0, 0}} {
		model := mustRead(t, edit("Zrotation Xrotation", order))
		if got := asset.UnitRotation(model.Clips[0].Channels[1].Values[1]).Rotate(mgl32.Vec3{0, 1, 0}); got.Sub(want).Len() > 1e-6 {
			t.Errorf("%s turns +Y to %v, want %v", order, got, want)
		}
	}
}

func TestPositionsOnAnyJointInEitherCustom(t *testing.T) {
	const file = "HIERARCHY ROOT a { OFFSET 0 9 0 CHANNELS 1 Yposition JOINT b { OFFSET 1 -4 0 CHANNELS 3 Zposition Xscale Yposition } } " +
		"MOTION Frames: 1 Frame Time: 0 "
	for _, frame := range []string{"8 2 3 -4.5", "-1 2 3 -0.5"} {
		var got [][4]float32
		for _, c := range mustRead(t, file+frame).Clips[0].Channels {
			got = append(got, c.Values...)
		}
		if want := [][4]float32{{0, 8, 0}, {1, -4.5, 2}, {3, 1, 1}}; !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %v, want %v", frame, got, want)
		}
	}
}

func TestSeveralRoots(t *testing.T) {
	model := mustRead(t, "HIERARCHY ROOT a {CHANNELS 1 Xposition} ROOT \xe9p\xe9e {CHANNELS 1 Yposition} MOTION Frames: 1 Frame Time: 1 3 4")
	if j, c := model.Joints[1], model.Clips[0].Channels[1]; j.Name != "épée" || j.Parent != asset.None || c.Target != 1 || c.Values[0][1] != 4 {
		t.Errorf("the second root is %+v, moved by %+v", j, c)
	}
}

func TestEveryWayOfSavingGivesTheSameModel(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	want := mustRead(t, sample)
	for name, text := range map[string]string{
		"CR LF": edit("\n", "\r\n"), "CR": edit("\n", "\r"), "one line": edit("\n", " "), "blank lines": edit("\n", " \t\n\n"),
		"a mark": "\uFEFF" + sample, "UTF-16": utf16, "padding": sample + "\x1a\x00\x00", "no last line end": strings.TrimSpace(sample),
		"tight":          edit("\n{\n\t", "{", "}\n", "}", ": ", ":"),
		"letter case":    edit("OFFSET", "Offset", "End Site", "end site", "Xrotation", "XROTATION", "Frames:", "FRAMES :"),
		"wrapped frames": edit(" 5 0 ", " 5\n0 "),
		"exponents":      edit(" 90 90", " 9e1 +9.0E+001"),
	} {
		if got, err := read(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestWhatIsMendedIsWarnedOf(t *testing.T) {
	skeleton, _, _ := strings.Cut(sample, "MOTION")
	for _, c := range []struct {
		text, warning string
		frames        int
	}{
		{edit("Frames: 3", "Frames: 2"), "says that it has 2 frames, but has 3", 3},
		{edit("Frames: 3", "Frames: 900000"), "but has 3", 3},
		{edit("0 0 20\n", ""), "line 21: the file ends in the middle of a frame", 2},
		{skeleton, "no motion", 0},
		{skeleton + "MOTION Frames: 0 Frame Time: 0", "no motion", 0},
	} {
		model, frames := mustRead(t, c.text), 0
		for _, clip := range model.Clips {
			frames = len(clip.Channels[0].Times)
		}
		if frames != c.frames || !strings.Contains(strings.Join(model.Warnings, "\n"), c.warning) {
			t.Errorf("got %d frames and %q, want %d and %q", frames, model.Warnings, c.frames, c.warning)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for want, text := range map[string]string{
		"line 1: the file ends where it should have ROOT":  "HIERARCHY\n",
		"line 8: the file ends":                            strings.Split(sample, "-2")[0],
		`line 8: "1,5" has a comma`:                        edit("1 -2", "1,5 -2"),
		`line 9: expected channel 1 of 1`:                  edit("1 Xrotation", "1 Wrotation"),
		"line 9: the count of CHANNELS is 10, past":        edit("CHANNELS 1", "CHANNELS 10"),
		`line 9: "Left Leg" has CHANNELS twice`:            edit("1 Xrotation", "1 Xrotation CHANNELS 1 Yrotation"),
		"line 6: no { follows":                             edit("Leg\n\t{", "Leg"),
		`line 15: expected OFFSET, CHANNELS, JOINT`:        edit("}\nMOTION", "MOTION"),
		"line 17: the count of Frames is -3":               edit("Frames: 3", "Frames: -3"),
		"line 17: the count of Frames is 4000000000, past": edit("Frames: 3", "Frames: 4000000000"),
		"line 18: the Frame Time is 0":                     edit(".5", "0"),
		"line 20: it has 8 numbers, where":                 edit(" 10\n", " 10 11\n"),
		"line 20: it has 6 numbers, where":                 edit(" 10\n", "\n"),
		`line 20: expected a finite number`:                edit(" 10\n", " nan\n"),
		`line 21: expected a finite number`:                edit(" 20\n", " 1e39\n"),
		"line 1: joints are nested past the limit":         "HIERARCHY ROOT a {" + strings.Repeat("JOINT b {", maxDepth),
		"line 1: the joints pass the limit":                "HIERARCHY " + strings.Repeat("ROOT a {}", maxJoints+1),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			if _, err := read(strings.ReplaceAll(text, "\n", lineEnd)); err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("with %q: got %v, want %s", lineEnd, err, want)
			}
		}
	}
}

func longTake(frames int) string {
	header, _, _ := strings.Cut(edit("Frames: 3", fmt.Sprint("Frames: ", frames)), "0 5 0")
	return header + strings.Repeat("1.25 5.125 0.5 12.5 -45.25 3.75 10.5\n", frames)
}

func TestProgress(t *testing.T) {
	var steps []string
	load := reading.NewLoad(0, reading.Options{Progress: func(stage string, done, total int) { steps = append(steps, fmt.Sprint(stage, done, total)) }})
	err := Read([]byte(longTake(2000)), load)
	if want := []string{"the skeleton0 1", "frames0 2000", "frames1024 2000"}; err != nil || !reflect.DeepEqual(steps, want) {
		t.Errorf("got %q, %v", steps, err)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, frames := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(frames, " frames"), func(b *testing.B) {
			text := longTake(frames)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := read(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add(edit("\n", " ", "1 Xrotation", "1 Yposition"))
	f.Fuzz(func(t *testing.T, text string) {
		model, err := read(text)
		if err != nil && strings.ContainsAny(err.Error(), "\r\n") {
			t.Errorf("the error is not one line: %q", err)
		}
		if err == nil && len(model.Joints) == 0 {
			t.Error("a file with no joints was read")
		}
	})
}
