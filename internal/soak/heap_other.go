//go:build !linux

package soak

// CHeap returns 0, as only glibc says how much malloc has handed out.
func CHeap() int { return 0 }

// LeakAByte does nothing, as [CHeap] would not see it.
func LeakAByte() {}
