package formats

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/throng/throng/internal/formats/reading"
)

func TestTextIsKnownHoweverItWasSaved(t *testing.T) {
	const text = `{"asset": {"version": "2.0"}, "nodes": [{"name": "Hüfte"}]}`
	for _, space := range []int{0, 1, 63, 127, 254, 255, 100_000} {
		padded := strings.Repeat("\n", space) + text
		saved := map[string]string{"UTF-8": padded, "UTF-8 with a mark": "\uFEFF" + padded}
		for name, order := range map[string]unicode.Endianness{"UTF-16 LE": unicode.LittleEndian, "UTF-16 BE": unicode.BigEndian} {
			saved[name], _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(padded)
		}
		for name, data := range saved {
			if model, err := Read([]byte(data), reading.Options{}); err != nil || model.Joints[0].Name != "Hüfte" {
				t.Errorf("%s after %d blank lines: got %v, %v", name, space, model, err)
			}
		}
	}
}

func TestOtherFilesAreExplained(t *testing.T) {
	for data, want := range map[string]string{
		"":                         "the file is empty",
		" \r\n":                    "the file is empty",
		"\x00\x00\x00":             "the file is empty",
		"Kaydara FBX Binary  \x00": "ends inside its header",
		"; FBX 7.4.0 project file": "it has no Objects",
		"BLENDER-v402":             "Blender file: export it",
		"PK\x03\x04":               "zip archive: unpack it",
		"version https://git-lfs":  "git lfs pull",
		"<html>\n":                 `.fbx file: it begins "<html>\n"`,
	} {
		if _, err := Read([]byte(data), reading.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}
