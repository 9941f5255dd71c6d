//go:build !headless

package ui

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/render"
)

// A performancePanel shows what a frame costs. It averages times over half a second, so that they can be read.
type performancePanel struct {
	sum, mean frameTimes
	frames    int
	stats     render.Stats
}

// frameTimes hold the time of the whole frame, then of its four parts on the CPU, then of its six on the GPU.
type frameTimes [11]time.Duration

func (p *performancePanel) add(frame, step, panels time.Duration, s render.Stats) {
	for i, part := range (frameTimes{frame, step, s.Pack, s.Record, panels, s.Upload, s.Cull, s.Pose, s.Skin, s.Shadow, s.Draw}) {
		p.sum[i] += part
	}
	if p.frames++; p.sum[0] < time.Second/2 {
		return
	}
	for i, sum := range p.sum {
		p.mean[i] = sum / time.Duration(p.frames)
	}
	p.sum, p.frames, p.stats = frameTimes{}, 0, s
}

func milliseconds(parts ...time.Duration) string {
	var sum time.Duration
	for _, part := range parts {
		sum += part
	}
	return fmt.Sprintf("%.2f ms", 1000*sum.Seconds())
}

func (p *performancePanel) draw() {
	figure := func(name, value string) {
		note(faintColour, name)
		imgui.SameLine()
		imgui.SetCursorPosX(imgui.CursorPosX() + imgui.ContentRegionAvail().X - imgui.CalcTextSize(value).X)
		text(value)
	}
	figure("Frame", milliseconds(p.mean[0]))
	for i, name := range []string{"Step graphs", "Pack samples", "Record", "Panels", "Upload", "Cull", "Pose", "Skin", "Shadows", "Draw"} {
		if i == 0 || i == 4 {
			imgui.SeparatorText([]string{"CPU", "GPU"}[min(i, 1)])
		}
		figure(name, milliseconds(p.mean[i+1]))
	}
	imgui.SeparatorText("Drawn")
	figure("Characters in view", fmt.Sprintf("%d of %d", p.stats.Visible, p.stats.Characters))
	figure("Triangles", fmt.Sprint(p.stats.Triangles))
	figure("Draw calls", fmt.Sprint(p.stats.DrawCalls))
	figure("Uploaded a frame", fmt.Sprintf("%.1f KiB", float64(p.stats.UploadBytes)/1024))
	figure("GPU memory", fmt.Sprintf("%.1f MiB", float64(p.stats.DeviceBytes)/(1<<20)))
}
