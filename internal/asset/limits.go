package asset

import (
	"fmt"
	"math"
)

// The limits on a model's size. [Model.Validate] applies them, and a reader can apply them earlier,
// to refuse a file before it has unpacked it.
const (
	maxSceneVertices = 1 << 25 // counting a mesh once for each part that shows it
	maxTargets       = 1 << 14 // of one mesh: some drivers stop a shader's loop after 65,535 turns
	maxImageSide     = 16384

	// MaxDrawnProperties bounds what animated colours and visibilities add to each character's pose.
	MaxDrawnProperties = 1024

	// MaxClips is the most clips that a model may have, so that each has a graph.ClipID.
	MaxClips = math.MaxUint16
)

// CheckSceneVertices refuses too many vertices in all parts together.
func CheckSceneVertices(count int64) error {
	if count > maxSceneVertices {
		return fmt.Errorf("the scene passes the limit of %d vertices", maxSceneVertices)
	}
	return nil
}

// CheckTargetCount refuses too many morph targets in one mesh.
func CheckTargetCount(count int) error {
	if count > maxTargets {
		return fmt.Errorf("it has %d morph targets, past the limit of %d", count, maxTargets)
	}
	return nil
}

// CheckClipCount refuses too many clips in one file.
func CheckClipCount(count int) error {
	if count > MaxClips {
		return fmt.Errorf("the file has %d animations, past the limit of %d", count, MaxClips)
	}
	return nil
}

// CheckImageSize refuses an image that is too wide or too high.
func CheckImageSize(width, height int) error {
	if width > maxImageSide || height > maxImageSide {
		return fmt.Errorf("it is %d by %d pixels: scale it down to %d a side", width, height, maxImageSide)
	}
	return nil
}
