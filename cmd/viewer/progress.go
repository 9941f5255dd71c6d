package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/throng/throng/scene"
)

// progress returns a function to call after each of total frames, and one to call at the end.
// A terminal gets a bar; a log gets a line at the start, and another every few seconds.
func (c *console) progress(doing string, total int) (tick, end func()) {
	if file, ok := c.log.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		bar := progressbar.NewOptions(total,
			progressbar.OptionSetWriter(file), progressbar.OptionSetDescription(doing),
			progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		// A bar that cannot be drawn is no reason to stop.
		return func() { _ = bar.Add(1) }, func() { _ = bar.Finish() }
	}
	c.say("%s %d frames", doing, total)
	done, said := 0, time.Now()
	return func() {
		if done++; time.Since(said) > 5*time.Second {
			c.say("%s: %d of %d frames", strings.TrimSuffix(doing, ":"), done, total)
			said = time.Now()
		}
	}, func() {}
}

// loading says how far a file has come, if it is slow.
func (c *console) loading(path string) (report func(scene.Progress), end func()) {
	var latest atomic.Pointer[scene.Progress]
	latest.Store(&scene.Progress{Stage: "the file", Total: 1})
	return func(p scene.Progress) { latest.Store(&p) }, c.ifSlow(func() string {
		p := latest.Load()
		return fmt.Sprintf("loading %s: reading %s, %d%% done", path, p.Stage, 100*p.Done/p.Total)
	})
}

// load is a stage.Loader.
func (c *console) load(renderer interface{ Load(*scene.Model) error }, model *scene.Model) error {
	defer c.preparing(model)()
	return renderer.Load(model)
}

func (c *console) preparing(model *scene.Model) (end func()) {
	return c.ifSlow(func() string {
		return fmt.Sprintf("preparing %s for the GPU: baking its clips and levels of detail", model.Name())
	})
}

// ifSlow says what is being done once it has taken a second, and every few seconds after, until end
// is called. It goes by the clock, since one step of the work can be long.
func (c *console) ifSlow(doing func() string) (end func()) {
	var speaker sync.WaitGroup
	ended := make(chan struct{})
	speaker.Go(func() {
		for wait := time.Second; ; wait = 3 * time.Second {
			select {
			case <-ended:
				return
			case <-time.After(wait):
				c.say("%s", doing())
			}
		}
	})
	return func() {
		close(ended)
		speaker.Wait()
	}
}
