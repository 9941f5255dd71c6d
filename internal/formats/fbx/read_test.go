package fbx

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/testenv"
)

func TestEveryEncodingGivesTheSameModel(t *testing.T) {
	f := character()
	text := string(f.text())
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	saved := map[string]string{
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"a mark": "\uFEFF" + text, "UTF-16": utf16, "a final NUL": text + "\x00",
		"comments":       strings.ReplaceAll(text, "\n", " ; a \"note\": }\n"),
		"leading commas": strings.ReplaceAll(text, ",", "\n\t,"),
		"plain lists":    regexp.MustCompile(`\*\d+ \{\n a: (.*)\n\}`).ReplaceAllString(text, "$1"),
		"odd numbers":    strings.NewReplacer(",0.5,", ",+.5e0,", ",2,0,0", ",2.,-0,0E-3").Replace(text),
	}
	for _, e := range []encoding{usualEncoding(), {7400, binary.LittleEndian, false}, {7400, binary.BigEndian, true}, {7700, binary.BigEndian, false}} {
		saved[fmt.Sprint(e)] = string(f.binary(t, e))
	}
	want := f.model(t)
	if len(want.Parts) != 1 || len(want.Clips) != 1 || len(want.Morphs) != 1 || want.Joints[0].Name != "rig:Hips" {
		t.Fatalf("got %+v", want)
	}
	for name, data := range saved {
		if got, err := read([]byte(data), reading.Options{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the model differs (error %v)", name, err)
		}
	}
}

func TestNumbersThatAreNotFinite(t *testing.T) {
	for word, want := range map[string]float64{
		"1.#INF": math.Inf(1), "-1.#INF00": math.Inf(-1), "inf": math.Inf(1), "1e999": math.Inf(1),
		"-1.#IND": math.NaN(), "1.#QNAN0": math.NaN(), "-nan(ind)": math.NaN(), "NaN": math.NaN(),
	} {
		if got, ok := parseNumber([]byte(word)); !ok || fmt.Sprint(got.number) != fmt.Sprint(want) {
			t.Errorf("%s is read as %v", word, got.number)
		}
	}
}

func TestNamesAreKept(t *testing.T) {
	for written, want := range map[string]string{"a::b": "a::b", "say &quot;hi&quot;": `say "hi"`, "H\xfcfte": "Hüfte", "a;b}": "a;b}"} {
		f := newFile()
		f.node(written, 0)
		if got := f.model(t).Joints[0].Name; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFaultsAreExplained(t *testing.T) {
	edit := func(change func(*file)) []byte {
		f := character()
		change(f)
		return f.text()
	}
	replace := func(from, to string) []byte { return bytes.Replace(character().text(), []byte(from), []byte(to), 1) }
	claim := func(count uint32, padding int) []byte {
		f := newFile()
		f.add("Geometry", "Mesh", "", f.node("Big", 0), array("Vertices", slices.Repeat([]int{0}, padding)...))
		data := f.binary(t, encoding{7500, binary.LittleEndian, false})
		header := data[bytes.Index(data, []byte("Verticesd"))+len("Verticesd"):]
		binary.LittleEndian.PutUint32(header, count)
		header[4] = 1 // deflated
		return data
	}
	deep := newFile()
	deep.extra = strings.Repeat("A: {\n", maxNesting+1) + strings.Repeat("}\n", maxNesting+1)
	whole := character().binary(t, usualEncoding())
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"FBX 6.1 \\(version 6100\\).*export it again", edit(func(f *file) { f.version = 6100 })},
		{"version 6100", character().binary(t, encoding{6100, binary.LittleEndian, false})},
		{"version 5800", []byte("; FBX 5.8.0 project file\n}")},
		{"version 6100", []byte("Objects: {\nModel: \"Model::A\", \"Mesh\" {\nProperties60: {\n}\n}\n}")},
		{`byte \d+: it is cut short`, whole[:len(whole)/2]},
		{`line \d+: it is cut short`, character().text()[:1000]},
		{"line 2: a name and a colon", replace("FBXHeaderExtension:", "FBXHeaderExtension")},
		{"line \\d+: .*limit of 64 deep", deep.text()},
		{`"Big": Vertices: it claims 4294967295 elements`, claim(math.MaxUint32, 3)},
		{`"Big": Vertices: the counts are far beyond`, claim(100<<20, 120_000)},
		{`"Big": Vertices: it cannot be unpacked`, claim(3, 3)},
		{`"Body": Vertices: element 1 is not a number`, replace("a: 0,0,0,2", "a: 0,x,0,2")},
		{`"Body": PolygonVertexIndex: element 2 is vertex 9`, replace("a: 0,1,2,-4", "a: 0,1,9,-4")},
		{`"Body"\): positions: element 0 holds NaN`, replace("a: 0,0,0,2", "a: 0,-1.#IND,0,2")},
		{`its own ancestor`, edit(func(f *file) { f.link(1, 2) })},
		{`"Wave": "Lcl Rotation" of Model "rig:Hips": a curve has 2 times but 1 values`, replace("a: 0,90", "a: 0")},
		{`inherits uneven scales from \d+ nodes`, edit(func(f *file) {
			for n := range 2000 {
				f.node("", f.ids*min(n, 1), prop("InheritType", 0), prop3("Lcl Scaling", vec{1, 1.001, 1}))
			}
		})},
		{`"Long": Model "Spine": sampling it takes \d+ more keys`, edit(func(f *file) {
			_, layer := f.take("Long", 0, 1e7)
			f.animate(layer, 2, "Lcl Rotation", line(0, 0, 1e7, 90))
		})},
	} {
		_, err := read(c.data, reading.Options{})
		if err == nil || !regexp.MustCompile(c.want).MatchString(err.Error()) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAFileThatIsCutShortNeverLoadsInPart(t *testing.T) {
	f := character()
	want := f.model(t)
	for _, data := range [][]byte{f.text(), f.binary(t, usualEncoding())} {
		for size := range data {
			if got, err := read(data[:size], reading.Options{}); err == nil && !reflect.DeepEqual(got, want) {
				t.Fatalf("%d of %d bytes load as another model, ending %q", size, len(data), data[size-20:size])
			}
		}
	}
}

func TestProgressNamesEachStage(t *testing.T) {
	var stages []string
	_, err := read(character().text(), reading.Options{Progress: func(stage string, done, total int) {
		if stages = append(stages, stage); done < 0 || done >= total {
			t.Errorf("%s: step %d of %d", stage, done, total)
		}
	}})
	if got := slices.Compact(stages); err != nil || !slices.Equal(got, []string{"records", "curves", "meshes", "clips"}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func checkRefusedOrSound(t *testing.T, data []byte) {
	m, err := read(data, reading.Options{})
	if err != nil {
		if strings.ContainsAny(err.Error(), "\n\r") {
			t.Errorf("the error is not one line: %q", err)
		}
		return
	}
	rest(m).Bounds()
	for i, clip := range m.Clips {
		poseAt(t, m, i, float64(clip.Duration/2)).Bounds()
	}
}

func FuzzRead(f *testing.F) {
	f.Add(character().text())
	f.Add(character().binary(f, usualEncoding()))
	f.Add(character().binary(f, encoding{7100, binary.BigEndian, false}))
	f.Fuzz(checkRefusedOrSound)
}

// Random bytes seldom leave the records whole, so this tries odd numbers in every place that has one.
// Among them are other objects' numbers, which join the connections into cycles.
func TestAnyNumberAnywhereIsRefusedOrSound(t *testing.T) {
	text := character().text()
	for _, at := range regexp.MustCompile(`-?\d+(\.\d+)?`).FindAllIndex(text, -1) {
		for _, odd := range []string{"-1", "0", "1", "2", "6", "9", "12", "1e-320", "1e300", "nan", "-inf", "9223372036854775807", "-9223372036854775808", `""`} {
			checkRefusedOrSound(t, slices.Concat(text[:at[0]], []byte(odd), text[at[1]:]))
		}
	}
}

func benchmarkRead(b *testing.B, data []byte) {
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		mustRead(b, data)
	}
}

func BenchmarkFiles(b *testing.B) {
	for _, name := range []string{"mixamo_skin_2020", "mixamo_anim_walking", "kaykit_movement", "maya_sausage_ascii"} {
		b.Run(name, func(b *testing.B) {
			data, err := os.ReadFile(testenv.Shared(b, "imports", "files", name+".fbx"))
			if err != nil {
				b.Fatal(err)
			}
			benchmarkRead(b, data)
		})
	}
}

// BenchmarkKeys reads 60 bones that are keyed at every frame. The time should grow as the frames do.
func BenchmarkKeys(b *testing.B) {
	for _, frames := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(frames), func(b *testing.B) {
			var pairs []float64
			for i := range frames {
				pairs = append(pairs, float64(i)/30, 40*math.Sin(float64(i)/7))
			}
			f, curve := newFile(), keys(flagCubic|flagTimeIndependent, [4]float32{}, pairs...)
			_, layer := f.take("", 0, float64(frames-1)/30)
			for bone, i := 0, 0; i < 60; i++ {
				bone = f.node("", bone)
				f.animate(layer, bone, "Lcl Rotation", curve, curve, curve)
			}
			benchmarkRead(b, f.binary(b, usualEncoding()))
		})
	}
}
