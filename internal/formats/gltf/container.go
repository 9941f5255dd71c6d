package gltf

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/throng/throng/internal/textfile"
)

const (
	glbHeaderSize   = 12
	chunkHeaderSize = 8
)

var errVersion1 = errors.New("this is glTF 1.0: export it again as glTF 2.0, or upgrade it with gltf-pipeline")

// parse tells a .glb from a .gltf by its content, and returns its document and its binary chunk.
func parse(data []byte) (doc *document, bin []byte, err error) {
	if bytes.HasPrefix(data, []byte("glTF")) {
		if data, bin, err = splitGLB(data); err != nil {
			return nil, nil, err
		}
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, nil, fmt.Errorf("reading the JSON text: %w", err)
	}
	text = bytes.TrimRight(text, "\x00") // some exporters pad the chunk with zeros
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, nil, fmt.Errorf("the file holds no JSON object: its text begins %.16q", text)
	}
	doc, err = parseJSON(text)
	return doc, bin, err
}

func splitGLB(data []byte) (text, bin []byte, err error) {
	if len(data) < glbHeaderSize {
		return nil, nil, errors.New("the file is truncated inside its header")
	}
	version, length := binary.LittleEndian.Uint32(data[4:]), binary.LittleEndian.Uint32(data[8:])
	switch {
	case version == 1:
		return nil, nil, errVersion1
	case version != 2:
		return nil, nil, fmt.Errorf("the .glb container has version %d, not 2", version)
	case int64(length) > int64(len(data)):
		return nil, nil, fmt.Errorf("the file is truncated: it has %d of its %d bytes", len(data), length)
	}
	for rest := data[glbHeaderSize:max(length, glbHeaderSize)]; len(rest) >= chunkHeaderSize; {
		size, kind := binary.LittleEndian.Uint32(rest), string(rest[4:chunkHeaderSize])
		rest = rest[chunkHeaderSize:]
		if int64(size) > int64(len(rest)) {
			return nil, nil, fmt.Errorf("chunk %q is truncated: it has %d of its %d bytes", kind, len(rest), size)
		}
		switch {
		case kind == "JSON" && text == nil:
			text = rest[:size]
		case kind == "BIN\x00" && bin == nil:
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the .glb container has no JSON chunk")
	}
	return text, bin, nil
}

func parseJSON(data []byte) (*document, error) {
	text, err := checkSyntax(data)
	if err != nil {
		return nil, err
	}
	// The version comes first, since another's lists have other shapes.
	doc, head := &document{text: text, binder: newBinder(len(data))}, new(header)
	if err := cmp.Or(doc.binder.bind(text, head), head.checkVersion()); err != nil {
		return nil, err
	}
	return doc, doc.binder.bind(text, doc)
}

func (h *header) checkVersion() error {
	major, _, _ := strings.Cut(h.Asset.Version, ".")
	switch least := h.Asset.MinVersion; {
	case major == "":
		return errors.New("this JSON is not glTF: it has no asset.version")
	case major == "1":
		return errVersion1
	case major != "2":
		return fmt.Errorf("this is glTF %.16q: export it as glTF 2.0", h.Asset.Version)
	case least != "" && least != "2.0":
		return fmt.Errorf("the file needs glTF %.16q: export it as glTF 2.0", least)
	}
	return nil
}
