package gltf_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/png"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats"
	"github.com/throng/throng/internal/formats/reading"
)

type (
	object = map[string]any
	list   = []any
)

// A file is a glTF file under construction.
type file struct {
	doc     object
	bin     []byte
	outside fstest.MapFS
}

const prim = "meshes.0.primitives.0."

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// triangle has one node with one mesh, whose positions are accessor 0.
func triangle() *file {
	f := &file{outside: fstest.MapFS{}, doc: object{
		"asset":  object{"version": "2.0"},
		"scenes": list{object{"nodes": list{0}}},
		"nodes":  list{object{"mesh": 0}},
		"meshes": list{object{"primitives": list{object{"attributes": object{}}}}},
	}}
	f.attribute("POSITION", "VEC3", []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})
	return f
}

// character adds to triangle two joints, a morph, a clip and a textured material.
func character() *file {
	f := triangle()
	f.set("scenes.0.nodes", list{0, 1})
	f.set("nodes", list{object{"mesh": 0, "skin": 0}, object{"name": "Hips", "children": list{2}}, object{"name": "Head"}})
	f.attribute("JOINTS_0", "VEC4", []uint8{0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0})    // accessor 1
	f.attribute("WEIGHTS_0", "VEC4", []float32{1, 0, 0, 0, 1, 3, 0, 0, 1, 0, 0, 0}) // 2
	f.set(prim+"indices", f.accessor("SCALAR", []uint16{0, 1, 2}))                  // 3
	f.set(prim+"targets", list{object{"POSITION": 0}})
	f.add("skins", object{"joints": list{1, 2}})
	f.animate(1, "translation", "LINEAR", []float32{0, 1}, "VEC3", []float32{0, 0, 0, 2, 0, 0}) // 4 and 5
	f.texture(object{"bufferView": f.view(encodePNG(image.NewGray(image.Rect(0, 0, 2, 2))))})
	return f
}

// set puts a value at a path such as "nodes.0.mesh". Nil deletes it.
func (f *file) set(path string, value any) {
	names := strings.Split(path, ".")
	var here any = f.doc
	for _, name := range names[:len(names)-1] {
		if entries, ok := here.(list); ok {
			here = entries[must(strconv.Atoi(name))]
			continue
		}
		if here.(object)[name] == nil {
			here.(object)[name] = object{}
		}
		here = here.(object)[name]
	}
	here.(object)[names[len(names)-1]] = value
	maps.DeleteFunc(here.(object), func(_ string, v any) bool { return v == nil })
}

func (f *file) add(name string, entry object) int {
	entries, _ := f.doc[name].(list)
	f.doc[name] = append(entries, entry)
	return len(entries)
}

func (f *file) view(data any) int {
	start := len(f.bin)
	f.bin = must(binary.Append(f.bin, binary.LittleEndian, data))
	view := f.add("bufferViews", object{"buffer": 0, "byteOffset": start, "byteLength": len(f.bin) - start})
	f.bin = append(f.bin, make([]byte, -len(f.bin)&3)...)
	return view
}

func (f *file) accessor(kind string, data any) int {
	v := reflect.ValueOf(data)
	component := map[reflect.Kind]int{
		reflect.Int8: 5120, reflect.Uint8: 5121, reflect.Int16: 5122, reflect.Uint16: 5123, reflect.Uint32: 5125, reflect.Float32: 5126,
	}[v.Type().Elem().Kind()]
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
	return f.add("accessors", object{"bufferView": f.view(data), "type": kind, "componentType": component, "count": v.Len() / width})
}

func (f *file) attribute(name, kind string, data any) (accessorPath string) {
	index := f.accessor(kind, data)
	f.set(prim+"attributes."+name, index)
	return "accessors." + strconv.Itoa(index) + "."
}

func (f *file) sparse(indices []uint8, values any) object {
	return object{
		"count":   len(indices),
		"indices": object{"bufferView": f.view(indices), "componentType": 5121},
		"values":  object{"bufferView": f.view(values)},
	}
}

// animate adds a clip of one channel.
func (f *file) animate(node int, path, interpolation string, times []float32, kind string, values any) {
	f.add("animations", object{
		"channels": list{object{"sampler": 0, "target": object{"node": node, "path": path}}},
		"samplers": list{object{"input": f.accessor("SCALAR", times), "output": f.accessor(kind, values), "interpolation": interpolation}},
	})
}

// texture makes an image the base colour of the mesh.
func (f *file) texture(source object) {
	texture := f.add("textures", object{"source": f.add("images", source)})
	f.set(prim+"material", f.add("materials", object{"pbrMetallicRoughness": object{"baseColorTexture": object{"index": texture}}}))
}

func encodePNG(picture image.Image) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func dataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

// json returns the document, with its buffer at uri unless it lists buffers of its own.
func (f *file) json(uri string) []byte {
	doc := object{"buffers": list{object{"byteLength": len(f.bin), "uri": uri}}}
	maps.Copy(doc, f.doc)
	return must(json.Marshal(doc))
}

func (f *file) glb() []byte {
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	text := f.json("")
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&3)...)
	chunks := slices.Concat(word(len(text)), []byte("JSON"), text, word(len(f.bin)), []byte("BIN\x00"), f.bin)
	return slices.Concat([]byte("glTF"), word(2), word(12+len(chunks)), chunks)
}

func (f *file) read(t *testing.T) *asset.Model {
	t.Helper()
	model, err := formats.Read(f.glb(), reading.Options{Files: f.outside})
	if err != nil {
		t.Fatal(err)
	}
	checkPromises(t, model)
	return model
}

func (f *file) mesh(t *testing.T) *asset.Mesh {
	t.Helper()
	return f.read(t).Parts[0].Mesh
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(asset.Model{}, "Baked"), cmpopts.EquateApprox(0, 1e-6), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func warns(t *testing.T, model *asset.Model, want string) {
	t.Helper()
	if len(model.Warnings) != 1 || !strings.Contains(model.Warnings[0], want) {
		t.Errorf("got warnings %q, want one with %q", model.Warnings, want)
	}
}

func refuses(t *testing.T, data []byte, opts reading.Options, want string) {
	t.Helper()
	_, err := formats.Read(data, opts)
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got error %v, want one line with %q", err, want)
	}
}
