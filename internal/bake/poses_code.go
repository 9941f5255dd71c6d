package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/internal/simplify"
)

const (
	// bendPoses bend each joint both ways about two axes.
	bendPoses = 4
	// morphPoses is the most poses that morph targets are spread over.
	morphPoses = 12
	// A stubby joint, such as a vertebra, is bent by the least angle, and a limb by the most. The simplifier
	// allows for about 1.7 times what it is shown.
	leastBend, mostBend = 15 * math.Pi / 180, 90 * math.Pi / 180
	// Clips that reach this share of a bend, or of a morph's full weight, stand for it.
	enoughOfBend, enoughOfMorph = 0.6, 0.8
)

// A codePose is one that no clip has, but that IK, an override, a ragdoll or a morph weight could make.
type codePose struct {
	palette []mgl64.Mat4
	weights []float32 // by the mesh's morph
}

// codePoses returns at most a number of poses that bend the joints and raise the morphs that the tested postures
// leave alone. The rest palette and the points at rest are in the same units as the result.
func (f *fitting) codePoses(m *Mesh, tested []posing.Posture, palette []mgl64.Mat4, rest []simplify.Vec, most int) []codePose {
	bends, raised := f.missingBends(m, tested, rest), f.missingMorphs(m, tested, most)
	poses := make([]codePose, len(raised))
	if len(bends) > 0 {
		poses = make([]codePose, max(len(raised), bendPoses))
	}
	for i := range poses {
		poses[i] = codePose{palette, f.morphWeights(f.rest)}
		if len(bends) > 0 && i < bendPoses {
			poses[i].palette = f.bent(palette, bends, i)
		}
		if i < len(raised) {
			for _, morph := range raised[i] {
				poses[i].weights[morph] = 1
			}
		}
	}
	return poses
}

// A bend is how far a joint is turned in the poses of code.
type bend struct {
	origin, axis mgl64.Vec3 // the axis runs along its limb
	angle        float64
}

// A limb sums the points that a joint moves, as seen from it.
type limb struct {
	weight  float64
	sum     mgl64.Vec3
	squares mgl64.Mat3
}

// missingBends returns a bend for each joint that moves some of the mesh, unless the postures turn it enough.
func (f *fitting) missingBends(m *Mesh, tested []posing.Posture, rest []simplify.Vec) map[int]bend {
	if !m.canBend() {
		return nil
	}
	world, scale := f.rest.World(), 1/float64(f.bounds[3])
	limbs := make([]limb, len(world))
	for point, vertex := range m.points {
		set := m.Vertices[vertex].Influences
		for i := range 4 {
			if weight := float64(set[2+i/2] >> (i % 2 * 16) & math.MaxUint16); weight > 0 {
				joint := f.bones.list[set[i/2]>>(i%2*16)&math.MaxUint16].joint
				p := precision.Widen3([3]float32{rest[point].X, rest[point].Y, rest[point].Z}).Sub(world[joint].Col(3).Vec3().Mul(scale))
				l := &limbs[joint]
				l.weight, l.sum, l.squares = l.weight+weight, l.sum.Add(p.Mul(weight)), l.squares.Add(p.OuterProd3(p).Mul(weight))
			}
		}
	}
	bends, hasLimbAbove := map[int]bend{}, make([]bool, len(world))
	for joint, l := range limbs {
		if parent := f.model.Asset.Joints[joint].Parent; parent != asset.None {
			hasLimbAbove[joint] = hasLimbAbove[parent] || limbs[parent].weight > 0
		}
		if l.weight == 0 || !hasLimbAbove[joint] {
			continue
		}
		if b := l.bend(); turnIn(tested, joint) < enoughOfBend*b.angle {
			b.origin = world[joint].Col(3).Vec3().Mul(scale)
			bends[joint] = b
		}
	}
	return bends
}

// canBend tells whether any triangle follows more than one bone.
func (m *Mesh) canBend() bool {
	for _, group := range m.Groups {
		for corners := range slices.Chunk(m.Indices[group.Ranges[0].First:][:group.Ranges[0].Count], 3) {
			set := m.Vertices[corners[0]].Influences
			if set[2] != math.MaxUint16 || set != m.Vertices[corners[1]].Influences || set != m.Vertices[corners[2]].Influences {
				return true
			}
		}
	}
	return false
}

