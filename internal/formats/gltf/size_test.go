package gltf_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/formats"
	"github.com/throng/throng/internal/formats/reading"
)

// chain hangs the triangle from a chain of nodes, and animates the translation of the first few.
func chain(nodes, animated int) *file {
	f := triangle()
	f.animate(0, "translation", "LINEAR", []float32{0, 1}, "VEC3", []float32{0, 0, 0, 1, 0, 0})
	var all, channels list
	for i := range nodes {
		all = append(all, object{"children": list{i + 1}})
	}
	for i := range animated {
		channels = append(channels, object{"sampler": 0, "target": object{"node": i, "path": "translation"}})
	}
	f.set("nodes", append(all, object{"mesh": 0}))
	f.set("animations.0.channels", channels)
	return f
}

func repeatClip(f *file, times int) *file {
	f.set("animations", slices.Repeat(f.doc["animations"].(list), times))
	return f
}

func ramp(count int, start, step float32) []float32 {
	values := make([]float32, count)
	for i := range values {
		values[i] = start + step*float32(i)
	}
	return values
}

// ownKeyTimes gives each channel times that no other has.
func ownKeyTimes(channels, keys int) *file {
	f := chain(channels, channels)
	var samplers list
	values := f.accessor("VEC3", ramp(3*keys, 0, 1))
	for i, channel := range f.doc["animations"].(list)[0].(object)["channels"].(list) {
		channel.(object)["sampler"] = i
		samplers = append(samplers, object{"input": f.accessor("SCALAR", ramp(keys, float32(i)/float32(channels), 1)), "output": values})
	}
	f.set("animations.0.samplers", samplers)
	return f
}

// instances shows a mesh of distinct vertices many times, with targets that all share one accessor.
func instances(nodes, vertices, targets int) *file {
	f := triangle()
	f.attribute("POSITION", "VEC3", ramp(3*vertices, 1, 1))
	f.set(prim+"targets", slices.Repeat(list{object{"POSITION": 1}}, targets))
	f.set("scenes", nil)
	f.set("nodes", slices.Repeat(list{object{"mesh": 0}}, nodes))
	return f
}

func manySkins(count int) *file {
	f := character()
	f.set("scenes", nil)
	for range count {
		f.add("nodes", object{"mesh": 0, "skin": f.add("skins", object{"joints": list{1, 2}})})
	}
	return f
}

func wildCurve(keys int) *file {
	f := triangle()
	f.animate(0, "rotation", "CUBICSPLINE", ramp(keys, 0, 1), "VEC4", slices.Repeat([]float32{9, -9, 0, 0, 0, 0, 0, 1, 0, 9, 9, 0}, keys))
	return f
}

// Each of these once took, or could take, time or memory out of step with its size.
var outsized = []struct {
	name    string
	build   func() *file
	refusal string
}{
	{"a deep still chain with many clips", func() *file { return repeatClip(chain(100_000, 1), 5000) }, ""},
	{"the deepest moving chain", func() *file { return chain(4096, 4096) }, ""},
	{"a deeper moving chain", func() *file { return chain(50_000, 50_000) }, "nodes[4096]: its chain of animated joints"},
	{"own key times", func() *file { return ownKeyTimes(100, 100) }, ""},
	{"too many own key times", func() *file { return ownKeyTimes(2000, 100) }, "once baked"},
	{"instances", func() *file { return instances(100, 9000, 0) }, ""},
	{"too many instances", func() *file { return instances(3000, 9000, 0) }, "far beyond"},
	{"morphs", func() *file { return instances(1, 300, 5000) }, ""},
	{"too many morphs", func() *file { return instances(1, 9000, 5000) }, "far beyond"},
	{"skins", func() *file { return manySkins(20_000) }, ""},
	{"clips times morphs", func() *file {
		f := instances(4, 3, 4000)
		f.animate(0, "scale", "LINEAR", []float32{0}, "VEC3", []float32{1, 2, 3})
		return repeatClip(f, 1000)
	}, "once baked"},
	{"a wild curve", func() *file { return wildCurve(5000) }, "once baked"},
	{"a fault after a million accessors", func() *file {
		f := triangle()
		f.set("accessors", repeated(`{"componentType":5126,"count":1,"type":"VEC3"}`, 1_000_000, `{"count":"1"}`))
		return f
	}, "accessors[1000000].count: found a string"},
	{"a pointer into long JSON", func() *file {
		f := lamp()
		f.set("extras", object{"long": repeated("{}", 5_000_000, "0"), "glow": 1})
		f.point("/extras/glow", "SCALAR", []float32{0, 1})
		return f
	}, ""},
}

func readAndBake(data []byte) error {
	model, err := formats.Read(data, reading.Options{})
	if err == nil {
		_, err = bake.Bake(model, bake.Options{})
	}
	return err
}

func TestOutsizedFilesStayWithinMemory(t *testing.T) {
	for _, c := range outsized {
		data := c.build().glb()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := readAndBake(data)
		runtime.ReadMemStats(&after)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got error %v, want %q", c.name, err, c.refusal)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 500e6 {
			t.Errorf("%s: allocated %d bytes", c.name, used)
		}
	}
}

func BenchmarkOutsizedFiles(b *testing.B) {
	for _, c := range outsized {
		b.Run(c.name, func(b *testing.B) {
			data := c.build().glb()
			b.ReportAllocs()
			for b.Loop() {
				_ = readAndBake(data) // the test above checks it
			}
			b.ReportMetric(float64(len(data))/1024, "file-KiB")
		})
	}
}
