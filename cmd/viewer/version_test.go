package main

import (
	"regexp"
	"testing"
)

func TestVersionNeedsNoOtherArgument(t *testing.T) {
	want := regexp.MustCompile(`^Throng viewer (\(devel\)|v\d\S+), go.+\n$`)
	for _, args := range [][]string{{"--version"}, {"render", "--version"}} {
		if got := succeed(t, args...); !want.MatchString(got.stdout) || got.stderr != "" {
			t.Errorf("viewer %q gives %+v", args, got)
		}
	}
}
