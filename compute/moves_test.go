package compute

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// A character that moves is sent in a short form if it stands upright, and a new one is copied whole.
func TestAMovedCharacterHasTheMatricesOfANewOne(t *testing.T) {
	model, random := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))(t), rand.New(rand.NewPCG(3, 4))
	crowd := must(scene.NewCrowd(model, nil, graph.Options{}))(t)
	for range 200 {
		must(crowd.Add(scene.Spawn{}))(t)
	}
	matrices := func(e *Exporter) []float32 {
		batches, contents, err := exportFrames(t, e, crowd)
		check(t, err)
		return gpu.Slice[float32](contents[batches[0].Matrices])[:crowd.Len()*must(e.Mesh(model))(t).Bones*12]
	}
	options := Options{MatricesOnly: true, ReadIn: vk.Transfer}
	used := newExporter(t, 1<<27, options)
	matrices(used)
	oddities := []mgl32.Mat4{
		mgl32.Ident4(), mgl32.Ident4(), mgl32.Scale3D(1, 1.0004, 1), mgl32.Scale3D(1, 0.9996, 1), mgl32.Scale3D(1, 1.01, 1),
		mgl32.Scale3D(-1, 1, 1), mgl32.Scale3D(1, -1, 1), mgl32.Scale3D(1.0001, 1, 1), mgl32.HomogRotate3DX(1e-4),
	}
	for c := range crowd.All() {
		scale := float32(math.Pow(2, float64(random.IntN(81)-40)/4))
		at := mgl32.Translate3D(1e4*random.Float32(), scale*random.Float32(), -random.Float32()).Mul4(mgl32.HomogRotate3DY(7 * random.Float32()))
		check(t, crowd.SetTransform(c, at.Mul4(mgl32.Scale3D(scale, scale, scale)).Mul4(oddities[c.Slot()%len(oddities)])))
	}
	if !slices.Equal(matrices(used), matrices(newExporter(t, 1<<27, options))) {
		t.Error("the matrices differ")
	}
}
