package vulkan

// #include <stdlib.h>
import "C"

import (
	"bytes"
	"unsafe"
)

// Arena is C memory for the arguments of commands. C may not follow a pointer from one piece of Go
// memory to another, and Go memory handed to C escapes to the heap; a copy in an arena has neither
// problem. The zero value is ready, and an arena is for one goroutine at a time.
type Arena struct {
	chunks [][]byte // the last is being filled
	used   int
}

func (a *Arena) alloc(size int) unsafe.Pointer {
	size = (size + 7) &^ 7
	if n := len(a.chunks); n == 0 || a.used+size > len(a.chunks[n-1]) {
		capacity := 2*size + 4096<<min(n, 10)
		a.chunks = append(a.chunks, unsafe.Slice((*byte)(C.malloc(C.size_t(capacity))), capacity))
		a.used = 0
	}
	memory := a.chunks[len(a.chunks)-1][a.used:][:size]
	a.used += size
	clear(memory) // Go's write barrier reads the pointers that it overwrites
	return unsafe.Pointer(unsafe.SliceData(memory))
}

// Reset forgets the contents and keeps the newest chunk for reuse.
func (a *Arena) Reset() {
	for len(a.chunks) > 1 {
		C.free(unsafe.Pointer(&a.chunks[0][0]))
		a.chunks = a.chunks[1:]
	}
	a.used = 0
}

// Free gives all memory back. The arena may be used again.
func (a *Arena) Free() {
	for _, chunk := range a.chunks {
		C.free(unsafe.Pointer(&chunk[0]))
	}
	*a = Arena{}
}

// Put copies values into the arena, sets the sType of each, and returns the first, or nil for none.
// Pointers in the values must already point into C memory.
func Put[T any](a *Arena, values ...T) *T {
	if len(values) == 0 {
		return nil
	}
	placed := unsafe.Slice((*T)(a.alloc(len(values)*int(unsafe.Sizeof(values[0])))), len(values))
	copy(placed, values)
	for i := range placed {
		s, ok := any(&placed[i]).(interface{ tag() })
		if !ok {
			break
		}
		s.tag()
	}
	return &placed[0]
}

// Raw is [Put] for a void pointer, such as pNext.
func Raw[T any](a *Arena, values ...T) unsafe.Pointer { return unsafe.Pointer(Put(a, values...)) }

// String copies s as a C string.
func (a *Arena) String(s string) *byte { return Put(a, append([]byte(s), 0)...) }

// Strings copies an array of C strings.
func (a *Arena) Strings(strings []string) **byte {
	pointers := make([]*byte, len(strings))
	for i, s := range strings {
		pointers[i] = a.String(s)
	}
	return Put(a, pointers...)
}

// Text reads a C string from a fixed array.
func Text(array []byte) string {
	text, _, _ := bytes.Cut(array, []byte{0})
	return string(text)
}

// List makes Vulkan's two calls for an array, one for its length and one for its items. The items
// must need no sType.
func List[T any](query func(count *uint32, items *T) (Result, error)) ([]T, error) {
	for {
		var count uint32
		if _, err := query(&count, nil); err != nil || count == 0 {
			return nil, err
		}
		items := make([]T, count)
		result, err := query(&count, &items[0])
		if err != nil {
			return nil, err
		}
		if result != Incomplete {
			return items[:count], nil
		}
	}
}