// bend judges a joint by its shape: the more slender its limb, the further it bends.
func (l *limb) bend() bend {
	const anglePerSlenderness = 25 * math.Pi / 180
	axis := mgl64.Vec3{0, 1, 0}
	if length := l.sum.Len(); length > 0 {
		axis = l.sum.Mul(1 / length)
	}
	along := axis.Dot(l.squares.Mul3x1(axis))
	slenderness := math.Sqrt(along / max(l.squares.Trace()-along, 1e-300))
	return bend{axis: axis, angle: mgl64.Clamp(slenderness*anglePerSlenderness, leastBend, mostBend)}
}

// turnIn returns the most that a joint is turned in some postures from the first.
func turnIn(postures []posing.Posture, joint int) float64 {
	first, cosine := mgl64.Vec4(postures[0].Value(asset.Rotation, joint)), 1.0
	for _, posture := range postures[1:] {
		cosine = min(cosine, math.Abs(first.Dot(posture.Value(asset.Rotation, joint))))
	}
	return 2 * math.Acos(cosine)
}

// bent returns a rest palette with its joints bent in one of [bendPoses] ways. Each also twists a little.
func (f *fitting) bent(palette []mgl64.Mat4, bends map[int]bend, way int) []mgl64.Mat4 {
	joints := f.model.Asset.Joints
	moves := make([]mgl64.Mat4, len(joints))
	for joint := range joints {
		if moves[joint] = mgl64.Ident4(); joints[joint].Parent != asset.None {
			moves[joint] = moves[joints[joint].Parent]
		}
		b, ok := bends[joint]
		if !ok {
			continue
		}
		across := b.axis.Cross(mgl64.Vec3{0, 0, 1})
		if across.Len() < 0.5 {
			across = b.axis.Cross(mgl64.Vec3{1, 0, 0})
		}
		// Neighbouring joints go different ways, so that a chain does not coil up.
		turn := (way + joint) % bendPoses
		across = mgl64.QuatRotate(float64(turn)*math.Pi/2, b.axis).Rotate(across.Normalize())
		rotation := mgl64.QuatRotate(b.angle, across).Mul(mgl64.QuatRotate(b.angle/3*float64(turn%2*2-1), b.axis))
		move := rotation.Mat4()
		move.SetCol(3, b.origin.Sub(rotation.Rotate(b.origin)).Vec4(1))
		moves[joint] = moves[joint].Mul4(move)
	}
	result := make([]mgl64.Mat4, len(palette))
	for i, b := range f.bones.list {
		result[i] = moves[b.joint].Mul4(palette[i])
	}
	return result
}

// missingMorphs spreads the morphs that the postures do not raise over at most a number of poses. Morphs
// share a pose if they move different points, or else where they overlap least.
func (f *fitting) missingMorphs(m *Mesh, tested []posing.Posture, most int) (poses [][]int) {
	type move struct {
		point  int
		length float32
	}
	moves, lengths, order := make([][]move, len(f.source.Morphs)), make([]float32, len(f.source.Morphs)), []int(nil)
	for point, vertex := range m.points {
		for _, morphs := m.extrasOf(vertex); len(morphs) > 0; morphs = morphs[2:] {
			morph, length := morphs[0][3], floatsOf(morphs[0]).Vec3().Len()
			moves[morph], lengths[morph] = append(moves[morph], move{point, length}), max(lengths[morph], length)
		}
	}
	for morph := range moves {
		raises := func(p posing.Posture) bool { return p.Value(asset.MorphWeight, f.firstMorph+morph)[0] >= enoughOfMorph }
		if lengths[morph] > 0 && !slices.ContainsFunc(tested, raises) {
			order = append(order, morph)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(lengths[b], lengths[a]) })

	var moved [][]float32 // by pose, then point
	for _, morph := range order {
		best, least := 0, float32(math.MaxFloat32)
		for pose := range moved {
			var overlap float32
			for _, move := range moves[morph] {
				overlap += move.length * moved[pose][move.point]
			}
			if overlap < least {
				best, least = pose, overlap
			}
		}
		if least > 0 && len(poses) < most {
			best, poses, moved = len(poses), append(poses, nil), append(moved, make([]float32, len(m.points)))
		}
		poses[best] = append(poses[best], morph)
		for _, move := range moves[morph] {
			moved[best][move.point] += move.length
		}
	}
	return poses
}
