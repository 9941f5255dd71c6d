package asset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// MaxClips is the most clips that a model may have, so that each has a graph.ClipID.
const MaxClips = math.MaxUint16

// Borrow returns a model that shares m's data, and has the lender's clips after its own.
// Their channels bind to joints, morphs and properties by name; those that find none are left out.
func (m *Model) Borrow(lender *Model) (*Model, error) {
	if len(lender.Clips) == 0 {
		return nil, errors.New("it has no clips")
	}
	if total := len(m.Clips) + len(lender.Clips); total > MaxClips {
		return nil, fmt.Errorf("that makes %d clips, past the limit of %d", total, MaxClips)
	}
	joints := matchJoints(lender, m, lender.animatedJoints())
	morphs := matchMorphs(lender, m, joints)
	targets := [...][]int{Translation: joints, Rotation: joints, Scale: joints, MorphWeight: morphs, PropertyValue: matchProperties(lender, m)}
	out := m.Derive()
	idle := 0
	for _, clip := range lender.Clips {
		clip.File = cmp.Or(clip.File, lender.Name)
		if clip.Channels = rebind(clip.Channels, targets[:]); len(clip.Channels) == 0 {
			idle++
		}
		out.Clips = append(out.Clips, clip)
	}
	if idle == len(lender.Clips) {
		return nil, noMatch(lender)
	}
	if idle > 0 {
		out.Warnings = append(out.Warnings, fmt.Sprintf("%d of the clips of %q move nothing in this model", idle, lender.Name))
	}
	out.ReleaseMatrices()
	return out, nil
}

func noMatch(lender *Model) error {
	for joint, moved := range lender.animatedJoints() {
		if name := lender.Joints[joint].Name; moved && name != "" {
			return fmt.Errorf("nothing that its clips move, such as %.80q, is in the model: clips bind by name, so use the same skeleton", name)
		}
	}
	return errors.New("its clips move no joint that has a name, and clips bind by name")
}

func rebind(channels []Channel, targets [][]int) (bound []Channel) {
	for _, c := range channels {
		if c.Target = targets[c.Path][c.Target]; c.Target != None {
			bound = append(bound, c)
		}
	}
	return bound
}

func (m *Model) animatedJoints() []bool {
	animated := make([]bool, len(m.Joints))
	for _, clip := range m.Clips {
		for _, c := range clip.Channels {
			if joint := m.owner(c.Path, c.Target); joint != None {
				animated[joint] = true
			}
		}
	}
	return animated
}
