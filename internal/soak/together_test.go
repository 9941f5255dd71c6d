package soak_test

import (
	"fmt"
	"image"
	"sync"
	"testing"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// film makes a renderer and a crowd of its own, and returns the last of many frames.
func film(device *vk.Device, model *scene.Model, g *graph.Graph, pace float64) (*image.RGBA, error) {
	offscreen, err := render.NewOffscreen(device, side, side, quick())
	if err != nil {
		return nil, err
	}
	defer offscreen.Close()
	crowd := must(scene.NewCrowd(model, g, graph.Options{}))
	for frame := range 30 {
		plant(crowd, frame)
		must(0, crowd.Step(pace))
		if err := offscreen.Draw(show(crowd)); err != nil {
			return nil, err
		}
		if frame%4 == 0 {
			offscreen.Unload(model)
		}
		offscreen.Stats()
	}
	return offscreen.Image()
}

func TestTwoRenderersAtOnce(t *testing.T) {
	one, other := gputest.Open(t), gputest.Open(t)
	paces := []float64{0.01, 0.02}
	var alone [2]string
	for i, pace := range paces {
		crowd := flags(0)
		picture, err := film(one, crowd.Model(), crowd.Graph(), pace)
		check(t, err)
		alone[i] = string(picture.Pix)
	}
	if alone[0] == alone[1] {
		t.Fatal("the two films end alike, so a mix-up would not show")
	}
	for count, devices := range [][]*vk.Device{{one, one}, {one, other}} {
		t.Run(fmt.Sprintf("on %d devices", count+1), func(t *testing.T) {
			shared := flags(0) // a model that neither has baked yet
			var both sync.WaitGroup
			for i, device := range devices {
				both.Go(func() {
					if picture, err := film(device, shared.Model(), shared.Graph(), paces[i]); err != nil {
						t.Error(err)
					} else if string(picture.Pix) != alone[i] {
						t.Errorf("renderer %d draws differently beside another", i)
					}
				})
			}
			both.Wait()
		})
	}
}

// Each renderer must keep its own account of which transforms it has sent.
func TestTwoRenderersTakeTurnsWithOneCrowd(t *testing.T) {
	often, seldom := newOffscreen(t, gputest.Open(t), quick()), newOffscreen(t, gputest.Open(t), quick())
	crowd := flags(1)
	for frame := range 12 {
		plant(crowd, frame+1)
		picture := reference(t, often, show(crowd))
		if frame%3 == 0 {
			check(t, drawsAs(seldom, show(crowd), picture))
		}
	}
}
