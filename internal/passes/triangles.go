package passes

import (
	"math"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

const (
	// leastTriangles is how many a section must have, over a chunk at full detail, to repay four dispatches.
	leastTriangles = 50_000
	// mostPacked is the most triangles that a frame keeps, at 12 bytes each.
	mostPacked     = 1 << 20
	groupTriangles = layout.GroupSize * layout.RunTriangles
)

// triangleCulling is what a frame needs to cull triangles. Its sections share the buffers.
type triangleCulling struct {
	plans, runs, packed fittedBuffer
	sections            []culledSection // chunk by chunk, and in each, mesh by mesh
	view                layout.TriangleConstants
	packedInAGroup      int // triangles
}

// A culledSection is a section of one chunk whose triangles are culled.
type culledSection struct {
	job                *job
	section            *Section
	firstGroup, groups int
}

type fittedBuffer struct {
	*gpu.Buffer
	slack spareFrames
}

// CullsTriangles tells whether any frame may draw from [DrawList.Packed]. With several samples a pixel, too few
// triangles miss them all.
func (p *Pipeline) CullsTriangles() bool {
	return p.options.Depth.Samples == 1 && p.device.Limits.StandardSamples && !p.options.NoCulling && p.List.MergedLevels
}

// chooseTriangles picks the sections whose triangles are culled, and shares the buffers out among them.
func (p *Pipeline) chooseTriangles(view *View) error {
	t := &p.triangles
	clear(t.sections)
	t.sections = t.sections[:0]
	// A packed index is an address in the skinned buffer.
	allowed := p.CullsTriangles() && !view.NoOcclusion && p.skinned.Size()/layout.Size[layout.Texel]() <= p.device.Limits.MaxIndexValue
	for _, c := range p.order {
		for _, ch := range c.chunks {
			for i := range ch.jobs {
				j, first := &ch.jobs[i], len(t.sections)
				if allowed && j.scope == perMesh && c.characters > 0 && len(c.chunks) <= mostChunksAtOnce {
					t.addSections(j)
				}
				j.firstCulled, j.culled = first, len(t.sections)-first
			}
		}
	}
	wanted, groups := 0, 0
	for _, s := range t.sections {
		wanted += s.groups
	}
	for i := range t.sections {
		s := &t.sections[i]
		s.firstGroup, s.groups = groups, min(s.groups*min(wanted, layout.MaxTriangleGroups)/wanted, int(p.maxGroups()))
		groups += s.groups
	}
	t.packedInAGroup = min(groupTriangles, mostPacked/max(groups, 1))
	t.view = view.triangleConstants(p.device.Limits.SubpixelBits)
	return p.fitTriangles(groups)
}

func (t *triangleCulling) addSections(j *job) {
	m, sections := j.crowd.model, j.crowd.sections()
	// The vertex shader finds a rank by dividing an address, and has a first vertex in the low bits of its instance.
	if j.size()*m.SkinnedBytes() > math.MaxUint32 || len(m.Meshes[j.mesh].Vertices) >= 1<<layout.LevelShift ||
		m.Buffers[j.mesh].Indices.Size() > largestBuffer(j.pipeline.device) {
		return
	}
	for i := range sections {
		s := &sections[i]
		triangles := int(s.Ranges[0].Count / 3)
		if m.Groups[s.Group].Mesh == j.mesh && m.Asset.Materials[s.Material].Alpha != asset.Blend && j.size()*triangles >= leastTriangles {
			groups := j.size()*gpu.AlignUp(triangles, layout.RunTriangles)/groupTriangles + len(m.Levels)
			t.sections = append(t.sections, culledSection{job: j, section: s, groups: groups})
		}
	}
}

// packedCommands is the bytes that one section's commands take, at the start of the packed indices.
const packedCommands = layout.MaxLevels * LevelStride

func (p *Pipeline) fitTriangles(groups int) (err error) {
	t := &p.triangles
	fit := func(b *fittedBuffer, size int, usage gpu.BufferUsage) {
		if len(t.sections) == 0 {
			size = 0
		}
		if b.Buffer != nil && (len(p.order) == 0 || b.Size() < size || p.shouldShrink(&b.slack, size, b.Size())) {
			p.frames.Release(b.Buffer)
			b.Buffer = nil
		}
		if b.Buffer == nil && size > 0 && err == nil {
			b.Buffer, err = p.device.NewBuffer(size+size/8, gpu.StorageUsage|usage, gpu.DeviceLocal)
		}
	}
	fit(&t.plans, len(t.sections)*layout.Size[layout.TrianglePlan](), gpu.IndirectUsage)
	fit(&t.runs, 4*layout.MaxTriangleGroups+(groups*layout.GroupSize+1)*layout.Size[layout.Run](), 0)
	fit(&t.packed, len(t.sections)*packedCommands+12*groups*t.packedInAGroup, gpu.IndirectUsage|gpu.IndexUsage)
	return err
}

func (v *View) triangleConstants(subpixelBits int) layout.TriangleConstants {
	x, y, _, w := v.ViewProjection.Rows()
	width, height := float32(v.Viewport.Dx()), float32(v.Viewport.Dy())
	x, y = x.Mul(width/2).Add(w.Mul((width-1)/2)), y.Mul(height/2).Add(w.Mul((height-1)/2))
	return layout.TriangleConstants{
		ToPixels: layout.Affine{x, y, w}, LastPixel: [2]float32{width - 1, height - 1},
		Snap: 1/float32(int(1)<<subpixelBits) + max(width, height)*0x1p-20, Rounding: max(x.Vec3().Len(), y.Vec3().Len()) * 0x1p-21,
	}
}

// trianglePasses share their constants, and take a step for each section.
func trianglePasses() []pass {
	describe := func(shader string, d dispatch, bindings ...binding) pass {
		d.steps = func(j *job) int { return j.culled }
		return pass{
			shader: shader, phase: trianglePhase, scope: perMesh, when: (*job).cullsTriangles, ever: (*Pipeline).CullsTriangles,
			bindings: bindings, constants: pushes(triangleConstants), dispatch: d,
		}
	}
	perRun := dispatch{
		countsIn: func(j *job) *gpu.Buffer { return j.pipeline.triangles.plans.Buffer },
		record: func(rec *gpu.Recorder, j *job, step int) {
			rec.DispatchIndirect(j.pipeline.triangles.plans.Buffer, (j.firstCulled+step)*layout.Size[layout.TrianglePlan]())
		},
	}
	return []pass{
		describe("triangle_plan.comp", oneGroup(), reads(plan), writes(trianglePlans)),
		describe("triangle_cull.comp", perRun, reads(plan), reads(trianglePlans), reads(indices), views(skinnedVertices), writes(triangleRuns)),
		describe("triangle_sum.comp", oneGroup(), writes(plan), reads(trianglePlans), reads(levelTable), updates(triangleRuns), writes(packedIndices)),
		describe("triangle_pack.comp", perRun, reads(indices), reads(triangleRuns), writes(packedIndices)),
	}
}

// packedDrawPass is set 0 of packed_forward.vert. Its layout is that of the other draws.
func packedDrawPass() pass {
	p := drawPass()
	for i := range p.bindings {
		if p.bindings[i].resource == vertices {
			p.bindings[i].resource = attributes
		}
	}
	p.when = (*job).cullsTriangles
	return p
}

func (p *Pipeline) packedDrawProgram() *program { return p.programs[len(p.programs)-2] }

func (j *job) cullsTriangles() bool { return j.culled > 0 }

func triangleConstants(j *job, step int) layout.TriangleConstants {
	t, m, batch := &j.pipeline.triangles, j.crowd.model, &j.pipeline.List.Batches[j.batch]
	s := &t.sections[j.firstCulled+step]
	offset, drawn := batch.Command(s.section, 0, Forward, 0, false)

	c := t.view
	c.Section, c.LevelCount, c.Commands = uint32(j.firstCulled+step), uint32(len(m.Levels)), planWord(offset)
	c.List, c.SkinRecords, c.VertexStride = drawn.List, drawn.SkinRecords, drawn.VertexStride
	c.Spans = uint32((len(m.Groups) + j.mesh) * len(m.Levels))
	c.FirstGroup, c.GroupRoom = uint32(s.firstGroup), uint32(s.groups)
	c.FirstPacked, c.PackedRoom = uint32(len(t.sections)*packedCommands/4+3*s.firstGroup*t.packedInAGroup), uint32(s.groups*t.packedInAGroup)
	switch doubleSided := m.Asset.Materials[s.section.Material].DoubleSided; {
	case batch.MixedWinding || doubleSided && !s.section.Closed:
		c.BacksShown = math.MaxUint32
	case doubleSided && batch.MayLookInside:
		c.BacksShown = 1
	}
	return c
}

// CullTriangles records the passes that move triangles from the forward commands to [DrawList.Packed], less those
// that cannot show. Call it once those commands are final, and each batch's MayLookInside is set.
func (p *Pipeline) CullTriangles(rec *gpu.Recorder) {
	if len(p.triangles.sections) == 0 {
		return
	}
	p.runPhase(rec, trianglePhase, p.jobs)
	p.List.Packed = p.triangles.packed.Buffer
	p.List.Uses = append(p.List.Uses, p.List.Packed.As(gpu.IndexRead|gpu.IndirectRead))
	for _, j := range p.jobs {
		if j.cullsTriangles() {
			p.List.Uses = append(p.List.Uses, j.bound[p.packedDrawProgram().index].uses...)
			p.List.Batches[j.batch].jobs = j.jobs
		}
	}
	rec.Use(p.List.Uses...)
}

// Packed returns set 0 for a section's packed draws, and where their commands lie in [DrawList.Packed], a
// [LevelStride] apart. The set is nil if the frame does not cull that section's triangles.
func (b *Batch) Packed(section *Section) (set *gpu.Set, offset int) {
	if b.jobs == nil {
		return nil, 0
	}
	j := &b.jobs[1+b.Model.Groups[section.Group].Mesh]
	for i := j.firstCulled; i < j.firstCulled+j.culled; i++ {
		if j.pipeline.triangles.sections[i].section == section {
			return j.bound[j.pipeline.packedDrawProgram().index].set, i * packedCommands
		}
	}
	return nil, 0
}
