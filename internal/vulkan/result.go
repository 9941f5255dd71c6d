package vulkan

import (
	"errors"
	"fmt"
)

// The kinds of failure that a program can act on. A [Result] matches its kind in [errors.Is].
var (
	ErrNoDriver    = errors.New("no usable Vulkan driver")
	ErrDeviceLost  = errors.New("the Vulkan device was lost")
	ErrOutOfMemory = errors.New("out of memory")
)

// Result is a VkResult. Negative results are errors.
type Result int32

// The results that callers tell apart.
const (
	Success                  Result = 0
	Incomplete               Result = 5
	Suboptimal               Result = 1000001003
	ErrorNoHostMemory        Result = -1
	ErrorNoDeviceMemory      Result = -2
	ErrorInitialization      Result = -3
	ErrorLostDevice          Result = -4
	ErrorMapFailed           Result = -5
	ErrorLayerNotPresent     Result = -6
	ErrorExtensionNotPresent Result = -7
	ErrorIncompatible        Result = -9
	ErrorObjectLimit         Result = -10
	ErrorFormatNotSupported  Result = -11
	ErrorOutOfDate           Result = -1000001004
	ErrorNoPoolMemory        Result = -1000069000
)

func (r Result) Error() string {
	name, known := map[Result]string{
		ErrorNoHostMemory:        "OUT_OF_HOST_MEMORY",
		ErrorNoDeviceMemory:      "OUT_OF_DEVICE_MEMORY",
		ErrorInitialization:      "INITIALIZATION_FAILED",
		ErrorLostDevice:          "DEVICE_LOST",
		ErrorMapFailed:           "MEMORY_MAP_FAILED",
		ErrorLayerNotPresent:     "LAYER_NOT_PRESENT",
		ErrorExtensionNotPresent: "EXTENSION_NOT_PRESENT",
		-8:                       "FEATURE_NOT_PRESENT",
		ErrorIncompatible:        "INCOMPATIBLE_DRIVER",
		ErrorObjectLimit:         "TOO_MANY_OBJECTS",
		ErrorFormatNotSupported:  "FORMAT_NOT_SUPPORTED",
		-12:                      "FRAGMENTED_POOL",
		-13:                      "UNKNOWN",
		-1000000000:              "SURFACE_LOST_KHR",
		-1000000001:              "NATIVE_WINDOW_IN_USE_KHR",
		ErrorOutOfDate:           "OUT_OF_DATE_KHR",
		-1000011001:              "VALIDATION_FAILED_EXT",
		-1000012000:              "INVALID_SHADER_NV",
		ErrorNoPoolMemory:        "OUT_OF_POOL_MEMORY",
		-1000161000:              "FRAGMENTATION",
	}[r]
	if !known {
		return fmt.Sprintf("VkResult %d", int32(r))
	}
	return "VK_ERROR_" + name
}

// Unwrap returns the result's kind, if it has one.
func (r Result) Unwrap() error {
	switch r {
	case ErrorLostDevice:
		return ErrDeviceLost
	case ErrorNoHostMemory, ErrorNoDeviceMemory, ErrorNoPoolMemory, ErrorMapFailed, ErrorObjectLimit:
		return ErrOutOfMemory
	}
	return nil
}
