package gltf

import (
	"fmt"
	"math"
)

// A few bytes of glTF can ask for any amount of memory: an accessor needs no data, and anything
// can be used many times over. So what a file may unpack to grows with the bytes it really has.
const (
	// MaxFileSize is the most bytes that one file may have.
	MaxFileSize = math.MaxInt32

	freeBytes    = 128 << 20 // vertices and keys that any file may unpack to
	bytesPerByte = 64        // and this much more for each byte read

	freePixels    = 64 << 20 // four images of 4096 by 4096
	pixelsPerByte = 32
	maxImageSide  = 16384
	// Deflate shrinks by 1032 at best, and a pixel takes at least a bit.
	densestImage = 1032 * 8

	maxSceneVertices = 1 << 25 // counting a mesh once for each node that shows it
	maxWarnings      = 100
)

// spend claims memory for count things of the given size, before they are allocated.
func (r *reader) spend(count, size int) error {
	allowed := freeBytes + bytesPerByte*r.bytesRead
	if r.bytesSpent += int64(count) * int64(size); r.bytesSpent > allowed {
		return fmt.Errorf("the counts are far beyond the file's %d bytes: it may unpack to %d MiB at most",
			r.bytesRead, allowed>>20)
	}
	return nil
}

// spendPixels claims memory for an image that is encoded in size bytes.
func (r *reader) spendPixels(width, height, size int) error {
	if width > maxImageSide || height > maxImageSide {
		return fmt.Errorf("it is %d by %d pixels: scale it down to %d a side", width, height, maxImageSide)
	}
	pixels := int64(width) * int64(height)
	if pixels > densestImage*int64(size) {
		return fmt.Errorf("it claims %d by %d pixels, far beyond its %d bytes", width, height, size)
	}
	allowed := freePixels + pixelsPerByte*r.bytesRead
	if r.pixelsSpent += pixels; r.pixelsSpent > allowed {
		return fmt.Errorf("the images pass the %d megapixels allowed to a file of %d bytes: scale them down",
			allowed>>20, r.bytesRead)
	}
	return nil
}
