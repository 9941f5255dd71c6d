package graph

import "slices"

// A hook is known by its address, since functions cannot be compared.
type hook struct{ run func(Character, float64) }

// OnUpdate adds a hook that each step calls first, with every character and the step's length, on the
// goroutine that calls [Animator.Step]. Hooks run in the order added, and what they set counts in that
// step. They may call any method but Step and StepOne. The function returned removes the hook.
func (a *Animator) OnUpdate(update func(c Character, dt float64)) (remove func()) {
	h := &hook{update}
	a.hooks = append(a.hooks, h)
	return func() {
		// A step may be reading the list.
		h.run, a.hooks = nil, slices.DeleteFunc(slices.Clone(a.hooks), func(other *hook) bool { return other == h })
	}
}

// runHooks runs all of the user's code that a step of some slots needs, before any worker starts.
func (a *Animator) runHooks(dt float64, first, end int) {
	a.inHook = true
	defer func() { a.inHook = false }()
	for _, h := range a.hooks {
		for c := range a.between(first, end) {
			if h.run != nil {
				h.run(c, dt)
			}
		}
	}
	for i := range a.graph.layers {
		if a.graph.layers[i].space != nil {
			a.readInputs(i, dt, first, end)
		}
	}
}
