package main

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/throng/throng/cmd/viewer/internal/jsonfile"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/limits"
)

type traceCmd struct {
	modelFlags
	Script string `required:"" placeholder:"FILE" help:"JSON such as {\"dt\": 0.01, \"steps\": 100, \"inputs\": [{\"step\": 40, \"set\": {\"speed\": 2}}]}."`
	Why    bool   `help:"Also say, after each step, what keeps each transition from being taken."`
	playFlags
}

type (
	traceStep struct {
		Step      int          `json:"step"`
		Layers    []traceLayer `json:"layers"`
		Events    []traceEvent `json:"events"`
		RootDelta traceDelta   `json:"rootDelta,omitzero"`
	}
	traceLayer struct {
		Name    string             `json:"name"`
		State   string             `json:"state"`
		Samples []traceSample      `json:"samples"`
		Weight  float32            `json:"weight"`
		Why     []traceExplanation `json:"why,omitzero"`
	}
	traceDelta struct {
		X    float64 `json:"x"`
		Y    float64 `json:"y"`
		Z    float64 `json:"z"`
		Turn float64 `json:"turn"`
	}
	traceSample struct {
		Clip   string  `json:"clip"`
		Time   float32 `json:"time"`
		Weight float32 `json:"weight"`
	}
	traceEvent struct {
		Type    string              `json:"type"`
		Layer   string              `json:"layer"`
		Name    string              `json:"name"`
		Clip    string              `json:"clip,omitempty"`
		Time    *float32            `json:"time,omitempty"`
		Kind    graph.ClipEventKind `json:"kind,omitempty"`
		Payload string              `json:"payload,omitempty"`
		From    string              `json:"from,omitempty"`
		To      string              `json:"to,omitempty"`
		Dropped int                 `json:"dropped,omitempty"`
	}
)

func (cmd *traceCmd) Run(c *console) error {
	cast, err := stage.Load(cmd.playing(c, cmd.modelFlags))
	if err != nil {
		return err
	}
	script, err := readScript(cmd.Script, cast)
	if err != nil {
		return err
	}
	c.warn(append(cast.Warnings, script.warnings...))
	cast.Options.MachineEvents = true
	animator, character, err := cast.Solo()
	if err != nil {
		return err
	}
	clips, lines := cast.Model.Rig().Clips, json.NewEncoder(c.out)
	lines.SetEscapeHTML(!cmd.Why) // so that "speed > 1" can be read
	for step := range script.steps {
		for _, setting := range script.inputs[step] {
			if err := animator.Set(character, setting.Name, setting.Value); err != nil {
				return err
			}
		}
		if err := animator.Step(script.dt); err != nil {
			return err
		}
		layers, err := cmd.observe(animator, character, clips)
		if err != nil {
			return err
		}
		moved, err := animator.RootDelta(character)
		if err != nil {
			return err
		}
		if err := lines.Encode(traceStep{step, layers, eventsOf(animator, clips), traceDelta{moved.X, moved.Y, moved.Z, moved.Turn}}); err != nil {
			return err
		}
	}
	return nil
}

func (cmd *traceCmd) observe(animator *graph.Animator, character graph.Character, clips []graph.Clip) ([]traceLayer, error) {
	pose, err := animator.Pose(character)
	if err != nil {
		return nil, err
	}
	layers, samples := []traceLayer{}, pose.Samples
	for i, name := range animator.Graph().Layers() {
		status, err := animator.Status(character, i)
		if err != nil {
			return nil, err
		}
		layer := traceLayer{Name: name, State: status.State, Samples: []traceSample{}, Weight: status.Weight}
		if cmd.Why {
			if layer.Why, err = explain(animator, character, i); err != nil {
				return nil, err
			}
		}
		count := pose.Layers[i].Count
		for _, s := range samples[:count] {
			layer.Samples = append(layer.Samples, traceSample{clips[s.Clip].Name, s.Time, s.Weight})
		}
		layers, samples = append(layers, layer), samples[count:]
	}
	return layers, nil
}

func eventsOf(animator *graph.Animator, clips []graph.Clip) []traceEvent {
	events, layers := []traceEvent{}, animator.Graph().Layers()
	for _, e := range animator.Events() {
		event := traceEvent{Type: e.Type.String(), Layer: layers[e.Layer], Name: e.Name, From: e.From, To: e.To, Dropped: e.Dropped}
		if e.Type == graph.ClipFired {
			event.Clip, event.Time, event.Kind, event.Payload = clips[e.Clip].Name, &e.Time, e.Kind, e.Payload
		}
		events = append(events, event)
	}
	return events
}

type script struct {
	dt       float64
	steps    int
	inputs   map[int][]stage.Setting // by step
	warnings []string
}

// readScript tries every input on a spare character, so that a trace never stops half-way.
func readScript(path string, cast *stage.Cast) (script, error) {
	const maxSteps = 10_000_000
	top, err := jsonfile.Read(path)
	if err != nil {
		return script{}, err
	}
	animator, spare, err := cast.Solo()
	if err != nil {
		return script{}, err
	}
	top.Object("dt", "steps", "inputs")
	s := script{
		dt:     top.Get("dt").Number(0, limits.Step),
		steps:  top.Get("steps").Int(0, maxSteps),
		inputs: map[int][]stage.Setting{},
	}
	for _, input := range top.Get("inputs").Or([]any{}).List(`a list of objects with "step" and "set"`) {
		step := input.Object("step", "set").Get("step").Int(0, math.MaxInt32)
		if step >= s.steps && s.warnings == nil {
			s.warnings = []string{fmt.Sprintf("%s: the input at step %d never comes: the %d steps count from 0", path, step, s.steps)}
		}
		set := input.Get("set")
		for _, name := range set.Keys() {
			switch value := set.Get(name); value.Raw().(type) {
			case float64, bool:
				set.Fail(animator.Set(spare, name, value.Raw()))
				s.inputs[step] = append(s.inputs[step], stage.Setting{Name: name, Value: value.Raw()})
			default:
				value.Want("a number, true or false")
			}
			if err := top.Err(); err != nil {
				return script{}, err
			}
		}
	}
	return s, top.Err()
}
