package gltf

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
)

// A few bytes of glTF can ask for any amount of memory: an accessor needs no data, and anything
// can be used many times over. So what a file may unpack to grows with the bytes it really has.
const (
	// MaxFileSize is the most bytes that one file may have.
	MaxFileSize = math.MaxInt32

	freeBytes    = 128 << 20 // vertices and keys that any file may unpack to
	bytesPerByte = 64        // and this much more for each byte read

	freeObjects    = 300_000 // of JSON
	bytesPerObject = 24      // and one more for each of these: the tersest clips take as many

	freePixels    = 64 << 20 // four images of 4096 by 4096
	pixelsPerByte = 32
	maxImageSide  = 16384
	// Deflate shrinks by 1032 at best, and a pixel takes at least a bit.
	densestImage = 1032 * 8

	maxSceneVertices = 1 << 25 // counting a mesh once for each node that shows it
	maxTargets       = 1 << 14 // of one primitive: some drivers stop a shader's loop after 65,535 turns
	maxWarnings      = 100
)

// checkObjectCount refuses JSON that would take far more memory than its text, before it is parsed.
func checkObjectCount(text []byte) error {
	count := bytes.Count(text, []byte("{")) + bytes.Count(text, []byte("null"))
	if allowed := freeObjects + len(text)/bytesPerObject; count > allowed {
		return fmt.Errorf("the JSON has %d objects, far beyond its %d bytes: it may have %d", count, len(text), allowed)
	}
	return nil
}

// unspent returns how many bytes can still be claimed.
func (r *reader) unspent() int64 { return freeBytes + bytesPerByte*r.bytesRead - r.bytesSpent }

// spend claims memory for count things of the given size, before they are allocated.
func (r *reader) spend(count, size int) error {
	allowed := freeBytes + bytesPerByte*r.bytesRead
	if r.bytesSpent += int64(count) * int64(size); r.bytesSpent > allowed {
		return fmt.Errorf("the counts are far beyond the file's %d bytes: it may unpack to %d MiB at most",
			r.bytesRead, allowed>>20)
	}
	return nil
}

// spendPixels claims memory for an image, and sees that there is room to decode it.
func (r *reader) spendPixels(config image.Config, format string, data []byte) error {
	width, height := config.Width, config.Height
	if width > maxImageSide || height > maxImageSide {
		return fmt.Errorf("it is %d by %d pixels: scale it down to %d a side", width, height, maxImageSide)
	}
	pixels := int64(width) * int64(height)
	if format != "webp" && pixels > densestImage*int64(len(data)) { // WebP holds a flat colour in no bits at all
		return fmt.Errorf("it claims %d by %d pixels, far beyond its %d bytes", width, height, len(data))
	}
	allowed := freePixels + pixelsPerByte*r.bytesRead
	if r.pixelsSpent += pixels; r.pixelsSpent+pixels*workingCopies(config, format, data) > allowed {
		return fmt.Errorf("the images pass the %d megapixels allowed to a file of %d bytes: scale them down",
			allowed>>20, r.bytesRead)
	}
	return nil
}

// workingCopies is how many times an image's final size its decoder holds on the way, beyond the usual.
func workingCopies(config image.Config, format string, data []byte) int64 {
	const progressiveMarker = "\xff\xc2"
	switch {
	case format == "jpeg" && bytes.Contains(data, []byte(progressiveMarker)):
		return 3
	case config.ColorModel == color.RGBA64Model, config.ColorModel == color.NRGBA64Model:
		return 2
	}
	return 0
}
