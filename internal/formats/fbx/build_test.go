package fbx

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/posing"
)

type vec = mgl64.Vec3

// A file is an ASCII document that a test writes. It is in metres, at 30 frames a second.
type file struct {
	version                 int
	header, settings, extra string
	objects, connections    strings.Builder
	ids                     int
}

func newFile() *file { return &file{version: 7400, settings: prop("UnitScaleFactor", 100)} }

func list[T any](values ...T) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = fmt.Sprint(v)
	}
	return strings.Join(texts, ",")
}

func prop(name string, values ...any) string {
	return fmt.Sprintf("P: %q, \"\", \"\", \"\",%s\n", name, list(values...))
}

func prop3(name string, v vec) string { return prop(name, v[0], v[1], v[2]) }

func props(each ...string) string { return "Properties70: {\n" + strings.Join(each, "") + "}\n" }

func array[T any](name string, values ...T) string {
	return fmt.Sprintf("%s: *%d {\n a: %s\n}\n", name, len(values), list(values...))
}

func layerElement(kind, mapping, reference string, body ...string) string {
	return fmt.Sprintf("LayerElement%s: 0 {\nMappingInformationType: %q\nReferenceInformationType: %q\n%s}\n",
		kind, mapping, reference, strings.Join(body, ""))
}

// add writes an object that is connected to another, and returns its number.
func (f *file) add(class, kind, name string, to int, body ...string) int {
	f.ids++
	fmt.Fprintf(&f.objects, "%s: %d, \"%s::%s\", %q {\n%s}\n", class, f.ids, class, name, kind, strings.Join(body, ""))
	f.link(f.ids, to)
	return f.ids
}

func (f *file) link(from, to int) { fmt.Fprintf(&f.connections, "C: \"OO\",%d,%d\n", from, to) }

func (f *file) drive(from, to int, slot string) {
	fmt.Fprintf(&f.connections, "C: \"OP\",%d,%d, %q\n", from, to, slot)
}

func (f *file) node(name string, parent int, properties ...string) int {
	return f.add("Model", "Mesh", name, parent, props(properties...))
}

// triangle gives a node the points (0,0,0), (1,0,0) and (0,1,0).
func (f *file) triangle(node int, more ...string) int {
	return f.add("Geometry", "Mesh", "", node,
		array("Vertices", 0, 0, 0, 1, 0, 0, 0, 1, 0), array("PolygonVertexIndex", 0, 1, ^2), strings.Join(more, ""))
}

func ticks(seconds float64) int64 { return int64(math.Round(seconds * classicTicks)) }

// take returns a take and its base layer.
func (f *file) take(name string, start, stop float64) (stack, layer int) {
	stack = f.add("AnimationStack", "", name, 0, props(prop("LocalStart", ticks(start)), prop("LocalStop", ticks(stop))))
	return stack, f.add("AnimationLayer", "", "", stack)
}

// animate gives a property a curve for each component that is not empty.
func (f *file) animate(layer, target int, property string, curves ...string) {
	node := f.add("AnimationCurveNode", "", "", layer)
	f.drive(node, target, property)
	for i, body := range curves {
		if body != "" {
			f.drive(f.add("AnimationCurve", "", "", 0, body), node, "d|"+"XYZ"[i:i+1])
		}
	}
}

const flagLinear = 0x4

// keys writes a curve of pairs of a time and a value, whose keys are all alike.
func keys(flags int, data [4]float32, pairs ...float64) string {
	var times []int64
	var values []float64
	for pair := range slices.Chunk(pairs, 2) {
		times, values = append(times, ticks(pair[0])), append(values, pair[1])
	}
	var bits []int32
	for _, x := range data {
		bits = append(bits, int32(math.Float32bits(x)))
	}
	return array("KeyTime", times...) + array("KeyValueFloat", values...) +
		array("KeyAttrFlags", flags) + array("KeyAttrDataFloat", bits...) + array("KeyAttrRefCount", len(times))
}

func line(pairs ...float64) string { return keys(flagLinear, [4]float32{}, pairs...) }

