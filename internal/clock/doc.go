// Package clock times spans as short as a part of a frame. On Windows, [time.Now] moves only with the
// system's tick, every 0.5 to 16 ms, so the performance counter is read there instead.
package clock
