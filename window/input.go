package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
)

// A Key is what a key did between the last two calls of [Window.Poll].
type Key struct {
	// Down says that it is held, or was pressed. So even a tap within one slow frame is down for that frame.
	Down bool
	// Pressed and Released say that it went down and came up. Both may be set. A key's repeating sets neither.
	Pressed, Released bool
}

// A Button is what a button of the mouse did between the last two calls of [Window.Poll].
type Button struct {
	Key
	// From is where it was last pressed, in pixels. To is where it was then released or, while it is held, the
	// cursor. So they are the corners of a drag, however quick that was.
	From, To mgl32.Vec2
}

type keyState struct{ held, pressed, released bool }

func (k *keyState) hear(action glfw.Action) {
	if action == glfw.Press {
		k.held, k.pressed = true, true
	} else if action == glfw.Release && k.held {
		k.held, k.released = false, true
	}
}

func (k *keyState) forget() { k.pressed, k.released = false, false }

func (k *keyState) report() Key {
	return Key{Down: k.held || k.pressed, Pressed: k.pressed, Released: k.released}
}

type buttonState struct {
	keyState
	from, to mgl32.Vec2
}

type input struct {
	keys    [glfw.KeyLast + 1]keyState
	buttons [glfw.MouseButtonLast + 1]buttonState
	cursor  mgl32.Vec2
	wheel   mgl32.Vec2
}

func (in *input) forget() {
	for i := range in.keys {
		in.keys[i].forget()
	}
	for i := range in.buttons {
		in.buttons[i].forget()
	}
	in.wheel = mgl32.Vec2{}
}

func (w *Window) listen() {
	in := &w.input
	w.GLFW.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if key >= 0 && key <= glfw.KeyLast {
			in.keys[key].hear(action)
		}
	})
	// Asking for the cursor would give where it is now, and not where it was at a click that has waited in the queue.
	w.GLFW.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { in.cursor[0], in.cursor[1] = w.desktop.Pixels(x, y) })
	w.GLFW.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		b := &in.buttons[button]
		b.hear(action)
		if b.to = in.cursor; action == glfw.Press {
			b.from = in.cursor
		}
	})
	w.GLFW.SetScrollCallback(func(_ *glfw.Window, x, y float64) { in.wheel = in.wheel.Add(mgl32.Vec2{float32(x), float32(y)}) })
}

func (w *Window) cursorNow() (at mgl32.Vec2) {
	at[0], at[1] = w.desktop.Pixels(w.GLFW.GetCursorPos())
	return at
}

// Key reports on a key. GLFW names keys by their places on a US keyboard, so W, A, S and D lie together on any.
func (w *Window) Key(key glfw.Key) Key {
	if key < 0 || key > glfw.KeyLast {
		return Key{}
	}
	return w.input.keys[key].report()
}

// Button reports on a button of the mouse.
func (w *Window) Button(button glfw.MouseButton) Button {
	if button < 0 || button > glfw.MouseButtonLast {
		return Button{}
	}
	b := &w.input.buttons[button]
	if b.held {
		return Button{b.report(), b.from, w.input.cursor}
	}
	return Button{b.report(), b.from, b.to}
}

// Cursor returns where the mouse pointed at the last Poll, in pixels from the picture's top left. It may lie outside.
func (w *Window) Cursor() mgl32.Vec2 { return w.input.cursor }

// Wheel returns how many notches the wheel turned between the last two calls of Poll. Y is positive away from the user.
func (w *Window) Wheel() mgl32.Vec2 { return w.input.wheel }
