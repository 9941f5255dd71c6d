// Package render draws a [scene.Scene]: its crowds posed and skinned by compute shaders, lit,
// shadowed and tone mapped.
//
// There are three ways to use it. An [Offscreen] hands back an image, and a [Window] presents to a
// swapchain; both own their command buffers and keep two frames in flight. A [Renderer] only
// records, into the command buffer and pass of a host that owns submission.
//
// Each is for one goroutine at a time, and several may share a device.
package render
