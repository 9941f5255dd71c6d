package picture

import (
	"fmt"
	"image"
	"path/filepath"
	"regexp"
	"strings"
)

// A Film takes frames in order.
type Film interface {
	// Add may keep the frame.
	Add(frame *image.RGBA) error
	// Finish saves whatever Add has not.
	Finish() error
}

// NewStill returns a film whose one frame is saved as a PNG.
func NewStill(name string) (Film, error) {
	file, err := Prepare(name)
	return still{file}, err
}

type still struct{ file File }

func (s still) Add(frame *image.RGBA) error { return s.file.SavePNG(frame) }
func (still) Finish() error                 { return nil }

// NewSequence returns a film saved as PNGs numbered from 0. The number takes the place of
// %d or %04d in the file's name, or else goes before its extension.
func NewSequence(name string, frames int) (Film, error) {
	s := &sequence{name: name}
	for i := range frames {
		if _, err := Prepare(Numbered(name, i)); err != nil {
			return nil, err
		}
	}
	return s, nil
}

type sequence struct {
	name  string
	saved int
}

func (s *sequence) Add(frame *image.RGBA) error {
	file, err := Prepare(Numbered(s.name, s.saved))
	if err != nil {
		return err
	}
	s.saved++
	return file.SavePNG(frame)
}

func (*sequence) Finish() error { return nil }

var numberVerb = regexp.MustCompile(`%(0\d)?d`)

// Numbered returns the name of one frame of a sequence.
func Numbered(name string, frame int) string {
	folder, file := filepath.Split(name)
	if !numberVerb.MatchString(file) {
		ext := filepath.Ext(file)
		file = strings.TrimSuffix(file, ext) + "-%04d" + ext
	}
	return folder + numberVerb.ReplaceAllStringFunc(file, func(verb string) string { return fmt.Sprintf(verb, frame) })
}
