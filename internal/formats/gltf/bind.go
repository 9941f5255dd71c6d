package gltf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A binder fills Go values from JSON, as json.Unmarshal does. Unlike that, it stops at the first
// fault, says which entry of an array has it, and claims memory before it allocates: json.Unmarshal
// spends seconds and a gigabyte on 50 MB of faulty entries.
type binder struct {
	allowed, spent int
	keys           map[reflect.Type][]string // of each struct's fields
}

// bind fills what dst points at. Null leaves a value as it is, and unknown keys are passed over.
func (b *binder) bind(text jsonText, dst any) error {
	_, err := b.value(text, reflect.ValueOf(dst).Elem())
	return err
}

// value fills v from the start of text, and returns the text that follows.
func (b *binder) value(text jsonText, v reflect.Value) (rest jsonText, err error) {
	switch kind := v.Kind(); {
	case text[0] == 'n':
		return text.skip(), nil
	case kind == reflect.Pointer:
		if err := b.spend(1, v.Type().Elem().Size()); err != nil {
			return nil, err
		}
		v.Set(reflect.New(v.Type().Elem()))
		return b.value(text, v.Elem())
	case kind == reflect.Slice && v.Type() == reflect.TypeFor[jsonText]():
		v.SetBytes(text)
		return text.skip(), nil
	case kind == reflect.Slice && text[0] == '[':
		return b.array(text, v)
	case kind == reflect.Struct && text[0] == '{':
		return b.fields(text, v)
	case kind == reflect.Map && text[0] == '{':
		return b.entries(text, v)
	}
	rest = text.skip()
	if token := text[:len(text)-len(rest)]; !setScalar(v, token) {
		return nil, &mismatch{found: token.describe(), wanted: v.Kind()}
	}
	return rest, nil
}

func setScalar(v reflect.Value, token jsonText) bool {
	switch kind := v.Kind(); {
	case kind == reflect.String && token[0] == '"':
		v.SetString(string(token.unquote()))
	case kind == reflect.Bool && (token[0] == 't' || token[0] == 'f'):
		v.SetBool(token[0] == 't')
	case kind == reflect.Float32 && token.isNumber():
		x, err := strconv.ParseFloat(string(token), 32)
		v.SetFloat(x)
		return err == nil
	case kind == reflect.Int && token.isNumber():
		x, err := strconv.ParseFloat(string(token), 64)
		v.SetInt(int64(x))
		return err == nil && x == math.Trunc(x) && math.Abs(x) <= math.MaxInt32
	default:
		return false
	}
	return true
}

func (b *binder) array(text jsonText, v reflect.Value) (rest jsonText, err error) {
	count := 0
	for rest = text.enter(); !rest.atEnd(); rest = rest.skip().next() {
		count++
	}
	if err := b.spend(count, v.Type().Elem().Size()); err != nil {
		return nil, err
	}
	v.Set(reflect.MakeSlice(v.Type(), count, count))
	rest = text.enter()
	for i := range count {
		if rest, err = b.value(rest, v.Index(i)); err != nil {
			return nil, within(fmt.Sprintf("[%d]", i), err)
		}
		rest = rest.next()
	}
	return rest[1:], nil
}

func (b *binder) fields(text jsonText, v reflect.Value) (rest jsonText, err error) {
	keys := b.keysOf(v.Type())
	for rest = text.enter(); !rest.atEnd(); rest = rest.next() {
		var key []byte
		key, rest = rest.key()
		if i := fieldFor(key, keys); i < 0 {
			rest = rest.skip()
		} else if rest, err = b.value(rest, v.Field(i)); err != nil {
			return nil, within("."+string(key), err)
		}
	}
	return rest[1:], nil
}

// keysOf returns each field's json tag, or else its name. Unexported fields must come last.
func (b *binder) keysOf(t reflect.Type) []string {
	keys, ok := b.keys[t]
	if !ok {
		for field := range t.Fields() {
			if field.IsExported() {
				keys = append(keys, cmp.Or(field.Tag.Get("json"), field.Name))
			}
		}
		b.keys[t] = keys
	}
	return keys
}

func fieldFor(key []byte, keys []string) int {
	return slices.IndexFunc(keys, func(k string) bool { return len(k) == len(key) && bytes.EqualFold([]byte(k), key) })
}

func (b *binder) entries(text jsonText, v reflect.Value) (rest jsonText, err error) {
	const mapSize, entrySize = 320, 96
	if err := b.spend(1, mapSize); err != nil {
		return nil, err
	}
	v.Set(reflect.MakeMap(v.Type()))
	for rest = text.enter(); !rest.atEnd(); rest = rest.next() {
		if err := b.spend(1, entrySize); err != nil {
			return nil, err
		}
		var key []byte
		key, rest = rest.key()
		entry := reflect.New(v.Type().Elem()).Elem()
		if rest, err = b.value(rest, entry); err != nil {
			return nil, within(fmt.Sprintf("[%.40q]", key), err)
		}
		v.SetMapIndex(reflect.ValueOf(string(key)), entry)
	}
	return rest[1:], nil
}

// A mismatch is a value of the wrong type.
type mismatch struct {
	place, found string
	wanted       reflect.Kind
}

func (m *mismatch) Error() string {
	wanted := "a " + m.wanted.String()
	switch m.wanted {
	case reflect.Int:
		wanted = "a whole number of 32 bits"
	case reflect.Float32:
		wanted = "a number that fits a 32-bit float"
	case reflect.Slice:
		wanted = "an array"
	case reflect.Struct, reflect.Map:
		wanted = "an object"
	}
	return fmt.Sprintf("%s: found %s where %s belongs", strings.TrimPrefix(m.place, "."), m.found, wanted)
}

// within puts a step in front of a mismatch's place.
func within(step string, err error) error {
	if m, ok := errors.AsType[*mismatch](err); ok {
		m.place = step + m.place
	}
	return err
}
