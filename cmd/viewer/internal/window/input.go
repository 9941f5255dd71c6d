//go:build !headless

package window

import (
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Modifiers are the keys that are held with another, or with a button.
type Modifiers struct {
	Control, Shift, Alt, Super bool
}

// A Listener hears the user's input, in order, during [Window.Poll]. Positions are in pixels.
type Listener interface {
	Move(x, y float32)
	Button(button int, down bool, held Modifiers) // left, right, middle
	Wheel(x, y float32)
	// Key gives a capital letter or a digit, or a name such as "Enter".
	Key(name string, down bool, held Modifiers)
	Text(r rune)
	Focus(focused bool)
	Drop(paths []string)
	// Refresh says that the window must be drawn again.
	Refresh()
}

// Listen sends all input to l from now on.
func (w *Window) Listen(l Listener) {
	move := func(_ *glfw.Window, x, y float64) { l.Move(w.Pixels(x, y)) }
	w.GLFW.SetCursorPosCallback(move)
	w.GLFW.SetMouseButtonCallback(func(g *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		x, y := g.GetCursorPos() // the window may have opened under a pointer that has not moved since
		move(g, x, y)
		l.Button(int(button), action == glfw.Press, modifiers(mods))
	})
	w.GLFW.SetScrollCallback(func(_ *glfw.Window, x, y float64) { l.Wheel(float32(x), float32(y)) })
	w.GLFW.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		// X11 reports the modifiers as they were before the key, even when it is one of them.
		if mods &^= modifierOf(key); action != glfw.Release {
			mods |= modifierOf(key)
		}
		if action != glfw.Repeat {
			l.Key(keyName(key, scancode), action == glfw.Press, modifiers(mods))
		}
	})
	w.GLFW.SetCharCallback(func(_ *glfw.Window, r rune) { l.Text(r) })
	w.GLFW.SetFocusCallback(func(_ *glfw.Window, focused bool) { l.Focus(focused) })
	w.GLFW.SetRefreshCallback(func(*glfw.Window) { l.Refresh() })
	w.GLFW.SetDropCallback(func(_ *glfw.Window, paths []string) { l.Drop(paths) })
}

func modifiers(mods glfw.ModifierKey) Modifiers {
	return Modifiers{mods&glfw.ModControl != 0, mods&glfw.ModShift != 0, mods&glfw.ModAlt != 0, mods&glfw.ModSuper != 0}
}

func modifierOf(key glfw.Key) glfw.ModifierKey {
	return map[glfw.Key]glfw.ModifierKey{
		glfw.KeyLeftControl: glfw.ModControl, glfw.KeyRightControl: glfw.ModControl, glfw.KeyLeftShift: glfw.ModShift, glfw.KeyRightShift: glfw.ModShift,
		glfw.KeyLeftAlt: glfw.ModAlt, glfw.KeyRightAlt: glfw.ModAlt, glfw.KeyLeftSuper: glfw.ModSuper, glfw.KeyRightSuper: glfw.ModSuper,
	}[key]
}

func keyName(key glfw.Key, scancode int) string {
	// GLFW names keys by their place on a US keyboard; go by the letter printed on them instead.
	if name := glfw.GetKeyName(key, scancode); len(name) == 1 && 'a' <= name[0] && name[0] <= 'z' {
		return strings.ToUpper(name)
	}
	if glfw.KeyA <= key && key <= glfw.KeyZ || glfw.Key0 <= key && key <= glfw.Key9 {
		return string(rune(key))
	}
	return map[glfw.Key]string{
		glfw.KeyEnter: "Enter", glfw.KeyKPEnter: "Enter", glfw.KeyEscape: "Escape", glfw.KeyTab: "Tab", glfw.KeySpace: "Space",
		glfw.KeyBackspace: "Backspace", glfw.KeyDelete: "Delete", glfw.KeyHome: "Home", glfw.KeyEnd: "End",
		glfw.KeyLeft: "Left", glfw.KeyRight: "Right", glfw.KeyUp: "Up", glfw.KeyDown: "Down",
		glfw.KeyPageUp: "PageUp", glfw.KeyPageDown: "PageDown", glfw.KeyF1: "F1", glfw.KeyF2: "F2", glfw.KeyF12: "F12",
	}[key]
}
