package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"math"
)

const (
	// All frames wait in memory for their shared palette: at 4 bytes a pixel, this is 1.6 GB.
	maxGIFPixels = 400_000_000
	// Delays are hundredths of a second, and players slow down any shorter than two.
	maxGIFRate = 50
	// One index of the 256 is kept to mean "as in the frame before".
	gifColours = 255
)

// NewGIF returns a film saved as a looping GIF, given its size and frames a second.
func NewGIF(name string, size image.Point, frames int, rate float64) (Film, error) {
	if rate > maxGIFRate {
		return nil, fmt.Errorf("a GIF plays at most %d frames a second: lower --fps, or write numbered PNGs", maxGIFRate)
	}
	if most := maxGIFPixels / (size.X * size.Y); frames > most {
		return nil, fmt.Errorf("a GIF of %dx%d holds at most %d frames, not %d: lower --size, --duration or --fps, or write numbered PNGs",
			size.X, size.Y, most, frames)
	}
	file, err := Prepare(name)
	return &animation{file: file, rate: rate}, err
}

type animation struct {
	file   File
	rate   float64
	frames []*image.RGBA
}

func (a *animation) Add(frame *image.RGBA) error {
	a.frames = append(a.frames, frame)
	return nil
}

// Finish gives all frames one palette and a fixed dither, so that what stands still does not
// flicker and need not be stored again.
func (a *animation) Finish() error {
	colours := choosePalette(a.frames, gifColours)
	mapper := newMapper(colours)
	unchanged := uint8(len(colours))
	palette := make(color.Palette, 0, len(colours)+1)
	for _, c := range colours {
		palette = append(palette, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 0xff})
	}
	palette = append(palette, color.RGBA{})

	bounds := a.frames[0].Rect
	out := gif.GIF{Config: image.Config{ColorModel: palette, Width: bounds.Dx(), Height: bounds.Dy()}}
	shown := bytes.Repeat([]byte{unchanged}, bounds.Dx()*bounds.Dy())
	for i, frame := range a.frames {
		indexed := image.NewPaletted(bounds, palette)
		mapper.dither(indexed, frame)
		a.frames[i] = nil
		for p, index := range indexed.Pix {
			if shown[p] == index {
				indexed.Pix[p] = unchanged
			}
			shown[p] = index
		}
		out.Image = append(out.Image, indexed)
		out.Disposal = append(out.Disposal, gif.DisposalNone)
		out.Delay = append(out.Delay, a.hundredths(i+1)-a.hundredths(i))
	}
	var data bytes.Buffer
	if err := gif.EncodeAll(&data, &out); err != nil {
		return err
	}
	return a.file.save(&data)
}

// hundredths rounds a frame's start and not its length, so the errors do not add up.
func (a *animation) hundredths(frame int) int { return int(math.Round(100 * float64(frame) / a.rate)) }
