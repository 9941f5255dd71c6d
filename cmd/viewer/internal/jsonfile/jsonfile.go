// Package jsonfile reads small JSON files that people write, and says where they went wrong.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/throng/throng/internal/suggest"
	"github.com/throng/throng/internal/textfile"
)

const maxBytes = 32 << 20

// A Value is a part of a file. A method that finds the wrong thing there notes the fault and
// returns a zero, so a reader goes straight on and asks Err at its end.
type Value struct {
	file  *file
	place string // such as inputs[2].step
	data  any
}

type file struct {
	name  string
	fault error
}

// Read returns the top value of a file.
func Read(name string) (Value, error) {
	f, err := os.Open(name)
	if err != nil {
		return Value{}, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxBytes+1))
	if err != nil {
		return Value{}, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	return parse(name, data)
}

func parse(name string, data []byte) (Value, error) {
	if len(data) > maxBytes {
		return Value{}, fmt.Errorf("%s is over the limit of %d MiB", name, maxBytes>>20)
	}
	text, err := textfile.Decode(data)
	top := Value{file: &file{name: name}}
	if err == nil {
		err = json.Unmarshal(text, &top.data)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Value{}, fmt.Errorf("%s: %s: broken JSON: %w", name, position(text, syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Value{}, fmt.Errorf("%s: %s: the %.40s is too large", name, position(text, wrong.Offset), wrong.Value)
	}
	if err != nil {
		return Value{}, fmt.Errorf("%s: %w", name, err)
	}
	return top, nil
}

func position(text []byte, read int64) string {
	before := text[:min(max(int(read)-1, 0), len(text))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1)
}

// Err returns the first fault noted anywhere in the file.
func (v Value) Err() error { return v.file.fault }

// Fail notes a fault here, if err is one.
func (v Value) Fail(err error) {
	switch {
	case err == nil, v.file.fault != nil:
	case v.place == "":
		v.file.fault = fmt.Errorf("%s: %w", v.file.name, err)
	default:
		v.file.fault = fmt.Errorf("%s: %s: %w", v.file.name, v.place, err)
	}
}

// Want notes that the value is not what it should be.
func (v Value) Want(what string) {
	found := fmt.Sprint(v.data)
	switch data := v.data.(type) {
	case nil:
		found = "nothing"
	case string:
		found = fmt.Sprintf("the text %.40q", data)
	case []any:
		found = "a list"
	case map[string]any:
		found = "an object"
	}
	v.Fail(fmt.Errorf("expected %s, found %s", what, found))
}

// Raw returns the value as encoding/json gives it: nil if it is absent or null.
func (v Value) Raw() any { return v.data }

// Keys returns an object's keys, sorted.
func (v Value) Keys() []string {
	object, ok := v.data.(map[string]any)
	if !ok {
		v.Want("an object")
	}
	return slices.Sorted(maps.Keys(object))
}

// Object checks that the value is an object with no keys but those known.
func (v Value) Object(known ...string) Value {
	for _, key := range v.Keys() {
		if slices.Contains(known, key) {
			continue
		}
		hint := suggest.Hint(key, known)
		if hint == "" {
			hint = "; the keys are " + strings.Join(known, ", ")
		}
		v.Fail(fmt.Errorf("unknown key %.40q%s", key, hint))
		break
	}
	return v
}

// Get returns a member of an object, which may be absent.
func (v Value) Get(key string) Value {
	object, _ := v.data.(map[string]any)
	return Value{v.file, strings.TrimPrefix(fmt.Sprintf("%s.%.40s", v.place, key), "."), object[key]}
}

// Or returns the value or, where it is absent, a default.
func (v Value) Or(fallback any) Value {
	if v.data == nil {
		v.data = fallback
	}
	return v
}

// List returns the items of a list, which a fault would describe as what.
func (v Value) List(what string) []Value {
	list, ok := v.data.([]any)
	if !ok {
		v.Want(what)
	}
	items := make([]Value, len(list))
	for i, data := range list {
		items[i] = Value{v.file, fmt.Sprintf("%s[%d]", v.place, i), data}
	}
	return items
}

// Number returns a number within the bounds.
func (v Value) Number(lo, hi float64) float64 {
	x, ok := v.data.(float64)
	if !ok || x < lo || x > hi {
		v.Want(fmt.Sprintf("a number from %g to %g", lo, hi))
		return 0
	}
	return x
}

// Int returns a whole number within the bounds.
func (v Value) Int(lo, hi int) int {
	x, ok := v.data.(float64)
	if !ok || x != math.Trunc(x) || x < float64(lo) || x > float64(hi) {
		v.Want(fmt.Sprintf("a whole number from %d to %d", lo, hi))
		return 0
	}
	return int(x)
}