func (f *file) text() []byte {
	return fmt.Appendf(nil, "; FBX project file\nFBXHeaderExtension: {\nFBXVersion: %d\n%s}\nGlobalSettings: {\n%s}\n%s"+
		"Objects: {\n%s}\nConnections: {\n%s}\n", f.version, f.header, props(f.settings), f.extra, &f.objects, &f.connections)
}

// An encoding is a way to write a binary file.
type encoding struct {
	version  int
	order    binary.AppendByteOrder
	deflated bool
}

func usualEncoding() encoding { return encoding{7500, binary.LittleEndian, true} }

// binary writes the same document as a binary file.
func (f *file) binary(t testing.TB, e encoding) []byte {
	t.Helper()
	text := f.text()
	r := &reader{Load: reading.NewLoad(len(text), reading.Options{})}
	var err error
	if r.document, err = parseText(text, r.Load); err != nil {
		t.Fatal(err)
	}
	out := []byte(BinarySignature + "  \x00\x1a\x00")
	if e.order == binary.BigEndian {
		out[endianFlagAt] = 1
	}
	return e.appendChildren(e.order.AppendUint32(out, uint32(e.version)), r, r.root)
}

func (e encoding) header(end, count, size, nameSize int) (out []byte) {
	for _, n := range []int{end, count, size} {
		if e.version >= wideOffsetsSince {
			out = e.order.AppendUint64(out, uint64(n))
		} else {
			out = e.order.AppendUint32(out, uint32(n))
		}
	}
	return append(out, byte(nameSize))
}

func (e encoding) appendChildren(out []byte, r *reader, parent *record) []byte {
	for _, c := range parent.children {
		var values []byte
		for _, v := range c.values {
			values = e.appendValue(values, r, c, v)
		}
		start := len(out)
		if out = append(append(append(out, e.header(0, 0, 0, 0)...), c.name...), values...); c.children != nil {
			out = e.appendChildren(out, r, c)
		}
		copy(out[start:], e.header(len(out), len(c.values), len(values), len(c.name)))
	}
	return append(out, e.header(0, 0, 0, 0)...)
}

func (e encoding) appendValue(out []byte, r *reader, owner *record, v value) []byte {
	sized := func(out, data []byte) []byte { return append(e.order.AppendUint32(out, uint32(len(data))), data...) }
	switch {
	case v.kind == textValue:
		if class, name, ok := strings.Cut(string(v.data), "::"); ok {
			v.data = []byte(name + "\x00\x01" + class)
		}
		return sized(append(out, 'S'), v.data)
	case v.kind == numberValue && v.number == float64(v.whole):
		return e.order.AppendUint64(append(out, 'L'), uint64(v.whole))
	case v.kind == numberValue:
		return e.order.AppendUint64(append(out, 'D'), math.Float64bits(v.number))
	}
	numbers, _ := textArray[float64](r, v.data)
	var data []byte
	code, method := byte('d'), uint32(0)
	for _, x := range numbers {
		switch owner.name {
		case "KeyTime":
			code, data = 'l', e.order.AppendUint64(data, uint64(int64(x)))
		case "KeyAttrDataFloat":
			code, data = 'f', e.order.AppendUint32(data, uint32(int32(x)))
		case "PolygonVertexIndex", "Indexes", "KeyAttrFlags":
			code, data = 'i', e.order.AppendUint32(data, uint32(int32(x)))
		default:
			data = e.order.AppendUint64(data, math.Float64bits(x))
		}
	}
	if e.deflated {
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		_, _ = w.Write(data)
		w.Close()
		data, method = packed.Bytes(), 1
	}
	return sized(e.order.AppendUint32(e.order.AppendUint32(append(out, code), uint32(len(numbers))), method), data)
}

func read(data []byte, options reading.Options) (*asset.Model, error) {
	load := reading.NewLoad(len(data), options)
	if err := Read(data, load); err != nil {
		return nil, err
	}
	return load.Finish()
}

