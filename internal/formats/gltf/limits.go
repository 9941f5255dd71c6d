package gltf

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"reflect"
)

// A few bytes of glTF can ask for any amount of memory: an accessor needs no data, and anything
// can be used many times over. So what a file may unpack to grows with the bytes it really has.
const (
	// MaxFileSize is the most bytes that one file may have.
	MaxFileSize = math.MaxInt32

	freeBytes    = 128 << 20 // vertices and keys that any file may unpack to
	bytesPerByte = 64        // and this much more for each byte read

	freeParsed    = 64 << 20  // bytes that any JSON may take once it is parsed
	parsedPerByte = 8         // and this much more for each byte of it
	maxParsed     = 256 << 20 // some 400,000 channels
	leastParsed   = 32        // what even the smallest value counts as, which bounds the time too

	freePixels    = 64 << 20 // four images of 4096 by 4096
	pixelsPerByte = 32
	maxImageSide  = 16384
	// Deflate shrinks by 1032 at best, and a pixel takes at least a bit.
	densestImage = 1032 * 8

	maxSceneVertices = 1 << 25 // counting a mesh once for each node that shows it
	maxTargets       = 1 << 14 // of one primitive: some drivers stop a shader's loop after 65,535 turns
	maxPointerSteps  = 16      // each can read through the whole of the JSON
	maxWarnings      = 100
)

// Generous sizes in bytes, for spend.
const (
	partSize    = 256
	morphSize   = 64
	channelSize = 128
	matrixSize  = 64
	keySize     = 32
	vertexSize  = 64
	offsetSize  = 64 // of one morph target at one vertex
	indexSize   = 8
)

func newBinder(textSize int) *binder {
	return &binder{allowed: min(freeParsed+parsedPerByte*textSize, maxParsed), keys: map[reflect.Type][]string{}}
}

// spend claims memory for count parsed values of the given size.
func (b *binder) spend(count int, size uintptr) error {
	if b.spent += count * max(int(size), leastParsed); b.spent > b.allowed {
		return fmt.Errorf("the JSON passes the limit of %d MiB once parsed: export fewer nodes or clips in one file", b.allowed>>20)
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
