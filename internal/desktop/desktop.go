// Package desktop opens a GLFW window for Vulkan, for package window and the viewer.
// Call it only from the main goroutine.
package desktop

import (
	"errors"
	"fmt"
	"image"
	"log"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// macOS delivers events only to the thread that started the program.
func init() { runtime.LockOSThread() } //nolint:gochecknoinits // only init is sure to run on that thread

// ErrNoDisplay means that the window system cannot be reached.
var ErrNoDisplay = errors.New("cannot open a window")

// A Window is a resizable desktop window.
type Window struct{ GLFW *glfw.Window }

// Open starts GLFW and shows a window of the given size in screen units.
func Open(title string, size image.Point) (Window, error) {
	// The binding logs why it has no display, returns nil, and panics in the call after.
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	if err := glfw.Init(); err != nil {
		return Window{}, fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	if _, why, failed := strings.Cut(logged.String(), "PlatformError: "); failed && !started() {
		return Window{}, fmt.Errorf("%w (%s)", ErrNoDisplay, strings.TrimSpace(why))
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	made, err := glfw.CreateWindow(size.X, size.Y, title, nil, nil)
	if err != nil {
		glfw.Terminate()
		return Window{}, fmt.Errorf("cannot open a window: %w", err)
	}
	return Window{made}, nil
}

// started tells a failed Init from one that only complained.
func started() (ok bool) {
	defer func() { ok = recover() == nil }()
	glfw.PollEvents()
	return
}

// Close destroys the window and stops GLFW. Its surface must be gone first.
func (w Window) Close() {
	w.GLFW.Destroy()
	glfw.Terminate()
}

// Extensions lists the Vulkan instance extensions that the window's surface needs.
func (w Window) Extensions() []string { return w.GLFW.GetRequiredInstanceExtensions() }

// Size returns the size in pixels, which is zero while the window is minimised.
func (w Window) Size() image.Point {
	if w.GLFW.GetAttrib(glfw.Iconified) == glfw.True {
		return image.Point{}
	}
	return image.Pt(w.GLFW.GetFramebufferSize())
}

// Scale is how much larger than usual text should be drawn, in pixels.
func (w Window) Scale() float32 {
	scale, _ := w.GLFW.GetContentScale()
	return max(scale, 1)
}

// Pixels turns a position in screen units, as GLFW gives the cursor's, into pixels.
func (w Window) Pixels(x, y float64) (float32, float32) {
	width, _ := w.GLFW.GetSize()
	pixels, _ := w.GLFW.GetFramebufferSize()
	scale := float64(pixels) / float64(max(width, 1))
	return float32(x * scale), float32(y * scale)
}
