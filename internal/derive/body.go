package derive

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/humanoid"
	"github.com/throng/throng/internal/posing"
)

// A body is a humanoid, measured so that its poses can be told in terms that every humanoid shares.
//
// Places are in body space, where x is its left, y is up, z is forward and a leg is 1 long. A joint's attitude is its
// rotation in that space from a T-pose with the palms down, whatever its own axes and the model's rest pose are.
type body struct {
	model *asset.Model
	bones humanoid.Map
	// reference is the pose that is measured: the rest pose, unless the file has a better one.
	reference *posing.Frame
	axes      mgl64.Quat // from body space to the model's
	legLength float64    // in the model's units

	arms, legs [2]limb
	// The spine runs from the hips to the chest, and the neck from the chest to the head. Both include their ends.
	spine, neck []int
	inT         []mgl64.Quat // each joint's rotation in the model's space, in the T-pose
	// The heights of an ankle and a toe when the foot stands flat on the ground.
	ankleHeight, toeHeight float64
}

// A limb is an arm or a leg. Its end is the wrist or the ankle, and only a leg has a toe.
type limb struct {
	upper, lower int
	end, toe     point
	palm         mgl64.Quat // an arm's hand on its forearm, in the reference pose
}

// A point goes with a joint. It stands in for a joint that a skeleton lacks.
type point struct {
	joint  int
	offset mgl64.Vec3 // along the joint's rotated axes
}

func (p point) in(f *posing.Frame) mgl64.Vec3 {
	return f.Position(p.joint).Add(f.Rotation(p.joint).Rotate(p.offset))
}

// measure finds a model's humanoid and measures it.
func measure(m *asset.Model) (*body, error) {
	bones, err := humanoid.Find(m)
	if err != nil {
		return nil, err
	}
	b := &body{model: m, bones: bones}
	b.chooseReference()
	if !(b.legLength > 0 && b.legLength < math.MaxFloat32) {
		return nil, errors.New("the joints of its legs are all in one place")
	}
	b.findTrunk()
	b.findTPose()
	b.findGround()
	return b, nil
}

// at returns a joint's place in body space.
func (b *body) at(f *posing.Frame, joint int) mgl64.Vec3 { return b.toBody(f.Position(joint)) }

func (b *body) toBody(p mgl64.Vec3) mgl64.Vec3 {
	return b.axes.Conjugate().Rotate(p).Mul(1 / b.legLength)
}

func (b *body) toModel(p mgl64.Vec3) mgl64.Vec3 { return b.axes.Rotate(p).Mul(b.legLength) }

// attitude returns a joint's rotation from the T-pose, in body space.
func (b *body) attitude(f *posing.Frame, joint int) mgl64.Quat {
	return b.axes.Conjugate().Mul(f.Rotation(joint)).Mul(b.inT[joint].Conjugate()).Mul(b.axes)
}

// rotation is the inverse of attitude.
func (b *body) rotation(joint int, attitude mgl64.Quat) mgl64.Quat {
	return b.axes.Mul(attitude).Mul(b.axes.Conjugate()).Mul(b.inT[joint])
}

// middle returns the point between the tops of two limbs, in the model's space.
func middle(f *posing.Frame, limbs *[2]limb) mgl64.Vec3 {
	return mix(f.Position(limbs[0].upper), f.Position(limbs[1].upper), 0.5)
}

// breadth returns the line from the top of the right limb to that of the left, in the model's space.
func breadth(f *posing.Frame, limbs *[2]limb) mgl64.Vec3 {
	return f.Position(limbs[humanoid.Left].upper).Sub(f.Position(limbs[humanoid.Right].upper))
}

// torso returns the line from the thighs to the shoulders, in the model's space.
func (b *body) torso(f *posing.Frame) mgl64.Vec3 { return middle(f, &b.arms).Sub(middle(f, &b.legs)) }

