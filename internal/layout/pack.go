package layout

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// AffineOf drops the last row of a matrix.
func AffineOf(m *mgl32.Mat4) Affine {
	return Affine{{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}
}

// Matrix is the inverse of [AffineOf].
func (a *Affine) Matrix() mgl32.Mat4 {
	return mgl32.Mat4FromRows(a[0], a[1], a[2], mgl32.Vec4{0, 0, 0, 1})
}

// Mirrors tells whether the transform turns shapes inside out.
func (a *Affine) Mirrors() bool {
	row := func(i int) mgl32.Vec3 { return mgl32.Vec3(a[i][:3]) }
	return row(0).Dot(row(1).Cross(row(2))) < 0
}

// Radius is that of the sphere by which cull.comp tests the instance, in model units, given its crowd's bounds.
func (i *Instance) Radius(bounds [4]float32) float32 {
	if i.Stray > 0 {
		return i.Stray + 3*(bounds[3]+mgl32.Vec3(bounds[:3]).Len())
	}
	return bounds[3]
}

// Place gives a [Placement] its matrix.
func (c *Constraint) Place(m *mgl32.Mat4) {
	c.Vector, c.Rotation, c.More, c.Target = [3]float32(m[:]), [4]float32{m[4], m[5], m[6], m[8]}, [2]float32(m[9:]), [3]float32(m[12:])
}

// Placed is the inverse of [Constraint.Place].
func (c *Constraint) Placed() mgl32.Mat4 {
	x, y, z, origin := &c.Vector, &c.Rotation, &c.More, &c.Target
	return mgl32.Mat4{x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, y[3], z[0], z[1], 0, origin[0], origin[1], origin[2], 1}
}

// Flag is a bool as shaders take it.
func Flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

// SampleOf adds a root-motion mode to a sample: two bits in its key, and the third as the sign of its time.
func SampleOf(key, mode uint32, time, weight float32) Sample {
	return Sample{Key: key | mode&3<<KeyRootShift, Time: math.Float32frombits(math.Float32bits(time)&^(1<<31) | mode>>2<<31), Weight: weight}
}

// MoveEntry adds to the addresses in a track's entry of the clip texture. Absent ones stay 0.
func MoveEntry(entry Texel, by uint32) Texel {
	for path, address := range entry[:3] {
		entry[path] += by * Flag(address != 0)
	}
	return entry
}

// EntryInMode follows an entry that has [TrackHasModes] to that of one mode, as trackChannels in clips.glsl does.
func EntryInMode(texels []Texel, entry Texel, mode uint32) Texel {
	return MoveEntry(texels[entry[0]+mode], entry[0])
}

// FloatTexel holds four floats in a texel.
func FloatTexel(v [4]float32) Texel {
	return Texel{math.Float32bits(v[0]), math.Float32bits(v[1]), math.Float32bits(v[2]), math.Float32bits(v[3])}
}

// Direction packs a direction and a flag as packDirection in maths.glsl does.
func Direction(d mgl32.Vec3, flag bool) uint32 {
	x, y, z := float64(d[0]), float64(d[1]), float64(d[2])
	sum := max(math.Abs(x)+math.Abs(y)+math.Abs(z), 1e-30)
	x, y = x/sum, y/sum
	if z < 0 {
		x, y = math.Copysign(1-math.Abs(y), x), math.Copysign(1-math.Abs(x), y)
	}
	bits := uint32(x*32767+32767.5) | uint32(y*16383+16383.5)<<16
	if flag {
		bits |= DirectionFlag
	}
	return bits
}

// DirectionOf unpacks a [Direction], without its flag.
func DirectionOf(bits uint32) mgl32.Vec3 {
	x, y := float64(bits&0xFFFF)/32767-1, float64(bits>>16&0x7FFF)/16383-1
	z := 1 - math.Abs(x) - math.Abs(y)
	if z < 0 {
		x, y = math.Copysign(1-math.Abs(y), x), math.Copysign(1-math.Abs(x), y)
	}
	return mgl32.Vec3{float32(x), float32(y), float32(z)}.Normalize()
}

// Halves packs two floats as GLSL's packHalf2x16 does. Those too large saturate and tiny ones become 0.
func Halves(low, high float32) uint32 {
	return half(low) | half(high)<<16
}

// HalfOf unpacks one of [Halves].
func HalfOf(bits uint16) float32 {
	const rebias = 0x1p112 // from 15 to 127
	return math.Float32frombits(uint32(bits&0x8000)<<16|uint32(bits&0x7FFF)<<13) * rebias
}

func half(x float32) uint32 {
	const rebias, smallest, largest = (127 - 15) << 10, 1 << 10, 0x7BFF
	bits := math.Float32bits(x)
	rounded := int32(bits&0x7FFFFFFF+0x1000)>>13 - rebias
	if rounded < smallest {
		return 0
	}
	return bits>>16&0x8000 | uint32(min(rounded, largest))
}
