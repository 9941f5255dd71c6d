package compute

import (
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/drawlist"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// maxChunk keeps a slot within the 16 bits that the drawn list has for it, and leaves a chunk room
// for 256 samples a character in the 128 MiB that every device allows a buffer.
const maxChunk = 1 << 15

// model is a baked model on the GPU, shared by its crowds.
type model struct {
	drawlist.Model
	clips                                    *gpu.Image
	links, vertices, details, extras, levels *gpu.Buffer
	skin                                     *gpu.Pipeline
	chunkSize                                int
}

// Load bakes a model and queues it for the GPU, which otherwise happens in the first frame that
// shows it. It stays until [Pipeline.Unload] or Close.
func (p *Pipeline) Load(source *scene.Model) error {
	_, err := p.load(source)
	return err
}

// Unload frees a model, and its crowds' GPU memory, once the frames in flight have finished.
// A later frame that shows it loads it again.
func (p *Pipeline) Unload(source *scene.Model) {
	if source == nil {
		return
	}
	data := asset.Of(source)
	if m := p.models[data]; m != nil {
		p.list.Batches = slices.DeleteFunc(p.list.Batches, func(b drawlist.Batch) bool { return b.Model == &m.Model })
		p.dropCrowds(func(c *crowd) bool { return c.model == m })
		m.release(p.frames)
		delete(p.models, data)
		delete(p.list.Models, data)
	}
}

func (p *Pipeline) load(source *scene.Model) (*model, error) {
	if p.frames == nil {
		return nil, fmt.Errorf("pipeline: %w", vk.ErrClosed)
	}
	if source == nil || asset.Of(source) == nil {
		return nil, errors.New("there is no model to load")
	}
	data := asset.Of(source)
	if m := p.models[data]; m != nil {
		return m, nil
	}
	baked, err := bake.Bake(data, bake.Options{FullDetail: p.options.FullDetail})
	if err != nil {
		return nil, fmt.Errorf("%q: %w", source.Name(), err)
	}
	m := &model{Model: drawlist.Model{Model: baked}}
	if err := m.upload(p); err != nil {
		m.release(p.frames)
		return nil, fmt.Errorf("%q: %w", source.Name(), err)
	}
	p.models[data], p.list.Models[data] = m, &m.Model
	return m, nil
}

func (m *model) upload(p *Pipeline) (err error) {
	const matrixSize = 48
	perCharacter := max(m.Joints*matrixSize, m.Bones*matrixSize, 4*m.Tracks, layout.Size[layout.Instance]())
	m.chunkSize = min(maxChunk, largestBuffer(p.device)/perCharacter, p.device.Limits.MaxWorkgroups[0]*layout.CullGroupSize)
	if most := min(largestBuffer(p.device)/layout.Size[layout.Vertex](), p.device.Limits.MaxIndexValue); len(m.Vertices) > most || m.chunkSize == 0 {
		return fmt.Errorf("its %d vertices and %d joints are %w, which allow %d vertices", len(m.Vertices), m.Joints, vk.ErrLimit, most)
	}

	buffer := func(data []byte, usage gpu.BufferUsage) (b *gpu.Buffer) {
		if err == nil {
			b, err = p.frames.NewBufferFrom(data, usage)
		}
		return b
	}
	m.links = buffer(gpu.Bytes(m.Links), gpu.StorageUsage)
	m.vertices = buffer(gpu.Bytes(m.Vertices), gpu.StorageUsage)
	m.details = buffer(gpu.Bytes(m.Details), gpu.StorageUsage)
	m.extras = buffer(gpu.Bytes(m.Extras), gpu.StorageUsage)
	m.levels = buffer(m.levelTable(), gpu.StorageUsage)
	m.IndexBuffer = buffer(gpu.Bytes(m.Indices), gpu.IndexUsage)
	m.AttributeBuffer = buffer(gpu.Bytes(m.Attributes), gpu.VertexUsage)
	if err != nil {
		return err
	}

	width := min(max(len(m.Clips), 1), 1<<layout.ClipWidthBits)
	texels := make([]layout.Texel, gpu.AlignUp(max(len(m.Clips), 1), width))
	copy(texels, m.Clips)
	desc := gpu.ImageDesc{Width: width, Height: len(texels) / width, Format: gpu.RGBA32UI}
	if m.clips, err = p.frames.NewImageFrom(desc, gpu.Bytes(texels)); err != nil {
		return err
	}
	m.skin, err = p.passes[skinPass].variant(p.device, m.Specialisation())
	return err
}

// levelTable is the Levels block of plan.comp.
func (m *model) levelTable() []byte {
	var levels [layout.MaxLevels]layout.Level
	for i, level := range m.Levels {
		levels[i] = level.Level
	}
	table := gpu.Bytes(levels[:])
	for _, group := range m.Groups {
		table = append(table, gpu.Bytes(group.Ranges)...)
	}
	return table
}

// skinnedStride is the number of texels that a skinned vertex takes.
func (m *model) skinnedStride() int { return 1 + int(layout.Flag(m.Tangents)) }

// skinnedBytes is the room that one character takes in the skinned buffer, at full detail.
func (m *model) skinnedBytes() int {
	return int(m.Levels[0].VertexCount) * m.skinnedStride() * layout.Size[layout.Texel]()
}

func (m *model) release(frames *gpu.Frames) {
	frames.Release(m.clips, m.links, m.vertices, m.details, m.extras, m.levels, m.IndexBuffer, m.AttributeBuffer)
}
