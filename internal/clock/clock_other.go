//go:build !windows

package clock

import "time"

// An Instant is a reading of the clock.
type Instant struct{ time time.Time }

// Now reads the clock.
func Now() Instant { return Instant{time.Now()} }

// Since returns the time that has passed since a reading.
func Since(then Instant) time.Duration { return time.Since(then.time) }
