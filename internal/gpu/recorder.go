package gpu

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/throng/throng/internal/vulkan"
)

// CommandBuffer is a VkCommandBuffer that is being recorded, ours or a host's.
type CommandBuffer uintptr

// Recorder writes commands, and allocates nothing. A command that is refused is left out, with all
// later draws and dispatches, and [Frames.End] returns the first reason.
//
// Copies and render passes declare the resources that they are given. For what shaders, draws and
// the host touch, call [Recorder.Use] first.
type Recorder struct {
	frames   *Frames
	dev      *Device
	vk       *vulkan.Table
	cmd      uintptr
	arena    vulkan.Arena
	batch    batch
	pipeline *Pipeline
	inPass   bool
	err      error
	counts   Counts
}

// Counts say how many of some commands have been recorded.
type Counts struct {
	Barriers, Dispatches int
	CopyRegions          int // of copies between buffers
}

// Counts returns those since the frame began.
func (r *Recorder) Counts() Counts { return r.counts }

// args returns the arena, emptied for one command's arguments.
func (r *Recorder) args() *vulkan.Arena {
	r.arena.Reset()
	return &r.arena
}

// fail notes the first error, and reports whether err is one.
func (r *Recorder) fail(err error) bool {
	r.err = cmp.Or(r.err, err)
	return err != nil
}

// Err returns the frame's first refusal so far.
func (r *Recorder) Err() error { return r.err }

// ready reports whether a pipeline is bound and nothing has been refused.
func (r *Recorder) ready() bool {
	if r.pipeline == nil {
		r.fail(errors.New("no pipeline is bound"))
	}
	return r.err == nil
}

// BindPipeline binds a pipeline. Sets and push constants then go by its layout.
func (r *Recorder) BindPipeline(p *Pipeline) {
	if p == nil || p.handle == 0 {
		r.fail(fmt.Errorf("pipeline: %w", ErrClosed))
		return
	}
	r.pipeline = p
	r.vk.CmdBindPipeline(r.cmd, p.bindPoint, p.handle)
}

// BindSets binds sets to consecutive numbers.
func (r *Recorder) BindSets(first int, sets ...*Set) {
	handles := make([]uint64, 0, 8)
	for _, s := range sets {
		if s == nil || s.handle == 0 {
			r.fail(fmt.Errorf("set: %w", ErrClosed))
			return
		}
		handles = append(handles, s.handle)
	}
	if r.ready() {
		r.vk.CmdBindDescriptorSets(r.cmd, r.pipeline.bindPoint, r.pipeline.layout.handle,
			uint32(first), uint32(len(sets)), vulkan.Put(r.args(), handles...), 0, nil)
	}
}

// Push sets the push constants from their start; see [BytesOf].
func (r *Recorder) Push(data []byte) {
	if r.ready() && !r.fail(within("the size of the pushed data", len(data), r.pipeline.layout.pushSize)) {
		l := r.pipeline.layout
		r.vk.CmdPushConstants(r.cmd, l.handle, uint32(l.pushStages), 0, uint32(len(data)), vulkan.Raw(r.args(), data...))
	}
}

// Dispatch runs workgroups.
func (r *Recorder) Dispatch(x, y, z int) {
	for axis, n := range [3]int{x, y, z} {
		r.fail(within("the number of workgroups along one axis", n, r.dev.Limits.MaxWorkgroups[axis]))
	}
	if r.ready() && x > 0 && y > 0 && z > 0 {
		r.counts.Dispatches++
		r.vk.CmdDispatch(r.cmd, uint32(x), uint32(y), uint32(z))
	}
}

// DispatchIndirect runs the workgroups that three uint32s in a buffer count.
func (r *Recorder) DispatchIndirect(b *Buffer, offset int) {
	if !r.fail(b.holds(offset, 12)) && r.ready() {
		r.counts.Dispatches++
		r.vk.CmdDispatchIndirect(r.cmd, b.handle, uint64(offset))
	}
}

// BeginPass declares the framebuffer's images, clears them, and sets viewport and scissor to cover them.
func (r *Recorder) BeginPass(fb *Framebuffer, color [4]float32, depth float32) {
	if fb == nil || fb.handle == 0 {
		r.fail(fmt.Errorf("framebuffer: %w", ErrClosed))
		return
	}
	if r.Use(fb.uses...); r.err != nil {
		return
	}
	clears := [][4]float32{color, {depth}}
	if fb.pass.Color == 0 {
		clears = clears[1:]
	}
	a := r.args()
	r.vk.CmdBeginRenderPass(r.cmd, vulkan.Put(a, vulkan.RenderPassBeginInfo{
		RenderPass: fb.pass.handle, Framebuffer: fb.handle, RenderArea: rect(0, 0, fb.Width, fb.Height),
		ClearValueCount: uint32(len(clears)), PClearValues: vulkan.Put(a, clears...),
	}), vulkan.SubpassContentsInline)
	r.inPass = true
	r.Viewport(0, 0, fb.Width, fb.Height)
}

