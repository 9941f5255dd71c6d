package graph

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
)

// fromEditorForm turns the export of PlayCanvas's editor, where layers, states and transitions are
// maps keyed by id, into lists. Any other document is returned as it is.
func (r *reader) fromEditorForm(root object) object {
	layers, ok := root.get("layers").(object)
	if !ok {
		return root
	}
	r.editorForm = true
	states, transitions := tableOf(root.get("states")), tableOf(root.get("transitions"))
	parameters := r.usableParameters(root.get("parameters"))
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
			layer = layer.with("states", r.lastOfEachName(at, "state", r.lookUp(at, "state", layer.get("states"), states)))
			m.value = layer.with("transitions", r.lookUp(at, "transition", layer.get("transitions"), transitions))
		}
		list = append(list, m.value)
	}
	return root.without("states").without("transitions").with("layers", list).with("parameters", parameters)
}

// usableParameters lists the editor's parameters, less those whose name was cleared, which nothing can use.
func (r *reader) usableParameters(value any) any {
	list, ok := parameterList(value).([]any)
	if !ok {
		return value
	}
	return r.lastOfEachName(nil, "parameter", slices.DeleteFunc(list, func(item any) bool {
		parameter, _ := item.(object)
		if parameter.get("name") != "" {
			return false
		}
		r.warn(nil, "a parameter has no name, and is left out")
		return true
	}))
}

// lastOfEachName keeps the one of several namesakes that PlayCanvas's engine does, in the place of the first.
func (r *reader) lastOfEachName(at *place, kind string, value any) any {
	list, ok := value.([]any)
	if !ok {
		return value
	}
	var kept []any
	index := map[string]int{}
	for _, item := range list {
		members, _ := item.(object)
		name, _ := members.get("name").(string)
		i, repeated := index[name]
		if !repeated || name == "" || kind == "state" && slices.Contains([]string{Start, End, Any}, name) {
			index[name], kept = len(kept), append(kept, item)
			continue
		}
		r.warn(at, "more than one %s is named %.80q; the last counts, as in PlayCanvas, and the others are left out", kind, name)
		kept[i] = item
	}
	return kept
}

// asInJavaScript reads text as the number that it spells, where the editor's export should have a number.
func (r *reader) asInJavaScript(at *place, f field, value any) any {
	switch f.target.(type) {
	case *float64, **float64, *any, coordinate:
		text, _ := value.(string)
		number := json.Number(strings.TrimSpace(text))
		if _, ok := readNumber(number); ok && json.Valid([]byte(number)) {
			r.warn(at, "%q is the text %.40q, which counts as a number", f.key, text)
			return number
		}
	}
	return value
}

// fillClearedValues gives a value to each test of a number whose field was cleared in the editor.
// JavaScript orders the null that this leaves as 0.
func (r *reader) fillClearedValues(def *Definition) {
	numeric := map[string]bool{}
	for _, p := range def.Parameters {
		numeric[p.Name] = p.Type == Float || p.Type == Int
	}
	for i, l := range def.Layers {
		walkMachine((*place)(nil).in("layer", i, l.Name), nil, l.Transitions, nil, func(at *place, t *Transition) {
			for j := range t.Conditions {
				if c := &t.Conditions[j]; c.Value == nil && numeric[c.Parameter] {
					r.warn(at.in("condition", j, ""), `it has no "value", so it compares with 0`)
					c.Value = 0.0
				}
			}
		})
	}
}

// assetData unwraps a graph that comes as a whole asset, as in the config.json of a PlayCanvas build.
func (r *reader) assetData(root object) object {
	data, ok := root.get("data").(object)
	if !ok || root.get("type") != "animstategraph" || root.get("layers") != nil {
		return root
	}
	r.warn(nil, `the file is a PlayCanvas asset, of which only "data" is read and saved`)
	return data
}

// tableOf takes a map by id, or a list whose indices are the ids.
func tableOf(value any) map[string]object {
	members, _ := value.(object)
	list, _ := value.([]any)
	for i, item := range list {
		members = append(members, member{strconv.Itoa(i), item})
	}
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
