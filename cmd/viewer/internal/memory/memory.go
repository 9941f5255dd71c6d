// Package memory tells whether large work will fit before it starts, since a Go program cannot recover
// from running out of memory.
package memory

import (
	"fmt"
	"math"
	"runtime"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Usage collects garbage, and returns how many bytes the heap holds and how many more there is room for.
// The room is bounded by the machine's memory, a container's limit and ulimit. What other programs
// use is not counted, so that the same work is always refused or always accepted.
func Usage() (held, room int64) {
	runtime.GC()
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	held, room = int64(heap.HeapAlloc), math.MaxInt64
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if limit, err := source(); err == nil && limit < math.MaxInt64 {
			room = min(room, int64(limit)-held)
		}
	}
	if unmapped, limited := addressSpaceLeft(); limited {
		room = min(room, unmapped+int64(heap.HeapIdle)) // idle heap is mapped already, and can be used again
	}
	return held, max(room, 0)
}

// Format writes a number of bytes for a message.
func Format(bytes int64) string {
	if bytes < 1<<30 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%.1f GiB", float64(bytes)/(1<<30))
}
