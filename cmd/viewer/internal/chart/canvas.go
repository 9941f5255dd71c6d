package chart

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A canvas draws smooth shapes. Its points are in pixels.
type canvas struct{ *image.RGBA }

func (c canvas) fill(box image.Rectangle, ink color.Color) {
	draw.Draw(c.RGBA, box, image.NewUniform(ink), image.Point{}, draw.Over)
}

func (c canvas) polygon(ink color.Color, corners ...Point) {
	var box image.Rectangle
	for _, p := range corners {
		box = box.Union(image.Rect(int(p.X)-1, int(p.Y)-1, int(p.X)+2, int(p.Y)+2))
	}
	box = box.Intersect(c.Rect)
	shape := vector.NewRasterizer(box.Dx(), box.Dy())
	to := shape.MoveTo
	for _, p := range corners {
		to(float32(p.X)-float32(box.Min.X), float32(p.Y)-float32(box.Min.Y))
		to = shape.LineTo
	}
	shape.ClosePath()
	shape.Draw(c.RGBA, box, image.NewUniform(ink), image.Point{})
}

func (c canvas) line(a, b Point, width float64, ink color.Color) {
	sin, cos := math.Sincos(math.Atan2(b.Y-a.Y, b.X-a.X))
	dx, dy := -sin*width/2, cos*width/2
	c.polygon(ink, Point{a.X + dx, a.Y + dy}, Point{b.X + dx, b.Y + dy}, Point{b.X - dx, b.Y - dy}, Point{a.X - dx, a.Y - dy})
}

func (c canvas) disc(centre Point, radius float64, ink color.Color) {
	rim := make([]Point, 32)
	for i := range rim {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(rim)))
		rim[i] = Point{centre.X + radius*cos, centre.Y + radius*sin}
	}
	c.polygon(ink, rim...)
}

// How much of a text lies to the left of its place.
const (
	fromLeft  = 0
	centred   = 0.5
	fromRight = 1
)

func (c canvas) text(text string, baseline Point, align float64, face font.Face, ink color.Color) {
	x := baseline.X - align*float64(font.MeasureString(face, text).Ceil())
	pen := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(int(x), int(baseline.Y))}
	pen.DrawString(text)
}
