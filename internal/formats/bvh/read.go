// Package bvh reads Biovision Hierarchy files: a skeleton, and one clip of motion capture.
//
// The format has no standard beyond what programs write, so keywords may be in any letter case and
// white space is free. Units and axes are kept as they are, since the file does not state them.
package bvh

import (
	"fmt"

	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/textfile"
)

// These limits are BVH's own. Those of all formats are in packages asset and reading.
const (
	maxJoints    = 10_000 // End Sites included
	maxDepth     = 1_000
	maxNameBytes = 1_000
	maxFrames    = 1_000_000 // over two hours at 120 Hz
	maxNumbers   = 1 << 26   // in all frames together
	maxFrameTime = 3_600     // seconds
)

// Read fills a load's model from a file. An error is one line that names the line in the file.
func Read(data []byte, load *reading.Load) error {
	load.Report("the skeleton", 0, 1)
	text, err := textfile.Decode(data)
	if err != nil {
		return fmt.Errorf("reading the file's text: %w", err)
	}
	r := &reader{Load: load, words: scanner{text: text}}
	if err := r.readHierarchy(); err != nil {
		return err
	}
	return r.readMotion()
}

// A reader holds the state of one Read.
type reader struct {
	*reading.Load
	words scanner
	moved []movedJoint // in the order of their numbers in a frame
	width int          // how many numbers a frame has
}
