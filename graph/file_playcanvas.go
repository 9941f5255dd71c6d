package graph

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
)

// fromEditorForm turns the export of PlayCanvas's editor, where layers, states and transitions are
// maps keyed by id, into lists. Any other document is returned as it is.
func (r *reader) fromEditorForm(root object) object {
	layers, ok := root.get("layers").(object)
	if !ok {
		return root
	}
	states, transitions := tableOf(root.get("states")), tableOf(root.get("transitions"))
	names, named := map[string]string{}, map[string]bool{}
	for id, state := range states {
		names[id], _ = state.get("name").(string)
		named[names[id]] = true
	}
	for id, transition := range transitions {
		transitions[id] = withStateNames(transition, names, named)
	}
	list := []any{}
	for i, m := range layers.byID() {
		if layer, ok := m.value.(object); ok {
			name, _ := layer.get("name").(string)
			at := (*place)(nil).in("layer", i, name)
			layer = layer.with("states", r.lookUp(at, "state", layer.get("states"), states))
			m.value = layer.with("transitions", r.lookUp(at, "transition", layer.get("transitions"), transitions))
		}
		list = append(list, m.value)
	}
	return root.without("states").without("transitions").with("layers", list)
}

func tableOf(value any) map[string]object {
	members, _ := value.(object)
	table := make(map[string]object, len(members))
	for _, m := range members {
		if entry, ok := m.value.(object); ok {
			table[m.key] = entry
		}
	}
	return table
}

func idOf(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case json.Number:
		// Tools that hold every number as a float write 3 as 3.0.
		if x, err := value.Float64(); err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<53 {
			return strconv.FormatInt(int64(x), 10)
		}
		return value.String()
	}
	return describe(value)
}

// withStateNames puts names in place of the ids in "from" and "to". Text is a name if any state has it.
func withStateNames(transition object, names map[string]string, named map[string]bool) object {
	for _, key := range []string{"from", "to"} {
		value := transition.get(key)
		if text, ok := value.(string); ok && named[text] {
			continue
		}
		if name, ok := names[idOf(value)]; ok {
			transition = transition.with(key, name)
		} else if id, ok := value.(json.Number); ok {
			transition = transition.with(key, "id "+id.String()) // Compile reports the unknown state
		}
	}
	return transition
}

// lookUp replaces a list of ids by their entries. An id that is listed twice counts once.
func (r *reader) lookUp(at *place, kind string, value any, table map[string]object) any {
	ids, ok := value.([]any)
	if !ok {
		return value
	}
	var entries []any
	listed := map[string]bool{}
	for _, id := range ids {
		entry, found := table[idOf(id)]
		switch {
		case !found:
			r.fault(at, "no %s has the id %.40q", kind, idOf(id))
		case !listed[idOf(id)]:
			entries = append(entries, entry)
		}
		listed[idOf(id)] = true
	}
	return entries
}

// parameterList turns the map of parameters into a list. A key counts only where there is no name.
func parameterList(value any) any {
	members, ok := value.(object)
	if !ok {
		return value
	}
	var list []any
	for _, m := range members {
		if parameter, ok := m.value.(object); ok && parameter.get("name") == nil {
			m.value = parameter.with("name", m.key)
		}
		list = append(list, m.value)
	}
	return list
}

// conditionList turns the editor's map of conditions into a list, less its blank rows.
func conditionList(value any) any {
	members, ok := value.(object)
	if !ok {
		return value
	}
	var list []any
	for _, m := range members.byID() {
		list = append(list, m.value)
	}
	return slices.DeleteFunc(list, func(item any) bool {
		condition, ok := item.(object)
		name := condition.get("parameterName")
		return ok && (name == nil || name == "")
	})
}
