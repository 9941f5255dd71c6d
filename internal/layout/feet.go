package layout

// These limit the placing of feet, as feet.glsl explains.
const (
	Steepest    = 1.25
	LeastFacing = 0.25
	MostStep    = 0.6
	LetGoAt     = 1.2
)

// The stages of the constrain pass: local overrides, and the rest.
const (
	BeforeFeet = 1 << iota
	AfterFeet
)

// A Footing is the plane of the ground under the left foot and under the right, in the world. Each is
// scaled by its weight, which is therefore the length of its normal. The zero value leaves the feet alone.
type Footing struct {
	Planes [2][4]float32
}

// Legs are the joints that placing feet moves, and their measures in the model's space.
type Legs struct {
	Up        [3]float32
	LegLength float32 // of a straight leg

	Left   [3]int32 // the hip, knee and ankle
	Pelvis int32
	Right  [3]int32

	AnkleHeight float32
	LeftFront   [3]float32 // the way that the knee bends, in the hip's space
	_           float32
	RightFront  [3]float32
	_           float32
}

// A FootError is how far placing the feet moves any of the body in one clip, on slopes of 1, 4, 9 and 16 sixteenths of [Steepest].
type FootError [4]float32

// FeetConstants are the push constants of the passes that place feet.
type FeetConstants struct {
	Legs                  Legs
	Depth                 [4]float32
	Radius, UnitsPerError float32
	Joints, Slots         uint32
	AfterCulling          uint32
}
