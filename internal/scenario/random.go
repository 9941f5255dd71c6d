package scenario

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/throng/throng/graph"
)

// Random returns a scenario that may use every feature of the first release, with so many steps before
// and after the moment at which its state is saved. That moment is in the middle of a fade.
func Random(seed uint64, before, after int) (Scenario, error) {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), stops: seed%3 == 0}
	s := Scenario{Seed: seed, Character: graph.CharacterOptions{CycleOffset: float32(pick(g, 0, g.number(0, 1))), Seed: uint32(g.IntN(4))}}
	if seed%4 == 3 {
		s.Hats, s.Unsteady = int(seed/4%3), seed/4%2 == 1
	} else {
		s.Rig = handBuiltRig()
	}
	var err error
	if g.rig, err = s.rig(); err != nil {
		return s, err
	}
	g.joints = []string{"Hips", "Spine", "Head"}
	for i, clip := range g.rig.Clips {
		if s.Rig != nil || s.Unsteady || slices.Contains([]string{"Walk", "Run", "WalkBack", "StrafeLeft", "StrafeRight"}, clip.Name) {
			g.clips = append(g.clips, graph.ClipID(i))
		}
	}
	def := g.definition()
	compiled, err := graph.Compile(def)
	if err != nil {
		return s, err
	}
	s.Before = g.calls(def, compiled.Paths(), before)
	for i, l := range def.Layers {
		if len(l.States) > 0 && g.oneIn(2) {
			s.Before = append(s.Before, g.goTo(def, i, 1), Call{Method: "Step", X: 0.05})
		}
	}
	machine := slices.IndexFunc(def.Layers, func(l graph.Layer) bool { return len(l.States) > 0 })
	s.Before = append(s.Before, Call{Method: "Step", X: 0.01}, g.goTo(def, machine, 0.75), Call{Method: "Step", X: 0.1}, g.call(def, compiled.Paths()))
	s.After = g.calls(def, compiled.Paths(), after)
	s.Graph, err = def.MarshalJSON()
	return s, err
}

func handBuiltRig() *graph.Rig {
	return &graph.Rig{
		Clips: []graph.Clip{
			{Name: "Ahead", Duration: 1, Stride: graph.Stride{To: [2]float64{0, 2}}},
			{Name: "Aside", Duration: 1.7, Stride: graph.Stride{From: [2]float64{1, 1}, To: [2]float64{7, 1}}},
			{Name: "Corner", Duration: 2.5, Stride: graph.Stride{To: [2]float64{1, 1}, Turn: math.Pi / 2}},
			{Name: "Short", Duration: 0.4}, {Name: "Still"},
		},
		Joints: []graph.Joint{{Name: "Hips", Parent: -1}, {Name: "Spine"}, {Name: "Head", Parent: 1}, {Name: "Leg"}},
	}
}

func (g *generator) calls(def *graph.Definition, paths []string, steps int) (calls []Call) {
	for range steps {
		for range pick(g, 0, 1, 1, 2) {
			calls = append(calls, g.call(def, paths))
		}
		dt := pick(g, 0, 1.0/60, 0.1, 0.1, 0.25, g.number(0, 0.5), g.number(0, 0.5), g.number(0, 2))
		switch layer := g.IntN(len(def.Layers)); g.IntN(150) {
		case 0:
			dt = 30
		case 1: // fills the layer
			for i := 0; i < 9 && len(def.Layers[layer].States) > 0; i++ {
				calls = append(calls, g.goTo(def, layer, 2), Call{Method: "Step", X: 0.1})
			}
		}
		calls = append(calls, Call{Method: "Step", X: dt})
	}
	return calls
}

func (g *generator) goTo(def *graph.Definition, layer int, fade float64) Call {
	return Call{Method: "GoTo", Layer: layer, Name: pick(g, def.Layers[layer].States...).Name, X: fade, Y: pick(g, 0, 0, 0.5)}
}

func (g *generator) call(def *graph.Definition, paths []string) Call {
	layer := g.IntN(len(def.Layers))
	l := &def.Layers[layer]
	switch n := g.IntN(40); {
	case n < 8:
		return g.codeCall()
	case n < 10:
		return Call{Method: "SetLayerWeight", Layer: layer, X: pick(g, 0, 1, g.number(0, 1)), Y: pick(g, 0, g.number(0, 2))}
	case n < 14 && l.Space != nil && l.Space.Parameters == nil:
		return Call{Method: "SetInput", Layer: layer, X: g.number(-2, 2), Y: g.number(-2, 2)}
	case n < 13 && len(l.States) > 0:
		return g.goTo(def, layer, pick(g, 0, g.number(0, 2)))
	case n == 14 && !g.stops: // the first release cannot seek at speed 0
		return Call{Method: "Seek", Layer: layer, X: g.number(0, 3)}
	case n == 15:
		return Call{Method: "Rebind", Name: pick(g, paths...), Clip: pick(g, g.clips...)}
	case n == 16:
		return pick(g, Call{Method: "SetSpeed", X: g.number(0.25, 2)}, Call{Method: "SetPaused", X: 1}, Call{Method: "Reset"})
	case n < 20:
		return Call{Method: "SetPaused"}
	case n < 22:
		return Call{Method: "PulseTrigger", Name: "go"}
	case n < 28:
		return Call{Method: "Set", Name: pick(g, "a", "b", "go"), X: float64(g.IntN(2))}
	case n < 31:
		return Call{Method: "Set", Name: "n", X: float64(g.IntN(4))}
	}
	return Call{Method: "Set", Name: pick(g, "x", "y"), X: g.number(-2.5, 2.5)}
}

func (g *generator) codeCall() Call {
	// With few clips and one joint, a character never holds more states than it can.
	clips := g.clips[:min(len(g.clips), 7)]
	c := Call{
		Method: pick(g, "SetState", "SetState", "SetState", "FadeToState", "FadeToState", "BlendAlong", "SetBaseClip", "ClearBaseClip"),
		Clip:   pick(g, clips...), X: pick(g, 0, 1, g.number(0, 1.5)), Y: pick(g, 0, g.number(0, 1.5), g.number(0, 1.5)),
		Options: &graph.StateOptions{
			Joint: pick(g, "", "", g.joints[len(g.rig.Joints)%2]), Start: pick(g, nil, nil, nil, new(g.number(0, 1))),
			Once: g.oneIn(4), Sync: g.oneIn(3), RootMotion: g.rootMotion(),
		},
	}
	if c.Method == "BlendAlong" {
		c.SecondClip = pick(g, clips...)
	}
	return c
}
