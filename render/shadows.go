package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/scene"
)

// shadows is the sun's atlas: one cascade fills it, and up to four take a quarter each.
type shadows struct {
	size        int
	atlas       *gpu.Image
	pass        *gpu.RenderPass
	framebuffer *gpu.Framebuffer
	frameSet    *gpu.Set // the frame's set with the atlas in it, for the forward pass
}

func (s *shadows) create(device *gpu.Device, frame *gpu.SetLayout, uniform *gpu.Buffer, sampler *gpu.Sampler, blank gpu.Descriptor) (err error) {
	if s.size = 4096; device.Info.Software {
		s.size = 2048
	}
	desc := gpu.ImageDesc{Width: s.size, Height: s.size, Format: device.ShadowFormat, Usage: gpu.DepthUsage | gpu.SampledUsage}
	if s.atlas, err = device.NewImage(desc); err != nil {
		return err
	}
	if s.pass, err = device.NewRenderPass(gpu.PassDesc{Depth: device.ShadowFormat}); err != nil {
		return err
	}
	if s.framebuffer, err = s.pass.NewFramebuffer(nil, s.atlas, nil); err != nil {
		return err
	}
	s.frameSet, err = frame.NewSet(uniform.Whole(), s.atlas.With(sampler), blank)
	return err
}

func (s *shadows) destroy() {
	s.framebuffer.Destroy()
	s.pass.Destroy()
	s.atlas.Destroy()
}

// tile returns a cascade's square of the atlas, in pixels.
func (s *shadows) tile(cascade, of int) (x, y, size int) {
	if of == 1 {
		return 0, 0, s.size
	}
	size = s.size / 2
	return cascade % 2 * size, cascade / 2 * size, size
}

// cascadeBorder widens a cascade by the part in which it fades into the next.
const cascadeBorder = 1.12

// A square is part of the sun's view.
type square struct {
	centre mgl32.Vec2
	radius float32
}

// squareAround returns the square that holds a box, given the axes of the sun's view.
func squareAround(b *box, right, up mgl32.Vec3) square {
	x, y := gaugeOf(right.Vec4(0)), gaugeOf(up.Vec4(0))
	middleX, width := x.span(b)
	middleY, height := y.span(b)
	return square{mgl32.Vec2{middleX, middleY}, max(width, height)}
}

func (q square) holds(other square) bool {
	offset := q.centre.Sub(other.centre)
	return max(mgl32.Abs(offset[0]), mgl32.Abs(offset[1]))+other.radius <= q.radius
}

// sliceView returns the depths at which each cascade begins and ends, and zeros for those not needed.
// An orthographic view needs only one, as its pixels are the same size at every depth.
func sliceView(view *lens, near, far float32, c casters, floor float32) (depths [layout.MaxCascades][2]float32) {
	if view.orthographic() {
		from, to := view.between(floor, c.hi.Y())
		depths[0] = [2]float32{mgl32.Clamp(from, near, far), mgl32.Clamp(to, near, far)}
		return depths
	}
	far = min(far, view.deepest(floor)) // whoever is further off is out of view, and must not stretch the cascades
	from := near
	if near <= c.smallest {
		from, near = 0, c.smallest
	}
	ratio := float64(max(far, near) / near)
	count := min(max(int(math.Ceil(math.Log(ratio)/math.Log(3.5))), 1), layout.MaxCascades)
	for i := range count {
		to := near * float32(math.Pow(ratio, float64(i+1)/float64(count)))
		depths[i], from = [2]float32{from, to}, to
	}
	return depths
}

// depthRatio is how many times further off than the nearest shadows a caster may be, for a format's precision.
func depthRatio(format gpu.Format) float32 {
	if format == gpu.Depth16 {
		return widestSizeRatio / 64
	}
	return widestSizeRatio
}

// sliceScenery cuts a perspective view of scenery into at most some slices. Each reaches only so many times as far
// as the last, so that a large level does not blur what is near. There are no shadows past the last.
func sliceScenery(near, far, smallest float32, most int) (depths [layout.MaxCascades][2]float32) {
	longest := [layout.MaxCascades]float64{3.5, 4.5, 6, 9}
	from := near
	if near <= smallest {
		from, near = 0, smallest
	}
	count := min(max(int(math.Ceil(math.Log(float64(max(far, near)/near))/math.Log(longest[0]))), 1), most)
	for i := range count {
		near *= float32(min(math.Pow(float64(max(far, near)/near), 1/float64(count-i)), longest[layout.MaxCascades-most+i]))
		depths[i], from = [2]float32{from, near}, near
	}
	return depths
}

