package layout

// The constants of far.glsl and far_taps.glsl.
const (
	FarTaps      = 4
	FarSteps     = 2047
	FarFrameBits = 12
	FarViews     = 5
	FarCounts    = 62
	FarClips     = 64
	FarBlendings = 4
	FarModes     = 8
	FarWidthBits = 12
	InPhase      = 1e-4
)

// A FarRecord is one member of a far list.
type FarRecord struct {
	Transform   Affine
	Taps        [FarTaps]uint32
	Tint        [2]uint32
	Look, Level uint32
}

// FarConstants are the push constants of far.comp.
type FarConstants struct {
	Bounds, Depth, CasterErrors   [4]float32
	Errors                        [MaxLevels]float32
	Blendings                     [8]uint8
	DetailRadius, UnitsPerError   float32
	FirstLevel, Slots, FirstCount uint32
}

// FarExemptConstants are the push constants of far_exempt.comp.
type FarExemptConstants struct {
	ConstraintCount, SortedCount, FirstSorted, Wearers uint32
}

// FarGroupsConstants are the push constants of far_groups.comp.
type FarGroupsConstants struct {
	CullGroups, FirstCount, Dispatch uint32
}

// FarPlanConstants are the push constants of far_plan.comp.
type FarPlanConstants struct {
	CullGroups, FirstCount, EndOfRecords         uint32
	FirstUse, Sections, LevelCount, FirstCommand uint32
}

// FarListConstants are the push constants of far_list.comp.
type FarListConstants struct {
	BakedBounds                 [4]float32
	Slots, FirstCount, HasLooks uint32
}
