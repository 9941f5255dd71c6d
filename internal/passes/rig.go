package passes

import (
	"fmt"

	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/vk"
)

// maxChunk keeps a slot within the 16 bits that the drawn list has for it, and leaves a chunk room
// for 256 samples a character in the 128 MiB that every device allows a buffer.
const maxChunk = 1 << 15

// rig is a skeleton and its clips on the GPU. A crowd shares its model's, until it constrains or
// mounts something on a joint that was folded away there.
type rig struct {
	*bake.Model
	clips     *gpu.Image
	links     *gpu.Buffer
	chunkSize int
}

func newRig(frames *gpu.Frames, baked *bake.Model) (r *rig, err error) {
	device, matrix := frames.Device(), layout.Size[layout.Affine]()
	perCharacter := max(baked.Joints*matrix, baked.Bones*matrix, 4*baked.Tracks, layout.Size[layout.Instance]())
	r = &rig{Model: baked, chunkSize: min(maxChunk, largestBuffer(device)/perCharacter, device.Limits.MaxWorkgroups[0]*layout.CullGroupSize)}
	if r.chunkSize == 0 {
		return nil, fmt.Errorf("its %d joints are %w", baked.Joints, vk.ErrLimit)
	}
	width := min(max(len(baked.Clips), 1), 1<<layout.ClipWidthBits)
	texels := make([]layout.Texel, gpu.AlignUp(max(len(baked.Clips), 1), width))
	copy(texels, baked.Clips)
	if r.clips, err = frames.NewImageFrom(gpu.ImageDesc{Width: width, Height: len(texels) / width, Format: gpu.RGBA32UI}, gpu.Bytes(texels)); err != nil {
		return nil, err
	}
	if r.links, err = frames.NewBufferFrom(gpu.Bytes(baked.Links), gpu.StorageUsage); err != nil {
		r.release(frames)
		return nil, err
	}
	return r, nil
}

func (r *rig) release(frames *gpu.Frames) {
	if r != nil {
		frames.Release(r.clips, r.links)
	}
}

// fitRig gives the crowd a rig of its own if it needs one, and starts it afresh on that.
func (c *crowd) fitRig(frames *gpu.Frames) error {
	if c.useClock == c.state.UseClock() {
		return nil
	}
	if !c.rig.Serves(c.state.JointUses()) {
		baked, err := c.model.Serving(c.state.JointUses())
		if err != nil {
			return err
		}
		own, err := newRig(frames, baked)
		if err != nil {
			return err
		}
		c.release(frames)
		c.rig = own
	}
	c.useClock, c.boundsStale = c.state.UseClock(), true
	return nil
}
