package render

import (
	"bytes"
	"image"
)

const (
	tileSide   = 32 // in pixels
	texelBytes = 4
)

// overlayTiles finds what has changed in an overlay, by comparing it with a copy of the last frame's.
// A clear tile is never drawn, so it needs no upload either.
type overlayTiles struct {
	last    *image.RGBA // with its corner at the origin
	columns int
	shows   []bool // by tile, row after row
	changed []bool // by column, in the row of tiles at hand

	uploads, draws []image.Rectangle // runs of tiles
}

// reset starts from a clear image of a size.
func (t *overlayTiles) reset(size image.Point) {
	t.last, t.columns = image.NewRGBA(image.Rectangle{Max: size}), (size.X+tileSide-1)/tileSide
	t.shows, t.changed = make([]bool, t.columns*((size.Y+tileSide-1)/tileSide)), make([]bool, t.columns)
}

// compare takes in the part of an image that starts at a point, and lists the runs to upload and to draw.
func (t *overlayTiles) compare(now *image.RGBA, from image.Point) {
	t.uploads, t.draws = t.uploads[:0], t.draws[:0]
	size := t.last.Rect.Max
	for top := 0; top < size.Y; top += tileSide {
		clear(t.changed)
		for y := top; y < min(top+tileSide, size.Y); y++ {
			t.takeRow(t.last.Pix[y*t.last.Stride:][:t.last.Stride], now.Pix[now.PixOffset(from.X, from.Y+y):][:t.last.Stride])
		}
		shows := t.shows[top/tileSide*t.columns:]
		for column, changed := range t.changed {
			tile := image.Rect(column*tileSide, top, (column+1)*tileSide, top+tileSide).Intersect(t.last.Rect)
			if changed {
				shows[column] = !t.isClear(tile)
			}
			if shows[column] {
				t.draws = appendTile(t.draws, tile)
			}
			if shows[column] && changed {
				t.uploads = appendTile(t.uploads, tile)
			}
		}
	}
}

func (t *overlayTiles) takeRow(last, now []byte) {
	if bytes.Equal(last, now) {
		return
	}
	for column := range t.changed {
		from, to := column*tileSide*texelBytes, min((column+1)*tileSide*texelBytes, len(now))
		t.changed[column] = t.changed[column] || !bytes.Equal(last[from:to], now[from:to])
	}
	copy(last, now)
}

func (t *overlayTiles) row(of image.Rectangle, y int) []byte {
	return t.last.Pix[t.last.PixOffset(of.Min.X, y):][:of.Dx()*texelBytes]
}

func (t *overlayTiles) isClear(tile image.Rectangle) bool {
	var zeros [tileSide * texelBytes]byte
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		if !bytes.HasPrefix(zeros[:], t.row(tile, y)) {
			return false
		}
	}
	return true
}

// appendTile lengthens the last run if the tile is its neighbour.
func appendTile(runs []image.Rectangle, tile image.Rectangle) []image.Rectangle {
	if n := len(runs) - 1; n >= 0 && runs[n].Min.Y == tile.Min.Y && runs[n].Max.X == tile.Min.X {
		runs[n].Max.X = tile.Max.X
		return runs
	}
	return append(runs, tile)
}

func (t *overlayTiles) uploadBytes() (size int) {
	for _, run := range t.uploads {
		size += run.Dx() * run.Dy() * texelBytes
	}
	return size
}

// pack writes the texels of the uploads, one run after another.
func (t *overlayTiles) pack(to []byte) {
	for _, run := range t.uploads {
		for y := run.Min.Y; y < run.Max.Y; y++ {
			to = to[copy(to, t.row(run, y)):]
		}
	}
}