func mustRead(t testing.TB, data []byte) *asset.Model {
	t.Helper()
	m, err := read(data, reading.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func (f *file) model(t testing.TB) *asset.Model {
	t.Helper()
	return mustRead(t, f.text())
}

func rest(m *asset.Model) posing.Posture { return posing.New(m).Rest() }

func poseAt(t testing.TB, m *asset.Model, clip int, time float64) posing.Posture {
	t.Helper()
	p, err := posing.New(m).Pose(graph.Pose{
		Layers:  []graph.PoseLayer{{Weight: 1, Count: 1}},
		Samples: []graph.Sample{{Clip: graph.ClipID(clip), Time: float32(time), Weight: 1}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// wantPoints compares the vertices of one part.
func wantPoints(t testing.TB, what string, p posing.Posture, part int, want ...vec) {
	t.Helper()
	got := p.Vertices()[part]
	for i, w := range want {
		if len(got) != len(want) || !(w.Sub(vec{float64(got[i][0]), float64(got[i][1]), float64(got[i][2])}).Len() <= 1e-4*max(1, w.Len())) {
			t.Fatalf("%s: got %v, want %v", what, got, want)
		}
	}
}

// wantTriangle expects a part to be the triangle of [file.triangle], under a matrix.
func wantTriangle(t testing.TB, what string, p posing.Posture, part int, m mgl64.Mat4) {
	t.Helper()
	wantPoints(t, what, p, part, m.Col(3).Vec3(), m.Col(3).Add(m.Col(0)).Vec3(), m.Col(3).Add(m.Col(1)).Vec3())
}

// character has a little of everything.
func character() *file {
	f := newFile()
	hips := f.node("rig:Hips", 0, prop3("Lcl Translation", vec{0, 1, 0}), prop3("PreRotation", vec{0, 0, 30}), prop3("Lcl Scaling", vec{1, 2, 1}))
	spine := f.node("Spine", hips, prop3("RotationPivot", vec{0, 0.5, 0}), prop("InheritType", 2))
	body := f.node("Body", 0, prop3("GeometricTranslation", vec{0, 0, 1}))
	g := f.add("Geometry", "Mesh", "Body", body,
		array("Vertices", 0, 0, 0, 2, 0, 0, 1, 0.5, 0, 1, 2, 0), array("PolygonVertexIndex", 0, 1, 2, ^3), array("Edges", 0, 1, 2, 3),
		layerElement("UV", "ByPolygonVertex", "IndexToDirect", array("UV", 0, 0, 1, 1), array("UVIndex", 0, 1, 1, 0)),
		layerElement("Smoothing", "ByEdge", "Direct", array("Smoothing", 1, 0, 1, 1)),
		layerElement("Material", "AllSame", "IndexToDirect", array("Materials", 0)))
	cloth := f.add("Material", "", "Cloth", body, props(prop3("DiffuseColor", vec{1, 0, 0})))
	f.drive(f.add("Texture", "", "", 0, "FileName: \"cloth.png\"\n"), cloth, "DiffuseColor")
	f.cluster(f.add("Deformer", "Skin", "", g), spine, mgl64.Ident4(), []int{0, 1}, 1, 0.5)
	channel := f.add("Deformer", "BlendShapeChannel", "Smile", f.add("Deformer", "BlendShape", "", g), array("FullWeights", 100))
	f.add("Geometry", "Shape", "", channel, array("Indexes", 2), array("Vertices", 0, 0, 1), array("Normals", 0, 1, 0))
	stack, layer := f.take("Wave", 0.5, 1)
	f.animate(layer, hips, "Lcl Rotation", keys(flagCubic|flagUser, [4]float32{10, -20}, 0, 0, 1, 90)+"Post-Extrapolation: {\nType: R\n}\n")
	f.animate(layer, channel, "DeformPercent", line(0, 0, 1, 100))
	f.animate(f.add("AnimationLayer", "", "", stack, props(prop("Weight", 50))), hips, "Lcl Scaling", keys(flagConstant, [4]float32{}, 0, 1, 0.75, 2))
	return f
}

func (f *file) cluster(skin, bone int, toBone mgl64.Mat4, points []int, weights ...float64) {
	f.link(bone, f.add("Deformer", "Cluster", "", skin, array("Indexes", points...), array("Weights", weights...), array("Transform", toBone[:]...)))
}
