package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/render"
	"github.com/throng/throng/vk"
)

const tickRate, filmTicks = 30, 11 * tickRate

// script returns what a player does in one tick of the film.
func script(tick int, size image.Point) input {
	at := func(seconds float32) bool { return tick == int(seconds*tickRate) }
	during := func(from, to float32) float32 { // as a key's axis
		if tick >= int(from*tickRate) && tick < int(to*tickRate) {
			return 1
		}
		return 0
	}
	pixel := func(x, y float32) mgl32.Vec2 { return mgl32.Vec2{x * float32(size.X), y * float32(size.Y)} }
	in := input{
		size: size, zoom: -0.05 * during(9, 11),
		forward: during(1.2, 2.7), left: during(0, 1.2) - during(5, 6.5), turn: 0.3 * (during(9, 10.5) - during(3, 3.5)),
		jump: at(1.8), strike: at(3) || at(4.2) || at(5.4) || at(6.6) || at(7.6) || at(10.6), rewind: at(9),
	}
	dragged := min(float32(tick)/(0.8*tickRate), 1)
	in.box.From, in.box.To = pixel(0.04, 0.5), pixel(0.04+0.24*dragged, 0.5+0.25*dragged)
	in.box.Down, in.box.Released = during(0, 1) > 0, at(1)
	in.order.From, in.order.Pressed = pixel(0.4, 0.52), at(1.2)
	return in
}

// film plays the script with no window. It draws only the ticks that the GIF shows.
func film(b *battle, options vk.Options, width, height, fps int) {
	device := must(vk.Open(options))
	offscreen := must(render.NewOffscreen(device, width, height, render.Options{Samples: 4}))
	overlay := image.NewRGBA(image.Rect(0, 0, width, height))
	var (
		hud       hud
		animation gif.GIF
		frame     *image.RGBA
	)
	for tick := range filmTicks {
		in := script(tick, overlay.Rect.Size())
		b.step(in, 1.0/tickRate)
		if shown := len(animation.Image); (tick+1)*fps/tickRate > shown {
			hud.draw(overlay, b, in)
			check(offscreen.SetOverlay(overlay))
			check(offscreen.Draw(&b.scene))
			frame = must(offscreen.Image())
			animation.Image, animation.Delay = append(animation.Image, paletted(frame)), append(animation.Delay, 100*(shown+1)/fps-100*shown/fps)
		}
	}
	offscreen.Close()
	check(device.Close()) // Close reports what validation found

	var moving, still bytes.Buffer
	check(gif.EncodeAll(&moving, &animation))
	check(png.Encode(&still, frame))
	check(os.WriteFile("battle.gif", moving.Bytes(), 0o644))
	check(os.WriteFile("battle.png", still.Bytes(), 0o644))
	fmt.Println("Wrote battle.gif and battle.png, at", b)
}

// paletted takes a picture's colours as it meets them, and skips those that are like one that it has.
func paletted(from *image.RGBA) *image.Paletted {
	to := image.NewPaletted(from.Rect, nil)
	known := map[color.RGBA]uint8{}
	for i := range to.Pix {
		i = int(int64(i) * 7919 % int64(len(to.Pix))) // in a scattered order, or the sky would take them all
		c := color.RGBA{R: from.Pix[4*i] | 3, G: from.Pix[4*i+1] | 3, B: from.Pix[4*i+2] | 3, A: 255}
		index, seen := known[c]
		if !seen {
			if len(to.Palette) == 0 || len(to.Palette) < 256 && differ(c, to.Palette.Convert(c).(color.RGBA), len(to.Palette)/12) {
				to.Palette = append(to.Palette, c)
			}
			index = uint8(to.Palette.Index(c))
			known[c] = index
		}
		to.Pix[i] = index
	}
	return to
}

func differ(a, b color.RGBA, by int) bool {
	return int(max(max(a.R, b.R)-min(a.R, b.R), max(a.G, b.G)-min(a.G, b.G), max(a.B, b.B)-min(a.B, b.B))) > by
}
