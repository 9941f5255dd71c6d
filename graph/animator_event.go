package graph

import (
	"fmt"
	"math"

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

// A queuedEvent is an Event as workers queue it: small, and with no pointers.
type queuedEvent struct {
	character Character
	number    int64 // the index of a clip event or a transition, or the count of those dropped
	from, to  stateID
	kind      EventType
	layer     uint8
}

// An eventQueue holds the events that no chunk does.
type eventQueue struct {
	machines bool          // see Options.MachineEvents
	room     int           // clip events that one layer may report in this step
	waiting  []queuedEvent // from calls since the last step, for the next to report
	early    []queuedEvent // from calls before the last step
	events   []Event       // all of the last step's, once asked for
}

func (q *eventQueue) beginStep(layers int) {
	q.early, q.waiting, q.events = q.waiting, q.early[:0], q.events[:0]
	q.room = max(maxEvents/max(layers, 1), leastEventRoom)
}

// Events returns the events of the last step, by slot, then layer, then time, on any number of
// threads. Those of [Animator.GoTo] and other calls made before the step come first. The list is the
// animator's own memory, good until the next step; characters may be changed while reading it.
func (a *Animator) Events() []Event {
	if len(a.queue.events) == 0 {
		a.deliver(a.queue.early)
		for i := range a.chunks {
			a.deliver(a.chunks[i].events)
		}
	}
	return a.queue.events
}

func (a *Animator) deliver(queued []queuedEvent) {
	for _, q := range queued {
		e := Event{Type: q.kind, Character: q.character, Layer: int(q.layer)}
		switch q.kind {
		case ClipFired:
			c := &a.events[q.number]
			e.Name, e.Clip, e.Time, e.Kind, e.Payload = c.name, c.clip, c.time, c.kind, c.payload
		case EventsDropped:
			e.Dropped = int(min(q.number, math.MaxInt))
		default:
			e.From, e.To = a.graph.states[q.from].name, a.graph.states[q.to].name
			switch q.kind {
			case StateLeft:
				e.Name = e.From
			case StateEntered:
				e.Name = e.To
			default:
				e.Name = a.graph.layers[q.layer].transitionName(int(q.number))
			}
		}
		a.queue.events = append(a.queue.events, e)
	}
}

// AddEvent marks a clip for all characters, as one of [Definition.Events] does.
func (a *Animator) AddEvent(e ClipEvent) error {
	if len(a.events) >= limits.ClipEvents {
		return fmt.Errorf("more than %d clip events, which is the limit", limits.ClipEvents)
	}
	var r report
	at := (*place)(nil).in("event", len(a.events), e.Name)
	if e = (&compiler{report: &r}).clipEvent(at, e); len(r.faults) == 0 {
		a.addEvent(at, e, &r)
	}
	return r.err()
}
