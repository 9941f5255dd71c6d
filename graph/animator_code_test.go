package graph

import (
	"errors"
	"math"
	"testing"
)

func (r trial) state(clip ClipID, weight float32, fade float64, opts StateOptions) trial {
	r.t.Helper()
	check(r.t, r.SetState(r.c, clip, weight, fade, opts))
	return r
}

func bare(t *testing.T) trial { return tryWith(t, nil, Options{}) }

func TestWholeBodyMix(t *testing.T) {
	var plain StateOptions
	r := bare(t).plays().state(one, 1, 1, plain).step(0.25).plays(sample(one, 0.25, 1))
	check(t, r.SetBaseClip(r.c, four, AsAuthored))
	r.plays(sample(one, 0.25, 0.25), sample(four, 0, 0.75)).
		state(one, 1, 1, plain).step(0.25).plays(sample(one, 0.5, 0.5), sample(four, 0.25, 0.5)).
		state(two, 0.75, 0, plain).step(0.25).plays(sample(one, 0.75, 0.5), sample(two, 0.25, 0.5))
	check(t, r.FadeToState(r.c, two, 0.5, plain))
	r.step(0.25).plays(sample(one, 0, 0.2), sample(two, 0.5, 0.8)).step(0.25).plays(sample(two, 0.75, 1)).
		state(one, 1, 0, plain).state(two, 0, 0, plain).step(0.5).plays(sample(one, 0.5, 1)) // it was freed, and starts anew
	check(t, r.Reset(r.c))
	r.plays(sample(four, 0, 1))
	check(t, r.ClearBaseClip(r.c))
	same(t, len(must(r.step(0).Pose(r.c)).Layers), 0)
}

func TestStartTimeRepeatAndEnd(t *testing.T) {
	r := bare(t).state(two, 1, 0, StateOptions{Once: true, Start: new(1.0), RootMotion: InPlace}).step(0.5).plays(sample(two, 1.5, 1))
	same(t, r.samples()[0].RootMotion, InPlace)
	ended := func(clip ClipID, bone string) bool { return must(r.StateEnded(r.c, clip, bone)) }
	same(t, ended(two, ""), false)
	r.step(3).plays(sample(two, 2, 1)).state(one, 1, 0, StateOptions{}).state(half, 1, 0, StateOptions{Once: true, Joint: "Leg"}).step(2)
	same(t, []bool{ended(two, ""), ended(two, "Leg"), ended(one, ""), ended(four, ""), ended(half, ""), ended(half, "Hips/Leg")},
		[]bool{true, false, false, false, true, true})
	r.state(two, 1, 0, StateOptions{Once: true, Start: new(0.0)})
	same(t, ended(two, ""), false)
}

func TestBlendAlong(t *testing.T) {
	for sync, want := range map[bool][]Sample{
		false: {sample(one, 0.75, 0.5), sample(two, 0.75, 0.5)}, true: {sample(one, 0.5, 0.5), sample(two, 1, 0.5)},
	} {
		r := bare(t).state(half, 1, 0, StateOptions{}).step(1)
		axis := []AxisClip{{two, 2}, {one, 0}, {four, 6}}
		check(t, r.BlendAlong(r.c, axis, 1, 0, StateOptions{Sync: sync}))
		r.step(0.75).plays(want...)
		check(t, r.BlendAlong(r.c, axis, 99, 0, StateOptions{Sync: sync}))
		r.step(0).plays(sample(four, map[bool]float32{true: 2}[sync], 1))
	}
}

func TestBoneRootedStatesAmongLayers(t *testing.T) {
	def := gait(0)
	def.Layers = append(def.Layers, Layer{CodeDriven: true, Exclude: Mask{"Left/Hand": {}}}, Layer{States: named("Half")})
	r := try(t, def).state(four, 0.5, 0, StateOptions{Joint: "Spine"}).state(one, 1, 0, StateOptions{Joint: "Leg"})
	check(t, r.FadeToState(r.c, two, 0, StateOptions{}))
	check(t, r.SetLayerWeight(r.step(0.25).c, 1, 0.5, 0))
	pose := must(r.Pose(r.c))
	same(t, pose.Layers, []PoseLayer{{1, 0, 1}, {0.5, 1, 1}, {0.25, 2, 1}, {0.5, 3, 1}, {1, 0, 1}})
	same(t, pose.Samples, []Sample{sample(one, 0.25, 1), sample(two, 0.25, 1), sample(four, 0.25, 1), sample(one, 0.25, 1), sample(half, 0.25, 1)})
	same(t, pose.Blendings[2].Mask, []bool{false, true, true, false, true, true, false})
	r.c = must(r.Add(CharacterOptions{}))
	same(t, len(must(r.state(one, 1, 0, StateOptions{Joint: "Hips/Spine"}).Pose(r.c)).Blendings), 4)
	r.blendings = make([]Blending, maxBlendings)
	if r.SetState(r.c, one, 1, 0, StateOptions{Joint: "Left"}) == nil {
		t.Error("there was one blending too many")
	}
}

func TestSlots(t *testing.T) {
	a := must(NewAnimator(nil, Rig{Clips: make([]Clip, 2*maxCodeStates)}, Options{}))
	r := trial{t, a, must(a.Add(CharacterOptions{}))}
	for clip := range ClipID(maxCodeStates) {
		r.state(clip, 1/float32(clip+1), 0, StateOptions{})
	}
	before := r.step(0).samples()
	if err := r.SetState(r.c, maxCodeStates, 1, 0, StateOptions{}); !errors.Is(err, ErrFull) {
		t.Errorf("got %v", err)
	}
	r.step(0).plays(before...).state(1, 0, 9, StateOptions{}).state(2, 0, 9, StateOptions{}).state(maxCodeStates, 1.0/3, 0, StateOptions{})
	before[2].Clip = maxCodeStates
	r.step(0).plays(before...)
	for _, err := range []error{
		r.SetState(r.c, 99, 1, 0, StateOptions{}), r.SetState(r.c, 0, float32(math.NaN()), 0, StateOptions{}),
		r.SetState(r.c, 0, 1, -1, StateOptions{}), r.SetState(r.c, 0, 1, 0, StateOptions{Joint: "Tail"}), r.BlendAlong(r.c, nil, 0, 0, StateOptions{}),
	} {
		same(t, err != nil, true)
	}
	r.step(0).plays(before...)
}

func TestCodeDrivenStatesFireEvents(t *testing.T) {
	r := tryWith(t, marked(&Definition{}, markAt("One", 0.5, "1"), markAt("Two", 0, "2"), markAt("Four", 2.75, "4")), Options{})
	check(t, r.SetBaseClip(r.c, one, AsAuthored))
	check(t, r.step(2).fires("1 1").FadeToState(r.c, two, 1, StateOptions{}))
	r.state(four, 0.1, 0, StateOptions{Joint: "Leg"}).step(3).fires("2 2 4")
}
