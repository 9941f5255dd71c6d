package passes

import (
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

func occlusionPasses() []pass {
	return []pass{
		boundPass(), farthestPass("farthest.comp", false), farthestPass("farthest_ms.comp", true), reducePass(),
		occludePass("occlude.comp", false), occludePass("occlude_ms.comp", true), castersPass(),
	}
}

func (j *job) occludes() bool { return j.pipeline.occlusion.active }

func (p *Pipeline) mayOcclude() bool { return p.List.OccluderPass != nil }

// readsDepth picks between two passes, of which one reads a multisampled image.
func readsDepth(multisampled bool) func(*Pipeline) bool {
	return func(p *Pipeline) bool { return p.mayOcclude() && p.options.Depth.Samples > 1 == multisampled }
}

// boundPass bounds posed characters by their palettes, and chooses the occluders.
func boundPass() pass {
	return pass{
		shader: "bound.comp", phase: boundPhase,
		when: (*job).occludes, ever: (*Pipeline).mayOcclude,
		bindings: []binding{
			uniform(viewBlock), uniform(occlusionBlock), fetches(boneBoxes), reads(marks), updates(drawn), views(palettes), reads(morphWeights),
			reads(lookIndices), reads(lookRecords), updates(posedBounds),
		},
		constants: pushes(func(j *job, _ int) layout.BoundConstants {
			m := j.crowd.model
			return layout.BoundConstants{
				Slots: uint32(j.size()), Bones: uint32(m.Bones), Morphs: uint32(m.Tracks - m.Joints),
				ShapeMorphs: uint32(m.occluding.shapeMorphs), HasLooks: layout.Flag(j.hasLooks()),
			}
		}),
		dispatch: perCharacter(),
	}
}

// farthestPass starts the depth pyramid from the occluders' depth.
func farthestPass(shader string, multisampled bool) pass {
	fits := readsDepth(multisampled)
	return pass{
		shader: shader, phase: pyramidPhase, scope: perFrame,
		when: func(j *job) bool { return fits(j.pipeline) }, ever: fits,
		bindings: []binding{fetches(occluderDepth), writes(pyramid)},
		constants: pushes(func(j *job, _ int) layout.FarthestConstants {
			p, o := j.pipeline, &j.pipeline.occlusion
			return layout.FarthestConstants{
				Viewport: [4]int32{int32(o.viewport.Min.X), int32(o.viewport.Min.Y), int32(o.viewport.Max.X - 1), int32(o.viewport.Max.Y - 1)},
				Cells:    o.levels[0].cells, Samples: uint32(p.options.Depth.Samples), Away: p.away(),
			}
		}),
		dispatch: perPyramidCell(0, 1),
	}
}

// reducePass fills the pyramid's other levels.
func reducePass() pass {
	return pass{
		shader: "reduce.comp", phase: pyramidPhase, scope: perFrame,
		ever:     (*Pipeline).mayOcclude,
		bindings: []binding{updates(pyramid)},
		constants: pushes(func(j *job, step int) layout.ReduceConstants {
			from, to := j.pipeline.occlusion.levels[0], j.pipeline.occlusion.levels[1+step]
			return layout.ReduceConstants{FromCells: from.cells, ToCells: to.cells, ToStart: to.start, Ratio: 4 << (2 * step)}
		}),
		dispatch: perPyramidCell(1, layout.PyramidLevels-1),
	}
}

// perPyramidCell takes a step for each of some levels, with an invocation for each cell.
func perPyramidCell(first, levels int) dispatch {
	return dispatch{
		steps: func(*job) int { return levels },
		record: func(rec *gpu.Recorder, j *job, step int) {
			cells := j.pipeline.occlusion.levels[first+step].cells
			j.dispatchItems(rec, int(cells[0]*cells[1]))
		},
	}
}

// occludePass takes the hidden out of the camera's lists.
func occludePass(shader string, multisampled bool) pass {
	fits := readsDepth(multisampled)
	return pass{
		shader: shader, phase: occludePhase,
		when: func(j *job) bool { return j.occludes() && fits(j.pipeline) }, ever: fits,
		bindings: []binding{
			uniform(viewBlock), uniform(occlusionBlock), reads(instances), reads(starts), reads(marks), reads(pyramid),
			updates(drawn), updates(posedBounds), updates(receivers), updates(totals), fetches(occluderDepth),
		},
		constants: pushes(func(j *job, _ int) layout.OccludeConstants {
			p, origin := j.pipeline, j.pipeline.occlusion.viewport.Min
			constants := layout.OccludeConstants{
				Origin: [2]int32{int32(origin.X), int32(origin.Y)}, Samples: uint32(p.options.Depth.Samples),
				Bounds: j.crowd.bounds, Slots: uint32(j.size()), Shadows: layout.Flag(p.cascades > 0), FirstWholeLevel: j.crowd.firstWholeLevel(),
			}
			for level := range j.crowd.model.Levels {
				constants.Work[level] = int32(j.crowd.model.triangles(level) / layout.WorkTriangles)
			}
			return constants
		}),
		dispatch: perCharacter(),
	}
}

// firstWholeLevel is the finest at which all that shows of a character is the fronts of opaque surfaces.
// At full detail the camera may be inside a closed one.
func (c *crowd) firstWholeLevel() (level uint32) {
	for i := range c.sections() {
		section := &c.sections()[i]
		material := &c.model.Asset.Materials[section.Material]
		if !section.Occludes(&c.model.Model) || material.DoubleSided && !section.Closed {
			return layout.MaxLevels
		}
		level |= layout.Flag(material.DoubleSided)
	}
	return level
}

// Occludes tells whether the section's fronts are drawn into the occluders' depth.
func (s *Section) Occludes(m *Model) bool { return m.Asset.Materials[s.Material].Alpha == asset.Opaque }

// castersPass takes those whose shadows nobody sees out of the cascades' lists.
func castersPass() pass {
	return pass{
		shader: "casters.comp", phase: occludePhase,
		when: func(j *job) bool { return j.occludes() && j.pipeline.cascades > 0 },
		ever: func(p *Pipeline) bool { return p.mayOcclude() && p.options.Shadows },
		bindings: []binding{
			uniform(viewBlock), uniform(occlusionBlock), reads(marks), reads(pyramid), reads(posedBounds), reads(receivers), updates(drawn),
		},
		constants: pushes(func(j *job, _ int) layout.CasterConstants {
			return layout.CasterConstants{Slots: uint32(j.size()), HasScenery: layout.Flag(j.pipeline.occlusion.hasScenery)}
		}),
		dispatch: perCharacter(),
	}
}
