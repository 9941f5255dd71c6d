//go:build !headless

package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/viewer/internal/orbit"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/limits"
	"github.com/throng/throng/render"
)

type shellView struct {
	composed bool        // the camera and ground suit the model and the crowd's size
	shape    orbit.Shape // what was last framed
	size     float32     // of the shape
	aspect   float32     // that it was framed for, or 0 once the user has moved the camera
	count    int32       // under the slider, while that is dragged
	draw     *imgui.DrawList

	skeleton, bounds      bool
	inspection, inspected render.Inspection
}

func (a *app) shellAspect() float32 {
	return float32(max(a.view.Dx(), 1)) / float32(max(a.view.Dy(), 1))
}

// shellViewport takes the mouse over the 3D view.
func (a *app) shellViewport() {
	v := &a.shell.view
	v.draw = imgui.WindowDrawList()
	if !v.composed {
		a.shellCompose()
	}
	if v.inspection != v.inspected && !a.report(a.display.Renderer.Inspect(v.inspection)) {
		v.inspection = v.inspected
	}
	v.inspected = v.inspection

	io, camera, room := imgui.CurrentIO(), &a.studio.Stage.Scene.Camera, shellRoom()
	if v.aspect != 0 && v.aspect != a.shellAspect() {
		*camera, v.aspect = orbit.Fit(*camera, v.shape, a.shellAspect()), a.shellAspect()
	}
	before := *camera
	clicked := imgui.InvisibleButtonV("scene", room, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	switch drag := (mgl32.Vec2{io.MouseDelta().X / room.Y, io.MouseDelta().Y / room.Y}); {
	case !imgui.IsItemActive() || drag == mgl32.Vec2{}:
	case imgui.IsMouseDragging(imgui.MouseButtonLeft) && !io.KeyShift():
		*camera = orbit.Turn(*camera, drag)
	case imgui.IsMouseDragging(imgui.MouseButtonLeft) || imgui.IsMouseDragging(imgui.MouseButtonRight) || imgui.IsMouseDragging(imgui.MouseButtonMiddle):
		*camera = orbit.Pan(*camera, drag)
	}
	if wheel := io.MouseWheel(); wheel != 0 && imgui.IsItemHovered() {
		*camera = orbit.Zoom(*camera, wheel, v.size/float32(20*a.studio.Stage.Grid.Columns), 50*v.size)
	}
	if *camera != before {
		v.aspect = 0
	}
	if clicked && imgui.IsMouseReleased(imgui.MouseButtonLeft) && imgui.MouseDragDelta() == vec(0, 0) {
		a.shellPick(imgui.MousePos().Sub(imgui.ItemRectMin()), room)
	}
}

func (a *app) shellPick(at, room imgui.Vec2) {
	if picked, found := a.studio.Stage.Pick(mgl32.Vec2{2*at.X/room.X - 1, 2*at.Y/room.Y - 1}, a.shellAspect()); found {
		a.studio.Selected = picked
		if imgui.CurrentIO().MouseClickedLastCount()[0] == 2 {
			a.shellFrame(true)
		}
	}
}

func (a *app) shellCompose() {
	v, s := &a.shell.view, a.studio.Stage
	v.composed = true
	if shape, err := s.Compose(a.shellAspect(), 0, s.Cycle()); a.report(err) {
		v.shape, v.size, v.aspect = shape, shape.Size(), a.shellAspect()
	}
}

// shellFrame fills the view with the crowd or the selected character, from the side that it is now seen from.
func (a *app) shellFrame(selected bool) {
	v, s := &a.shell.view, a.studio.Stage
	camera := s.Scene.Camera
	if a.shellCompose(); v.shape == nil {
		return
	}
	if selected {
		if shape, err := s.Outline(a.studio.Selected); a.report(err) {
			v.shape = shape
		}
	}
	s.Scene.Camera = orbit.Fit(camera, v.shape, a.shellAspect())
}

func (a *app) shellCountSlider() {
	const sliderMost, quickest = 100_000, 2000
	v, count := &a.shell.view, int32(len(a.studio.Stage.Characters))
	if v.count == 0 {
		v.count = count
	}
	imgui.SetNextItemWidth(em(11))
	imgui.PushStyleColorVec4(imgui.ColFrameBg, shade(nodeColour, 1))
	imgui.SliderIntV("##crowd", &v.count, 1, sliderMost, "%d", imgui.SliderFlagsLogarithmic)
	imgui.PopStyleColor()
	held := imgui.IsItemActive()
	tip("How many characters. Ctrl-click to type a number.")
	// A large crowd takes a while to make, so it waits for the slider to be let go.
	if wanted := min(max(v.count, 1), limits.Characters); wanted != count && (!held || wanted <= quickest && imgui.IsAnyMouseDown()) {
		v.composed = !a.report(a.studio.SetCount(int(wanted)))
	}
	if !held {
		v.count = 0
	}
}

// A shellPen draws lines of the world over the 3D view.
type shellPen struct {
	draw         *imgui.DrawList
	toClip       mgl32.Mat4
	centre, half imgui.Vec2
}

func (p shellPen) project(point mgl32.Vec3) (at imgui.Vec2, ahead bool) {
	clip := p.toClip.Mul4x1(point.Vec4(1))
	x, y := clip.X()/clip.W(), clip.Y()/clip.W()
	return p.centre.Add(vec(x*p.half.X, y*p.half.Y)), clip.W() > 0 && x*x+y*y < 1e4
}

func (p shellPen) line(from, to mgl32.Vec3, colour uint32, width float32) {
	a, aAhead := p.project(from)
	if b, bAhead := p.project(to); aAhead && bAhead {
		p.draw.AddLineV(a, b, colour, width)
	}
}

// ring draws a circle of which u and v are radii at right angles.
func (p shellPen) ring(centre, u, v mgl32.Vec3, colour uint32, width float32) {
	const sides = 32
	last := centre.Add(u)
	for i := 1; i <= sides; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		next := centre.Add(u.Mul(float32(cos))).Add(v.Mul(float32(sin)))
		p.line(last, next, colour, width)
		last = next
	}
}

