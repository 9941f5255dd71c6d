package fbx

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Times are counted in ticks. FBX 2020 brought a coarser tick, which a file must ask for.
const (
	classicTicks    = 46186158000 // in a second
	modernTicks     = 141120000
	classicTimeCode = 127
	modernSince     = 8000
)

// settings are what holds for the whole file.
type settings struct {
	creator string
	metres  float64 // in one of the file's units
	// The file's axes become the model's by mirroring x, if they are left-handed, and then by turning.
	mirrored bool
	turn     mgl64.Quat

	second float64 // in ticks
	frame  float64 // in ticks
}

func (r *reader) readSettings() error {
	global, header := properties{own: propertiesOf(r.root.child("GlobalSettings"))}, r.root.child("FBXHeaderExtension")
	s := &r.settings
	s.creator = cmp.Or(header.child("Creator").text(0), r.root.child("Creator").text(0))

	centimetres := global.scalar("UnitScaleFactor", 1)
	if !(centimetres > 0) || math.IsInf(centimetres, 0) {
		r.Warn("GlobalSettings has a unit of %v cm, so centimetres are assumed", centimetres)
		centimetres = 1
	}
	s.metres = centimetres / 100

	axes := mgl64.Mat3FromRows(axis(global, "CoordAxis", 0), axis(global, "UpAxis", 1), axis(global, "FrontAxis", 2))
	if axes.Det() == 0 {
		r.Warn("GlobalSettings does not name three different axes, so +Y is assumed to be up")
		axes = mgl64.Ident3()
	}
	if s.mirrored = axes.Det() < 0; s.mirrored {
		axes.SetCol(0, axes.Col(0).Mul(-1))
	}
	s.turn = mgl64.Mat4ToQuat(axes.Mat4()).Normalize()

	s.second = classicTicks
	if code := header.child("OtherFlags").child("TCDefinition"); code.number(0, classicTimeCode) != classicTimeCode || code == nil && r.version >= modernSince {
		s.second = modernTicks
	}
	s.frame = s.second / frameRate(global)
	return nil
}

func axis(global properties, name string, usual float64) (direction mgl64.Vec3) {
	if i := global.scalar(name, usual); i >= 0 && i <= 2 {
		direction[int(i)] = math.Copysign(1, global.scalar(name+"Sign", 1))
	}
	return direction
}

// frameRate returns how many times a second curves are sampled: the file's rate, or a multiple of a slow one.
func frameRate(global properties) float64 {
	const ntsc, usual, slowest, fastest = 1000.0 / 1001, 30, 20, 1000
	byTimeMode := [...]float64{
		usual, 120, 100, 60, 50, 48, 30, 30, 30 * ntsc, 30 * ntsc, 25, 24, 1000, 24 * ntsc,
		global.scalar("CustomFrameRate", usual), 96, 72, 60 * ntsc, 120 * ntsc,
	}
	mode := int(global.scalar("TimeMode", 0))
	if mode < 0 || mode >= len(byTimeMode) || !(byTimeMode[mode] >= 0.001) {
		return usual
	}
	rate := min(byTimeMode[mode], fastest)
	return rate * math.Ceil(slowest/rate)
}

// lengths returns what takes a point from the file's axes to a joint's, where a unit is so many metres.
func (s *settings) lengths(metres float64) mgl64.Vec3 {
	if s.mirrored {
		return mgl64.Vec3{-metres, metres, metres}
	}
	return mgl64.Vec3{metres, metres, metres}
}
