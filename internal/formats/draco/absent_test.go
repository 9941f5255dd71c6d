//go:build !draco || !cgo

package draco

import (
	"strings"
	"testing"
)

func TestErrorNamesTheRemedies(t *testing.T) {
	_, err := Decode([]byte("DRACO"), 0, 1<<20)
	for _, want := range []string{"libdraco-dev", "-tags draco", "without Draco"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want mention of %q", err, want)
		}
	}
}
