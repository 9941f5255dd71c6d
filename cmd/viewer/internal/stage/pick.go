package stage

import "github.com/go-gl/mathgl/mgl32"

// Pick returns the character at a point of the picture, whose x and y run from -1 at the top left to 1.
func (s *Stage) Pick(at mgl32.Vec2, aspect float32) (index int, found bool) {
	// Each is taken for an upright line. These are distances from it, in lengths of the model.
	const within, near = 0.12, 0.5
	camera := s.Scene.Camera
	lens := camera.Projection(aspect, true)
	toWorld, eye := camera.View().Inv(), camera.Eye
	ray := toWorld.Mul4x1(mgl32.Vec4{at.X() / lens.At(0, 0), at.Y() / lens.At(1, 1), -1, 0}).Vec3().Normalize()
	lo, hi := s.cast.Model.Bounds()
	middle := lo.Add(hi).Mul(0.5)
	half := max(hi.Y()-middle.Y()-within*s.Grid.Spacing, 0) // so that its rounded end is the top of the head

	bestMiss, bestDepth := near*s.Grid.Spacing, float32(0)
	for i, character := range s.Characters {
		transform, err := s.Crowd.Transform(character)
		if err != nil {
			continue
		}
		offset := mgl32.TransformCoordinate(middle, transform).Sub(eye)
		level := (offset.X()*ray.X() + offset.Z()*ray.Z()) / max(1-ray.Y()*ray.Y(), 1e-6)
		offset[1] += mgl32.Clamp(level*ray.Y()-offset.Y(), -half, half)
		depth := offset.Dot(ray)
		miss := max(offset.Sub(ray.Mul(depth)).Len(), within*s.Grid.Spacing)
		if depth > 0 && (miss < bestMiss || miss == bestMiss && depth < bestDepth) {
			index, found, bestMiss, bestDepth = i, true, miss, depth
		}
	}
	return index, found
}
