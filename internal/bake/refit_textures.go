package bake

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/simplify"
	"github.com/throng/throng/internal/srgb"
)

// A texel is a place in a base colour map, and the linear colour there.
type texel struct {
	uvs    [2][2]float32
	colour simplify.Vec
}

// matchTextures gives a triangle the one texel that stands best for what it covers, where its own UVs
// have been stretched over other colours. Unlike a vertex colour, a texel still holds when a texture is swapped.
func (r *refitter) matchTextures(c *coarse, pairs []pair) {
	// A few dozen pixels tell a triangle's mean colour well enough.
	stride, samples := len(pairs)/(64*len(c.triangles))|1, make([][]textureSample, len(c.triangles))
	for i := 0; i < len(pairs); i += stride {
		p := &pairs[i]
		if triangle := p.got.triangle; r.maps[c.groups[triangle]] != nil {
			got := r.sampleAt(r.maps[c.groups[triangle]], c.indices[3*triangle:][:3], &p.got)
			samples[triangle] = append(samples[triangle], textureSample{&p.want.texel, got.colour, p.weight})
		}
	}
	for _, triangles := range c.parts {
		// One texel is seldom the mean of two colours, so what a triangle leaves owing is passed to the next.
		var owed simplify.Vec
		for _, triangle := range triangles {
			var best *texel
			if best, owed = chooseTexel(samples[triangle], owed); best == nil {
				continue
			}
			for i, corners := 0, c.indices[3*triangle:]; i < 3; i++ {
				corners[i] = r.mesh.copyVertex(corners[i])
				r.mesh.Attributes[corners[i]].UVs = best.uvs
			}
		}
	}
}

// A textureSample is a pixel of a coarse triangle.
type textureSample struct {
	want   *texel
	got    simplify.Vec
	weight float32
}

// chooseTexel returns the texel that a triangle should have all over, or nil if it should keep its UVs.
// It is given the colour that its part lacks so far, times the area, and returns what is lacking then.
func chooseTexel(samples []textureSample, owed simplify.Vec) (*texel, simplify.Vec) {
	const fewestSamples, unnoticed = 8, 0.1
	if len(samples) < fewestSamples {
		return nil, owed
	}
	var want, got simplify.Vec
	var weight float32
	for _, s := range samples {
		want, got, weight = along(want, s.want.colour, s.weight), along(got, s.got, s.weight), weight+s.weight
	}
	target, best := scaled(along(want, owed, 0.5), 1/weight), samples[0].want
	for _, s := range samples {
		if squaredGap(s.want.colour, target) < squaredGap(best.colour, target) {
			best = s.want
		}
	}
	var before, after float32
	for _, s := range samples {
		before, after = before+s.weight*squaredGap(s.got, s.want.colour), after+s.weight*squaredGap(best.colour, s.want.colour)
	}
	// A pattern is given up only for a mean that is clearly better, and pixels that are no worse.
	gain := lengthOf(scaled(got, 1/weight).Sub(target)) - lengthOf(best.colour.Sub(target))
	if gain > unnoticed*lengthOf(target) && after <= before {
		return best, along(along(owed, want, 1), best.colour, -weight)
	}
	return nil, along(owed, want.Sub(got), 1)
}

func squaredGap(a, b simplify.Vec) float32 { return a.Sub(b).Dot(a.Sub(b)) }

// findMaps notes the base colour maps for which one texel can stand for a triangle. It cannot where
// it would decide the triangle's coverage, or tilt all its normals.
func (r *refitter) findMaps() {
	r.maps = make([]*asset.Map, len(r.mesh.Groups))
	for i, group := range r.mesh.Groups {
		material := &r.source.Materials[group.Material]
		if maps := &material.Maps; material.Alpha == asset.Opaque && maps[asset.BaseColorMap].Image != asset.None && maps[asset.NormalMap].Image == asset.None {
			r.maps[i] = &maps[asset.BaseColorMap]
		}
	}
	for stored := range r.linear {
		r.linear[stored] = srgb.Linear(color.NRGBA{R: uint8(stored), A: math.MaxUint8}, srgb.White())[0]
	}
}

func (r *refitter) sampleAt(use *asset.Map, corners []uint32, at *fragment) (t texel) {
	for i, vertex := range corners {
		for set, uv := range &r.mesh.Attributes[vertex].UVs {
			t.uvs[set][0] += at.weights[i] * uv[0]
			t.uvs[set][1] += at.weights[i] * uv[1]
		}
	}
	pixels, uv := r.source.Images[use.Image].Pixels, use.Transform.Mul3x1(mgl32.Vec2(t.uvs[use.UVSet]).Vec3(1))
	stored := pixels.NRGBAAt(wrapped(uv[0], pixels.Rect.Dx(), use.Sampler.WrapU), wrapped(uv[1], pixels.Rect.Dy(), use.Sampler.WrapV))
	t.colour = simplify.Vec{X: r.linear[stored.R], Y: r.linear[stored.G], Z: r.linear[stored.B]}
	return t
}

// wrapped returns the column or row of an image that a coordinate falls in.
func wrapped(coordinate float32, size int, mode asset.Wrap) int {
	x := float64(coordinate)
	switch mode {
	case asset.Repeat:
		x -= math.Floor(x)
	case asset.Mirror:
		x = math.Abs(x - 2*math.Round(x/2))
	case asset.Clamp:
	}
	return min(max(int(x*float64(size)), 0), size-1)
}
