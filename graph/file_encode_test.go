package graph

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/limits"
)

func TestSaveNeverWritesWhatLoadRefuses(t *testing.T) {
	path := filepath.Join(t.TempDir(), "graph.json")
	check(t, Play("Idle").Save(path))
	for want, change := range map[string]func(*Definition){
		"at most 32 MiB":           func(d *Definition) { d.Events = []ClipEvent{{Payload: strings.Repeat(" ", limits.FileSize)}} },
		`"value" must be a number`: func(d *Definition) { d.Parameters = []Parameter{{Name: "x", Type: Float, Value: "fast"}} },
		"exceeded max depth": func(d *Definition) {
			d.Layers[0].Extra = Extra{"deep": json.RawMessage(strings.Repeat("[", 9999) + strings.Repeat("]", 9999))}
		},
	} {
		def := Play("Walk")
		change(def)
		if err := def.Save(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.200v, want %s", err, want)
		}
		same(t, must(Load(path)), Play("Idle"))
	}
}

func TestGraphThatFitsOnlyWithoutIndentsIsSavedSo(t *testing.T) {
	path, def := filepath.Join(t.TempDir(), "graph.json"), define(nil)
	for range 4 {
		def.Layers[0].States = append(def.Layers[0].States, State{Tree: nested(limits.StateNodes-1, "T")})
	}
	if indented := must(json.MarshalIndent(def, "", "  ")); len(indented) <= limits.FileSize {
		t.Fatalf("indented, it has only %d bytes", len(indented))
	}
	check(t, def.Save(path))
	same(t, len(must(Load(path)).Layers[0].States), 4)
}
