package gltf_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/formats/gltf"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/posing"
)

func FuzzRead(f *testing.F) {
	c := character()
	c.set("accessors.0.sparse", c.sparse([]uint8{1}, []float32{1, 2, 3}))
	c.animate(0, "weights", "CUBICSPLINE", []float32{0}, "SCALAR", []float32{1, 2, 3})
	f.Add(c.glb())
	f.Add(c.json(dataURI(c.bin)))
	f.Add(meshoptTriangle().glb())
	f.Fuzz(checkRefusedOrSound)
}

// Random bytes seldom leave the JSON whole, so this tries hostile values in every place it has.
func TestAnyValueAnywhereIsRefusedOrSound(t *testing.T) {
	f := character()
	f.set("accessors.0.sparse", f.sparse([]uint8{1}, []float32{1, 2, 3}))
	f.animate(0, "weights", "STEP", []float32{0}, "SCALAR", []float32{1})
	f.set("nodes.1.scale", list{2, 1, 1})
	f.set("nodes.2.translation", list{0, 2, 0})
	f.set("nodes.2.rotation", list{0, 0, 0, 1})
	hostile := list{nil, -1, 0, 1, 2, 3, 5, 5120, 5125, math.MaxInt32, 3e38, 1e-40, "VEC4", list{}, list{nil}, object{}}
	var visit func(any)
	try := func(original any, put func(any)) {
		for _, value := range hostile {
			put(value)
			checkRefusedOrSound(t, f.glb())
		}
		put(original)
		visit(original)
	}
	visit = func(here any) {
		switch here := here.(type) {
		case object:
			for name, value := range here {
				try(value, func(v any) { here[name] = v })
			}
		case list:
			for i, value := range here {
				try(value, func(v any) { here[i] = v })
			}
		}
	}
	visit(f.doc)
}

func checkRefusedOrSound(t *testing.T, data []byte) {
	load := reading.NewLoad(len(data), reading.Options{})
	err := gltf.Read(data, load)
	if err == nil {
		model, invalid := load.Finish()
		if invalid != nil {
			t.Fatalf("the reader left a fault to validation, which cannot name its place in the file: %v", invalid)
		}
		checkPromises(t, model)
		err = checkBaked(t, model)
	}
	if err != nil && strings.ContainsAny(err.Error(), "\n\x1b") {
		t.Errorf("the error is not one plain line: %q", err)
	}
}

// checkBaked checks what would reach the GPU, unless baking refuses the model.
func checkBaked(t *testing.T, model *asset.Model) error {
	t.Helper()
	baked, err := bake.Bake(model, bake.Options{})
	if err != nil {
		return err
	}
	mesh := baked.Meshes[0]
	if err := finite(reflect.ValueOf(list{baked.Links, mesh.Vertices, mesh.Attributes, baked.Overhang, baked.Bounds(0)})); err != nil {
		t.Error(err)
	}
	if slices.ContainsFunc(mesh.Indices, func(i uint32) bool { return int(i) >= len(mesh.Vertices) }) {
		t.Errorf("indices %v for %d vertices", mesh.Indices, len(mesh.Vertices))
	}
	return nil
}

// checkPromises checks what package asset says of every model. Posing panics on the indices it uses.
func checkPromises(t *testing.T, m *asset.Model) {
	t.Helper()
	if err := finite(reflect.ValueOf(m)); err != nil {
		t.Error(err)
	}
	for i, joint := range m.Joints {
		if joint.Parent >= i || math.Abs(float64(joint.Rest.Rotation.Len())-1) > 1e-5 {
			t.Errorf("joint %d is %+v", i, joint)
		}
	}
	for _, material := range m.Materials {
		for _, texture := range material.Maps {
			if texture.Image < asset.None || texture.Image >= len(m.Images) || texture.UVSet < 0 || texture.UVSet > 1 {
				t.Errorf("map %+v with %d images", texture, len(m.Images))
			}
		}
	}
	for i, part := range m.Parts {
		mesh := part.Mesh
		past := func(index uint32) bool { return int(index) >= len(mesh.Positions) }
		if len(mesh.Indices)%3 != 0 || slices.ContainsFunc(mesh.Indices, past) || mesh.Material >= len(m.Materials) {
			t.Errorf("part %d has indices %v and material %d", i, mesh.Indices, mesh.Material)
		}
	}
	posing.New(m).Rest().Bounds()
	for i, clip := range m.Clips {
		posture, err := posing.New(m).Pose(graph.Pose{
			Layers:  []graph.PoseLayer{{Weight: 1, Count: 1}},
			Samples: []graph.Sample{{Clip: graph.ClipID(i), Time: clip.Duration / 2, Weight: 1}},
		})
		if err != nil {
			t.Fatal(err)
		}
		posture.Bounds()
	}
}

func finite(v reflect.Value) (err error) {
	switch v.Kind() {
	case reflect.Float32:
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			return fmt.Errorf("the model holds %v", v)
		}
	case reflect.Pointer, reflect.Interface:
		return finite(v.Elem())
	case reflect.Struct:
		for i := 0; err == nil && i < v.NumField(); i++ {
			err = finite(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := 0; err == nil && i < v.Len(); i++ {
			err = finite(v.Index(i))
		}
	}
	return err
}
