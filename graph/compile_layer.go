package graph

import (
	"cmp"
	"maps"
	"slices"
)

func (c *compiler) layer(at *place, def *Layer) {
	g := c.graph
	c.unknownKeys(at, def)
	weight := c.orOne(at, "weight", def.Weight)
	l := layer{
		name:            def.Name,
		at:              at,
		weight:          float32(min(max(weight, 0), 1)),
		additive:        choose(c, at, "blendType", cmp.Or(def.BlendType, Overwrite), blendTypes()) == Additive,
		mask:            cloneMask(def.Mask),
		start:           stateID(len(g.states)),
		byName:          map[string]stateID{},
		machines:        map[string]*stateMachine{},
		weightParameter: -1,
		modelSpace:      def.ModelSpace,
	}
	if def.WeightParameter != "" {
		// Only the product is clamped to 1.
		l.weightParameter, l.weight = c.input(at, def.WeightParameter), float32(max(weight, 0))
	}
	c.blending(at, &l, def)
	c.acted, c.played = namesActedOn(def), leafIndex{}
	c.content(at, &l, def)
	g.layers = append(g.layers, l)
}

func cloneMask(mask Mask) Mask {
	clone := maps.Clone(mask)
	for path, entry := range mask {
		if entry.Weight != nil {
			entry.Weight = new(*entry.Weight)
			clone[path] = entry
		}
	}
	return clone
}

// blending checks how a layer lies over the others.
func (c *compiler) blending(at *place, l *layer, def *Layer) {
	for _, mask := range []Mask{def.Mask, def.Exclude} {
		for i, path := range slices.Sorted(maps.Keys(mask)) {
			entry := mask[path]
			c.unknownKeys(at.in("mask entry", i, path), &entry)
			if entry.Weight != nil && !upTo(1, *entry.Weight) {
				c.fault(at.in("mask entry", i, path), `"weight" is %v, and must be from 0 to 1`, *entry.Weight)
			}
		}
	}
	if l.modelSpace && l.additive {
		c.fault(at, `an ADDITIVE layer cannot be in model space; remove "modelSpace", or make it OVERWRITE`)
	} else if l.modelSpace && def.Mask == nil && len(def.Exclude) == 0 && !def.CodeDriven {
		c.warn(at, `it has no mask, so its "modelSpace" does nothing`)
	}
	if def.Mask != nil && len(def.Mask) == 0 {
		c.warn(at, "its mask is empty, so it moves no joint")
	}
	l.exclude, l.referenceTime = cloneMask(def.Exclude), c.seconds(at, "referenceTime", def.ReferenceTime)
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
	top := &stateMachine{stateRange: stateRange{first: l.start + 1}}
	g.states = append(g.states, state{name: Start, at: at, machine: top, speedParameter: -1})
	if def.Space != nil {
		c.space(at, l, top, def.Space)
		policy = FireAll
	}
	l.policy = choose(c, at, "fireEvents", cmp.Or(def.FireEvents, policy), eventPolicies())
	m := machineCompiler{compiler: c, layer: l}
	m.compile(at, top, def)
}
