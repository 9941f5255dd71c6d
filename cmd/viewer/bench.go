package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"

	"github.com/throng/throng/cmd/viewer/internal/bench"
	"github.com/throng/throng/cmd/viewer/internal/picture"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/vk"
)

const sweepLimit = 1_000_000

type benchCmd struct {
	modelFlags
	playFlags
	Workload string     `default:"grid" enum:"grid,horde,street,battle" placeholder:"NAME" help:"What to draw: grid (the default), or a game's scene: horde, street or battle."`
	Count    count      `placeholder:"N" help:"The size of the crowd (default: 1000, or the scene's own), or the largest of a sweep (default: 1000000)."`
	Visible  count      `xor:"sizes" placeholder:"N" help:"Stand only N of the crowd in view, as --count N would, and the rest far outside it."`
	Sweep    bool       `xor:"sizes" help:"Find the largest crowd that is held at 60 frames a second."`
	Heavy    bool       `help:"Play the clips through a 2D tree, transitions, a masked layer and events."`
	Baseline bool       `help:"Also pose on the CPU and upload matrices. Both then run at full detail, with no culling."`
	Frames   frameCount `default:"31" placeholder:"N" help:"How many frames to measure (default: 31), after as many of warm-up, up to 10."`
	Output   string     `short:"o" placeholder:"FILE.png" help:"Save the last frame, or a sweep's chart."`
	JSON     bool       `help:"Print one JSON object instead of a table."`
	detailFlags
	lookFlags
	deviceFlags
}

func (*benchCmd) Help() string {
	return "Each character sweeps the parameter 'speed' up and down at its own phase, in steps of 1/60 s. " +
		"--blend names the idle, walk and run clips; the default for a model is its first three. " +
		"The picture is 1280x720, with no antialiasing. The grid has one light, and no ground, shadows or tone mapping. " +
		"A game's scene has them all, and its characters and camera move."
}

func (cmd *benchCmd) AfterApply() error {
	switch {
	case cmd.Output != "" && !hasExtension(cmd.Output, ".png"):
		return fmt.Errorf("--output: the name must end in .png, not %q", cmd.Output)
	case cmd.Heavy && (cmd.Graph != "" || cmd.Play != ""):
		return errors.New("--heavy has a graph of its own: name its clips with --blend, not --graph or --play")
	case cmd.Baseline && !cmd.wardrobe().IsPlain():
		return errors.New("--baseline draws every character alike, so leave out the flags that change looks")
	case cmd.game() != "" && (cmd.Baseline || cmd.Visible > 0):
		return fmt.Errorf("--baseline and --visible are for the grid, not --workload %s", cmd.Workload)
	case cmd.Heavy && cmd.game() == bench.Street:
		return errors.New("--workload street already plays the heavy graph and more, so leave out --heavy")
	case int(cmd.Visible) > cmd.count():
		return fmt.Errorf("--visible %d is more than the crowd of %d; raise --count", cmd.Visible, cmd.count())
	}
	return cmd.checkWith(&cmd.modelFlags)
}

func (cmd *benchCmd) count() int {
	switch {
	case cmd.Count > 0:
		return int(cmd.Count)
	case cmd.Sweep:
		return sweepLimit
	}
	return cmd.game().Count()
}

func (cmd *benchCmd) game() bench.Game {
	if cmd.Workload == "grid" {
		return ""
	}
	return bench.Game(cmd.Workload)
}

// figures are a report or a sweep.
type figures interface{ WriteTable(io.Writer) error }

func (cmd *benchCmd) Run(c *console) error {
	cast, err := loadBlend(cmd.dressed(cmd.playing(c, cmd.modelFlags)))
	if err != nil {
		return err
	}
	var file picture.File
	if cmd.Output != "" {
		if file, err = picture.Prepare(cmd.Output); err != nil {
			return err
		}
	}
	what := bench.Case{Game: cmd.game(), Count: cmd.count(), Visible: int(cmd.Visible), Heavy: cmd.Heavy}
	if cmd.Baseline {
		what.Posing = bench.Matched
	}
	if err := what.Check(cast); err != nil {
		return err
	}
	measure := measureOnce
	if cmd.Sweep {
		measure = measureSweep
	}
	var found figures
	var img image.Image
	err = cmd.withDevice(vk.Options{}, func(device *vk.Device) error {
		c.warn(cast.Warnings)
		found, img, err = measure(c.bench(device, cast, int(cmd.Frames), cmd.LODError), what)
		return err
	})
	if err != nil {
		return err
	}
	if cmd.JSON {
		err = json.NewEncoder(c.out).Encode(found)
	} else {
		err = found.WriteTable(c.out)
	}
	if err != nil || cmd.Output == "" {
		return err
	}
	return file.SavePNG(img)
}

func (c *console) bench(device *vk.Device, cast *stage.Cast, frames int, lodError pixels) *bench.Bench {
	return &bench.Bench{Device: device, Cast: cast, Frames: frames, LODError: float32(lodError), Load: c.load, Progress: c.progress, Say: c.say}
}

func measureOnce(b *bench.Bench, what bench.Case) (figures, image.Image, error) {
	report, last, err := b.Run(what)
	if err == nil && what.Posing == bench.Matched {
		what.Posing = bench.Baseline
		report.Baseline, _, err = b.Run(what)
	}
	return report, last, err
}

func measureSweep(b *bench.Bench, what bench.Case) (figures, image.Image, error) {
	sweep, err := b.Sweep(what)
	sweeps := []*bench.Sweep{sweep}
	if err == nil && what.Posing == bench.Matched {
		what.Posing = bench.Baseline
		sweep.Baseline, err = b.Sweep(what)
		sweeps = append(sweeps, sweep.Baseline)
	}
	if err != nil {
		return nil, nil, err
	}
	chart, err := bench.Chart(sweeps...)
	return sweep, chart, err
}

// loadBlend loads a source that, unless it says otherwise, blends idle, walk and run.
func loadBlend(src stage.Source) (*stage.Cast, error) {
	cast, err := stage.LoadModel(src)
	if err != nil {
		return nil, err
	}
	if cast.Source.Graph == "" && src.Play == "" && len(src.Blend) == 0 || cast.PlaysFirstClip() {
		cast.Source.Graph, cast.Source.Blend = "", locomotion(cast)
	}
	return cast, cast.Compile()
}

// locomotion picks the clips to blend when the user names none.
func locomotion(cast *stage.Cast) (clips []string) {
	first := int(cast.FirstClip)
	if cast.Source.Model == "" && first == 0 {
		return []string{"Idle", "Walk", "Run"}
	}
	for i := range min(len(cast.Model.Rig().Clips)-first, 3) {
		clips = append(clips, strconv.Itoa(first+i))
	}
	return clips
}
