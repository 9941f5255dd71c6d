package layout_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/testenv"
)

func shaderFiles(t *testing.T, pattern string) (files [][]byte) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "shaders", pattern))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, data)
	}
	return files
}

func TestConstantsMatchTheGLSL(t *testing.T) {
	source := bytes.Join(shaderFiles(t, "*.glsl"), nil)
	var sorted layout.SortedPart
	for name, want := range map[string]uint64{
		"GROUP_SIZE": layout.GroupSize, "CULL_GROUP_SIZE": layout.CullGroupSize, "MAX_LEVELS": layout.MaxLevels, "BINS": layout.Bins,
		"FREE_SLOT": layout.FreeSlot, "KEY_ROOT_SHIFT": layout.KeyRootShift, "KEY_LAST": layout.KeyLast, "KEY_BLENDING_SHIFT": layout.KeyBlendingShift,
		"DIRECTION_FLAG": layout.DirectionFlag, "CLIP_WIDTH_BITS": layout.ClipWidthBits, "CHANNEL_VARIES": layout.ChannelVaries,
		"TRACK_HAS_MODES": layout.TrackHasModes, "MAX_CASCADES": layout.MaxCascades, "MAX_LIGHTS": layout.MaxLights, "MAP_COUNT": layout.MapCount,
		"ALPHA_OPAQUE": layout.AlphaOpaque, "ALPHA_MASK": layout.AlphaMask, "ALPHA_SOLID_PART": layout.AlphaSolidPart, "ALPHA_CLEAR_PART": layout.AlphaClearPart,
		"LAYER_OVERWRITES": layout.LayerOverwrites, "LAYER_ADDS": layout.LayerAdds, "LAYER_IN_MODEL_SPACE": layout.LayerInModelSpace, "LAYER_TURNS_IN_MODEL_SPACE": layout.LayerTurnsInModelSpace,
		"OVERRIDE": layout.Override, "LOOK_AT": layout.LookAt, "MORPH": layout.Morph, "TWO_BONE_IK": layout.TwoBoneIK, "HAS_TRANSLATION": layout.HasTranslation,
		"HAS_ROTATION": layout.HasRotation, "HAS_SCALE": layout.HasScale, "ADDS": layout.Adds, "HAS_POLE": layout.HasPole, "IN_WORLD": layout.InWorld, "HAS_UP": layout.HasUp, "SPREADS": layout.Spreads, "PLACEMENT": layout.Placement,
		"LOOK_SHOWS": layout.LookShows, "LOOK_CASTS_SHADOW": layout.LookCastsShadow, "LOOK_OUTLINED": layout.LookOutlined, "NO_MATERIAL": layout.NoMaterial, "ANY": layout.Any,
		"PATH_SKINNED": layout.PathSkinned, "PATH_OVERFLOW": layout.PathOverflow, "PATH_SORTED": layout.PathSorted, "PATH_CASTER": layout.PathCaster, "CAMERA": layout.Camera, "LEVEL_SHIFT": layout.LevelShift,
		"SORTED_WORDS": uint64(unsafe.Sizeof(sorted) / 4), "SORTED_RANK": uint64(unsafe.Offsetof(sorted.Rank) / 4), "SORTED_LEVEL": uint64(unsafe.Offsetof(sorted.Level) / 4),
		"SORTED_SLOT": uint64(unsafe.Offsetof(sorted.Slot) / 4), "SORTED_RANGES": uint64(unsafe.Offsetof(sorted.Ranges) / 4),
		"FAR_CLIPS": layout.FarClips, "FAR_MODES": layout.FarModes, "FAR_STEPS": layout.FarSteps, "FAR_WIDTH_BITS": layout.FarWidthBits,
		"FAR_TAPS": layout.FarTaps, "FAR_FRAME_BITS": layout.FarFrameBits, "FAR_VIEWS": layout.FarViews, "FAR_COUNTS": layout.FarCounts,
		"SPRITE_SIDE": layout.SpriteSide, "SPRITE_RINGS": layout.SpriteRings, "SPRITE_AZIMUTHS": layout.SpriteAzimuths, "SPRITE_DEPTHS": layout.SpriteDepths,
		"CARD_TEXELS": layout.CardTexels, "IMPOSTOR_CLIPS": layout.ImpostorClips, "IMPOSTOR_MODES": layout.ImpostorModes, "IMPOSTOR_POSES": layout.ImpostorPoses,
		"IMPOSTOR_OFFSETS": layout.ImpostorOffsets, "IMPOSTOR_WEIGHTS": layout.ImpostorWeights, "IMPOSTOR_HEADER": layout.ImpostorHeader,
		"IMPOSTOR_BATCH": layout.ImpostorBatch, "IMPOSTOR_LAYERS": layout.ImpostorLayers,
		"TABLE_WIDTH_BITS": layout.TableWidthBits, "SPRITE_WIDTH_BITS": layout.SpriteWidthBits, "SURFACE_UNLIT": layout.SurfaceUnlit, "SURFACE_GLOSSY": layout.SurfaceGlossy,
		"ROUND_SHOWN": layout.RoundShown, "ROUND_OCCLUDERS": layout.RoundOccluders, "ROUND_LATE": layout.RoundLate, "ROUND_ONLY": layout.RoundOnly,
		"PYRAMID_LEVELS": layout.PyramidLevels, "KNOWN_SAMPLES": layout.KnownSamples, "WORK_TRIANGLES": layout.WorkTriangles, "RECEIVER_GRIDS": layout.ReceiverGrids, "RECEIVER_SIDE": layout.ReceiverSide,
		"CONTACT_WIDTH_BITS": layout.ContactWidthBits, "RUN_TRIANGLES": layout.RunTriangles, "MAX_TRIANGLE_GROUPS": layout.MaxTriangleGroups,
		"BEFORE_FEET": layout.BeforeFeet, "AFTER_FEET": layout.AfterFeet,
		"NEWCOMER": layout.Newcomer, "MOVER_WORDS": uint64(layout.Size[layout.Mover]() / 4), "REPLACEMENT_WORDS": uint64(layout.Size[layout.Replacement]() / 4),
		"WEARER_WORDS": layout.WearerWords, "USE_FORWARD": layout.UseForward, "USE_SHADOW": layout.UseShadow, "USE_OUTLINE": layout.UseOutline, "USE_SKIN": layout.UseSkin,
	} {
		match := regexp.MustCompile(`\b` + name + ` = (\w+)`).FindSubmatch(source)
		if match == nil {
			t.Errorf("the GLSL has no %s", name)
		} else if got, _ := strconv.ParseUint(string(match[1]), 0, 32); got != want {
			t.Errorf("%s is %d in the GLSL and %d in Go", name, got, want)
		}
	}
}

