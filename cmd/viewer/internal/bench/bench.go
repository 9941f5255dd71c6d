// Package bench measures whole frames of a crowd, through the public API alone.
package bench

import (
	"cmp"
	"image"
	"runtime"
	"time"

	"github.com/throng/throng/render"
	"github.com/throng/throng/vk"
)

// WarmUp is how many frames come before those measured.
const WarmUp = 10

// Options describe a run.
type Options struct {
	Frames int
	Render render.Options // only its level of detail counts
	Tick   func()         // called after each frame, with the clocks stopped
}

// A Result is what a run found.
type Result struct {
	Report    Report
	LastFrame *image.RGBA
}

// A measure is one frame's figures.
type measure struct {
	render.Stats
	step, wall, cpu time.Duration
	allocs          uint64
}

// Run draws each frame to its completion before the next begins.
func Run(device *vk.Device, w *Workload, opts Options) (*Result, error) {
	renderer, err := render.NewOffscreen(device, width, height, render.Options{
		LODError: opts.Render.LODError, FullDetail: opts.Render.FullDetail,
		Samples: 1, NoShadows: true, NoGround: true, NoSky: true, NoToneMapping: true, Timing: true,
	})
	if err != nil {
		return nil, err
	}
	defer renderer.Close()
	// Loading leaves garbage, whose collection is no part of a frame.
	runtime.GC()
	measures := make([]measure, WarmUp+opts.Frames)
	for frame := range measures {
		if measures[frame], err = measureFrame(renderer, w, frame); err != nil {
			return nil, err
		}
		opts.Tick()
	}
	result := &Result{Report: summarise(measures[WarmUp:])}
	r := &result.Report
	r.Device, r.Driver, r.Software = device.Info().Name, device.Info().Driver, device.Info().Software
	r.Threads, r.LODError = cmp.Or(w.threads, runtime.GOMAXPROCS(0)), opts.Render.LODError
	result.LastFrame, err = renderer.Image()
	return result, err
}

func measureFrame(renderer *render.Offscreen, w *Workload, frame int) (m measure, err error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	cpuBefore, err := processTime()
	if err != nil {
		return m, err
	}
	start := time.Now()
	if err := w.step(frame); err != nil {
		return m, err
	}
	m.step = time.Since(start)
	if err := renderer.Draw(&w.stage.Scene); err != nil {
		return m, err
	}
	if err := renderer.Wait(); err != nil {
		return m, err
	}
	m.wall = time.Since(start)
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
		Frames: len(measures), Characters: last.Characters, Visible: last.Visible, ComputeSkinned: last.ComputeSkinned,
		Triangles: last.Triangles, DrawCalls: last.DrawCalls, DeviceBytes: last.DeviceBytes,

		HostNsPerCharacter:      median(measures, func(m measure) float64 { return float64(m.step+m.Pack) / characters }),
		UploadBytesPerCharacter: median(measures, func(m measure) float64 { return float64(m.UploadBytes) / characters }),
		AllocsPerFrame:          median(measures, func(m measure) float64 { return float64(m.allocs) }),
		RecordMs:                ms(func(m measure) time.Duration { return m.Record }),
		WallMsPerFrame:          ms(func(m measure) time.Duration { return m.wall }),
		CPUMsPerFrame:           ms(func(m measure) time.Duration { return m.cpu }),
	}
	r.GPUMs.Cull = ms(func(m measure) time.Duration { return m.Cull })
	r.GPUMs.Pose = ms(func(m measure) time.Duration { return m.Pose })
	r.GPUMs.Skin = ms(func(m measure) time.Duration { return m.Skin })
	r.GPUMs.Draw = ms(func(m measure) time.Duration { return m.Draw })
	return r
}
