package scene_test

import (
	"errors"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

func soldier() *scene.Model {
	return must(scene.Decode([]byte(testenv.Soldier), scene.LoadOptions{Name: "soldier"}))
}

func soldiers(count int) (*scene.Crowd, []graph.Character) {
	crowd := must(scene.NewCrowd(soldier(), nil, graph.Options{}))
	for range count {
		must(crowd.Add(scene.Spawn{}))
	}
	return crowd, slices.Collect(crowd.All())
}

func hiding(model *scene.Model, parts ...string) scene.Outfit {
	return must(model.NewOutfit(scene.OutfitOptions{Hide: parts}))
}

func hasLook(t *testing.T, crowd *scene.Crowd, character graph.Character, want scene.Look) {
	t.Helper()
	if got := must(crowd.Look(character)); got != want {
		t.Errorf("its look is %+v, want %+v", got, want)
	}
}

func TestALookIsReadBackAndResolved(t *testing.T) {
	crowd, hero := alone(soldier(), nil)
	view := hidden.Of(crowd).View()
	if succeeds(t, crowd.SetLook(hero, scene.Look{})); view.Looks() != nil {
		t.Error("the plain look made a table")
	}
	look := scene.Look{
		Outfit: hiding(crowd.Model(), "Axe"), Fade: 0.25, NoShadow: true,
		Glow: 2, GlowColor: color.NRGBA{R: 255}, Outline: 3, OutlineColor: color.NRGBA{B: 255},
	}
	succeeds(t, crowd.SetLook(hero, look))
	hasLook(t, crowd, hero, look)
	got := view.Looks()[view.LookIndex(hero.Slot())]
	if got.Opacity != 0.75 || got.Glow != (mgl32.Vec3{2, 0, 0}) || got.OutlineWidth != 3 || got.OutlineColor != (mgl32.Vec3{0, 0, 1}) || got.CastsShadow {
		t.Errorf("its record is %+v", got)
	}

	// A game that adds or takes a little in each frame overshoots at the end.
	succeeds(t, crowd.SetLook(hero, scene.Look{Fade: 1.01, Glow: -0.01, Outline: -1}))
	hasLook(t, crowd, hero, scene.Look{Fade: 1})
	succeeds(t, crowd.SetLook(hero, scene.Look{Glow: 0.5}))
	sameDescription(t, view.Looks()[view.LookIndex(hero.Slot())].Glow, mgl32.Vec3{0.5, 0.5, 0.5})
}

func TestABadLookIsRefusedAndChangesNothing(t *testing.T) {
	crowd, hero := alone(soldier(), nil)
	succeeds(t, crowd.SetLook(hero, scene.Look{Fade: 0.5}))
	nan, inf := float32(math.NaN()), float32(math.Inf(-1))
	for _, look := range []scene.Look{{Fade: nan}, {Glow: inf}, {Outline: nan}} {
		if err := crowd.SetLook(hero, look); !errors.Is(err, graph.ErrNotFinite) {
			t.Errorf("%+v gave %v", look, err)
		}
	}
	failsWith(t, crowd.SetLook(hero, scene.Look{Outline: 17}), "past the limit of 16")
	failsWith(t, crowd.SetLook(hero, scene.Look{Glow: 1e30}), "past the limit of 10000")
	failsWith(t, crowd.SetLook(hero, scene.Look{Outfit: hiding(soldier(), "Axe")}), "crowd.Model().NewOutfit")
	hasLook(t, crowd, hero, scene.Look{Fade: 0.5})

	succeeds(t, crowd.Remove(hero))
	if _, err := crowd.Look(hero); !errors.Is(err, graph.ErrStale) || !errors.Is(crowd.SetLook(hero, scene.Look{}), graph.ErrStale) {
		t.Error("a removed character has a look")
	}
}

func TestAChangeStampsOnlyItself(t *testing.T) {
	crowd, all := soldiers(3)
	view, outfit := hidden.Of(crowd).View(), hiding(crowd.Model(), "Axe")
	for i, character := range all {
		succeeds(t, crowd.SetLook(character, scene.Look{Outfit: outfit, Fade: float32(i) / 4}))
	}
	slots, looks, outfits := view.LookIndexClock(), view.LookClock(), view.OutfitClock()
	succeeds(t, crowd.SetLook(all[0], must(crowd.Look(all[0]))))
	succeeds(t, crowd.SetLook(all[1], scene.Look{Outfit: outfit, Fade: 0.3}))
	if view.LookIndexClock() != slots || view.OutfitClock() != outfits {
		t.Error("a fade stamped a slot or an outfit")
	}
	for index, look := range view.Looks() {
		if (look.Stamp > looks) != (uint32(index) == view.LookIndex(all[1].Slot())) {
			t.Errorf("record %d has the stamp %d, and the clock was %d", index, look.Stamp, looks)
		}
	}
}

// A lookCopy follows a crowd's looks by their stamps alone, as a renderer does.
type lookCopy struct {
	clocks  [3]uint64
	indices map[int]uint32
	looks   map[uint32]crowdstate.Look
	outfits map[uint32][]crowdstate.PartLook
}

func (c *lookCopy) catchUp(view crowdstate.View) {
	if view.LookIndexClock() != c.clocks[0] {
		for slot := range view.Stamps() {
			c.indices[slot] = view.LookIndex(slot)
		}
	}
	for i, look := range view.Looks() {
		if look.Stamp > c.clocks[1] {
			c.looks[uint32(i)] = look
		}
	}
	for i, outfit := range view.Outfits() {
		if outfit.Stamp > c.clocks[2] {
			c.outfits[uint32(i)] = slices.Clone(outfit.Parts)
		}
	}
	c.clocks = [3]uint64{view.LookIndexClock(), view.LookClock(), view.OutfitClock()}
}

func TestTheTablesFollowRandomChanges(t *testing.T) {
	const count = 60
	crowd, all := soldiers(count)
	random, view, want := rand.New(rand.NewPCG(1, 2)), hidden.Of(crowd).View(), make([]scene.Look, count)
	names, hiddenPart := []string{"Body", "Axe", "#4"}, map[scene.Outfit]int{{}: -1}
	copied := lookCopy{indices: map[int]uint32{}, looks: map[uint32]crowdstate.Look{}, outfits: map[uint32][]crowdstate.PartLook{}}
	succeeds(t, crowd.SetLook(all[0], scene.Look{Fade: 1}))
	succeeds(t, crowd.SetLook(all[0], scene.Look{}))
	for range 400 {
		for range random.IntN(20) {
			i := random.IntN(count)
			if want[i] = (scene.Look{}); random.IntN(8) == 0 {
				succeeds(t, crowd.Animator.Remove(all[i])) // the crowd is not told
				all[i] = must(crowd.Animator.Add(graph.CharacterOptions{}))
				continue
			}
			if pick := random.IntN(12); pick < len(names) {
				want[i].Outfit = hiding(crowd.Model(), names[pick])
				hiddenPart[want[i].Outfit] = []int{0, 3, 4}[pick]
			}
			want[i].Fade, want[i].Outline, want[i].NoShadow = float32(random.IntN(8))/8, float32(random.IntN(2)), random.IntN(4) == 0
			succeeds(t, crowd.SetLook(all[i], want[i]))
		}
		hidden.Of(crowd).Sync(crowd.Animator)
		copied.catchUp(view)

		var uses crowdstate.LookUses
		users, indexOf := make([]int, len(view.Looks())), map[scene.Look]uint32{{}: 0}
		for i, look := range want {
			index := copied.indices[all[i].Slot()]
			got := copied.looks[index]
			if shared, seen := indexOf[look]; seen && shared != index || must(crowd.Look(all[i])) != look {
				t.Fatalf("%+v is in the records %d and %d, and reads as %+v", look, shared, index, must(crowd.Look(all[i])))
			}
			unseen := slices.IndexFunc(copied.outfits[got.Outfit], func(p crowdstate.PartLook) bool { return !p.Shown })
			if got.Opacity != 1-look.Fade || got.OutlineWidth != look.Outline || got.CastsShadow == look.NoShadow || unseen != hiddenPart[look.Outfit] {
				t.Fatalf("%+v became %+v, which hides part %d", look, got, unseen)
			}
			indexOf[look] = index
			users[index]++
			uses.Any += int(layout.Flag(look != scene.Look{}))
			uses.Dressed += int(layout.Flag(look.Outfit != scene.Outfit{}))
			uses.Faded += int(layout.Flag(look.Fade > 0))
			uses.Outlined += int(look.Outline)
			uses.Shadowless += int(layout.Flag(look.NoShadow))
		}
		sameDescription(t, view.LookUses(), uses)
		for index := 1; index < len(users); index++ {
			sameDescription(t, view.Looks()[index].Users, users[index])
		}
	}
	if len(view.Looks()) > count+1 || len(view.Outfits()) > len(names)+1 {
		t.Errorf("%d looks and %d outfits: records are not reused", len(view.Looks()), len(view.Outfits()))
	}
}

// fader returns a frame in which each character takes a fade and a glow that no other has.
func fader(count int) func() {
	crowd, all := soldiers(count)
	outfits, frame := []scene.Outfit{hiding(crowd.Model(), "Axe"), hiding(crowd.Model(), "Sword")}, 0
	return func() {
		frame++
		for i, character := range all {
			share := float32((i*1009+frame)%(1009*count)) / float32(1009*count)
			try(crowd.SetLook(character, scene.Look{Outfit: outfits[i%2], Fade: share, Glow: 1 - share, GlowColor: color.NRGBA{R: 200, G: 50}}))
		}
	}
}

func TestFadingAllocatesNothing(t *testing.T) {
	frame := fader(500)
	frame()
	frames := func() {
		for range 100 {
			frame()
		}
	}
	if allocations := testing.AllocsPerRun(1, frames); allocations > 0 {
		t.Errorf("100 frames allocate %v times", allocations)
	}
}

func BenchmarkSetLook(b *testing.B) {
	const count = 10_000
	crowd, all := soldiers(count)
	var x float32
	for name, frame := range map[string]func(){
		"a new fade and glow": fader(count),
		"the same look": func() {
			for _, character := range all {
				try(crowd.SetLook(character, scene.Look{Outline: 2}))
			}
		},
		"a transform, to compare": func() {
			x++
			transform := mgl32.Translate3D(x, 0, 0)
			for _, character := range all {
				try(crowd.SetTransform(character, transform))
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			frame()
			frame()
			b.ReportAllocs()
			for b.Loop() {
				frame()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/character")
		})
	}
}
