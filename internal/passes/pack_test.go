package passes

import (
	"cmp"
	"testing"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/scene"
)

func BenchmarkPack(b *testing.B) {
	const count = 1000
	model, modelErr := scene.Decode(assets.Figure(), scene.LoadOptions{})
	blend, graphErr := graph.Compile(graph.Blend("speed", "Idle", "Walk", "Run"))
	crowd, err := scene.NewCrowd(model, blend, graph.Options{})
	if err := cmp.Or(modelErr, graphErr, err); err != nil {
		b.Fatal(err)
	}
	for i := range count {
		character, err := crowd.Add(scene.Spawn{})
		if err := cmp.Or(err, crowd.Set(character, "speed", float32(i)/500+0.001)); err != nil {
			b.Fatal(err)
		}
	}
	if err := crowd.Step(0.1); err != nil {
		b.Fatal(err)
	}
	starts, samples := make([]uint32, count+1), make([]layout.Sample, 2*count)
	var all rows
	all.cover(hidden.Of(crowd).View())
	for b.Loop() {
		pack(crowd.Animator, hidden.Of(crowd).View(), all.slots, starts, samples)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/count, "ns/character")
}
