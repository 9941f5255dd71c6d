//go:build unix

package bench

import (
	"syscall"
	"time"
)

// processTime is the CPU time that all of the process's threads have used, the driver's among them.
func processTime() (time.Duration, error) {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), err
}
