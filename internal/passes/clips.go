package passes

import (
	"maps"
	"slices"

	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

const clipWidth = 1 << layout.ClipWidthBits

// A clipTexture holds the clips of all the rigs that have blocks in common, with each block once.
// New ones go after the rest. When it is full or half empty, it is laid out afresh in a new image.
type clipTexture struct {
	image *gpu.Image
	users []*bake.Clips // one for each rig, so some may repeat
	clipLayout
}

// A clipLayout says where things lie in a clip texture.
type clipLayout struct {
	blocks map[*bake.Block]int
	tables map[*bake.Clips]int
	end    int // the first free texel, which starts a row
}

// addClips returns a texture that holds the clips until [Pipeline.removeClips].
func (p *Pipeline) addClips(clips *bake.Clips) (*clipTexture, error) {
	for _, t := range p.clipTextures {
		if lacking := t.lacks(clips); t.has(clips) || lacking < clips.Size() && t.live()+lacking <= bake.MaxTexels {
			return t, t.add(p.frames, clips)
		}
	}
	t := &clipTexture{}
	if err := t.rebuild(p.frames, []*bake.Clips{clips}, 0); err != nil {
		return nil, err
	}
	p.clipTextures = append(p.clipTextures, t)
	return t, nil
}

func (p *Pipeline) removeClips(t *clipTexture, clips *bake.Clips) {
	i := slices.Index(t.users, clips)
	if t.users = slices.Delete(t.users, i, i+1); len(t.users) == 0 {
		p.frames.Release(t.image)
		p.clipTextures = slices.DeleteFunc(p.clipTextures, func(other *clipTexture) bool { return other == t })
		return
	}
	if slices.Contains(t.users, clips) {
		return
	}
	delete(t.tables, clips)
	used := map[*bake.Block]bool{}
	for table := range t.tables {
		for _, block := range table.Blocks {
			used[block] = true
		}
	}
	maps.DeleteFunc(t.blocks, func(block *bake.Block, _ int) bool { return !used[block] })
}

// shrinkClips moves the clips that are left in half-empty textures to smaller ones.
func (p *Pipeline) shrinkClips() {
	for _, t := range p.clipTextures {
		if 2*gpu.AlignUp(max(t.live(), 1), clipWidth) <= t.capacity() {
			_ = t.rebuild(p.frames, t.users, 0) // without the memory for that, the larger one still serves
		}
	}
}

func (t *clipTexture) capacity() int { return t.image.Width * t.image.Height }

func (t *clipTexture) add(frames *gpu.Frames, clips *bake.Clips) error {
	if !t.has(clips) {
		lacking := t.lacks(clips)
		if t.end+lacking > t.capacity() {
			// Room to spare makes the cost of growing a constant for each texel.
			return t.rebuild(frames, append(t.users, clips), (t.live()+lacking)/4+clipWidth)
		}
		grown := clipLayout{maps.Clone(t.blocks), maps.Clone(t.tables), t.end}
		texels := grown.place(clips)
		if err := frames.UploadRows(t.image, t.end/clipWidth, gpu.Bytes(padded(texels, grown.end-t.end))); err != nil {
			return err
		}
		t.clipLayout = grown
	}
	t.users = append(t.users, clips)
	return nil
}

// rebuild replaces the image with one that holds some clips, and has spare texels after them.
// It changes nothing if it fails.
func (t *clipTexture) rebuild(frames *gpu.Frames, users []*bake.Clips, spare int) error {
	fresh := clipLayout{blocks: map[*bake.Block]int{}, tables: map[*bake.Clips]int{}}
	texels := fresh.place(users...)
	size := min(max(len(texels)+spare, 1), bake.MaxTexels)
	width := min(size, clipWidth)
	size = gpu.AlignUp(size, width)
	image, err := frames.NewImageFrom(gpu.ImageDesc{Width: width, Height: size / width, Format: gpu.RGBA32UI}, gpu.Bytes(padded(texels, size)))
	if err != nil {
		return err
	}
	frames.Release(t.image)
	*t = clipTexture{image, users, fresh}
	return nil
}

func padded(texels []layout.Texel, size int) []layout.Texel {
	return append(texels, make([]layout.Texel, size-len(texels))...)
}

func (l *clipLayout) has(clips *bake.Clips) bool {
	_, ok := l.tables[clips]
	return ok
}

// lacks counts the texels that a new table and the blocks that are not here yet would take.
func (l *clipLayout) lacks(clips *bake.Clips) int {
	texels := clips.TableSize()
	for _, block := range clips.Blocks {
		if _, ok := l.blocks[block]; !ok {
			texels += len(block.Texels)
		}
	}
	return texels
}

// live counts the texels that are in use.
func (l *clipLayout) live() (texels int) {
	for block := range l.blocks {
		texels += len(block.Texels)
	}
	for clips := range l.tables {
		texels += clips.TableSize()
	}
	return texels
}

// place gives addresses at the end to all that is not here yet, and returns the texels that belong there.
func (l *clipLayout) place(all ...*bake.Clips) (texels []layout.Texel) {
	for _, clips := range all {
		if l.has(clips) {
			continue
		}
		texels = slices.Grow(texels, l.lacks(clips)+clipWidth)
		for _, block := range clips.Blocks {
			if _, ok := l.blocks[block]; !ok {
				l.blocks[block], texels = l.end+len(texels), append(texels, block.Texels...)
			}
		}
		l.tables[clips] = l.end + len(texels)
		texels = clips.AppendTable(texels, func(block *bake.Block) int { return l.blocks[block] })
	}
	l.end = gpu.AlignUp(l.end+len(texels), clipWidth)
	return texels
}
