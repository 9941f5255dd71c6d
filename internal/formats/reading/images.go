package reading

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"runtime"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

const (
	freePixels    = 64 << 20 // what any file may have: four images of 4096 by 4096
	pixelsPerByte = 32       // and this many more for each byte read
	// densestImage is the most pixels in a byte. Deflate shrinks by 1032 at best, and a pixel takes at least a bit.
	densestImage = 1032 * 8
	// maxImageDecoders bounds the memory that decoders hold at one time.
	maxImageDecoders = 4
)

type queuedImage struct {
	place, name string
	data        []byte
	size        image.Point
	channels    *[4]Channel // in place of data, for a packed image
}

// QueueImage takes a PNG, JPEG or WebP file for [Load.Finish] to decode, and returns the number to put
// in Map.Image until then. For an image that cannot be read it warns, naming place, and returns None.
// Only an image past a limit is an error.
func (l *Load) QueueImage(place, name string, data []byte) (int, error) {
	// Many images can name the same bytes, and each is read through.
	if err := l.Spend(1, len(data)); err != nil {
		return asset.None, err
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		l.WarnOfImage(place, err)
		return asset.None, nil
	}
	if err := l.spendPixels(config, format, data); err != nil {
		return asset.None, err
	}
	l.images = append(l.images, queuedImage{place: place, name: name, data: data, size: image.Pt(config.Width, config.Height)})
	return len(l.images) - 1, nil
}

// WarnOfImage notes that an image is left out, and why.
func (l *Load) WarnOfImage(place string, err error) {
	if errors.Is(err, image.ErrFormat) {
		err = errors.New("it is not a PNG, JPEG or WebP image")
	}
	l.Warn("%s is left out: %v", place, err)
}

// spendPixels claims memory for an image, and sees that there is room to decode it.
func (l *Load) spendPixels(config image.Config, format string, data []byte) error {
	width, height := config.Width, config.Height
	if err := asset.CheckImageSize(width, height); err != nil {
		return err
	}
	pixels := int64(width) * int64(height)
	if format != "webp" && pixels > densestImage*int64(len(data)) { // WebP holds a flat colour in no bits at all
		return fmt.Errorf("it claims %d by %d pixels, far beyond its %d bytes", width, height, len(data))
	}
	if l.pixelsSpent += pixels; l.pixelsSpent+pixels*workingCopies(config, format, data) > l.allowedPixels() {
		return l.tooManyPixels()
	}
	return nil
}

func (l *Load) allowedPixels() int64 { return freePixels + pixelsPerByte*l.bytesRead }

func (l *Load) tooManyPixels() error {
	return fmt.Errorf("the images pass the %d megapixels allowed to a file of %d bytes: scale them down",
		l.allowedPixels()>>20, l.bytesRead)
}

// workingCopies says how much extra memory decoding an image takes, as a multiple of its final size.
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

// decodeImages decodes the queued images side by side, and takes those that fail out of the materials.
func (l *Load) decodeImages() {
	pixels, errs := make([]*image.NRGBA, len(l.images)), make([]error, len(l.images))
	workers := min(runtime.GOMAXPROCS(0), maxImageDecoders)
	finished, started := make(chan struct{}, workers), 0
	for done := range l.images {
		for ; started < min(done+workers, len(l.images)); started++ {
			go func(i int) {
				if l.images[i].channels == nil {
					pixels[i], errs[i] = decodeImage(l.images[i].data)
				}
				finished <- struct{}{}
			}(started)
		}
		l.Report("images", done, len(l.images))
		<-finished
	}

	final, onlyPacked := make([]int, len(l.images)), l.onlyPacked()
	for i, queued := range l.images {
		if queued.channels != nil {
			pixels[i] = queued.pack(pixels)
		}
		if errs[i] != nil {
			l.WarnOfImage(queued.place, errs[i])
		}
		if pixels[i] == nil || onlyPacked[i] {
			final[i] = asset.None
			continue
		}
		final[i] = len(l.Model.Images)
		l.Model.Images = append(l.Model.Images, asset.Image{Name: queued.name, Pixels: pixels[i]})
	}
	for i := range l.Model.Materials {
		renumberImages(&l.Model.Materials[i], final)
	}
}

func renumberImages(m *asset.Material, final []int) {
	for slot, texture := range m.Maps {
		if texture.Image < 0 || texture.Image >= len(final) { // it has none, or one that validation will refuse
			continue
		}
		if m.Maps[slot].Image = final[texture.Image]; m.Maps[slot].Image == asset.None {
			DropMap(m, slot)
		}
	}
}

// NoMap returns what a material has in place of a map that it lacks.
func NoMap() asset.Map { return asset.Map{Image: asset.None, Transform: mgl32.Ident3()} }

// DropMap leaves a material plain where a map is lost. Its factor was only the map's multiplier,
// and alone would make the whole surface glow, or turn it to metal.
func DropMap(m *asset.Material, slot int) {
	m.Maps[slot] = NoMap()
	switch slot {
	case asset.EmissiveMap:
		m.Emissive, m.Animated.SteadyEmissive = mgl32.Vec3{}, mgl32.Vec3{}
	case asset.MetallicRoughnessMap:
		m.Metallic = 0
		if m.Glossy {
			m.Glossy, m.Specular, m.Roughness = false, mgl32.Vec3{}, max(m.Roughness, 0.6)
		}
	}
}
