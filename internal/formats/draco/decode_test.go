//go:build draco && cgo

package draco

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/internal/testenv"
)

const (
	roomy = 256 << 20

	meshHeader = "DRACO\x02\x02\x01\x00\x00\x00"
	oneFace    = "\x01\x03" + "\x01" + "\x00\x02\x01" // counts, no compression, indices
	// Three vertices of two attributes, stored plainly.
	rawAttributes = "\x01\x02" +
		"\x00\x09\x01\x00\x07" + // id 7: one float
		"\x02\x02\x02\x01\x03" + // id 3: two normalised bytes
		"\x00\x00" +
		"\x00\x00\x80\x3f" + "\x00\x00\x00\xc0" + "\x00\x00\x00\x3f" +
		"\x00\xff\x01\x80\x02\x03"
	triangle = meshHeader + oneFace + rawAttributes
	cloud    = "DRACO\x02\x03\x00\x00\x00\x00" + "\x03\x00\x00\x00" + rawAttributes
	labelled = "DRACO\x02\x02\x01\x00\x00\x80" +
		"\x01\x07" + "\x01\x01k\x01v\x00" + // an entry for attribute 7
		"\x00\x01" + "\x01c" + "\x01\x01k\x02vw\x00" + // a child with an entry for the geometry
		oneFace + rawAttributes
)

func TestDecodesHandWrittenStreams(t *testing.T) {
	attributes := map[int]Attribute{7: {1, []float32{1, -2, 0.5}}, 3: {2, []float32{0, 255, 1, 128, 2, 3}}}
	for stream, indices := range map[string][]uint32{triangle: {0, 2, 1}, labelled: {0, 2, 1}, cloud: nil} {
		got, err := Decode([]byte(stream), roomy, 48)
		if err != nil {
			t.Fatalf("%q: %v", stream, err)
		}
		if diff := cmp.Diff(&Mesh{3, indices, attributes}, got); diff != "" {
			t.Errorf("%q: %s", stream, diff)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		stream string
		limit  int
		want   string
	}{
		{"", roomy, "not a Draco stream"},
		{meshHeader, roomy, "ends early"},
		{"DRACO\x09" + triangle[6:], roomy, "version 9.2"},
		{meshHeader + "\xff\xff\xff\x7f\x03", roomy, "cannot hold"},
		{triangle, 23, "23 bytes allowed"},
		{triangle, 47, "47 bytes allowed"},
		{triangle, -1, "allowed"},
		{triangle[:len(triangle)-1], roomy, "damaged"},
		{meshHeader + "\x01\x03\x01\x00\x03\x01" + rawAttributes, roomy, "damaged"},
	} {
		if _, err := Decode([]byte(c.stream), roomy, c.limit); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.stream, err, c.want)
		}
	}
}

func TestRunawayDecodingIsStopped(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has both caps")
	}
	// A damaged 6 by 6 grid that keeps libdraco 1.5.5 busy.
	slow, err := os.ReadFile("testdata/runaway.drc")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Decode(slow, roomy, roomy); !errors.Is(err, errDamaged) {
		t.Errorf("the slow stream gave %v", err)
	}
	// A million points of 255 floats each.
	huge := cloud[:headerSize] + "\x00\x00\x10\x00" + "\x01\x01\x00\x09\xff\x00\x00\x00" + strings.Repeat("\x00", 2000)
	if _, err := Decode([]byte(huge), roomy, roomy); err == nil || !strings.Contains(err.Error(), "time or memory") {
		t.Errorf("the huge stream gave %v", err)
	}
	// With 80 floats each, and bytes enough to be credited, they fit the budget only if they are expected.
	large := cloud[:headerSize] + "\x00\x00\x10\x00" + "\x01\x01\x00\x09\x50\x00\x00\x00" + strings.Repeat("\x00", 200_000)
	for expected, stopped := range map[int]bool{3: true, 1 << 20: false} {
		if _, err := Decode([]byte(large), expected, roomy); err == nil || strings.Contains(err.Error(), "time or memory") != stopped {
			t.Errorf("with %d points expected, the large stream gave %v", expected, err)
		}
	}
}

// exportedStream returns the first Draco stream in a reference model.
func exportedStream(t testing.TB, name string) []byte {
	t.Helper()
	glb, err := os.ReadFile(testenv.Shared(t, "assets", "variants", name))
	if err != nil {
		t.Fatal(err)
	}
	jsonEnd := 20 + int(binary.LittleEndian.Uint32(glb[12:]))
	var doc struct {
		BufferViews []struct{ ByteOffset, ByteLength int }
	}
	if err := json.Unmarshal(glb[20:jsonEnd], &doc); err != nil {
		t.Fatal(err)
	}
	for _, view := range doc.BufferViews {
		if data := glb[jsonEnd+8+view.ByteOffset:][:view.ByteLength]; strings.HasPrefix(string(data), magic) {
			return data
		}
	}
	t.Fatalf("%s has no Draco stream", name)
	return nil
}

func checkShape(t *testing.T, mesh *Mesh) {
	t.Helper()
	if len(mesh.Indices)%3 != 0 || len(mesh.Indices) > 0 && int(slices.Max(mesh.Indices)) >= mesh.Vertices {
		t.Errorf("the indices are not triangles of %d vertices", mesh.Vertices)
	}
	for id, attribute := range mesh.Attributes {
		if len(attribute.Values) != attribute.Components*mesh.Vertices {
			t.Errorf("attribute %d has %d values for %d vertices", id, len(attribute.Values), mesh.Vertices)
		}
	}
}

func mutate(rng *rand.Rand, stream []byte) []byte {
	stream = slices.Clone(stream)
	for range 1 + rng.IntN(3) {
		stream[rng.IntN(len(stream))] = byte(rng.Uint32())
	}
	return stream
}

func TestExportedStreamsWholeAndDamaged(t *testing.T) {
	for name, want := range map[string][2]int{"fox_draco.glb": {434, 1728}, "morph_cube_draco.glb": {24, 36}} {
		stream := exportedStream(t, name)
		mesh, err := Decode(stream, roomy, roomy)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := [2]int{mesh.Vertices, len(mesh.Indices)}; got != want {
			t.Errorf("%s: got %v vertices and indices, want %v", name, got, want)
		}
		checkShape(t, mesh)
		rng := rand.New(rand.NewPCG(1, 2))
		for range 200 {
			if mesh, err := Decode(mutate(rng, stream), roomy, roomy); err == nil {
				checkShape(t, mesh)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, stream := range []string{triangle, labelled, cloud} {
		f.Add([]byte(stream))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		if mesh, err := Decode(stream, roomy, roomy); err == nil {
			checkShape(t, mesh)
		}
	})
}
