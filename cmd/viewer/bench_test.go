package main

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/cmd/viewer/internal/bench"
	"github.com/throng/throng/cmd/viewer/internal/verify"
	"github.com/throng/throng/scene"
)

func TestBench(t *testing.T) {
	onGPU(t, nil)
	got := succeed(t, "bench", "hero.glb", "--blend", "Idle,Wave,Aim", "--count", "6", "--frames", "3", "--json", "-o", "last.png")
	report := decodeLines[map[string]any](t, got.stdout)[0]
	for _, field := range []string{"characters", "visible", "computeSkinned"} {
		if report[field] != 6.0 {
			t.Errorf("%s is %v, want 6", field, report[field])
		}
	}
	for _, field := range []string{"triangles", "hostNsPerCharacter", "recordMs", "uploadBytesPerCharacter", "deviceBytes", "wallMsPerFrame", "cpuMsPerFrame"} {
		if value, _ := report[field].(float64); value <= 0 {
			t.Errorf("%s is %v", field, report[field])
		}
	}
	for _, field := range []string{"device", "software", "allocsPerFrame", "gpuMs", "cull", "pose", "skin", "draw"} {
		if !strings.Contains(got.stdout, `"`+field+`":`) {
			t.Errorf("no %s in %s", field, got.stdout)
		}
	}
	if !strings.Contains(got.stderr, "6 frames") {
		t.Errorf("the progress is %q", got.stderr)
	}

	last := readPNG(t, "last.png")
	crowd := where(last.Bounds(), func(x, y int) bool { return last.At(x, y) != color.RGBA{0x30, 0x38, 0x40, 0xff} })
	if last.Bounds().Size() != image.Pt(1280, 720) || crowd.Dx() < 300 || !crowd.In(last.Bounds().Inset(50)) {
		t.Errorf("the crowd covers %v of %v", crowd, last.Bounds())
	}
	if table := succeed(t, "bench", "--count", "1", "--frames", "1").stdout; !strings.Contains(table, "ns a character") {
		t.Errorf("the table is:\n%s", table)
	}
}

func benchJSON[T any](t *testing.T, args string) T {
	t.Helper()
	return decodeLines[T](t, succeed(t, strings.Fields("bench --json --frames 1 "+args)...).stdout)[0]
}

func TestBenchVisibleDrawsTheSmallerCrowd(t *testing.T) {
	onGPU(t, nil)
	benchJSON[bench.Report](t, "--count 5 -o few.png")
	if r := benchJSON[bench.Report](t, "--count 37 --visible 5 -o many.png"); r.Characters != 37 || r.Visible != 5 {
		t.Errorf("%d of %d are visible", r.Visible, r.Characters)
	}
	if !bytes.Equal(readFile(t, "few.png"), readFile(t, "many.png")) {
		t.Error("the pictures differ")
	}
}

func TestBenchBaselineHasTheSameSettings(t *testing.T) {
	onGPU(t, nil)
	ours := benchJSON[bench.Report](t, "--count 4 --heavy --baseline")
	theirs := ours.Baseline
	if !ours.Heavy || ours.Culling || ours.LODError != 0 || ours.CPUPosing || !theirs.CPUPosing {
		t.Fatalf("the settings are %+v and %+v", ours.Settings, theirs.Settings)
	}
	if theirs.CPUPosing = false; theirs.Settings != ours.Settings || theirs.Triangles != ours.Triangles || theirs.UploadBytesPerCharacter < 1000 {
		t.Errorf("the baseline is %+v, beside %+v", theirs, ours)
	}
}

func TestBenchDrawsGames(t *testing.T) {
	onGPU(t, nil)
	for _, game := range bench.Games() {
		r := benchJSON[bench.Report](t, "--count 2 --workload "+string(game))
		if r.Game != game || r.Gameplay != (game == bench.Street) || r.Visible == 0 || r.Triangles == 0 || r.GPUMs.Shadow <= 0 {
			t.Errorf("%s gives %+v", game, r)
		}
	}
	if r := benchJSON[bench.Report](t, "--count 1 --workload street --play Walk"); r.Gameplay || r.Plays != `"Walk"` {
		t.Errorf("a street that is told what to play gives %+v", r)
	}
}

