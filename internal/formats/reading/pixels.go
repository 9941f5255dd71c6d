package reading

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // these register their decoders
	_ "image/png"
)

func decodeImage(data []byte) (*image.NRGBA, error) {
	decoded, format, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if decoded.Bounds().Empty() {
		return nil, errors.New("it has no pixels")
	}
	if format == "webp" {
		decoded = fromVideoRange(decoded)
	}
	return toNRGBA(decoded), nil
}

// toNRGBA converts without premultiplying, which would lose the colour of transparent pixels.
func toNRGBA(src image.Image) *image.NRGBA {
	bounds := src.Bounds()
	switch src := src.(type) {
	case *image.NRGBA:
		return src
	case *image.RGBA: // the decoders use it for opaque images only
		return (*image.NRGBA)(src)
	case *image.YCbCr, *image.Gray, *image.CMYK:
		opaque := image.NewRGBA(bounds) // draw has fast paths only to this type
		draw.Draw(opaque, bounds, src, bounds.Min, draw.Src)
		return (*image.NRGBA)(opaque)
	}
	dst := image.NewNRGBA(bounds)
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			c := src.At(x, y)
			if deep, ok := c.(color.NRGBA64); ok {
				c = color.NRGBA{R: uint8(deep.R >> 8), G: uint8(deep.G >> 8), B: uint8(deep.B >> 8), A: uint8(deep.A >> 8)}
			}
			dst.Set(x, y, c)
		}
	}
	return dst
}
