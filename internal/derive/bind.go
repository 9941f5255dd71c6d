package derive

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
)

// bindPose returns the pose in which a model's skins were bound, or nil if the anchor is in none. A file does not
// say where that pose stood, so the anchor keeps its place, and the pose is squared with the skeleton's own axes.
func bindPose(m *asset.Model, anchor int) *posing.Frame {
	rest := posing.NewFrame(m)
	toBind, top := map[int]mgl64.Mat4{}, anchor // by joint, from its rest, with the anchor held still
	var anchorSkinning mgl64.Mat4
	for _, skin := range slices.Backward(m.Skins) {
		skinning := func(i int) mgl64.Mat4 {
			return rest.Matrix(skin.Joints[i]).Mul4(precision.WidenMatrix(skin.InverseBind[i]))
		}
		if at := slices.Index(skin.Joints, anchor); at >= 0 {
			anchorSkinning = skinning(at)
			for i, joint := range skin.Joints {
				if matrix := anchorSkinning.Mul4(skinning(i).Inv()); matrix.Det() > 0 {
					toBind[joint] = matrix
				}
				if m.IsBelow(top, joint) {
					top = joint
				}
			}
		}
	}
	if len(toBind) == 0 {
		return nil
	}
	skeleton := rotationOf(rest.Matrix(m.Joints[top].Parent))
	tilt := skeleton.Conjugate().Mul(rotationOf(anchorSkinning))
	up := nearestAxis(tilt.Rotate(upward()))
	square := skeleton.Mul(orientation(up, nearestAxis(across(tilt.Rotate(leftward()), up)))).Mul(skeleton.Mul(tilt).Conjugate())

	pose, pivot := posing.NewFrame(m), rest.Position(anchor)
	for joint := range m.Joints {
		matrix, bound := toBind[joint]
		if !bound || m.IsBelow(anchor, joint) {
			pose.Update(joint)
			continue
		}
		pose.SetRotation(joint, square.Mul(rotationOf(matrix)).Mul(rest.Rotation(joint)))
		pose.SetPosition(joint, pivot.Add(square.Rotate(mgl64.TransformCoordinate(rest.Position(joint), matrix).Sub(pivot))))
	}
	return pose
}

func rotationOf(matrix mgl64.Mat4) mgl64.Quat {
	t, _ := asset.Decompose(precision.NarrowMatrix(matrix))
	return mgl64.Quat{W: float64(t.Rotation.W), V: precision.Widen3(t.Rotation.V)}.Normalize()
}
