package graph

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/throng/throng/internal/limits"
)

const listForm = `{
 "layers": [{"name": "Base", "weight": 0, "blendType": "ADDITIVE", "note": {"z": 1, "a": [1e2, "é"]},
  "mask": {"Hips/Spine": {"children": true}, "Leg": true, "Hips": {"value": false}},
  "states": [{"name": "START", "posX": 0, "posY": -2}, {"name": "Move", "speed": 0, "loop": false,
   "blendTree": {"type": "1D", "parameter": "x", "syncAnimations": false, "syncDurations": true,
    "children": [{"name": "A", "clip": "One", "point": 0}, {"name": "Two", "point": 1, "speed": 2}]}}],
  "transitions": [{"from": "START", "to": "Move", "exitTime": null, "interruptionSource": "NEXT_STATE",
   "conditions": [{"parameterName": "x", "predicate": "LESS_THAN", "value": 2}]}]}],
 "parameters": {"ignored": {"name": "x", "type": "FLOAT", "value": 0.5}}
}`

const editorForm = `{
 "layers": {"10": {"name": "Top", "states": []}, "9": {"name": "Base", "states": [0, 1], "transitions": [4]}},
 "states": {"0": {"name": "START"}, "1": {"name": "One"}},
 "transitions": {"4": {"from": 0, "to": "One", "conditions": {"0": {"parameterName": null}, "1": {"parameterName": "go"}}}},
 "parameters": {"0": {"name": "go", "type": "TRIGGER", "value": false}}
}`

func same(t testing.TB, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
}

func TestParseListForm(t *testing.T) {
	same(t, must(Decode([]byte(listForm))), &Definition{
		Parameters: []Parameter{{Name: "x", Type: Float, Value: 0.5}},
		Layers: []Layer{{
			Name: "Base", Weight: new(0.0), BlendType: Additive, Extra: Extra{"note": []byte(`{"z":1,"a":[1e2,"é"]}`)},
			Mask: Mask{"Hips/Spine": {Children: true}, "Leg": {}, "Hips": {Off: true}},
			States: []State{{Name: Start, Position: &Position{0, -2}}, {Name: "Move", Speed: new(0.0), Once: true, Tree: &Node{
				Type: Tree1D, Parameter: "x", Unsynced: true, Extra: Extra{"syncDurations": []byte("true")},
				Children: []Node{{Name: "A", Clip: "One", Point: []float64{0}}, {Name: "Two", Point: []float64{1}, Speed: new(2.0)}},
			}}},
			Transitions: []Transition{{
				From: Start, To: "Move", Interruption: InterruptNext, Conditions: []Condition{{Parameter: "x", Predicate: Less, Value: 2.0}},
			}},
		}},
	})
}

func TestParseEditorForm(t *testing.T) {
	same(t, must(Decode([]byte(editorForm))), &Definition{
		Parameters: []Parameter{{Name: "go", Type: Trigger, Value: false}},
		Layers: []Layer{
			{Name: "Base", States: named(Start, "One"), Transitions: []Transition{{From: Start, To: "One", Conditions: when("go")}}},
			{Name: "Top"},
		},
	})
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	lower := strings.NewReplacer("ADDITIVE", "Additive", "1D", "1d", "FLOAT", "float", "NEXT_STATE", "next_state", "LESS_THAN", "less_than")
	for _, text := range []string{
		"\ufeff" + listForm,
		strings.ReplaceAll(listForm, "\n", "\r\n"),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(listForm)),
		must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(listForm)),
		lower.Replace(listForm),
	} {
		same(t, must(Decode([]byte(text))), must(Decode([]byte(listForm))))
	}
}

func TestMarkersInAnotherCase(t *testing.T) {
	try(t, define(named("start", "any", "End", "One", "Two"),
		Transition{From: "start", To: "Two"}, Transition{From: "any", To: "One", ExitTime: 0.5}, Transition{From: "One", To: "End", ExitTime: 0.25},
	)).step(1.75).in("Two", 0.25)
	try(t, machine([]State{{Name: "Start", Clip: "One"}, {Name: "End", Clip: "Two"}}, Transition{From: "Start", To: "End", ExitTime: 1})).
		step(1.5).in("End", 0.25)
}

