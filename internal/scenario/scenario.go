// Package scenario plays scripted calls on a graph and records what comes out, so that two releases of
// Throng can be compared.
//
// tools/replay builds this package against earlier commits, so it may use only the first release's API.
package scenario

import (
	"encoding/json"
	"fmt"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

// A Scenario is one character's life: a graph, a model, and the calls that a game makes.
type Scenario struct {
	Seed      uint64
	Graph     json.RawMessage
	Rig       *graph.Rig `json:",omitempty"` // nil is the built-in character's
	Hats      int        `json:",omitempty"` // meshes added to the built-in character, each with a joint of its own
	Unsteady  bool       `json:",omitempty"` // it plays clips whose hips do not travel at a constant speed
	Character graph.CharacterOptions
	Before    []Call `json:",omitempty"` // the calls that lead to State
	State     []byte `json:",omitempty"` // saved after them
	After     []Call
}

// A Call is one method of [graph.Animator], with the arguments that it needs.
type Call struct {
	Method     string
	Layer      int                 `json:",omitempty"`
	Name       string              `json:",omitempty"`
	Clip       graph.ClipID        `json:",omitempty"`
	SecondClip graph.ClipID        `json:",omitempty"`
	X, Y       float64             `json:",omitempty"`
	Options    *graph.StateOptions `json:",omitempty"`
}

// A Player is a scenario's character.
type Player struct {
	*graph.Animator
	Character graph.Character
	unsteady  bool
}

// Start returns the scenario's character, before any call.
func (s *Scenario) Start() (*Player, error) {
	def, err := graph.Decode(s.Graph)
	if err != nil {
		return nil, err
	}
	compiled, err := graph.Compile(def)
	if err != nil {
		return nil, err
	}
	rig, err := s.rig()
	if err != nil {
		return nil, err
	}
	p := &Player{unsteady: s.Unsteady}
	if p.Animator, err = graph.NewAnimator(compiled, rig, graph.Options{MachineEvents: true}); err != nil {
		return nil, err
	}
	p.Character, err = p.Add(s.Character)
	return p, err
}

func (s *Scenario) rig() (graph.Rig, error) {
	if s.Rig != nil {
		return *s.Rig, nil
	}
	model, err := scene.Decode(assets.Figure(), scene.LoadOptions{})
	for i := 0; err == nil && i < s.Hats; i++ {
		var hat *scene.Model
		if hat, err = scene.Decode(fmt.Appendf(nil, hatFile, i), scene.LoadOptions{}); err == nil {
			model, err = model.WithMeshes(hat)
		}
	}
	if err != nil {
		return graph.Rig{}, err
	}
	return model.Rig(), nil
}

// hatFile is one triangle on a new joint under the head.
const hatFile = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
"nodes": [{"name": "Head", "children": [1]}, {"name": "Hat%d", "mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
"bufferViews": [{"buffer": 0, "byteLength": 36}],
"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}`

// Save returns the character's saved state.
func (p *Player) Save() ([]byte, error) {
	var snapshot graph.Snapshot
	if err := p.Snapshot(p.Character, &snapshot); err != nil {
		return nil, err
	}
	return snapshot.MarshalBinary()
}

// Load restores saved state.
func (p *Player) Load(state []byte) error {
	var snapshot graph.Snapshot
	if err := snapshot.UnmarshalBinary(state); err != nil {
		return err
	}
	return p.Restore(p.Character, &snapshot)
}

func (p *Player) call(call Call) error {
	c := p.Character
	switch call.Method {
	case "Step":
		return p.Step(call.X)
	case "Set":
		return p.Set(c, call.Name, call.X)
	case "PulseTrigger":
		id, err := p.Graph().FindTrigger(call.Name)
		if err != nil {
			return err
		}
		return p.PulseTrigger(c, id)
	case "SetInput":
		return p.SetInput(c, call.Layer, float32(call.X), float32(call.Y))
	case "GoTo":
		return p.GoTo(c, call.Layer, call.Name, call.X, call.Y)
	case "Seek":
		return p.Seek(c, call.Layer, call.X)
	case "SetLayerWeight":
		return p.SetLayerWeight(c, call.Layer, float32(call.X), call.Y)
	case "SetSpeed":
		return p.SetSpeed(c, float32(call.X))
	case "SetPaused":
		return p.SetPaused(c, call.X != 0)
	case "Reset":
		return p.Reset(c)
	case "Rebind":
		return p.Rebind(c, call.Name, call.Clip)
	case "SetState":
		return p.SetState(c, call.Clip, float32(call.X), call.Y, *call.Options)
	case "FadeToState":
		return p.FadeToState(c, call.Clip, call.Y, *call.Options)
	case "BlendAlong":
		axis := []graph.AxisClip{{Clip: call.Clip}, {Clip: call.SecondClip, At: 1}}
		return p.BlendAlong(c, axis, float32(call.X), call.Y, *call.Options)
	case "SetBaseClip":
		return p.SetBaseClip(c, call.Clip, call.Options.RootMotion)
	case "ClearBaseClip":
		return p.ClearBaseClip(c)
	}
	return fmt.Errorf("unknown method %q", call.Method)
}
