package passes

import (
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// model is a baked model on the GPU, shared by its crowds.
type model struct {
	Model
	rig                               *rig
	vertices, details, extras, levels *gpu.Buffer
}

// Load bakes a model and queues it for the GPU, which otherwise happens in the first frame that
// shows it. It stays until [Pipeline.Unload] or Close.
func (p *Pipeline) Load(source *scene.Model) (*Model, error) {
	m, err := p.load(source)
	if err != nil {
		return nil, err
	}
	return &m.Model, nil
}

// Unload frees a model, and its crowds' GPU memory, once the frames in flight have finished.
// A later frame that shows it loads it again.
func (p *Pipeline) Unload(source *scene.Model) {
	if source == nil {
		return
	}
	data := hidden.Of(source)
	if m := p.models[data]; m != nil {
		p.List.Batches = slices.DeleteFunc(p.List.Batches, func(b Batch) bool { return b.Model == &m.Model })
		p.dropCrowds(func(c *crowd) bool { return c.model == m })
		m.release(p.frames)
		delete(p.models, data)
		delete(p.List.Models, data)
	}
}

func (p *Pipeline) load(source *scene.Model) (*model, error) {
	if p.frames == nil {
		return nil, vk.ErrClosed
	}
	if source == nil || hidden.Of(source) == nil {
		return nil, errors.New("there is no model to load")
	}
	data := hidden.Of(source)
	if m := p.models[data]; m != nil {
		return m, nil
	}
	baked, err := bake.Bake(data, bake.Options{FullDetail: p.options.FullDetail})
	if err != nil {
		return nil, fmt.Errorf("%q: %w", source.Name(), err)
	}
	m := &model{Model: Model{Model: baked}}
	if err := m.upload(p); err != nil {
		m.release(p.frames)
		return nil, fmt.Errorf("%q: %w", source.Name(), err)
	}
	p.models[data], p.List.Models[data] = m, &m.Model
	return m, nil
}

func (m *model) upload(p *Pipeline) (err error) {
	if most := min(largestBuffer(p.device)/layout.Size[layout.Vertex](), p.device.Limits.MaxIndexValue); len(m.Vertices) > most {
		return fmt.Errorf("its %d vertices are %w, which allow %d", len(m.Vertices), vk.ErrLimit, most)
	}
	buffer := func(data []byte, usage gpu.BufferUsage) (b *gpu.Buffer) {
		if err == nil {
			b, err = p.frames.NewBufferFrom(data, usage)
		}
		return b
	}
	m.vertices = buffer(gpu.Bytes(m.Vertices), gpu.StorageUsage)
	m.details = buffer(gpu.Bytes(m.Details), gpu.StorageUsage)
	m.extras = buffer(gpu.Bytes(m.Extras), gpu.StorageUsage)
	m.levels = buffer(m.levelTable(), gpu.StorageUsage)
	m.IndexBuffer = buffer(gpu.Bytes(m.Indices), gpu.IndexUsage)
	m.AttributeBuffer = buffer(gpu.Bytes(m.Attributes), gpu.VertexUsage)
	if err != nil {
		return err
	}

	if m.rig, err = newRig(p.frames, m.Model.Model); err != nil {
		return err
	}
	return p.compileFor(&m.Model)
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

func (m *model) release(frames *gpu.Frames) {
	m.rig.release(frames)
	frames.Release(m.vertices, m.details, m.extras, m.levels, m.IndexBuffer, m.AttributeBuffer)
}
