package desktop

// GLFW opens the Vulkan loader by its bare name, and macOS looks neither where Homebrew puts it nor
// where the Vulkan SDK does, unless the program lists those folders.

// #cgo LDFLAGS: -Wl,-rpath,/opt/homebrew/lib -Wl,-rpath,/usr/local/lib
import "C"
