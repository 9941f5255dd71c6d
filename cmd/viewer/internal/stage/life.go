package stage

import (
	"errors"
	"math"

	"github.com/throng/throng/graph"
)

// life keeps a crowd of the built-in character busy, as a game's logic would: each drifts between
// standing, walking and running, and now and then jumps or waves.
type life struct {
	stage      *Stage
	speed      graph.FloatID
	jump, wave graph.TriggerID
	moods      []float64 // each character's place in the round of paces
	dice       Dice
	time       float64
}

const (
	roundSeconds = 24.0 // from standing to running and back
	jumpsASecond = 0.025
	wavesASecond = 0.2 // while standing
	longestStep  = 0.1
	// What happened earlier than this leaves no trace, so a longer advance skips to it.
	memorySeconds = 4.0
)

func (s *Stage) enliven(dice Dice) error {
	l := &life{stage: s, moods: make([]float64, len(s.Characters)), dice: dice}
	var errs [3]error
	l.speed, errs[0] = s.cast.Graph.FindFloat("speed")
	l.jump, errs[1] = s.cast.Graph.FindTrigger("jump")
	l.wave, errs[2] = s.cast.Graph.FindTrigger("wave")
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	for i := range l.moods {
		l.moods[i] = l.dice.Roll()
	}
	s.life = l
	// So that the first picture already has some in mid-air.
	return l.advance(memorySeconds / 2)
}

func (l *life) advance(dt float64) error {
	if skipped := dt - memorySeconds; skipped > 0 {
		l.time, dt = l.time+skipped, memorySeconds
		if err := l.stage.Crowd.Step(skipped); err != nil {
			return err
		}
	}
	steps := math.Ceil(dt / longestStep)
	for range int(steps) {
		if err := l.step(dt / steps); err != nil {
			return err
		}
	}
	return nil
}

func (l *life) step(dt float64) error {
	l.time += dt
	crowd := l.stage.Crowd
	for i, character := range l.stage.Characters {
		speed := pace(l.moods[i] + l.time/roundSeconds)
		err := crowd.SetFloat(character, l.speed, float32(speed))
		switch chance := l.dice.Roll() / dt; {
		case err != nil:
		case chance < jumpsASecond:
			err = crowd.PulseTrigger(character, l.jump)
		case chance < jumpsASecond+wavesASecond && speed == 0:
			err = crowd.PulseTrigger(character, l.wave)
		}
		if err != nil {
			return err
		}
	}
	return crowd.Step(dt)
}

// pace goes from 2 to 0 and back in each round, and dwells at 0, 1 and 2.
func pace(round float64) float64 {
	x := 3 * math.Abs(2*(round-math.Floor(round))-1)
	ramp := func(middle float64) float64 { return min(max(2*(x-middle)+0.5, 0), 1) }
	return ramp(0.9) + ramp(2.1)
}
