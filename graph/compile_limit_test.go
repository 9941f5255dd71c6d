package graph

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/internal/limits"
)

// nested puts a clip under so many trees of one child.
func nested(depth int, name string) *Node {
	n := at("Two", 0)
	for range depth {
		n = Node{Name: name, Point: []float64{0}, Type: Tree1D, Parameter: "x", Children: []Node{n}}
	}
	return &n
}

func refusedFor(t *testing.T, def *Definition, want string) {
	t.Helper()
	if _, err := Compile(def); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 500 {
		t.Errorf("got %.600v, want a short error with %q", err, want)
	}
}

func TestDeepestTreeSavesAndPlays(t *testing.T) {
	def := define([]State{{Name: "S", Tree: nested(limits.StateNodes-1, "Locomotion")}})
	try(t, must(Decode(must(def.MarshalJSON())))).step(3600.5).plays(sample(two, 0.5, 1))
	refusedFor(t, define([]State{{Name: "S", Tree: nested(limits.StateNodes, "T")}}), "limit")
}

func TestDeepFaultStaysOneLine(t *testing.T) {
	tree := nested(1000, "T")
	last := tree
	for last.Children[0].Children != nil {
		last = &last.Children[0]
	}
	last.Parameter = "xx"
	refusedFor(t, define([]State{{Name: "S", Tree: tree}}), `989 levels more, child "T"`)
}

func TestSmallGraphsThatStandForHugeOnesAreRefused(t *testing.T) {
	doubling := State{Name: "S", Root: "60", Nodes: []Node{{Name: "0", Clip: "One"}}}
	for i := range 60 {
		below := Node{Ref: strconv.Itoa(i)}
		doubling.Nodes = append(doubling.Nodes, Node{Name: strconv.Itoa(i + 1), Type: TreeBlend, Children: []Node{below, below}})
	}
	refusedFor(t, define([]State{doubling}), "counting each use")
	refusedFor(t, define([]State{{Name: "S", Tree: nested(1000, strings.Repeat("long", 8000))}}), "shorten their names")
}

func TestNumbersOutOfRangeAreRefused(t *testing.T) {
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e308, -1e308} {
		for _, def := range []*Definition{
			define([]State{{Name: "One", Speed: &x}}),
			define([]State{{Name: "S", Tree: along(Node{Name: "One", Point: []float64{0}, Speed: &x})}}),
			define([]State{{Name: "S", Tree: along(at("One", x))}}),
			machine(named("One"), Transition{From: "One", To: End, Time: x}),
			machine(named("One"), Transition{From: "One", To: End, ExitTime: x}),
			machine(named("One"), Transition{From: "One", To: End, Offset: x}),
			machine(named("One"), Transition{From: "One", To: End, Conditions: []Condition{{Parameter: "x", Value: x}}}),
			marked(Play("One"), markAt("One", x, "step")),
		} {
			refusedFor(t, def, "out of range")
		}
	}
}

func TestExtremesWithinRangeGiveSoundPoses(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		def := marked(m.graph(true), markAt("One", 0, "start"), markAt("Two", 1, "middle"))
		l := &def.Layers[0]
		l.FireEvents, l.States[1].SpeedParameter = pick(m, eventPolicies()...), "y"
		for i := range l.States {
			l.States[i].Speed = new(pick(m, slowest, -slowest, fastest, -fastest, 1))
		}
		for i := range l.Transitions {
			l.Transitions[i].Time, l.Transitions[i].ExitTime = pick(m, 1e-300, 1, 1e38), pick(m, 0, 1e-300, 0.5, 1e38)
		}
		r := try(t, def)
		check(t, r.SetSpeed(r.c, pick[float32](m, 1, limits.Step)))
		for range 20 {
			m.stir(r)
			r.set("y", pick(m, 1, math.MaxFloat32, -math.MaxFloat32, math.SmallestNonzeroFloat32))
			// One worker, with little room for events: an extreme step would fill all there is.
			r.pool.dt, r.queue.room = pick(m, 0, 1e-300, 0.01, 3600, limits.Step), leastEventRoom
			r.pool.next.Store(0)
			r.pool.workers[0].work()
			sound(t, must(r.Pose(r.c)), testRig())
			if progress := r.status().Progress; !(progress >= 0 && progress <= math.MaxFloat64) || r.pool.workers[0].sweeper.dropped != 0 {
				t.Fatalf("progress is %v, with %v events not reported", progress, r.pool.workers[0].sweeper.dropped)
			}
		}
	})
}
