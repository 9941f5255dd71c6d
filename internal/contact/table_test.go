package contact_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/contact"
	"github.com/throng/throng/internal/passes"
	"github.com/throng/throng/scene"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// 5,041 characters, nearly all in view.
func BenchmarkFill(b *testing.B) {
	const across = 71
	crowd := must(scene.NewCrowd(must(scene.Decode(assets.Figure(), scene.LoadOptions{})), must(graph.Compile(graph.Blend("speed", "Walk", "Run"))), graph.Options{}))
	for i := range across * across {
		must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(float32(2*(i%across)-across), 0, float32(2*(i/across)-across))}))
	}
	camera := scene.Camera{Eye: mgl32.Vec3{0, 25, 95}, Target: mgl32.Vec3{0, 0, 40}}
	view := passes.View{ViewProjection: camera.Projection(16.0/9, true).Mul4(camera.View()), Height: 720}
	crowds, table := must(passes.ListCrowds(nil, []*scene.Crowd{crowd}, true)), &contact.Table{}
	table.Fill(crowds, &view)
	for b.Loop() {
		table.Fill(crowds, &view)
	}
}
