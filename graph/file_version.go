package graph

import (
	"slices"
	"strings"
)

// formatVersion is the newest version of the graph file. Version 2 only adds keys, so a graph that uses
// none of them is still written as version 1, which earlier releases read. A file with no version is PlayCanvas's.
const formatVersion = 2

// A file of version 1 may have used a key of version 2 for something else, and that must stay unknown.
// In a file of version 2 such keys are kept in an object under this one.
const dormantKeys = "unknownKeys"

// knows tells whether a key of an object means to this file what it does to Throng. In a file with no
// version, a key of version 2 does unless its value is invalid.
func (r *reader) knows(f field, in object) bool {
	added, isAdded := f.target.(version2)
	if !isAdded || r.version == 2 {
		return true
	}
	if r.version == 1 {
		return false
	}
	value := in.get(f.key)
	text, _ := value.(string)
	switch target := added.target.(type) {
	case *bool:
		blendType, _ := in.get("blendType").(string)
		_, ok := value.(bool)
		return ok && (f.key != "modelSpace" || !strings.EqualFold(blendType, string(Additive)))
	case *string:
		return slices.Contains(r.parameters, text)
	case constant:
		_, ok := spelling(text, target.known)
		return ok
	case **float64:
		weight, ok := readNumber(value)
		return ok && upTo(1, weight)
	case **ModelFile:
		return namesFile(value)
	case *[]ClipFile:
		items, ok := value.([]any)
		return ok && !slices.ContainsFunc(items, func(item any) bool { return !namesFile(item) })
	case *[]DerivedClip:
		return isListWith(value, "source")
	case *[]SyncMarker:
		return isListWith(value, "clip", "name")
	case *[]State:
		return isListWith(value, "name")
	}
	return isListWith(in.get("states"), "name") && isListWith(value, "from", "to")
}

// namesFile tells whether a value is a path, or an object with one.
func namesFile(value any) bool {
	members, _ := spelledOut(value).(object)
	file, _ := members.get("file").(string)
	return file != ""
}

// isListWith tells whether a value is a list of objects that all have some keys.
func isListWith(value any, keys ...string) bool {
	items, ok := value.([]any)
	return ok && !slices.ContainsFunc(items, func(item any) bool {
		members, _ := item.(object)
		return slices.ContainsFunc(keys, func(key string) bool { return members.get(key) == nil })
	})
}

func declaredParameters(root object) (names []string) {
	list, _ := parameterList(root.get("parameters")).([]any)
	for _, item := range list {
		members, _ := item.(object)
		if name, _ := members.get("name").(string); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (f field) isVersion2() bool {
	_, added := f.target.(version2)
	return added
}
