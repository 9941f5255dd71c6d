//go:build !headless

package ui

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
)

const shellFixed = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove |
	imgui.WindowFlagsNoBringToFrontOnFocus | imgui.WindowFlagsNoFocusOnAppearing

const shellUnscrolled = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse

// shellLayout is where the splitters are.
type shellLayout struct {
	left, right                  float32 // widths, in heights of the font
	leftTop, middleTop, rightTop float32 // shares of the height
	editor, sides, overEditor    bool
}

func shellFirstLayout(editor bool) shellLayout {
	return shellLayout{left: 16, right: 20, leftTop: 0.5, middleTop: 0.53, rightTop: 0.4, editor: editor, sides: true}
}

// layOut draws every panel.
func (a *app) layOut() {
	l, size := &a.shell.layout, imgui.CurrentIO().DisplaySize()
	a.shellMenuBar()
	top, bottom := imgui.FrameHeight()+em(0.4), size.Y-em(1.6)
	height, gap := max(bottom-top, 1), float32(int(em(0.3)))
	left, right := float32(0), size.X
	if l.sides {
		left, right = min(em(l.left), size.X*0.3), size.X-min(em(l.right), size.X*0.36)
		a.shellLeft(vec(0, top), vec(left, bottom), gap)
		a.shellRight(vec(right, top), vec(size.X, bottom), gap)
		if to, moved := shellSplitter("Left edge", vec(left, top), vec(left+gap, bottom)); moved {
			l.left = max(to.X/em(1), 10)
		}
		if to, moved := shellSplitter("Right edge", vec(right-gap, top), vec(right, bottom)); moved {
			l.right = max((size.X-to.X)/em(1), 14)
		}
		left, right = left+gap, right-gap
	}
	floor := bottom
	if l.overEditor = false; l.editor {
		floor = top + height*l.middleTop
		shellRows("Editor edge", &l.middleTop, vec(left, top), vec(right, bottom), gap)
		panel("Editor", vec(left, floor+gap), vec(right, bottom), shellUnscrolled, func() {
			l.overEditor = imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows)
			a.editorPanel()
		})
	}
	strip := max(floor-em(4.5), top)
	panel("Timeline", vec(left, strip), vec(right, floor), shellUnscrolled, a.timelinePanel)
	a.view = image.Rectangle{image.Pt(int(left), int(top)), image.Pt(int(right), int(strip))}
	shellBare("View", vec(left, top), vec(right, strip), a.shellViewport)
	a.shellStatusBar(vec(0, bottom), size)
	a.shellBanner()
	a.shellShortcuts()
	a.shellDialogs()
}

func (a *app) shellLeft(from, to imgui.Vec2, gap float32) {
	split := shellRows("Left rows", &a.shell.layout.leftTop, from, to, gap)
	shellTabs("Assets", from, vec(to.X, split), shellTab{"Clips", a.clipsPanel}, shellTab{"Morphs", a.morphsPanel})
	shellTabs("Inputs", vec(from.X, split+gap), to, shellTab{"Parameters", a.parametersPanel})
}

func (a *app) shellRight(from, to imgui.Vec2, gap float32) {
	if l := &a.shell.layout; l.editor {
		split := shellRows("Right rows", &l.rightTop, from, to, gap)
		shellTabs("Details", vec(from.X, split+gap), to, shellTab{"Inspector", a.inspectorPanel})
		to.Y = split
	}
	shellTabs("Live", from, to, shellTab{"Blend", a.blendPanel}, shellTab{"Performance", a.shellPerformance})
}

// shellRows splits a box in two at a share of its height, and returns where.
func shellRows(name string, share *float32, from, to imgui.Vec2, gap float32) float32 {
	height := max(to.Y-from.Y, 1)
	split := from.Y + height**share
	if at, moved := shellSplitter(name, vec(from.X, split), vec(to.X, split+gap)); moved {
		*share = min(max((at.Y-from.Y)/height, 0.12), 0.88)
	}
	return split
}

// shellSplitter draws a bar, and returns where it is being dragged to.
func shellSplitter(name string, from, to imgui.Vec2) (at imgui.Vec2, moved bool) {
	shellBare(name, from, to, func() {
		colour, cursor := uint32(canvasColour), imgui.MouseCursorResizeNS
		if to.X-from.X < to.Y-from.Y {
			cursor = imgui.MouseCursorResizeEW
		}
		imgui.InvisibleButton("bar", shellRoom())
		if moved = imgui.IsItemActive() && imgui.IsMouseDraggingV(imgui.MouseButtonLeft, 1); imgui.IsItemActive() || imgui.IsItemHovered() {
			colour = accentColour
			imgui.SetMouseCursor(cursor)
		}
		imgui.WindowDrawList().AddRectFilled(imgui.ItemRectMin(), imgui.ItemRectMax(), ink(colour, 1))
	})
	return imgui.MousePos(), moved
}

func shellRoom() imgui.Vec2 {
	room := imgui.ContentRegionAvail()
	return vec(max(room.X, 1), max(room.Y, 1))
}

type shellTab struct {
	name    string
	content func()
}

// shellTabs is a panel whose content scrolls under its tabs.
func shellTabs(name string, from, to imgui.Vec2, tabs ...shellTab) {
	panel(name, from, to, shellUnscrolled, func() {
		if !imgui.BeginTabBar("tabs") {
			return
		}
		for _, tab := range tabs {
			if imgui.BeginTabItem(tab.name) {
				if imgui.BeginChildStr("content") {
					tab.content()
				}
				imgui.EndChild()
				imgui.EndTabItem()
			}
		}
		imgui.EndTabBar()
	})
}

// shellBare is a panel with no background or padding.
func shellBare(name string, from, to imgui.Vec2, content func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, vec(0, 0))
	panel(name, from, to, shellUnscrolled|imgui.WindowFlagsNoBackground, content)
	imgui.PopStyleVar()
}

func panel(name string, from, to imgui.Vec2, flags imgui.WindowFlags, content func()) {
	// Whole pixels leave no seam between neighbours.
	from, to = vec(float32(int(from.X)), float32(int(from.Y))), vec(float32(int(to.X)), float32(int(to.Y)))
	imgui.SetNextWindowPos(from)
	imgui.SetNextWindowSize(vec(max(to.X-from.X, 1), max(to.Y-from.Y, 1)))
	if imgui.BeginV(name, nil, shellFixed|flags) {
		content()
	}
	imgui.End()
}
