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

func TestOnlyAnEmptyShareTakesAnotherSample(t *testing.T) {
	for _, c := range []struct{ weights, want []float32 }{
		{[]float32{1}, []float32{0.5}},
		{[]float32{0.25, 0.7499999}, []float32{0.125, 0.37499994}},
		{[]float32{0.25}, []float32{-0.375, 0.125}},
		{[]float32{0.125, 0.5}, []float32{0.25, 0.0625, -0.1875}},
	} {
		var samples []graph.Sample
		for _, weight := range c.weights {
			samples = append(samples, graph.Sample{Weight: weight})
		}
		layer, to := graph.PoseLayer{Weight: 0.5, Count: uint16(len(samples))}, make([]layout.Sample, len(c.want))
		if count := packLayer(to, samples, layer); count != len(to) || count != len(samples)+emptyShares([]graph.PoseLayer{layer}, samples) {
			t.Errorf("%v took %d samples", c.weights, count)
		}
		for i, got := range to {
			if got.Weight != c.want[i] || (got.Key&layout.KeyLast != 0) != (i == len(to)-1) {
				t.Errorf("%v became %+v", c.weights, to)
			}
		}
	}
}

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
	m := &member{waves: &waves{}, source: crowd, state: hidden.Of(crowd).View()}
	m.cover()
	for b.Loop() {
		pack(m, m.rows.slots, starts, samples, 0)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/count, "ns/character")
}
