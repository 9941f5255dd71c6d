package main

import (
	"errors"
	"fmt"

	"github.com/throng/throng/cmd/viewer/internal/printable"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/graph"
)

type checkCmd struct {
	modelFlags
	Graph string `placeholder:"FILE" help:"The state graph to check against the model."`
}

func (cmd *checkCmd) Validate() error {
	if cmd.Model != "" && cmd.Graph == "" && !stage.IsGraph(cmd.Model) {
		return errors.New("give the graph to check with --graph FILE")
	}
	return nil
}

func (cmd *checkCmd) Run(c *console) error {
	src := cmd.source(c)
	src.Graph = cmd.Graph
	cast, err := stage.LoadModel(src)
	if unread, ok := errors.AsType[*graph.Error](err); ok && len(unread.Faults) > 1 {
		return listFaults(c, cmd.Model, unread.Faults) // the model that it names cannot be known
	}
	if err != nil {
		return err
	}
	read := cast.Definition
	if path := cast.Source.Graph; path != "" { // even one that only names files, and so is not played
		read = func() (*graph.Definition, error) { return graph.Load(path) }
	}
	var faults, warnings []graph.Fault
	def, err := read()
	if unread, ok := errors.AsType[*graph.Error](err); ok {
		if faults, warnings = unread.Check(cast.Model.Rig(), cast.Options); len(faults) == 1 {
			return err
		}
	} else if err != nil {
		return err
	} else {
		faults, warnings = graph.Check(def, cast.Model.Rig(), cast.Options)
	}

	name := cast.GraphName()
	c.warn(cast.Warnings)
	for _, warning := range warnings {
		c.say("warning: %s: %s", name, warning)
	}
	if len(faults) > 0 {
		return listFaults(c, name, faults)
	}
	fmt.Fprintln(c.out, printable.Line(name+" has no faults on "+cast.Model.Name()))
	return nil
}

// listFaults prints a graph's faults, and returns an error that counts them.
func listFaults(c *console, name string, faults []graph.Fault) error {
	for _, fault := range faults {
		fmt.Fprintln(c.out, printable.Line(name+": "+fault.String()))
	}
	if len(faults) == 1 {
		return fmt.Errorf("%s has 1 fault", name)
	}
	return fmt.Errorf("%s has %d faults", name, len(faults))
}
