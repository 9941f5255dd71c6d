package graph

import (
	"cmp"
	"fmt"
	"math"
)

func (a *Animator) spaceAt(layer int) (*space, error) {
	if err := a.graph.checkLayer(layer); err != nil {
		return nil, err
	}
	if l := &a.graph.layers[layer]; l.space == nil {
		return nil, fmt.Errorf("layer %q is not a blend space", l.name)
	}
	return a.graph.layers[layer].space, nil
}

// SetInput sets the input of a blend space until it is set again. A 1D space ignores y.
func (a *Animator) SetInput(c Character, layer int, x, y float32) error {
	s, err := a.spaceAt(layer)
	switch {
	case err != nil:
		return err
	case !a.Has(c):
		return ErrStale
	case x*0 != 0 || y*0 != 0:
		return ErrNotFinite
	case s.named:
		return fmt.Errorf("blend space %q reads parameters; set those", a.graph.layers[layer].name)
	}
	raw := a.parameters[c.Slot()*a.width+s.at+setInput:]
	raw[0], raw[1] = float64(x), float64(y)
	return nil
}

// SetInputFunc has a blend space ask for each character's input once a step, after the update hooks and
// on the goroutine that calls [Animator.Step]. An answer that is NaN or infinite leaves the input
// where it was. Nil returns the space to its other inputs.
func (a *Animator) SetInputFunc(layer int, input func(Character) (x, y float32)) error {
	_, err := a.spaceAt(layer)
	if err == nil {
		a.inputs[layer] = input
	}
	return err
}

// readInputs moves every character's input of a blend space toward its raw value.
func (a *Animator) readInputs(layer int, dt float64, first, end int) {
	s := a.graph.layers[layer].space
	var span, share float64 // most characters have the same speed, so the share is seldom worked out again
	for c := range a.between(first, end) {
		slot := c.Slot()
		raw := point{a.parameters[slot*a.width+s.sources[0]], a.parameters[slot*a.width+s.sources[1]]}
		if ask := a.inputs[layer]; ask != nil {
			x, y := ask(c)
			if raw = (point{float64(x), float64(y)}); x*0 != 0 || y*0 != 0 || !a.Has(c) {
				continue
			}
		}
		own := a.parameters[slot*a.width+s.at:][:spaceSize]
		if s.smoothing == 0 || own[inputTaken] == 0 {
			own[smoothedInput], own[smoothedInput+1], own[inputTaken] = raw[0], raw[1], 1
		} else if record := &a.characters[slot]; record.flags&paused == 0 {
			if own := dt * float64(record.speed); own != span {
				span, share = own, -math.Expm1(-own/s.smoothing)
			}
			own[smoothedInput] += (raw[0] - own[smoothedInput]) * share
			own[smoothedInput+1] += (raw[1] - own[smoothedInput+1]) * share
		}
	}
}

// A SpaceStatus tells where a character's blend space stood at the last step.
type SpaceStatus struct {
	X, Y    float64      // the smoothed input, before any clamping
	Phase   float64      // from 0 to 1
	Samples []NodeWeight // in the order they were added, named "space/clip"
}

// Space reports on a layer that is a blend space.
func (a *Animator) Space(c Character, layer int) (SpaceStatus, error) {
	s, err := a.spaceAt(layer)
	nodes, other := a.Weights(c, layer, nil)
	if err = cmp.Or(err, other); err != nil {
		return SpaceStatus{}, err
	}
	input := a.parameters[c.Slot()*a.width+s.at+smoothedInput:]
	return SpaceStatus{X: input[0], Y: input[1], Phase: nodes[0].Phase, Samples: nodes[1:]}, nil
}
