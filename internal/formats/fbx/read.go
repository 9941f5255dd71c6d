// Package fbx reads FBX 7 files, binary and ASCII.
//
// A file is a tree of records. Those under Objects are the nodes, geometry, materials and curves, and
// those under Connections join them into a graph. The reader parses the tree, links the graph, and
// then turns it into a model that is right-handed, has +Y up and is in metres.
package fbx

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/formats/reading"
)

const (
	oldestVersion    = 7000
	lastOldVersion   = 6100
	lastInlineShapes = 7100 // up to here, a geometry may hold its own blend shapes
)

// A reader is the state of reading one file.
type reader struct {
	*reading.Load
	document

	objects  []*object // in the file's order
	settings settings
	nodes    []*node // parents first
	takes    []*take

	curves    map[*object]*curve
	shared    map[instance]*builtMesh
	materials map[*object]*material // nil is the default material
	images    map[imageSource]int

	restMatrices []mgl64.Mat4 // of the first joints, as far as they were needed
	inflater     io.ReadCloser
	earTests     int
}

// Read fills the load's model from an FBX file.
func Read(data []byte, load *reading.Load) error {
	r := &reader{
		Load: load, curves: map[*object]*curve{}, shared: map[instance]*builtMesh{},
		materials: map[*object]*material{}, images: map[imageSource]int{},
	}
	parse := parseText
	if bytes.HasPrefix(data, []byte(BinarySignature)) {
		parse = parseBinary
	}
	var err error
	if r.document, err = parse(data, load); err != nil {
		return err
	}
	if r.root.child("Objects") == nil {
		return errors.New("it has no Objects, so it is cut short or is not an FBX file: export it again")
	}
	for _, step := range []func() error{
		r.readObjects, r.readSettings, r.readNodes, r.readPictures, r.readTakes, r.addJoints, r.addParts, r.addClips,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func checkVersion(version int) error {
	if version < oldestVersion {
		return fmt.Errorf("this is FBX %d.%d (version %d), and only 7.0 and later are read: "+
			"export it again as FBX 2011 or later, or convert it with Autodesk's FBX Converter", version/1000, version/100%10, version)
	}
	return nil
}

// isFromBlender tells whether Blender wrote the file, which gives a few fields meanings of its own.
func (r *reader) isFromBlender() bool { return strings.HasPrefix(r.settings.creator, "Blender") }

// damaged makes the error for content that breaks the format's rules.
func damaged(format string, args ...any) error {
	return fmt.Errorf(format+": the file is damaged, so export or download it again", args...)
}
