package graph

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"
)

// An object is a JSON object that keeps the order of its keys.
// The other values of a document are []any, string, json.Number, bool and nil.
type object []member

type member struct {
	key   string
	value any
}

// get returns the value of a key, or nil. As in JavaScript, the last of repeated keys counts.
func (o object) get(key string) any {
	for _, m := range slices.Backward(o) {
		if m.key == key {
			return m.value
		}
	}
	return nil
}

func (o object) without(key string) object {
	return slices.DeleteFunc(slices.Clone(o), func(m member) bool { return m.key == key })
}

// with returns a copy of o in which key has the value.
func (o object) with(key string, value any) object { return append(o.without(key), member{key, value}) }

// byID returns the members in rising order of their keys as numbers. Other keys follow in file order.
func (o object) byID() object {
	id := func(m member) uint64 {
		if n, err := strconv.ParseUint(m.key, 10, 63); err == nil {
			return n
		}
		return 1 << 63
	}
	return slices.SortedStableFunc(slices.Values(o), func(a, b member) int { return cmp.Compare(id(a), id(b)) })
}

// decodeDocument reads JSON text. A syntax error gives its line and column.
func decodeDocument(text []byte) (any, error) {
	// Unmarshal places errors more exactly than a Decoder does, and bounds the depth.
	if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			before := text[:max(syntax.Offset-1, 0)]
			line := bytes.Count(before, []byte("\n")) + 1
			column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
			return nil, fmt.Errorf("line %d, column %d: broken JSON: %w", line, column, err)
		}
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decodeValue(decoder)
}

func decodeValue(decoder *json.Decoder) (any, error) {
	token, err := decoder.Token()
	if _, nested := token.(json.Delim); !nested {
		return token, err
	}
	members, items := object{}, []any{}
	for decoder.More() {
		item, err := decodeValue(decoder)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err := decoder.Token(); err != nil || token == json.Delim('[') {
		return items, err
	}
	for pair := range slices.Chunk(items, 2) {
		key, _ := pair[0].(string)
		members = append(members, member{key, pair[1]})
	}
	return members, nil
}

// appendValue writes a value of a document as compact JSON.
func appendValue(text []byte, value any) (_ []byte, err error) {
	switch value := value.(type) {
	case object:
		text = append(text, '{')
		for i, m := range value {
			if i > 0 {
				text = append(text, ',')
			}
			key, _ := json.Marshal(m.key) // any string can be written
			if text, err = appendValue(append(append(text, key...), ':'), m.value); err != nil {
				return nil, err
			}
		}
		return append(text, '}'), nil
	case []any:
		text = append(text, '[')
		for i, item := range value {
			if i > 0 {
				text = append(text, ',')
			}
			if text, err = appendValue(text, item); err != nil {
				return nil, err
			}
		}
		return append(text, ']'), nil
	}
	plain, err := json.Marshal(value)
	return append(text, plain...), err
}

// describe names a value of a document in a message.
func describe(value any) string {
	switch value := value.(type) {
	case object:
		return "an object"
	case []any:
		return "a list"
	case string:
		return fmt.Sprintf("the text %.40q", value)
	case nil:
		return "null"
	}
	return fmt.Sprintf("%.40s", fmt.Sprint(value))
}
