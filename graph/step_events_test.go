package graph

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/limits"
)

func tryWith(t testing.TB, def *Definition, opts Options) trial {
	t.Helper()
	var g *Graph
	if def != nil {
		g = must(Compile(def))
	}
	a := must(NewAnimator(g, testRig(), opts))
	return trial{t, a, must(a.Add(CharacterOptions{}))}
}

func marked(def *Definition, events ...ClipEvent) *Definition {
	def.Events = events
	return def
}

func markAt(clip string, time float64, name string) ClipEvent {
	return ClipEvent{Clip: clip, Time: time, Name: name}
}

func (r trial) fires(want string) trial {
	r.t.Helper()
	var names []string
	for _, e := range r.Events() {
		names = append(names, e.Name)
	}
	if got := strings.Join(names, " "); got != want {
		r.t.Fatalf("fired %q, want %q", got, want)
	}
	return r
}

func marksOnTwo(s State) *Definition {
	return marked(define([]State{s}), markAt("Two", 2, "end"), markAt("Two", 0.5, "early"), markAt("Two", 0, "start"))
}

func TestClipEventsFireAsTheClockPasses(t *testing.T) {
	try(t, marksOnTwo(State{Name: "Two"})).fires("").step(0).fires("start").step(0).fires("").
		step(0.5).fires("early").step(1).fires("").step(3).fires("end start early end start early")
	try(t, marksOnTwo(State{Name: "Two", Once: true})).step(9).fires("start early end").step(9).fires("")
	try(t, marksOnTwo(State{Name: "Two", Speed: new(-1.0)})).step(1.4).fires("end").step(0.7).fires("early start end")
	try(t, marked(Play("Still"), markAt("Still", 0, "once"))).step(3).fires("once").step(3).fires("")

	r := try(t, marksOnTwo(State{Name: "Two"}))
	check(t, r.Seek(r.c, 0, 1))
	r.step(0.5).fires("")
	check(t, r.GoTo(r.c, 0, "Two", 0, 0.25))
	r.step(0.1).fires("early")
}

func TestEventsAddedFromCode(t *testing.T) {
	r := try(t, Play("One")).step(0.1)
	check(t, r.AddEvent(ClipEvent{Clip: "one", Time: 0.5, Name: "step", Kind: SoundEvent, Payload: "gravel"}))
	want := Event{Character: r.c, Name: "step", Clip: one, Time: 0.5, Kind: SoundEvent, Payload: "gravel"}
	if got := r.step(0.5).Events(); len(got) != 1 || got[0] != want {
		t.Errorf("got %v", got)
	}
	for _, bad := range []ClipEvent{{Clip: "Oen"}, {Clip: "One", Time: -1}, {Clip: "One", Kind: "SMELL"}} {
		if r.AddEvent(bad) == nil {
			t.Errorf("%v was taken", bad)
		}
	}
	tryWith(t, marked(Play("Walk"), markAt("Walk", 0, "bound")), Options{Bindings: map[string]ClipID{"Play": two}}).step(0).fires("bound")
}

func TestEventPolicies(t *testing.T) {
	for policy, want := range map[EventPolicy][3]string{ // at x = 0.75, on a tie, and at layer weight 0
		"": {"2", "1", ""}, FireLightest: {"1", "1", ""}, FireWeighted: {"2 1", "2 1", ""}, FireAll: {"4 2 1", "4 2 1", "4 2 1"},
	} {
		def := marked(Blend("x", "One", "Two", "Four"), markAt("One", 0.5, "1"), markAt("Two", 0.5, "2"), markAt("Four", 0.5, "4"))
		def.Layers[0].FireEvents = policy
		r := try(t, def).set("x", 0.75).step(1.75).fires(want[0]).set("x", 0.5).step(1.5).fires(want[1])
		check(t, r.SetLayerWeight(r.c, 0, 0, 0))
		r.step(1.5).fires(want[2])
	}
	for policy, want := range map[EventPolicy]string{FireHeaviest: "2", FireWeighted: "1 2"} {
		def := marked(machine(named("One", "Two"), Transition{From: "One", To: "Two", Time: 1, Conditions: when("a")}),
			markAt("One", 0.2, "1"), markAt("Two", 0.3, "2"))
		def.Layers[0].FireEvents = policy
		try(t, def).step(0).set("a", true).step(1.5).fires(want)
	}
	r := try(t, marked(Play("One"), markAt("One", 0.5, "1")))
	check(t, r.SetLayerWeight(r.c, 0, 0, 2))
	r.step(9).fires("1 1")
}

func TestEventsPastTheCapAreCounted(t *testing.T) {
	r := try(t, marked(Play("Half"), markAt("Half", 0.25, "beat")))
	if got := len(r.step(3600).Events()); got != 7200 {
		t.Errorf("an hour fired %d", got)
	}
	for range maxEvents / leastEventRoom {
		must(r.Add(CharacterOptions{}))
	}
	events := r.step(limits.Step).Events()
	if e := events[leastEventRoom]; len(events) != r.Len()*(leastEventRoom+1) || e.Type != EventsDropped || e.Dropped != 2*limits.Step-leastEventRoom {
		t.Errorf("%d events, with %+v", len(events), e)
	}
}

func TestMachineEvents(t *testing.T) {
	def := machine(named("One", "Two", "Four"),
		Transition{Name: "up", From: "One", To: "Two", Time: 1, Conditions: when("a"), Interruption: InterruptNext},
		Transition{Name: "on", From: "Two", To: "Four", Time: 1, Conditions: when("b")})
	r := tryWith(t, def, Options{MachineEvents: true}).step(0)
	log := func() (text []string) {
		for _, e := range r.Events() {
			text = append(text, fmt.Sprintf("%v %s %s>%s", e.Type, e.Name, e.From, e.To))
		}
		return text
	}
	r.set("a", true).step(0.5)
	same(t, log(), []string{"state left One One>Two", "state entered Two One>Two", "transition began up One>Two"})
	if s := r.status(); s.Transition != "up" || s.TransitionIndex != 0 || s.Fade != 0.5 {
		t.Errorf("%+v", s)
	}
	r.set("b", true).step(1)
	same(t, log(), []string{
		"transition finished up One>Two", "active state changed up One>Two",
		"state left Two Two>Four", "state entered Four Two>Four", "transition began on Two>Four",
		"transition finished on Two>Four", "active state changed on Two>Four",
	})
	check(t, r.GoTo(r.c, 0, "One", 5, 0))
	r.step(0).fires("Four One ").step(0).fires("")
	try(t, def).step(1).fires("")
}

func TestSeekWithEvents(t *testing.T) {
	for _, speed := range []float64{0, 1} {
		r := try(t, marked(define([]State{{Name: "Two", Speed: &speed}}), markAt("Two", 0, "a"), markAt("Two", 0.5, "b"), markAt("Two", 1.5, "c")))
		for _, c := range []struct {
			to    float64
			fired string
		}{{0.5, "a b"}, {0.5, ""}, {1.75, "c"}, {0.25, "c b"}, {4.25, "b c a b c a"}, {3.5, "a c"}} {
			check(t, r.SeekWithEvents(r.c, 0, c.to))
			r.plays(sample(two, float32(frac(c.to/2)*2), 1)).step(0).fires(c.fired)
		}
		check(t, r.Seek(r.c, 0, 0.75))
		r.step(0).fires("").plays(sample(two, 0.75, 1))
	}
}
