// Package testenv finds what tests need from the machine.
package testenv

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Missing skips a test that lacks something, except in CI, where nothing may be lacking.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// Root returns the folder that holds go.mod.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Shared returns a path in the optional folder of reference models and cases beside the checkout.
// Without that folder the test skips; in Throng's own CI, which sets THRONG_NEED_SHARED, it fails.
func Shared(t testing.TB, elem ...string) string {
	t.Helper()
	folder := filepath.Join(Root(), "..", "shared")
	if _, err := os.Stat(filepath.Join(folder, "conformance")); err != nil {
		if os.Getenv("THRONG_NEED_SHARED") != "" {
			t.Fatalf("no reference folder: %v", err)
		}
		t.Skipf("no reference folder: %v", err)
	}
	return filepath.Join(append([]string{folder}, elem...)...)
}
