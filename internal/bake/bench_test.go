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
				b.ReportMetric(float64(baked.Clips.Size())*16/1024, "clip-KiB")
				b.ReportMetric(float64(baked.Joints), "joints")
				b.ReportMetric(float64(baked.Levels[0].VertexCount), "vertices")
			}
		})
	}
}

// BenchmarkVariant bakes one more variant of a knight that is baked already.
func BenchmarkVariant(b *testing.B) {
	load := func() *scene.Model {
		model, err := scene.Load(testenv.Shared(b, "assets", "knight.glb"), scene.LoadOptions{})
		if err != nil {
			b.Fatal(err)
		}
		return model
	}
	knight, other := load(), load()
	for name, variant := range map[string]func() (*scene.Model, error){
		"meshes": func() (*scene.Model, error) { return knight.WithMeshes(other) },
		"clips":  func() (*scene.Model, error) { return knight.WithClips(other) },
		"hips":   func() (*scene.Model, error) { return knight.WithHips(1) },
	} {
		b.Run(name, func(b *testing.B) {
			bakeVariant := func() *bake.Model {
				model, err := variant()
				if err != nil {
					b.Fatal(err)
				}
				baked, err := bake.Bake(hidden.Of(model), bake.Options{})
				if err != nil {
					b.Fatal(err)
				}
				return baked
			}
			first := bakeVariant()
			for b.Loop() {
				bakeVariant()
			}
			b.ReportMetric(float64(first.Clips.Size())*16/1024, "clip-KiB")
		})
	}
}
