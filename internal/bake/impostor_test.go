package bake

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/scene"
)

func figureForSprites(t testing.TB) *Model {
	t.Helper()
	model, err := scene.Decode(assets.Figure(), scene.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	m, err := Bake(hidden.Of(model), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// inStep blends two of a model's clips at one phase.
func inStep(m *Model, a, b graph.ClipID, phase, share float32) []graph.Sample {
	return []graph.Sample{
		{Clip: a, Time: phase * m.Asset.Clips[a].Duration, Weight: 1 - share},
		{Clip: b, Time: phase * m.Asset.Clips[b].Duration, Weight: share},
	}
}

// The error is measured at a few vertices and at the corners of cells. It must hold for all of both.
func TestASpritesPoseIsWithinItsStatedError(t *testing.T) {
	m := figureForSprites(t)
	im, random := NewImpostors(m), rand.New(rand.NewPCG(1, 2))
	im.Want(inStep(m, 1, 2, 0, 0.25), mgl32.Vec3{0, 1, 2}, 0)
	im.Advance(math.MaxInt32)
	strip := im.Table.Texels[im.pairEntry(im.numbered[0], im.numbered[1])[0]+layout.ImpostorOffsets]
	for range 300 {
		phase, share := random.Float32(), random.Float32()
		cell := im.Table.Texels[strip[0]+uint32(phase*float32(strip[1]))*layout.ImpostorWeights+uint32(share*layout.ImpostorWeights)]
		shown, stated := im.poser.pose(im.poses[cell[0]].samples[:]...).skinAll(im.shape.skin), math.Float32frombits(cell[1])
		for i, v := range im.poser.pose(inStep(m, 1, 2, phase, share)...).skinAll(im.shape.skin) {
			if off := lengthOf(v.position.Sub(shown[i].position)); off > 1.15*stated || stated > im.tolerance {
				t.Fatalf("at phase %v and weight %v, a vertex is off by %v; stated %v, and meant to be under %v", phase, share, off, stated, im.tolerance)
			}
		}
	}
}

func TestSpritesThatNobodyWantsMakeRoomForOthers(t *testing.T) {
	m := figureForSprites(t)
	im, samples := NewImpostors(m), inStep(m, 1, 2, 0, 0.25)
	from := func(elevation int) mgl32.Vec3 {
		sin, cos := math.Sincos(((float64(elevation)+0.5)/layout.SpriteRings - 0.5) * math.Pi)
		return mgl32.Vec3{0, float32(sin), float32(cos)}
	}
	baked := func(elevation int) (count int) {
		for pose := range im.poses {
			count += int(layout.Flag(im.Table.Texels[(&ring{pose: pose, elevation: elevation}).entry()][0] != 0))
		}
		return count
	}
	im.shape.triangles = im.shape.triangles[:1] // what is drawn does not matter here
	for elevation := range layout.SpriteRings {
		im.Want(samples, from(elevation), 0)
	}
	const last = layout.SpriteRings - 1
	if im.Advance(math.MaxInt32); len(im.rings) != mostRings || baked(last) > 0 {
		t.Fatalf("there are %d rings, and %d of the last that were wanted", len(im.rings), baked(last))
	}
	for range 2 * ringLifetime {
		im.Want(samples, from(0), 0)
		im.Want(samples, from(last), 0)
		im.Advance(math.MaxInt32)
	}
	if len(im.rings) != mostRings || baked(0) != len(im.poses) || baked(last) != len(im.poses) {
		t.Errorf("of %d poses, %d have the ring that is still wanted and %d the new one", len(im.poses), baked(0), baked(last))
	}
}

func BenchmarkImpostors(b *testing.B) {
	m := figureForSprites(b)
	for b.Loop() {
		im := NewImpostors(m)
		for _, toward := range []mgl32.Vec3{{0, 1, 9}, {0, 1, 1}} {
			im.Want(inStep(m, 0, 1, 0, 0.25), toward, 0)
			im.Want(inStep(m, 1, 2, 0, 0.25), toward, 0)
		}
		im.Advance(math.MaxInt32)
		b.ReportMetric(float64(len(im.poses)), "poses")
		b.ReportMetric(float64(math.MaxInt32-im.work), "work")
	}
}
