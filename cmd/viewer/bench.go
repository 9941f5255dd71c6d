package main

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/throng/throng/cmd/viewer/internal/bench"
	"github.com/throng/throng/cmd/viewer/internal/picture"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/vk"
)

type benchCmd struct {
	modelFlags
	playFlags
	Count  count      `default:"1000" placeholder:"N" help:"The size of the crowd (default: 1000)."`
	Frames frameCount `default:"31" placeholder:"N" help:"How many frames to measure, after 10 of warm-up (default: 31)."`
	Output string     `short:"o" placeholder:"FILE.png" help:"Save the last frame."`
	JSON   bool       `help:"Print one JSON object instead of a table."`
	detailFlags
	deviceFlags
}

func (*benchCmd) Help() string {
	return "Each character sweeps the parameter 'speed' up and down at its own phase, in steps of 1/60 s. " +
		"--blend names the idle, walk and run clips; the default for a model is its first three. " +
		"The picture is 1280x720, lit by one light, with no ground, shadows, antialiasing or tone mapping."
}

func (cmd *benchCmd) AfterApply() error {
	if cmd.Output != "" && !hasExtension(cmd.Output, ".png") {
		return fmt.Errorf("--output: the name must end in .png, not %q", cmd.Output)
	}
	return nil
}

func (cmd *benchCmd) Run(c *console) error {
	cast, err := stage.LoadModel(cmd.playing(c, cmd.modelFlags))
	if err != nil {
		return err
	}
	if cmd.Graph == "" && cmd.Play == "" && len(cmd.Blend) == 0 {
		cast.Source.Blend = locomotion(cast)
	}
	if err := cast.Compile(); err != nil {
		return err
	}
	var file picture.File
	if cmd.Output != "" {
		if file, err = picture.Prepare(cmd.Output); err != nil {
			return err
		}
	}
	workload, err := bench.NewWorkload(cast, int(cmd.Count))
	if err != nil {
		return err
	}
	var result *bench.Result
	err = cmd.withDevice(nil, func(device *vk.Device) error {
		c.warn(cast.Warnings)
		tick, end := c.progress("measuring", bench.WarmUp+int(cmd.Frames))
		defer end()
		result, err = bench.Run(device, workload, bench.Options{Frames: int(cmd.Frames), Render: cmd.options(), Tick: tick})
		return err
	})
	if err != nil {
		return err
	}
	if cmd.JSON {
		err = json.NewEncoder(c.out).Encode(result.Report)
	} else {
		err = result.Report.WriteTable(c.out)
	}
	if err != nil || cmd.Output == "" {
		return err
	}
	return file.SavePNG(result.LastFrame)
}

// locomotion picks the clips to blend when the user names none.
func locomotion(cast *stage.Cast) (clips []string) {
	if cast.Source.Model == "" {
		return []string{"Idle", "Walk", "Run"}
	}
	for i := range min(len(cast.Model.Rig().Clips), 3) {
		clips = append(clips, strconv.Itoa(i))
	}
	return clips
}
