// Package formats turns a model file into a checked [asset.Model], with the reader that its content calls for.
//
// To add a format, write a package beside gltf whose Read fills the model of a [reading.Load], and
// add a line to the list in [formats].
package formats

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats/bvh"
	"github.com/throng/throng/internal/formats/fbx"
	"github.com/throng/throng/internal/formats/gltf"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/textfile"
)

// A format is a kind of file that is known by how it begins.
type format struct {
	signatures []string // what may come first, after any byte-order mark and white space
	extensions string   // what messages call it; empty when it is only known in order to be refused
	read       func(data []byte, load *reading.Load) error
}

// formats lists what is read, and then what users often try to open by mistake. The first match counts.
func formats() []format {
	return []format{
		{[]string{"glTF", "{"}, ".glb, .gltf", gltf.Read},
		{[]string{"HIERARCHY", "Hierarchy", "hierarchy"}, ".bvh", bvh.Read},
		{[]string{fbx.BinarySignature, ";", "FBXHeaderExtension"}, ".fbx", fbx.Read},
		refused("this is a Blender file: export it as glTF 2.0 first", "BLENDER"),
		refused("this is a zip archive: unpack it and open the .glb or .gltf inside", "PK\x03\x04"),
		refused(reading.LFSPointerAdvice, reading.LFSPointerSignature),
	}
}

func refused(advice string, signatures ...string) format {
	return format{signatures: signatures, read: func([]byte, *reading.Load) error { return errors.New(advice) }}
}

// Read decodes a file. The model keeps no reference to data, and has no name yet.
// An error is one line that names the place in the file, or else the place in the model.
func Read(data []byte, opts reading.Options) (*asset.Model, error) {
	format, err := identify(data)
	if err != nil {
		return nil, err
	}
	load := reading.NewLoad(len(data), opts)
	if err := format.read(data, load); err != nil {
		return nil, err
	}
	return load.Finish()
}

func identify(data []byte) (format, error) {
	head, err := firstText(data)
	if err != nil {
		return format{}, fmt.Errorf("reading the file's text: %w", err)
	}
	if len(head) == 0 || len(bytes.TrimRight(data, "\x00")) == 0 {
		return format{}, errors.New("the file is empty")
	}
	var readable []string
	for _, f := range formats() {
		if slices.ContainsFunc(f.signatures, func(signature string) bool { return bytes.HasPrefix(head, []byte(signature)) }) {
			return f, nil
		}
		if f.extensions != "" {
			readable = append(readable, f.extensions)
		}
	}
	last := len(readable) - 1
	return format{}, fmt.Errorf("this is not a %s or %s file: it begins %.16q", strings.Join(readable[:last], ", "), readable[last], head)
}

// firstText returns enough of a file to hold any signature, as UTF-8 and without the white space
// before it. It decodes no more of the file than that takes.
func firstText(data []byte) ([]byte, error) {
	const enough = 64
	for size := 4 * enough; ; size *= 2 {
		text, err := textfile.Decode(data[:min(size, len(data))])
		if text = bytes.TrimLeft(text, " \t\r\n"); err != nil || len(text) >= enough || size >= len(data) {
			return text, err
		}
	}
}
