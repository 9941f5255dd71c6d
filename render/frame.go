package render

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
	"github.com/throng/throng/internal/srgb"
	"github.com/throng/throng/scene"
)

// describe fills in the frame's uniform block, and returns what the compute passes need of it.
func (r *Renderer) describe(s *scene.Scene, width, height int) (passes.View, error) {
	var err error
	if r.crowds, err = passes.ListCrowds(r.crowds, s.Crowds, true); err != nil {
		return passes.View{}, err
	}
	if err := r.placeScenery(s.Scenery); err != nil {
		return passes.View{}, err
	}
	if err := r.survey.begin(r.passes, r.crowds, &r.placed); err != nil {
		return passes.View{}, err
	}
	if r.lens, err = lensOf(s.Camera, &r.survey, float32(width)/float32(height), &r.target); err != nil {
		return passes.View{}, err
	}
	r.frame = layout.Frame{ViewProjection: r.lens.viewProjection, Eye: r.lens.eye, Exposure: cmp.Or(s.Exposure, 1), Background: background(s)}
	describeDaylight(&r.frame, s)
	if err := describeFog(&r.frame, s, &r.lens); err != nil {
		return passes.View{}, err
	}
	if !r.options.NoLights {
		if err := r.lights.describe(&r.frame, s.Lights, r.placed.lamps, r.crowds, r.lens.standpoint()); err != nil {
			return passes.View{}, err
		}
	}
	view := passes.View{ViewProjection: r.lens.viewProjection, Depth: r.lens.depth, Eye: r.lens.eye, Height: height}
	scenery := r.placed.look(&view, &r.lens, &r.options)
	view.HasScenery, view.SceneryFloor = scenery.any, scenery.lowest
	if scenery.largeTriangles > 0 {
		view.Cover, view.CoverTriangles = r.cover.begin(&r.placed, &r.lens), scenery.largeTriangles
	}
	r.fitGroundAndShadows(s, &view, scenery)
	for _, x := range gpu.Slice[float32](gpu.BytesOf(&r.frame)) {
		if x*0 != 0 {
			return view, fmt.Errorf("the scene's camera, ground, fog or light: %w", graph.ErrNotFinite)
		}
	}
	return view, nil
}

// fitGroundAndShadows fits both to the characters and the scenery, and tells the compute passes where shadows fall.
func (r *Renderer) fitGroundAndShadows(s *scene.Scene, view *passes.View, scenery scenerySight) {
	ground, shadows := !r.options.NoGround, !r.options.NoShadows && r.frame.SunColor != [3]float32{}
	if !ground && !shadows {
		return
	}
	floor := s.Ground
	floor.Height = cmp.Or(floor.Height, r.placed.floor)
	seen := sight{
		standpoint: r.lens.standpoint(), planes: view.Planes(),
		w: view.ViewProjection.Row(3), pixelsPerUnit: view.PixelsPerUnit(), floor: -math.MaxFloat32,
	}
	if shadows {
		seen.toSun = r.frame.ToSun
	}
	if ground && seen.standpoint.Y() > floor.Height {
		seen.floor = floor.Height
	}
	casters := r.survey.casters(&seen)
	casters.addScenery(&r.placed, scenery, &r.lens, ground, floor.Height, depthRatio(r.device.ShadowFormat))
	if ground {
		view.HasGround, view.GroundHeight = true, floor.Height
		describeGround(&r.frame, floor, &r.lens, casters.restLo, casters.restHi, r.survey.typical.side)
	}
	if shadows && casters.lo != casters.hi {
		view.ShadowsFrom, view.Floor = r.frame.ToSun, min(casters.lo.Y(), floor.Height)
		r.shadows.fit(&r.frame, &r.lens, casters, view.Floor)
		view.SunView, view.Cascades = r.frame.SunView, r.frame.Cascades[:r.frame.CascadeCount]
	}
}

func background(s *scene.Scene) mgl32.Vec3 {
	return srgb.Linear(s.Background, srgb.Backdrop())
}

func describeDaylight(frame *layout.Frame, s *scene.Scene) {
	frame.ToSun = cmp.Or(s.Sun.From, mgl32.Vec3{-0.55, 1, 0.75}).Normalize()
	frame.SunColor = srgb.Linear(s.Sun.Color, color.NRGBA{R: 255, G: 246, B: 232}).Mul(cmp.Or(s.Sun.Intensity, 2.4))
	sky := cmp.Or(s.Sky.Intensity, 0.55)
	frame.Zenith = srgb.Linear(s.Sky.Color, color.NRGBA{R: 232, G: 241, B: 255}).Mul(sky)
	frame.Nadir = srgb.Linear(s.Sky.Bounce, color.NRGBA{R: 176, G: 168, B: 158}).Mul(sky)
}

// describeGround spreads the ground under a box. The size is the longest side of a character.
func describeGround(frame *layout.Frame, ground scene.Ground, view *lens, lo, hi mgl32.Vec3, size float32) {
	centre := mgl32.Vec3{view.target.X(), ground.Height, view.target.Z()}
	var furthest float32
	if lo != hi {
		furthest = lo.Add(hi).Mul(0.5).Sub(centre).Len() + hi.Sub(lo).Len()/2
	}
	frame.GroundCentre, frame.GroundReach = centre, max(5*view.standpoint().Sub(centre).Len(), 15*size, 3*furthest)
	frame.GroundColor = srgb.Linear(ground.Color, color.NRGBA{R: 172, G: 176, B: 174})
	// By default the lines are a round number apart, near half a character's size.
	spacing := cmp.Or(ground.Grid, float32(math.Pow(10, math.Round(math.Log10(float64(size)/2)))))
	frame.GroundGrid = max(1/spacing, 0)
}
