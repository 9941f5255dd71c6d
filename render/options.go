package render

import (
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/passes"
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

	// LODError is how far, in pixels, a simplified character may be from the full one. The default is 1.
	// Its shadow may be as many texels of a shadow map from the full one's, but at most 1.
	LODError float32
	// FullDetail draws every character with all its triangles.
	FullDetail bool
	// NoImpostors keeps even the smallest characters as meshes, where they would be sprites. FullDetail does too.
	NoImpostors bool
	// NoCulling poses and draws characters even when they are out of view or hidden by others, and draws them into
	// every shadow map. It also leaves small triangles to the rasteriser. The picture is the same.
	NoCulling bool
	// SkinBudget is the most bytes to spend on skinned vertices, at 16 each, or 32 with tangents.
	// Characters past it are skinned while they are drawn. The default is 64 MiB.
	SkinBudget int
	// Timing measures each pass on the GPU, for [Stats].
	Timing bool
}

func (o *Options) usesImpostors() bool { return !o.NoImpostors && !o.FullDetail }

func (o *Options) forPasses(target *Target) passes.Options {
	return passes.Options{
		FramesInFlight: target.FramesInFlight, SkinBudget: o.SkinBudget,
		Depth:    passes.DepthTarget{Samples: max(target.Samples, 1), Reversed: target.ReversedDepth, Format: gpu.Format(target.DepthFormat)},
		LODError: o.LODError, FullDetail: o.FullDetail, NoCulling: o.NoCulling, Timing: o.Timing, Looks: true, Shadows: !o.NoShadows,
		Impostors: o.usesImpostors(),
	}
}
