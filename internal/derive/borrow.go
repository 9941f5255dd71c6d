package derive

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/throng/throng/internal/asset"
)

// Borrow returns a model that shares m's data, and has the lender's clips after its own.
// Their channels bind to joints, morphs and properties by name; those that find none are left out.
func Borrow(m, lender *asset.Model) (*asset.Model, error) {
	if err := checkLender(m, lender); err != nil {
		return nil, err
	}
	joints := matchJoints(lender, m, animatedJoints(lender))
	targets := channelTargets(lender, m, joints)
	out := Copy(m)
	idle := 0
	for _, clip := range lender.Clips {
		clip.File = cmp.Or(clip.File, lender.Name)
		if clip.Channels = rebind(clip.Channels, targets); len(clip.Channels) == 0 {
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
	out.Warnings = append(out.Warnings, fitOf(m, lender, joints).warnings(lender.Name)...)
	out.ReleaseMatrices()
	return out, nil
}

func checkLender(m, lender *asset.Model) error {
	if len(lender.Clips) == 0 {
		return errors.New("it has no clips")
	}
	return CheckRoom(m, len(lender.Clips))
}

// channelTargets returns, by path, what each target of from's channels is in to, or None.
func channelTargets(from, to *asset.Model, joints []int) [][]int {
	return [][]int{
		asset.Translation: joints, asset.Rotation: joints, asset.Scale: joints,
		asset.MorphWeight: matchMorphs(from, to, joints), asset.PropertyValue: matchProperties(from, to),
	}
}

// CheckRoom refuses more clips than a model has room for.
func CheckRoom(m *asset.Model, more int) error {
	if total := len(m.Clips) + more; total > asset.MaxClips {
		return fmt.Errorf("that makes %d clips, past the limit of %d", total, asset.MaxClips)
	}
	return nil
}

func noMatch(lender *asset.Model) error {
	for joint, moved := range animatedJoints(lender) {
		if name := lender.Joints[joint].Name; moved && name != "" {
			return fmt.Errorf("nothing that its clips move, such as %.80q, is in the model: clips bind by name, so use the same skeleton, or retarget a humanoid's", name)
		}
	}
	return errors.New("its clips move no joint that has a name, and clips bind by name")
}

func rebind(channels []asset.Channel, targets [][]int) (bound []asset.Channel) {
	for _, c := range channels {
		if c.Target = targets[c.Path][c.Target]; c.Target != asset.None {
			bound = append(bound, c)
		}
	}
	return bound
}

func animatedJoints(m *asset.Model) []bool {
	animated := make([]bool, len(m.Joints))
	for _, clip := range m.Clips {
		for _, c := range clip.Channels {
			if joint := m.Owner(c.Path, c.Target); joint != asset.None {
				animated[joint] = true
			}
		}
	}
	return animated
}
