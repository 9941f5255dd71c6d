// Package gltf reads glTF 2.0 files, binary or JSON.
//
// It reads only what one scene and the clips use, and trusts none of it: references are
// followed through lookup, bytes are reached through view, and memory is claimed from the load.
// It applies some of package asset's checks as it goes, so that an error can name the place in the file.
package gltf

import (
	"fmt"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats/reading"
)

// Read fills a load's model from a file. An error is one line that names the place in the file.
func Read(data []byte, load *reading.Load) error {
	load.Report("JSON", 0, 1)
	doc, bin, err := parse(data)
	if err != nil {
		return err
	}
	// Nearly every accessor is remembered, and a map that grows as it goes costs time.
	memos := make(map[memoKey]any, min(len(doc.Accessors), 1<<16))
	r := &reader{Load: load, doc: doc, bin: bin, memos: memos, properties: map[string]int{}, top: asset.None}
	for _, step := range []func() error{
		r.checkExtensions, r.bindVRM, r.readJoints, r.readVariantNames, r.readParts, r.readLights,
		r.readClips, r.animateMaterials, r.readVisibility, r.readHumanoid, r.readExpressions,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// A reader holds the state of one Read.
type reader struct {
	*reading.Load
	doc   *document
	bin   []byte
	memos map[memoKey]any

	nodes       []placedNode   // one for each of doc.Nodes
	properties  map[string]int // by pointer
	materials   []usedMaterial // those of the file that the scene uses
	dracoFailed bool
	top         int // the joint that the file's root nodes hang from, or None
	vrm0        vrm0
	vrm1        vrm1
}

type memoKey struct {
	kind string
	id   any
}

// once makes a thing on first use and shares it afterwards, so that many references cost as one.
func once[T any](r *reader, kind string, id any, create func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	key := memoKey{kind, id}
	made, ok := r.memos[key].(result)
	if !ok {
		made.value, made.err = create()
		r.memos[key] = made
	}
	return made.value, made.err
}

// at puts a place in front of an error, if there is one.
func at[I ~int](list string, index I, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s[%d]: %w", list, index, err)
}
