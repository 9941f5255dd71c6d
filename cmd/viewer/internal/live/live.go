//go:build !headless

// Package live plays a stage in a window, under the user's mouse and keys.
package live

import (
	"fmt"
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/viewer/internal/orbit"
	"github.com/throng/throng/cmd/viewer/internal/printable"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/cmd/viewer/internal/window"
	"github.com/throng/throng/render"
	"github.com/throng/throng/vk"
)

const (
	// A stall, such as while the window is dragged, does not make the crowd leap.
	longestStep = 250 * time.Millisecond
	titlePeriod = 500 * time.Millisecond
	// While paused or minimised, the loop sleeps this long unless there is input.
	idleWait = 200 * time.Millisecond
)

type view struct {
	window *window.Window
	stage  *stage.Stage
	shape  orbit.Shape // what F frames
	size   float32     // of the shape
	paused bool

	title   string
	frames  int // drawn since counted
	counted time.Time
}

// Run plays until the user quits.
func Run(w *window.Window, device *vk.Device, s *stage.Stage, opts render.Options, load stage.Loader) error {
	surface, err := w.Surface(device.Instance())
	if err != nil {
		return err
	}
	size := w.Size()
	swapchain, err := vk.NewSwapchain(device, surface, vk.SwapchainOptions{Width: size.X, Height: size.Y})
	if err != nil {
		return err
	}
	defer swapchain.Close()
	renderer, err := render.NewWindow(device, swapchain, opts)
	if err != nil {
		return err
	}
	defer renderer.Close()
	if err := load(renderer, s.Crowd.Model()); err != nil {
		return err
	}

	v := &view{window: w, stage: s, counted: time.Now()}
	if v.shape, err = s.Compose(aspect(size), 0, s.Cycle()); err != nil {
		return err
	}
	v.size = v.shape.Size()
	return v.loop(func(size image.Point) error {
		swapchain.Resize(size.X, size.Y)
		if err := renderer.Draw(&s.Scene); err != nil {
			return err
		}
		return device.ValidationError()
	})
}

func (v *view) loop(draw func(size image.Point) error) error {
	var patience time.Duration
	for last := time.Now(); ; {
		input := v.window.Poll(patience)
		if input.Quit {
			return nil
		}
		size, now := v.window.Size(), time.Now()
		dt, hidden := min(now.Sub(last), longestStep), size.X == 0 || size.Y == 0
		last, patience = now, idleWait
		if hidden {
			continue
		}
		v.obey(input, size)
		if !v.paused {
			patience = 0
			if err := v.stage.Advance(dt.Seconds()); err != nil {
				return err
			}
		}
		if err := draw(size); err != nil {
			return err
		}
		v.retitle(input.Pause)
	}
}

func (v *view) obey(input window.Input, size image.Point) {
	v.paused = v.paused != input.Pause
	camera := &v.stage.Scene.Camera
	if input.Orbit != (mgl32.Vec2{}) {
		*camera = orbit.Turn(*camera, input.Orbit)
	}
	if input.Pan != (mgl32.Vec2{}) {
		*camera = orbit.Pan(*camera, input.Pan)
	}
	if input.Zoom != 0 {
		*camera = orbit.Zoom(*camera, input.Zoom, v.size/float32(20*v.stage.Grid.Columns), 50*v.size)
	}
	if input.Frame {
		*camera = orbit.Fit(*camera, v.shape, aspect(size))
	}
}

// retitle counts a frame, and shows the rate now and then.
func (v *view) retitle(toggled bool) {
	v.frames++
	elapsed := time.Since(v.counted)
	state := "paused"
	switch {
	case toggled && !v.paused:
		state = "playing"
	case !toggled && elapsed < titlePeriod:
		return
	case !v.paused:
		state = fmt.Sprintf("%.1f fps", float64(v.frames)/elapsed.Seconds())
	}
	v.frames, v.counted = 0, time.Now()
	name := printable.Line(v.stage.Crowd.Model().Name())
	if count := v.stage.Crowd.Len(); count > 1 {
		name = fmt.Sprintf("%d x %s", count, name)
	}
	if title := fmt.Sprintf("%s - %s - Throng", name, state); title != v.title {
		v.title = title
		v.window.SetTitle(title)
	}
}

func aspect(size image.Point) float32 { return float32(max(size.X, 1)) / float32(max(size.Y, 1)) }
