package scene_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

// The reference positions have six digits. This is far tighter than what the GPU is held to.
const cpuTolerance = 2e-5

type poseFile struct {
	Model     string
	ClipFiles []string
	Size      float32
	Cases     []struct {
		Samples []graph.Sample
		Points  []struct {
			Node, Primitive, Vertex int
			Position                mgl32.Vec3
		}
	}
}

func TestPosesMatchTheReference(t *testing.T) {
	paths, err := filepath.Glob(testenv.Shared(t, "conformance", "poses", "*.json"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var file poseFile
			text, err := os.ReadFile(path)
			if err == nil {
				err = json.Unmarshal(text, &file)
			}
			if err != nil {
				t.Fatal(err)
			}
			if !hasDraco && strings.Contains(file.Model, "draco") {
				_, err := scene.Load(testenv.Shared(t, file.Model), scene.LoadOptions{})
				if err == nil || !strings.Contains(err.Error(), "-tags draco") {
					t.Fatalf("got %v, want an error naming the build tag", err)
				}
				return
			}
			checkPoses(t, file)
		})
	}
}

func loadShared(t testing.TB, name string) *scene.Model {
	t.Helper()
	model, err := scene.Load(testenv.Shared(t, name), scene.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func checkPoses(t *testing.T, file poseFile) {
	var lenders []*scene.Model
	for _, name := range file.ClipFiles {
		lenders = append(lenders, loadShared(t, name))
	}
	model, err := loadShared(t, file.Model).WithClips(lenders...)
	if err != nil {
		t.Fatal(err)
	}
	for _, warning := range model.Warnings() {
		if !strings.Contains(warning, "extension") && !strings.Contains(warning, "quarter turn") {
			t.Errorf("warning: %s", warning)
		}
	}
	if lo, hi := model.Bounds(); mgl32.Abs(hi.Sub(lo).Len()/file.Size-1) > cpuTolerance {
		t.Errorf("the rest box has diagonal %v, want %v", hi.Sub(lo).Len(), file.Size)
	}
	var worst float32
	for _, c := range file.Cases {
		primitives, err := model.Vertices(graph.Pose{Layers: []graph.PoseLayer{{Weight: 1, Count: uint16(len(c.Samples))}}, Samples: c.Samples})
		if err != nil {
			t.Fatal(err)
		}
		for _, point := range c.Points {
			i := slices.IndexFunc(primitives, func(p scene.PosedPrimitive) bool { return p.Node == point.Node && p.Index == point.Primitive })
			if i < 0 {
				t.Fatalf("node %d has no primitive %d", point.Node, point.Primitive)
			}
			got := primitives[i].Positions[point.Vertex]
			if worst = max(worst, got.Sub(point.Position).Len()/file.Size); !(worst <= cpuTolerance) {
				t.Fatalf("%v: %v is at %v, off by %g of the size", c.Samples, point, got, worst)
			}
		}
	}
	t.Logf("worst error: %.1e of the size", worst)
}

func BenchmarkLoad(b *testing.B) {
	for _, name := range []string{"fox", "knight", "lumberjack", "recursive_skeletons"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				loadShared(b, "assets/"+name+".glb")
			}
		})
	}
}
