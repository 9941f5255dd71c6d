// Package studio is what the window shows and edits: a model, a graph and the crowd that plays
// them. It needs no window and no GPU.
package studio

import (
	"cmp"
	"errors"
	"math"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

// A Studio either previews the last good version of its document, or plays one clip.
type Studio struct {
	Doc   *editor.Document
	Rig   graph.Rig
	Stage *stage.Stage // replaced whenever what plays changes
	// Faults and Warnings are those of the document as it is now.
	Faults, Warnings []graph.Fault

	Selected int // the character that the panels follow
	Paused   bool
	Speed    float64

	cast       stage.Cast // with the last good graph
	checked    int        // the document's meaning that Faults are for
	previewing bool
	clip       graph.ClipID
}

// New starts a crowd of count from a loaded cast.
func New(cast *stage.Cast, count int) (*Studio, error) {
	s := &Studio{cast: *cast, Rig: cast.Model.Rig(), Speed: 1, previewing: true}
	def, err := s.cast.Definition()
	if err != nil {
		return nil, err
	}
	if s.Doc, err = editor.New(def, cast.Source.Graph); err != nil {
		return nil, err
	}
	s.Faults, s.Warnings = graph.Check(def, s.Rig, s.cast.Options)
	return s, s.restage(count)
}

// Model returns the model that shows.
func (s *Studio) Model() *scene.Model { return s.cast.Model }

// Character returns the selected character.
func (s *Studio) Character() graph.Character { return s.Stage.Characters[s.Selected] }

// Previewing tells whether the crowd runs the graph, and not a clip.
func (s *Studio) Previewing() bool { return s.previewing }

// Live tells whether the crowd runs the document just as it is now, so that its indices hold for both.
func (s *Studio) Live() bool {
	return s.previewing && len(s.Faults) == 0 && s.checked == s.Doc.Meaning()
}

// Clip is the clip that plays outside the preview.
func (s *Studio) Clip() graph.ClipID { return s.clip }

// ClipName returns a name by which a graph finds a clip: with its file, where the name alone would not do.
func (s *Studio) ClipName(id graph.ClipID) string {
	clip := s.Rig.Clips[id]
	if found, err := s.Rig.FindClip(clip.Name); clip.File != "" && (err != nil || found != id) {
		return clip.File + ":" + clip.Name
	}
	return clip.Name
}

// SetPreviewing starts the graph afresh, or leaves it and all that was set while it ran.
func (s *Studio) SetPreviewing(on bool) error {
	s.previewing = on
	return s.restage(len(s.Stage.Characters))
}

// PlayClip leaves the preview and plays one clip.
func (s *Studio) PlayClip(clip graph.ClipID) error {
	s.clip = clip
	return s.SetPreviewing(false)
}

// Set sets a parameter of the running graph, for everyone. It is no edit of the document.
func (s *Studio) Set(name string, value any) error {
	for _, c := range s.Stage.Characters {
		if err := s.Stage.Crowd.Set(c, name, value); err != nil {
			return err
		}
	}
	return nil
}

// Update applies the document's edits to the crowd, and moves it on by dt seconds unless paused.
func (s *Studio) Update(dt float64) error {
	if err := s.followDocument(); err != nil {
		return err
	}
	if s.Paused {
		dt = 0
	}
	return s.Stage.Advance(dt * s.Speed)
}

func (s *Studio) followDocument() (err error) {
	if s.checked == s.Doc.Meaning() {
		return nil
	}
	s.checked = s.Doc.Meaning()
	if s.Faults, s.Warnings = graph.Check(s.Doc.Graph(), s.Rig, s.cast.Options); len(s.Faults) > 0 {
		return nil
	}
	if s.cast.Graph, err = graph.Compile(s.Doc.Graph()); err != nil || !s.previewing {
		return err
	}
	old := s.Stage
	if err := s.restage(len(old.Characters)); err != nil {
		return err
	}
	carryOver(old, s.Stage)
	return nil
}

func (s *Studio) restage(count int) error {
	cast := s.cast
	if !s.previewing {
		def := &graph.Definition{}
		if cast.Options.Bindings = nil; len(s.Rig.Clips) > 0 {
			def, cast.Options.Bindings = graph.Play("the clip"), map[string]graph.ClipID{"Play": s.clip}
		}
		var err error
		if cast.Graph, err = graph.Compile(def); err != nil {
			return err
		}
	}
	if s.Stage != nil {
		cast.Source.Settings, cast.Source.Blend, cast.Source.Play = nil, nil, "the document"
	}
	staged, err := stage.New(&cast, count)
	if err != nil {
		return err
	}
	if s.Stage != nil {
		staged.Scene.Camera, staged.Scene.Ground = s.Stage.Scene.Camera, s.Stage.Scene.Ground
	}
	s.Stage, s.Selected = staged, min(s.Selected, count-1)
	return nil
}

// carryOver keeps each character's parameters and states across an edit, where their names survive it.
func carryOver(from, to *stage.Stage) {
	parameters, layers := from.Crowd.Graph().Parameters(), from.Crowd.Graph().Layers()
	for i, old := range from.Characters[:min(len(from.Characters), len(to.Characters))] {
		c := to.Characters[i]
		for _, parameter := range parameters {
			if value, err := from.Crowd.Get(old, parameter.Name); err == nil && value != parameter.Value {
				_ = to.Crowd.Set(c, parameter.Name, value) // it may have gone, or changed its type
			}
		}
		for layer, name := range layers {
			status, err := from.Crowd.Status(old, layer)
			now, missing := to.Crowd.Graph().Layer(name)
			if errors.Join(err, missing) == nil {
				_ = to.Crowd.GoTo(c, now, cmp.Or(status.State, graph.Start), 0, status.Progress-math.Floor(status.Progress)) // so may the state
			}
		}
	}
}
