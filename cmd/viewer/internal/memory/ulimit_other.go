//go:build !linux

package memory

// addressSpaceLeft reports no limit: macOS and Windows set none.
func addressSpaceLeft() (left int64, limited bool) { return 0, false }
