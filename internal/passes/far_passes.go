package passes

import (
	"math"

	"github.com/throng/throng/internal/layout"
)

// firstFarCount says where the far lists' counts start in the counts buffer, after those of the bins.
func (ch *chunk) firstFarCount() uint32 { return uint32(layout.Bins * cullGroups(ch.rowRoom)) }

// paletteBytes is a character's room in the palettes: for its matrices or, if it is far, for a record in each view.
func (m *Model) paletteBytes() int {
	return max(m.Bones*layout.Size[layout.Affine](), int(layout.Flag(m.far != nil))*layout.FarViews*layout.Size[layout.FarRecord]())
}

// farExemptPass marks those who have to be posed whatever they play.
func farExemptPass() pass {
	wearers := func(j *job) int { return j.size() * int(layout.Flag(j.hasLooks())) }
	items := func(j *job) int { return max(j.constraintCount, len(j.sorted), wearers(j)) }
	return pass{
		shader: "far_exempt.comp", phase: cullPhase,
		when:     func(j *job) bool { return j.usesFar() && items(j) > 0 },
		ever:     (*Pipeline).hasLevels,
		bindings: []binding{updates(marks), reads(constraints), reads(plan), reads(lookIndices), reads(lookRecords)},
		constants: pushes(func(j *job, _ int) layout.FarExemptConstants {
			return layout.FarExemptConstants{
				ConstraintCount: uint32(j.constraintCount), SortedCount: uint32(len(j.sorted)), FirstSorted: planWord(j.lists.end), Wearers: uint32(wearers(j)),
			}
		}),
		dispatch: perItem(items),
	}
}

// farGroupsPass lists the cull pass's work groups that have anybody to draw.
func farGroupsPass() pass {
	return pass{
		shader: "far_groups.comp", phase: cullPhase,
		when:     (*job).usesFar,
		ever:     (*Pipeline).hasLevels,
		bindings: []binding{updates(counts), writes(plan)},
		constants: pushes(func(j *job, _ int) layout.FarGroupsConstants {
			return layout.FarGroupsConstants{CullGroups: uint32(cullGroups(j.size())), FirstCount: j.firstFarCount(), Dispatch: planWord(j.lists.farDispatch)}
		}),
		dispatch: oneGroup(),
	}
}

func perListedGroup() dispatch {
	return plannedInSteps(nil, func(j *job, _ int) int { return j.lists.farDispatch })
}

// farPass takes those whom baked poses can show out of the cull pass's bins.
func farPass() pass {
	return pass{
		shader: "far.comp", phase: cullPhase,
		when: (*job).usesFar,
		ever: (*Pipeline).hasLevels,
		bindings: []binding{
			fetches(farIndex), updates(marks), updates(casts), views(instances), reads(starts), reads(samples), writes(cursors), updates(counts),
		},
		constants: pushes(func(j *job, _ int) layout.FarConstants {
			m, seen := j.crowd.model, &j.pipeline.seen
			constants := layout.FarConstants{
				Bounds: j.crowd.bounds, Depth: seen.Depth, DetailRadius: m.DetailRadius, UnitsPerError: seen.UnitsPerError,
				FirstLevel: uint32(j.pipeline.firstFarLevel(&m.Model)), Slots: uint32(j.size()), FirstCount: j.firstFarCount(),
				Blendings: j.crowd.references.farBlendings,
			}
			for i := range constants.Errors {
				if constants.Errors[i] = math.MaxFloat32; i < len(m.Levels) {
					constants.Errors[i] = m.Levels[i].Error
				}
			}
			for i := range seen.CascadeCount {
				constants.CasterErrors[i] = seen.Cascades[i][3] * seen.TexelsPerError
			}
			return constants
		}),
		dispatch: perListedGroup(),
	}
}

// farPlanPass places the far lists, and writes the commands that draw them.
func farPlanPass() pass {
	return pass{
		shader: "far_plan.comp", phase: cullPhase,
		when:     (*job).usesFar,
		ever:     (*Pipeline).hasLevels,
		bindings: []binding{updates(counts), reads(listUses), writes(plan), updates(totals)},
		constants: pushes(func(j *job, _ int) layout.FarPlanConstants {
			m, l := j.crowd.model, j.crowd.listing()
			return layout.FarPlanConstants{
				CullGroups: uint32(cullGroups(j.size())), FirstCount: j.firstFarCount(),
				EndOfRecords: uint32(j.palettes.Size() / layout.Size[layout.FarRecord]()),
				FirstUse:     uint32(l.firstFarUse), Sections: uint32(len(l.sections)), LevelCount: uint32(len(m.Levels)), FirstCommand: planWord(j.lists.far),
			}
		}),
		dispatch: oneGroup(),
	}
}

// farListPass writes the records of the far lists.
func farListPass() pass {
	return pass{
		shader: "far_list.comp", phase: cullPhase,
		when: (*job).usesFar,
		ever: (*Pipeline).hasLevels,
		bindings: []binding{
			reads(marks), reads(casts), reads(instances), reads(starts), reads(cursors), reads(lookIndices), updates(counts), writes(palettes),
		},
		constants: pushes(func(j *job, _ int) layout.FarListConstants {
			return layout.FarListConstants{
				BakedBounds: j.crowd.model.far.Bounds, Slots: uint32(j.size()), FirstCount: j.firstFarCount(), HasLooks: layout.Flag(j.hasLooks()),
			}
		}),
		dispatch: perListedGroup(),
	}
}

// addFarUses gives the far plan pass each section's indices. Every far character is drawn in every section, so
// a listing suits them only if few of its triangles are ones that some leave off.
func (l *listing) addFarUses() {
	var all, optional uint32
	l.firstFarUse = len(l.uses)
	for i := range l.sections {
		s := &l.sections[i]
		s.index, all = i, all+s.Ranges[0].Count
		if s.forward != nil && l.tests[s.forward.list].Part != layout.Any {
			optional += s.Ranges[0].Count
		}
		kind := Forward
		if s.Silhouette {
			kind = Shadow
		}
		for _, r := range s.Ranges {
			l.uses = append(l.uses, layout.ListUse{Kind: uint32(kind), First: r.First, Count: r.Count})
		}
	}
	l.suitsFar = all > 0 && optional <= all/2
}

// HasFar tells whether any of a model's characters can be far.
func (m *Model) HasFar() bool { return m.far != nil }

// FarCommands says where the commands that draw a section's far characters lie in the batch's Plan, side by side
// from the finest level. It gives their number and their push constants too. Their records are in Palettes.
func (b *Batch) FarCommands(section *Section, pass DrawPass, cascade int) (offset, count int, constants layout.SkinConstants) {
	m := b.Model
	mesh, view, use := m.Groups[section.Group].Mesh, layout.Camera, section.forward
	constants = m.SkinConstants(mesh, 0)
	if pass == Shadow {
		view, use, constants.Cascade = cascade, section.casts[cascade], uint32(cascade)
	}
	if b.Looks {
		test := &b.listing.tests[use.list]
		constants.FirstPart, constants.WornPart, constants.WornMaterial = uint32(m.Meshes[mesh].FirstPart), test.Part, test.Material
	}
	first := (view*len(b.Sections)+section.index)*len(m.Levels) + m.far.FirstLevel
	return b.lists.far + first*layout.Size[layout.DrawCommand](), len(m.Levels) - m.far.FirstLevel, constants
}
