package reading

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/internal/asset"
)

func TestFinishRefusesWhatAReaderGotWrong(t *testing.T) {
	for want, model := range map[string]*asset.Model{
		"material 0: map 0: there is no image 0": {Materials: []asset.Material{{}}},
		"clip 0: channel 0: there is no joint 0": {Clips: []asset.Clip{{Channels: []asset.Channel{{}}}}},
	} {
		load := NewLoad(0, Options{})
		load.Model = model
		if _, err := load.Finish(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDamagedImageLeavesItsMaterialPlain(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	load := NewLoad(0, Options{})
	queue := func(name string, data []byte) asset.Map {
		use := NoMap()
		var err error
		if use.Image, err = load.QueueImage("the "+name, name, data); err != nil {
			t.Fatal(err)
		}
		return use
	}
	cut, whole := queue("cut", file.Bytes()[:file.Len()-20]), queue("whole", file.Bytes())
	load.Model.Materials = []asset.Material{{Metallic: 1, Maps: [...]asset.Map{whole, cut, NoMap(), NoMap(), NoMap(), NoMap()}}}
	model, err := load.Finish()
	if err != nil {
		t.Fatal(err)
	}
	if m := model.Materials[0]; m.Metallic != 0 || m.Maps[1].Image != asset.None || model.Images[m.Maps[0].Image].Name != "whole" {
		t.Errorf("got %+v", m)
	}
	if len(model.Warnings) != 1 || !strings.HasPrefix(model.Warnings[0], "the cut is left out") {
		t.Errorf("got warnings %q", model.Warnings)
	}
}

func TestNamedFileAddsToTheBudgetOnce(t *testing.T) {
	load := NewLoad(0, Options{Files: fstest.MapFS{"data/a.bin": {Data: make([]byte, 10)}}, Dir: "models"})
	for _, name := range []string{"../data/a.bin", `..\data\.\a.bin`} {
		if data, err := load.ReadNamed(name); len(data) != 10 || err != nil {
			t.Errorf("%s: got %v, %v", name, data, err)
		}
	}
	if load.Spend(1, freeBytes+10*bytesPerByte) != nil || load.Spend(1, 1) == nil {
		t.Errorf("the budget is %d bytes", load.allowedBytes())
	}
}
