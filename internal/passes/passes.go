package passes

import (
	"unsafe"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// computePasses describes every compute pass, in the order that they run. To add one, write its shader
// and its description, and list it here. Its layouts, sets, barriers and pipelines all follow from that.
func computePasses() []pass {
	return append([]pass{
		movePass(),
		scatterPass(lookIndexChanges, lookIndices, func(j *job) []change[uint32] { return j.lookChanges.list }),
		scatterPass(lookRecordChanges, lookRecords, (*job).changedLooks),
		scatterPass(mountChanges, mountRecords, func(j *job) []change[layout.Mount] { return j.mounts.changes.list }),
		attachUnposedPass(), attachPass(), impostorChoicePass(), feetExemptPass(impostors, (*job).usesImpostors), cullPass(), impostorListPass(),
		feetExemptPass(marks, (*job).usesFar), farExemptPass(), farGroupsPass(), farPass(), farPlanPass(), farListPass(),
		planPass(), gatherPass(), listPass(),
		posePass(), overridePass(), feetPass(), constrainPass(), placePass(), morphPass(), palettePass(), skinPass(), listedSkinPass(), singlePass(),
	}, append(occlusionPasses(), trianglePasses()...)...)
}

// attachPass places riders on their carriers' joints, which an earlier wave has posed. A rider is in
// only one pair, so pairs need no barrier between them.
func attachPass() pass {
	return pass{
		shader: "attach.comp", phase: cullPhase, scope: perMountPair,
		bindings: []binding{
			reads(mountRecords), reads(carrierMarks), reads(carrierInstances), reads(carrierLinks), reads(carrierLocals),
			writes(instances), updates(starts),
		},
		constants: pushes(func(j *job, _ int) layout.AttachConstants {
			return layout.AttachConstants{Joints: uint32(j.pair.carriers.crowd.rig.Joints), Count: uint32(j.size()), CarrierChunk: j.pair.carriers.id}
		}),
		dispatch: perItem(func(j *job) int { return j.size() }),
	}
}

// attachUnposedPass places the riders of carriers that are far or impostors.
func attachUnposedPass() pass {
	carriers := func(j *job) *job { return &j.pair.carriers.jobs[0] }
	return pass{
		shader: "attach_unposed.comp", phase: cullPhase, scope: perMountPair,
		specialiseCrowd: blendSpecialisation,
		ever:            (*Pipeline).hasLevels,
		when:            func(j *job) bool { return carriers(j).usesFar() || carriers(j).usesImpostors() },
		bindings: []binding{
			fetches(carrierClips), reads(mountRecords), reads(carrierMarks), reads(carrierInstances), reads(carrierStarts), reads(carrierSamples),
			views(carrierReferences), views(carrierLinks), writes(instances),
		},
		constants: pushes(func(j *job, step int) layout.AttachUnposedConstants {
			return layout.AttachUnposedConstants{
				PoseConstants: poseConstants(carriers(j), step), Count: uint32(j.size()), CarrierChunk: j.pair.carriers.id, CarrierCount: uint32(carriers(j).size()),
			}
		}),
		dispatch: perItem(func(j *job) int { return j.size() }),
	}
}

// cullPass sorts characters by level of detail, and drops those out of view.
func cullPass() pass {
	return pass{
		shader: "cull.comp", phase: cullPhase,
		bindings: []binding{uniform(viewBlock), reads(instances), reads(starts), updates(marks), writes(counts), writes(casts), updates(impostors)},
		constants: pushes(func(j *job, _ int) layout.CullConstants {
			m := j.crowd.model
			constants := layout.CullConstants{Bounds: j.crowd.bounds, DetailRadius: m.DetailRadius, LevelCount: uint32(len(m.Levels)), Slots: uint32(j.size())}
			constants.HasImpostors = layout.Flag(j.usesImpostors())
			for i, level := range m.Levels {
				constants.Errors[i] = level.Error
			}
			return constants
		}),
		dispatch: perCharacter(),
	}
}

// planPass shares out the skinning budget, and writes the indirect commands.
func planPass() pass {
	return pass{
		shader: "plan.comp", phase: cullPhase,
		claims:   true,
		when:     func(j *job) bool { return !j.pipeline.claiming || !j.isLast() }, // the last takes whatever is left
		bindings: []binding{updates(counts), reads(levelTable), writes(plan), updates(totals)},
		constants: pushes(func(j *job, _ int) layout.PlanConstants {
			m, p := j.crowd.model, j.pipeline
			return layout.PlanConstants{
				CullGroups:      uint32(cullGroups(j.size())),
				LevelCount:      uint32(len(m.Levels)),
				MaterialGroups:  uint32(len(m.Groups)),
				Meshes:          uint32(len(m.Meshes)),
				Tracks:          uint32(j.crowd.rig.Tracks),
				Bones:           uint32(m.Bones),
				SkinnedStride:   uint32(m.SkinnedStride()),
				SkinnedCapacity: uint32(min(p.skinned.Size(), p.options.SkinBudget) / layout.Size[layout.Texel]()),
				MaxGroups:       p.maxGroups(),
				MergedLevels:    layout.Flag(p.List.MergedLevels),
				Listed:          layout.Flag(j.listed()),
				Chunk:           uint32(j.batch),
				Claiming:        layout.Flag(p.claiming),
				Last:            layout.Flag(j.isLast()),
			}
		}),
		dispatch: oneGroup(),
	}
}

func (j *job) isLast() bool { return j.batch == j.pipeline.batches-1 }

func (p *Pipeline) maxGroups() uint32 { return uint32(min(p.device.Limits.MaxWorkgroups[0], 1<<30)) }

// gatherPass lists who is drawn, and finds each sample's row in the clip texture.
func gatherPass() pass {
	return pass{
		shader: "gather.comp", phase: cullPhase,
		bindings: []binding{
			fetches(clips), updates(marks), reads(counts), reads(instances), reads(starts), reads(samples),
			writes(cursors), writes(drawn), reads(casts),
		},
		constants: pushes(func(j *job, _ int) layout.GatherConstants {
			return layout.GatherConstants{Slots: uint32(j.size()), ClipTable: j.crowd.rig.clipTable()}
		}),
		dispatch: perCharacter(),
	}
}

// listPass lists who shows each section of the model or casts its shadow, and writes the commands for those alone.
func listPass() pass {
	listsInAStep := func(j *job) int { return j.pipeline.device.Limits.MaxWorkgroups[0] }
	return pass{
		shader: "list.comp", phase: listPhase,
		when: func(j *job) bool { return j.listed() || j.pipeline.cascades > 0 && len(j.crowd.model.plain.tests) > 0 },
		bindings: []binding{
			updates(plan), reads(drawn), reads(instances), reads(lookIndices), reads(lookRecords), reads(listTests), reads(listUses),
			updates(totals),
		},
		constants: pushes(func(j *job, step int) layout.ListConstants {
			lo, hi := j.crowd.restBounds()
			return layout.ListConstants{
				RestCentre: lo.Add(hi).Mul(0.5).Vec4(1), RestExtent: hi.Sub(lo).Mul(0.5).Vec4(0),
				FirstTest: uint32(step * listsInAStep(j)), LevelCount: uint32(len(j.crowd.model.Levels)), MaxGroups: j.pipeline.maxGroups(),
				CascadeCount: uint32(j.pipeline.cascades), HasLooks: layout.Flag(j.hasLooks()), MergedLevels: layout.Flag(j.pipeline.List.MergedLevels),
				FirstCommand: planWord(j.lists.commands), FirstWearer: planWord(j.lists.wearers),
				FirstList: planWord(j.lists.first), ListStride: uint32(j.lists.stride / 4), ListRound: j.pipeline.occlusion.round,
			}
		}),
		dispatch: dispatch{
			steps: func(j *job) int { return 1 + (len(j.crowd.listing().tests)-1)/listsInAStep(j) },
			record: func(rec *gpu.Recorder, j *job, step int) {
				rec.Dispatch(min(len(j.crowd.listing().tests)-step*listsInAStep(j), listsInAStep(j)), 1, 1)
			},
		},
	}
}

func (j *job) hasLooks() bool { return j.crowd.looks.records != nil }

// listed tells whether the camera's draws, and the skin pass, take their characters from lists.
func (j *job) listed() bool { return j.hasLooks() || j.crowd.occluding }

// changedLooks gives a crowd's changes to its first chunk alone.
func (j *job) changedLooks() []change[lookEntry] {
	if j.first > 0 {
		return nil
	}
	return j.crowd.looks.changes.list
}

// posePass samples and blends every layer, with an invocation for each moving joint and morph target.
func posePass() pass {
	return pass{
		shader: "pose.comp", phase: posePhase,
		specialiseCrowd: blendSpecialisation,
		bindings: []binding{
			fetches(clips), reads(plan), reads(drawn), views(cursors), views(references), views(links),
			writes(locals), writes(morphWeights),
		},
		constants: pushes(poseConstants),
		dispatch:  planned(unsafe.Offsetof(layout.Plan{}.Pose)),
	}
}

func poseConstants(j *job, _ int) layout.PoseConstants {
	r := j.crowd.rig
	return layout.PoseConstants{Tracks: uint32(r.Tracks), Joints: uint32(r.Joints), ClipCount: uint32(len(r.Asset.Clips)), ClipTable: r.clipTable()}
}

// constrainPass applies overrides, look-ats and IK to the local matrices.
func constrainPass() pass {
	return pass{
		shader: "constrain.comp", phase: posePhase,
		specialiseCrowd: blendSpecialisation,
		when:            func(j *job) bool { return j.solves },
		bindings: []binding{
			fetches(clips), reads(constraints), reads(marks), reads(drawn), views(cursors), views(references), views(links), reads(instances),
			updates(locals),
		},
		constants: pushes(constrainConstants),
		dispatch:  perItem(func(j *job) int { return j.constraintCount }),
	}
}

func constrainConstants(j *job, step int) layout.ConstrainConstants {
	return layout.ConstrainConstants{PoseConstants: poseConstants(j, step), Count: uint32(j.constraintCount), Stages: j.constrainStages()}
}

// placePass moves joints toward matrices in the world, as for ragdolls.
func placePass() pass {
	return pass{
		shader: "place.comp", phase: posePhase,
		when:      func(j *job) bool { return j.places },
		bindings:  []binding{reads(constraints), reads(marks), reads(links), reads(instances), updates(locals)},
		constants: pushes(constrainConstants),
		dispatch:  perItem(func(j *job) int { return j.constraintCount }),
	}
}

// morphPass applies the overrides of morph weights.
func morphPass() pass {
	return pass{
		shader: "morph.comp", phase: posePhase,
		when:      func(j *job) bool { return j.overridesMorphs },
		bindings:  []binding{reads(constraints), reads(marks), updates(morphWeights)},
		constants: pushes(constrainConstants),
		dispatch:  perItem(func(j *job) int { return j.constraintCount }),
	}
}

// palettePass walks the hierarchy, with an invocation for each skinning matrix.
func palettePass() pass {
	return pass{
		shader: "palette.comp", phase: posePhase,
		bindings: []binding{reads(plan), reads(drawn), views(instances), views(links), views(locals), writes(palettes)},
		constants: pushes(func(j *job, _ int) layout.PaletteConstants {
			return layout.PaletteConstants{Joints: uint32(j.crowd.rig.Joints), Bones: uint32(j.crowd.rig.Bones)}
		}),
		dispatch: planned(unsafe.Offsetof(layout.Plan{}.Palette)),
	}
}

// skinPass morphs and skins, with an invocation for each vertex.
func skinPass() pass {
	return pass{
		shader: "skin.comp", phase: skinPhase, scope: perMesh,
		specialise: (*Model).Specialisation,
		when:       func(j *job) bool { return !j.listed() },
		bindings:   append(skinningBindings(), writes(skinnedVertices)),
		constants:  pushes(func(j *job, level int) layout.SkinConstants { return j.crowd.model.SkinConstants(j.mesh, level) }),
		dispatch: plannedInSteps(
			func(j *job) int { return len(j.crowd.model.Levels) },
			func(j *job, level int) int { return j.crowd.model.skinDispatchOffset(j.mesh, level) },
		),
	}
}

// listedSkinPass is the skin pass of a crowd that is drawn from lists. It skins each range of vertices for those who show it.
func listedSkinPass() pass {
	p := skinPass()
	p.phase, p.when, p.further = listedSkinPhase, (*job).listed, []uint32{layout.Flag(true)}
	p.constants = pushes(func(j *job, step int) layout.SkinConstants {
		s := &j.crowd.listing().skinSteps[j.mesh][step]
		constants := j.crowd.model.SkinConstants(j.mesh, s.level)
		constants.FirstVertex, constants.VertexCount, constants.List = s.vertices.FirstVertex, s.vertices.VertexCount, j.lists.word(s.use)
		return constants
	})
	p.dispatch = plannedInSteps(
		func(j *job) int { return len(j.crowd.listing().skinSteps[j.mesh]) },
		func(j *job, step int) int {
			s := &j.crowd.listing().skinSteps[j.mesh][step]
			return j.lists.commandOffset(s.use, s.level, false)
		},
	)
	return p
}

// singlePass writes the commands that draw the sorted parts, each for a single character.
func singlePass() pass {
	return pass{
		shader: "single.comp", phase: skinPhase,
		when:     func(j *job) bool { return len(j.sorted) > 0 },
		bindings: []binding{updates(plan), reads(marks), reads(levelTable), updates(drawn)},
		constants: pushes(func(j *job, _ int) layout.SingleConstants {
			return layout.SingleConstants{FirstRecord: planWord(j.lists.end), Count: uint32(len(j.sorted))}
		}),
		dispatch: perItem(func(j *job) int { return len(j.sorted) }),
	}
}

// skinningBindings are those of skinning.glsl.
func skinningBindings() []binding {
	return []binding{reads(plan), views(vertices), reads(vertexDetails), views(palettes), reads(morphWeights)}
}

// drawPass is set 0 of the vertex shaders, which drawn.glsl declares. Package render records the draws.
func drawPass() pass {
	return pass{
		phase: drawPhase, scope: perMesh,
		bindings:  append(skinningBindings(), views(skinnedVertices), reads(drawn), reads(lookRecords), fetches(farFrames)),
		constants: pushConstants{size: layout.Size[layout.SkinConstants]()},
		dispatch:  dispatch{indirect: true},
	}
}
