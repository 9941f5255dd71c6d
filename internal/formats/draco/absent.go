//go:build !draco || !cgo

package draco

import "errors"

// Decode reports that this build cannot decode Draco.
func Decode([]byte, int, int) (*Mesh, error) {
	return nil, errors.New("the mesh is compressed with Draco, which this build lacks: " +
		"install libdraco-dev and build with cgo and -tags draco, or export the model without Draco")
}
