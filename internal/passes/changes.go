package passes

import (
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// copy adds to the frame's transfers.
func (p *Pipeline) copy(dst, src *gpu.Buffer, region gpu.Region) {
	p.transfers.Copy(dst, src, region)
	p.meter.stats.UploadBytes += region.Size
}

// write returns mapped memory, to be filled, that the frame's transfers copy to a buffer.
func (p *Pipeline) write(buffer *gpu.Buffer, offset, size int) ([]byte, error) {
	scratch, err := p.frames.Scratch(size)
	if err == nil {
		p.copy(buffer, scratch.Buffer, gpu.Region{From: scratch.Offset, To: offset, Size: size})
	}
	return scratch.Bytes, err
}

// A frameBuffer holds what one frame alone needs, and grows and shrinks to fit.
type frameBuffer struct {
	buffer *gpu.Buffer
	slack  spareFrames
}

// refill is called once a frame. It returns mapped memory for the buffer's contents, if there are to be any.
func (p *Pipeline) refill(b *frameBuffer, size int) (contents []byte, err error) {
	if b.buffer != nil && (b.buffer.Size() < size || p.shouldShrink(&b.slack, max(size, fewBytes), b.buffer.Size())) {
		b.release(p.frames)
	}
	if size == 0 {
		return nil, nil
	}
	if b.buffer == nil {
		if b.buffer, err = p.device.NewBuffer(max(roomFor(size, largestBuffer(p.device)), size), gpu.StorageUsage, gpu.DeviceLocal); err != nil {
			return nil, err
		}
	}
	return p.write(b.buffer, 0, size)
}

func (b *frameBuffer) release(frames *gpu.Frames) {
	frames.Release(b.buffer)
	*b = frameBuffer{}
}

// changes are a frame's new records for some table. They travel in one piece, and a scatter pass puts each in its place.
type changes[T any] struct {
	frameBuffer
	list []change[T]
}

type change[T any] struct {
	index  uint32
	record T
}

func (c *changes[T]) add(index int, record T) {
	c.list = append(c.list, change[T]{uint32(index), record})
}

// send is called once a frame, when the list is complete.
func (c *changes[T]) send(p *Pipeline) error {
	contents, err := p.refill(&c.frameBuffer, len(gpu.Bytes(c.list)))
	if copy(contents, gpu.Bytes(c.list)); c.buffer == nil {
		c.list = nil // its memory goes when the buffer's does
	}
	return err
}

// scatterPass writes a job's changes, if it has any, to their table.
func scatterPass[T any](from, table resource, of func(*job) []change[T]) pass {
	words := layout.Size[T]() / 4
	return pass{
		shader: "scatter.comp", phase: uploadPhase,
		when:     func(j *job) bool { return len(of(j)) > 0 },
		bindings: []binding{reads(from), writes(table)},
		constants: pushes(func(j *job, _ int) layout.ScatterConstants {
			return layout.ScatterConstants{Count: uint32(len(of(j))), RecordWords: uint32(words)}
		}),
		dispatch: perItem(func(j *job) int { return len(of(j)) * words }),
	}
}
