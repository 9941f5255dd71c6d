package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

const (
	attributesV0 = 0xa0
	attributesV1 = 0xa1

	maxStride     = 256
	maxBlockBytes = 8192
	maxBlock      = 256 // elements
	groupSize     = 16  // elements
)

// How one byte of every element in a block is stored. Version 1 names the first four by number.
const (
	controlNarrow = iota
	controlWide
	controlZero
	controlLiteral
	controlV0
)

// How a channel, four bytes of an element, follows from the element before.
const (
	channelBytes = iota
	channelShorts
	channelXOR
)

// plane holds the deltas of one byte position through a block.
type plane [maxBlock]byte

type attributeDecoder struct {
	data     []byte // the blocks not yet read
	controls bool   // whether each block starts with control bytes
	stride   int
	modes    [maxStride / 4]byte
	previous [maxStride / 4]uint32
	planes   [4]plane
}

func decodeAttributes(src []byte, count, stride int) ([]byte, error) {
	d := attributeDecoder{stride: stride}
	if err := d.open(src); err != nil {
		return nil, err
	}
	block := min((maxBlockBytes/stride)&^(groupSize-1), maxBlock)
	if count/block > len(d.data)/d.smallestBlock(block) || count > math.MaxInt/stride {
		return nil, countError(count, src)
	}
	out := make([]byte, count*stride)
	for first := 0; first < count; first += block {
		if !d.readBlock(out[first*stride:], min(block, count-first)) {
			return nil, errShort
		}
	}
	if len(d.data) != 0 {
		return nil, errLeftOver
	}
	return out, nil
}

// open reads the header, and the tail with its baseline element and channel modes.
func (d *attributeDecoder) open(src []byte) error {
	tailSize, padTo := d.stride, 32
	switch src[0] {
	case attributesV0:
	case attributesV1:
		d.controls, tailSize, padTo = true, d.stride+d.stride/4, 24
	default:
		return headerError("ATTRIBUTES", src[0])
	}
	end := len(src) - max(tailSize, padTo)
	if end < 1 {
		return errShort
	}
	d.data = src[1:end]
	tail := src[len(src)-tailSize:]
	copy(d.modes[:], tail[d.stride:])
	for c, mode := range d.modes[:d.stride/4] {
		if mode > channelShorts && mode&15 != channelXOR {
			return fmt.Errorf("the meshopt stream has the unknown channel mode %#02x", mode)
		}
		d.previous[c] = binary.LittleEndian.Uint32(tail[4*c:])
	}
	return nil
}

// smallestBlock is the size of a block of n elements whose deltas are all zero.
func (d *attributeDecoder) smallestBlock(n int) int {
	if d.controls {
		return d.stride / 4
	}
	return d.stride * groupHeaderSize(n)
}

func groupHeaderSize(n int) int { return (n + 4*groupSize - 1) / (4 * groupSize) }

func (d *attributeDecoder) take(n int) (taken []byte, ok bool) {
	if n > len(d.data) {
		return nil, false
	}
	taken, d.data = d.data[:n], d.data[n:]
	return taken, true
}

func (d *attributeDecoder) readBlock(out []byte, n int) (ok bool) {
	var controls []byte
	if d.controls {
		if controls, ok = d.take(d.stride / 4); !ok {
			return false
		}
	}
	for channel := range d.stride / 4 {
		for i := range d.planes {
			control := byte(controlV0)
			if d.controls {
				control = controls[channel] >> (2 * i) & 3
			}
			if !d.readPlane(&d.planes[i], n, control) {
				return false
			}
		}
		d.accumulate(out[4*channel:], n, channel)
	}
	return true
}

func (d *attributeDecoder) readPlane(p *plane, n int, control byte) bool {
	widths := [4]int{0, 2, 4, 8}
	switch control {
	case controlNarrow:
		widths = [4]int{0, 1, 2, 4}
	case controlWide:
		widths = [4]int{1, 2, 4, 8}
	case controlZero:
		clear(p[:n])
		return true
	case controlLiteral:
		literal, ok := d.take(n)
		copy(p[:], literal)
		return ok
	}
	header, ok := d.take(groupHeaderSize(n))
	for g := 0; ok && g*groupSize < n; g++ {
		ok = d.readGroup((*[groupSize]byte)(p[g*groupSize:]), widths[header[g/4]>>(g%4*2)&3])
	}
	return ok
}

// readGroup unpacks 16 deltas of width bits. One with all bits set stands for a whole byte that follows.
func (d *attributeDecoder) readGroup(group *[groupSize]byte, width int) bool {
	packed, ok := d.take(width * groupSize / 8)
	if !ok {
		return false
	}
	switch width {
	case 0:
		clear(group[:])
		return true
	case 8:
		copy(group[:], packed)
		return true
	case 1:
		for i := range group {
			group[i] = packed[i/8] >> (i % 8) & 1
		}
	case 2:
		for i, b := range packed {
			group[4*i], group[4*i+1], group[4*i+2], group[4*i+3] = b>>6, b>>4&3, b>>2&3, b&3
		}
	case 4:
		for i, b := range packed {
			group[2*i], group[2*i+1] = b>>4, b&15
		}
	}
	sentinel, used := byte(1<<width-1), 0
	for i := range group {
		if group[i] == sentinel {
			if used == len(d.data) {
				return false
			}
			group[i] = d.data[used]
			used++
		}
	}
	d.data = d.data[used:]
	return true
}

// accumulate turns the four planes into one channel of n elements.
func (d *attributeDecoder) accumulate(out []byte, n, channel int) {
	value, mode, p := d.previous[channel], d.modes[channel], &d.planes
	for i := range p[0][:n] {
		delta := uint32(p[0][i]) | uint32(p[1][i])<<8 | uint32(p[2][i])<<16 | uint32(p[3][i])<<24
		switch mode {
		case channelBytes:
			value = addZigzagLanes(value, delta, 0x01010101, 8)
		case channelShorts:
			value = addZigzagLanes(value, delta, 0x00010001, 16)
		default:
			value ^= bits.RotateLeft32(delta, -int(mode>>4))
		}
		binary.LittleEndian.PutUint32(out[i*d.stride:], value)
	}
	d.previous[channel] = value
}

// addZigzagLanes adds zigzag deltas to all lanes of a word at once, with no carry between lanes.
// Low has the lowest bit of each lane set.
func addZigzagLanes(value, delta, low uint32, width uint) uint32 {
	high := low << (width - 1)
	delta = delta>>1&^high ^ delta&low*(1<<width-1)
	return (value&^high + delta&^high) ^ (value^delta)&high
}
