package graph

import (
	"cmp"
	"maps"
	"slices"
)

func (c *compiler) layer(at *place, def *Layer) {
	g := c.graph
	c.unknownKeys(at, def)
	l := layer{
		name:     def.Name,
		at:       at,
		weight:   float32(min(max(c.orOne(at, "weight", def.Weight), 0), 1)),
		additive: choose(c, at, "blendType", cmp.Or(def.BlendType, Overwrite), blendTypes()) == Additive,
		mask:     maps.Clone(def.Mask),
		start:    stateID(len(g.states)),
		byName:   map[string]stateID{},
		markers:  miscasedMarkers(def),
	}
	c.blending(at, &l, def)
	c.acted, c.played = namesActedOn(def), leafIndex{}
	g.states = append(g.states, state{name: Start, speedParameter: -1})
	c.content(at, &l, def)
	c.transitions(&l, def)
	g.layers = append(g.layers, l)
}

// blending checks how a layer lies over the others.
func (c *compiler) blending(at *place, l *layer, def *Layer) {
	for _, mask := range []Mask{def.Mask, def.Exclude} {
		for i, path := range slices.Sorted(maps.Keys(mask)) {
			entry := mask[path]
			c.unknownKeys(at.in("mask entry", i, path), &entry)
		}
	}
	if def.Mask != nil && len(def.Mask) == 0 {
		c.warn(at, "its mask is empty, so it moves no joint")
	}
	l.exclude, l.referenceTime = maps.Clone(def.Exclude), c.seconds(at, "referenceTime", def.ReferenceTime)
	switch {
	case def.ReferenceClip == "" && def.ReferenceTime != 0:
		c.warn(at, `it has no "referenceClip", so its "referenceTime" does nothing`)
	case def.ReferenceClip != "" && !l.additive:
		c.warn(at, `it is not ADDITIVE, so its "referenceClip" does nothing`)
	default:
		l.reference = def.ReferenceClip
	}
}

// content compiles what a layer plays.
func (c *compiler) content(at *place, l *layer, def *Layer) {
	g, policy := c.graph, FireHeaviest
	if oneIf(def.Space != nil)+oneIf(def.CodeDriven)+oneIf(len(def.States)+len(def.Transitions) > 0) > 1 {
		c.fault(at, `a layer has just one of "states", "blendSpace" and "codeDriven"; give each a layer of its own`)
	}
	if l.codeDriven = def.CodeDriven; l.codeDriven {
		if g.codeLayer != noLayer {
			c.fault(at, "another layer is already the code-driven one")
		}
		g.codeLayer = len(g.layers)
	}
	if def.Space != nil {
		c.space(at, l, def.Space)
		policy = FireAll
	}
	l.policy = choose(c, at, "fireEvents", cmp.Or(def.FireEvents, policy), eventPolicies())
	for i := range def.States {
		c.state(at.in("state", i, def.States[i].Name), l, &def.States[i])
	}
	// An action may name the clip of a later state.
	for i, s := range def.States {
		at := at.in("state", i, s.Name)
		if id, plays := l.byName[s.Name]; plays {
			g.states[id].onEnter, g.states[id].onLeave = c.actions(at, "onEnter", s.OnEnter), c.actions(at, "onLeave", s.OnLeave)
		} else if len(s.OnEnter)+len(s.OnLeave) > 0 {
			c.warn(at, "it is a marker, so its actions never run")
		}
	}
}

// marker returns Start, End or Any for those names, and in another letter case too unless a state
// of the layer is so named: "Start" and "End" are likely names for clips.
func (l *layer) marker(name string) string {
	if _, plays := l.byName[name]; plays {
		return ""
	}
	if marker, ok := spelling(name, []string{Start, End, Any}); ok {
		return marker
	}
	return ""
}

func (c *compiler) state(at *place, l *layer, def *State) {
	c.unknownKeys(at, def)
	if def.Name == Start || def.Name == End || def.Name == Any || slices.Contains(l.markers, def.Name) {
		return
	}
	if _, repeated := l.byName[def.Name]; repeated {
		c.fault(at, "another state of the layer has this name")
	} else if def.Name == "" {
		c.fault(at, "it has no name")
	}
	s := state{name: def.Name, speed: c.orOne(at, "speed", def.Speed), speedParameter: -1, loop: !def.Once, motion: def.RootMotion}
	if def.SpeedParameter != "" {
		s.speedParameter = c.input(at, def.SpeedParameter)
	}
	switch {
	case def.Tree != nil && def.Root != "":
		c.fault(at, `it has both a "blendTree" and a "root"; keep one`)
	case def.Tree != nil && def.Clip != "":
		c.warn(at, `it plays its "blendTree", so its "clip" does nothing`)
	case def.Root != "" && def.Clip != "":
		c.warn(at, `it plays its "root", so its "clip" does nothing`)
	}
	c.root(at, l, &s, def)
	s.resume, c.graph.resumes = def.Resume, c.graph.resumes || def.Resume
	c.addState(l, s)
}

func (c *compiler) addState(l *layer, s state) {
	g := c.graph
	l.byName[s.name] = stateID(len(g.states))
	l.names = append(l.names, s.name)
	g.states = append(g.states, s)
}

// miscasedMarkers finds listed states that are markers typed in another letter case. One counts as
// a marker if it names no clip, the layer does not also spell the marker properly, and it is used as
// only a marker can be: START and ANY are never entered, and END is never left.
func miscasedMarkers(def *Layer) []string {
	named, left, entered := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, s := range def.States {
		named[s.Name] = true
	}
	for _, t := range def.Transitions {
		left[t.From], entered[t.To] = true, true
	}
	proper := func(marker string) bool { return named[marker] || left[marker] || entered[marker] }
	var markers []string
	for _, s := range def.States {
		marker, ok := spelling(s.Name, []string{Start, End, Any})
		// A layer that spells START properly would spell its other markers so too.
		if !ok || s.Clip != "" || s.Tree != nil || s.Root != "" || proper(marker) || proper(Start) || len(def.Transitions) == 0 {
			continue
		}
		if marker == End && !left[s.Name] || marker != End && !entered[s.Name] {
			markers = append(markers, s.Name)
		}
	}
	return markers
}
