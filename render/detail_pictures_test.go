package render_test

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/srgb"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

const (
	// A chart is drawn at three times the size with three times the error, so that it is measured to a third of a pixel.
	chartError = 3
	chartSide  = 864
)

// chartBackground is a colour that shading does not give, so it tells which pixels are covered.
func chartBackground() color.RGBA { return color.RGBA{R: 255, G: 254, B: 255, A: 255} }

// A chartRow is characters of one size, in square cells, and how far they may be from full detail.
type chartRow struct {
	top, cell, count   int
	areaGap, misshaded float64 // shares of the pixels
	colourGap          int     // of the mean, in levels of 255
}

// The smaller a character, the fewer triangles stand for it, and the more it matters how those face the eye and the sun.
func chartRows() []chartRow {
	return []chartRow{
		{0, 432, 2, 0.04, 0.02, 5},
		{432, 216, 4, 0.04, 0.02, 6},
		{648, 108, 8, 0.04, 0.08, 9},
		{756, 60, 14, 0.05, 0.08, 12},
		{816, 24, 36, 0.09, 0.12, 22},
	}
}

func (r chartRow) area() image.Rectangle { return image.Rect(0, r.top, r.cell*r.count, r.top+r.cell) }

// A chartPose is a moment of a clip, with a sphere that holds it.
type chartPose struct {
	samples []graph.Sample
	centre  mgl32.Vec3
	radius  float32
}

// chartPoses returns the rest pose and some moments of the clips, but none that shows nothing.
func chartPoses(model *scene.Model, random *rand.Rand) (poses []chartPose) {
	clips := model.Rig().Clips
	for i := range 1 + 6*min(len(clips), 1) {
		var pose chartPose
		if i > 0 {
			clip := random.IntN(len(clips))
			pose.samples = []graph.Sample{{Clip: graph.ClipID(clip), Time: random.Float32() * clips[clip].Duration, Weight: 1}}
		}
		var points []mgl32.Vec3
		for _, primitive := range must(model.Vertices(graph.Pose{Layers: []graph.PoseLayer{{Weight: 1, Count: uint16(len(pose.samples))}}, Samples: pose.samples})) {
			points = append(points, primitive.Positions...)
		}
		for axis := 0; axis < 3 && points != nil; axis++ {
			lo, hi := points[0][axis], points[0][axis]
			for _, point := range points {
				lo, hi = min(lo, point[axis]), max(hi, point[axis])
			}
			pose.centre[axis] = (lo + hi) / 2
		}
		for _, point := range points {
			pose.radius = max(pose.radius, point.Sub(pose.centre).Len())
		}
		if pose.radius > 0 {
			poses = append(poses, pose)
		}
	}
	return poses
}

// chartOf shows a model at every size, in several poses, from all round and a little above. A unit is a
// pixel. It returns nil for a model with nothing to show.
func chartOf(t *testing.T, model *scene.Model) *scene.Scene {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	crowd, poses := crowdOf(model), chartPoses(model, random)
	if poses == nil {
		return nil
	}
	for _, row := range chartRows() {
		for i := range row.count {
			pose, cell := poses[(i+row.count)%len(poses)], float32(row.cell)
			scale := (cell/2 - chartError) / pose.radius
			at := mgl32.Translate3D((float32(i)+0.5)*cell+random.Float32()-0.5, -float32(row.top)-cell/2+random.Float32()-0.5, 0).
				Mul4(mgl32.HomogRotate3DX(0.9 * random.Float32())).Mul4(mgl32.HomogRotate3DY(2.4 * float32(i))).
				Mul4(mgl32.Scale3D(scale, scale, scale)).Mul4(mgl32.Translate3D(pose.centre.Mul(-1).Elem()))
			character := must(crowd.Add(scene.Spawn{Transform: at, Tint: color.NRGBA{R: 255, G: 200, B: 150, A: 255}}))
			if pose.samples != nil {
				check(t, crowd.Hold(character, pose.samples))
			}
		}
	}
	return &scene.Scene{Crowds: []*scene.Crowd{crowd}, Background: color.NRGBA(chartBackground()), Camera: scene.Camera{
		ViewMatrix:       mgl32.Translate3D(0, 0, -chartSide),
		ProjectionMatrix: toVulkan(mgl32.Ortho(0, chartSide, -chartSide, 0, 1, 2*chartSide), true),
	}}
}

// unmatched counts the covered pixels of a picture that are like none within the error of them in another.
// Rounding to pixels adds one to that. What is under two pixels wide is left out, as it shows only by chance.
func unmatched(picture, other *image.RGBA, area image.Rectangle, alike func(a, b color.RGBA) bool) (count int) {
	const reach = chartError + 1
	isWide := func(x, y int) bool {
		return !slices.Contains([]color.RGBA{picture.RGBAAt(x+1, y), picture.RGBAAt(x, y+1), picture.RGBAAt(x+1, y+1)}, chartBackground())
	}
	isMatched := func(x, y int, want color.RGBA) bool {
		for i := range (2*reach + 1) * (2*reach + 1) {
			if dx, dy := i%(2*reach+1)-reach, i/(2*reach+1)-reach; dx*dx+dy*dy <= reach*reach && alike(want, other.RGBAAt(x+dx, y+dy)) {
				return true
			}
		}
		return false
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if want := picture.RGBAAt(x, y); want != chartBackground() && !alike(want, other.RGBAAt(x, y)) && isWide(x, y) && !isMatched(x, y, want) {
				count++
			}
		}
	}
	return count
}

