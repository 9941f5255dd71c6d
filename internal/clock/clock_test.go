package clock

import (
	"testing"
	"time"
)

func TestItMovesInSmallSteps(t *testing.T) {
	smallest := time.Hour
	for range 100 {
		began, step := Now(), time.Duration(0)
		for step == 0 {
			step = Since(began)
		}
		smallest = min(smallest, step)
	}
	if smallest < 0 || smallest > 100*time.Microsecond {
		t.Errorf("its smallest step is %v", smallest)
	}
}

func TestItKeepsTime(t *testing.T) {
	const nap, systemTick = 50 * time.Millisecond, 16 * time.Millisecond
	outer, began := time.Now(), Now()
	time.Sleep(nap)
	if got, most := Since(began), time.Since(outer); got < nap-systemTick || got > most+systemTick {
		t.Errorf("a sleep of %v took %v, within %v", nap, got, most)
	}
}

func TestReadingAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { Since(Now()) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
