package bake

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/simplify"
)

// rasterSide is the width and height of a raster, in pixels.
const rasterSide = 40

// A projection is an orthographic view that stretches one pose over a raster.
type projection struct {
	pose               int
	right, up, forward simplify.Vec // of unit length
	left, bottom       float32
	width, height      float32 // of a pixel
}

// newProjection returns one of count views that spiral down from overhead, as cameras and the sun
// are seldom far below a character. Its pixels are not finite or have no size if the pose is degenerate.
func newProjection(index, count int, points []simplify.Vec) projection {
	const goldenAngle, lowest, margin = 2.39996323, -0.5, 0.1
	y := 1 - (1-lowest)*(float64(index)+0.5)/float64(count)
	sin, cos := math.Sincos(goldenAngle * float64(index))
	ring := math.Sqrt(1 - y*y)
	p := projection{forward: simplify.Vec{X: float32(-ring * sin), Y: float32(-y), Z: float32(-ring * cos)}}
	// The view is rolled, or upright edges would fall between the same columns of pixels all the way down.
	level := simplify.Vec{X: float32(cos), Z: float32(-sin)}
	p.right = normalized(along(level, level.Cross(p.forward), 0.1))
	p.up = p.right.Cross(p.forward)

	left, bottom := float32(math.MaxFloat32), float32(math.MaxFloat32)
	right, top := -left, -bottom
	for _, point := range points {
		x, y := point.Dot(p.right), point.Dot(p.up)
		left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
	}
	p.left, p.width = left-margin*(right-left), (1+2*margin)*(right-left)/rasterSide
	p.bottom, p.height = bottom-margin*(top-bottom), (1+2*margin)*(top-bottom)/rasterSide
	return p
}

func (p *projection) pixelArea() float32 { return p.width * p.height }

// A fragment is the nearest triangle at a pixel.
type fragment struct {
	triangle int32
	depth    float32
	weights  [3]float32 // of its corners
	side     float32    // 1 for its front, and -1 for its back
}

// A shell is a surface as a raster draws it.
type shell struct {
	triangles [][3]int32
	twoSided  []bool           // by triangle
	poses     [][]simplify.Vec // by pose, then point
	parts     [][]int32        // the triangles of each of the file's parts
	all       []int32          // every triangle
}

func newShell(triangles, parts int) shell {
	return shell{triangles: make([][3]int32, 0, triangles), twoSided: make([]bool, 0, triangles), parts: make([][]int32, parts), all: make([]int32, 0, triangles)}
}

func (s *shell) add(points [3]int32, part int32, twoSided bool) {
	triangle := int32(len(s.triangles))
	s.triangles, s.twoSided = append(s.triangles, points), append(s.twoSided, twoSided)
	s.parts[part], s.all = append(s.parts[part], triangle), append(s.all, triangle)
}

// A raster is a small picture of some of a shell's triangles. Its outermost pixels stay empty, so that
// every covered pixel has four neighbours.
type raster struct {
	fragments [rasterSide * rasterSide]fragment
	isCovered [rasterSide * rasterSide]bool
	covered   []int32 // pixels
	tried     int     // how many pixels all its pictures have tested

	shell     *shell
	projected []simplify.Vec // by point: pixels across, pixels up, and depth
}

// aim chooses what later pictures show, and from where.
func (r *raster) aim(s *shell, p *projection) {
	r.shell, r.projected = s, slices.Grow(r.projected[:0], len(s.poses[p.pose]))
	for _, point := range s.poses[p.pose] {
		r.projected = append(r.projected, simplify.Vec{
			X: (point.Dot(p.right) - p.left) / p.width, Y: (point.Dot(p.up) - p.bottom) / p.height, Z: point.Dot(p.forward),
		})
	}
}

// draw replaces the picture.
func (r *raster) draw(triangles []int32) {
	for _, pixel := range r.covered {
		r.isCovered[pixel] = false
	}
	r.covered = r.covered[:0]
	for _, triangle := range triangles {
		r.fill(triangle)
	}
}

func (r *raster) fill(triangle int32) {
	corners := &r.shell.triangles[triangle]
	a := r.projected[corners[0]]
	ab, ac := r.projected[corners[1]].Sub(a), r.projected[corners[2]].Sub(a)
	area := ab.X*ac.Y - ab.Y*ac.X
	if !(area > 0 || area < 0 && r.shell.twoSided[triangle]) {
		return
	}
	left, right := pixelsBetween(a.X, ab.X, ac.X)
	bottom, top := pixelsBetween(a.Y, ab.Y, ac.Y)
	if left > right || bottom > top {
		return
	}
	r.tried += int((right - left + 1) * (top - bottom + 1))
	uStep, vStep, side := ac.Y/area, -ab.Y/area, float32(math.Copysign(1, float64(area)))
	for y := bottom; y <= top; y++ {
		dx, dy := float32(left)-a.X, float32(y)-a.Y
		u, v := (dx*ac.Y-dy*ac.X)/area, (ab.X*dy-ab.Y*dx)/area
		for pixel := y*rasterSide + left; pixel <= y*rasterSide+right; pixel, u, v = pixel+1, u+uStep, v+vStep {
			if !(u >= 0 && v >= 0 && u+v <= 1) {
				continue
			}
			depth := a.Z + u*ab.Z + v*ac.Z
			if !r.isCovered[pixel] {
				r.isCovered[pixel], r.covered = true, append(r.covered, pixel)
			} else if depth >= r.fragments[pixel].depth {
				continue
			}
			r.fragments[pixel] = fragment{triangle, depth, [3]float32{1 - u - v, u, v}, side}
		}
	}
}

// pixelsBetween returns the first and last pixel along one axis of a triangle, given a corner and its two edges.
func pixelsBetween(corner, b, c float32) (first, last int32) {
	if b > c {
		b, c = c, b
	}
	from, to := corner, corner
	if b < 0 {
		from += b
	}
	if c > 0 {
		to += c
	}
	if !(from < rasterSide && to > 0) {
		return 1, 0
	}
	first, last = 1, rasterSide-2
	if from > 1 {
		first = int32(from) + 1
	}
	if to < rasterSide-2 {
		last = int32(to)
	}
	return first, last
}

// along returns a plus k times b.
func along(a, b simplify.Vec, k float32) simplify.Vec {
	return simplify.Vec{X: a.X + k*b.X, Y: a.Y + k*b.Y, Z: a.Z + k*b.Z}
}

func scaled(a simplify.Vec, k float32) simplify.Vec { return along(simplify.Vec{}, a, k) }

func lengthOf(a simplify.Vec) float32 { return sqrt(a.Dot(a)) }
