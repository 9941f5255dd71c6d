//go:build !headless

// Package window opens a desktop window for Vulkan and reports its input. It alone imports GLFW.
// Call it only from the main goroutine.
package window

import (
	"fmt"
	"image"
	"log"
	"runtime"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// macOS delivers events only to the thread that started the program.
func init() { runtime.LockOSThread() } //nolint:gochecknoinits // only init is sure to run on that thread

// A Window is a resizable desktop window.
type Window struct {
	glfw    *glfw.Window
	cursor  Cursor
	cursors map[Cursor]*glfw.Cursor // freed with the library
}

// A Cursor is a shape of the mouse's pointer. Zero is the arrow.
type Cursor glfw.StandardCursor

// The other shapes.
const (
	Beam      = Cursor(glfw.IBeamCursor)
	Hand      = Cursor(glfw.HandCursor)
	LeftRight = Cursor(glfw.HResizeCursor)
	UpDown    = Cursor(glfw.VResizeCursor)
)

// Open shows a window of the given size in screen units.
func Open(title string, size image.Point) (w *Window, err error) {
	// The binding logs why it has no display, returns nil, and panics in the call after.
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	if err := glfw.Init(); err != nil {
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	if _, why, failed := strings.Cut(logged.String(), "PlatformError: "); failed && !started() {
		return nil, fmt.Errorf("cannot open a window (%s): `viewer render -o picture.png` needs none", strings.TrimSpace(why))
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	w = &Window{cursors: map[Cursor]*glfw.Cursor{0: nil}}
	if w.glfw, err = glfw.CreateWindow(size.X, size.Y, title, nil, nil); err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	return w, nil
}

// started tells a failed Init from one that only complained.
func started() (ok bool) {
	defer func() { ok = recover() == nil }()
	glfw.PollEvents()
	return
}

// Close destroys the window. Its surface must be gone first.
func (w *Window) Close() {
	w.glfw.Destroy()
	glfw.Terminate()
}

// Extensions lists the Vulkan instance extensions that the window's surface needs.
func (w *Window) Extensions() []string { return w.glfw.GetRequiredInstanceExtensions() }

// Size returns the size in pixels, which is zero while the window is minimised.
func (w *Window) Size() image.Point {
	if w.glfw.GetAttrib(glfw.Iconified) == glfw.True {
		return image.Point{}
	}
	return image.Pt(w.glfw.GetFramebufferSize())
}

// SetTitle changes the text of the title bar.
func (w *Window) SetTitle(title string) { w.glfw.SetTitle(title) }

// Scale is how much larger than usual text should be drawn, in pixels.
func (w *Window) Scale() float32 {
	scale, _ := w.glfw.GetContentScale()
	return max(scale, 1)
}

// Clipboard returns the text that was last copied.
func (w *Window) Clipboard() string { return w.glfw.GetClipboardString() }

// SetClipboard copies text.
func (w *Window) SetClipboard(text string) { w.glfw.SetClipboardString(text) }

// Poll tells the listener what the user has done, first waiting up to patience if that is nothing.
// It returns whether the user has asked to close the window since the last call.
func (w *Window) Poll(patience time.Duration) (closing bool) {
	if patience > 0 {
		glfw.WaitEventsTimeout(patience.Seconds())
	} else {
		glfw.PollEvents()
	}
	closing = w.glfw.ShouldClose()
	w.glfw.SetShouldClose(false)
	return closing
}

// SetCursor changes the pointer's shape while it is over the window.
func (w *Window) SetCursor(cursor Cursor) {
	if cursor == w.cursor {
		return
	}
	if _, made := w.cursors[cursor]; !made {
		w.cursors[cursor] = glfw.CreateStandardCursor(glfw.StandardCursor(cursor))
	}
	w.cursor = cursor
	w.glfw.SetCursor(w.cursors[cursor])
}

// Restore shows the window if it is minimised.
func (w *Window) Restore() {
	if w.glfw.GetAttrib(glfw.Iconified) == glfw.True {
		w.glfw.Restore()
	}
}
