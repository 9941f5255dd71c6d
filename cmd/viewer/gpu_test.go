package main

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

// onGPU is inFolder for commands that draw, with validation on.
func onGPU(t *testing.T, files map[string]string) {
	t.Helper()
	gputest.Open(t)
	t.Setenv("THRONG_VALIDATE", "1")
	inFolder(t, files)
}

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readPNG(t *testing.T, name string) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(readFile(t, name)))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// where returns the box around the pixels that pass a test.
func where(bounds image.Rectangle, test func(x, y int) bool) (box image.Rectangle) {
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			if test(x, y) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestDevices(t *testing.T) {
	name := gputest.Open(t).Info().Name
	inFolder(t, nil)
	if got := succeed(t, "devices"); !strings.Contains(got.stdout, name) {
		t.Errorf("%q is not in:\n%s", name, got.stdout)
	}
	if got := viewer("render", "-o", "a.png", "--device", "abacus"); got.status != exitFailure || !strings.Contains(got.stderr, "abacus") {
		t.Errorf("an unknown device gives %+v", got)
	}
}

func TestBenchRefusesACrowdPastTheLimit(t *testing.T) {
	onGPU(t, nil)
	if got := viewer("bench", "--count", "10000000"); got.status != exitFailure || !strings.HasSuffix(got.stderr, "limit of 8000000 characters\n") {
		t.Errorf("it gives %+v", got)
	}
}

func TestRenderStillsAndFilms(t *testing.T) {
	onGPU(t, nil)
	draw := func(args string) outcome { return succeed(t, strings.Fields("render --size 160x90 "+args)...) }

	const slow = "viewer: preparing figure.glb for the GPU: baking its clips and levels of detail\n" // on a busy machine
	if got := draw("--count 9 -o a.png"); got.stdout != "" || strings.ReplaceAll(got.stderr, slow, "") != "" {
		t.Errorf("a still prints %+v", got)
	}
	draw("--count 9 -o again.PNG")
	draw("--count 9 -o later.png --time 0.3")
	if !bytes.Equal(readFile(t, "a.png"), readFile(t, "again.PNG")) || bytes.Equal(readFile(t, "a.png"), readFile(t, "later.png")) {
		t.Error("a picture should depend on its time, and on nothing else")
	}
	if size := readPNG(t, "a.png").Bounds().Size(); size != image.Pt(160, 90) {
		t.Errorf("the size is %v", size)
	}

	draw("hero.glb --play Jump -o jump.png --time 0.3 --duration 0.3 --fps 10")
	if names, _ := filepath.Glob("jump*"); !slices.Equal(names, []string{"jump-0000.png", "jump-0001.png", "jump-0002.png"}) {
		t.Fatalf("the frames are %q", names)
	}
	first, last := readPNG(t, "jump-0000.png"), readPNG(t, "jump-0002.png")
	if moved := where(first.Bounds(), func(x, y int) bool { return first.At(x, y) != last.At(x, y) }); moved.Dy() < 90*2/3 {
		t.Errorf("the jump covers only %v of the picture", moved)
	}

	draw("hero.glb --play Run -o run.gif --fps 10")
	film, err := gif.DecodeAll(bytes.NewReader(readFile(t, "run.gif")))
	if err != nil || len(film.Image) != 7 {
		t.Errorf("a cycle of 0.7 s at 10 frames a second gives %d frames, %v", len(film.Image), err)
	}
}

func TestPoseMatchesTheCPU(t *testing.T) {
	onGPU(t, map[string]string{"poses.json": `[[], [{"clip": 1, "time": 0.3, "weight": 3}, {"clip": "Wave", "time": 1, "weight": 1}]]`})
	model, err := scene.Load("hero.glb", scene.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	wave, _ := model.FindClip("Wave")
	poses := []graph.Pose{{}, {
		Layers: []graph.PoseLayer{{Weight: 1, Count: 2}}, Blendings: []graph.Blending{{}},
		Samples: []graph.Sample{{Clip: 1, Time: 0.3, Weight: 0.75}, {Clip: wave, Time: 1, Weight: 0.25}},
	}}
	lines := decodeLines[posed](t, succeed(t, "pose", "hero.glb", "--poses", "poses.json").stdout)
	if len(lines) != len(poses) {
		t.Fatalf("%d lines for %d poses", len(lines), len(poses))
	}
	lo, hi := model.Bounds()
	for i, pose := range poses {
		primitives, err := model.Vertices(pose)
		if err != nil {
			t.Fatal(err)
		}
		for p, want := range primitives {
			got := lines[i].Primitives[p]
			if got.Node != want.Node || got.Primitive != want.Index || len(got.Positions) != 3*len(want.Positions) {
				t.Fatalf("pose %d: node %d, primitive %d has %d numbers", i, got.Node, got.Primitive, len(got.Positions))
			}
			for v, position := range want.Positions {
				if off := mgl32.Vec3(got.Positions[3*v:]).Sub(position).Len(); off > 0.0005*hi.Sub(lo).Len() {
					t.Fatalf("pose %d: vertex %d is off by %g", i, v, off)
				}
			}
		}
	}
}
