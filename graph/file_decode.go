package graph

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/throng/throng/internal/limits"
	"github.com/throng/throng/internal/suggest"
	"github.com/throng/throng/internal/textfile"
)

// leeway times a limit still opens and saves, to be mended in an editor. More is refused at once.
const leeway = 2

// Load reads a graph file, as [Decode] does.
func Load(path string) (*Definition, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, limits.FileSize+1))
	if err != nil {
		return nil, err
	}
	def, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return def, nil
}

// Decode reads a graph in Throng's format or in either of PlayCanvas's, as UTF-8 or, with a
// byte-order mark, UTF-16. It refuses only what a [Definition] cannot hold, such as broken JSON or
// text in place of a number, and leaves other faults to [Compile]. Its error is an [*Error].
func Decode(data []byte) (*Definition, error) {
	var r reader
	root, ok := r.open(data)
	if !ok {
		return nil, r.err()
	}
	def := new(Definition)
	r.parameters = declaredParameters(root)
	r.record(nil, def, r.fromEditorForm(root.without("version")))
	if c := (compiler{report: &r.report}); !c.withinLimits(def, leeway) {
		return nil, r.err()
	}
	if r.editorForm {
		r.fillClearedValues(def)
	}
	if len(r.faults) > 0 {
		partial := compile(def, &r.report) // the user may as well hear of the other faults now
		return nil, &Error{r.faults, r.warnings, partial}
	}
	def.Warnings = r.warnings
	return def, nil
}

// UnmarshalJSON is [Decode], for a graph inside a larger document.
func (d *Definition) UnmarshalJSON(data []byte) error {
	def, err := Decode(data)
	if err == nil {
		*d = *def
	}
	return err
}

// A reader fills a Definition from a document.
type reader struct {
	report
	depth      int
	version    int      // 0 if the file has none
	editorForm bool     // the file is an export of PlayCanvas's editor
	parameters []string // the names that the file declares
}

// open returns the top object of a file, if it is a graph of a version that we know.
func (r *reader) open(data []byte) (object, bool) {
	if len(data) > limits.FileSize {
		r.fault(nil, "a graph file may have at most %d MiB", limits.FileSize>>20)
		return nil, false
	}
	var document any
	text, err := textfile.Decode(data)
	if err == nil {
		document, err = decodeDocument(text, &r.report)
	}
	if err != nil {
		r.fault(nil, "%v", err)
		return nil, false
	}
	root, _ := document.(object)
	root = r.assetData(root)
	var version float64
	r.field(nil, field{"version", &version}, root.get("version"))
	if root.get("version") != nil {
		r.version = 1 + int(oneIf(version > 1))
	}
	if version > formatVersion {
		r.fault(nil, "the file is of format version %v, and this Throng reads up to %d; update Throng", version, formatVersion)
	} else if namesModel := r.version != 1 && namesFile(root.get("model")); root.get("layers") == nil && !namesModel {
		r.fault(nil, `not a state graph: expected an object with the key "layers"%s`, misspelt(root, "layers"))
	}
	return root, len(r.faults) == 0
}

// misspelt ends a message about a missing key with the one that may stand for it.
func misspelt(o object, key string) string {
	for _, m := range o {
		if _, near := suggest.Nearest(m.key, []string{key}); near && m.key != key {
			return fmt.Sprintf(", and found %q; did you mean %q?", m.key, key)
		}
	}
	return ""
}

func (r *reader) record(at *place, into record, value any) {
	members, ok := value.(object)
	if !ok {
		r.fault(at, "expected an object, not %s", describe(value))
		return
	}
	if r.depth++; r.depth > leeway*limits.StateNodes+8 {
		r.fault(nil, "trees, conditions or sub-machines are nested more than %d deep", limits.StateNodes)
		members = nil
	}
	fields, extra := into.fields()
	for _, m := range members {
		dormant, isObject := m.value.(object)
		switch i := indexOfKey(fields, m.key); {
		case i >= 0 && r.knows(fields[i], members):
			r.field(at, fields[i], m.value)
		case m.key == dormantKeys && r.version == 2 && isObject:
			extra.keep(dormant...)
		default:
			extra.keep(m)
		}
	}
	r.depth--
}

func indexOfKey(fields []field, key string) int {
	return slices.IndexFunc(fields, func(f field) bool { return f.key == key })
}

func (e *Extra) keep(members ...member) {
	for _, m := range members {
		if *e == nil {
			*e = Extra{}
		}
		(*e)[m.key], _ = appendValue(nil, m.value) // what was read can be written
	}
}

// field reads one key. Null is a key left out.
func (r *reader) field(at *place, f field, value any) {
	if value == nil {
		return
	}
	if added, ok := f.target.(version2); ok {
		f.target = added.target
	}
	if r.editorForm {
		value = r.asInJavaScript(at, f, value)
	}
	want, ok := readPlain(f.target, value)
	if motion, isMotion := f.target.(*RootMotion); isMotion && motion.climbs() && r.version == 1 {
		r.fault(at, `%q can be %s only in a file with "version": 2`, f.key, rootMotions()[*motion])
	}
	if want == "" {
		want, ok = r.readNested(at, f, value)
	}
	if !ok {
		r.fault(at, "%q must be %s, not %s", f.key, want, describe(value))
	}
}

