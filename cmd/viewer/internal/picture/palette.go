package picture

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// Colours are counted and looked up in a cube of 64 cells a side.
const (
	cellBits = 6
	cellSide = 256 >> cellBits
	cells    = 1 << (3 * cellBits)
)

type rgb [3]float64

func cellOf(r, g, b uint8) int {
	return int(r/cellSide)<<(2*cellBits) | int(g/cellSide)<<cellBits | int(b/cellSide)
}

// A swatch is the pixels of one cell.
type swatch struct {
	colour rgb
	weight float64
}

func countColours(frames []*image.RGBA) []swatch {
	all := make([]swatch, cells)
	for _, frame := range frames {
		for p := range slices.Chunk(frame.Pix, 4) {
			s := &all[cellOf(p[0], p[1], p[2])]
			s.weight++
			for axis := range s.colour {
				s.colour[axis] += float64(p[axis])
			}
		}
	}
	used := slices.DeleteFunc(all, func(s swatch) bool { return s.weight == 0 })
	for i := range used {
		s := &used[i]
		for axis := range s.colour {
			s.colour[axis] /= s.weight
		}
		// By plain counts, sky and ground would take the palette from the characters.
		s.weight = math.Sqrt(s.weight)
	}
	return used
}

// A cluster is the swatches that one palette entry stands for.
type cluster struct {
	swatches []swatch
	mean     rgb
	spread   rgb // weighted squared distance from the mean, along each axis
}

func newCluster(swatches []swatch) cluster {
	c := cluster{swatches: swatches}
	total := 0.0
	for _, s := range swatches {
		total += s.weight
	}
	for axis := range c.mean {
		for _, s := range swatches {
			c.mean[axis] += s.colour[axis] * s.weight / total
		}
		for _, s := range swatches {
			d := s.colour[axis] - c.mean[axis]
			c.spread[axis] += s.weight * d * d
		}
	}
	return c
}

func (c cluster) totalSpread() float64 {
	if len(c.swatches) == 1 {
		return 0
	}
	return c.spread[0] + c.spread[1] + c.spread[2]
}

// split cuts the cluster at its mean, across its widest axis.
func (c cluster) split() (low, high cluster) {
	axis := slices.Index(c.spread[:], slices.Max(c.spread[:]))
	slices.SortFunc(c.swatches, func(a, b swatch) int { return cmp.Compare(a.colour[axis], b.colour[axis]) })
	cut := max(1, slices.IndexFunc(c.swatches, func(s swatch) bool { return s.colour[axis] > c.mean[axis] }))
	return newCluster(c.swatches[:cut]), newCluster(c.swatches[cut:])
}

// choosePalette keeps splitting the cluster that its one colour serves worst.
func choosePalette(frames []*image.RGBA, size int) []rgb {
	clusters := []cluster{newCluster(countColours(frames))}
	for len(clusters) < size {
		worst := 0
		for i, c := range clusters {
			if c.totalSpread() > clusters[worst].totalSpread() {
				worst = i
			}
		}
		if clusters[worst].totalSpread() == 0 {
			break
		}
		low, high := clusters[worst].split()
		clusters[worst] = low
		clusters = append(clusters, high)
	}
	palette := make([]rgb, len(clusters))
	for i, c := range clusters {
		palette[i] = rgb{math.Round(c.mean[0]), math.Round(c.mean[1]), math.Round(c.mean[2])}
	}
	return palette
}

// A mapper finds the palette's nearest colour, once for each cell.
type mapper struct {
	palette []rgb
	nearest []uint8 // one more than the index; 0 until it is needed
}

func newMapper(palette []rgb) *mapper { return &mapper{palette, make([]uint8, cells)} }

func (m *mapper) index(r, g, b uint8) uint8 {
	known := &m.nearest[cellOf(r, g, b)]
	if *known == 0 {
		centre := func(v uint8) float64 { return float64(v/cellSide*cellSide) + (cellSide-1)/2.0 }
		least := math.Inf(1)
		for i, c := range m.palette {
			dr, dg, db := c[0]-centre(r), c[1]-centre(g), c[2]-centre(b)
			if d := dr*dr + dg*dg + db*db; d < least {
				least, *known = d, uint8(i+1)
			}
		}
	}
	return *known - 1
}

// dither maps src to dst with a light 4×4 Bayer pattern, which hides the steps in gradients.
func (m *mapper) dither(dst *image.Paletted, src *image.RGBA) {
	pattern := [4][4]int{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}
	for y := range src.Rect.Dy() {
		for x := range src.Rect.Dx() {
			p := src.Pix[y*src.Stride+4*x:]
			offset := pattern[y%4][x%4]*cellSide/15 - cellSide/2
			nudge := func(v uint8) uint8 { return uint8(min(max(int(v)+offset, 0), 255)) }
			dst.Pix[y*dst.Stride+x] = m.index(nudge(p[0]), nudge(p[1]), nudge(p[2]))
		}
	}
}
