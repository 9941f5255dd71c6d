package graph

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/natefinch/atomic"

	"github.com/throng/throng/internal/limits"
)

// Save writes the graph to a file, which is replaced whole or not at all. Faults that only [Compile]
// finds do not stop it, but it refuses to write what [Load] would refuse to read.
func (d *Definition) Save(path string) error {
	text, err := d.fileText()
	if err == nil {
		err = replaceFile(path, text)
	}
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return nil
}

// fileText is indented, unless only the compact form is within the limit on a file's size.
func (d *Definition) fileText() ([]byte, error) {
	text, err := json.MarshalIndent(d, "", "  ")
	if err == nil && len(text) >= limits.FileSize {
		text, err = json.Marshal(d)
	}
	if err != nil {
		return nil, err
	}
	text = append(text, '\n')
	if _, err := Decode(text); err != nil {
		return nil, fmt.Errorf("the file could not be loaded again: %w", err)
	}
	return text, nil
}

// replaceFile keeps a file's permissions, and gives a new one those that the user's umask allows.
func replaceFile(path string, text []byte) error {
	// The atomic write copies the permissions of the file it replaces, and is private without one.
	empty, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	created := err == nil
	if created {
		_ = empty.Close()
	}
	if err = atomic.WriteFile(path, bytes.NewReader(text)); err != nil && created {
		_ = os.Remove(path)
	}
	return err
}

// MarshalJSON writes the graph in Throng's format, leaving out the keys of zero fields.
func (d Definition) MarshalJSON() ([]byte, error) {
	// What is written must be readable, and a tree that holds itself would never end.
	var r report
	if c := (compiler{report: &r}); !c.withinLimits(&d, leeway) {
		return nil, r.err()
	}
	root := append(object{{"version", formatVersion}}, writeRecord(&d).without("version")...)
	if len(d.Layers) == 0 {
		root = root.with("layers", []any{})
	}
	return appendValue(nil, root)
}

func writeRecord(from record) object {
	fields, extra := from.fields()
	members := object{}
	for _, f := range fields {
		if value, given := writeField(f.target); given {
			members = append(members, member{f.key, value})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(*extra)) {
		if !slices.ContainsFunc(fields, func(f field) bool { return f.key == key }) {
			members = append(members, member{key, (*extra)[key]})
		}
	}
	return members
}

func writeField(target any) (value any, given bool) {
	switch target := target.(type) {
	case *string:
		return *target, *target != ""
	case constant:
		return writeField(target.text)
	case *RootMotion:
		if int(*target) >= len(rootMotions()) {
			return *target, true // MarshalJSON has refused it
		}
		return rootMotions()[*target], *target != AsAuthored
	case *bool:
		return true, *target
	case negated:
		return false, *target.flag
	case *float64:
		return *target, *target != 0
	case **float64:
		return *target, *target != nil
	case coordinate:
		if p := *target.position; p != nil && target.vertical {
			return p.Y, true
		} else if p != nil {
			return p.X, true
		}
	case *any:
		return *target, *target != nil
	case *[]float64:
		if len(*target) == 1 {
			return (*target)[0], true
		}
		return *target, len(*target) > 0
	case *[]string:
		return *target, len(*target) > 0
	}
	return writeNested(target)
}

func writeNested(target any) (value any, given bool) {
	switch target := target.(type) {
	case **Node:
		if *target != nil {
			return writeRecord(*target), true
		}
	case **BlendSpace:
		if *target != nil {
			return writeRecord(*target), true
		}
	case **Condition:
		if *target != nil {
			return writeRecord(*target), true
		}
	case *[]Action:
		return writeRecords(*target)
	case *[]ClipEvent:
		return writeRecords(*target)
	case *Mask:
		return writeMask(*target), *target != nil
	case *[]Parameter:
		return writeParameters(*target), len(*target) > 0
	case *[]Layer:
		return writeRecords(*target)
	case *[]State:
		return writeRecords(*target)
	case *[]Transition:
		return writeRecords(*target)
	case *[]Node:
		return writeRecords(*target)
	case *[]Condition:
		return writeRecords(*target)
	}
	return nil, false
}

func writeRecords[T any, P interface {
	*T
	record
}](list []T) (any, bool) {
	items := make([]any, len(list))
	for i := range list {
		items[i] = writeRecord(P(&list[i]))
	}
	return items, len(items) > 0
}

func writeMask(mask Mask) object {
	members := object{}
	for _, path := range slices.Sorted(maps.Keys(mask)) {
		entry := mask[path]
		var value any = !entry.Off
		if entry.Children || len(entry.Extra) > 0 {
			value = writeRecord(&entry)
		}
		members = append(members, member{path, value})
	}
	return members
}

// writeParameters keys each by its name, made unique, since a half-made graph may repeat one.
func writeParameters(list []Parameter) object {
	members, taken := object{}, map[string]bool{}
	for i, p := range list {
		key := p.Name
		for taken[key] {
			key = fmt.Sprintf("%s %d", key, i+1)
		}
		taken[key] = true
		members = append(members, member{key, append(object{{"name", p.Name}}, writeRecord(&p).without("name")...)})
	}
	return members
}
