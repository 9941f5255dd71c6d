//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/render"
)

// shellTimes averages times over half a second, so that they can be read.
type shellTimes struct {
	sum, mean shellFrameTimes
	frames    int
	stats     render.Stats
}

// shellFrameTimes are those of the whole frame, four parts on the CPU and five on the GPU.
type shellFrameTimes [10]time.Duration

func (t *shellTimes) add(frame, step, panels time.Duration, s render.Stats) {
	for i, part := range (shellFrameTimes{frame, step, s.Pack, s.Record, panels, s.Cull, s.Pose, s.Skin, s.Shadow, s.Draw}) {
		t.sum[i] += part
	}
	if t.frames++; t.sum[0] < time.Second/2 {
		return
	}
	for i, sum := range t.sum {
		t.mean[i] = sum / time.Duration(t.frames)
	}
	t.sum, t.frames, t.stats = shellFrameTimes{}, 0, s
}

func shellMillis(parts ...time.Duration) string {
	var sum time.Duration
	for _, part := range parts {
		sum += part
	}
	return fmt.Sprintf("%.2f ms", 1000*sum.Seconds())
}

func (a *app) shellPerformance() {
	t := &a.shell.times
	figure := func(name, value string) {
		note(faintColour, name)
		imgui.SameLine()
		imgui.SetCursorPosX(imgui.CursorPosX() + imgui.ContentRegionAvail().X - imgui.CalcTextSize(value).X)
		text(value)
	}
	figure("Frame", shellMillis(t.mean[0]))
	for i, name := range []string{"Step graphs", "Pack samples", "Record", "Panels", "Cull", "Pose", "Skin", "Shadows", "Draw"} {
		if i == 0 || i == 4 {
			imgui.SeparatorText([]string{"CPU", "GPU"}[i/4])
		}
		figure(name, shellMillis(t.mean[i+1]))
	}
	imgui.SeparatorText("Drawn")
	figure("Characters in view", fmt.Sprintf("%d of %d", t.stats.Visible, t.stats.Characters))
	figure("Triangles", fmt.Sprint(t.stats.Triangles))
	figure("Draw calls", fmt.Sprint(t.stats.DrawCalls))
	figure("Uploaded a frame", fmt.Sprintf("%.1f KiB", float64(t.stats.UploadBytes)/1024))
	figure("GPU memory", fmt.Sprintf("%.1f MiB", float64(t.stats.DeviceBytes)/(1<<20)))
}

func (a *app) shellStatusBar(from, to imgui.Vec2) {
	imgui.PushStyleColorVec4(imgui.ColWindowBg, shade(canvasColour, 1))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, vec(em(0.6), em(0.3)))
	defer imgui.PopStyleVar()
	defer imgui.PopStyleColor()
	mean := a.shell.times.mean
	figures := fmt.Sprintf("%.0f fps   ·   frame %s   ·   CPU %s   ·   GPU %s",
		1/max(mean[0].Seconds(), 1e-4), shellMillis(mean[0]), shellMillis(mean[1:5]...), shellMillis(mean[5:]...))
	if mean[0] == 0 {
		figures = ""
	}
	split := max(to.X-imgui.CalcTextSize(figures).X-em(1.2), to.X/2)
	panel("Status", from, vec(split, to.Y), shellUnscrolled, func() {
		if warnings := a.studio.ModelWarnings(); len(warnings) > 0 {
			note(activeColour, fmt.Sprintf("Model warnings: %d", len(warnings)))
			if imgui.BeginItemTooltip() {
				for _, warning := range warnings[:min(len(warnings), 20)] {
					text(warning)
				}
				imgui.EndTooltip()
			}
			imgui.SameLineV(0, em(1))
		}
		text(cmp.Or(a.shell.notice, "Drop a model, clips or a graph on the window. F1 lists the keys."))
	})
	panel("Figures", vec(split, from.Y), to, shellUnscrolled, func() {
		imgui.PushStyleColorVec4(imgui.ColText, shade(faintColour, 1))
		text(figures)
		imgui.PopStyleColor()
	})
}

// shellBanner shows the last problem over the 3D view until it is dismissed.
func (a *app) shellBanner() {
	if a.problem == "" {
		a.shellRestingNote()
		return
	}
	width := max(min(float32(a.view.Dx())-em(1), em(44)), em(12))
	imgui.SetNextWindowPosV(vec(float32(a.view.Min.X+a.view.Max.X)/2, float32(a.view.Min.Y)+em(0.5)), imgui.CondAlways, vec(0.5, 0))
	imgui.SetNextWindowSize(vec(width, 0))
	imgui.PushStyleColorVec4(imgui.ColWindowBg, shade(0x6e2522, 0.97))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, em(0.3))
	if imgui.BeginV("Problem", nil, shellFixed&^imgui.WindowFlagsNoBringToFrontOnFocus|shellUnscrolled) {
		imgui.AlignTextToFramePadding()
		imgui.PushTextWrapPosV(width - em(5.5))
		text(a.problem)
		imgui.PopTextWrapPos()
		imgui.SameLineV(width-em(5), 0)
		if imgui.ButtonV("Dismiss", vec(em(4.5), 0)) {
			a.problem = ""
		}
		a.landmark("Dismiss")
	}
	imgui.End()
	imgui.PopStyleVar()
	imgui.PopStyleColor()
}

func (a *app) shellRestingNote() {
	if !a.studio.Resting() || a.view.Empty() {
		return
	}
	const why = "The graph will play once its faults are mended."
	at, margin := vec(float32(a.view.Min.X)+em(1), float32(a.view.Min.Y)+em(0.8)), vec(em(0.5), em(0.3))
	a.shell.view.draw.AddRectFilledV(at.Sub(margin), at.Add(imgui.CalcTextSize(why)).Add(margin), ink(canvasColour, 0.85), em(0.3), 0)
	a.shell.view.draw.AddTextVec2(at, ink(textColour, 1), why)
}
