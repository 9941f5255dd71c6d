package bake

import (
	"slices"

	"github.com/throng/throng/internal/layout"
)

// A clip texture is one array of four-word texels. It holds a block for each clip:
//
//	rows        time, 1 / time to the next row
//	buckets     the first and last row that a time in the bucket can fall in
//	modes       for a track that root motion acts on, an entry for each mode
//	constants   a value each
//	values      row after row, a value for each varying channel
//
// A track that only some variants need has a block of its own, with constants and values for the same rows.
// Nothing in a block says where the block lies, so variants of a model share it. The table says that, and
// each skeleton has its own:
//
//	a header for each clip       buckets' address, buckets a second, last bucket, rows' address
//	an entry for each clip and   the addresses of translation, rotation and scale (0: absent),
//	  each track                   and the length of a row
//
// The table's entry for a track with modes gives only their address, from which their own addresses count.
// Modes that do the same to a channel share one copy of it.

// MaxTexels is a texture of 4,096 a side, which every device allows: 256 MiB.
const MaxTexels = 1 << (2 * layout.ClipWidthBits)

// A Block is a run of texels that may lie anywhere in a clip texture. Its first texel is never a value.
type Block struct {
	Texels []layout.Texel
}

// Clips are a model's clips, baked for one skeleton.
type Clips struct {
	Blocks []*Block // all that the table points into, each once

	table []tableEntry
	keys  []*clipKeys // by clip
}

// A tableEntry holds addresses that count from the start of its block.
type tableEntry struct {
	block *Block // nil for a track that the clip leaves alone
	texel layout.Texel
}

// TableSize returns the number of texels in the table.
func (c *Clips) TableSize() int { return len(c.table) }

// Size returns the number of texels in the table and the blocks together.
func (c *Clips) Size() int {
	size := len(c.table)
	for _, block := range c.Blocks {
		size += len(block.Texels)
	}
	return size
}

// AppendTable appends the table for a texture in which the blocks lie at the given addresses.
func (c *Clips) AppendTable(to []layout.Texel, addressOf func(*Block) int) []layout.Texel {
	for i, entry := range c.table {
		texel := entry.texel
		switch {
		case entry.block == nil:
		case i < len(c.keys):
			start := uint32(addressOf(entry.block))
			texel[0], texel[3] = texel[0]+start, texel[3]+start
		default:
			texel = layout.MoveEntry(texel, uint32(addressOf(entry.block)))
		}
		to = append(to, texel)
	}
	return to
}

// Texture returns a clip texture that holds these clips alone, with the table at its start.
func (c *Clips) Texture() []layout.Texel {
	texels, addresses := make([]layout.Texel, len(c.table), c.Size()), map[*Block]int{}
	for _, block := range c.Blocks {
		addresses[block], texels = len(texels), append(texels, block.Texels...)
	}
	c.AppendTable(texels[:0], func(block *Block) int { return addresses[block] })
	return texels
}

// entry returns where a clip keeps a track.
func (c *Clips) entry(clip, track, tracks int) *tableEntry {
	return &c.table[len(c.keys)+clip*tracks+track]
}

func (c *Clips) listBlocks() {
	listed := map[*Block]bool{nil: true}
	for _, entry := range c.table {
		if !listed[entry.block] {
			listed[entry.block], c.Blocks = true, append(c.Blocks, entry.block)
		}
	}
}

func (c *Clips) equal(other *Clips) bool {
	return len(c.keys) == len(other.keys) && slices.Equal(c.table, other.table)
}