// EndPass ends the render pass.
func (r *Recorder) EndPass() {
	if r.inPass {
		r.vk.CmdEndRenderPass(r.cmd)
		r.inPass = false
	}
}

// Viewport sets the viewport, with y down and depth from 0 to 1, and the scissor to match.
func (r *Recorder) Viewport(x, y, width, height int) {
	r.vk.CmdSetViewport(r.cmd, 0, 1, vulkan.Put(r.args(), vulkan.Viewport{
		X: float32(x), Y: float32(y), Width: float32(width), Height: float32(height), MaxDepth: 1,
	}))
	r.Scissor(x, y, width, height)
}

// Scissor limits drawing to a rectangle.
func (r *Recorder) Scissor(x, y, width, height int) {
	r.vk.CmdSetScissor(r.cmd, 0, 1, vulkan.Put(r.args(), rect(x, y, width, height)))
}

// rect cuts off what lies above or left of the origin, which Vulkan forbids.
func rect(x, y, width, height int) vulkan.Rect2D {
	return vulkan.Rect2D{
		Offset: vulkan.Offset2D{X: int32(max(x, 0)), Y: int32(max(y, 0))},
		Extent: vulkan.Extent2D{Width: uint32(max(width+min(x, 0), 0)), Height: uint32(max(height+min(y, 0), 0))},
	}
}

// IndexType is the width of indices.
type IndexType uint32

// The widths of indices.
const (
	Index16 IndexType = vulkan.IndexTypeUint16
	Index32 IndexType = vulkan.IndexTypeUint32
)

// BindIndices binds an index buffer.
func (r *Recorder) BindIndices(b *Buffer, offset int, t IndexType) {
	if !r.fail(b.holds(offset, 1)) {
		r.vk.CmdBindIndexBuffer(r.cmd, b.handle, uint64(offset), uint32(t))
	}
}

// BindVertices binds one of the pipeline's vertex buffers.
func (r *Recorder) BindVertices(binding int, b *Buffer, offset int) {
	if !r.fail(b.holds(offset, 1)) {
		a := r.args()
		r.vk.CmdBindVertexBuffers(r.cmd, uint32(binding), 1, vulkan.Put(a, b.handle), vulkan.Put(a, uint64(offset)))
	}
}

// Draw draws without indices.
func (r *Recorder) Draw(vertices, instances, firstVertex, firstInstance int) {
	if r.ready() {
		r.vk.CmdDraw(r.cmd, uint32(vertices), uint32(instances), uint32(firstVertex), uint32(firstInstance))
	}
}

// DrawIndirect draws one VkDrawIndirectCommand.
func (r *Recorder) DrawIndirect(b *Buffer, offset int) {
	const size = 16
	if !r.fail(b.holds(offset, size)) && r.ready() {
		r.vk.CmdDrawIndirect(r.cmd, b.handle, uint64(offset), 1, size)
	}
}

// DrawIndexed draws with the bound indices.
func (r *Recorder) DrawIndexed(indices, instances, firstIndex, vertexOffset, firstInstance int) {
	if r.ready() {
		r.vk.CmdDrawIndexed(r.cmd, uint32(indices), uint32(instances), uint32(firstIndex), int32(vertexOffset), uint32(firstInstance))
	}
}

const drawCommandSize = 20

// DrawIndexedIndirect draws count VkDrawIndexedIndirectCommands that lie stride bytes apart. Without
// Features.MultiDraw it takes a call for each, and their firstInstance must be 0.
func (r *Recorder) DrawIndexedIndirect(b *Buffer, offset, count, stride int) {
	const most = 1<<16 - 1 // the feature promises so many in a call
	step := 1
	if r.dev.Features.MultiDraw {
		step = most
	}
	for i := 0; i < count; i += step {
		if at, n := offset+i*stride, min(step, count-i); !r.fail(b.holds(at, (n-1)*stride+drawCommandSize)) && r.ready() {
			r.vk.CmdDrawIndexedIndirect(r.cmd, b.handle, uint64(at), uint32(n), uint32(max(stride, drawCommandSize)))
		}
	}
}

// DrawIndexedIndirectCount is [Recorder.DrawIndexedIndirect] for commands that draw nothing past some number,
// which the buffer holds at countOffset. A device that can read it there skips those.
func (r *Recorder) DrawIndexedIndirectCount(b *Buffer, offset, countOffset, most, stride int) {
	if !r.dev.Features.DrawCount || !r.dev.Features.MultiDraw {
		r.DrawIndexedIndirect(b, offset, most, stride)
	} else if !r.fail(cmp.Or(b.holds(offset, (most-1)*stride+drawCommandSize), b.holds(countOffset, 4))) && r.ready() {
		r.vk.CmdDrawIndexedIndirectCountKHR(r.cmd, b.handle, uint64(offset), b.handle, uint64(countOffset), uint32(most), uint32(stride))
	}
}
