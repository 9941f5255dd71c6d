package fbx

import (
	"cmp"
	"math"
	"slices"
)

// The bits of KeyAttrFlags.
const (
	flagConstant        = 0x2
	flagCubic           = 0x8
	flagConstantNext    = 0x100
	flagTCB             = 0x200
	flagUser            = 0x400
	flagClamp           = 0x1000
	flagTimeIndependent = 0x2000
	flagNoOvershoot     = 0x4000
	flagWeightedOut     = 0x1000000
	flagWeightedNextIn  = 0x2000000
)

// attributeBitsSince is the version from which ASCII files write KeyAttrDataFloat as the floats' bits.
const attributeBitsSince = 7200

// keyAttributes say how the curve leaves a key. Runs of keys share them.
type keyAttributes struct {
	flags int
	// data has the slopes out of this key and into the next, and then their two weights packed
	// in one number. An automatic key has biases for slopes, and a TCB key its three numbers.
	data [4]float32
}

// curve reads an AnimationCurve once. It returns nil for one with no keys.
func (r *reader) curve(o *object) (*curve, error) {
	c, known := r.curves[o]
	if known {
		return c, nil
	}
	var times []float64
	var values []float32
	if err := cmp.Or(readArray(r, o.record, "KeyTime", &times), readArray(r, o.record, "KeyValueFloat", &values)); err != nil {
		return nil, err
	}
	if len(times) != len(values) {
		return nil, damaged("a curve has %d times but %d values", len(times), len(values))
	}
	if len(times) > 0 {
		attributes, err := r.readAttributes(o.record, len(times))
		if err != nil {
			return nil, err
		}
		c = &curve{
			keys: make([]key, len(times)), second: r.settings.second,
			before: readExtrapolation(o.record.child("Pre-Extrapolation")), after: readExtrapolation(o.record.child("Post-Extrapolation")),
		}
		for i, time := range times {
			if !(math.Abs(time) <= math.MaxInt64) {
				return nil, damaged("a curve has a key at the time %v", time)
			}
			c.keys[i] = key{time: time, value: values[i], in: tangent{weight: plainWeight}, out: tangent{weight: plainWeight}}
		}
		slices.SortStableFunc(c.keys, func(a, b key) int { return cmp.Compare(a.time, b.time) })
		for i := range c.keys {
			c.shapeKey(i, attributes[i])
		}
	}
	r.curves[o] = c
	return c, nil
}

// readAttributes returns those of each key. Keys that have none are linear.
func (r *reader) readAttributes(source *record, keys int) ([]*keyAttributes, error) {
	const keySize = 32
	var flags, runs []int
	data, err := r.readAttributeData(source)
	if err := cmp.Or(err, readArray(r, source, "KeyAttrFlags", &flags), readArray(r, source, "KeyAttrRefCount", &runs), r.Spend(keys, keySize)); err != nil {
		return nil, err
	}
	sets, byKey := make([]keyAttributes, max(len(flags), 1)), make([]*keyAttributes, 0, keys)
	for i := range flags {
		sets[i].flags = flags[i]
		copy(sets[i].data[:], data[min(4*i, len(data)):])
		for n := 0; i < len(runs) && n < runs[i] && len(byKey) < keys; n++ {
			byKey = append(byKey, &sets[i])
		}
	}
	for len(byKey) < keys {
		byKey = append(byKey, &sets[len(sets)-1])
	}
	return byKey, nil
}

func (r *reader) readAttributeData(source *record) (data []float32, err error) {
	const name = "KeyAttrDataFloat"
	if r.order != nil || r.version < attributeBitsSince {
		err = readArray(r, source, name, &data)
		return data, err
	}
	var numbers []float64
	err = readArray(r, source, name, &numbers)
	for _, x := range numbers {
		if x == math.Trunc(x) {
			x = float64(math.Float32frombits(uint32(int64(x))))
		}
		data = append(data, float32(x))
	}
	return data, err
}

func readExtrapolation(source *record) extrapolation {
	mode := source.child("Type")
	e := extrapolation{mode: byte(mode.value(0).whole), count: source.child("Repetition").number(0, -1)}
	if letter := mode.text(0); letter != "" {
		e.mode = letter[0]
	}
	return e
}

