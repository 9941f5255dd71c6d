// Package bench measures whole frames of a crowd. All but its baseline are drawn through the public API alone.
package bench

import (
	"cmp"
	"fmt"
	"image"
	"runtime"
	"time"

	"github.com/throng/throng/cmd/viewer/internal/baseline"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

const longestWarmUp = 10

// A Bench measures crowds of one cast on one device.
type Bench struct {
	Device   *vk.Device
	Cast     *stage.Cast
	Frames   int     // to measure. The warm-up is no longer.
	LODError float32 // 0 is full detail

	Load stage.Loader
	// Progress gives what to call after each of total frames, with the clocks stopped, and at the end.
	Progress func(doing string, total int) (tick, end func())
	Say      func(format string, args ...any)
}

// Posing is who poses the characters.
type Posing int

// The ways to pose. The baseline can neither cull nor pick levels, so it is compared with Matched.
const (
	Usual    Posing = iota
	Matched         // the GPU, at full detail and with no culling
	Baseline        // the CPU, likewise
)

// A Case is one thing to measure.
type Case struct {
	Game    Game
	Count   int
	Visible int // 0 is all
	Heavy   bool
	Posing  Posing
}

// Check tells, with no device, whether the cast can play the case.
func (c Case) Check(cast *stage.Cast) (err error) {
	if cast, _, err = c.cast(cast); err != nil {
		return err
	}
	c.Count, c.Visible = 1, 0
	_, err = c.workload(cast)
	return err
}

// hasGameplay tells whether the street's graph plays. It gives way to a graph or a clip that the user names.
func (c Case) hasGameplay(cast *stage.Cast) bool {
	return c.Game == Street && len(cast.Source.Blend) > 0
}

// cast gives a cast the case's own graph, if it has one, and returns the joint of that graph's mask.
func (c Case) cast(plain *stage.Cast) (cast *stage.Cast, mask string, err error) {
	if gameplay := c.hasGameplay(plain); gameplay || c.Heavy {
		return heavy(plain, gameplay)
	}
	return plain, "", nil
}

func (c Case) workload(cast *stage.Cast) (*workload, error) {
	if c.Game != "" {
		return newGame(cast, c.Game, c.Count)
	}
	return newWorkload(cast, c.Count, c.Visible)
}

// A renderer is a [render.Offscreen], or the baseline's.
type renderer interface {
	Load(*scene.Model) error
	Draw(*scene.Scene) error
	Wait() error
	Stats() render.Stats
	Image() (*image.RGBA, error)
	Close()
}

// A session is a renderer that is ready for a case.
type session struct {
	renderer
	cast     *stage.Cast
	settings Settings
}

func (b *Bench) open(c Case, timing bool) (s session, err error) {
	info := b.Device.Info()
	s.cast, s.settings = b.Cast, Settings{
		Device: info.Name, Driver: info.Driver, Software: info.Software, Model: b.Cast.Model.Name(), Plays: plays(b.Cast),
		Frames: b.Frames, Threads: cmp.Or(b.Cast.Options.Threads, runtime.GOMAXPROCS(0)),
		Game: c.Game, Gameplay: c.hasGameplay(b.Cast), Heavy: c.Heavy, Culling: c.Posing == Usual, CPUPosing: c.Posing == Baseline,
	}
	if c.Posing == Usual {
		s.settings.LODError, s.settings.Looks = b.LODError, !b.Cast.Source.Wardrobe.IsPlain()
	} else {
		plain := *b.Cast // the baseline has no looks
		plain.Source.Wardrobe, s.cast = stage.Wardrobe{}, &plain
	}
	if s.cast, s.settings.Mask, err = c.cast(s.cast); err != nil {
		return s, err
	}
	if c.Posing == Baseline {
		s.renderer, err = baseline.New(b.Device, width, height, s.settings.Threads, timing)
	} else {
		bare := c.Game == ""
		s.renderer, err = render.NewOffscreen(b.Device, width, height, render.Options{
			LODError: s.settings.LODError, FullDetail: s.settings.LODError == 0, NoCulling: !s.settings.Culling,
			Samples: 1, NoShadows: bare, NoGround: bare, NoSky: bare, NoToneMapping: bare, Timing: timing,
		})
	}
	if err != nil {
		return s, err
	}
	if err = b.Load(s.renderer, b.Cast.Model); err != nil {
		s.Close()
	}
	return s, err
}

func plays(cast *stage.Cast) string {
	text := fmt.Sprintf("%q", cmp.Or(cast.Source.Graph, cast.Source.Play, "the rest pose"))
	if len(cast.Source.Blend) > 0 {
		text = fmt.Sprintf("%q", cast.Source.Blend)
	}
	for _, s := range cast.Source.Settings {
		text += fmt.Sprintf(" with %q = %v", s.Name, s.Value)
	}
	return text
}

// A measure is one frame's figures.
type measure struct {
	render.Stats
	step, wall, cpu time.Duration
	allocs          uint64
	events          int
}

// Run draws each frame to its completion before the next begins, and returns the last too.
// On a GPU it first works up to the crowd's size, and may refuse it with [ErrWatchdog].
func (b *Bench) Run(c Case) (*Report, *image.RGBA, error) {
	s, err := b.open(c, true)
	if err != nil {
		return nil, nil, err
	}
	defer s.Close()
	w, err := c.workload(s.cast)
	if err != nil {
		return nil, nil, err
	}
	if err := s.approach(c); err != nil {
		return nil, nil, err
	}
	warmUp := min(b.Frames, longestWarmUp)
	tick, end := b.Progress(fmt.Sprintf("measuring a crowd of %s (%s):", Commas(c.Count), s.settings.Label()), warmUp+b.Frames)
	defer end()
	// Loading leaves garbage, whose collection is no part of a frame.
	runtime.GC()
	measures := make([]measure, warmUp+b.Frames)
	for frame := range measures {
		if measures[frame], err = measureFrame(s.renderer, w); err != nil {
			return nil, nil, err
		}
		tick()
	}
	report := summarise(measures[warmUp:])
	if report.Settings = s.settings; c.Game == "" {
		report.GPUMs.Shadow = 0 // two marks with nothing between them
	}
	last, err := s.Image()
	return &report, last, err
}

func measureFrame(renderer renderer, w *workload) (m measure, err error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	cpuBefore, err := processTime()
	if err != nil {
		return m, err
	}
	start := clock.Now()
	if err := w.step(); err != nil {
		return m, err
	}
	m.step, m.events = clock.Since(start), w.events
	if err := renderer.Draw(&w.stage.Scene); err != nil {
		return m, err
	}
	if err := renderer.Wait(); err != nil {
		return m, err
	}
	m.wall = clock.Since(start)
	cpuAfter, err := processTime()
	runtime.ReadMemStats(&after)
	m.Stats, m.cpu, m.allocs = renderer.Stats(), cpuAfter-cpuBefore, after.Mallocs-before.Mallocs
	return m, err
}

func summarise(measures []measure) Report {
	last := measures[len(measures)-1]
	characters := float64(last.Characters)
	ms := func(of func(measure) time.Duration) float64 {
		return median(measures, func(m measure) float64 { return float64(of(m)) }) / 1e6
	}
	r := Report{
		Characters: last.Characters, Visible: last.Visible, Occluded: last.Occluded, ComputeSkinned: last.ComputeSkinned,
		Triangles: last.Triangles, DrawCalls: last.DrawCalls, DeviceBytes: last.DeviceBytes,

		HostNsPerCharacter:      median(measures, func(m measure) float64 { return float64(m.step+m.Pack) / characters }),
		UploadBytesPerCharacter: median(measures, func(m measure) float64 { return float64(m.UploadBytes) / characters }),
		AllocsPerFrame:          median(measures, func(m measure) float64 { return float64(m.allocs) }),
		EventsPerFrame:          median(measures, func(m measure) float64 { return float64(m.events) }),
		RecordMs:                ms(func(m measure) time.Duration { return m.Record }),
		WallMsPerFrame:          ms(func(m measure) time.Duration { return m.wall }),
		CPUMsPerFrame:           ms(func(m measure) time.Duration { return m.cpu }),
	}
	r.GPUMs.Upload = ms(func(m measure) time.Duration { return m.Upload })
	r.GPUMs.Cull = ms(func(m measure) time.Duration { return m.Cull })
	r.GPUMs.Pose = ms(func(m measure) time.Duration { return m.Pose })
	r.GPUMs.Skin = ms(func(m measure) time.Duration { return m.Skin })
	r.GPUMs.Shadow = ms(func(m measure) time.Duration { return m.Shadow })
	r.GPUMs.Draw = ms(func(m measure) time.Duration { return m.Draw })
	// Windows counts a process's time in ticks of 16 ms. Most short frames get none, but the mean is right.
	if runtime.GOOS == "windows" {
		var total time.Duration
		for _, m := range measures {
			total += m.cpu
		}
		r.CPUMsPerFrame = float64(total) / 1e6 / float64(len(measures))
	}
	return r
}