func TestSaveKeepsEverything(t *testing.T) {
	halfMade := &Definition{
		Parameters: []Parameter{{}, {}, {Name: "z", Type: "COLOUR"}, {Name: "a"}},
		Layers:     []Layer{{Mask: Mask{}, States: []State{{}, {Tree: &Node{}}}, Transitions: []Transition{{To: "Gone", Conditions: []Condition{{}}}}}},
	}
	path := filepath.Join(t.TempDir(), "graph.json")
	for _, def := range []*Definition{{}, halfMade, must(Decode([]byte(editorForm))), must(Decode([]byte(listForm)))} {
		check(t, def.Save(path))
		same(t, must(Load(path)), def)
	}
	before := must(os.ReadFile(path))
	if define([]State{{Speed: new(math.NaN())}}).Save(path) == nil || !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("a failed save must say so and leave the file")
	}
}

func TestParseFaults(t *testing.T) {
	for text, want := range map[string]string{
		"{\r\n \"é\": [1,]}":           "line 2, column 10: broken JSON",
		`{"layers": []} x`:             "column 16",
		`[]`:                           "not a state graph",
		`{"version": 3, "layers": 1}`:  "format version 3",
		`{"layers": [{"states": {}}]}`: `layer 1: "states" must be a list, not an object`,
		`{"layers": [{"name": "L", "states": [{"name": "S", "speed": "2"}], "blendType": "x"}]}`: `layer "L", state "S": "speed" must be a number, not the text "2" (and 1 more)`,
		`{"layers": {"0": {"states": [3]}}}`:                                                     `no state has the id "3"`,
		strings.Repeat(" ", limits.FileSize+1):                                                   "32 MiB",
	} {
		_, err := Decode([]byte(text))
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestSlipsOfTheHandAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		" \r\n":                        "the file is empty",
		"{\"layers\": [],\n}":          "line 2, column 1: broken JSON: remove the comma before this bracket",
		`{"layers": [1, ]}`:            "remove the comma",
		"{\"layers\": [] // base\n}":   "column 15: broken JSON: it cannot have comments",
		"# mine\n{}":                   "cannot have comments",
		`{“layers”: []}`:               `column 2: broken JSON: use the straight quote " in place of “`,
		`{"layers”: [], "events": []}`: `in place of ”`,
		`{'layers': []}`:               `in place of '`,
		`{"Layers": []}`:               `found "Layers"; did you mean "layers"?`,
	} {
		if _, err := Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestEditorIDsMayBeWrittenAsFloats(t *testing.T) {
	def := must(Decode([]byte(`{"layers": {"0": {"states": [0.0, 3.0, 3], "transitions": [1e1]}},
		"states": {"0": {"name": "START"}, "3": {"name": "One"}}, "transitions": {"10": {"from": 0.0, "to": 3.00}}}`)))
	try(t, def).step(0.25).plays(sample(one, 0.25, 1))
}

func TestRepeatedKeyWarnsAndTheLastCounts(t *testing.T) {
	def := must(Decode([]byte("{\"layers\": [{\"states\": [{\"name\": \"One\", \"speed\": 3,\n\"speed\": 2}]}]}")))
	r := try(t, def).step(0.25).plays(sample(one, 0.5, 1))
	same(t, lines(r.Graph().Warnings()), []string{`line 2: the key "speed" is repeated, and only the last counts`})
}

func TestUnreadFileIsStillCheckedAgainstTheModel(t *testing.T) {
	_, err := Decode([]byte(`{"layers": [{"states": [{"name": "Fuor", "speed": "2"}]}]}`))
	unread, _ := errors.AsType[*Error](err)
	faults, _ := unread.Check(testRig(), Options{})
	same(t, lines(faults), []string{
		`layer 1, state "Fuor": "speed" must be a number, not the text "2"`,
		`layer 1, state "Fuor": the model has no clip "Fuor"; did you mean "Four"?`,
	})
}

func lines(faults []Fault) (text []string) {
	for _, f := range faults {
		text = append(text, f.String())
	}
	return text
}

func TestCheckListsEverything(t *testing.T) {
	def := machine([]State{
		{Name: "Move", Tree: &Node{Type: Tree2DDirectional, Parameters: []string{"x", "y"}, Children: []Node{at("One", 1, 0), at("Fuor", 0, 1), at("Two", 1)}}},
		{Name: "Two", Extra: Extra{"sped": nil, "nodeType": nil}},
		{Name: "Two"},
	}, Transition{From: "Mvoe", To: Any, Time: -1, Conditions: []Condition{{Parameter: "goo", Predicate: "GRATER_THAN"}}})
	def.Layers[0].Mask = Mask{"Hand": {}, "Spien": {}}
	faults, warnings := Check(def, testRig(), Options{Bindings: map[string]ClipID{"Move.Oen": 0}})
	same(t, lines(faults), []string{
		`layer "Base", state "Move", child "Two": in a 2D_DIRECTIONAL tree, "point" must be [x, y]`,
		`layer "Base", state "Two": another state of the layer has this name`,
		`layer "Base", transition 1: "from" names the unknown state "Mvoe"; did you mean "Move"?`,
		`layer "Base", transition 1: "time" is -1, and must not be negative`,
		`layer "Base", transition 1: a transition cannot lead to ANY`,
		`layer "Base", transition 1, condition 1: unknown parameter "goo"; did you mean "go"?`,
		`layer "Base", transition 1, condition 1: unknown predicate "GRATER_THAN"; did you mean "GREATER_THAN"?`,
		`nothing in the graph plays a clip at the path "Move.Oen"; did you mean "Move.One"?`,
		`layer "Base", state "Move", child "Fuor": the model has no clip "Fuor"; did you mean "Four"?`,
		`layer "Base", mask entry "Hand": several joints are named "Hand"; give the whole path of one`,
		`layer "Base", mask entry "Spien": the model has no joint "Spien"; did you mean "Spine"?`,
	})
	same(t, lines(warnings), []string{
		`layer "Base", state "Move": its directions leave a gap of 270°, where weights can jump; add a child there or use 2D_CARTESIAN`,
		`layer "Base", state "Two": unknown key "sped"; did you mean "speed"?`,
	})
	if f := faults[0]; f.Layer != 0 || f.State != 0 || f.Transition != -1 || !reflect.DeepEqual(f.Node, []int{2}) {
		t.Errorf("the place is %#v", f)
	}
	if _, err := Compile(def); err == nil || err.Error() != faults[0].String()+" (and 6 more)" {
		t.Errorf("Compile says %v", err)
	}
}

func TestTreeThatHoldsItselfIsRefused(t *testing.T) {
	children := []Node{{Type: Tree1D}, {Type: Tree1D}}
	children[0].Children, children[1].Children = children, children
	def := define([]State{{Name: "S", Tree: &children[0]}})
	if _, err := Compile(def); err == nil {
		t.Error("it compiled")
	}
	if _, err := def.MarshalJSON(); err == nil {
		t.Error("it was written")
	}
}

func FuzzParseAndCompile(f *testing.F) {
	f.Add([]byte(listForm))
	f.Add([]byte(editorForm))
	f.Add(must(heavy().MarshalJSON()))
	f.Add(must(maker{rand.New(rand.NewPCG(1, 1))}.everything(true).MarshalJSON()))
	f.Fuzz(func(t *testing.T, data []byte) {
		def, err := Decode(data)
		if err != nil {
			return
		}
		text := must(def.MarshalJSON())
		same(t, must(must(Decode(text)).MarshalJSON()), text)
		Check(def, testRig(), Options{})
		g, err := Compile(def)
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Fatalf("not one line: %q", err)
			}
			return
		}
		if a, err := NewAnimator(g, testRig(), Options{}); err == nil {
			c := must(a.Add(CharacterOptions{CycleOffset: 0.3}))
			for _, dt := range []float64{0, 0.1, 1, limits.Step, 0.1} {
				check(t, a.Step(dt))
				sound(t, must(a.Pose(c)), testRig())
			}
		}
	})
}