// fit cuts the part of the view that shadows can fall in into slices, and covers each with a cascade.
// Sizes go in steps and centres in whole texels, so that edges hold still as things move.
func (s *shadows) fit(frame *layout.Frame, view *lens, c casters, floor float32) {
	toSun := mgl32.Vec3(frame.ToSun)
	right, up, _ := scene.Camera{Eye: toSun}.View().Mat3().Rows()
	across := func(p mgl32.Vec3) mgl32.Vec2 { return mgl32.Vec2{right.Dot(p), up.Dot(p)} }
	centre, half := c.lo.Add(c.hi).Mul(0.5), c.hi.Sub(c.lo).Mul(0.5)
	along := func(axis mgl32.Vec3) float32 {
		return mgl32.Abs(axis[0])*half[0] + mgl32.Abs(axis[1])*half[1] + mgl32.Abs(axis[2])*half[2]
	}
	whole := squareAround(&box{centre, half}, right, up)
	frame.DepthPerUnit, frame.ShadowTexel = 0.5/along(toSun), 1/float32(s.size)
	depth := toSun.Mul(-frame.DepthPerUnit)
	frame.SunView = layout.Affine{right.Vec4(0), up.Vec4(0), depth.Vec4(0.5 - depth.Dot(centre))}

	// The depths between which the casters, and their shadows on the floor, lie.
	forward, drop := view.depth.Vec3(), toSun.Mul(-(c.hi.Y()-floor)/max(toSun.Y(), 0.1))
	near := view.depth.Dot(centre.Vec4(1)) - along(forward) + min(forward.Dot(drop), 0)
	far := view.depth.Dot(centre.Vec4(1)) + along(forward) + max(forward.Dot(drop), 0)

	// A texel finer than this would only make edges harder.
	finest := c.smallest / 200
	var room [layout.MaxCascades]square
	cover := func(most int) (squares []square) {
		depths := sliceView(view, near, far, c, floor)
		if c.hasScenery && !view.orthographic() {
			depths = sliceScenery(max(near, min(c.nearest, far)), min(far, view.deepest(floor)), c.smallest, most)
		}
		squares = room[:0]
		for i, slice := range depths {
			if i > 0 && slice[1] == 0 {
				break
			}
			middle, radius := view.sphere(slice[0], slice[1])
			if radius >= whole.radius || whole.radius <= finest*float32(s.size)/2 {
				return append(squares, whole)
			}
			squares = append(squares, square{across(middle), radius})
		}
		return squares
	}
	squares := cover(layout.MaxCascades)

	// A few characters in a large level keep the cascade that they would have alone, if that is finer.
	if own := squareAround(&c.characters, right, up); c.hasScenery && own.radius > 0 {
		coarser := max(1.5*own.radius, finest*float32(s.size)/4/cascadeBorder)
		if i := slices.IndexFunc(squares, func(q square) bool { return q.holds(own) }); i >= 0 && squares[i].radius > coarser {
			squares = cover(layout.MaxCascades - 1)
			i, _ = slices.BinarySearchFunc(squares, own, func(a, b square) int { return cmp.Compare(a.radius, b.radius) })
			squares = slices.Insert(squares, i, own)
		}
	}
	count := len(squares)

	frame.CascadeCount = uint32(count)
	for i, q := range squares {
		left, top, size := s.tile(i, count)
		radius := float32(math.Exp2(math.Ceil(3*math.Log2(float64(max(q.radius*cascadeBorder, finest*float32(size)/2)))) / 3))
		texel, halfTile := 2*radius/float32(size), float32(size)/float32(2*s.size)
		snap := func(x float32) float32 { return float32(math.Round(float64(x/texel))) * texel }
		frame.Cascades[i] = layout.Cascade{
			Centre: [2]float32{snap(q.centre[0]), snap(q.centre[1])}, InverseRadius: 1 / radius, Texel: texel,
			Tile: [4]float32{float32(left)*frame.ShadowTexel + halfTile, float32(top)*frame.ShadowTexel + halfTile, halfTile, halfTile},
		}
	}
}
