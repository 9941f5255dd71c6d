package picture

import (
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// movingDot is a small saturated square, which changes colour, on a wide soft gradient.
func movingDot(frame int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 160, 90))
	for y := range 90 {
		for x := range 160 {
			img.SetRGBA(x, y, color.RGBA{uint8(60 + x/2), uint8(90 + y), uint8(200 - y), 0xff})
		}
	}
	dot := image.Rect(0, 0, 4, 4).Add(image.Pt(5*frame, 40))
	draw.Draw(img, dot, image.NewUniform(color.RGBA{250, uint8(8 * frame), 10, 0xff}), image.Point{}, draw.Src)
	return img
}

func TestGIFPlaysItsFrames(t *testing.T) {
	const frames, rate = 30, 30
	name := filepath.Join(t.TempDir(), "a.gif")
	film, err := NewGIF(name, image.Pt(160, 90), frames, rate)
	if err != nil {
		t.Fatal(err)
	}
	for i := range frames {
		if err := film.Add(movingDot(i)); err != nil {
			t.Fatal(err)
		}
	}
	if err := film.Finish(); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	played, err := gif.DecodeAll(file)
	if err != nil {
		t.Fatal(err)
	}

	screen, hundredths := image.NewRGBA(movingDot(0).Rect), 0
	for i, frame := range played.Image {
		draw.Draw(screen, screen.Rect, frame, image.Point{}, draw.Over)
		hundredths += played.Delay[i]
		sum, worst := 0.0, 0.0
		for p, want := range movingDot(i).Pix {
			off := math.Abs(float64(screen.Pix[p]) - float64(want))
			sum, worst = sum+off, max(worst, off)
		}
		if mean := sum / float64(len(screen.Pix)); mean > 2 || worst > 16 {
			t.Errorf("frame %d is off by %.1f on average and %g at worst", i, mean, worst)
		}
	}
	if len(played.Image) != frames || hundredths != 100 {
		t.Errorf("%d frames last %d hundredths of a second, want %d lasting 100", len(played.Image), hundredths, frames)
	}
}

func TestNumbered(t *testing.T) {
	for name, want := range map[string]string{
		"a/walk.png":     "a/walk-0007.png",
		"a/walk%03d.png": "a/walk007.png",
		"%d/100%.png":    "%d/100%-0007.png",
		"%d.PNG":         "7.PNG",
	} {
		if got := Numbered(name, 7); got != want {
			t.Errorf("Numbered(%q, 7) = %q, want %q", name, got, want)
		}
	}
}

func TestPrepareExplainsAndLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	for name, want := range map[string]string{
		filepath.Join(folder, "absent", "a.png"): "there is no folder",
		folder:                                   "not a file",
		filepath.Join(folder, strings.Repeat("n", 300)): "too long",
	} {
		if _, err := Prepare(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Prepare(%q) says %v, want %q", name, err, want)
		}
	}
	if _, err := Prepare(filepath.Join(folder, "a.png")); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestSavingKeepsLinksAndPermissions(t *testing.T) {
	folder := t.TempDir()
	target, link := filepath.Join(folder, "target.png"), filepath.Join(folder, "link.png")
	if err := os.WriteFile(target, nil, 0o640); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	file, err := Prepare(link)
	if err != nil {
		t.Fatal(err)
	}
	if err := file.SavePNG(movingDot(0)); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(target); err != nil || info.Size() == 0 || info.Mode() != 0o640 {
		t.Errorf("the link's target is %+v, %v", info, err)
	}
}
