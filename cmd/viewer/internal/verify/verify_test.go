package verify

import (
	"image"
	"math"
	"testing"
)

func TestErrorsFail(t *testing.T) {
	if !judge("", 0.0004).Passed || judge("", 0.0006).Passed || judge("", max(0, float32(math.NaN()))).Passed {
		t.Error("only an error within the tolerance may pass")
	}
	a, b := image.NewRGBA(image.Rect(0, 0, 2, 1)), image.NewRGBA(image.Rect(0, 0, 2, 1))
	a.Pix[0], a.Pix[1], b.Pix[6] = 2, 1, 3
	if exact, near := differing(a, b, 0), differing(a, b, 2); exact != 2 || near != 1 {
		t.Errorf("%d pixels differ at all, and %d by over 2", exact, near)
	}
}
