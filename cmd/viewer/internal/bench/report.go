package bench

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
)

// A Report holds a run's settings and, over its measured frames, the median of each figure.
type Report struct {
	Device   string  `json:"device"`
	Driver   string  `json:"driver"`
	Software bool    `json:"software"`
	Frames   int     `json:"frames"`
	Threads  int     `json:"threads"`
	LODError float32 `json:"lodError"`

	// Counts for the last frame.
	Characters     int `json:"characters"`
	Visible        int `json:"visible"`
	ComputeSkinned int `json:"computeSkinned"`
	Triangles      int `json:"triangles"`
	DrawCalls      int `json:"drawCalls"`
	DeviceBytes    int `json:"deviceBytes"`

	HostNsPerCharacter      float64 `json:"hostNsPerCharacter"`
	RecordMs                float64 `json:"recordMs"`
	UploadBytesPerCharacter float64 `json:"uploadBytesPerCharacter"`
	AllocsPerFrame          float64 `json:"allocsPerFrame"`
	GPUMs                   struct {
		Cull float64 `json:"cull"`
		Pose float64 `json:"pose"`
		Skin float64 `json:"skin"`
		Draw float64 `json:"draw"`
	} `json:"gpuMs"`
	WallMsPerFrame float64 `json:"wallMsPerFrame"`
	CPUMsPerFrame  float64 `json:"cpuMsPerFrame"`
}

// WriteTable prints the report for people.
func (r *Report) WriteTable(w io.Writer) error {
	kind, detail := "", "full detail"
	if r.Software {
		kind = ", a software driver"
	}
	if r.LODError > 0 {
		detail = fmt.Sprintf("detail levels within %g px", r.LODError)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s; %s%s\n", r.Device, r.Driver, kind)
	fmt.Fprintf(table, "%dx%d, %s, graph threads: %d; medians of %d frames\n\n", width, height, detail, r.Threads, r.Frames)
	for _, row := range []struct {
		name     string
		value    float64
		decimals int
		unit     string
	}{
		{"Characters", float64(r.Characters), 0, ""},
		{"  visible", float64(r.Visible), 0, ""},
		{"  skinned in compute", float64(r.ComputeSkinned), 0, ""},
		{"Triangles", float64(r.Triangles), 0, ""},
		{"Draw calls", float64(r.DrawCalls), 0, ""},
		{"Host", r.HostNsPerCharacter, 1, " ns a character"},
		{"Upload", r.UploadBytesPerCharacter, 1, " bytes a character"},
		{"Recording", r.RecordMs, 3, " ms"},
		{"Go allocations", r.AllocsPerFrame, 0, " a frame"},
		{"Device memory", float64(r.DeviceBytes) / (1 << 20), 1, " MiB"},
		{"GPU cull", r.GPUMs.Cull, 3, " ms"},
		{"GPU pose", r.GPUMs.Pose, 3, " ms"},
		{"GPU skin", r.GPUMs.Skin, 3, " ms"},
		{"GPU draw", r.GPUMs.Draw, 3, " ms"},
		{"Frame, wall clock", r.WallMsPerFrame, 3, " ms"},
		{"Frame, process CPU", r.CPUMsPerFrame, 3, " ms"},
	} {
		fmt.Fprintf(table, "%s\t%10.*f%s\n", row.name, row.decimals, row.value, row.unit)
	}
	return table.Flush()
}

func median[T any](items []T, value func(T) float64) float64 {
	values := make([]float64, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
