package compute

import (
	"testing"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/scene"
)

func BenchmarkPack(b *testing.B) {
	const count = 1000
	crowd := must(scene.NewCrowd(figure(b), must(graph.Compile(graph.Blend("speed", "Idle", "Walk", "Run")))(b), graph.Options{}))(b)
	for i := range count {
		check(b, crowd.Set(must(crowd.Add(scene.Spawn{}))(b), "speed", float32(i)/500+0.001))
	}
	check(b, crowd.Step(0.1))
	starts, samples := make([]uint32, count+1), make([]layout.Sample, 2*count)
	for b.Loop() {
		pack(crowd, 0, starts, samples)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/count, "ns/character")
}