// coverage returns how many pixels are covered, and their mean colour.
func coverage(picture *image.RGBA, area image.Rectangle) (pixels float64, mean color.RGBA) {
	var counts [256]mgl32.Vec3 // by value, then channel
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if pixel := picture.RGBAAt(x, y); pixel != chartBackground() {
				pixels++
				counts[pixel.R][0]++
				counts[pixel.G][1]++
				counts[pixel.B][2]++
			}
		}
	}
	var sum mgl32.Vec3
	for value, count := range counts {
		sum = sum.Add(count.Mul(srgb.Linear(grey(uint8(value)), grey(0))[0]))
	}
	return pixels, color.RGBA(srgb.Stored(sum.Mul(1 / float32(max(pixels, 1)))))
}

func compareCharts(t *testing.T, got, want *image.RGBA) {
	t.Helper()
	covered := func(_, b color.RGBA) bool { return b != chartBackground() }
	shadedAlike := func(a, b color.RGBA) bool { return apart(a, b) <= 40 }
	for _, row := range chartRows() {
		area, size := row.area(), row.cell/chartError
		wantPixels, wantMean := coverage(want, area)
		gotPixels, gotMean := coverage(got, area)
		// The tip of a limb may taper to a sliver that is within the error, yet falls between the pixels.
		if lost, added := unmatched(want, got, area, covered), unmatched(got, want, area, covered); float64(lost) > 2+wantPixels/2000 || added > 0 {
			t.Errorf("at %d pixels, the outline is out by more than the error: %d pixels are lost and %d added", size, lost, added)
		}
		misshaded := float64(unmatched(want, got, area, shadedAlike)+unmatched(got, want, area, shadedAlike)) / 2 / max(wantPixels, 1)
		t.Logf("at %3d pixels: area %.3f, mean colour off by %d, %.1f%% misshaded", size, gotPixels/wantPixels, apart(gotMean, wantMean), 100*misshaded)
		if misshaded > row.misshaded {
			t.Errorf("at %d pixels, %.1f%% of them have a shade that is not within the error of them in the other picture", size, 100*misshaded)
		}
		// The second term allows for the noise of counting pixels along the outlines.
		if math.Abs(gotPixels-wantPixels) > row.areaGap*wantPixels+math.Sqrt(wantPixels) {
			t.Errorf("at %d pixels, the characters cover %.0f, not %.0f", size, gotPixels, wantPixels)
		}
		if apart(gotMean, wantMean) > row.colourGap {
			t.Errorf("at %d pixels, the mean colour is %v, not %v", size, gotMean, wantMean)
		}
	}
}

// keepCharts saves two pictures side by side, in the folder that go test can be asked to keep.
func keepCharts(t *testing.T, got, want *image.RGBA) {
	t.Helper()
	both := image.NewRGBA(image.Rect(0, 0, 2*chartSide, chartSide))
	draw.Draw(both, got.Rect, got, image.Point{}, draw.Src)
	draw.Draw(both, want.Rect.Add(image.Pt(chartSide, 0)), want, image.Point{}, draw.Src)
	file := must(os.Create(filepath.Join(t.ArtifactDir(), "levels-and-full.png")))
	check(t, png.Encode(file, both))
	check(t, file.Close())
}

// referenceModels lists the files of the reference folder that may have a mesh, or a few under -short.
func referenceModels(t *testing.T) (paths []string) {
	t.Helper()
	if testing.Short() {
		return []string{"assets/fox.glb", "assets/knight.glb"}
	}
	for _, folder := range []string{"assets", "retarget/files", "imports/files"} {
		check(t, fs.WalkDir(os.DirFS(testenv.Shared(t)), folder, func(path string, _ fs.DirEntry, err error) error {
			if slices.Contains([]string{".glb", ".gltf", ".vrm", ".fbx"}, filepath.Ext(path)) {
				paths = append(paths, path)
			}
			return err
		}))
	}
	return paths
}

func TestEveryModelLooksAsItDoesAtFullDetail(t *testing.T) {
	device := gputest.Open(t)
	options := render.Options{Samples: 1, NoGround: true, NoShadows: true, NoLights: true, LODError: chartError}
	levels := newOffscreen(t, device, chartSide, options)
	options.FullDetail = true
	full := newOffscreen(t, device, chartSide, options)
	compare := func(t *testing.T, model *scene.Model) {
		t.Helper()
		if chart := chartOf(t, model); chart != nil {
			got, want := shoot(t, levels, chart), shoot(t, full, chart)
			if pixels, _ := coverage(want, want.Rect); pixels == 0 && full.Stats().Triangles > 0 {
				t.Error("nothing shows")
			}
			if compareCharts(t, got, want); t.Failed() {
				keepCharts(t, got, want)
			}
		}
	}
	t.Run("figure", func(t *testing.T) { compare(t, must(scene.Decode(assets.Figure(), scene.LoadOptions{}))) })
	t.Run("reference", func(t *testing.T) {
		for _, path := range referenceModels(t) {
			t.Run(filepath.Base(path), func(t *testing.T) {
				model, err := scene.Load(testenv.Shared(t, path), scene.LoadOptions{})
				if err != nil && filepath.Base(path) == "maya_sausage_old.fbx" {
					return // its version of FBX is refused
				}
				check(t, err)
				compare(t, model)
			})
		}
	})
}
