package layout

import "math"

// A Mover is the new transform of a character that stands upright, at one scale on all axes.
type Mover struct {
	SlotAndScale uint32 // the slot in the low half, and the low half of the scale's bits in the high
	Position     [3]float32
	Cosine, Sine float32 // of its turn about Y, times its scale
}

// MoverOf returns a transform as a mover, if it is one. The position and the scale stay exact, and
// the rest is within a millionth of the scale.
func MoverOf(slot int, a *Affine) (m Mover, upright bool) {
	abs := func(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
	cosine, sine, scale := a[0][0], a[0][2], a[1][1]
	askew := abs(a[0][1]) + abs(a[1][0]) + abs(a[1][2]) + abs(a[2][1]) + abs(a[2][2]-cosine) + abs(a[2][0]+sine)
	// move.comp estimates the scale from the other two, and must come within 32,767 floats of it.
	upright = scale > 1e-12 && scale < 1e12 && askew <= 1e-6*scale && abs(cosine*cosine+sine*sine-scale*scale) <= 1e-3*scale*scale
	return Mover{uint32(slot) | math.Float32bits(scale)<<16, [3]float32{a[0][3], a[1][3], a[2][3]}, cosine, sine}, upright
}

// Newcomer is set in a [Replacement]'s slot when that has changed hands.
const Newcomer = 0x80000000

// A Replacement is the whole of a slot's new instance.
type Replacement struct {
	Slot     uint32
	Instance Instance
}

// MoveConstants are the move pass's push constants.
type MoveConstants struct {
	Movers, Replacements uint32
}

// ScatterConstants are the scatter passes' push constants.
type ScatterConstants struct {
	Count, RecordWords uint32
}
