// Battle is a small game scene: two armies meet, and each soldier who falls is replaced.
//
// It opens a window if there is a display. Otherwise it fights for some seconds and writes battle.png.
// Set THRONG_VALIDATE=1 to run under Vulkan's validation layer.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"log"
	"os"
	"runtime"

	"github.com/throng/throng/render"
	"github.com/throng/throng/vk"
)

const width, height = 1280, 720

func main() {
	show := photograph
	if os.Getenv("DISPLAY") != "" || runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		show = play
	}
	check(show(newBattle(), vk.Options{Validate: os.Getenv("THRONG_VALIDATE") == "1"}))
}

// photograph steps the battle on the CPU alone, and draws only its last moment.
func photograph(b *battle, options vk.Options) (err error) {
	for range 7 * 60 {
		b.step(1.0 / 60)
	}
	device := must(vk.Open(options))
	defer func() { err = errors.Join(err, device.Close()) }() // Close reports what validation found
	offscreen := must(render.NewOffscreen(device, width, height, render.Options{Samples: 4}))
	defer offscreen.Close()

	check(offscreen.Draw(b.scene()))
	var file bytes.Buffer
	check(png.Encode(&file, must(offscreen.Image())))
	check(os.WriteFile("battle.png", file.Bytes(), 0o644))
	fmt.Println("Wrote battle.png:", b)
	return nil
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
