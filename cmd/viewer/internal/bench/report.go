package bench

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/throng/throng/cmd/viewer/internal/printable"
)

// Settings say what was measured, and on what.
type Settings struct {
	Device    string  `json:"device"`
	Driver    string  `json:"driver"`
	Software  bool    `json:"software"`
	Model     string  `json:"model"`
	Plays     string  `json:"plays"`
	Frames    int     `json:"frames"`
	Threads   int     `json:"threads"`
	LODError  float32 `json:"lodError"`
	Culling   bool    `json:"culling"`
	CPUPosing bool    `json:"cpuPosing"`
	Heavy     bool    `json:"heavy"`
	Game      Game    `json:"workload,omitempty"`
	Gameplay  bool    `json:"gameplay,omitempty"` // the street's graph plays
	Looks     bool    `json:"looks,omitempty"`    // flags have changed how the characters look
	Mask      string  `json:"mask,omitempty"`     // the joint that the heavy workload's upper layer starts at
}

// Label tells a case from the others.
func (s *Settings) Label() string {
	label := "GPU posing"
	if s.CPUPosing {
		label = "CPU posing"
	}
	if s.Game != "" {
		label = string(s.Game)
	}
	if s.Heavy {
		label += ", heavy"
	}
	if !s.Culling {
		label += ", full detail"
	}
	return label
}

// Machine names the device and its driver.
func (s *Settings) Machine() string {
	text := printable.Line(s.Device + "; " + s.Driver)
	if s.Software {
		text += ", a software driver"
	}
	return text
}

// Describe gives the rest of the settings in a line.
func (s *Settings) Describe() string {
	plays, detail := s.Plays, "full detail"
	if s.Heavy || s.Gameplay {
		graph, mask := "the heavy graph", fmt.Sprintf("masked at %q", s.Mask)
		if s.Gameplay {
			graph = "a game's graph of three layers"
		}
		if s.Mask == "" {
			mask = "with no mask since no joint can be named"
		}
		plays += fmt.Sprintf(" in %s, %s", graph, mask)
	}
	if s.Game != "" {
		plays += fmt.Sprintf(", as a %s with shadows and ground", s.Game)
	}
	if s.Looks {
		plays += ", with looks"
	}
	if s.LODError > 0 {
		detail = fmt.Sprintf("detail levels within %g px", s.LODError)
	}
	if !s.Culling {
		detail += ", no culling"
	}
	return printable.Line(fmt.Sprintf("%q playing %s; %dx%d, %s, threads: %d", s.Model, plays, width, height, detail, s.Threads))
}

// Commas writes a number in groups of three digits.
func Commas(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// A Report holds a run's settings and, over its measured frames, the median of each figure.
type Report struct {
	Settings

	// Counts for the last frame.
	Characters     int `json:"characters"`
	Visible        int `json:"visible"`
	Occluded       int `json:"occluded,omitempty"`
	ComputeSkinned int `json:"computeSkinned"`
	Triangles      int `json:"triangles"`
	DrawCalls      int `json:"drawCalls"`
	DeviceBytes    int `json:"deviceBytes"`

	HostNsPerCharacter      float64 `json:"hostNsPerCharacter"`
	EventsPerFrame          float64 `json:"eventsPerFrame"`
	RecordMs                float64 `json:"recordMs"`
	UploadBytesPerCharacter float64 `json:"uploadBytesPerCharacter"`
	AllocsPerFrame          float64 `json:"allocsPerFrame"`
	GPUMs                   struct {
		Upload float64 `json:"upload"`
		Cull   float64 `json:"cull"`
		Pose   float64 `json:"pose"`
		Skin   float64 `json:"skin"`
		Shadow float64 `json:"shadow,omitempty"`
		Draw   float64 `json:"draw"`
	} `json:"gpuMs"`
	WallMsPerFrame float64 `json:"wallMsPerFrame"`
	CPUMsPerFrame  float64 `json:"cpuMsPerFrame"`

	Baseline *Report `json:"baseline,omitempty"`
}

// A Row is one figure of a report, for people.
type Row struct{ Name, Value, Unit string }

// Rows lists the figures.
func (r *Report) Rows() []Row {
	fixed := func(decimals int, value float64) string { return fmt.Sprintf("%.*f", decimals, value) }
	rows := []Row{
		{"Characters", Commas(r.Characters), ""},
		{"  visible", Commas(r.Visible), ""},
		{"  occluded", Commas(r.Occluded), ""},
		{"  skinned in compute", Commas(r.ComputeSkinned), ""},
		{"Triangles", Commas(r.Triangles), ""},
		{"Draw calls", Commas(r.DrawCalls), ""},
		{"Events", fixed(0, r.EventsPerFrame), "a frame"},
		{"Host", fixed(1, r.HostNsPerCharacter), "ns a character"},
		{"Upload", fixed(1, r.UploadBytesPerCharacter), "bytes a character"},
		{"Recording", fixed(3, r.RecordMs), "ms"},
		{"Go allocations", fixed(0, r.AllocsPerFrame), "a frame"},
		{"Device memory", fixed(1, float64(r.DeviceBytes)/(1<<20)), "MiB"},
		{"GPU upload", fixed(3, r.GPUMs.Upload), "ms"},
		{"GPU cull", fixed(3, r.GPUMs.Cull), "ms"},
		{"GPU pose", fixed(3, r.GPUMs.Pose), "ms"},
		{"GPU skin", fixed(3, r.GPUMs.Skin), "ms"},
	}
	if r.Game != "" {
		rows = append(rows, Row{"GPU shadows", fixed(3, r.GPUMs.Shadow), "ms"})
	}
	return append(rows,
		Row{"GPU draw", fixed(3, r.GPUMs.Draw), "ms"},
		Row{"Frame, wall clock", fixed(3, r.WallMsPerFrame), "ms"},
		Row{"Frame, process CPU", fixed(3, r.CPUMsPerFrame), "ms"},
	)
}

// WriteTable prints the report for people, with its baseline beside it.
func (r *Report) WriteTable(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s\n%s; medians of %d frames\n\n", r.Machine(), r.Describe(), r.Frames)
	var beside []Row
	if r.Baseline != nil {
		beside = r.Baseline.Rows()
		fmt.Fprintf(table, "\t%12s%14s\n", "GPU posing", "CPU posing")
	}
	for i, row := range r.Rows() {
		values := fmt.Sprintf("%12s", row.Value)
		if beside != nil {
			values += fmt.Sprintf("%14s", beside[i].Value)
		}
		fmt.Fprintf(table, "%s\t%s\n", row.Name, strings.TrimRight(values+" "+row.Unit, " "))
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
