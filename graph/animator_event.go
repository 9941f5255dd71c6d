package graph

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/limits"
)

// maxEvents is how many clip events one step reports, shared evenly among the layers of all
// characters, though each may always report 32. A layer that passes more reports its earliest, and
// then one [EventsDropped] that counts the rest.
const maxEvents = 1 << 18

const leastEventRoom = 32

// An EventType says what an [Event] tells of.
type EventType uint8

// The types of event. Those of machines need [Options.MachineEvents]. A transition starts with
// StateLeft, StateEntered and TransitionBegan, and ends with TransitionFinished and
// ActiveStateChanged, which for an interrupted one come just before the next starts.
const (
	ClipFired EventType = iota // a clip passed a [ClipEvent]
	EventsDropped
	StateLeft
	StateEntered
	TransitionBegan
	TransitionFinished
	ActiveStateChanged
)

func (t EventType) String() string {
	names := [...]string{
		"clip event", "events dropped", "state left", "state entered",
		"transition began", "transition finished", "active state changed",
	}
	if int(t) < len(names) {
		return names[t]
	}
	return fmt.Sprintf("EventType(%d)", t)
}

// An Event is something that happened to a character during a step.
type Event struct {
	Type      EventType
	Character Character
	Layer     int    // one past the last for code-driven states that have no layer of their own
	Name      string // of the clip event, of the state left or entered, or else of the transition

	// Of a clip event.
	Clip    ClipID
	Time    float32
	Kind    ClipEventKind
	Payload string

	From, To string // the states of a machine event's transition
	Dropped  int    // how many clip events EventsDropped stands for
}

// A notice is an Event as workers queue it: small, and with no pointers.
type notice struct {
	character Character
	number    int64 // the index of a clip event or a transition, or the count of those dropped
	from, to  stateID
	kind      EventType
	layer     uint8
}

// A mailbox holds the notices of the last step.
type mailbox struct {
	machines bool
	room     int        // clip events that one layer may report in this step
	early    []notice   // from calls made before it
	queues   [][]notice // for each chunk of slots
	events   []Event    // all of them, once asked for
}

// Events returns the events of the last step, by slot, then layer, then time, on any number of
// threads. Those of [Animator.GoTo] and other calls made before the step come first. The list is the
// animator's own memory, good until the next step; characters may be changed while reading it.
func (a *Animator) Events() []Event {
	if box := &a.mailbox; len(box.events) == 0 {
		a.deliver(box.early)
		for _, queue := range box.queues {
			a.deliver(queue)
		}
	}
	return a.mailbox.events
}

func (a *Animator) deliver(notices []notice) {
	for _, n := range notices {
		e := Event{Type: n.kind, Character: n.character, Layer: int(n.layer)}
		switch n.kind {
		case ClipFired:
			c := &a.cues[n.number]
			e.Name, e.Clip, e.Time, e.Kind, e.Payload = c.name, c.clip, c.time, c.kind, c.payload
		case EventsDropped:
			e.Dropped = int(min(n.number, math.MaxInt))
		default:
			e.From, e.To = a.graph.states[n.from].name, a.graph.states[n.to].name
			switch n.kind {
			case StateLeft:
				e.Name = e.From
			case StateEntered:
				e.Name = e.To
			default:
				e.Name = a.graph.layers[n.layer].transitionName(int(n.number))
			}
		}
		a.mailbox.events = append(a.mailbox.events, e)
	}
}

func (w *worker) notify(kind EventType, number int64) {
	n := notice{character: Character{uint32(w.slot), w.character.generation}, number: number, kind: kind, layer: uint8(w.index)}
	if kind >= StateLeft {
		n.from, n.to = w.track.previous, w.track.state
	}
	w.notices = append(w.notices, n)
}

// announce reports on the transition from the previous state to the current one.
func (w *worker) announce(transition int32, kinds ...EventType) {
	if w.animator.mailbox.machines {
		for _, kind := range kinds {
			w.notify(kind, int64(transition))
		}
	}
}

// A cue is a ClipEvent joined to a clip.
type cue struct {
	name, payload string
	kind          ClipEventKind
	time          float32
	clip          ClipID
}

// A mark is a cue's place in its clip.
type mark struct {
	phase float64
	cue   int
}

func (c *compiler) clipEvent(at *place, e ClipEvent) ClipEvent {
	c.unknownKeys(at, &e)
	e.Kind, e.Extra = choose(c, at, "kind", cmp.Or(e.Kind, CustomEvent), clipEventKinds()), nil
	e.Time = c.seconds(at, "time", e.Time)
	return e
}

// addCue puts an event on the clip of its name or, where the model has none, on those bound in its place.
func (b *binding) addCue(g *Graph, at *place, e ClipEvent, r *report) {
	clip, err := b.rig.findClip(e.Clip, r.hint)
	clips := []ClipID{clip}
	if err != nil {
		clips = nil
		for i := range g.leaves {
			if g.leaves[i].clip == e.Clip && b.byPath[i] && !slices.Contains(clips, b.clips[i]) {
				clips = append(clips, b.clips[i])
			}
		}
	}
	if clips == nil {
		r.fault(at, "%v", err)
	} else if b.marks == nil {
		b.marks = make([][]mark, len(b.durations))
	}
	for _, clip := range clips {
		duration := b.durations[clip]
		if e.Time > duration+1e-3 {
			r.warn(at, "its time is %v, and the clip lasts %.4g seconds, so it fires at the end", e.Time, duration)
		}
		m := mark{cue: len(b.cues)}
		if duration > 0 {
			m.phase = min(e.Time/duration, 1)
		}
		b.marks[clip] = slices.Insert(b.marks[clip], marksUpTo(b.marks[clip], m.phase), m)
		b.cues = append(b.cues, cue{e.Name, e.Payload, e.Kind, float32(min(e.Time, duration)), clip})
	}
}

// AddEvent marks a clip for all characters, as one of [Definition.Events] does.
func (a *Animator) AddEvent(e ClipEvent) error {
	if len(a.cues) >= limits.ClipEvents {
		return fmt.Errorf("more than %d clip events, which is the limit", limits.ClipEvents)
	}
	var r report
	at := (*place)(nil).in("event", len(a.cues), e.Name)
	if e = (&compiler{report: &r}).clipEvent(at, e); len(r.faults) == 0 {
		a.addCue(a.graph, at, e, &r)
		a.planCourses()
	}
	return r.err()
}
