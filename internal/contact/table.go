package contact

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
)

const (
	// Width and MaxRows are the size of a texture that holds any table. A cell is as wide as the root mean
	// square of the blobs' widths, so blobs touch at most 9 cells on average.
	Width   = 1 << layout.ContactWidthBits
	MaxRows = (maxSide*maxSide+2*9*maxBlobs)/Width + 1

	maxSide    = 128
	maxPerCell = 32 // this bounds a pixel's work; under so many the ground is dark already
)

// A Table lists blobs by the cells of a square grid, which repeats over the world's x and z.
// The zero value is ready, and it keeps its memory between frames.
type Table struct {
	Texels       []mgl32.Vec4 // whole rows
	Side         int          // in cells; a power of two
	CellsPerUnit float32

	bodies     []*body // by crowd
	candidates []candidate
	histogram  [binCount]int32
	blobs      []blob
	entries    []entry

	asked  [1]graph.Character
	joints [probeCount]mgl32.Mat4
	points [probeCount]mgl32.Vec3
}

// An entry is one blob in one cell.
type entry struct{ blob, cell, place int32 }

// Fill makes the table of a view.
func (t *Table) Fill(crowds []passes.ListedCrowd, view *passes.View) {
	t.gather(crowds, view)
	t.index()
}

func (t *Table) index() {
	var squares float64
	for i := range t.blobs {
		width := 2 * float64(max(t.blobs[i].half[0], t.blobs[i].half[1]))
		squares += width * width
	}
	if t.Side, t.CellsPerUnit = 16, 0; squares > 0 {
		t.CellsPerUnit = float32(math.Sqrt(float64(len(t.blobs)) / squares))
	}
	for t.Side < maxSide && t.Side*t.Side < 16*len(t.blobs) {
		t.Side *= 2
	}
	used := t.Side * t.Side
	t.resize(used)
	clear(t.Texels)
	t.enter()
	for cell := range t.Side * t.Side {
		t.Texels[cell][0] = float32(used)
		used += 2 * int(t.Texels[cell][1])
	}
	t.resize(used)
	for _, e := range t.entries {
		at := int(t.Texels[e.cell][0]) + 2*int(e.place)
		t.Texels[at], t.Texels[at+1] = t.blobs[e.blob].centre, t.blobs[e.blob].shape
	}
}

// enter lists each blob in the cells that it touches, and counts them there.
func (t *Table) enter() {
	t.entries = t.entries[:0]
	span := func(centre, half float32) (first, last int) {
		cell := func(x float64) int { return int(math.Floor(x * float64(t.CellsPerUnit))) }
		first = cell(float64(centre) - float64(half))
		return first, min(cell(float64(centre)+float64(half)), first+t.Side-1)
	}
	for i := range t.blobs {
		b := &t.blobs[i]
		left, right := span(b.centre[0], b.half[0])
		top, bottom := span(b.centre[2], b.half[1])
		for z := top; z <= bottom; z++ {
			for x := left; x <= right; x++ {
				cell := z&(t.Side-1)*t.Side + x&(t.Side-1)
				if count := &t.Texels[cell][1]; *count < maxPerCell {
					t.entries = append(t.entries, entry{int32(i), int32(cell), int32(*count)})
					*count++
				}
			}
		}
	}
}

func (t *Table) resize(texels int) {
	texels = (texels + Width - 1) / Width * Width
	t.Texels = slices.Grow(t.Texels, max(texels-len(t.Texels), 0))[:texels]
}