// stature returns the line from the ankles to the shoulders, in the model's space.
func (b *body) stature(f *posing.Frame) mgl64.Vec3 {
	return middle(f, &b.arms).Sub(mix(b.legs[0].end.in(f), b.legs[1].end.in(f), 0.5))
}

// lines returns a limb's upper and lower bone, in body space.
func (b *body) lines(f *posing.Frame, l *limb) (upper, lower mgl64.Vec3) {
	bend := f.Position(l.lower)
	return b.toBody(bend.Sub(f.Position(l.upper))), b.toBody(l.end.in(f).Sub(bend))
}

// findTrunk lists the joints of the spine and the neck, with those that the map leaves out.
func (b *body) findTrunk() {
	m, hips := b.model, b.bones[humanoid.Hips]
	chest := b.bones[b.bones.Above(humanoid.Neck)]
	fork := commonAncestor(m, b.arms[0].upper, b.arms[1].upper)
	for _, bone := range [...]humanoid.Bone{humanoid.Head, humanoid.Neck} {
		if joint := b.bones[bone]; b.bones.Has(bone) && (fork == joint || m.IsBelow(fork, joint)) {
			fork = m.Joints[joint].Parent
		}
	}
	if m.IsBelow(fork, chest) {
		chest = fork
	}
	b.spine = b.chain(hips, b.bones[humanoid.Spine], b.bones[humanoid.Chest], b.bones[humanoid.UpperChest], chest)
	b.neck = b.chain(chest, b.bones[humanoid.Neck], b.bones[humanoid.Head])
}

// chain lists the given joints that exist, and those between each and the next in the hierarchy.
func (b *body) chain(first int, others ...int) []int {
	chain := []int{first}
	for _, joint := range others {
		if joint == asset.None || slices.Contains(chain, joint) {
			continue
		}
		last, start := chain[len(chain)-1], len(chain)
		chain = append(chain, joint)
		for above := b.model.Joints[joint].Parent; b.model.IsBelow(above, last); above = b.model.Joints[above].Parent {
			// A joint that the legs also hang from is part of the pelvis.
			if !b.model.IsBelow(b.legs[0].upper, above) && !slices.Contains(b.bones[:], above) {
				chain = append(chain, above)
			}
		}
		slices.Reverse(chain[start:])
	}
	return chain
}

func (b *body) chest() int { return b.neck[0] }

// commonAncestor returns the lowest joint that is or holds both of two, or None.
func commonAncestor(m *asset.Model, a, b int) int {
	for a != b {
		a, b = m.Joints[max(a, b)].Parent, min(a, b)
	}
	return a
}

// lowerFoot returns the ankle and the toe of the foot that is nearer the ground, in body space.
func (b *body) lowerFoot(f *posing.Frame) (ankle, toe mgl64.Vec3) {
	for side, leg := range b.legs {
		if a, t := b.toBody(leg.end.in(f)), b.toBody(leg.toe.in(f)); side == 0 || a[1]+t[1] < ankle[1]+toe[1] {
			ankle, toe = a, t
		}
	}
	return ankle, toe
}

// restsOnGround tells whether the reference pose stands at height 0. Motion capture often hangs from there.
func (b *body) restsOnGround() bool {
	ankle, toe := b.lowerFoot(b.reference)
	lowest := min(ankle[1], toe[1])
	return lowest > -0.1 && lowest < 0.5
}

// findGround takes the ground from the reference pose if that stands on it, and else from where the clips tread.
func (b *body) findGround() {
	ankle, toe := b.lowerFoot(b.reference)
	b.ankleHeight, b.toeHeight = ankle[1], toe[1]
	if b.restsOnGround() {
		return
	}
	var heights []float64
	for f := range b.somePoses() {
		heights = append(heights, min(b.foot(f, humanoid.Left).height(), b.foot(f, humanoid.Right).height()))
	}
	if slices.Sort(heights); len(heights) > 0 {
		ground := heights[len(heights)/5] // not the very lowest, which is noise
		b.ankleHeight, b.toeHeight = b.ankleHeight+ground, b.toeHeight+ground
	}
}
