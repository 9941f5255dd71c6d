package scenario

import (
	"fmt"
)

// corrected lists the tags whose results have been corrected since the first release.
func corrected() []Tag { return []Tag{UnsteadyTravel, NinthState, ManyExits} }

// Add plays a random scenario, and adds it to the recording.
func (r *Recording) Add(seed uint64, stepsBefore, stepsAfter int) error {
	s, err := Random(seed, stepsBefore, stepsAfter)
	if err != nil {
		return err
	}
	p, err := s.Start()
	if err != nil {
		return err
	}
	before, err := p.Play(s.Before)
	if err != nil {
		return err
	}
	if s.State, err = p.Save(); err != nil {
		return err
	}
	if p, err = s.Start(); err != nil {
		return err
	}
	if err := p.Load(s.State); err != nil {
		return err
	}
	after, err := p.Play(s.After)
	r.Scenarios, r.Plays = append(r.Scenarios, s), append(r.Plays, Play{before, after})
	return err
}

// Check plays a recorded scenario from its start, and from its saved state: as it was stored, and saved
// anew. It counts the frames that it compared.
func (s *Scenario) Check(want Play) (compared int, err error) {
	live, err := s.Start()
	if err != nil {
		return 0, err
	}
	if compared, err = live.check(s.Before, want.Before); err != nil {
		return compared, fmt.Errorf("from the start: %w", err)
	}
	state := s.State
	for _, from := range []string{"the stored state", "the state saved anew"} {
		p, err := s.Start()
		if err != nil {
			return compared, err
		}
		if err := p.Load(state); err != nil {
			return compared, fmt.Errorf("loading %s: %w", from, err)
		}
		if state, err = p.Save(); err != nil {
			return compared, err
		}
		frames, err := p.check(s.After, want.After)
		if compared += frames; err != nil {
			return compared, fmt.Errorf("from %s: %w", from, err)
		}
	}
	return compared, nil
}

func (p *Player) check(calls []Call, want []Frame) (compared int, err error) {
	got, err := p.Play(calls)
	if err != nil {
		return 0, err
	}
	return compare(want, got, corrected())
}