// shellAnnotate draws over the scene once it has been stepped, so that the lines do not lag it.
func (a *app) shellAnnotate() {
	v, s := &a.shell.view, a.studio.Stage
	if v.draw == nil || a.view.Empty() {
		return
	}
	from, to := vec(float32(a.view.Min.X), float32(a.view.Min.Y)), vec(float32(a.view.Max.X), float32(a.view.Max.Y))
	camera := s.Scene.Camera
	pen := shellPen{v.draw, camera.Projection(a.shellAspect(), true).Mul4(camera.View()), from.Add(to).Mul(0.5), to.Sub(from).Mul(0.5)}
	pen.draw.PushClipRect(from, to)
	defer pen.draw.PopClipRect()
	if v.bounds {
		a.shellDrawBounds(pen)
	}
	if v.skeleton {
		a.shellDrawSkeleton(pen)
	}
	if len(s.Characters) > 1 {
		a.shellMarkSelected(pen)
	}
}

func (a *app) shellMarkSelected(pen shellPen) {
	s := a.studio.Stage
	_, hi := a.studio.Model().Bounds()
	place, radius := s.Grid.Place(a.studio.Selected), s.Grid.Spacing*0.33
	pen.ring(place.Add(mgl32.Vec3{0, s.Scene.Ground.Height, 0}), mgl32.Vec3{radius, 0, 0}, mgl32.Vec3{0, 0, radius}, ink(activeColour, 0.9), em(0.13))
	if tip, ahead := pen.project(place.Add(mgl32.Vec3{0, hi.Y() + s.Grid.Spacing*0.06, 0})); ahead {
		left, right := tip.Add(vec(-em(0.45), -em(0.75))), tip.Add(vec(em(0.45), -em(0.75)))
		pen.draw.AddTriangleFilled(left, right, tip, ink(activeColour, 1))
		pen.draw.AddTriangle(left, right, tip, ink(canvasColour, 1))
	}
}

func (a *app) shellDrawBounds(pen shellPen) {
	transform, err := a.studio.Stage.Crowd.Transform(a.studio.Character())
	if err != nil {
		return
	}
	centre, radius := a.display.Bounds(a.studio.Model())
	axes := mgl32.Ident3().Mul(radius)
	for i := range 3 {
		pen.ring(mgl32.TransformCoordinate(centre, transform), axes.Col(i), axes.Col((i+1)%3), ink(0x12803f, 1), em(0.1))
	}
}

func (a *app) shellDrawSkeleton(pen shellPen) {
	joints, shown := a.studio.Rig.Joints, a.studio.Model().SkinJoints()
	if len(shown) == 0 {
		for joint := range graph.JointID(len(joints)) {
			shown = append(shown, joint)
		}
	}
	places := map[graph.JointID]mgl32.Vec3{}
	for _, joint := range shown {
		transform, err := a.studio.Stage.Crowd.JointTransform(a.studio.Character(), joint)
		if err != nil {
			return
		}
		places[joint] = transform.Col(3).Vec3()
		if parent, found := places[joints[joint].Parent]; found {
			pen.line(parent, places[joint], ink(canvasColour, 0.8), em(0.24))
			pen.line(parent, places[joint], ink(0xffffff, 1), em(0.1))
		}
	}
	for _, joint := range shown {
		if at, ahead := pen.project(places[joint]); ahead {
			pen.draw.AddCircleFilled(at, em(0.16), ink(activeColour, 1))
		}
	}
}