// A block is a struct that a shader lays out in memory.
type block struct {
	name    string
	members map[uint32]string
	offsets map[uint32]uint32
	stride  uint32 // as an array's element, if it is one
}

func blocksOf(module []byte) map[uint32]*block {
	const opName, opMemberName, opTypeArray, opTypeRuntimeArray, opDecorate, opMemberDecorate = 5, 6, 28, 29, 71, 72
	const arrayStride, offset = 6, 35
	blocks := map[uint32]*block{}
	of := func(id uint32) *block {
		if blocks[id] == nil {
			blocks[id] = &block{members: map[uint32]string{}, offsets: map[uint32]uint32{}}
		}
		return blocks[id]
	}
	for rest := module[20:]; len(rest) > 0; rest = rest[4*int(binary.LittleEndian.Uint16(rest[2:])):] {
		word := func(i int) uint32 { return binary.LittleEndian.Uint32(rest[4*i:]) }
		text := func(i int) string { return string(rest[4*i : 4*i+bytes.IndexByte(rest[4*i:], 0)]) }
		switch op := word(0) & 0xFFFF; {
		case op == opName:
			of(word(1)).name = text(2)
		case op == opMemberName:
			of(word(1)).members[word(2)] = text(3)
		case op == opMemberDecorate && word(3) == offset:
			of(word(1)).offsets[word(2)] = word(4)
		case op == opDecorate && word(2) == arrayStride:
			of(word(1)).stride = word(3)
		case op == opTypeArray || op == opTypeRuntimeArray:
			of(word(2)).stride = of(word(1)).stride
		}
	}
	return blocks
}

func TestRecordsMatchTheSPIRV(t *testing.T) {
	records, seen := map[string]reflect.Type{}, map[string]bool{}
	for _, record := range []any{
		layout.Instance{}, layout.Sample{}, layout.Cursor{}, layout.Drawn{}, layout.Reference{}, layout.Link{}, layout.Vertex{},
		layout.VertexDetail{}, layout.LevelPlan{}, layout.DrawCommand{}, layout.Plan{}, layout.Totals{}, layout.View{},
		layout.CullConstants{}, layout.PlanConstants{}, layout.GatherConstants{}, layout.PoseConstants{}, layout.PaletteConstants{},
		layout.SkinConstants{}, layout.Light{}, layout.Cascade{}, layout.Frame{}, layout.Material{},
		layout.ImpostorChoiceConstants{}, layout.ImpostorListConstants{}, layout.ImpostorConstants{},
		layout.Constraint{}, layout.Mount{}, layout.ConstrainConstants{}, layout.AttachConstants{}, layout.AttachUnposedConstants{},
		layout.OcclusionView{}, layout.PosedBounds{}, layout.BoundConstants{}, layout.FarthestConstants{}, layout.ReduceConstants{},
		layout.OccludeConstants{}, layout.CasterConstants{},
		layout.TriangleLevel{}, layout.TrianglePlan{}, layout.Run{}, layout.TriangleConstants{},
		layout.ListTest{}, layout.ListUse{}, layout.ListConstants{}, layout.SingleConstants{},
		layout.FarConstants{}, layout.FarExemptConstants{}, layout.FarGroupsConstants{}, layout.FarPlanConstants{}, layout.FarListConstants{}, layout.FarRecord{},
		layout.Footing{}, layout.Legs{}, layout.FeetConstants{},
		layout.MoveConstants{}, layout.ScatterConstants{},
	} {
		records[reflect.TypeOf(record).Name()] = reflect.TypeOf(record)
	}
	for _, module := range shaderFiles(t, "*.spv") {
		for _, b := range blocksOf(module) {
			record := records[b.name]
			if record == nil || len(b.offsets) == 0 {
				continue
			}
			seen[b.name] = true
			for i, offset := range b.offsets {
				field, ok := record.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, b.members[i]) })
				if !ok || field.Offset != uintptr(offset) {
					t.Errorf("%s.%s is at %d in the shaders, but not in Go", b.name, b.members[i], offset)
				}
			}
			if b.stride != 0 && uintptr(b.stride) != record.Size() {
				t.Errorf("%s takes %d bytes in the shaders and %d in Go", b.name, b.stride, record.Size())
			}
		}
	}
	for name := range records {
		if !seen[name] {
			t.Errorf("no shader has a %s", name)
		}
	}
}

func TestHalves(t *testing.T) {
	for x, want := range map[float32]uint32{0: 0, 1: 0x3C00, -2: 0xC000, 0.333333: 0x3555, 65504: 0x7BFF, math.MaxFloat32: 0x7BFF, 1e-9: 0} {
		if got := layout.Halves(0, x); got != want<<16 {
			t.Errorf("%v became %#x, want %#x", x, got>>16, want)
		}
	}
}
