package fbx

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
)

func TestCurves(t *testing.T) {
	var none [4]float32
	weights := math.Float32frombits(1000<<16 | 9000)
	ramp := func(mode string, count int) string {
		e := fmt.Sprintf("Extrapolation: {\nType: %s\nRepetition: %d\n}\n", mode, count)
		return line(2, 1, 3, 2) + "Pre-" + e + "Post-" + e
	}
	for name, c := range map[string]struct {
		curve string
		want  []float64 // pairs of a time and a value
	}{
		"linear":           {line(1, 2, 2, 4), []float64{0, 2, 1.25, 2.5, 5, 4}},
		"out of order":     {line(2, 4, 1, 2), []float64{1.25, 2.5}},
		"constant":         {keys(flagConstant, none, 0, 1, 1.01, 5), []float64{1.009, 1, 1.01, 5}},
		"constant next":    {keys(flagConstant|flagConstantNext, none, 0, 0, 1, 1, 2, 5), []float64{1, 1, 1.001, 5}},
		"user":             {keys(flagCubic|flagUser, [4]float32{4, -4}, 0, 0, 2, 0), []float64{1, 2, 0.4, 1.28}},
		"weighted":         {keys(flagCubic|flagUser|flagWeightedOut|flagWeightedNextIn, [4]float32{0, 0, weights}, 0, 0, 1, 1), []float64{0.8, 0.5}},
		"automatic":        {keys(flagCubic, none, 0, 0, 1, 3, 3, 3), []float64{2, 3.375}},
		"time independent": {keys(flagCubic|flagTimeIndependent, none, 0, 0, 1, 3, 3, 3), []float64{2, 3.25}},
		"clamped":          {keys(flagCubic|flagClamp, none, 0, 0, 1, 3, 3, 3), []float64{2, 3}},
		"no overshoot":     {keys(flagCubic|flagTimeIndependent|flagNoOvershoot, none, 0, 0, 1, 8, 2, 9), []float64{0.5, 3.625, 1.5, 8.875}},
		"TCB":              {keys(flagCubic|flagTCB, [4]float32{0.5}, 0, 0, 1, 2, 2, 0), []float64{0.5, 1.125}},
		"slope":            {ramp("K", -1), []float64{0, -1, 5, 4}},
		"repeat":           {ramp("R", -1), []float64{0.2, 1.2, 4.4, 1.4}},
		"repeat once":      {ramp("R", 1), []float64{0.2, 1, 3.4, 1.4, 4.4, 2}},
		"mirror":           {ramp("M", -1), []float64{1.8, 1.2, 0.2, 1.2, 3.4, 1.6, 4.4, 1.4}},
		"relative":         {ramp("A", -1), []float64{0.2, -0.8, 4.4, 3.4}},
	} {
		f := newFile()
		_, layer := f.take("", 0, 5)
		f.animate(layer, f.node("", 0), "Lcl Translation", c.curve)
		m := f.model(t)
		for pair := range slices.Chunk(c.want, 2) {
			if got := poseAt(t, m, 0, pair[0]).Value(asset.Translation, 0)[0]; !(math.Abs(got-pair[1]) < 1e-4) {
				t.Errorf("%s at %v: got %v, want %v", name, pair[0], got, pair[1])
			}
		}
	}
}

func TestSpinsAreFollowedButFlipsAreNot(t *testing.T) {
	for _, c := range []struct {
		curve         string
		time, degrees float64
	}{
		{line(0, 0, 1, 720), 0.125, 90},
		{line(0, 0, 1, 30*360), 0.25 / 30, 90},
		{line(0, 170, 1.0/30, -170), 0.25 / 30, 175},
	} {
		f := newFile()
		n := f.node("", 0)
		f.triangle(n)
		_, layer := f.take("", 0, 1)
		f.animate(layer, n, "Lcl Rotation", "", "", c.curve)
		wantTriangle(t, c.curve, poseAt(t, f.model(t), 0, c.time), 0, eulerMatrix("Z", vec{0, 0, c.degrees}))
	}
}

