package fbx

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/textfile"
)

// A textParser reads forward through an ASCII file, whose records are written
//
//	Name: value, value { records }
type textParser struct {
	load *reading.Load
	text []byte
	at   int
}

func parseText(data []byte, load *reading.Load) (document, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return document{}, fmt.Errorf("reading the file's text: %w", err)
	}
	p := &textParser{load: load, text: bytes.TrimRight(text, "\x00")}
	doc := document{root: new(record), version: versionInComment(text)}
	err = p.readChildren(doc.root, 0)
	// An old file may fail to parse, and its version is then the cause.
	doc.version = int(doc.root.child("FBXHeaderExtension").child("FBXVersion").number(0, float64(doc.version)))
	if err := checkVersion(doc.version); err != nil {
		return doc, err
	}
	if err != nil {
		return doc, fmt.Errorf("line %d: %w", 1+bytes.Count(p.text[:p.at], []byte("\n")), err)
	}
	return doc, nil
}

// versionInComment reads a first line such as "; FBX 7.4.0 project file".
func versionInComment(text []byte) int {
	const usual = 7400
	var major, minor int
	if _, err := fmt.Sscanf(strings.TrimSpace(string(text[:min(len(text), 64)])), "; FBX %d.%d", &major, &minor); err != nil {
		return usual
	}
	return 1000*major + 100*minor
}

// peek passes white space and comments, and returns the next byte, or 0 at the end.
func (p *textParser) peek() byte {
	for inComment := false; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '\n' || c == '\r':
			inComment = false
		case c == ';':
			inComment = true
		case !inComment && c > ' ':
			return c
		}
	}
	return 0
}

// word reads a name or a value that has no quotes.
func (p *textParser) word() []byte {
	start := p.at
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c <= ' ' || c == ',' || c == ':' || c == ';' || c == '{' || c == '}' || c == '"' {
			break
		}
	}
	return p.text[start:p.at]
}

// skip passes c if it comes next.
func (p *textParser) skip(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.at++
	return true
}

func (p *textParser) readChildren(parent *record, depth int) error {
	for {
		switch end := p.peek() == 0; {
		case end && depth == 0, depth > 0 && p.skip('}'):
			return nil
		case end:
			return damaged("it is cut short, inside the record %.40q", parent.name)
		case depth >= maxNesting:
			return tooDeep()
		case depth == 0:
			p.load.Report("records", p.at, len(p.text))
		}
		start := p.at
		r := &record{name: string(p.word())}
		if r.name == "" || !p.skip(':') {
			p.at = start
			return damaged("a name and a colon should come at %.16q", p.text[start:])
		}
		parent.children = append(parent.children, r)
		if err := p.readRecord(r, depth); err != nil {
			return err
		}
	}
}

func (p *textParser) readRecord(r *record, depth int) error {
	if err := p.load.Spend(1, recordSize); err != nil {
		return err
	}
	if p.skip('*') {
		return p.readArray(r)
	}
	p.skip(',') // embedded files begin with one
	for more := true; more; more = p.skip(',') {
		v, err := p.readValue()
		if err != nil {
			return err
		}
		if v.kind == noValue {
			break
		}
		if err := p.load.Spend(1, valueSize); err != nil {
			return err
		}
		r.values = append(r.values, v)
	}
	if p.skip('{') {
		return p.readChildren(r, depth+1)
	}
	if r.values == nil && p.peek() == 0 {
		return damaged("it is cut short, inside the record %.40q", r.name)
	}
	return nil
}

// readValue returns no value if the record has no more.
func (p *textParser) readValue() (value, error) {
	if p.skip('"') {
		length := bytes.IndexByte(p.text[p.at:], '"')
		if length < 0 {
			return value{}, damaged("a text has no closing quote")
		}
		p.at += length + 1
		return value{kind: textValue, data: unescape(p.text[p.at-length-1 : p.at-1])}, nil
	}
	start := p.at
	word := p.word()
	if len(word) == 0 || p.peek() == ':' { // the next record's name
		p.at = start
		return value{}, nil
	}
	if v, ok := parseNumber(word); ok {
		return v, nil
	}
	return value{kind: textValue, data: word}, nil
}

func unescape(text []byte) []byte {
	if bytes.IndexByte(text, '&') < 0 {
		return text
	}
	for _, escape := range [...][2]string{{"&quot;", `"`}, {"&cr;", "\r"}, {"&lf;", "\n"}} {
		text = bytes.ReplaceAll(text, []byte(escape[0]), []byte(escape[1]))
	}
	return text
}

// readArray keeps the numbers of "*3 { a: 1,2,3 }" as text. The count is not trusted: they are counted later.
func (p *textParser) readArray(r *record) error {
	p.peek()
	p.word()
	if !p.skip('{') {
		return damaged("the array %.40q has no opening brace", r.name)
	}
	if p.skip('a') {
		p.skip(':')
	}
	start := p.at
	for !p.skip('}') {
		length := bytes.IndexAny(p.text[p.at:], ";}")
		if length < 0 {
			return damaged("it is cut short, inside the array %.40q", r.name)
		}
		p.at += length
	}
	r.values = []value{{kind: arrayValue, data: p.text[start : p.at-1]}}
	return nil
}

// parseNumber also reads what C libraries print for numbers that are not finite, such as -1.#IND and nan(ind).
func parseNumber(word []byte) (value, bool) {
	if bytes.IndexByte(word, '.') < 0 {
		if n, err := strconv.ParseInt(string(word), 10, 64); err == nil {
			return integer(n), true
		}
		if n, err := strconv.ParseUint(string(word), 10, 64); err == nil { // some exporters' object numbers
			return value{kind: numberValue, whole: int64(n), number: float64(n)}, true
		}
	}
	if x, err := strconv.ParseFloat(string(word), 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return fraction(x), true
	}
	switch bare := strings.ToLower(strings.TrimLeft(string(word), "+-")); {
	case strings.HasPrefix(bare, "1.#inf") && word[0] == '-':
		return fraction(math.Inf(-1)), true
	case strings.HasPrefix(bare, "1.#inf"):
		return fraction(math.Inf(1)), true
	case strings.HasPrefix(bare, "1.#"), strings.HasPrefix(bare, "nan"):
		return fraction(math.NaN()), true
	}
	return value{}, false
}
