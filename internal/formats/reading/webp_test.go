package reading

import (
	"image"
	"slices"
	"testing"
)

func TestLossyWebPKeepsColourUnderAlpha(t *testing.T) {
	src := image.NewNYCbCrA(image.Rect(0, 0, 3, 1), image.YCbCrSubsampleRatio420)
	copy(src.Y, []byte{16, 235, 126})
	copy(src.A, []byte{255, 0, 7})
	src.Cb, src.Cr = []byte{128, 128}, []byte{128, 128}
	got, want := toNRGBA(fromVideoRange(src)).Pix, []byte{0, 0, 0, 255, 255, 255, 255, 0, 128, 128, 128, 7}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
