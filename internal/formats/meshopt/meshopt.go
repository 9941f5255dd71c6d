// Package meshopt decodes the buffer views of EXT_meshopt_compression and KHR_meshopt_compression.
package meshopt

import (
	"errors"
	"fmt"
)

var (
	errShort    = errors.New("the meshopt stream ends early")
	errLeftOver = errors.New("the meshopt stream has bytes left over after its last element")
)

// Decode returns count elements of stride bytes each. Mode and filter are spelt as in glTF.
//
// A count that src cannot hold is refused before anything is allocated. A valid stream can still
// grow 1024-fold, so the caller should cap count times stride as well.
func Decode(src []byte, count, stride int, mode, filter string) ([]byte, error) {
	if count < 0 {
		return nil, fmt.Errorf("meshopt count %d is negative", count)
	}
	if len(src) == 0 {
		return nil, errShort
	}
	switch mode {
	case "ATTRIBUTES":
		return decodeFiltered(src, count, stride, filter)
	case "TRIANGLES", "INDICES":
		if stride != 2 && stride != 4 {
			return nil, fmt.Errorf("meshopt mode %s needs a byteStride of 2 or 4, not %d", mode, stride)
		}
		if filter != "" && filter != "NONE" {
			return nil, fmt.Errorf("meshopt mode %s takes no filter, but has %q", mode, filter)
		}
		if mode == "TRIANGLES" {
			return decodeTriangles(src, count, stride)
		}
		return decodeIndices(src, count, stride)
	}
	return nil, fmt.Errorf("meshopt mode %q is not ATTRIBUTES, TRIANGLES or INDICES", mode)
}

func decodeFiltered(src []byte, count, stride int, filter string) ([]byte, error) {
	if stride < 4 || stride > maxStride || stride%4 != 0 {
		return nil, fmt.Errorf("meshopt mode ATTRIBUTES needs a byteStride that is a multiple of 4 up to %d, not %d", maxStride, stride)
	}
	unfilter, err := findFilter(filter, stride)
	if err != nil {
		return nil, err
	}
	out, err := decodeAttributes(src, count, stride)
	if err != nil {
		return nil, err
	}
	unfilter(out, stride)
	return out, nil
}

func headerError(mode string, header byte) error {
	return fmt.Errorf("the stream starts with %#02x, which is no known version of meshopt mode %s", header, mode)
}

func countError(count int, src []byte) error {
	return fmt.Errorf("a meshopt stream of %d bytes cannot hold %d elements", len(src), count)
}

func unzigzag(v uint32) uint32 { return v>>1 ^ -(v & 1) }
