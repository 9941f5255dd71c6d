package mipmap_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/internal/mipmap"
)

// speckled has texels of one colour with a high alpha, among others of random colours with a low one.
func speckled(width, height int, shown color.NRGBA, hidden uint8) (picture *image.NRGBA, share float64) {
	random := rand.New(rand.NewPCG(1, 2))
	picture = image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		texel := color.NRGBA{R: uint8(random.Uint32()), G: uint8(random.Uint32()), A: hidden}
		if i == 0 || random.Float64() < 0.2 {
			texel, share = shown, share+1/float64(width*height)
		}
		picture.SetNRGBA(i%width, i/width, texel)
	}
	return picture, share
}

func TestEveryLevelHasTheCoverageAndColourOfWhatShows(t *testing.T) {
	shown := color.NRGBA{R: 1, G: 90, B: 254, A: 200}
	for _, size := range []image.Point{{128, 128}, {255, 61}, {1, 700}, {2, 1}, {1, 1}} {
		source, share := speckled(size.X, size.Y, shown, 99)
		before := bytes.Clone(source.Pix)
		faded, _ := speckled(size.X, size.Y, shown, 0)
		for name, c := range map[string]struct {
			levels []*image.NRGBA
			alpha  float64
		}{"cut out": {mipmap.Cutout(source, 100), 255 * share}, "blended": {mipmap.Blended(faded), 200 * share}} {
			for i, level := range c.levels {
				if want := image.Pt(max(size.X>>i, 1), max(size.Y>>i, 1)); level.Rect.Size() != want {
					t.Fatalf("%s, %v: level %d is %v", name, size, i, level.Rect.Size())
				}
				var alpha float64
				for k := 0; k < len(level.Pix); k += 4 {
					if alpha += 4 * float64(level.Pix[k+3]) / float64(len(level.Pix)); !bytes.Equal(level.Pix[k:k+3], []byte{shown.R, shown.G, shown.B}) {
						t.Fatalf("%s, %v: level %d has the colour %v", name, size, i, level.Pix[k:k+3])
					}
				}
				if i > 0 && math.Abs(alpha-c.alpha) > 3 {
					t.Errorf("%s, %v: level %d has a mean alpha of %.1f, want %.1f", name, size, i, alpha, c.alpha)
				}
			}
		}
		if !bytes.Equal(source.Pix, before) {
			t.Errorf("%v: the source was changed", size)
		}
	}
}

func BenchmarkCutout(b *testing.B) {
	source, _ := speckled(2048, 2048, color.NRGBA{A: 255}, 0)
	for b.Loop() {
		mipmap.Cutout(source, 128)
	}
}
