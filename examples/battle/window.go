package main

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/throng/throng/window"
)

// play runs the game until the window is closed or Escape is pressed.
func play(b *battle, w *window.Window) {
	axis := func(more, less glfw.Key) (value float32) {
		if w.Key(more).Down {
			value++
		}
		if w.Key(less).Down {
			value--
		}
		return value
	}
	var hud hud
	for last := glfw.GetTime(); w.Poll() && !w.Key(glfw.KeyEscape).Pressed; {
		now := glfw.GetTime()
		in := input{
			size: w.Size(), zoom: w.Wheel().Y(),
			forward: axis(glfw.KeyW, glfw.KeyS), left: axis(glfw.KeyA, glfw.KeyD), turn: axis(glfw.KeyQ, glfw.KeyE),
			jump: w.Key(glfw.KeySpace).Pressed, strike: w.Key(glfw.KeyF).Pressed, rewind: w.Key(glfw.KeyR).Pressed,
			box: w.Button(glfw.MouseButtonLeft), order: w.Button(glfw.MouseButtonRight),
		}
		b.step(in, float32(min(now-last, 0.1))) // a slow machine gets slow motion
		last = now
		hud.draw(w.Overlay(), b, in)
		check(w.Draw(&b.scene))
	}
}
