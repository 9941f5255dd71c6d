package gltf

import (
	"fmt"
	"reflect"
)

// These limits are glTF's own. Those of all formats are in packages asset and reading.
const (
	freeParsed    = 64 << 20  // bytes that any JSON may take once it is parsed
	parsedPerByte = 8         // and this much more for each byte of it
	maxParsed     = 256 << 20 // some 400,000 channels
	leastParsed   = 32        // what even the smallest value counts as, which bounds the time too

	maxInstances = 1 << 16 // of one node

	maxPointerSteps = 16 // each can read through the whole of the JSON
)

func newBinder(textSize int) *binder {
	return &binder{allowed: min(freeParsed+parsedPerByte*textSize, maxParsed), keys: map[reflect.Type][]string{}}
}

// spend claims memory for count parsed values of the given size.
func (b *binder) spend(count int, size uintptr) error {
	if b.spent += count * max(int(size), leastParsed); b.spent > b.allowed {
		return fmt.Errorf("the JSON passes the limit of %d MiB once parsed: export fewer nodes or clips in one file", b.allowed>>20)
	}
	return nil
}
