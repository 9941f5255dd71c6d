package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

// A Box is the space that the characters take up.
type Box struct{ Lo, Hi mgl32.Vec3 }

func emptyBox() Box {
	far := mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}
	return Box{far, far.Mul(-1)}
}

func (b *Box) add(p mgl32.Vec3) {
	for axis, x := range p {
		b.Lo[axis], b.Hi[axis] = min(b.Lo[axis], x), max(b.Hi[axis], x)
	}
}

// looks bounds the poses that are skinned on the CPU to find a box.
const looks = 16

// Compose lays the ground and aims the camera at what will show in the next span seconds, which
// follow the first elapsed. It returns the box that it framed.
func (s *Stage) Compose(aspect float32, elapsed, span float64) (Box, error) {
	box, err := s.reach(elapsed, span)
	if err != nil {
		return Box{}, err
	}
	// Files stand their characters on y = 0, give or take a toe; other things hang anywhere.
	restLo, _ := s.cast.Model.Bounds()
	if floor := min(box.Lo.Y(), restLo.Y()); mgl32.Abs(floor) > s.Grid.Spacing/20 {
		s.Scene.Ground.Height = floor
	}
	corner := s.Grid.Place(0)
	box = Box{box.Lo.Add(corner), box.Hi.Sub(corner)}

	// One character is seen nearly from its own height; a crowd from higher, and more from the
	// front, so that it fills a wide picture.
	s.Scene.Camera = scene.Camera{Eye: mgl32.Vec3{0.6, 0.3, 1}, FieldOfView: mgl32.DegToRad(32)}
	if len(s.Characters) > 1 {
		s.Scene.Camera.Eye = mgl32.Vec3{0.3, 0.5, 1}
	}
	s.Scene.Camera = s.Scene.Camera.Framing(box.Lo, box.Hi, aspect)
	return box, nil
}

// Cycle is the longest of the clips that the first character now plays, in seconds.
func (s *Stage) Cycle() float64 {
	pose, _ := s.Crowd.PoseAt(0)
	clips, longest := s.cast.Model.Rig().Clips, float32(0)
	for _, sample := range pose.Samples {
		longest = max(longest, clips[sample.Clip].Duration)
	}
	return float64(longest)
}

// reach returns the box around a character's poses, which the rest pose says little about: clips
// travel, and some files rest at another scale. The members of a crowd stand in for each other.
func (s *Stage) reach(elapsed, span float64) (Box, error) {
	box := emptyBox()
	for slot := range min(len(s.Characters), looks) {
		pose, _ := s.Crowd.PoseAt(slot)
		if err := s.include(&box, pose); err != nil {
			return Box{}, err
		}
	}
	if span > 0 {
		if err := s.rehearse(&box, elapsed, span); err != nil {
			return Box{}, err
		}
	}
	if size := box.Hi.Sub(box.Lo).Len(); size > 0 && size < math.MaxFloat32 {
		return box, nil
	}
	box.Lo, box.Hi = s.cast.Model.Bounds()
	return box, nil
}

// rehearse plays ahead on an understudy of the first character.
func (s *Stage) rehearse(box *Box, elapsed, span float64) error {
	animator, understudy, err := s.cast.Solo()
	if err != nil {
		return err
	}
	for _, parameter := range s.cast.Graph.Parameters() {
		if parameter.Type == graph.Trigger {
			continue
		}
		value, err := s.Crowd.Get(s.Characters[0], parameter.Name)
		if err != nil {
			return err
		}
		if err := animator.Set(understudy, parameter.Name, value); err != nil {
			return err
		}
	}
	// The last look falls just short of the span's end, where a loop would be back at its start.
	for dt, look := elapsed, 0; look <= looks; dt, look = 0.999*span/looks, look+1 {
		if err := animator.Step(dt); err != nil {
			return err
		}
		pose, _ := animator.PoseAt(understudy.Slot())
		if err := s.include(box, pose); err != nil {
			return err
		}
	}
	return nil
}

func (s *Stage) include(box *Box, pose graph.Pose) error {
	primitives, err := s.cast.Model.Vertices(pose)
	for _, primitive := range primitives {
		for _, position := range primitive.Positions {
			box.add(position)
		}
	}
	return err
}
