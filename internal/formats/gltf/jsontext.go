package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

// A jsonText is a place in a document that checkSyntax has passed, and all that follows the place.
// So its methods need not look for faults.
type jsonText []byte

// checkSyntax returns the start of a document, which must be an object.
func checkSyntax(text []byte) (jsonText, error) {
	if json.Valid(text) {
		return jsonText(text).trim(), nil
	}
	err := json.Unmarshal(text, new(struct{}))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return nil, fmt.Errorf("the JSON is damaged or truncated at line %d, byte %d: %w", line, syntax.Offset, err)
	}
	return nil, fmt.Errorf("reading the JSON: %w", err)
}

func (t jsonText) trim() jsonText {
	for t[0] <= ' ' {
		t = t[1:]
	}
	return t
}

// enter goes from an array or an object to its first entry, or to its end.
func (t jsonText) enter() jsonText { return t[1:].trim() }

// next goes from just after an entry to the next one, or to the end of their array or object.
func (t jsonText) next() jsonText {
	if t = t.trim(); t[0] == ',' {
		return t[1:].trim()
	}
	return t
}

func (t jsonText) atEnd() bool { return t[0] == ']' || t[0] == '}' }

// key splits an entry of an object.
func (t jsonText) key() (key []byte, value jsonText) {
	length := t.stringLength()
	return t[:length].unquote(), t[length:].trim()[1:].trim()
}

// skip goes to just after a value.
func (t jsonText) skip() jsonText {
	switch t[0] {
	case '"':
		return t[t.stringLength():]
	case '[', '{':
		return t[t.containerLength():]
	}
	for t[0] > ' ' && t[0] != ',' && !t.atEnd() {
		t = t[1:]
	}
	return t
}

func (t jsonText) stringLength() int {
	i := 1
	for ; t[i] != '"'; i++ {
		if t[i] == '\\' {
			i++
		}
	}
	return i + 1
}

func (t jsonText) containerLength() int {
	for i, depth := 0, 0; ; i++ {
		switch t[i] {
		case '"':
			i += t[i:].stringLength() - 1
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
}

func (t jsonText) isNumber() bool { return t[0] == '-' || '0' <= t[0] && t[0] <= '9' }

// unquote returns a string's text. Nothing may follow the string in t.
func (t jsonText) unquote() []byte {
	if inside := t[1 : len(t)-1]; bytes.IndexByte(inside, '\\') < 0 && utf8.Valid(inside) {
		return inside
	}
	var plain string
	_ = json.Unmarshal(t, &plain) // it is known to be a string
	return []byte(plain)
}

// describe says what a value is, for an error. Nothing may follow the value in t.
func (t jsonText) describe() string {
	switch t[0] {
	case '"':
		return "a string"
	case '[':
		return "an array"
	case '{':
		return "an object"
	}
	return fmt.Sprintf("%.24s", []byte(t))
}
