package bake

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/posing"
)

// maxHalvings splits one interval between keys into at most 1,024 rows.
const maxHalvings = 10

// A row is an instant at which all of a clip's varying channels are stored.
type row struct {
	time   float32
	before bool // it holds the values just before a jump; the next row has the same time
}

// A curve is a channel with the error that its baked values may have.
type curve struct {
	*asset.Channel
	tolerance float64
	root      *posing.RootJoint // nil unless it is a copy of a channel under a root-motion mode
	mode      graph.RootMotion
}

func (c *curve) at(r row) mgl64.Vec4 { return c.value(float64(r.time), r.before) }

func (c *curve) value(t float64, before bool) mgl64.Vec4 {
	switch {
	case c.root != nil:
		return c.root.Value(c.Path, c.mode, t, before)
	case before:
		return posing.Before(c.Channel, t)
	}
	return posing.At(c.Channel, t)
}

// bentByRoot tells whether root motion bends the curve even between its keys.
func (c *curve) bentByRoot() bool { return c.root != nil && c.root.Bends(c.mode) }

// keys returns the times at which the curve needs a row.
func (c *curve) keys() []float32 {
	if c.root != nil && c.root.Start() > 0 {
		return append(slices.Clone(c.Times), c.root.Start())
	}
	return c.Times
}

// bends tells whether mixing two keys can miss the values between them.
func (c *curve) bends() bool {
	return c.bentByRoot() || c.Interpolation == asset.CubicSpline || c.Interpolation == asset.Linear && c.Path == asset.Rotation
}

// isConstant tells whether the first value can stand for the whole channel.
func (c *curve) isConstant() bool {
	// The limit is far below the tolerance, since such errors add up along a chain of joints.
	allowed := c.tolerance / 50
	first := mgl64.Vec4(posing.At(c.Channel, 0))
	for value := range posing.Hull(c.Channel) {
		if c.distance(first, value) > allowed {
			return false
		}
	}
	return true
}

func (c *curve) distance(a, b mgl64.Vec4) float64 {
	if c.Path == asset.Rotation && c.Interpolation != asset.CubicSpline {
		b = maths.Beside(b, a)
	}
	return a.Sub(b).Len()
}

func (c *curve) jumpsAt(key int) bool {
	if c.Interpolation != asset.Step && (key == 0 || c.Times[key-1] != c.Times[key]) {
		return false
	}
	return posing.Before(c.Channel, float64(c.Times[key])) != posing.At(c.Channel, float64(c.Times[key]))
}

// fits tells whether mixing the values at two times gives those between them.
// It looks at the quarters too, since nlerp is exact in the middle.
func (c *curve) fits(from, to float32) bool {
	a, b := c.at(row{from, false}), c.at(row{to, true})
	if c.Path == asset.Rotation {
		b = maths.Beside(b, a)
	}
	if c.Interpolation == asset.Linear && !c.bentByRoot() {
		// nlerp strays from slerp by less than this, given the chord between the keys.
		chord := a.Sub(b).Len()
		return chord*chord*chord/39 <= c.tolerance
	}
	for _, along := range [...]float64{0.25, 0.5, 0.75} {
		mixed := a.Add(b.Sub(a).Mul(along))
		exact := c.value(float64(from)+along*float64(to-from), false)
		if c.Path == asset.Rotation {
			mixed = maths.Beside(mixed.Normalize(), exact)
		}
		if mixed.Sub(exact).Len() > c.tolerance {
			return false
		}
	}
	return true
}

// keyTimes returns, in order, 0 and each later time at which the clip ends or a curve has a key.
func keyTimes(curves []curve, duration float32) []float32 {
	times := []float32{0, duration}
	for i, c := range curves {
		if i == 0 || c.root != nil || !slices.Equal(c.Times, curves[i-1].Times) {
			times = append(times, c.keys()...)
		}
	}
	slices.Sort(times)
	times = slices.Compact(times)
	return times[slices.Index(times, 0):]
}

// placeRows puts a row at every key time, two at a jump, and more where the curves bend.
// It gives up, returning false, once it has more than limit.
func placeRows(curves []curve, times []float32, limit int) ([]row, bool) {
	jumps := map[float32]bool{}
	var bending []*curve
	for i := range curves {
		c := &curves[i]
		for key, time := range c.Times {
			if c.jumpsAt(key) {
				jumps[time] = true
			}
		}
		if c.bends() {
			bending = append(bending, c)
		}
	}

	rows := []row{{}}
	for i, time := range times[1:] {
		rows = appendHalves(rows, bending, times[i], time, 0)
		if jumps[time] {
			rows = append(rows, row{time, true})
		}
		if rows = append(rows, row{time, false}); len(rows) > limit {
			return nil, false
		}
	}
	return rows, true
}

// rowsServe tells whether rows that were placed for other curves hold these too, within their tolerances.
func rowsServe(rows []row, curves []curve) bool {
	for i := range curves {
		c := &curves[i]
		for key, time := range c.keys() {
			at, found := slices.BinarySearchFunc(rows, time, func(r row, time float32) int { return cmp.Compare(r.time, time) })
			if time > 0 && (!found || !rows[at].before && key < len(c.Times) && c.jumpsAt(key)) {
				return false
			}
		}
		for k := 1; c.bends() && k < len(rows); k++ {
			if from, to := rows[k-1].time, rows[k].time; from < to && !c.fits(from, to) {
				return false
			}
		}
	}
	return true
}

// estimateAddedRows guesses how many rows placeRows adds for cubic curves, in a small part of its time:
// a row's error falls with the square of their number. It stops counting once it is past limit.
func estimateAddedRows(curves []curve, times []float32, limit int) (added int) {
	const halvingsSaved = 4
	var coarse []*curve
	for _, c := range curves {
		if c.Interpolation == asset.CubicSpline {
			c.tolerance *= 1 << (2 * halvingsSaved)
			coarse = append(coarse, &c)
		}
	}
	var rows []row
	for i := 1; i < len(times) && added <= limit; i++ {
		rows = appendHalves(rows[:0], coarse, times[i-1], times[i], halvingsSaved)
		added += len(rows) << halvingsSaved
	}
	return added
}

// appendHalves appends the rows that are needed strictly between two times.
func appendHalves(rows []row, curves []*curve, from, to float32, halvings int) []row {
	middle := from + (to-from)/2
	if halvings == maxHalvings || middle == from || middle == to {
		return rows
	}
	var unfit []*curve
	for _, c := range curves {
		if !c.fits(from, to) {
			unfit = append(unfit, c)
		}
	}
	if unfit == nil {
		return rows
	}
	rows = append(appendHalves(rows, unfit, from, middle, halvings+1), row{time: middle})
	return appendHalves(rows, unfit, middle, to, halvings+1)
}
