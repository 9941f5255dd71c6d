package gpu

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/throng/throng/internal/vulkan"
)

// Use declares all that the next pass touches, and records the one barrier that makes it safe. A
// resource may be named more than once. Call it outside render passes; what is drawn in one is
// declared before it begins. Queued uploads are recorded first.
//
// Resources remember their uses in the order recorded, so that must be the order of submission.
func (r *Recorder) Use(uses ...Use) {
	r.Uploads()
	r.use(uses...)
}

func (r *Recorder) use(uses ...Use) {
	for _, u := range uses {
		if u.tracker != nil {
			u.tracker.declared |= u.access
		}
	}
	for _, u := range uses {
		if u.tracker == nil || u.tracker.declared == 0 {
			continue
		}
		access := u.tracker.declared
		u.tracker.declared = 0
		if u.image != nil {
			u.tracker.history = r.addImage(u.image, 0, u.image.levels, u.tracker.history, access)
			continue
		}
		var b barrier
		b, u.tracker.history = derive(u.tracker.history, access, vulkan.ImageLayoutUndefined)
		r.batch.add(b)
	}
	r.emit()
}

// batch gathers barriers for one command. Buffers share a global barrier, as drivers make no use
// of their ranges.
type batch struct {
	src, dst scope
	images   []vulkan.ImageMemoryBarrier
}

func (t *batch) add(b barrier) {
	t.src = scope{t.src.stages | b.src.stages, t.src.access | b.src.access}
	t.dst = scope{t.dst.stages | b.dst.stages, t.dst.access | b.dst.access}
}

// addImage adds the barrier for a use of some levels that share a history, and returns their new one.
func (r *Recorder) addImage(img *Image, firstLevel, levels int, h history, access Access) history {
	layout := access.layout()
	if img.handle == 0 {
		r.fail(fmt.Errorf("image: %w", ErrClosed))
		return h
	}
	if layout == vulkan.ImageLayoutUndefined {
		r.fail(errors.New("one pass uses an image in ways that need different layouts"))
		return h
	}
	b, next := derive(h, access, layout)
	if b != (barrier{}) {
		r.batch.add(barrier{src: scope{stages: b.src.stages}, dst: scope{stages: b.dst.stages}})
		r.batch.images = append(r.batch.images, vulkan.ImageMemoryBarrier{
			SrcAccessMask: b.src.access, DstAccessMask: b.dst.access, OldLayout: b.oldLayout, NewLayout: b.newLayout,
			SrcQueueFamilyIndex: vulkan.QueueFamilyIgnored, DstQueueFamilyIndex: vulkan.QueueFamilyIgnored,
			Image: img.handle, SubresourceRange: img.levelRange(firstLevel, levels),
		})
	}
	return next
}

func (r *Recorder) emit() {
	t := r.batch
	r.batch = batch{images: t.images[:0]}
	if t.dst.stages == 0 {
		return
	}
	if r.inPass {
		r.fail(errors.New("a use that needs a barrier was declared inside a render pass"))
		return
	}
	r.counts.Barriers++
	a := r.args()
	r.vk.CmdPipelineBarrier(r.cmd, cmp.Or(t.src.stages, vulkan.PipelineStageTopOfPipeBit), t.dst.stages, 0,
		bool32(t.dst.access != 0), vulkan.Put(a, vulkan.MemoryBarrier{SrcAccessMask: t.src.access, DstAccessMask: t.dst.access}),
		0, nil, uint32(len(t.images)), vulkan.Put(a, t.images...))
}

// fullBarrier makes all later work wait for all earlier work.
func (r *Recorder) fullBarrier() {
	r.batch.add(barrier{
		src: scope{vulkan.PipelineStageAllCommandsBit, vulkan.AccessMemoryWriteBit},
		dst: scope{vulkan.PipelineStageAllCommandsBit, vulkan.AccessMemoryReadBit | vulkan.AccessMemoryWriteBit},
	})
	r.emit()
}
