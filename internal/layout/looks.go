package layout

// The constants that looks.glsl and layout.glsl have for looks.
const (
	LookShows       = 1
	LookCastsShadow = 2
	LookOutlined    = 4

	NoMaterial  = 0xFFFFFFFF
	Any         = 0xFFFFFFFF
	WearerWords = 3

	UseForward = 0
	UseShadow  = 1
	UseOutline = 2
	UseSkin    = 3

	Camera     = MaxCascades
	ListHeader = 2 * MaxLevels
)

// A Look is the two texels that looks.glsl reads of a look.
type Look struct {
	Glow    [3]float32
	Opacity float32
	Outline [2]uint32 // halves: the colour, and the width
	Traits  uint32
	Outfit  uint32 // the texel of its first part
}

// A PartLook is the texel that looks.glsl reads of one part of an outfit.
type PartLook struct {
	Color    [3]float32
	Material uint32
}

// A ListTest says who belongs in a list, and which ranges it is for.
type ListTest struct {
	View, Traits, Part, Material, FirstUse, Uses uint32
}

// A ListUse is a range that is skinned or drawn for the members of a list, at one level.
type ListUse struct {
	Kind, First, Count, Copies uint32
}
