package gpu

import (
	"cmp"
	"fmt"
	"math"

	"github.com/throng/throng/internal/vulkan"
)

// Submitter is the host that Throng's own programs use: a command buffer and a fence for each frame
// in flight. It is for one goroutine at a time, and several may share a device.
type Submitter struct {
	dev   *Device
	slots []submitSlot
	arena vulkan.Arena
}

type submitSlot struct {
	pool, fence object
	cmd         uintptr
	pending     bool // the fence will be signalled
}

// Sync holds a submission's semaphores, if it has any. Colour output waits for Wait.
type Sync struct{ Wait, Signal uint64 }

// NewSubmitter makes a submitter with the given number of slots.
func (d *Device) NewSubmitter(slots int) (*Submitter, error) {
	if err := d.maySubmit(); err != nil {
		return nil, err
	}
	s := &Submitter{dev: d, slots: make([]submitSlot, slots)}
	for i := range s.slots {
		if err := s.slots[i].create(d, &s.arena); err != nil {
			s.Destroy()
			return nil, err
		}
	}
	return s, nil
}

func (s *submitSlot) create(d *Device, a *vulkan.Arena) (err error) {
	if s.fence, err = create(d, "fence", a, vulkan.FenceCreateInfo{}, d.vk.CreateFence, d.vk.DestroyFence); err != nil {
		return err
	}
	if s.pool, err = create(d, "command pool", a, vulkan.CommandPoolCreateInfo{
		Flags: vulkan.CommandPoolCreateTransientBit, QueueFamilyIndex: d.Handles.QueueFamily,
	}, d.vk.CreateCommandPool, d.vk.DestroyCommandPool); err != nil {
		return err
	}
	var cmd uintptr
	err = d.vk.AllocateCommandBuffers(d.handle, vulkan.Put(a, vulkan.CommandBufferAllocateInfo{CommandPool: s.pool.handle, CommandBufferCount: 1}), &cmd)
	s.cmd = cmd
	return err
}

func (s *Submitter) slot(slot int) (*submitSlot, error) {
	if s.slots == nil {
		return nil, fmt.Errorf("submitter: %w", ErrClosed)
	}
	if slot < 0 || slot >= len(s.slots) {
		return nil, fmt.Errorf("frame slot %d is not among the %d in flight", slot, len(s.slots))
	}
	s.arena.Reset()
	return &s.slots[slot], nil
}

// Begin waits for the slot's last submission and starts its command buffer afresh.
func (s *Submitter) Begin(slot int) (CommandBuffer, error) {
	if err := s.Wait(slot); err != nil {
		return 0, err
	}
	d, sl := s.dev, &s.slots[slot]
	if err := d.vk.ResetCommandPool(d.handle, sl.pool.handle, 0); err != nil {
		return 0, err
	}
	info := vulkan.CommandBufferBeginInfo{Flags: vulkan.CommandBufferUsageOneTimeSubmitBit}
	return CommandBuffer(sl.cmd), d.vk.BeginCommandBuffer(sl.cmd, vulkan.Put(&s.arena, info))
}

// Submit ends the slot's command buffer and hands it to the queue.
func (s *Submitter) Submit(slot int, sync Sync) error {
	sl, err := s.slot(slot)
	if err != nil {
		return err
	}
	d, a := s.dev, &s.arena
	if err := d.vk.EndCommandBuffer(sl.cmd); err != nil {
		return err
	}
	if err := d.vk.ResetFences(d.handle, 1, vulkan.Put(a, sl.fence.handle)); err != nil {
		return err
	}
	d.queueLock.Lock()
	defer d.queueLock.Unlock()
	err = d.vk.QueueSubmit(d.Handles.Queue, 1, vulkan.Put(a, vulkan.SubmitInfo{
		WaitSemaphoreCount: bool32(sync.Wait != 0), PWaitSemaphores: vulkan.Put(a, sync.Wait),
		PWaitDstStageMask:  vulkan.Put[uint32](a, vulkan.PipelineStageColorAttachmentOutputBit),
		CommandBufferCount: 1, PCommandBuffers: vulkan.Put(a, sl.cmd),
		SignalSemaphoreCount: bool32(sync.Signal != 0), PSignalSemaphores: vulkan.Put(a, sync.Signal),
	}), sl.fence.handle)
	sl.pending = err == nil
	return err
}

// Wait waits for the slot's last submission, if there is one.
func (s *Submitter) Wait(slot int) error {
	sl, err := s.slot(slot)
	if err != nil || !sl.pending {
		return err
	}
	_, err = s.dev.vk.WaitForFences(s.dev.handle, 1, vulkan.Put(&s.arena, sl.fence.handle), 1, math.MaxUint64)
	// Callers free what the frame uses even after an error, so a wait that ran out of memory must still wait.
	sl.pending = err != nil && s.dev.waitIdle() != nil
	return err
}

// WaitAll waits for every slot.
func (s *Submitter) WaitAll() (err error) {
	for slot := range s.slots {
		err = cmp.Or(err, s.Wait(slot))
	}
	return err
}

// Destroy waits for every slot, and frees the command buffers and fences.
func (s *Submitter) Destroy() {
	if s == nil {
		return
	}
	_ = s.WaitAll() // a lost device has no work left to wait for
	for i := range s.slots {
		s.slots[i].pool.destroy()
		s.slots[i].fence.destroy()
	}
	s.slots = nil
	s.arena.Free()
}
