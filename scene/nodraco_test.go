//go:build !draco || !cgo

package scene_test

const hasDraco = false
