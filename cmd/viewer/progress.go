package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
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
			c.say("%s: %d of %d frames", doing, done, total)
			said = time.Now()
		}
	}, func() {}
}