func TestBenchSweep(t *testing.T) {
	onGPU(t, nil)
	sweep := benchJSON[bench.Sweep](t, "--sweep --count 3 --baseline -o chart.png")
	for _, s := range []*bench.Sweep{&sweep, sweep.Baseline} {
		if len(s.Points) < 2 || s.Points[0].Characters != 1 || s.Points[1].Visible != s.Points[1].Characters || s.Points[0].FrameMs <= 0 || s.Device == "" || s.Method == "" {
			t.Errorf("the sweep is %+v", s)
		}
	}
	if size := readPNG(t, "chart.png").Bounds().Size(); size != image.Pt(1440, 900) {
		t.Errorf("the chart's size is %v", size)
	}
}

func TestBenchRefusesFlagsThatClash(t *testing.T) {
	for _, args := range []string{
		"bench --visible 5 --count 4", "bench --sweep --visible 1", "bench --heavy --play Walk", "report -o a.txt",
		"bench --workload siege", "bench --workload horde --baseline", "bench --workload battle --visible 1", "bench --workload street --heavy",
	} {
		if got := viewer(strings.Fields(args)...); got.status != exitUsage || strings.Count(got.stderr, "\n") != 1 {
			t.Errorf("%s gives %+v", args, got)
		}
	}
}

func TestReport(t *testing.T) {
	onGPU(t, nil)
	software := benchJSON[bench.Report](t, "--count 1").Software
	got := succeed(t, "report", "-o", "gpu.md", "--count", "2", "--frames", "1")
	text := string(readFile(t, "gpu.md"))
	if text != got.stdout || strings.Count(text, "| pass |") != 4 || strings.Contains(text, "software driver") != software {
		t.Errorf("the report is:\n%s", text)
	}
	for _, want := range []string{"worst error", "GPU posing, heavy", "CPU posing", "| street |", "60 frames a second", "(gpu.png)"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	if strings.Contains(text, "| horde | street | battle |") == software {
		t.Errorf("only a GPU should draw all three games:\n%s", text)
	}
	readPNG(t, "gpu.png")
}

func TestAFailedCheckFailsTheReport(t *testing.T) {
	f := findings{checks: []verify.Check{{Name: "Good", Passed: true}, {Name: "Bad"}}}
	if text := f.markdown(""); f.failure() == nil || !strings.Contains(text, "| Bad | **FAIL** |") {
		t.Errorf("the error is %v, and the report:\n%s", f.failure(), text)
	}
}

func TestAnOversizedPictureSaysWhatToLower(t *testing.T) {
	cmd := renderCmd{Size: size{16384, 16384}}
	if got := cmd.tooLarge(4).Error(); strings.Count(got, "out of memory") != 1 || !strings.Contains(got, "--size 16384x16384") || !strings.Contains(got, "9216 MiB") {
		t.Error(got)
	}
}

type slowLoader time.Duration

func (d slowLoader) Load(*scene.Model) error {
	time.Sleep(time.Duration(d))
	return nil
}

func TestOnlyASlowLoadIsMentioned(t *testing.T) {
	model, err := scene.Decode(assets.Figure(), scene.LoadOptions{Name: "giant.glb"})
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		var lines []int
		for _, wait := range []time.Duration{900 * time.Millisecond, 2 * time.Second, 5 * time.Second} {
			var log strings.Builder
			if err := (&console{log: &log}).load(slowLoader(wait), model); err != nil {
				t.Fatal(err)
			}
			lines = append(lines, strings.Count(log.String(), "preparing giant.glb"))
		}
		if !slices.Equal(lines, []int{0, 1, 2}) {
			t.Errorf("the lines said are %v", lines)
		}
	})
}
