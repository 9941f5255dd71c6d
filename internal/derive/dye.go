package derive

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A Dye turns the colours within Range degrees of one hue into shades of another colour.
type Dye struct {
	From, To color.NRGBA
	Range    float64
}

// hsv is a colour as pickers show it. Its hue is in degrees, and the others go from 0 to 1.
type hsv struct{ hue, saturation, value float64 }

func channels(c color.NRGBA) mgl64.Vec3 { return mgl64.Vec3{float64(c.R), float64(c.G), float64(c.B)} }

func toHSV(c color.NRGBA) hsv {
	high, low := float64(max(c.R, c.G, c.B)), float64(min(c.R, c.G, c.B))
	if high == low {
		return hsv{value: high / 255}
	}
	rgb := channels(c)
	top := largestComponent(rgb)
	return hsv{120*float64(top) + 60*(rgb[(top+1)%3]-rgb[(top+2)%3])/(high-low), 1 - low/high, high / 255}
}

// HasHue tells whether a colour is far enough from grey to be a dye's From.
func HasHue(c color.NRGBA) bool { return toHSV(c).saturation >= 0.1 }

// A dyer applies dyes, and notes which of them took.
type dyer struct {
	dyes     []Dye
	from, to []hsv
	used     []bool
}

func newDyer(dyes []Dye, used []bool) dyer {
	d := dyer{dyes: dyes, used: used}
	for _, dye := range dyes {
		d.from, d.to = append(d.from, toHSV(dye.From)), append(d.to, toHSV(dye.To))
	}
	return d
}

// dye returns a colour under the first dye that takes to it. A dye fades out toward the ends of its
// range and toward grey, so that gradients and antialiased edges get no seam.
func (d dyer) dye(c color.NRGBA) (dyed color.NRGBA, took bool) {
	own := toHSV(c)
	for i, from := range d.from {
		reach, to := d.dyes[i].Range, d.to[i]
		apart := math.Abs(math.Remainder(own.hue-from.hue, 360))
		share := ramp(apart, 1.2*reach, reach) * ramp(own.saturation/from.saturation, 0.25, 0.5)
		if share == 0 {
			continue
		}
		// The shade is as much paler and darker than To as the colour is than From.
		white, shade := mgl64.Vec3{255, 255, 255}, mgl64.Vec3{255, 255, 255}
		if to.saturation > 0 {
			shade = mix(white, channels(d.dyes[i].To).Mul(1/to.value), min(own.saturation/from.saturation, 1/to.saturation))
		}
		rgb := mix(channels(c), shade.Mul(min(own.value*to.value/from.value, 1)), share)
		d.used[i] = true
		return color.NRGBA{uint8(rgb[0] + 0.5), uint8(rgb[1] + 0.5), uint8(rgb[2] + 0.5), c.A}, true
	}
	return c, false
}

// dyeImage returns a dyed copy of an image, or the image itself if no dye takes to it.
func (d dyer) dyeImage(pixels *image.NRGBA) *image.NRGBA {
	out := pixels
	var last, dyed color.NRGBA // neighbours are often alike
	took := false
	for i := 0; i < len(pixels.Pix) && len(d.dyes) > 0; i += 4 {
		if c := (color.NRGBA{pixels.Pix[i], pixels.Pix[i+1], pixels.Pix[i+2], 255}); c != last {
			last = c
			dyed, took = d.dye(c)
		}
		if !took {
			continue
		}
		if out == pixels {
			out = &image.NRGBA{Pix: slices.Clone(pixels.Pix), Stride: pixels.Stride, Rect: pixels.Rect}
		}
		out.Pix[i], out.Pix[i+1], out.Pix[i+2] = dyed.R, dyed.G, dyed.B
	}
	return out
}
