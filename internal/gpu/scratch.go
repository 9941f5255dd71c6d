package gpu

import "fmt"

// Scratch is mapped memory for one frame. It may be copied from, or bound in any way.
type Scratch struct {
	Buffer *Buffer
	Offset int
	Bytes  []byte // to be written and never read
}

// linear hands out mapped memory in order, and takes it all back at once.
type linear struct {
	chunks []chunk
	next   int // the size that the last round showed to be needed
	slack  int // rounds in a row that left most of it unused
}

type chunk struct {
	buffer *Buffer
	used   int
}

const (
	smallestChunk = 64 << 10
	shrinkDelay   = 64 // rounds before unused memory is given back
)

func (l *linear) take(d *Device, size int) (Scratch, error) {
	if size < 0 {
		return Scratch{}, fmt.Errorf("scratch memory cannot have %d bytes", size)
	}
	padded := AlignUp(max(size, 1), max(16, d.Limits.StorageAlignment, d.Limits.UniformAlignment))
	if n := len(l.chunks); n == 0 || l.chunks[n-1].used+padded > l.chunks[n-1].buffer.size {
		capacity := max(padded, min(max(l.next, smallestChunk<<min(n, 6)), d.Limits.MaxAllocation))
		b, err := d.NewBuffer(capacity, StorageUsage|UniformUsage|IndexUsage|VertexUsage|IndirectUsage, Upload)
		if err != nil {
			return Scratch{}, err
		}
		l.chunks, l.next = append(l.chunks, chunk{buffer: b}), 0
	}
	c := &l.chunks[len(l.chunks)-1]
	s := Scratch{c.buffer, c.used, c.buffer.bytes[c.used:][:size:size]}
	c.used += padded
	return s, nil
}

func (l *linear) flush() error {
	for _, c := range l.chunks {
		if err := c.buffer.Flush(0, c.used); err != nil {
			return err
		}
	}
	return nil
}

// reset starts a new round. It settles on one chunk of about the size that rounds need.
func (l *linear) reset() {
	if len(l.chunks) == 0 {
		return
	}
	used := 0
	for _, c := range l.chunks {
		used += c.used
	}
	l.slack++
	if size := l.chunks[0].buffer.size; size <= smallestChunk || used > size/4 {
		l.slack = 0
	}
	if len(l.chunks) == 1 && l.slack < shrinkDelay {
		l.chunks[0].used = 0
		return
	}
	l.destroy()
	l.next = used + used/4
}

func (l *linear) destroy() {
	for _, c := range l.chunks {
		c.buffer.Destroy()
	}
	*l = linear{}
}
