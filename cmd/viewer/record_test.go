package main

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/throng/throng/cmd/viewer/internal/bench"
)

const recordFile = "../../api/viewer.txt"

// promises lists what a script may rely on, one line for each fact, so that only a break removes a line.
func promises() (lines []string) {
	app := kong.Must(&commands{}).Model
	for _, node := range append([]*kong.Node{app.Node}, app.Children...) {
		lines = append(lines, commandPromises(strings.TrimSpace("viewer "+node.Path()), node)...)
	}
	for command, printed := range map[string]any{
		"info --json": modelInfo{}, "trace": traceStep{}, "pose": posed{},
		"bench --json": bench.Report{}, "bench --sweep --json": bench.Sweep{},
	} {
		lines = append(lines, fieldPromises("viewer "+command+" prints ", reflect.TypeOf(printed), nil)...)
	}
	slices.Sort(lines)
	return lines
}

func commandPromises(command string, node *kong.Node) (lines []string) {
	var needed []string
	describe := func(name string, value *kong.Value) {
		if value.Required {
			needed = append(needed, name)
		}
		takes := "a value"
		if value.IsBool() {
			takes = "nothing"
		} else if value.IsSlice() {
			takes = "values"
		}
		if value.Default != "" {
			takes += ", by default " + value.Default
		}
		lines = append(lines, fmt.Sprintf("%s %s takes %s", command, name, takes))
	}
	for _, argument := range node.Positional {
		describe(strings.ToUpper(argument.Name), argument)
	}
	for _, flag := range node.Flags {
		describe("--"+flag.Name, flag.Value)
		if flag.Short != 0 {
			lines = append(lines, fmt.Sprintf("%s -%c is --%s", command, flag.Short, flag.Name))
		}
	}
	return append(lines, fmt.Sprintf("%s needs only %v", command, needed))
}

func fieldPromises(path string, t reflect.Type, within []reflect.Type) (lines []string) {
	switch kind := t.Kind(); {
	case slices.Contains(within, t):
		return []string{path + ", the same again"}
	case kind == reflect.Pointer:
		return fieldPromises(path, t.Elem(), within)
	case kind == reflect.Slice || kind == reflect.Array:
		return fieldPromises(path+"[]", t.Elem(), within)
	case kind == reflect.Bool || kind == reflect.String:
		return []string{path + ", a " + kind.String()}
	case kind != reflect.Struct:
		return []string{path + ", a number"}
	}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			lines = append(lines, fieldPromises(path+"."+name, field.Type, append(within, t))...)
		}
	}
	return lines
}

func without(lines, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) }), "\n")
}

// `make api` runs this with THRONG_RECORD set.
func TestFlagsAndFieldsAreAsRecorded(t *testing.T) {
	text, err := os.ReadFile(recordFile)
	if err != nil {
		t.Fatal(err)
	}
	recorded, now := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' }), promises()
	if broken := without(recorded, now); broken != "" {
		t.Fatalf("scripts may rely on these, which no longer hold:\n%s", broken)
	}
	if os.Getenv("THRONG_RECORD") != "" {
		if err := os.WriteFile(recordFile, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if added := without(now, recorded); added != "" {
		t.Errorf("record these with `make api`:\n%s", added)
	}
}
