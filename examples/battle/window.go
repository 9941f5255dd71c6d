package main

import (
	"errors"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/throng/throng/vk"
	"github.com/throng/throng/window"
)

// play shows the battle until the window is closed or Escape is pressed.
func play(b *battle, options vk.Options) (err error) {
	w := must(window.Open(window.Options{Title: "Battle", Width: width, Height: height, Device: options}))
	defer func() { err = errors.Join(err, w.Close()) }()

	for last := glfw.GetTime(); w.Poll() && !w.Key(glfw.KeyEscape).Pressed; {
		now := glfw.GetTime()
		b.step(float32(min(now-last, 0.05))) // a slow machine gets slow motion
		last = now
		w.GLFW.SetTitle("Battle: " + b.String())
		check(w.Draw(b.scene()))
	}
	return nil
}
