package passes

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

const (
	leastForFar = 256 // characters of a model; fewer would not repay the baking
	farSurveyed = 64  // how many of them are asked what they play, in each frame
	// Baking is spread over frames, and counted in vertices posed. A model's first frame, which
	// compiles pipelines too, does more of it.
	farWork      = 25_000
	firstFarWork = 1_500_000
)

// farTier is a model's baked poses on the GPU.
type farTier struct {
	texture  *gpu.Image
	uploaded int // texels

	characters int    // in this frame
	counted    uint64 // the frame that they were counted in
	baked      uint64 // the last frame that worked on it
}

// bakeFar finds what far characters play, and bakes some more of it. Until it is baked they are posed as others are.
func (p *Pipeline) bakeFar() error {
	for _, c := range p.order {
		tier := &c.model.farTier
		if tier.counted != p.frame {
			tier.characters, tier.counted = 0, p.frame
		}
		tier.characters += c.characters
	}
	place := 0
	for _, c := range p.order {
		for i := 0; c.model.wantsFar() && i < len(c.members); i, place = i+1, place+1 {
			p.surveyFar(c.members[i], place)
		}
	}
	for _, c := range p.order {
		m, work := c.model, farWork
		if m.farTier.baked == 0 {
			work = firstFarWork
		}
		if m.farTier.baked == p.frame || c.characters == 0 {
			continue
		}
		if m.farTier.baked = p.frame; m.wantsFar() {
			m.far.Advance(work)
			if err := m.farTier.upload(p.frames, m.far); err != nil {
				return fmt.Errorf("the baked poses of %q: %w", c.members[0].source.Model().Name(), err)
			}
		}
	}
	return nil
}

func (m *model) wantsFar() bool { return false }

// surveyFar looks at a few of a member's characters, and at others in the next frame.
func (p *Pipeline) surveyFar(c *member, place int) {
	m, every := c.model, c.model.farTier.characters/farSurveyed
	for slot := range c.state.EveryNth(every, (int(p.frame)+place)%every) {
		layers, samples, present := c.source.SamplesAt(slot)
		if layers, samples, present = shown(c.state, slot, layers, samples, present); !present || len(layers) == 0 || layers[0].Blending != 0 {
			continue
		}
		t := c.state.Standing(slot)
		allowed := mgl32.Vec4(p.seen.Depth).Dot(mgl32.Vec4{t[0][3], t[1][3], t[2][3], 1}) * p.seen.UnitsPerError
		if allowed > m.Levels[m.far.FirstLevel].Error*mgl32.Vec3(t[1][:3]).Len() {
			m.far.Want(samples[:layers[0].Count])
		}
	}
}

func (t *farTier) upload(frames *gpu.Frames, far *bake.Far) error {
	if len(far.Texels) == t.uploaded {
		return nil
	}
	const width = 1 << layout.FarWidthBits
	size := gpu.AlignUp(len(far.Texels), width)
	far.Texels = slices.Grow(far.Texels, size-len(far.Texels))
	texture, err := frames.NewImageFrom(gpu.ImageDesc{Width: width, Height: size / width, Format: gpu.RGBA32UI}, gpu.Bytes(far.Texels[:size]))
	if err != nil {
		return err
	}
	frames.Release(t.texture)
	t.texture, t.uploaded = texture, len(far.Texels)
	return nil
}

// usesFar tells whether some of a crowd may be drawn from baked poses. Riders need their carriers' joints.
func (c *crowd) usesFar() bool {
	return c.model.farTier.texture != nil && c.model.wantsFar() && !c.carries
}

func (j *job) usesFar() bool { return j.crowd.usesFar() }

// farPass finds who can be drawn from baked poses, and lists the rest.
func farPass() pass {
	return pass{
		shader: "far.comp", phase: cullPhase,
		when: (*job).usesFar,
		bindings: []binding{
			fetches(farPoses), reads(marks), reads(instances), reads(starts), reads(samples), reads(constraints),
			writes(palettes), updates(posedRanks),
		},
		constants: pushes(func(j *job, _ int) layout.FarConstants {
			m, seen := j.crowd.model, &j.pipeline.seen
			constants := layout.FarConstants{
				Bounds: j.crowd.bounds, BakedBounds: m.far.Bounds, Depth: seen.Depth, DetailRadius: m.DetailRadius, UnitsPerError: seen.UnitsPerError,
				FirstLevel: uint32(m.far.FirstLevel), Slots: uint32(j.size()), Bones: uint32(m.Bones),
				ConstraintCount: uint32(j.constraintCount), FrameSize: uint32(m.far.FrameSize()),
			}
			for i, level := range m.Levels {
				constants.Errors[i] = level.Error
			}
			return constants
		}),
		dispatch: perCharacter(),
	}
}

// tallyPass cuts the pose and palette dispatches down to the far pass's list.
func tallyPass() pass {
	return pass{
		shader: "tally.comp", phase: cullPhase,
		when:     (*job).usesFar,
		bindings: []binding{updates(plan), reads(posedRanks), updates(totals)},
		constants: pushes(func(j *job, _ int) layout.TallyConstants {
			return layout.TallyConstants{Tracks: uint32(j.crowd.rig.Tracks), Bones: uint32(j.crowd.rig.Bones), MaxGroups: j.pipeline.maxGroups()}
		}),
		dispatch: oneGroup(),
	}
}
