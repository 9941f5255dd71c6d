package reading

import (
	"image"

	_ "golang.org/x/image/webp" // registers its decoder
)

// fromVideoRange converts a lossy WebP image, and returns a lossless one as it is. Lossy WebP is
// BT.601 with luma from 16 to 235, which package image would read as JPEG's 0 to 255.
func fromVideoRange(decoded image.Image) image.Image {
	switch src := decoded.(type) {
	case *image.YCbCr:
		return videoToRGB(src)
	case *image.NYCbCrA:
		dst := videoToRGB(&src.YCbCr)
		for y := range dst.Rect.Dy() {
			for x := range dst.Rect.Dx() {
				dst.Pix[dst.PixOffset(x, y)+3] = src.A[src.AOffset(x, y)]
			}
		}
		return dst
	}
	return decoded
}

func videoToRGB(src *image.YCbCr) *image.NRGBA {
	dst := image.NewNRGBA(src.Rect)
	width, height := src.Rect.Dx(), src.Rect.Dy()
	level := func(x float32) uint8 { return uint8(min(max(int32(x+0.5), 0), 255)) }
	for y := range height {
		near, far := y/2*src.CStride, otherChroma(y, height)*src.CStride
		for x := range width {
			left, right := x/2, otherChroma(x, width)
			chroma := func(plane []uint8) float32 {
				sum := 9*int(plane[near+left]) + 3*int(plane[near+right]) + 3*int(plane[far+left]) + int(plane[far+right])
				return float32(sum)/16 - 128
			}
			luma, blue, red := 1.164383*(float32(src.Y[y*src.YStride+x])-16), chroma(src.Cb), chroma(src.Cr)
			pixel := dst.Pix[dst.PixOffset(x, y):][:4]
			pixel[0], pixel[1] = level(luma+1.596027*red), level(luma-0.391762*blue-0.812968*red)
			pixel[2], pixel[3] = level(luma+2.017232*blue), 255
		}
	}
	return dst
}

// otherChroma returns the second nearest chroma sample to a pixel. One sample lies between each two pixels.
func otherChroma(pixel, pixels int) int { return min(max(pixel/2+pixel%2*2-1, 0), (pixels-1)/2) }
