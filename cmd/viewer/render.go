package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"strings"

	"github.com/throng/throng/cmd/viewer/internal/memory"
	"github.com/throng/throng/cmd/viewer/internal/picture"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/render"
	"github.com/throng/throng/vk"
)

type renderCmd struct {
	modelFlags
	Output   string    `short:"o" required:"" placeholder:"FILE" help:"A .png or a .gif. With --duration, walk.png becomes walk-0000.png and so on, or give a pattern such as walk%03d.png."`
	Time     seconds   `placeholder:"S" help:"The time of the picture, or of the first frame (default: 0)."`
	Duration *seconds  `placeholder:"S" help:"Draw frames over this time (default for a GIF: one cycle of what plays)."`
	FPS      frameRate `name:"fps" default:"25" placeholder:"N" help:"Frames a second (default: 25)."`
	Size     size      `default:"1280x720" placeholder:"WxH" help:"The picture's size (default: 1280x720)."`
	playFlags
	crowdFlags
	lookFlags
	deviceFlags
}

func hasExtension(path, ext string) bool { return strings.EqualFold(filepath.Ext(path), ext) }

func (cmd *renderCmd) AfterApply() error {
	switch {
	case !hasExtension(cmd.Output, ".png") && !hasExtension(cmd.Output, ".gif"):
		return fmt.Errorf("--output: the name must end in .png or .gif, not %q", cmd.Output)
	case cmd.Duration == nil:
	case *cmd.Duration == 0:
		return errors.New("--duration must be more than 0")
	case cmd.framesIn(float64(*cmd.Duration)) > maxFrames:
		return fmt.Errorf("--duration %g at --fps %g is past the limit of %d frames", *cmd.Duration, cmd.FPS, maxFrames)
	}
	return cmd.checkWith(&cmd.modelFlags)
}

func (cmd *renderCmd) framesIn(duration float64) int {
	return max(1, int(math.Round(duration*float64(cmd.FPS))))
}

func (cmd *renderCmd) Run(c *console) error {
	cast, err := stage.Load(cmd.dressed(cmd.showing(c, cmd.modelFlags)))
	if err != nil {
		return err
	}
	// A large crowd is slow to make, so whatever can be refused without it is refused first.
	film, frames, dt, err := cmd.film(0)
	if err != nil {
		return err
	}
	s, err := stage.New(cast, cmd.count(cast))
	if err != nil {
		return err
	}
	if cmd.filmsOneCycle() {
		if film, frames, dt, err = cmd.film(s.Cycle()); err != nil {
			return err
		}
	}
	if err := s.Advance(float64(cmd.Time)); err != nil {
		return err
	}
	if _, err := s.Compose(cmd.Size.aspect(), float64(cmd.Time), float64(frames-1)*dt); err != nil {
		return err
	}
	err = cmd.withDevice(vk.Options{}, func(device *vk.Device) error {
		opts := cmd.options()
		opts.Samples = cmp.Or(opts.Samples, 4) // a picture that is kept is worth antialiasing even on a software driver
		renderer, err := render.NewOffscreen(device, cmd.Size.X, cmd.Size.Y, opts)
		if errors.Is(err, vk.ErrOutOfMemory) {
			return cmd.tooLarge(opts.Samples)
		}
		if err != nil {
			return err
		}
		defer renderer.Close()
		if err := c.load(renderer, cast.Model); err != nil {
			return err
		}
		c.warn(cast.Warnings)
		tick, end := func() {}, func() {}
		if frames > 1 {
			tick, end = c.progress("drawing", frames)
		}
		defer end()
		for range frames {
			frame, err := shoot(renderer, s)
			if err := cmp.Or(err, device.ValidationError()); err != nil {
				return err
			}
			if err := cmp.Or(film.Add(frame), s.Advance(dt)); err != nil {
				return err
			}
			tick()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return film.Finish()
}

// tooLarge counts the picture, its depth and, with antialiasing, the samples that are resolved into it.
func (cmd *renderCmd) tooLarge(samples int) error {
	images := 1 + samples
	if samples > 1 {
		images += samples
	}
	return fmt.Errorf("%w: --size %dx%d at --samples %d needs about %d MiB; lower one of them",
		vk.ErrOutOfMemory, cmd.Size.X, cmd.Size.Y, samples, 4*images*cmd.Size.X*cmd.Size.Y>>20)
}

func (cmd *renderCmd) filmsOneCycle() bool {
	return cmd.Duration == nil && hasExtension(cmd.Output, ".gif")
}

// film returns where the frames go, how many there are and the seconds between them, given the
// length of a cycle of what plays.
func (cmd *renderCmd) film(cycle float64) (film picture.Film, frames int, dt float64, err error) {
	frames, dt = 1, 1/float64(cmd.FPS)
	gif := hasExtension(cmd.Output, ".gif")
	switch {
	case cmd.Duration != nil:
		frames = cmd.framesIn(float64(*cmd.Duration))
	case gif && math.Round(cycle*float64(cmd.FPS)) > maxFrames:
		return nil, 0, 0, fmt.Errorf("a cycle of %g s at --fps %g is past the limit of %d frames; give a --duration", cycle, cmd.FPS, maxFrames)
	case gif:
		// A whole number of frames in the cycle, so that the loop has no seam.
		frames = cmd.framesIn(cycle)
		dt = cycle / float64(frames)
	}
	switch {
	case gif:
		film, err = picture.NewGIF(cmd.Output, image.Point(cmd.Size), frames, float64(cmd.FPS))
	case cmd.Duration != nil:
		film, err = picture.NewSequence(cmd.Output, frames)
	default:
		film, err = picture.NewStill(cmd.Output)
	}
	if err == nil && gif {
		err = cmd.checkMemory(frames)
	} else if err == nil {
		err = cmd.checkMemory(1)
	}
	return film, frames, dt, err
}

// checkMemory refuses frames that would not fit in memory together.
func (cmd *renderCmd) checkMemory(kept int) error {
	const bytesAPixel = 5 // four as drawn, and about one as encoded
	need := bytesAPixel * int64(cmd.Size.X) * int64(cmd.Size.Y) * int64(kept)
	_, room := memory.Usage()
	if need <= room {
		return nil
	}
	what, remedy := fmt.Sprintf("a picture of %dx%d", cmd.Size.X, cmd.Size.Y), "lower --size"
	if kept > 1 {
		what = fmt.Sprintf("a GIF of %d frames of %dx%d", kept, cmd.Size.X, cmd.Size.Y)
		remedy = "lower --size, --duration or --fps, or write numbered PNGs"
	}
	return fmt.Errorf("%s needs about %s of memory, and the limit here is %s; %s", what, memory.Format(need), memory.Format(room), remedy)
}

func shoot(renderer *render.Offscreen, s *stage.Stage) (*image.RGBA, error) {
	if err := renderer.Draw(&s.Scene); err != nil {
		return nil, err
	}
	return renderer.Image()
}
