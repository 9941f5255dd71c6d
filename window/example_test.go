//go:build !headless

package window_test

import (
	"image"
	"image/draw"
	"log"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/throng/throng/scene"
	"github.com/throng/throng/window"
)

func try(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	try(err)
	return value
}

// A game's loop, which shows the box that the mouse drags. Must and try stop on an error.
func Example() {
	world := &scene.Scene{}

	w := must(window.Open(window.Options{Title: "My game"}))
	for w.Poll() && !w.Key(glfw.KeyEscape).Pressed {
		hud := w.Overlay()
		clear(hud.Pix)
		if drag := w.Button(glfw.MouseButtonLeft); drag.Down {
			box := image.Rect(int(drag.From.X()), int(drag.From.Y()), int(drag.To.X()), int(drag.To.Y()))
			draw.Draw(hud, box, image.White, image.Point{}, draw.Src)
		}
		try(w.Draw(world))
	}
	try(w.Close())
}
