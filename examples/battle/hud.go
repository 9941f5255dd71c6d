package main

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/throng/throng/scene"
)

const help = "WASD move · Q E turn · Space jump · F strike · drag to select · right-click to send · wheel to zoom · R rewind 5 s"

// A hud draws with the standard library's image packages, at a size that follows the picture's width.
type hud struct {
	face font.Face
	em   int // pixels
}

func (h *hud) draw(to *image.RGBA, b *battle, in input) {
	size := to.Rect.Size()
	if em := max(size.X/64, 6); em != h.em {
		h.em, h.face = em, must(opentype.NewFace(must(opentype.Parse(gomedium.TTF)), &opentype.FaceOptions{Size: float64(em), DPI: 72}))
	}
	fill := func(r image.Rectangle, c color.NRGBA) { draw.Draw(to, r, image.NewUniform(c), image.Point{}, draw.Src) }
	shade := color.NRGBA{R: 16, G: 20, B: 28, A: 170}
	clear(to.Pix)

	view, eye := must(b.scene.Camera.Viewport(size.X, size.Y)), b.scene.Camera.Eye
	for i := range b.soldiers { // health bars, over the hero and the wounded
		s := &b.soldiers[i]
		top := s.ground.Point.Add(up().Mul(2.1 * s.size))
		distance := top.Sub(eye).Len()
		if s.health <= 0 || s != b.hero() && (s.health == s.fullHealth || distance > b.zoom+25) {
			continue
		}
		at, ahead := view.Pixel(top)
		if _, hidden := b.level.Pick(scene.Ray{Origin: eye, Direction: top.Sub(eye), Length: distance}); ahead && !hidden {
			width := int(0.8 * float32(size.Y) / max(distance, 8))
			bar := image.Rect(-width/2, 0, width/2, max(width/10, 1)).Add(point(at))
			fill(bar.Inset(-1), shade)
			bar.Max.X = bar.Min.X + bar.Dx()*s.health/s.fullHealth
			fill(bar, [2]color.NRGBA{rgb(0x70e870), rgb(0xff7048)}[s.army])
		}
	}
	if box := (image.Rectangle{point(in.box.From), point(in.box.To)}).Canon(); in.box.Down {
		fill(box.Inset(-1), rgb(0xffff90))
		fill(box, color.NRGBA{R: 255, G: 255, B: 144, A: 40})
	}

	label := func(y int, text string) {
		width := font.MeasureString(h.face, text).Ceil()
		x := (size.X - width) / 2
		fill(image.Rect(x-h.em, y, x+width+h.em, y+2*h.em), shade)
		(&font.Drawer{Dst: to, Src: image.White, Face: h.face, Dot: fixed.P(x, y+h.em*4/3)}).DrawString(text)
	}
	label(0, b.String())
	label(size.Y-2*h.em, help)
	if b.hero().health <= 0 {
		label(size.Y/3, "You have fallen. Press R.")
	}
}

func point(pixel mgl32.Vec2) image.Point { return image.Pt(int(pixel.X()), int(pixel.Y())) }
