package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/throng/throng/cmd/viewer/internal/bench"
	"github.com/throng/throng/cmd/viewer/internal/picture"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/cmd/viewer/internal/verify"
	"github.com/throng/throng/vk"
)

type reportCmd struct {
	modelFlags
	Output string     `short:"o" required:"" placeholder:"FILE.md" help:"Where to write. The chart goes beside it, as FILE.png."`
	Blend  []string   `placeholder:"A,B,C" help:"The idle, walk and run clips (default: a model's first three)."`
	Count  count      `placeholder:"N" help:"The largest crowd to measure (default: 1000000, but 100 on a software driver)."`
	Frames frameCount `placeholder:"N" help:"How many frames to measure (default: 31, but 3 on a software driver)."`
	lookFlags
	deviceFlags
}

func (cmd *reportCmd) AfterApply() error {
	if !hasExtension(cmd.Output, ".md") {
		return fmt.Errorf("--output: the name must end in .md, not %q", cmd.Output)
	}
	return cmd.checkWith(&cmd.modelFlags)
}

// findings are what a report says.
type findings struct {
	device  vk.DeviceInfo
	checks  []verify.Check
	games   []*bench.Report
	reports []*bench.Report // of the grid
	sweeps  []*bench.Sweep
	notes   []string // on what could not be measured
}

func (cmd *reportCmd) Run(c *console) error {
	cast, err := loadBlend(cmd.dressed(playFlags{Blend: cmd.Blend}.playing(c, cmd.modelFlags)))
	if err != nil {
		return err
	}
	chartName := strings.TrimSuffix(cmd.Output, filepath.Ext(cmd.Output)) + ".png"
	textFile, err := picture.Prepare(cmd.Output)
	chartFile, chartErr := picture.Prepare(chartName)
	if err := cmp.Or(err, chartErr, bench.Case{Heavy: true}.Check(cast)); err != nil {
		return err
	}
	var f findings
	err = cmd.withDevice(vk.Options{}, func(device *vk.Device) error {
		c.warn(cast.Warnings)
		if err := f.check(c, device, cast); err != nil {
			return err
		}
		limit, frames, counts := sweepLimit, 31, []int{1000, 10_000, 100_000}
		if f.device.Software {
			limit, frames, counts = 100, 3, []int{1, 10, 100}
		}
		return f.measure(c.bench(device, cast, cmp.Or(int(cmd.Frames), frames), 1), counts, cmp.Or(int(cmd.Count), limit))
	})
	if len(f.checks) == 0 {
		return err
	}
	// What was found before a failure is the most useful part of a report.
	if err != nil {
		f.notes = append(f.notes, fmt.Sprintf("The run failed: %q.", err))
	}
	text := f.markdown(filepath.Base(chartName))
	fmt.Fprint(c.out, text)
	return cmp.Or(f.save(c, text, cmd.Output, textFile, chartFile), err, f.failure())
}

func (f *findings) check(c *console, device *vk.Device, cast *stage.Cast) (err error) {
	if f.device = device.Info(); f.device.Software {
		c.say("%s is a software driver, not a GPU, so its times say little", f.device.Name)
	}
	c.say("checking %s against the CPU", f.device.Name)
	loaded := sync.OnceFunc(c.preparing(cast.Model))
	defer loaded()
	if f.checks, err = verify.Poses(device, cast.Model, loaded); err != nil {
		return err
	}
	pictures, err := verify.Pictures(device, cast, c.load)
	f.checks = append(f.checks, pictures...)
	return err
}

