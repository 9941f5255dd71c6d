package passes

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
)

// A View says what can be seen, for culling and levels of detail. The zero value sees everyone, in full.
type View struct {
	// ViewProjection takes world space to Vulkan's clip space, with depth either way round.
	ViewProjection mgl32.Mat4
	// Depth gives how far a point lies along the view. Where it is zero, blended parts are not sorted.
	Depth mgl32.Vec4
	// Eye is where the view is from or, if w is 0, the direction toward an orthographic one. Impostors need it.
	Eye mgl32.Vec4
	// Height is the picture's, in pixels.
	Height int
	// ShadowsFrom is the direction toward a light that casts shadows, or zero for none. A character
	// out of view is still posed if its shadow may be in view.
	ShadowsFrom mgl32.Vec3
	// Floor is the lowest height at which a shadow can land.
	Floor float32
	// SunView and Cascades are the shadow maps that casters are listed for, as the frame block has them.
	SunView  layout.Affine
	Cascades []layout.Cascade

	// These are for occlusion culling. The ground is a level plane that shadows fall on.
	Viewport     image.Rectangle
	NoOcclusion  bool // surfaces do not hide what is behind them
	HasGround    bool
	GroundHeight float32
	// With scenery in view, shadows may fall at any height from SceneryFloor up.
	HasScenery   bool
	SceneryFloor float32
	// Cover is the scenery that the caller will draw with the occluders, or nil.
	Cover          Cover
	CoverTriangles int
}

// A Cover guesses whether a point is hidden. It only decides whether a frame tests for occlusion.
type Cover interface {
	Hides(point mgl32.Vec3) bool
}

// PixelsPerUnit is the size on the picture of one world unit, where clip-space w is 1.
func (v *View) PixelsPerUnit() float32 {
	return v.ViewProjection.Row(1).Vec3().Len() * float32(v.Height) / 2
}

// Planes returns the planes around what can be seen, of unit length and facing inward.
func (v *View) Planes() (planes [6]mgl32.Vec4) {
	x, y, z, w := v.ViewProjection.Rows()
	for i, plane := range [...]mgl32.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), z, w.Sub(z)} {
		// A plane at infinity has no normal. It is left as zero, which holds everything.
		if length := plane.Vec3().Len(); length > 0 {
			planes[i] = plane.Mul(1 / length)
		}
	}
	return planes
}

func (v *View) uniform(options *Options) (layout.View, error) {
	uniform := layout.View{Depth: v.ViewProjection.Row(3)}
	for _, x := range [...]float32{v.ViewProjection.Abs().Mul4x1(mgl32.Vec4{1, 1, 1, 1}).Len(), v.ShadowsFrom.Len(), v.Floor} {
		if x*0 != 0 {
			return uniform, fmt.Errorf("view: %w", graph.ErrNotFinite)
		}
	}
	if pixelsPerUnit := v.PixelsPerUnit(); pixelsPerUnit > 0 {
		uniform.UnitsPerError = cmp.Or(options.LODError, 1) / pixelsPerUnit
	}
	// A caster that strayed by more than a texel would outrun the bias that keeps a surface from shading itself.
	uniform.TexelsPerError = min(cmp.Or(options.LODError, 1), 1)
	uniform.SunAcross, uniform.CascadeCount = [2][4]float32(v.SunView[:2]), uint32(len(v.Cascades))
	for i, c := range v.Cascades {
		uniform.Cascades[i] = [4]float32{c.Centre[0], c.Centre[1], 1 / c.InverseRadius, c.Texel}
	}
	if options.NoCulling {
		return uniform, nil
	}
	for i, plane := range v.Planes() {
		uniform.Planes[i] = plane
	}
	if v.ShadowsFrom != (mgl32.Vec3{}) {
		toLight := v.ShadowsFrom.Normalize()
		// A light at or under the horizon casts endless shadows.
		const lowest = 1e-4
		floor := v.Floor
		if toLight.Y() < lowest {
			floor = -math.MaxInt32
		}
		uniform.ShadowSweep, uniform.CullsCasters = toLight.Mul(-1/max(toLight.Y(), lowest)).Vec4(floor), 1
	}
	return uniform, nil
}
