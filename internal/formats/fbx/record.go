package fbx

import (
	"encoding/binary"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const (
	maxNesting = 64 // real files reach 5

	// Sizes in memory, for the load's budget.
	recordSize = 96
	valueSize  = 48
)

// A document is a parsed file. Its values point into the file's bytes.
type document struct {
	root    *record
	version int
	order   binary.ByteOrder // nil for ASCII
}

// A record is a name with values and other records. Its methods take nil for a record that is absent.
type record struct {
	name     string
	values   []value
	children []*record
}

type valueKind uint8

const (
	noValue valueKind = iota
	numberValue
	textValue
	bytesValue
	arrayValue
)

// A value is a number, a text, some bytes or an array. An array is only decoded when it is asked for.
type value struct {
	kind     valueKind
	element  byte // the type code of a binary array's elements
	deflated bool
	whole    int64 // the number as an integer, or an array's length
	number   float64
	data     []byte
}

func integer(n int64) value { return value{kind: numberValue, whole: n, number: float64(n)} }

func fraction(x float64) value { return value{kind: numberValue, whole: int64(x), number: x} }

func tooDeep() error {
	return fmt.Errorf("records are nested past the limit of %d deep", maxNesting)
}

func (r *record) all() []*record {
	if r == nil {
		return nil
	}
	return r.children
}

func (r *record) child(name string) *record {
	for _, c := range r.all() {
		if c.name == name {
			return c
		}
	}
	return nil
}

func (r *record) value(i int) value {
	if r == nil || i >= len(r.values) {
		return value{}
	}
	return r.values[i]
}

func (r *record) number(i int, fallback float64) float64 {
	if v := r.value(i); v.kind == numberValue {
		return v.number
	}
	return fallback
}

// text returns a value as UTF-8. Older exporters write the system's code page, which is read as
// Latin-1 so that different names stay different.
func (r *record) text(i int) string {
	v := r.value(i)
	switch {
	case v.kind != textValue:
		return ""
	case utf8.Valid(v.data):
		return string(v.data)
	}
	text, _ := charmap.ISO8859_1.NewDecoder().Bytes(v.data) // every byte has a meaning
	return string(text)
}
