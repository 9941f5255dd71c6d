package layout

// The constants of far.glsl.
const (
	FarSamples   = 6
	FarMatrices  = 3
	FarClips     = 64
	FarModes     = 8
	FarWidthBits = 12
	FarSteps     = 2047
)

// FarConstants are the push constants of far.comp.
type FarConstants struct {
	Bounds, BakedBounds, Depth                [4]float32
	Errors                                    [MaxLevels]float32
	DetailRadius, UnitsPerError               float32
	FirstLevel, Slots, Bones, ConstraintCount uint32
	FrameSize                                 uint32
}

// TallyConstants are the push constants of tally.comp.
type TallyConstants struct {
	Tracks, Bones, MaxGroups uint32
}
