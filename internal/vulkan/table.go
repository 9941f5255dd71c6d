// Package vulkan is a thin binding to the Vulkan calls that internal/gpu makes. It opens the loader
// at run time and needs no Vulkan header to build.
//
// Structs have the layout of their C namesakes. Handles are integers, so that the garbage collector
// never mistakes one for a pointer. Every struct handed to a command goes through an [Arena], which
// also fills in its sType.
package vulkan

//go:generate go run ../../tools/vulkan ../gpu

/*
#cgo linux LDFLAGS: -ldl
#include <stdint.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
static void *open_loader(const char *name) {
	HMODULE library = LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
	return library ? (void *)GetProcAddress(library, "vkGetInstanceProcAddr") : NULL;
}
#else
#include <dlfcn.h>
static void *open_loader(const char *name) {
	void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
	return library ? dlsym(library, "vkGetInstanceProcAddr") : NULL;
}
#endif

static void *find_command(void *f, uintptr_t owner, const char *name) {
	return ((void *(*)(uintptr_t, const char *))f)(owner, name);
}
*/
import "C"

import (
	"cmp"
	"fmt"
	"runtime"
	"unsafe"
)

// Go and C agree on struct layout and calling convention only on 64-bit systems; elsewhere this overflows.
const _ = unsafe.Sizeof(uintptr(0)) - 8

// Table holds the commands of the loader, of one instance or of one device.
type Table struct {
	entryPoints
	getInstanceProcAddr unsafe.Pointer
	instance            uintptr

	// Fault, when set, is asked before each call that can fail. An error is returned in place of
	// making the call, and another answer in place of its Success. Derived tables inherit it.
	Fault func(command string) Result
}

// Load opens the system's Vulkan loader, which then stays in the process, and returns the commands
// that need no instance.
func Load() (*Table, error) {
	switch runtime.GOOS {
	case "windows":
		return load("install your graphics card's driver", "vulkan-1.dll")
	case "darwin":
		return load("install the Vulkan SDK, or run: brew install molten-vk vulkan-loader",
			"libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib", "/usr/local/lib/libvulkan.1.dylib", "libMoltenVK.dylib")
	}
	return load("on Debian or Ubuntu, run: sudo apt install libvulkan1 mesa-vulkan-drivers", "libvulkan.so.1", "libvulkan.so")
}

func load(remedy string, libraries ...string) (*Table, error) {
	for _, library := range libraries {
		name := C.CString(library)
		entry := C.open_loader(name)
		C.free(unsafe.Pointer(name))
		if entry != nil {
			return From(entry), nil
		}
	}
	return nil, fmt.Errorf("%w: cannot open the loader %s; %s", ErrNoDriver, libraries[0], remedy)
}

// From is [Load] for somebody else's vkGetInstanceProcAddr.
func From(getInstanceProcAddr unsafe.Pointer) *Table {
	return (&Table{getInstanceProcAddr: getInstanceProcAddr}).ForInstance(0)
}

// EntryPoint returns the vkGetInstanceProcAddr that the table came from.
func (t *Table) EntryPoint() unsafe.Pointer { return t.getInstanceProcAddr }

// ForInstance returns the commands of an instance.
func (t Table) ForInstance(instance uintptr) *Table {
	t.instance = instance
	t.findInstanceCommands(finder(t.getInstanceProcAddr, instance))
	return &t
}

// ForDevice adds to an instance's commands those of one device, which bypass the loader's dispatch.
func (t Table) ForDevice(device uintptr) *Table {
	getDeviceProcAddr := finder(t.getInstanceProcAddr, t.instance)("vkGetDeviceProcAddr")
	t.findDeviceCommands(finder(getDeviceProcAddr, device))
	return &t
}

func finder(getProcAddr unsafe.Pointer, owner uintptr) func(string) unsafe.Pointer {
	return func(command string) unsafe.Pointer {
		name := C.CString(command)
		defer C.free(unsafe.Pointer(name))
		return C.find_command(getProcAddr, C.uintptr_t(owner), name)
	}
}

// call is the one place that every command which can fail passes through.
func (t *Table) call(command string, entry unsafe.Pointer, invoke func() Result) (Result, error) {
	result := Success
	if entry == nil {
		result = ErrorExtensionNotPresent
	} else if t.Fault != nil {
		result = t.Fault(command)
	}
	if result >= 0 {
		result = cmp.Or(invoke(), result)
	}
	if result < 0 {
		return result, fmt.Errorf("%s: %w", command, result)
	}
	return result, nil
}
