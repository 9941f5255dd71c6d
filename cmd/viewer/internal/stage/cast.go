// Package stage turns the viewer's files and flags into a crowd in a scene.
package stage

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

// BlendParameter is the input of the tree that [Source.Blend] makes.
const BlendParameter = "speed"

// A Source names a model and what it plays: at most one of Graph, Play and Blend.
type Source struct {
	Model    string   // empty for the built-in character
	Clips    []string // files to borrow clips from
	Graph    string
	Play     string
	Blend    []string
	Settings []Setting
	Threads  int
	// Watch, unless nil, is told when a file starts to load. It gives what to call on the way and at the end.
	Watch func(path string) (report func(scene.Progress), end func())
}

// A Setting gives a parameter a float64 or a bool.
type Setting struct {
	Name  string
	Value any
}

// UnmarshalText reads NAME=VALUE.
func (s *Setting) UnmarshalText(text []byte) error {
	at := strings.LastIndexByte(string(text), '=')
	if at <= 0 {
		return fmt.Errorf("write NAME=VALUE, as in speed=1.5, not %q", text)
	}
	s.Name = strings.TrimSpace(string(text[:at]))
	value := strings.ToLower(strings.TrimSpace(string(text[at+1:])))
	if value == "true" || value == "false" {
		s.Value = value == "true"
		return nil
	}
	number, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return fmt.Errorf("the value in %q must be true, false or a number such as 1.5", text)
	}
	s.Value = number
	return nil
}

// A Control says who sets a crowd's parameters.
type Control int

const (
	// BySource applies the source's settings. With none, a blend's speeds are spread over the crowd, and
	// the built-in crowd acts on its own.
	BySource Control = iota
	// ByUser leaves the parameters at their initial values, for the user of the window to set.
	ByUser
)

// A Cast is a loaded [Source]. Its graph fits its model, and its settings its graph.
type Cast struct {
	Source   Source
	Model    *scene.Model
	Graph    *graph.Graph
	Options  graph.Options
	Control  Control
	Warnings []string
}

func (src Source) load(path string) (*scene.Model, error) {
	if src.Watch == nil {
		return scene.Load(path, scene.LoadOptions{})
	}
	report, end := src.Watch(path)
	defer end()
	return scene.Load(path, scene.LoadOptions{Progress: report})
}

// LoadModel loads the model and its borrowed clips, and no graph.
func LoadModel(src Source) (*Cast, error) {
	c := &Cast{Source: src, Options: graph.Options{Threads: src.Threads}}
	var err error
	if src.Model == "" {
		c.Model, err = scene.Decode(assets.Figure(), scene.LoadOptions{Name: "figure.glb"})
	} else {
		c.Model, err = src.load(src.Model)
	}
	if err != nil {
		return nil, err
	}
	for _, path := range src.Clips {
		lender, err := src.load(path)
		if err != nil {
			return nil, err
		}
		if c.Model, err = c.Model.WithClips(lender); err != nil {
			return nil, err
		}
	}
	for _, warning := range c.Model.Warnings() {
		c.Warnings = append(c.Warnings, c.Model.Name()+": "+warning)
	}
	return c, nil
}

// Load loads all of a source.
func Load(src Source) (*Cast, error) {
	c, err := LoadModel(src)
	if err != nil {
		return nil, err
	}
	return c, c.Compile()
}

// Compile finishes a cast from [LoadModel].
func (c *Cast) Compile() error {
	def, err := c.Definition()
	if err != nil {
		return err
	}
	if c.Graph, err = graph.Compile(def); err != nil {
		return fmt.Errorf("%s: %w", c.GraphName(), err)
	}
	for _, warning := range c.Graph.Warnings() {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s: %s", c.GraphName(), warning))
	}
	_, _, err = c.Solo()
	return err
}

// GraphName is what messages call the graph.
func (c *Cast) GraphName() string {
	switch {
	case c.Source.Graph != "":
		return c.Source.Graph
	case len(c.Source.Blend) > 0:
		return "--blend"
	}
	return "the built-in graph"
}

// usesBuiltInGraph tells whether nothing was asked for but the built-in character as it comes.
func (c *Cast) usesBuiltInGraph() bool {
	src := c.Source
	return src.Model == "" && src.Graph == "" && src.Play == "" && len(src.Blend) == 0
}

// Definition returns the graph that the source asks for, and binds its clips in c.Options.
func (c *Cast) Definition() (*graph.Definition, error) {
	switch src := c.Source; {
	case src.Graph != "":
		return graph.Load(src.Graph)
	case src.Play != "":
		return c.bind(graph.Play(src.Play), func(int) string { return "Play" }, src.Play)
	case len(src.Blend) > 0:
		path := func(i int) string { return "Blend." + strconv.Itoa(i) }
		return c.bind(graph.Blend(BlendParameter, src.Blend...), path, src.Blend...)
	case c.usesBuiltInGraph():
		text, err := assets.Graph("figure")
		if err != nil {
			return nil, err
		}
		return graph.Decode(text)
	case len(c.Model.Rig().Clips) > 0:
		c.Options.Bindings = map[string]graph.ClipID{"Play": 0}
		return graph.Play("the first clip"), nil
	}
	return &graph.Definition{}, nil
}

// bind goes by path, since a clip's name may be empty or repeated.
func (c *Cast) bind(def *graph.Definition, path func(int) string, clips ...string) (*graph.Definition, error) {
	c.Options.Bindings = map[string]graph.ClipID{}
	for i, name := range clips {
		clip, err := c.Model.FindClip(name)
		if err != nil {
			// As in --blend "Idle, Walk".
			if clip, err = c.Model.FindClip(strings.TrimSpace(name)); err != nil {
				return nil, err
			}
		}
		c.Options.Bindings[path(i)] = clip
	}
	// The built-in clips travel, and would snap back each cycle. A user's show as they were made.
	if c.Source.Model == "" {
		def.Layers[0].States[0].RootMotion = graph.InPlace
	}
	return def, nil
}

// Solo returns an animator of one character, with the settings applied.
func (c *Cast) Solo() (*graph.Animator, graph.Character, error) {
	animator, err := graph.NewAnimator(c.Graph, c.Model.Rig(), c.Options)
	if err != nil {
		return nil, graph.Character{}, fmt.Errorf("%s on %s: %w", c.GraphName(), c.Model.Name(), err)
	}
	character, err := animator.Add(graph.CharacterOptions{})
	if err == nil {
		err = c.apply(animator, character)
	}
	return animator, character, err
}

func (c *Cast) apply(animator *graph.Animator, character graph.Character) error {
	if c.Control == ByUser {
		return nil
	}
	for _, s := range c.Source.Settings {
		err := animator.Set(character, s.Name, s.Value)
		if err != nil && len(c.Graph.Parameters()) == 0 {
			return fmt.Errorf("--set: %w: what plays has no parameters; --blend or --graph gives it some", err)
		}
		if err != nil {
			return fmt.Errorf("--set: %w", err)
		}
	}
	return nil
}
