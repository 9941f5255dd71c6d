package asset

import (
	"errors"
	"fmt"
)

// A channelChecker validates clips.
type channelChecker struct {
	model *Model
	// lastUse has, by path and target, the latest channel that animates each value.
	lastUse [PropertyValue + 1][]channelPlace
}

// A channelPlace counts clips from 1, so that its zero value is no place.
type channelPlace struct{ clip, channel int }

func newChannelChecker(m *Model) *channelChecker {
	c := &channelChecker{model: m}
	for path := range c.lastUse {
		_, count := m.targets(Path(path))
		c.lastUse[path] = make([]channelPlace, count)
	}
	return c
}

// targets says what the targets of a path are called, and how many the model has.
func (m *Model) targets(path Path) (kind string, count int) {
	switch path {
	case MorphWeight:
		return "morph", len(m.Morphs)
	case PropertyValue:
		return "property", len(m.Properties)
	}
	return "joint", len(m.Joints)
}

func (c *channelChecker) checkClip(index int, clip *Clip) error {
	if !isFinite(clip.Duration) || clip.Duration < 0 {
		return fmt.Errorf("its duration is %v", clip.Duration)
	}
	return each("channel", clip.Channels, nil, func(i int, channel *Channel) error {
		if err := c.checkTarget(channel, channelPlace{index + 1, i}); err != nil {
			return err
		}
		return checkKeys(channel, clip.Duration)
	})
}

func (c *channelChecker) checkTarget(channel *Channel, place channelPlace) error {
	if channel.Path > PropertyValue {
		return fmt.Errorf("there is no path %d", channel.Path)
	}
	kind, count := c.model.targets(channel.Path)
	if err := checkIndex(kind, channel.Target, count); err != nil {
		return err
	}
	last := &c.lastUse[channel.Path][channel.Target]
	if last.clip == place.clip {
		return fmt.Errorf("it animates the same value of %s %d as channel %d", kind, channel.Target, last.channel)
	}
	*last = place
	return nil
}

func checkKeys(c *Channel, duration float32) error {
	switch {
	case c.Interpolation > CubicSpline:
		return fmt.Errorf("there is no interpolation %d", c.Interpolation)
	case len(c.Times) == 0:
		return errors.New("it has no keys")
	case len(c.Values) != c.ValuesNeeded():
		return fmt.Errorf("it has %d values, where %d keys need %d", len(c.Values), len(c.Times), c.ValuesNeeded())
	}
	if err := CheckTimes(c.Times); err != nil {
		return err
	}
	if last := c.Times[len(c.Times)-1]; last > duration {
		return fmt.Errorf("its last key, at %v, is past the clip's end, at %v", last, duration)
	}
	return within("values", checkValues(c))
}

func checkValues(c *Channel) error {
	width := [...]int{Translation: 3, Rotation: 4, Scale: 3, MorphWeight: 1, PropertyValue: 4}[c.Path]
	for i := range c.Values {
		for _, x := range c.Values[i][width:] {
			if x != 0 {
				return fmt.Errorf("element %d holds %v past its %d numbers", i, x, width)
			}
		}
	}
	return CheckFinite(c.Values)
}

// CheckTimes names the first key whose time is not finite, or is before that of the key before it.
func CheckTimes(times []float32) error {
	for i, t := range times {
		if !isFinite(t) {
			return fmt.Errorf("the time of key %d is %v", i, t)
		}
		if i > 0 && t < times[i-1] {
			return fmt.Errorf("time runs backward at key %d, from %v to %v", i, times[i-1], t)
		}
	}
	return nil
}
