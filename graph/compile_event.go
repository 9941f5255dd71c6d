package graph

import (
	"cmp"
	"slices"
)

func (c *compiler) clipEvent(at *place, e ClipEvent) ClipEvent {
	c.unknownKeys(at, &e)
	e.Kind, e.Extra = choose(c, at, "kind", cmp.Or(e.Kind, CustomEvent), clipEventKinds()), nil
	e.Time = c.seconds(at, "time", e.Time)
	return e
}

// A boundEvent is a ClipEvent joined to a clip.
type boundEvent struct {
	name, payload string
	kind          ClipEventKind
	time          float32
	clip          ClipID
}

func (b *binding) hasEvents() bool { return len(b.events) > 0 }

// clipsNamed returns the clip of a name or, where the model has none, those bound in its place.
func (b *binding) clipsNamed(at *place, name string, r *report) []ClipID {
	if standIns := b.standIns[name]; standIns != nil {
		if _, err := b.rig.findClipByName(name, noHint); err != nil {
			return standIns
		}
	}
	clip, err := b.rig.findClip(name, r.hint)
	if err != nil {
		r.fault(at, "%v", err)
		return nil
	}
	return []ClipID{clip}
}

func (b *binding) addEvent(at *place, e ClipEvent, r *report) {
	for _, clip := range b.clipsNamed(at, e.Clip, r) {
		duration, phase := b.durations[clip], 0.0
		if e.Time > duration+1e-3 {
			r.warn(at, "its time is %v, and the clip lasts %.4g seconds, so it fires at the end", e.Time, duration)
		}
		if duration > 0 {
			phase = min(e.Time/duration, 1)
		}
		list := &b.clipEvents[clip]
		i := list.upTo(phase)
		b.newlyMarked = b.newlyMarked || len(list.phases) == 0
		list.phases, list.ids = slices.Insert(list.phases, i, phase), slices.Insert(list.ids, i, int32(len(b.events)))
		b.events = append(b.events, boundEvent{e.Name, e.Payload, e.Kind, float32(min(e.Time, duration)), clip})
	}
}
