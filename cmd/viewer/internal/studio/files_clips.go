package studio

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

// followsFiles tells whether the document is the graph that names the model's files, if any does.
func (s *Studio) followsFiles() bool { return s.Doc.Path() == s.cast.Source.Named }

func sameFiles(a, b *graph.Definition) bool {
	return reflect.DeepEqual([]any{a.Model, a.ClipFiles, a.DerivedClips}, []any{b.Model, b.ClipFiles, b.DerivedClips})
}

// addClips binds or retargets the clips of each file that is not yet open, and selects the first that is new.
// With inGraph, the files join those that the graph names.
func (s *Studio) addClips(paths []string, inGraph bool) error {
	var notes []string
	if src := &s.cast.Source; len(paths) > 0 && s.cast.HasStandIn() && !src.ModelIsNamed {
		// New clips are for the character that shows, not for the skeleton that it stands in for.
		src.Model, src.Retarget, src.Loading = "", append([]string{src.Model}, src.Retarget...), graph.ModelFile{}
	}
	open := s.Files().Clips
	for _, path := range paths {
		if slices.ContainsFunc(open, func(other string) bool { return canonical(other) == canonical(path) }) {
			continue
		}
		lender, err := scene.Load(path, scene.LoadOptions{})
		if err != nil {
			return err
		}
		retarget, note := s.cast.Model.NeedsRetargeting(lender), "Bound the clips of %s by joint name"
		if retarget {
			note = "Retargeted the clips of %s, whose skeleton differs"
		}
		s.listClipFile(path, retarget, inGraph)
		open, notes = append(open, path), append(notes, fmt.Sprintf(note, lender.Name()))
	}
	if len(notes) == 0 {
		return nil
	}
	before := s.Rig.Clips
	if err := s.loadModel(); err != nil {
		return err
	}
	s.Added, s.clip = strings.Join(notes, ". "), firstNew(before, s.Rig.Clips)
	return nil
}

func (s *Studio) listClipFile(path string, retarget, inGraph bool) {
	src := &s.cast.Source
	// There is no relative path to another drive.
	relative, err := filepath.Rel(canonical(filepath.Dir(src.Named)), filepath.Join(canonical(filepath.Dir(path)), filepath.Base(path)))
	switch {
	case inGraph && err == nil:
		src.NamedAs = src.NamedAs.Clone()
		src.NamedAs.ClipFiles = append(src.NamedAs.ClipFiles, graph.ClipFile{File: filepath.ToSlash(relative), Retarget: retarget})
	case retarget:
		src.Retarget = append(slices.Clip(src.Retarget), path)
	default:
		src.Clips = append(slices.Clip(src.Clips), path)
	}
}

// firstNew finds the first clip that was added to a list.
func firstNew(before, after []graph.Clip) graph.ClipID {
	i := 0
	for i < min(len(before), len(after)-1) && after[i].Name == before[i].Name && after[i].File == before[i].File {
		i++
	}
	return graph.ClipID(i)
}
