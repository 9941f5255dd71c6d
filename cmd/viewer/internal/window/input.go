//go:build !headless

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
)

// Controls describes the input for the user.
const Controls = "Drag to orbit, right-drag or Shift-drag to pan, scroll to zoom. F frames, Space pauses, Ctrl+Q quits."

// Input is what the user asked for between two polls.
type Input struct {
	Orbit, Pan   mgl32.Vec2 // dragged right and down, in heights of the window
	Zoom         float32    // notches of the wheel, toward the scene
	Frame, Pause bool
	Quit         bool
}

// listen gathers input by callback, so that a press shorter than a frame is not lost.
func (w *Window) listen() {
	w.x, w.y = w.glfw.GetCursorPos()
	w.glfw.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.moved(x, y) })
	w.glfw.SetScrollCallback(func(_ *glfw.Window, _, y float64) { w.input.Zoom += float32(y) })
	w.glfw.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		if action == glfw.Press {
			w.pressed(key, scancode, mods)
		}
	})
}

func (w *Window) moved(x, y float64) {
	_, height := w.glfw.GetSize()
	drag := mgl32.Vec2{float32(x - w.x), float32(y - w.y)}.Mul(1 / float32(max(height, 1)))
	w.x, w.y = x, y
	held := func(button glfw.MouseButton) bool { return w.glfw.GetMouseButton(button) == glfw.Press }
	shift := w.glfw.GetKey(glfw.KeyLeftShift) == glfw.Press || w.glfw.GetKey(glfw.KeyRightShift) == glfw.Press
	switch {
	case held(glfw.MouseButtonRight), held(glfw.MouseButtonMiddle), held(glfw.MouseButtonLeft) && shift:
		w.input.Pan = w.input.Pan.Add(drag)
	case held(glfw.MouseButtonLeft):
		w.input.Orbit = w.input.Orbit.Add(drag)
	}
}

func (w *Window) pressed(key glfw.Key, scancode int, mods glfw.ModifierKey) {
	// GLFW names keys by their place on a US keyboard; go by the letter printed on them instead.
	if name := glfw.GetKeyName(key, scancode); len(name) == 1 && 'a' <= name[0] && name[0] <= 'z' {
		key = glfw.KeyA + glfw.Key(name[0]-'a')
	}
	switch {
	case key == glfw.KeyQ && mods&(glfw.ModControl|glfw.ModSuper) != 0:
		w.input.Quit = true
	case key == glfw.KeyF:
		w.input.Frame = true
	case key == glfw.KeySpace:
		w.input.Pause = !w.input.Pause
	}
}
