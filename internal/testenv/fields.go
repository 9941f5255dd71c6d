package testenv

import (
	"reflect"
	"strings"
	"testing"
)

// KnowsFields fails unless some lists name exactly the fields of a struct. Each list has names between
// spaces, and its key says what a checkpoint does about them.
func KnowsFields[T any](t *testing.T, lists map[string]string) {
	t.Helper()
	kind, listed := reflect.TypeFor[T](), map[string]bool{}
	for _, list := range lists {
		for name := range strings.FieldsSeq(list) {
			listed[name] = true
		}
	}
	for field := range kind.Fields() {
		if !listed[field.Name] {
			t.Errorf("%v has the field %s, which checkpoints do not know: save it, or say in this test why not", kind, field.Name)
		}
		delete(listed, field.Name)
	}
	for name := range listed {
		t.Errorf("%v has no field %s", kind, name)
	}
}
