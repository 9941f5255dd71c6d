//go:build !headless

package ui

// #include <stdlib.h>
import "C"

import (
	"image"
	"time"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/throng/throng/cmd/viewer/internal/display"
	"github.com/throng/throng/cmd/viewer/internal/window"
)

// backend joins Dear ImGui to the window's input and to the display.
type backend struct {
	window  *window.Window
	io      *imgui.IO
	keys    keyboard
	held    window.Modifiers
	unseen  bool // a press is still in ImGui's queue
	overlay display.Overlay
	dropped []string      // files dropped on the window and not yet opened
	quiet   time.Duration // how long frames have been drawn since the last input
}

func newBackend(w *window.Window) *backend {
	imgui.CreateContext()
	b := &backend{window: w, io: imgui.CurrentIO(), keys: keyboard{
		"Enter": imgui.KeyEnter, "Escape": imgui.KeyEscape, "Tab": imgui.KeyTab, "Space": imgui.KeySpace,
		"Backspace": imgui.KeyBackspace, "Delete": imgui.KeyDelete, "Home": imgui.KeyHome, "End": imgui.KeyEnd,
		"Left": imgui.KeyLeftArrow, "Right": imgui.KeyRightArrow, "Up": imgui.KeyUpArrow, "Down": imgui.KeyDownArrow,
		"PageUp": imgui.KeyPageUp, "PageDown": imgui.KeyPageDown, "F1": imgui.KeyF1, "F2": imgui.KeyF2, "F12": imgui.KeyF12,
	}}
	for i := range rune(26) {
		b.keys[string('A'+i)] = imgui.KeyA + imgui.Key(i)
	}
	for i := range rune(10) {
		b.keys[string('0'+i)] = imgui.Key0 + imgui.Key(i)
	}
	b.io.SetIniFilename("")
	b.io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures | imgui.BackendFlagsRendererHasVtxOffset)
	// The atlas frees the font's bytes.
	b.io.Fonts().AddFontFromMemoryTTF(uintptr(C.CBytes(goregular.TTF)), int32(len(goregular.TTF)))
	imgui.CurrentPlatformIO().SetClipboardHandler(b)
	w.Listen(b)
	return b
}

func (b *backend) close() { imgui.DestroyContext() }

func (b *backend) GetClipboard() string     { return b.window.Clipboard() }
func (b *backend) SetClipboard(text string) { b.window.SetClipboard(text) }
func (b *backend) Move(x, y float32)        { b.io.AddMousePosEvent(x, y) }
func (b *backend) Wheel(x, y float32)       { b.io.AddMouseWheelEvent(x, y) }
func (b *backend) Text(r rune)              { b.io.AddInputCharacter(uint32(r)) }
func (b *backend) Focus(focused bool)       { b.io.AddFocusEvent(focused) }
func (b *backend) Refresh()                 { b.quiet = 0 }
func (b *backend) Drop(paths []string)      { b.dropped = append(b.dropped, paths...) }

func (b *backend) Button(button int, down bool, held window.Modifiers) {
	if b.hold(held, down); button < int(imgui.MouseButtonCOUNT) {
		b.io.AddMouseButtonEvent(int32(button), down)
	}
}

func (b *backend) Key(name string, down bool, held window.Modifiers) {
	key, known := b.keys[name]
	if b.hold(held, down && known); known {
		b.io.AddKeyEvent(key, down)
	}
}

// hold passes the modifiers on. After a press, it keeps them as they were until a frame has seen
// it, or a quick Ctrl+S within one slow frame would be lost.
func (b *backend) hold(held window.Modifiers, press bool) {
	if b.held = held; b.unseen && !press {
		return
	}
	b.unseen = press
	b.io.AddKeyEvent(imgui.ModCtrl, held.Control)
	b.io.AddKeyEvent(imgui.ModShift, held.Shift)
	b.io.AddKeyEvent(imgui.ModAlt, held.Alt)
	b.io.AddKeyEvent(imgui.ModSuper, held.Super)
}

func (b *backend) begin(size image.Point, elapsed time.Duration) {
	b.io.SetDisplaySize(vec(float32(size.X), float32(size.Y)))
	b.io.SetDeltaTime(max(float32(elapsed.Seconds()), 1e-4))
	imgui.NewFrame()
	if b.unseen && imgui.CurrentContext().InputEventsQueue().Size == 0 {
		b.unseen = false
		b.hold(b.held, false)
	}
	// One slow frame adds only a little, since ImGui needs several frames to finish reacting to input.
	if b.quiet += min(elapsed, settleTime/15); imgui.CurrentContext().InputEventsTrail().Size > 0 || imgui.IsKeyDown(imgui.KeyLeftArrow) || imgui.IsKeyDown(imgui.KeyRightArrow) {
		b.quiet = 0
	}
}

// end returns the frame's triangles, having given the display any new glyphs.
func (b *backend) end(d *display.Display) (*display.Overlay, error) {
	cursor := map[imgui.MouseCursor]window.Cursor{
		imgui.MouseCursorTextInput: window.Beam, imgui.MouseCursorHand: window.Hand,
		imgui.MouseCursorResizeEW: window.LeftRight, imgui.MouseCursorResizeNS: window.UpDown,
	}[imgui.CurrentMouseCursor()]
	imgui.Render()
	b.window.SetCursor(cursor)
	if atlas := b.io.Fonts().TexData(); atlas.Status() != imgui.TextureStatusOK {
		width, height, address := int(atlas.Width()), int(atlas.Height()), atlas.Pixels()
		if err := d.SetAtlas(width, height, unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), 4*width*height)); err != nil {
			return nil, err
		}
		atlas.SetTexID(1)
		atlas.SetStatus(imgui.TextureStatusOK)
	}
	o := &b.overlay
	o.Vertices, o.Indices, o.Batches = o.Vertices[:0], o.Indices[:0], o.Batches[:0]
	vertexSize, _, _, _ := imgui.VertexBufferLayout()
	for _, list := range imgui.CurrentDrawData().CommandLists() {
		for _, command := range list.Commands() {
			clip := command.ClipRect()
			o.Batches = append(o.Batches, display.Batch{
				Clip:       image.Rect(int(clip.X), int(clip.Y), int(clip.Z), int(clip.W)),
				FirstIndex: len(o.Indices)/2 + int(command.IdxOffset()), Count: int(command.ElemCount()),
				FirstVertex: len(o.Vertices)/vertexSize + int(command.VtxOffset()),
			})
		}
		o.Vertices, o.Indices = append(o.Vertices, bytesAt(list.GetVertexBuffer())...), append(o.Indices, bytesAt(list.GetIndexBuffer())...)
	}
	return o, nil
}

func bytesAt(address unsafe.Pointer, size int) []byte { return unsafe.Slice((*byte)(address), size) }
