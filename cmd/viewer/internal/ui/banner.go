//go:build !headless

package ui

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A problemBanner shows the last problem over the 3D view until it is dismissed.
type problemBanner struct {
	*workspace
	landmarks *landmarks
}

func (b *problemBanner) draw(view image.Rectangle) {
	width := max(min(float32(view.Dx())-em(1), em(44)), em(12))
	imgui.SetNextWindowPosV(vec(float32(view.Min.X+view.Max.X)/2, float32(view.Min.Y)+em(0.5)), imgui.CondAlways, vec(0.5, 0))
	imgui.SetNextWindowSize(vec(width, 0))
	imgui.PushStyleColorVec4(imgui.ColWindowBg, shade(0x6e2522, 0.97))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, em(0.3))
	if imgui.BeginV("Problem", nil, fixedFlags&^imgui.WindowFlagsNoBringToFrontOnFocus|unscrolledFlags) {
		imgui.AlignTextToFramePadding()
		imgui.PushTextWrapPosV(width - em(5.5))
		text(b.problem)
		imgui.PopTextWrapPos()
		imgui.SameLineV(width-em(5), 0)
		if imgui.ButtonV("Dismiss", vec(em(4.5), 0)) {
			b.problem = ""
		}
		b.landmarks.nameItem("Dismiss")
	}
	imgui.End()
	imgui.PopStyleVar()
	imgui.PopStyleColor()
}
