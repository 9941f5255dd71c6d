package graph

import (
	"slices"
	"strings"
)

// An action holds, for each clip that it may pick, the leaves that play the clip.
type action struct {
	kind    ActionType
	choices [][]int
}

// namesActedOn returns the names, in lower case, that a layer's actions use.
func namesActedOn(def *Layer) map[string]bool {
	names := map[string]bool{}
	for _, s := range def.allStates() {
		for _, a := range slices.Concat(s.OnEnter, s.OnLeave) {
			for _, name := range a.names() {
				names[strings.ToLower(name)] = true
			}
		}
	}
	return names
}

func (a *Action) names() []string {
	if a.Clip == "" {
		return a.Clips
	}
	return append([]string{a.Clip}, a.Clips...)
}

func (c *compiler) actions(at *place, key string, defs []Action) []action {
	actions := make([]action, len(defs))
	for i := range defs {
		def, at := &defs[i], at.in(key+" action", i, "")
		c.unknownKeys(at, def)
		a, names := &actions[i], def.names()
		a.kind = choose(c, at, "type", def.Type, actionTypes())
		c.graph.random = c.graph.random || a.kind == EnableRandom
		if len(names) == 0 {
			c.fault(at, "it names no clip")
		}
		for _, name := range names {
			a.choices = append(a.choices, c.leavesNamed(at, name))
		}
	}
	return actions
}

// A leafIndex finds the leaves of one layer by their own names and those of their clips.
type leafIndex struct {
	names         []string
	exact, folded map[string][]int
}

func (x *leafIndex) add(leaf int, names ...string) {
	if x.exact == nil {
		x.exact, x.folded = map[string][]int{}, map[string][]int{}
	}
	for _, name := range slices.Compact(names) {
		if name != "" {
			folded := strings.ToLower(name)
			x.names, x.exact[name], x.folded[folded] = append(x.names, name), append(x.exact[name], leaf), append(x.folded[folded], leaf)
		}
	}
}

func (c *compiler) leavesNamed(at *place, name string) []int {
	leaves := c.played.exact[name]
	if leaves == nil {
		leaves = c.played.folded[strings.ToLower(name)]
	}
	if leaves == nil {
		c.fault(at, "the layer plays no clip %.80q%s", name, c.hint(name, c.played.names))
	}
	return leaves
}
