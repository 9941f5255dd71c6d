// Battle is a small game: a hero and two armies fight among hills and houses.
//
// W and S walk, A and D strafe, Q and E turn, Space jumps and F strikes. Drag with the left button to select
// soldiers, and click with the right to send them. The wheel zooms, and R rewinds five seconds.
//
// With no display it plays a script, and writes battle.gif and the last frame as battle.png.
// Set THRONG_VALIDATE=1 to run under Vulkan's validation layer.
package main

import (
	"errors"
	"flag"
	"log"
	"os"

	"github.com/throng/throng/vk"
	"github.com/throng/throng/window"
)

func main() {
	soldiers := flag.Int("soldiers", 2000, "in each army, from 1 to 5000")
	width := flag.Int("width", 960, "of the picture, which is 16 by 9; from 160 to 3840")
	fps := flag.Int("fps", 4, "frames a second in the GIF, from 1 to 30")
	flag.Parse()
	if *soldiers < 1 || *soldiers > 5000 || *width < 160 || *width > 3840 || *fps < 1 || *fps > 30 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	b, height := newBattle(*soldiers), *width*9/16
	device := vk.Options{Validate: os.Getenv("THRONG_VALIDATE") == "1"}

	w, err := window.Open(window.Options{Title: "Battle", Width: *width, Height: height, Device: device})
	if errors.Is(err, window.ErrNoDisplay) {
		film(b, device, *width, height, *fps)
		return
	}
	check(err)
	play(b, w)
	check(w.Close()) // Close reports what validation found
}

// An example has nothing better to do with an error than to stop.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
