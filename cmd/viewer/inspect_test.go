package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestInfo(t *testing.T) {
	inFolder(t, map[string]string{"rude.gltf": rudeModel})
	own := decodeLines[modelInfo](t, succeed(t, "info", "--json").stdout)[0]
	walk := clipInfo{Name: "Walk", Duration: 1, Travel: &travelInfo{JointName: "Hips", Distance: 1.28, Steady: true}}
	if !slices.ContainsFunc(own.Clips, func(c clipInfo) bool { return cmp.Equal(c, walk, cmpopts.EquateApprox(0, 1e-4)) }) || len(own.Joints) < 20 || len(own.Morphs) == 0 || !own.Meshes[0].Skinned {
		t.Errorf("the built-in character is %+v", own)
	}
	lent := decodeLines[modelInfo](t, succeed(t, "info", "hero.glb", "--clips", "hero.glb", "--json").stdout)[0]
	if len(lent.Clips) != 2*len(own.Clips) || lent.Clips[len(own.Clips)].File != "hero.glb" {
		t.Errorf("with borrowed clips it has %+v", lent.Clips)
	}
	text := succeed(t, "info", "hero.glb").stdout
	for _, want := range []string{`"Hips" *`, `"Smile"`, `"Walk"`, `"Hips" travels 1.280, steady`, "skinned", "Warnings: 0"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in:\n%s", want, text)
		}
	}
	if text := succeed(t, "info", "--feet", "LeftFoot,RightFoot").stdout; strings.Count(text, `"clip":"Walk",`) != 2 || strings.Contains(text, "Idle") {
		t.Errorf("the markers are:\n%s", text)
	}
	if text := succeed(t, "info", "rude.gltf").stdout; !strings.Contains(text, `"\x1b[2J\nforged"`) {
		t.Errorf("the name is not escaped in:\n%s", text)
	}
	if text := succeed(t, "info", "rude.gltf", "--json").stdout; strings.Contains(text, "null") {
		t.Errorf("an empty list is null in %s", text)
	}
}

func TestInfoShowsTheHumanoid(t *testing.T) {
	inFolder(t, map[string]string{"rude.gltf": rudeModel})
	own := decodeLines[modelInfo](t, succeed(t, "info", "--json").stdout)[0]
	if len(own.Humanoid) == 0 || own.Humanoid[0] != (boneInfo{"hips", 0, "Hips"}) || own.NotHumanoid != "" {
		t.Errorf("the built-in character has %+v, %q", own.Humanoid, own.NotHumanoid)
	}
	text := strings.Join(strings.Fields(succeed(t, "info", "hero.glb", "--humanoid", "jaw=Neck").stdout), " ")
	if !strings.Contains(text, `head "Head" jaw "Neck"`) || strings.Contains(text, `neck "`) {
		t.Errorf("the mended map is not in: %s", text)
	}
	for _, args := range [][]string{{"info", "rude.gltf"}, {"info", "rude.gltf", "--json"}} {
		if text := succeed(t, args...).stdout; !strings.Contains(text, "no joint was found for leftUpperLeg") {
			t.Errorf("no reason is in:\n%s", text)
		}
	}
}

func TestCheck(t *testing.T) {
	inFolder(t, map[string]string{"good.json": goodGraph, "faulty.json": faultyGraph})
	for _, args := range [][]string{{"check"}, {"check", "hero.glb", "--graph", "good.json"}} {
		if got := succeed(t, args...); !strings.Contains(got.stdout, "no faults") || got.stderr != "" {
			t.Errorf("viewer %q gives %+v", args, got)
		}
	}
	got := viewer("check", "hero.glb", "--graph", "faulty.json")
	if got.status != exitFailure || strings.Count(got.stdout, `faulty.json: layer "Base"`) != 2 ||
		!strings.Contains(got.stdout, `"Idel"`) || !strings.Contains(got.stdout, `"Wlak"`) || !strings.Contains(got.stderr, `"wieght"`) {
		t.Errorf("a missing state, a missing clip and an unknown key give %+v", got)
	}
}

