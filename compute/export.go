package compute

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/placement"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// ExportOptions adjust an [Exporter]. The zero value gives matrices and vertices to vertex shaders.
type ExportOptions struct {
	// FramesInFlight is as in [Options].
	FramesInFlight int
	// MatricesOnly leaves skinning to the host, and spends no memory on vertices.
	MatricesOnly bool
	// ReadIn is every pipeline stage in which the host reads the buffers. The default is the vertex shader.
	ReadIn vk.Stages
}

// An Exporter poses crowds for a host that draws them with its own shaders. It culls nobody and
// keeps full detail, so where each character lies in its buffers is known without asking the GPU.
// Like a [Pipeline] it only records, and is for one goroutine at a time.
type Exporter struct {
	pipeline *Pipeline
	options  ExportOptions

	// These are kept between frames only for their memory.
	batches    []Batch
	characters []graph.Character
	uses       []gpu.Use
}

// A Batch is some of a crowd's characters, and the storage buffers that hold their poses in world
// space. A crowd has one batch, or several if it has over 32,768 slots or outgrows a buffer.
//
// The buffers are Throng's, and may be others in the next frame. Bind them whole, and only read them.
type Batch struct {
	Crowd *scene.Crowd
	// Characters are in the order that the buffers have them, which is that of their slots. A rider
	// whose carrier has gone is left out.
	Characters []graph.Character

	// Matrices holds [Mesh.Bones] skinning matrices for each character, each as three rows of four
	// floats. In GLSL it is a mat3x4[], and bone b of character i takes a point of the bind pose to
	//
	//	vec4(position, 1) * matrices[i*bones + b]
	Matrices vk.Buffer

	// Vertices, which all batches share, holds the morphed and skinned vertices. It is zero with
	// MatricesOnly. In GLSL it is a uvec4[], and vertex v of character i is at
	//
	//	First + (i*len(mesh.Vertices) + v)*mesh.Stride
	//
	// There xyz are the bits of its position, and w is its normal, packed as docs/embedding.md shows.
	Vertices vk.Buffer
	First    int
}

// Index returns a character's place in [Batch.Characters], if it is in this batch.
func (b *Batch) Index(character graph.Character) (int, bool) {
	i, found := slices.BinarySearchFunc(b.Characters, character, func(a, b graph.Character) int { return a.Slot() - b.Slot() })
	return i, found && b.Characters[i] == character
}

// NewExporter makes an exporter on a device, which must outlive it.
func NewExporter(device *vk.Device, options ExportOptions) (*Exporter, error) {
	budget := math.MaxInt32
	if options.MatricesOnly {
		budget = 4 // too little for one vertex
	}
	pipeline, err := New(device, Options{FramesInFlight: options.FramesInFlight, FullDetail: true, SkinBudget: budget})
	if err != nil {
		return nil, err
	}
	options.ReadIn = cmp.Or(options.ReadIn, vk.VertexShader)
	return &Exporter{pipeline: pipeline, options: options}, nil
}

// Close frees all that the exporter holds on the GPU, and leaves the device, models and crowds.
// Every frame that it recorded must have finished.
func (e *Exporter) Close() {
	e.pipeline.Close()
	e.batches, e.characters, e.uses = nil, nil, nil
}

// Unload is as [Pipeline.Unload].
func (e *Exporter) Unload(model *scene.Model) { e.pipeline.Unload(model) }

// Record records the passes that pose the crowds, outside any render pass, and the barrier that shows
// their results to the ReadIn stages. The next frame's passes wait for those stages in turn, so the
// host needs no barrier of its own. What [Pipeline.Record] says of slots and errors holds here.
//
// The batches last until the next call, and their buffers are for commands that reach the same
// queue between this frame's and the next's. If the crowds' vertices do not fit one storage buffer,
// the error is a [vk.ErrLimit]; matrices have no such limit.
func (e *Exporter) Record(cmd vk.CommandBuffer, slot int, crowds ...*scene.Crowd) ([]Batch, error) {
	p := e.pipeline
	if err := p.Record(cmd, slot, View{}, crowds...); err != nil {
		return nil, err
	}
	reads := gpu.ReadsIn(uint32(e.options.ReadIn))
	e.batches, e.characters, e.uses = e.batches[:0], e.characters[:0], append(e.uses[:0], p.skinned.As(reads))
	used := 0 // bytes of vertices: each chunk's follow the last's
	for _, ch := range p.chunks {
		batch := Batch{Crowd: ch.crowd.source, Characters: e.list(ch), Matrices: vk.Buffer(ch.palettes.Handle())}
		if len(batch.Characters) == 0 {
			continue
		}
		if !e.options.MatricesOnly {
			batch.Vertices, batch.First = vk.Buffer(p.skinned.Handle()), used/16
			used += len(batch.Characters) * ch.crowd.model.skinnedBytes()
		}
		e.batches, e.uses = append(e.batches, batch), append(e.uses, ch.palettes.As(reads))
	}
	if used > p.options.SkinBudget {
		return nil, fmt.Errorf("%d bytes of skinned vertices are %w, which allow %d; set MatricesOnly and skin as you draw", used, vk.ErrLimit, p.options.SkinBudget)
	}
	rec := p.frames.Record(gpu.CommandBuffer(cmd))
	rec.Use(e.uses...)
	return e.batches, rec.Err()
}

// list returns a chunk's characters by rank: with nobody culled and one level, that is by slot.
func (e *Exporter) list(ch *chunk) []graph.Character {
	first, table := len(e.characters), placement.Of(ch.crowd.source)
	for slot := ch.first; slot < ch.first+ch.slots; slot++ {
		if character, present := ch.crowd.source.At(slot); present && !table.Orphaned(slot) {
			e.characters = append(e.characters, character)
		}
	}
	return slices.Clip(e.characters[first:])
}