func (f *findings) measure(b *bench.Bench, counts []int, limit int) error {
	middle := min(counts[1], limit)
	var cases []bench.Case
	for _, count := range counts {
		cases = append(cases, bench.Case{Count: min(count, limit)})
	}
	cases = append(slices.Compact(cases), bench.Case{Count: middle, Heavy: true},
		bench.Case{Count: middle, Posing: bench.Matched}, bench.Case{Count: middle, Posing: bench.Baseline})
	if f.device.Software {
		cases = append(cases, bench.Case{Game: bench.Street, Count: middle}) // enough to show that such a scene draws
	} else {
		for _, game := range bench.Games() {
			cases = append(cases, bench.Case{Game: game, Count: min(game.Count(), limit)})
		}
	}
	for _, what := range cases {
		switch report, _, err := b.Run(what); {
		case errors.Is(err, vk.ErrOutOfMemory), errors.Is(err, bench.ErrWatchdog):
			f.notes = append(f.notes, fmt.Sprintf("A %s of %s was left out: %q.", cmp.Or(what.Game, "crowd"), bench.Commas(what.Count), err))
		case err != nil:
			return err
		case what.Game != "":
			f.games = append(f.games, report)
		default:
			f.reports = append(f.reports, report)
		}
	}
	for _, what := range []bench.Case{{}, {Heavy: true}, {Posing: bench.Matched}, {Posing: bench.Baseline}} {
		what.Count = limit
		sweep, err := b.Sweep(what)
		if err != nil {
			return err
		}
		if f.sweeps = append(f.sweeps, sweep); f.device.Software {
			break
		}
	}
	return nil
}

func (f *findings) failure() error {
	for _, check := range f.checks {
		if !check.Passed {
			return fmt.Errorf("the check %q failed: %s", check.Name, check.Found)
		}
	}
	return nil
}

func (f *findings) save(c *console, text, name string, textFile, chartFile picture.File) error {
	if err := textFile.SaveText(text); err != nil {
		return err
	}
	c.say("wrote %s", name)
	if len(f.sweeps) == 0 {
		return nil
	}
	chart, err := bench.Chart(f.sweeps...)
	if err != nil {
		return err
	}
	return chartFile.SavePNG(chart)
}

type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }
func (p *page) row(cells ...string)             { p.line("| %s |", strings.Join(cells, " | ")) }

func (p *page) head(cells ...string) {
	p.row(cells...)
	p.row(slices.Repeat([]string{"---"}, len(cells))...)
}

func (f *findings) markdown(chartName string) string {
	var p page
	p.line("# Throng GPU report\n")
	p.line("%q (%s), driver %q, Vulkan %s. %s/%s, %d CPU threads, %s.\n",
		f.device.Name, f.device.Type, f.device.Driver, f.device.APIVersion, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	if f.device.Software {
		p.line("**This is a software driver, not a GPU.** The CPU did all the work, so the run was kept short, and its times say nothing of a real GPU.\n")
	}
	for _, note := range f.notes {
		p.line("%s\n", note)
	}
	p.line("## Checks\n")
	p.head("Check", "Result", "Found")
	for _, check := range f.checks {
		result := "**FAIL**"
		if check.Passed {
			result = "pass"
		}
		p.row(check.Name, result, check.Found)
	}
	if len(f.games) > 0 {
		p.line("\n## Games' scenes\n\nEvery character and the camera move. Medians of %d frames, each drawn to its completion.\n", f.games[0].Frames)
		for _, game := range f.games {
			p.line("- %s.", game.Describe())
		}
		p.line("")
		p.figures(f.games)
	}
	if len(f.reports) > 0 {
		p.benchmark(f.reports)
	}
	if len(f.sweeps) > 0 {
		p.line("\n## Largest crowd at 60 frames a second\n\nBy the %s.\n", bench.SweepMethod)
		p.head("Case", "Characters")
		for _, sweep := range f.sweeps {
			p.row(sweep.Label(), sweep.Verdict())
		}
		p.line("\n![Frame time by size of crowd](%s)", url.PathEscape(chartName))
	}
	return p.String()
}

func (p *page) benchmark(reports []*bench.Report) {
	p.line("\n## Benchmark\n\n%s. Medians of %d frames, each drawn to its completion.", reports[0].Describe(), reports[0].Frames)
	p.line("The full-detail cases have no culling, since posing on the CPU has none.\n")
	p.figures(reports)
}

// figures writes a table with a column for each report.
func (p *page) figures(reports []*bench.Report) {
	heads, rows := []string{""}, [][]string{}
	for _, row := range reports[0].Rows() {
		rows = append(rows, []string{strings.Trim(row.Name+", "+row.Unit, ", ")})
	}
	for _, report := range reports {
		heads = append(heads, report.Label())
		for i, row := range report.Rows() {
			rows[i] = append(rows[i], row.Value)
		}
	}
	p.head(heads...)
	for _, row := range rows {
		p.row(row...)
	}
}
