package soak

/*
#include <malloc.h>
#include <stdlib.h>

static size_t heap_in_use(void) {
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
	struct mallinfo2 info = mallinfo2();
	return info.uordblks + info.hblkhd;
#else
	return 0;
#endif
}
*/
import "C"

// CHeap returns the bytes that malloc has handed out, or 0 where the C library does not say.
// It is here because a test file cannot use cgo.
func CHeap() int { return int(C.heap_in_use()) }

// LeakAByte is for showing that [CHeap] sees a leak.
func LeakAByte() { C.malloc(1) }
