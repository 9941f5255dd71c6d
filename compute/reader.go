package compute

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/passes"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// A Reader runs the same passes as an [Exporter] and brings the vertices back, for tools and tests.
// It submits its own work and waits for it, so it is not for use in a frame.
type Reader struct {
	exporter  *Exporter
	submitter *gpu.Submitter
	device    *vk.Device
	unsent    bool // a frame that was recorded never reached the queue
}

// NewReader makes a reader on a device from [vk.Open], which must outlive it.
func NewReader(device *vk.Device) (*Reader, error) {
	exporter, err := NewExporter(device, Options{FramesInFlight: 1})
	if err != nil {
		return nil, err
	}
	submitter, err := hidden.Of(device).NewSubmitter(1)
	if err != nil {
		exporter.Close()
		return nil, err
	}
	return &Reader{exporter: exporter, submitter: submitter, device: device}, nil
}

// Close frees all that the reader holds on the GPU, the models that it has seen included.
func (r *Reader) Close() {
	if r.exporter != nil {
		r.submitter.Destroy()
		r.exporter.Close()
		*r = Reader{}
	}
}

// Vertices returns a character's vertices as the compute shaders leave them: in world space, at
// full detail, and ordered as [scene.Model.Vertices] orders them. It poses the whole crowd.
func (r *Reader) Vertices(crowd *scene.Crowd, character graph.Character) ([]scene.PosedPrimitive, error) {
	switch {
	case r.exporter == nil:
		return nil, fmt.Errorf("reader: %w", vk.ErrClosed)
	case crowd == nil || crowd.Model() == nil:
		return nil, errors.New("there is no crowd to read")
	}
	if _, err := crowd.Transform(character); err != nil { // the character, or one that it rides, has been removed
		return nil, graph.ErrStale
	}
	// The passes assume that all they recorded has run, uploads included, so after a lost frame they are remade.
	if r.unsent {
		fresh, err := NewReader(r.device)
		if err != nil {
			return nil, err
		}
		r.Close()
		*r = *fresh
	}
	m, err := r.exporter.pipeline.Load(crowd.Model())
	if err != nil {
		return nil, err
	}
	readback, err := hidden.Of(r.device).NewBuffer(m.SkinnedBytes(), 0, gpu.Readback)
	if err != nil {
		return nil, err
	}
	defer readback.Destroy()
	cmd, err := r.submitter.Begin(0)
	if err != nil {
		return nil, err
	}
	err = r.record(cmd, crowd, character, readback, m.SkinnedBytes())
	failed := r.submitter.Submit(0, gpu.Sync{})
	r.unsent = failed != nil
	if err := cmp.Or(err, failed, r.submitter.Wait(0), readback.Invalidate(0, m.SkinnedBytes())); err != nil {
		return nil, err
	}
	return inFileOrder(m, gpu.Slice[mgl32.Vec4](readback.Bytes())), nil
}

// record poses the crowd, and copies one character's vertices. Later characters need not fit the buffer.
func (r *Reader) record(cmd gpu.CommandBuffer, crowd *scene.Crowd, character graph.Character, readback *gpu.Buffer, size int) error {
	e := r.exporter
	if err := e.pose(vk.CommandBuffer(cmd), 0, withCarriers(nil, crowd)); err != nil || size == 0 {
		return err
	}
	list, region := &e.pipeline.List, gpu.Region{Size: size}
	e.describe(list)
	for _, batch := range e.batches {
		if i, here := batch.Index(character); here {
			region.From = batch.First*texelSize + i*size
		}
	}
	if region.From+size > list.SkinBudget {
		return fmt.Errorf("the crowd's vertices up to that character are %w, which allow %d bytes", vk.ErrLimit, list.SkinBudget)
	}
	rec := list.Frames.Record(cmd)
	rec.Copy(readback, list.Skinned, region)
	rec.Use(readback.As(gpu.HostRead))
	return rec.Err()
}

func withCarriers(crowds []*scene.Crowd, crowd *scene.Crowd) []*scene.Crowd {
	if slices.Contains(crowds, crowd) {
		return crowds
	}
	crowds = append(crowds, crowd)
	for _, carrier := range hidden.Of(crowd).View().Carriers() {
		crowds = withCarriers(crowds, passes.CrowdOf(carrier))
	}
	return crowds
}

func inFileOrder(m *passes.Model, skinned []mgl32.Vec4) []scene.PosedPrimitive {
	primitives := make([]scene.PosedPrimitive, len(m.Asset.Parts))
	for i, part := range m.Asset.Parts {
		positions := make([]mgl32.Vec3, len(part.Mesh.Positions))
		for vertex, index := range m.FileOrder(i) {
			positions[vertex] = skinned[int(index)*m.SkinnedStride()].Vec3()
		}
		primitives[i] = scene.PosedPrimitive{Node: m.Asset.Joints[part.Joint].Node, Index: part.Primitive, Positions: positions}
	}
	return primitives
}
