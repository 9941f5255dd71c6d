// Package srgb converts between the colours that people pick and linear light.
package srgb

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Linear returns a colour in linear light, or the fallback for the zero value. Alpha is ignored.
func Linear(c, fallback color.NRGBA) mgl32.Vec3 {
	if c == (color.NRGBA{}) {
		c = fallback
	}
	return mgl32.Vec3{decode(c.R), decode(c.G), decode(c.B)}
}

// White is the usual fallback.
func White() color.NRGBA { return color.NRGBA{R: 255, G: 255, B: 255, A: 255} }

// Backdrop is the default background of a scene.
func Backdrop() color.NRGBA { return color.NRGBA{R: 198, G: 210, B: 224, A: 255} }

func decode(stored uint8) float32 {
	x := float64(stored) / 255
	switch {
	case stored == 255:
		return 1
	case x <= 0.04045:
		return float32(x / 12.92)
	}
	return float32(math.Pow((x+0.055)/1.055, 2.4))
}

// Encode returns the stored form, from 0 to 1, of an amount of linear light.
func Encode(linear float32) float32 {
	if linear <= 0.0031308 {
		return linear * 12.92
	}
	return float32(1.055*math.Pow(float64(linear), 1/2.4) - 0.055)
}

// Stored returns the colour that people would pick for linear light from 0 to 1.
func Stored(linear mgl32.Vec3) color.NRGBA {
	channel := func(x float32) uint8 { return uint8(Encode(mgl32.Clamp(x, 0, 1))*255 + 0.5) }
	return color.NRGBA{R: channel(linear[0]), G: channel(linear[1]), B: channel(linear[2]), A: 255}
}