// readPlain reads a value that holds no records, and says what kind it should be.
func readPlain(target, value any) (want string, ok bool) {
	switch target := target.(type) {
	case *string:
		*target, ok = value.(string)
		return "text", ok
	case clipName:
		if _, isNumber := value.(json.Number); isNumber {
			value = idOf(value)
		}
		return readPlain(target.text, value)
	case constant:
		text, ok := value.(string)
		*target.text, _ = spelling(text, target.known)
		return "text", ok
	case *RootMotion:
		text, _ := value.(string)
		text, ok = spelling(text, rootMotions())
		*target = RootMotion(max(slices.Index(rootMotions(), text), 0))
		return "one of " + strings.Join(rootMotions(), ", "), ok
	case *bool:
		*target, ok = value.(bool)
		return "true or false", ok
	case negated:
		flag, ok := value.(bool)
		*target.flag = !flag
		return "true or false", ok
	case *float64:
		*target, ok = readNumber(value)
		return "a number", ok
	case **float64:
		*target = new(float64)
		return readPlain(*target, value)
	case coordinate:
		if *target.position == nil {
			*target.position = new(Position)
		}
		if target.vertical {
			return readPlain(&(*target.position).Y, value)
		}
		return readPlain(&(*target.position).X, value)
	case *any:
		if *target, ok = value.(bool); !ok {
			*target, ok = readNumber(value)
		}
		return "a number, true or false", ok
	case *[]float64:
		return "a number or [x, y]", readPlainList(target, value)
	case *[]string:
		return "a list of names", readPlainList(target, value)
	case *map[string]string:
		return "an object of names", readNames(target, value)
	}
	return "", false
}

func readNumber(value any) (float64, bool) {
	text, _ := value.(json.Number)
	if x, err := text.Float64(); err == nil {
		return x, true
	}
	return 0, false
}

// readPlainList reads a list, or one value as a list of one.
func readPlainList[T any](into *[]T, value any) bool {
	items, ok := value.([]any)
	if !ok {
		items = []any{value}
	}
	*into = nil
	for _, item := range items {
		var element T
		if _, ok := readPlain(&element, item); !ok {
			return false
		}
		*into = append(*into, element)
	}
	return true
}

func readNames(into *map[string]string, value any) bool {
	members, ok := value.(object)
	for _, m := range members {
		name, isText := m.value.(string)
		if m.value == nil {
			continue
		}
		if *into == nil {
			*into = map[string]string{}
		}
		(*into)[m.key], ok = name, ok && isText
	}
	return ok
}

// spelledOut turns a bare path into the object that it is short for.
func spelledOut(value any) any {
	if path, ok := value.(string); ok {
		return object{{"file", path}}
	}
	return value
}

func (r *reader) readNested(at *place, f field, value any) (want string, ok bool) {
	switch target := f.target.(type) {
	case **ModelFile:
		*target = new(ModelFile)
		r.record(at.in(modelPlace, 0, ""), *target, spelledOut(value))
		return "an object", true
	case *[]ClipFile:
		items, _ := value.([]any)
		for i := range items {
			items[i] = spelledOut(items[i])
		}
		ok = readRecords(r, at, "clip file", limits.ClipFiles, target, value)
	case *[]DerivedClip:
		ok = readRecords(r, at, "derived clip", limits.DerivedClips, target, value)
	case **BlendSpace:
		*target = new(BlendSpace)
		r.record(at, *target, value)
		return "an object", true
	case **Condition:
		*target = new(Condition)
		r.record(at, *target, value)
		return "an object", true
	case *[]Action:
		ok = readRecords(r, at, f.key+" action", limits.Actions, target, value)
	case *[]ClipEvent:
		ok = readRecords(r, at, "event", limits.ClipEvents, target, value)
	case *[]SyncMarker:
		ok = readRecords(r, at, "sync marker", limits.ClipEvents, target, value)
	case **Node:
		*target = new(Node)
		r.record(at, *target, value)
		return "an object", true
	case *Mask:
		return "an object of joint paths", r.mask(at, target, value)
	case *[]Parameter:
		return "an object of parameters", readRecords(r, at, "parameter", limits.Parameters, target, parameterList(value))
	case *[]Layer:
		ok = readRecords(r, at, "layer", limits.Layers, target, value)
	case *[]State:
		ok = readRecords(r, at, "state", limits.States, target, value)
	case *[]Transition:
		ok = readRecords(r, at, "transition", limits.Transitions, target, value)
	case *[]Node:
		kind := "child"
		if f.key == "nodes" {
			kind = "node"
		}
		ok = readRecords(r, at, kind, limits.StateNodes, target, value)
	case *[]Condition:
		ok = readRecords(r, at, "condition", limits.Conditions, target, conditionList(value))
	}
	return "a list", ok
}

// readRecords reads a list of objects.
func readRecords[T any, P interface {
	*T
	record
}](r *reader, at *place, kind string, limit int, into *[]T, value any) bool {
	items, ok := value.([]any)
	*into = nil
	if len(items) > leeway*limit {
		r.fault(at, "%d entries of the kind %q are past the limit of %d", len(items), kind, limit)
	} else if len(items) > 0 {
		*into = make([]T, len(items))
	}
	for i := range *into {
		members, _ := items[i].(object)
		name, _ := members.get("name").(string)
		r.record(at.in(kind, i, name), P(&(*into)[i]), items[i])
	}
	return ok
}

func (r *reader) mask(at *place, into *Mask, value any) bool {
	members, ok := value.(object)
	if !ok {
		return false
	}
	*into = Mask{}
	for i, m := range members {
		var entry MaskEntry
		if on, plain := m.value.(bool); plain {
			entry.Off = !on
		} else {
			r.record(at.in("mask entry", i, m.key), &entry, m.value)
		}
		(*into)[m.key] = entry
	}
	return true
}
