package desktop

import (
	"fmt"
	"unsafe"

	"github.com/throng/throng/vk"
)

// Surface makes a Vulkan surface for the window, which the caller owns.
func (w Window) Surface(instance vk.Instance) (vk.Surface, error) {
	// The binding wants the instance typed as a pointer, and returns the address of the surface.
	// That is on Go's heap with nothing to keep it alive, so it is read at once.
	address, err := w.GLFW.CreateWindowSurface(*(**byte)(unsafe.Pointer(&instance)), nil)
	if err != nil {
		return 0, fmt.Errorf("cannot draw to the window: %w", err)
	}
	return **(**vk.Surface)(unsafe.Pointer(&address)), nil
}