// shapeKey gives a key its interpolation and tangents. The key before it has already set its way in.
func (c *curve) shapeKey(i int, a *keyAttributes) {
	k, next := &c.keys[i], new(key)
	if i+1 < len(c.keys) {
		next = &c.keys[i+1]
	}
	around := c.chordsAround(i)
	switch {
	case a.flags&flagConstant != 0 && a.flags&flagConstantNext != 0:
		k.interpolation = holdNext
	case a.flags&flagConstant != 0:
		k.interpolation = holdPrevious
	case a.flags&flagCubic == 0:
		k.out.slope, next.in.slope = float32(around.after.slope), float32(around.after.slope)
	case a.flags&flagTCB != 0:
		k.interpolation = cubic
		k.in.slope, k.out.slope = around.kochanekBartels(float64(a.data[0]), float64(a.data[1]), float64(a.data[2]))
	default:
		k.interpolation, k.out.slope, next.in.slope = cubic, a.data[0], a.data[1]
		const weightUnit = 1e-4
		weights := math.Float32bits(a.data[2])
		if a.flags&flagWeightedOut != 0 {
			k.out.weight = float32(weights&0xffff) * weightUnit
		}
		if a.flags&flagWeightedNextIn != 0 {
			next.in.weight = float32(weights>>16) * weightUnit
		}
		if a.flags&flagUser == 0 {
			biasIn, biasOut := -float64(k.in.slope), float64(k.out.slope)
			k.in.slope, k.out.slope = float32(around.automatic(k, a.flags, biasIn)), float32(around.automatic(k, a.flags, biasOut))
		}
	}
}

// A chord is the straight line between two keys. It is zero at a curve's end.
type chord struct{ seconds, slope float64 }

// chords are those on both sides of a key.
type chords struct{ before, after chord }

func (c *curve) chordsAround(i int) chords {
	between := func(from, to int) chord {
		if from < 0 || to >= len(c.keys) || c.keys[to].time == c.keys[from].time {
			return chord{}
		}
		seconds := (c.keys[to].time - c.keys[from].time) / c.second
		return chord{seconds, (float64(c.keys[to].value) - float64(c.keys[from].value)) / seconds}
	}
	return chords{between(i-1, i), between(i, i+1)}
}

func (c chords) atEnd() bool { return c.before.seconds == 0 || c.after.seconds == 0 }

func (c chords) kochanekBartels(tension, continuity, bias float64) (in, out float32) {
	share := (1 - tension) / 2
	if c.atEnd() {
		share *= 2
	}
	before, after := share*(1+bias)*c.before.slope, share*(1-bias)*c.after.slope
	return float32((1-continuity)*before + (1+continuity)*after), float32((1+continuity)*before + (1-continuity)*after)
}

// automatic returns the slope that Autodesk's programs choose for a key. The bias, in per cent,
// leans it toward the chord after the key, or if negative toward the one before.
func (c chords) automatic(k *key, flags int, bias float64) float64 {
	before, after := c.before.slope, c.after.slope
	if c.atEnd() {
		if flags&flagNoOvershoot != 0 {
			return 0
		}
		return before + after
	}
	if flags&flagClamp != 0 && (before == 0 || after == 0) {
		return 0
	}
	slope := (before*c.before.seconds + after*c.after.seconds) / (c.before.seconds + c.after.seconds)
	if flags&flagTimeIndependent == 0 {
		slope = (before + after) / 2
		toward := before
		if bias > 0 {
			toward = after
		}
		slope += (toward - slope) * math.Abs(bias) / 100
	}
	if flags&flagNoOvershoot == 0 {
		return slope
	}
	// Neither handle may pass the value of the key that it points to.
	sign, steepness := math.Copysign(1, slope), math.Abs(slope)
	for _, limit := range [...]float64{sign * before / float64(k.in.weight), sign * after / float64(k.out.weight)} {
		if !(limit > 0) {
			return 0
		}
		steepness = min(steepness, limit)
	}
	return sign * steepness
}
