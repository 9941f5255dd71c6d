// Viewer shows, draws, inspects and measures animated characters. Run it with --help.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/throng/throng/cmd/viewer/internal/printable"
	"github.com/throng/throng/internal/suggest"
)

const description = `Throng's viewer draws animated characters, from one to a crowd.
With no model, a command uses the built-in character and its graph.

  viewer
  viewer hero.glb --blend Idle,Walk,Run --count 100
  viewer knight.glb --retarget Walking.fbx --count 1000
  viewer render hero.glb --play Walk -o walk.gif`

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Window  windowCmd  `cmd:"" default:"withargs" help:"Open the window. This is the default: the word can be left out."`
	Render  renderCmd  `cmd:"" help:"Draw a PNG, a GIF or numbered PNGs, with no window."`
	Info    infoCmd    `cmd:"" help:"List a model's joints, meshes, morphs, clips and warnings."`
	Check   checkCmd   `cmd:"" help:"Report every fault in a graph. Needs no GPU."`
	Trace   traceCmd   `cmd:"" help:"Print what a graph plays, step by step. Needs no GPU."`
	Pose    poseCmd    `cmd:"" help:"Print vertices as the compute shaders leave them."`
	Bench   benchCmd   `cmd:"" help:"Measure a crowd that blends idle, walk and run."`
	Report  reportCmd  `cmd:"" help:"Check this GPU against the CPU, measure it, and write both as Markdown."`
	Devices devicesCmd `cmd:"" help:"List Vulkan devices, and why any cannot be used."`
}

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	answered := false // by --help or --version
	parser := kong.Must(&commands{},
		kong.Name("viewer"),
		kong.Description(description),
		kong.Vars{"version": fmt.Sprintf("Throng viewer %s, %s %s/%s", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Writers(stdout, stderr),
		kong.Exit(func(int) { answered = true }))
	c := &console{out: bufio.NewWriter(stdout), log: stderr}

	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	// As from a script's unset variable. Taken as absent, it would quietly bring in a default.
	if empty := slices.Index(args, ""); empty >= 0 {
		c.say("argument %d is empty", empty+1)
		return exitUsage
	}
	if err := misspeltCommand(args, parser.Model); err != nil {
		c.say("%v", err)
		return exitUsage
	}
	chosen, err := parser.Parse(args)
	if answered {
		return 0
	}
	if err != nil {
		c.say("%v (see `%s`)", err, helpCommand(err))
		return exitUsage
	}
	err = chosen.Run(c)
	if flushed := c.out.Flush(); err == nil {
		err = flushed
	}
	if err != nil {
		c.say("%v", err)
		return exitFailure
	}
	return 0
}

// misspeltCommand catches a word that would otherwise be taken for the window's model.
func misspeltCommand(args []string, app *kong.Application) error {
	if len(args) == 0 || strings.ContainsAny(args[0], `-./\`) {
		return nil
	}
	if _, err := os.Stat(args[0]); err == nil {
		return nil
	}
	var names []string
	for _, command := range app.Children {
		names = append(names, command.Name)
	}
	if nearest, ok := suggest.Nearest(args[0], names); ok && nearest != args[0] {
		return fmt.Errorf("%q is not a command or a file; did you mean %q?", args[0], nearest)
	}
	return nil
}

func helpCommand(err error) string {
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context != nil && parse.Context.Selected() != nil {
		return "viewer " + parse.Context.Selected().Name + " --help"
	}
	return "viewer --help"
}

// A console is where a command writes: results to out, and all else to log.
type console struct {
	out *bufio.Writer
	log io.Writer
}

// say writes one line, whatever the names in it hold.
func (c *console) say(format string, args ...any) {
	fmt.Fprintln(c.log, "viewer:", printable.Line(fmt.Sprintf(format, args...)))
}

// warn is called once all input has been accepted, so that a refusal stays one line.
func (c *console) warn(warnings []string) {
	for _, warning := range warnings {
		c.say("warning: %s", warning)
	}
}
