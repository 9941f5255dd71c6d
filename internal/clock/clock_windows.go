package clock

import (
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel32  = syscall.NewLazyDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter")
	frequency = kernel32.NewProc("QueryPerformanceFrequency")
)

// An Instant is a reading of the clock.
type Instant struct{ ticks int64 }

// Now reads the clock.
func Now() Instant { return Instant{query(counter)} }

// Since returns the time that has passed since a reading.
func Since(then Instant) time.Duration {
	ticks := query(counter) - then.ticks
	return time.Duration(float64(ticks) / float64(query(frequency)) * float64(time.Second))
}

// query calls one of the two functions, neither of which can fail. The procedure's own Call would allocate.
func query(procedure *syscall.LazyProc) (value int64) {
	_, _, _ = syscall.SyscallN(procedure.Addr(), uintptr(unsafe.Pointer(&value)))
	return value
}
