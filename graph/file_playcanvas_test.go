package graph

import (
	"encoding/json"
	"strings"
	"testing"
)

// An export after some use: a long id, a state and a transition of a layer that was removed, a condition
// whose parameter was removed, and a new layer that shares START with the first.
const usedExport = `{
	"layers": {"0": {"name": "Base", "states": [0, 1, 17356890123454320], "transitions": [0, 1], "weight": 1},
		"2": {"name": "New Layer", "states": [0, 7], "transitions": [7], "blendType": "OVERWRITE"}},
	"states": {"0": {"name": "START", "nodeType": 3}, "1": {"name": "One", "speed": 1}, "17356890123454320": {"name": "Two"},
		"5": {"name": "Gone"}, "7": {"name": "Initial State"}, "8": {"name": "One", "speed": 3}},
	"transitions": {"0": {"from": 0, "to": 1, "defaultTransition": true}, "5": {"from": 5, "to": 6}, "7": {"from": 0, "to": 7},
		"1": {"from": 1, "to": 17356890123454320, "exitTime": 0, "time": null, "transitionOffset": null, "conditions": {
			"0": {"predicate": "EQUAL_TO", "value": true}, "1": {"parameterName": "n", "predicate": "GREATER_THAN", "value": 0}}}},
	"parameters": {"0": {"name": "n", "type": "INTEGER", "value": 0}}}`

func TestWhatPlayCanvasLeavesBehindPlays(t *testing.T) {
	with := func(old, now string) string { return strings.Replace(usedExport, old, now, 1) }
	for name, c := range map[string]struct {
		text, warning string
		speed         float64
	}{
		"as it is":        {usedExport, "", 1},
		"retyped Boolean": {with(`"INTEGER", "value": 0`, `"FLOAT", "value": false`), "", 1},
		"retyped number":  {with(`"INTEGER", "value": 0`, `"INTEGER", "value": 0.5`), "counts as 0", 1},
		"cleared default": {with(`"INTEGER", "value": 0`, `"INTEGER", "value": null`), "", 1},
		"cleared value":   {with(`"GREATER_THAN", "value": 0`, `"GREATER_THAN", "value": null`), "compares with 0", 1},
		"number as text":  {with(`"speed": 1`, `"speed": "2"`), "counts as a number", 2},
		"repeated state":  {with(`[0, 1, `, `[0, 1, 8, `), `state is named "One"`, 3},
		"repeated name":   {with(`"parameters": {`, `"parameters": {"9": {"name": "n", "type": "TRIGGER", "value": true}, `), `parameter is named "n"`, 1},
		"cleared name":    {with(`"parameters": {`, `"parameters": {"9": {"name": "", "type": "FLOAT"}, `), "has no name", 1},
		"the whole asset": {`{"id": 4, "type": "animstategraph", "data": ` + usedExport + `}`, "PlayCanvas asset", 1},
	} {
		t.Run(name, func(t *testing.T) {
			def := must(Decode([]byte(c.text)))
			faults, warnings := Check(def, testRig(), Options{})
			if faults != nil || len(warnings) != int(oneIf(c.warning != "")) || !strings.Contains(strings.Join(lines(warnings), ""), c.warning) {
				t.Fatalf("faults %v and warnings %v; want only %q", faults, warnings, c.warning)
			}
			for _, def := range []*Definition{def, must(Decode(must(json.Marshal(def))))} {
				try(t, def).step(0.125, 0.125).in("One", 0.25*c.speed).set("n", 1).step(0.5).in("Two", 0.25)
			}
		})
	}
}

func TestEditorTablesMayBeLists(t *testing.T) {
	def := must(Decode([]byte(`{"layers": {"0": {"states": [0, 1], "transitions": [0]}},
		"states": [{"name": "START"}, {"name": "One"}], "transitions": [{"from": 0, "to": 1}]}`)))
	try(t, def).step(0.5).in("One", 0.5)
}
