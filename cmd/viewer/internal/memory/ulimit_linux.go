package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressSpaceLeft returns how many more bytes the process may map under ulimit -v and ulimit -d.
func addressSpaceLeft() (left int64, limited bool) {
	var allPages, dataPages, other int64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &allPages, &other, &other, &other, &other, &dataPages) // at worst they stay 0
	}
	left = math.MaxInt64
	for resource, pages := range map[int]int64{syscall.RLIMIT_AS: allPages, syscall.RLIMIT_DATA: dataPages} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && limit.Cur < math.MaxInt64 {
			left, limited = min(left, int64(limit.Cur)-pages*int64(os.Getpagesize())), true
		}
	}
	return left, limited
}
