package graph

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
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
