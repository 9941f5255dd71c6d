package render

import (
	"time"

	"github.com/throng/throng/compute"
)

// Options adjust a renderer. The zero value draws everything. What is turned off costs nothing.
type Options struct {
	// Samples is the number of samples a pixel, for antialiasing. The default is 4, or 1 on a
	// software driver. A [Renderer] takes its host's from [Target] instead.
	Samples int

	NoShadows     bool
	NoGround      bool
	NoSky         bool // no light but the sun and the scene's lights
	NoLights      bool // neither the scene's lights nor those that models carry
	NoToneMapping bool

	// These are as in [compute.Options].
	LODError   float32
	FullDetail bool
	NoCulling  bool
	SkinBudget int
	Timing     bool
}

func (o *Options) compute(framesInFlight int) compute.Options {
	return compute.Options{
		FramesInFlight: framesInFlight, SkinBudget: o.SkinBudget,
		LODError: o.LODError, FullDetail: o.FullDetail, NoCulling: o.NoCulling, Timing: o.Timing,
	}
}

// Stats describe recent frames. Its Record covers all of a frame's recording, drawing included.
type Stats struct {
	compute.Stats
	DrawCalls   int
	DeviceBytes int // all the memory that Throng holds on the device
	// These are GPU times, as Cull, Pose and Skin are. Draw is zero in a host's pass, which is the host's to time.
	Shadow, Draw time.Duration
}
