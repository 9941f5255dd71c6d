package graph

import (
	"slices"
	"testing"
)

func TestStepsThatAddUpToALoopBeginTheNext(t *testing.T) {
	tenths := slices.Repeat([]float64{0.1}, 10)
	try(t, Play("One")).step(tenths...).plays(sample(one, 0, 1))
	tryState(t, State{Name: "One", Speed: new(-1.0)}).step(tenths...).plays(sample(one, 1, 1))
	tryState(t, State{Name: "S", Tree: &Node{Type: Tree1D, Parameter: "x", Unsynced: true, Children: []Node{at("One", 0)}}}).
		step(tenths...).plays(sample(one, 0, 1))

	r := tryWith(t, nil, Options{})
	check(t, r.FadeToState(r.c, one, 0, StateOptions{}))
	r.step(tenths...).plays(sample(one, 0, 1))
}

func TestDurationsCountAsAuthored(t *testing.T) {
	rig := testRig()
	rig.Clips[one].Duration = 0.8
	def := machine(named("One", "Two"), Transition{From: "One", To: "Two", ExitTime: 1})
	a := must(NewAnimator(must(Compile(def)), rig, Options{}))
	trial{t, a, must(a.Add(CharacterOptions{}))}.step(slices.Repeat([]float64{0.1}, 8)...).in("Two", 0)
}

func TestSpeedsThatMultiplyToZeroAreNotBackward(t *testing.T) {
	for _, speeds := range [][2]float64{{-1, 0}, {0, -1}} {
		tree := along(Node{Name: "Two", Point: []float64{0}, Speed: &speeds[1]})
		tryState(t, State{Name: "S", Speed: &speeds[0], Tree: tree}).step(0.3).plays(sample(two, 0, 1))
	}
}