func TestTakesKeepTheirOrderAndSpans(t *testing.T) {
	f := newFile()
	n := f.node("", 0, prop3("Lcl Translation", vec{0, 7, 8}))
	f.extra = fmt.Sprintf("Takes: {\nTake: \"Listed\" {\nLocalTime: %d,%d\n}\n}\n", ticks(2), ticks(2.5))
	for _, c := range []struct {
		name        string
		start, stop float64
	}{{"Empty", 0, 1}, {"Late", 2, 3}, {"Listed", 0, 0}, {"Keyed", 0, 0}, {"Pose", 2, 2}} {
		if _, layer := f.take(c.name, c.start, c.stop); c.name != "Empty" {
			node := f.add("AnimationCurveNode", "", "", layer, props(prop("d|Y", 5)))
			f.drive(node, n, "Lcl Translation")
			f.drive(f.add("AnimationCurve", "", "", 0, line(1, 1, 5, 5)), node, "d|X")
			f.animate(layer, n, "Lcl Scaling")
		}
	}
	m, got := f.model(t), ""
	for i, clip := range m.Clips {
		got += fmt.Sprintln(clip.Name, clip.Duration, len(clip.Channels), poseAt(t, m, i, 0).Value(asset.Translation, 0))
	}
	if want := "Late 1 1 [2 5 8 0]\nListed 0.5 1 [2 5 8 0]\nKeyed 4 1 [1 5 8 0]\nPose 0 1 [2 5 8 0]\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestFramesFollowTheFilesRateAndTick(t *testing.T) {
	for _, c := range []struct {
		settings string
		keys     int
	}{
		{"", 31}, {prop("TimeMode", 11), 25}, {prop("TimeMode", 3), 61}, {prop("TimeMode", 99), 31},
		{prop("TimeMode", 14) + prop("CustomFrameRate", 40), 41}, {prop("TimeMode", 14) + prop("CustomFrameRate", 12), 25},
	} {
		f := newFile()
		f.settings, f.header = c.settings, "OtherFlags: {\nTCDefinition: 0\n}\n"
		const second = float64(modernTicks) / classicTicks
		_, layer := f.take("", 0, second)
		f.animate(layer, f.node("", 0), "Lcl Rotation", line(0, 0, second, 90))
		if clip := f.model(t).Clips[0]; clip.Duration != 1 || len(clip.Channels[0].Times) != c.keys {
			t.Errorf("%s: got %d keys over %v s, want %d", c.settings, len(clip.Channels[0].Times), clip.Duration, c.keys)
		}
	}
}

func TestLayers(t *testing.T) {
	matrix := func(x float64, turning mgl64.Mat4, scale float64) mgl64.Mat4 {
		return chain(moving(vec{x, 0, 0}), turning, scaling(vec{scale, 1, 1}))
	}
	base := eulerMatrix("Z", vec{0, 0, 90})
	half, byChannel := prop("Weight", 50), prop("RotationAccumulationMode", 1)+prop("ScaleAccumulationMode", 1)
	mixed := mgl64.QuatSlerp(mgl64.Mat4ToQuat(base), mgl64.Mat4ToQuat(eulerMatrix("Y", vec{0, 60, 0})), 0.5).Mat4()
	for name, c := range map[string]struct {
		settings, weight string
		want             mgl64.Mat4
	}{
		"additive":        {half, "", matrix(5, base.Mul4(eulerMatrix("Y", vec{0, 30, 0})), 12)},
		"animated weight": {"", line(0, 0, 1, 100), matrix(5, base.Mul4(eulerMatrix("Y", vec{0, 30, 0})), 12)},
		"by channel":      {half + byChannel, "", matrix(5, eulerMatrix("XYZ", vec{0, 30, 90}), 8.5)},
		"override":        {prop("BlendMode", 1), "", matrix(6, eulerMatrix("Y", vec{0, 60, 0}), 9)},
		"pass-through":    {half + prop("BlendMode", 2), "", matrix(4, mixed, 6)},
		"muted":           {prop("Mute", 1), "", matrix(2, base, 4)},
	} {
		f := newFile()
		n := f.node("", 0)
		f.triangle(n)
		stack, bottom := f.take("", 0, 1)
		top := f.add("AnimationLayer", "", "", stack, props(c.settings))
		f.animate(bottom, n, "Lcl Translation", line(0, 2))
		f.animate(bottom, n, "Lcl Rotation", "", "", line(0, 90))
		f.animate(bottom, n, "Lcl Scaling", line(0, 4))
		f.animate(top, n, "Lcl Translation", line(0, 6))
		f.animate(top, n, "Lcl Rotation", "", line(0, 60))
		f.animate(top, n, "Lcl Scaling", line(0, 9), line(0, 1), line(0, 1))
		if c.weight != "" {
			f.animate(top, top, "Weight", c.weight)
		}
		if name == "by channel" { // scales add
			c.want = c.want.Mul4(scaling(vec{1, 1.5, 1.5}))
		}
		wantTriangle(t, name, poseAt(t, f.model(t), 0, 0.5), 0, c.want)
	}
}
