//go:build headless

package main

import (
	"strings"
	"testing"
)

func TestHeadlessSaysHowToGetAWindow(t *testing.T) {
	if got := viewer(); got.status != exitFailure || !strings.Contains(got.stderr, "make build") {
		t.Errorf("the default command gives %+v", got)
	}
}
