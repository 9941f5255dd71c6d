package graph

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/throng/throng/internal/limits"
	"github.com/throng/throng/internal/testenv"
)

type schemaPart struct {
	Description string
	Ref         string `json:"$ref"`
	Enum        []string
	Maximum     float64
	MaxItems    int
	Properties  map[string]schemaPart
	Defs        map[string]schemaPart `json:"$defs"`
}

// schemaRecords maps the schema's definitions to what they describe. The empty name is the file.
func schemaRecords() map[string]record {
	return map[string]record{
		"": &Definition{}, "parameter": &Parameter{}, "layer": &Layer{}, "maskEntry": &MaskEntry{},
		"blendSpace": &BlendSpace{}, "state": &State{}, "node": &Node{}, "action": &Action{},
		"transition": &Transition{}, "condition": &Condition{}, "event": &ClipEvent{}, "syncMarker": &SyncMarker{},
		"model": &ModelFile{}, "clipFile": &ClipFile{}, "derivedClip": &DerivedClip{},
	}
}

func isVersion2Record(name string) bool {
	return slices.Contains([]string{"syncMarker", "model", "clipFile", "derivedClip"}, name)
}

func constantsOf(f field) []string {
	switch target := f.target.(type) {
	case version2:
		return constantsOf(field{f.key, target.target})
	case constant:
		return target.known
	case *RootMotion:
		return rootMotions()
	}
	return nil
}

func TestSchemaHasEveryKeyAndConstant(t *testing.T) {
	var schema schemaPart
	check(t, json.Unmarshal(must(os.ReadFile("schema.json")), &schema))
	top := schema.Properties
	if top["version"].Maximum != formatVersion || top["layers"].MaxItems != limits.Layers || schema.Defs["node"].Properties["children"].MaxItems != limits.Children {
		t.Error("the schema's version or limits are not the package's")
	}
	// These are read before the keys of a Definition are.
	maps.DeleteFunc(top, func(key string, _ schemaPart) bool {
		return key == "version" || key == "states" || key == "transitions"
	})
	schema.Defs[""] = schema
	for name, r := range schemaRecords() {
		properties := schema.Defs[name].Properties
		fields, _ := r.fields()
		for _, f := range fields {
			part := properties[f.key]
			if part.Description == "" && part.Ref == "" {
				t.Errorf("%q of %T is not described", f.key, r)
			}
			if got := slices.DeleteFunc(part.Enum, func(s string) bool { return s == "" }); !slices.Equal(got, constantsOf(f)) {
				t.Errorf("%q of %T takes %q, and in the schema %q", f.key, r, constantsOf(f), got)
			}
			delete(properties, f.key)
		}
		for key := range properties {
			t.Errorf("%T has no key %q", r, key)
		}
	}
}

func TestSchemaHasEveryRecord(t *testing.T) {
	listed := map[reflect.Type]bool{}
	for _, r := range schemaRecords() {
		listed[reflect.TypeOf(r).Elem()] = true
	}
	for kind := range listed {
		for i := range kind.NumField() {
			held := kind.Field(i).Type
			for slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, held.Kind()) {
				held = held.Elem()
			}
			if _, ok := reflect.New(held).Interface().(record); ok && !listed[held] {
				t.Errorf("%v holds a %v, which the schema lacks", kind, held)
			}
		}
	}
}

func TestReferencePageHasEveryKeyAndConstant(t *testing.T) {
	page := string(must(os.ReadFile("../docs/graph-file.md")))
	for _, r := range schemaRecords() {
		fields, _ := r.fields()
		for _, f := range fields {
			for _, word := range append(constantsOf(f), f.key) {
				if !strings.Contains(page, "`"+word+"`") {
					t.Errorf("the page lacks %q of %T", word, r)
				}
			}
		}
	}
}

func schemaValidator(t *testing.T) func(text []byte) error {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile("schema.json")
	check(t, err)
	return func(text []byte) error { return schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(text)))) }
}

// checkSchema validates graphs as they are written and as they are saved.
func checkSchema(t *testing.T, graphs map[string][]byte) {
	t.Helper()
	if len(graphs) == 0 {
		t.Fatal("no graphs were found")
	}
	validate := schemaValidator(t)
	for name, text := range graphs {
		for _, form := range [][]byte{text, must(json.Marshal(must(Decode(text))))} {
			if err := validate(form); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestSchemaAcceptsOurGraphs(t *testing.T) {
	graphs := map[string][]byte{}
	for _, path := range must(filepath.Glob("../assets/graphs/*.json")) {
		graphs[path] = must(os.ReadFile(path))
	}
	block := regexp.MustCompile("(?s)```json\r?\n(.*?)```")
	for _, match := range block.FindAllSubmatch(must(os.ReadFile("../docs/graph-file.md")), -1) {
		graphs[string(match[1])] = match[1]
		if warnings := must(Compile(must(Decode(match[1])))).Warnings(); len(warnings) > 0 {
			t.Errorf("%s: %v", match[1], warnings)
		}
	}
	checkSchema(t, graphs)
}

func TestSchemaAcceptsTheConformanceGraphs(t *testing.T) {
	graphs := map[string][]byte{}
	for _, path := range must(filepath.Glob(testenv.Shared(t, "conformance", "graphs", "*.json"))) {
		var file struct{ Graph json.RawMessage }
		check(t, json.Unmarshal(must(os.ReadFile(path)), &file))
		graphs[path] = file.Graph
	}
	checkSchema(t, graphs)
}

func TestSchemaRefusesMistakes(t *testing.T) {
	validate := schemaValidator(t)
	for _, text := range []string{
		`{}`,
		`{"version": 3, "layers": []}`,
		`{"layers": [], "parameters": {"x": {"type": "DOUBLE"}}}`,
		`{"layers": [{"mask": ["Spine"]}]}`,
		`{"layers": [{"states": [{"name": "A", "loop": "no"}]}]}`,
		`{"layers": [{"states": [{"name": "A", "blendTree": {"children": [{"point": [1, 2, 3]}]}}]}]}`,
		`{"layers": [{"transitions": [{"from": "A"}]}]}`,
		`{"layers": [{"transitions": [{"from": "A", "to": "B", "conditions": [{"not": {"predicate": "=="}}]}]}]}`,
		`{"layers": {}, "transitions": {"0": {"from": 0, "to": 1, "time": -1}}}`,
	} {
		if validate([]byte(text)) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
}
