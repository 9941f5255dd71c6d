package meshopt

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

// sample is made-up data as meshoptimizer 1.3 encodes it, and as that library decodes it again.
type sample struct {
	Name, Mode, Filter string
	Count, Stride      int
	Stream, Want       []byte
}

func samples(t testing.TB) (all []sample) {
	t.Helper()
	data, err := os.ReadFile("testdata/streams.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &all); err != nil {
		t.Fatal(err)
	}
	return all
}

func (s sample) decode(stream []byte, count int) ([]byte, error) {
	return Decode(stream, count, s.Stride, s.Mode, s.Filter)
}

// matches allows the one unit of difference that the specification grants the rounding filters.
func (s sample) matches(got []byte) bool {
	if s.Filter == "NONE" || s.Filter == "EXPONENTIAL" || len(got) != len(s.Want) {
		return bytes.Equal(got, s.Want)
	}
	for at := 0; at < len(got); at += s.Stride {
		x, y, z, w := load(got[at:][:s.Stride])
		wantX, wantY, wantZ, wantW := load(s.Want[at:][:s.Stride])
		for _, difference := range []int32{x - wantX, y - wantY, z - wantZ, w - wantW} {
			if (difference+1)&unsignedMax(s.Stride) > 2 {
				return false
			}
		}
	}
	return true
}

func TestAgreesWithMeshoptimizer(t *testing.T) {
	for _, s := range samples(t) {
		if got, err := s.decode(s.Stream, s.Count); err != nil || !s.matches(got) {
			t.Errorf("%s: the output differs; error: %v", s.Name, err)
		}
	}
}

func TestRefusesWrongLengths(t *testing.T) {
	for _, s := range samples(t) {
		for n := range s.Stream {
			if _, err := s.decode(s.Stream[:n], s.Count); err == nil {
				t.Errorf("%s: accepted %d of %d bytes", s.Name, n, len(s.Stream))
			}
		}
		if _, err := s.decode(append(slices.Clone(s.Stream), 0), s.Count); err == nil {
			t.Errorf("%s: accepted a byte too many", s.Name)
		}
		for _, count := range []int{3 << 24, math.MaxInt / 3 * 3} {
			if _, err := s.decode(s.Stream, count); err == nil || !strings.Contains(err.Error(), "cannot hold") {
				t.Errorf("%s: count %d gave %v", s.Name, count, err)
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	zeros := func(n int) string { return strings.Repeat("\x00", n) }
	for _, c := range []struct {
		stream             string
		count, stride      int
		mode, filter, want string
	}{
		{"\xa0", -1, 4, "ATTRIBUTES", "", "negative"},
		{"\xa0", 1, 4, "POINTS", "", `mode "POINTS"`},
		{"\xa0", 1, 4, "ATTRIBUTES", "BLUR", `filter "BLUR"`},
		{"\xa0", 1, 0, "ATTRIBUTES", "", "byteStride"},
		{"\xa0", 1, 260, "ATTRIBUTES", "", "byteStride"},
		{"\xa0", 1, 4, "ATTRIBUTES", "QUATERNION", "byteStride"},
		{"\xa0", 1, 12, "ATTRIBUTES", "COLOR", "byteStride"},
		{"\xa2", 1, 4, "ATTRIBUTES", "", "no known version"},
		{"\xa1" + zeros(23) + "\x03", 0, 4, "ATTRIBUTES", "", "channel mode"},
		{"\xe1", 3, 1, "TRIANGLES", "", "byteStride"},
		{"\xe1", 4, 2, "TRIANGLES", "", "multiple of 3"},
		{"\xe1", 3, 2, "TRIANGLES", "COLOR", "no filter"},
		{"\xe1\x00" + zeros(16), 3, 2, "TRIANGLES", "", "before its first"},
		{"\xd1\x80\x80\x80\x80\x80" + zeros(4), 1, 4, "INDICES", "", "five bytes"},
	} {
		_, err := Decode([]byte(c.stream), c.count, c.stride, c.mode, c.filter)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%#v: got %v", c, err)
		}
	}
}

func TestDensestStreamIsAccepted(t *testing.T) {
	const blocks, baseline = 50, "abcd"
	stream := "\xa1" + strings.Repeat("\xaa", blocks) + strings.Repeat("\x00", 19) + baseline + "\x00"
	got, err := Decode([]byte(stream), blocks*maxBlock, 4, "ATTRIBUTES", "")
	if err != nil || string(got) != strings.Repeat(baseline, blocks*maxBlock) {
		t.Errorf("want the baseline in every element; error: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.Stream, s.Count, s.Stride, s.Mode, s.Filter)
	}
	f.Fuzz(func(t *testing.T, stream []byte, count, stride int, mode, filter string) {
		if out, err := Decode(stream, count, stride, mode, filter); err == nil && len(out) != count*stride {
			t.Errorf("got %d bytes for %d elements of %d", len(out), count, stride)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, s := range samples(b) {
		b.Run(s.Name, func(b *testing.B) {
			b.SetBytes(int64(len(s.Want)))
			for b.Loop() {
				if _, err := s.decode(s.Stream, s.Count); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
