package bake_test

import (
	"testing"

	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

func BenchmarkLoadAndBake(b *testing.B) {
	for _, name := range []string{"fox.glb", "knight.glb", "mannequin.glb"} {
		b.Run(name, func(b *testing.B) {
			path := testenv.Shared(b, "assets", name)
			for b.Loop() {
				model, err := scene.Load(path, scene.LoadOptions{})
				if err != nil {
					b.Fatal(err)
				}
				baked, err := bake.Bake(hidden.Of(model), bake.Options{})
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(baked.Clips))*16/1024, "clip-KiB")
				b.ReportMetric(float64(baked.Joints), "joints")
				b.ReportMetric(float64(baked.Levels[0].VertexCount), "vertices")
			}
		})
	}
}
