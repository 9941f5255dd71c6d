package asset

import (
	"errors"
	"fmt"
)

// An Expression is a face that VRM names, such as "happy" or "blink". A character says which morphs
// make it, and a file of clips says how much of it shows.
type Expression struct {
	Name   string // a preset of VRM 1, or the author's own
	Morphs []ExpressionMorph
	Binary bool // it shows in full above a weight of 0.5, and not at all below
	// Overrides says what showing it does to the presets that blink, look and speak.
	Overrides struct{ Blink, Look, Mouth Override }
	// Track is the joint whose translation along x is the weight in this model's clips, or None.
	Track int
}

// An ExpressionMorph is the weight of one of [Model.Morphs] in an expression that shows in full.
type ExpressionMorph struct {
	Morph  int
	Weight float32
}

// An Override is how an expression holds others back.
type Override uint8

// The overrides of VRM 1.
const (
	OverrideNone  Override = iota
	OverrideBlock          // altogether, while it shows at all
	OverrideBlend          // by its own weight
)

func (m *Model) checkExpression(_ int, e *Expression) error {
	if e.Track < None || e.Track >= len(m.Joints) {
		return fmt.Errorf("there is no joint %d", e.Track)
	}
	for _, morph := range e.Morphs {
		if morph.Morph < 0 || morph.Morph >= len(m.Morphs) {
			return fmt.Errorf("there is no morph %d", morph.Morph)
		}
		if !(morph.Weight >= 0 && morph.Weight <= 1) {
			return errors.New("a weight is not from 0 to 1")
		}
	}
	return nil
}

func (m *Model) checkHumanoid() error {
	for _, joint := range m.Humanoid {
		if joint < 0 || joint >= len(m.Joints) {
			return errors.New("the humanoid map names a joint that is not there")
		}
	}
	return nil
}