func TestCheckListsEveryKindOfFault(t *testing.T) {
	inFolder(t, map[string]string{
		"typos.json": `{"parameters": {"speed": {"type": "FLOAT"}}, "events": [{"clip": "Wakl"}], "layers": [{
			"name": "Base", "exclude": {"Spien": true},
			"states": [{"name": "Move", "root": "Top", "onEnter": [{"type": "REWND", "clip": "Idle"}], "nodes": [
				{"name": "Idle"}, {"name": "Top", "type": "BLEND", "children": [{"node": "Idel"}, {"node": "Idle", "weightParameter": "sped"}]}]}]}]}`,
		"kinds.json": `{"layers": [{"weight": "half", "states": [{"name": "Idle", "loop": "no"}]}]}`,
	})
	got := viewer("check", "hero.glb", "--graph", "typos.json")
	for _, meant := range []string{"Walk", "Spine", "REWIND", "Idle", "speed"} {
		if got.status != exitFailure || strings.Count(got.stdout, `did you mean "`+meant+`"?`) != 1 {
			t.Errorf("%q is not suggested once in %+v", meant, got)
		}
	}
	got = viewer("check", "hero.glb", "--graph", "kinds.json")
	if !strings.Contains(got.stdout, `layer 1: "weight"`) || !strings.Contains(got.stdout, `state "Idle": "loop"`) || !strings.Contains(got.stderr, "has 2 faults") {
		t.Errorf("two values of the wrong kind give %+v", got)
	}
}

func TestTraceEvents(t *testing.T) {
	inFolder(t, map[string]string{
		"script.json": `{"dt": 0.3, "steps": 4, "inputs": [{"step": 2, "set": {"go": true}}]}`,
		"graph.json": `{"parameters": {"go": {"type": "TRIGGER"}},
			"events": [{"clip": "Walk", "time": 0, "name": "step", "kind": "sound", "payload": "left"}],
			"layers": [{"name": "Base", "states": [{"name": "Idle"}, {"name": "Walk"}], "transitions": [
				{"from": "START", "to": "Idle"},
				{"name": "off", "from": "Idle", "to": "Walk", "time": 0.5, "conditions": [{"parameterName": "go"}]}]}]}`,
	})
	machine := func(kind, name string) traceEvent {
		return traceEvent{Type: kind, Layer: "Base", Name: name, From: "Idle", To: "Walk"}
	}
	steps := decodeLines[traceStep](t, succeed(t, "trace", "--graph", "graph.json", "--script", "script.json").stdout)
	for step, want := range map[int][]traceEvent{
		1: {}, // an empty list, not null
		2: {
			machine("state left", "Idle"), machine("state entered", "Walk"), machine("transition began", "off"),
			{Type: "clip event", Layer: "Base", Name: "step", Clip: "Walk", Time: new(float32), Kind: "SOUND", Payload: "left"},
		},
		3: {machine("transition finished", "off"), machine("active state changed", "off")},
	} {
		if diff := cmp.Diff(want, steps[step].Events); diff != "" {
			t.Errorf("step %d (-want +got):\n%s", step, diff)
		}
	}
}

func TestTrace(t *testing.T) {
	inFolder(t, map[string]string{
		"good.json":   goodGraph,
		"script.json": "\ufeff" + `{"dt": 0.1, "steps": 3, "inputs": [{"step": 2, "set": {"go": true}}]}`,
		"plain.json":  `{"dt": 0.25, "steps": 1}`,
	})
	base := func(step int, state string, samples ...traceSample) traceStep {
		return traceStep{Step: step, Layers: []traceLayer{{Name: "Base", State: state, Samples: samples, Weight: 1}}}
	}
	for args, want := range map[string][]traceStep{
		"hero.glb --graph good.json --script script.json": {
			base(0, "Idle", traceSample{"Idle", 0.1, 1}),
			base(1, "Idle", traceSample{"Idle", 0.2, 1}),
			base(2, "Walk", traceSample{"Idle", 0.3, 0.75}, traceSample{"Walk", 0.1, 0.25}),
		},
		"hero.glb --script plain.json":             {base(0, "Play", traceSample{"Idle", 0.25, 1})},
		"hero.glb --script plain.json --play walk": {base(0, "Play", traceSample{"Walk", 0.25, 1})},
		// Walk lasts 1 s and Run 0.7 s, so their even blend lasts 0.85 s.
		"--script plain.json --blend 0,Walk,Run --set speed=1.5": {
			base(0, "Blend", traceSample{"Run", 0.7 * 0.25 / 0.85, 0.5}, traceSample{"Walk", 0.25 / 0.85, 0.5}),
		},
	} {
		got := decodeLines[traceStep](t, succeed(t, strings.Fields("trace "+args)...).stdout)
		byClip := cmpopts.SortSlices(func(a, b traceSample) bool { return a.Clip < b.Clip })
		if diff := cmp.Diff(want, got, byClip, cmpopts.IgnoreFields(traceStep{}, "Events"), cmpopts.EquateApprox(0, 1e-5)); diff != "" {
			t.Errorf("trace %s (-want +got):\n%s", args, diff)
		}
	}
}
