package passes

import (
	"unsafe"

	"github.com/throng/throng/internal/layout"
)

// computePasses describes every compute pass, in the order that they run. To add one, write its shader
// and its description, and list it here. Its layouts, sets, barriers and pipelines all follow from that.
func computePasses() []pass {
	return []pass{attachPass(), cullPass(), planPass(), gatherPass(), posePass(), constrainPass(), placePass(), morphPass(), palettePass(), skinPass()}
}

// attachPass places riders on their carriers' joints, which an earlier wave has posed.
func attachPass() pass {
	return pass{
		shader: "attach.comp", phase: cullPhase, scope: perMountPair,
		serial: true, // two pairs may write to one chunk of riders
		bindings: []binding{
			reads(mountRecords), reads(carrierMarks), reads(carrierInstances), reads(carrierLinks), reads(carrierLocals),
			writes(instances), updates(starts),
		},
		constants: pushes(func(j *job, _ int) layout.AttachConstants {
			return layout.AttachConstants{Joints: uint32(j.pair.carriers.crowd.rig.Joints), Count: uint32(len(j.pair.records))}
		}),
		dispatch: perItem(func(j *job) int { return len(j.pair.records) }),
	}
}

// cullPass sorts characters by level of detail, and drops those out of view.
func cullPass() pass {
	return pass{
		shader: "cull.comp", phase: cullPhase,
		bindings: []binding{uniform(viewBlock), reads(instances), reads(starts), updates(marks), writes(counts)},
		constants: pushes(func(j *job, _ int) layout.CullConstants {
			m := j.crowd.model
			constants := layout.CullConstants{Bounds: j.crowd.bounds, DetailRadius: m.DetailRadius, LevelCount: uint32(len(m.Levels)), Slots: uint32(j.size())}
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
		serial:   true, // each chunk takes its budget from what the last one left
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
				MaxGroups:       uint32(min(p.device.Limits.MaxWorkgroups[0], 1<<30)),
			}
		}),
		dispatch: oneGroup(),
	}
}

// gatherPass lists who is drawn, and finds each sample's row in the clip texture.
func gatherPass() pass {
	return pass{
		shader: "gather.comp", phase: cullPhase,
		bindings: []binding{
			fetches(clips), updates(marks), reads(counts), reads(instances), reads(starts), reads(samples),
			writes(cursors), writes(drawn),
		},
		constants: pushes(func(j *job, _ int) layout.GatherConstants {
			return layout.GatherConstants{Slots: uint32(j.size()), ClipTable: j.crowd.rig.clipTable()}
		}),
		dispatch: perCharacter(),
	}
}

// posePass samples and blends every layer, with an invocation for each moving joint and morph target.
func posePass() pass {
	return pass{
		shader: "pose.comp", phase: posePhase,
		specialiseCrowd: blendSpecialisation,
		bindings: []binding{
			fetches(clips), reads(plan), reads(drawn), reads(cursors), reads(references), reads(links),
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
			fetches(clips), reads(constraints), reads(marks), reads(drawn), reads(cursors), reads(references), reads(links), reads(instances),
			updates(locals),
		},
		constants: pushes(constrainConstants),
		dispatch:  perItem(func(j *job) int { return j.constraintCount }),
	}
}

func constrainConstants(j *job, step int) layout.ConstrainConstants {
	return layout.ConstrainConstants{PoseConstants: poseConstants(j, step), Count: uint32(j.constraintCount)}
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
		bindings: []binding{reads(plan), reads(drawn), reads(instances), reads(links), reads(locals), writes(palettes)},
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
		bindings:   append(skinningBindings(), writes(skinnedVertices)),
		constants:  pushes(func(j *job, level int) layout.SkinConstants { return j.crowd.model.SkinConstants(j.mesh, level) }),
		dispatch:   plannedPerLevel(func(j *job, level int) int { return j.crowd.model.skinDispatchOffset(j.mesh, level) }),
	}
}

// skinningBindings are those of skinning.glsl.
func skinningBindings() []binding {
	return []binding{reads(plan), reads(vertices), reads(vertexDetails), reads(vertexExtras), reads(palettes), reads(morphWeights)}
}

// drawPass is set 0 of the vertex shaders, which drawn.glsl declares. Package render records the draws.
func drawPass() pass {
	return pass{
		phase: drawPhase, scope: perMesh,
		bindings:  append(skinningBindings(), reads(skinnedVertices), reads(drawn)),
		constants: pushConstants{size: layout.Size[layout.SkinConstants]()},
		dispatch:  dispatch{indirect: true},
	}
}
