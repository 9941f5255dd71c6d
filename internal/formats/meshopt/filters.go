package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// findFilter returns the function that undoes the named filter in place.
func findFilter(name string, stride int) (func(data []byte, stride int), error) {
	switch name {
	case "", "NONE":
		return func([]byte, int) {}, nil
	case "EXPONENTIAL":
		return exponential, nil
	case "QUATERNION":
		if stride != 8 {
			return nil, fmt.Errorf("meshopt filter QUATERNION needs a byteStride of 8, not %d", stride)
		}
		return quaternion, nil
	case "OCTAHEDRAL", "COLOR":
		if stride != 4 && stride != 8 {
			return nil, fmt.Errorf("meshopt filter %s needs a byteStride of 4 or 8, not %d", name, stride)
		}
		if name == "COLOR" {
			return color, nil
		}
		return octahedral, nil
	}
	return nil, fmt.Errorf("meshopt filter %q is not NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR", name)
}

// load reads an element of four signed components, of one byte or of two.
func load(element []byte) (x, y, z, w int32) {
	if len(element) == 4 {
		return int32(int8(element[0])), int32(int8(element[1])), int32(int8(element[2])), int32(int8(element[3]))
	}
	v := binary.LittleEndian.Uint64(element)
	return int32(int16(v)), int32(int16(v >> 16)), int32(int16(v >> 32)), int32(int16(v >> 48))
}

func store(element []byte, i int, v int32) {
	if len(element) == 4 {
		element[i] = byte(v)
	} else {
		binary.LittleEndian.PutUint16(element[2*i:], uint16(v))
	}
}

// unsignedMax is the largest component of an element of stride bytes.
func unsignedMax(stride int) int32 { return 1<<(2*stride) - 1 }

func round(v float64) int32 { return int32(v + math.Copysign(0.5, v)) }

func octahedral(data []byte, stride int) {
	full := float64(unsignedMax(stride) / 2)
	for ; len(data) > 0; data = data[stride:] {
		element := data[:stride]
		u, v, one, _ := load(element)
		x, y := float64(u), float64(v)
		z := float64(one) - math.Abs(x) - math.Abs(y)
		fold := min(z, 0)
		x -= math.Copysign(fold, x)
		y -= math.Copysign(fold, y)
		// All zeros is no direction, and stays zero.
		scale := full / math.Sqrt(max(x*x+y*y+z*z, 1e-9))
		store(element, 0, round(x*scale))
		store(element, 1, round(y*scale))
		store(element, 2, round(z*scale))
	}
}

func quaternion(data []byte, stride int) {
	for ; len(data) > 0; data = data[stride:] {
		element := data[:stride]
		a, b, c, last := load(element)
		scale := 1 / (math.Sqrt2 * float64(last|3))
		x, y, z := float64(a)*scale, float64(b)*scale, float64(c)*scale
		omitted := math.Sqrt(max(0, 1-x*x-y*y-z*z))
		for i, v := range [4]float64{omitted, x, y, z} {
			store(element, (int(last)+i)&3, round(v*math.MaxInt16))
		}
	}
}

func exponential(data []byte, _ int) {
	for ; len(data) > 0; data = data[4:] {
		v := int32(binary.LittleEndian.Uint32(data))
		power := math.Float64frombits(uint64(v>>24+1023) << 52)
		binary.LittleEndian.PutUint32(data, math.Float32bits(float32(power*float64(v<<8>>8))))
	}
}

func color(data []byte, stride int) {
	full := unsignedMax(stride)
	for ; len(data) > 0; data = data[stride:] {
		element := data[:stride]
		luma, orange, green, alpha := load(element)
		luma, alpha = luma&full, alpha&full
		// Alpha's top bit marks the precision of all four, so alpha itself has one bit less.
		one := int32(1)<<bits.Len32(uint32(alpha|1)) - 1
		alpha = alpha<<1&one | alpha&1
		scale := float64(full) / float64(one)
		for i, v := range [4]int32{luma + orange - green, luma + green, luma - orange - green, alpha} {
			store(element, i, round(float64(min(max(v, 0), one))*scale))
		}
	}
}
