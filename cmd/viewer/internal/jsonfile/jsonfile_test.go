package jsonfile

import (
	"strings"
	"testing"
)

func readTotal(data []byte) (total float64, err error) {
	top, err := parse("f.json", data)
	if err != nil {
		return 0, err
	}
	for _, item := range top.Object("items").Get("items").List("a list of items") {
		item.Object("count", "weight")
		total += float64(item.Get("count").Int(0, 9)) * item.Get("weight").Or(1.0).Number(0, 2)
	}
	return total, top.Err()
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const clean = "{\"items\": [\r\n{\"count\": 2.0}, {\"count\": 3, \"weight\": 0.5}]}"
	utf16 := "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	for _, text := range []string{clean, "\ufeff" + clean, utf16} {
		if total, err := readTotal([]byte(text)); total != 3.5 || err != nil {
			t.Errorf("%q gives %v, %v", text, total, err)
		}
	}
}

func TestFaultsHavePlaces(t *testing.T) {
	for text, want := range map[string]string{
		``:                              "f.json: line 1, column 1: broken JSON: unexpected end of JSON input",
		"{\n \"é\": ]":                  "f.json: line 2, column 7: broken JSON: invalid character ']' looking for beginning of value",
		`[]`:                            "f.json: expected an object, found a list",
		`{}`:                            "f.json: items: expected a list of items, found nothing",
		`{"item": []}`:                  `f.json: unknown key "item"; did you mean "items"?`,
		`{"items": [{"colour": 1}]}`:    `f.json: items[0]: unknown key "colour"; the keys are count, weight`,
		`{"items": [{"count": "1"}]}`:   `f.json: items[0].count: expected a whole number from 0 to 9, found the text "1"`,
		`{"items": [{"count": 1.5}]}`:   `f.json: items[0].count: expected a whole number from 0 to 9, found 1.5`,
		`{"items": [{"count": 1e999}]}`: `the number 1e999 is too large`,
	} {
		if _, err := readTotal([]byte(text)); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(`{"items": [{"count": 2, "weight": 1e999}]}`))
	f.Add([]byte("\xfe\xff\x00["))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := readTotal(data); err != nil && !strings.HasPrefix(err.Error(), "f.json") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
