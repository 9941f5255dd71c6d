package scene_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

// burden gives a character everything that a crowd keeps by slot, and returns one that rides it.
func burden(t *testing.T, crowd *scene.Crowd, c graph.Character, rides bool) (riders *scene.Crowd, rider graph.Character) {
	t.Helper()
	head := must(crowd.Model().FindJoint("Head"))
	succeeds(t, crowd.SetTransform(c, mgl32.Translate3D(10, 20, 30)))
	succeeds(t, crowd.Hold(c, []graph.Sample{{Clip: 1, Time: 0.3, Weight: 1}}))
	succeeds(t, crowd.SetOverride(c, scene.Override{Joint: head, Translation: &mgl32.Vec3{0, 2, 0}, Weight: 1}))
	succeeds(t, crowd.SetMorphWeight(c, 0, 0.7, 1))
	if rides {
		horses, horse := alone(crowd.Model(), nil)
		succeeds(t, crowd.Attach(c, scene.Mount{Crowd: horses, Character: horse, Joint: head}))
	}
	riders, rider = alone(crowd.Model(), nil)
	succeeds(t, riders.Attach(rider, scene.Mount{Crowd: crowd, Character: c, Joint: head}))
	crowd.Bounds()
	return riders, rider
}

func TestHoweverASlotChangesHandsNothingIsInherited(t *testing.T) {
	model := figure()
	head := must(model.FindJoint("Head"))
	// Each question is put to a crowd of its own, so that none can tidy the slot for the next.
	questions := map[string]func(*scene.Crowd, graph.Character) any{
		"transform": func(crowd *scene.Crowd, c graph.Character) any { return must(crowd.Transform(c)) },
		"pose":      func(crowd *scene.Crowd, c graph.Character) any { return len(must(crowd.Pose(c)).Samples) },
		"joint":     func(crowd *scene.Crowd, c graph.Character) any { return must(crowd.JointTransform(c, head)) },
		"morph":     func(crowd *scene.Crowd, c graph.Character) any { return must(crowd.MorphWeight(c, 0)) },
		"bounds":    func(crowd *scene.Crowd, _ graph.Character) any { return fmt.Sprint(crowd.Bounds()) },
	}
	for way := range 16 {
		removesDirectly, addsDirectly, inHook, rides := way&1 != 0, way&2 != 0, way&4 != 0, way&8 != 0
		for name, ask := range questions {
			crowd, old := alone(model, nil)
			riders, rider := burden(t, crowd, old, rides)
			var next graph.Character
			replace := func() {
				if removesDirectly {
					succeeds(t, crowd.Animator.Remove(old))
				} else {
					succeeds(t, crowd.Remove(old))
				}
				if addsDirectly {
					next = must(crowd.Animator.Add(graph.CharacterOptions{}))
				} else {
					next = must(crowd.Add(scene.Spawn{}))
				}
			}
			if inHook {
				crowd.OnUpdate(func(c graph.Character, _ float64) {
					if c == old {
						replace()
					}
				})
				succeeds(t, crowd.Step(0.1))
			} else {
				replace()
			}
			if got, want := ask(crowd, next), ask(alone(model, nil)); got != want || next.Slot() != old.Slot() {
				t.Errorf("way %04b: the %s is %v, want %v", way, name, got, want)
			}
			if _, err := riders.Transform(rider); !errors.Is(err, graph.ErrStale) {
				t.Errorf("way %04b: the old character's rider gave %v", way, err)
			}
		}
	}
}

func TestARiderRemovedThroughTheAnimatorRidesNoMore(t *testing.T) {
	horses, horse := alone(figure(), nil)
	knights, knight := alone(horses.Model(), nil)
	succeeds(t, knights.Attach(knight, scene.Mount{Crowd: horses, Character: horse}))
	squire := must(knights.Add(scene.Spawn{}))
	succeeds(t, knights.Animator.Remove(knight))
	succeeds(t, horses.Attach(horse, scene.Mount{Crowd: knights, Character: squire}))
}
