// Package chart draws lines on logarithmic axes.
package chart

import (
	"errors"
	"image"
	"image/color"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// A Point is on the chart if both of its numbers are above 0.
type Point struct{ X, Y float64 }

// A Series is one line.
type Series struct {
	Label, Note string
	Points      []Point
	Marked      float64 // the X of a point to ring
}

// A Chart has up to four series, and a level to hold them against.
type Chart struct {
	Title          string
	Notes          []string
	XLabel, YLabel string
	Limit          float64
	LimitLabel     string
	Series         []Series
}

const (
	width, height            = 1440, 900
	margin                   = 48
	left, top, right, bottom = 112, 186, width - 72, height - 170
)

func grey(level uint8) color.Color { return color.RGBA{level, level + 2, level + 6, 0xff} }

func seriesInk(i int) color.Color {
	inks := []color.RGBA{{0x1f, 0x6f, 0xd6, 0xff}, {0xe0, 0x7b, 0x1a, 0xff}, {0x1a, 0x9a, 0x7c, 0xff}, {0x92, 0x55, 0xc8, 0xff}}
	return inks[i%len(inks)]
}

// An axis takes numbers to pixels.
type axis struct{ lo, hi, from, to float64 }

func (a *axis) include(value float64) { a.lo, a.hi = min(a.lo, value), max(a.hi, value) }

// round widens the axis to whole powers of ten.
func (a *axis) round() {
	a.lo = math.Pow(10, math.Floor(math.Log10(a.lo)+1e-9))
	a.hi = max(math.Pow(10, math.Ceil(math.Log10(a.hi)-1e-9)), 10*a.lo)
}

func (a *axis) at(value float64) float64 {
	return a.from + (a.to-a.from)*math.Log(value/a.lo)/math.Log(a.hi/a.lo)
}

// ticks visits 1 to 9 times each power of ten. The powers themselves have labels.
func (a *axis) ticks(visit func(pixel int, label string, ink color.Color)) {
	printer := message.NewPrinter(language.English)
	for power := a.lo; power < 2*a.hi; power *= 10 {
		visit(int(a.at(power)), printer.Sprint(number.Decimal(power, number.MaxFractionDigits(6))), grey(0xc8))
		for times := 2.0; times < 10 && times*power < a.hi; times++ {
			visit(int(a.at(times*power)), "", grey(0xee))
		}
	}
}

type drawing struct {
	canvas
	x, y               axis
	title, bold, plain font.Face
}

func newFace(ttf []byte, size float64) (font.Face, error) {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
}

// Draw returns the picture.
func (c *Chart) Draw() (*image.RGBA, error) {
	d := drawing{canvas: canvas{image.NewRGBA(image.Rect(0, 0, width, height))}, x: axis{1, 1, left, right}, y: axis{c.Limit, c.Limit, bottom, top}}
	var errs [3]error
	d.title, errs[0] = newFace(gomedium.TTF, 32)
	d.bold, errs[1] = newFace(gomedium.TTF, 19)
	d.plain, errs[2] = newFace(goregular.TTF, 17)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	for _, s := range c.Series {
		for _, p := range s.shown() {
			d.x.include(p.X)
			d.y.include(p.Y)
		}
	}
	d.x.round()
	d.y.round()

	d.fill(d.Rect, color.White)
	d.text(c.Title, Point{margin, 60}, fromLeft, d.title, grey(0x1c))
	for i, note := range c.Notes {
		d.text(note, Point{margin, 92 + 24*float64(i)}, fromLeft, d.plain, grey(0x5c))
	}
	d.axes(c)
	for i, s := range c.Series {
		d.series(s, seriesInk(i), Point{left + float64(i*(right-left)/max(len(c.Series), 3)), height - 68})
	}
	return d.RGBA, nil
}

func (s Series) shown() (points []Point) {
	for _, p := range s.Points {
		if p.X > 0 && p.Y > 0 {
			points = append(points, p)
		}
	}
	return points
}

func (d *drawing) axes(c *Chart) {
	d.x.ticks(func(x int, label string, ink color.Color) {
		d.fill(image.Rect(x, top, x+1, bottom), ink)
		d.text(label, Point{float64(x), bottom + 26}, centred, d.plain, grey(0x40))
	})
	d.y.ticks(func(y int, label string, ink color.Color) {
		d.fill(image.Rect(left, y, right, y+1), ink)
		d.text(label, Point{left - 12, float64(y) + 6}, fromRight, d.plain, grey(0x40))
	})
	d.text(c.XLabel, Point{(left + right) / 2, bottom + 56}, centred, d.bold, grey(0x30))
	d.text(c.YLabel, Point{margin, top - 22}, fromLeft, d.bold, grey(0x30))

	level, red := int(d.y.at(c.Limit)), color.RGBA{0xc8, 0x36, 0x40, 0xff}
	d.fill(image.Rect(left, top, right, level), color.NRGBA{red.R, red.G, red.B, 0x0c})
	for x := left; x < right; x += 16 {
		d.fill(image.Rect(x, level-1, min(x+10, right), level+1), red)
	}
	d.text(c.LimitLabel, Point{left + 12, float64(level) - 10}, fromLeft, d.bold, red)
}

func (d *drawing) series(s Series, ink color.Color, legend Point) {
	place := func(p Point) Point { return Point{d.x.at(p.X), d.y.at(p.Y)} }
	points := s.shown()
	for i, p := range points {
		d.line(place(points[max(i-1, 0)]), place(p), 3, ink)
		d.disc(place(p), 4.5, ink)
	}
	for _, p := range points {
		if p.X == s.Marked {
			d.disc(place(p), 10, ink)
			d.disc(place(p), 6, color.White)
		}
	}
	d.line(Point{legend.X, legend.Y - 6}, Point{legend.X + 28, legend.Y - 6}, 3, ink)
	d.disc(Point{legend.X + 14, legend.Y - 6}, 4.5, ink)
	d.text(s.Label, Point{legend.X + 38, legend.Y}, fromLeft, d.bold, ink)
	d.text(s.Note, Point{legend.X + 38, legend.Y + 25}, fromLeft, d.plain, grey(0x40))
}
