package graph

import (
	"math/bits"
	"slices"
)

// A pool hands out runs of items from one array, so that a character has memory only for what it
// plays, and stepping allocates only when the pool is fuller than it has ever been.
type pool[T any] struct {
	items []T
	free  [][]int32 // by sizeClass, the runs that were given back
}

// A block is a run of a pool's items. The zero value is empty, and needs no giving back.
type block struct{ first, count int32 }

// sizeClass is the power of two that a run is rounded up to.
func sizeClass(count int32) int { return bits.Len32(uint32(count - 1)) }

func (p *pool[T]) at(b block) []T { return p.items[b.first:][:b.count] }

// take returns a block whose items may hold anything.
func (p *pool[T]) take(count int32) block {
	if count == 0 {
		return block{}
	}
	class := sizeClass(count)
	if class < len(p.free) && len(p.free[class]) > 0 {
		last := len(p.free[class]) - 1
		b := block{p.free[class][last], count}
		p.free[class] = p.free[class][:last]
		return b
	}
	b := block{int32(len(p.items)), count}
	p.items = extend(p.items, 1<<class)
	return b
}

func (p *pool[T]) give(b block) {
	if b.count == 0 {
		return
	}
	class := sizeClass(b.count)
	for len(p.free) <= class {
		p.free = append(p.free, nil)
	}
	p.free[class] = append(p.free[class], b.first)
}

// grow returns a block with the same items and one more.
func (p *pool[T]) grow(b block) block {
	if b.count > 0 && sizeClass(b.count+1) == sizeClass(b.count) {
		return block{b.first, b.count + 1}
	}
	larger := p.take(b.count + 1)
	copy(p.at(larger), p.at(b))
	p.give(b)
	return larger
}

// extend adds n elements. It doubles the capacity, where append would copy a large crowd many times.
func extend[T any](list []T, n int) []T {
	if len(list)+n > cap(list) {
		list = slices.Grow(list, max(n, len(list)))
	}
	return list[:len(list)+n]
}

// zeroes returns n zeroes, in the memory of list if they fit.
func zeroes(list []float64, n int) []float64 {
	list = extend(list[:0], n)
	clear(list)
	return list
}
