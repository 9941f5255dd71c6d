package compute

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/placement"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// A Reader runs the same passes as a [Pipeline] and brings the vertices back, for tools and tests.
// It submits its own work and waits for it, so it is not for use in a frame.
type Reader struct {
	pipeline  *Pipeline
	submitter *gpu.Submitter
	device    *vk.Device
	unsent    bool // a frame that was recorded never reached the queue
}

// NewReader makes a reader on a device, which must outlive it.
func NewReader(device *vk.Device) (*Reader, error) {
	pipeline, err := New(device, Options{FramesInFlight: 1, FullDetail: true, SkinBudget: math.MaxInt32})
	if err != nil {
		return nil, err
	}
	submitter, err := pipeline.device.NewSubmitter(1)
	if err != nil {
		pipeline.Close()
		return nil, err
	}
	return &Reader{pipeline: pipeline, submitter: submitter, device: device}, nil
}

// Close frees all that the reader holds on the GPU, the models that it has seen included.
func (r *Reader) Close() {
	if r.pipeline != nil {
		r.submitter.Destroy()
		r.pipeline.Close()
		*r = Reader{}
	}
}

// Vertices returns a character's vertices as the compute shaders leave them: in world space, at
// full detail, and ordered as [scene.Model.Vertices] orders them. It poses the whole crowd.
func (r *Reader) Vertices(crowd *scene.Crowd, character graph.Character) ([]scene.Primitive, error) {
	if r.pipeline == nil {
		return nil, fmt.Errorf("reader: %w", vk.ErrClosed)
	}
	// The pipeline takes what it recorded as done, uploads included, so it must start afresh.
	if r.unsent {
		fresh, err := NewReader(r.device)
		if err != nil {
			return nil, err
		}
		r.Close()
		*r = *fresh
	}
	if crowd == nil || crowd.Model() == nil {
		return nil, errors.New("there is no crowd to read")
	}
	if !crowd.Has(character) || placement.Of(crowd).Orphaned(character.Slot()) {
		return nil, graph.ErrStale
	}
	m, err := r.pipeline.load(crowd.Model())
	if err != nil {
		return nil, err
	}
	// With nobody culled and one level, carriers are skinned first, and each crowd in the order of its slots.
	region, crowds := gpu.Region{Size: m.skinnedBytes()}, withCarriers(nil, crowd)
	for _, other := range crowds {
		before := other.Slots()
		if other == crowd {
			before = character.Slot()
		}
		loaded, err := r.pipeline.load(other.Model())
		if err != nil {
			return nil, err
		}
		for slot := range before {
			if _, present := other.At(slot); present && !placement.Of(other).Orphaned(slot) {
				region.From += loaded.skinnedBytes()
			}
		}
	}
	if budget := r.pipeline.options.SkinBudget; region.From+region.Size > budget {
		return nil, fmt.Errorf("the crowd's vertices up to that character are %w, which allow %d bytes", vk.ErrLimit, budget)
	}
	readback, err := r.pipeline.device.NewBuffer(region.Size, 0, gpu.Readback)
	if err != nil {
		return nil, err
	}
	defer readback.Destroy()
	if err := r.run(crowds, readback, region); err != nil {
		return nil, err
	}

	skinned := gpu.Slice[mgl32.Vec4](readback.Bytes())
	primitives := make([]scene.Primitive, len(m.Asset.Parts))
	for i, part := range m.Asset.Parts {
		positions := make([]mgl32.Vec3, len(m.FileOrder[i]))
		for vertex, index := range m.FileOrder[i] {
			positions[vertex] = skinned[int(index)*m.skinnedStride()].Vec3()
		}
		primitives[i] = scene.Primitive{Node: m.Asset.Joints[part.Joint].Node, Index: part.Primitive, Positions: positions}
	}
	return primitives, nil
}

func withCarriers(crowds []*scene.Crowd, crowd *scene.Crowd) []*scene.Crowd {
	if slices.Contains(crowds, crowd) {
		return crowds
	}
	for _, carrier := range placement.Of(crowd).Carriers {
		crowds = withCarriers(crowds, crowdOf(carrier))
	}
	return append(crowds, crowd)
}

func (r *Reader) run(crowds []*scene.Crowd, readback *gpu.Buffer, region gpu.Region) error {
	cmd, err := r.submitter.Begin(0)
	if err != nil {
		return err
	}
	err = r.pipeline.Record(vk.CommandBuffer(cmd), 0, View{}, crowds...)
	if err == nil && region.Size > 0 {
		rec := r.pipeline.frames.Record(cmd)
		rec.Copy(readback, r.pipeline.skinned, region)
		rec.Use(readback.As(gpu.HostRead))
		err = rec.Err()
	}
	failed := r.submitter.Submit(0, gpu.Sync{})
	r.unsent = failed != nil
	return cmp.Or(err, failed, r.submitter.Wait(0), readback.Invalidate(0, region.Size))
}
