package chart

import "testing"

func TestAPowerLawIsAStraightLine(t *testing.T) {
	c := Chart{Limit: 20, Series: []Series{{Points: []Point{{0, 1}, {1, 0.1}, {1e4, 1000}}}}}
	img, err := c.Draw()
	if err != nil {
		t.Fatal(err)
	}
	for quarter := range 5 {
		if x, y := left+(right-left)*quarter/4, bottom+(top-bottom)*quarter/4; img.At(x, y) != seriesInk(0) {
			t.Errorf("the pixel at %d, %d is %v", x, y, img.At(x, y))
		}
	}
}
