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

// chooseReference prefers a pose that stands evenly, since only that shows how the head and the feet sit when level.
func (b *body) chooseReference() {
	rest := posing.NewFrame(b.model)
	b.refer(rest)
	if !b.standsEvenly() && !b.referToBindPose() {
		// In some motion capture, every bone rests along one axis. Its first frame is a pose, at least.
		if b.refer(rest); b.isFolded() && len(b.ownClips()) > 0 {
			first := posing.NewFrame(b.model)
			first.Play(&b.ownClips()[0], 0, false)
			b.refer(first)
		}
	}
	b.standUp()
	// Under a mirroring scale, the bones that are called left are on the right.
	if b.facesBackward() {
		for bone := humanoid.LeftEye; bone < humanoid.RightEye; bone++ {
			b.bones[bone], b.bones[bone.Opposite()] = b.bones[bone.Opposite()], b.bones[bone]
		}
		b.refer(b.reference)
	}
}

// ownClips leaves out the clips that were added to a model, so that the order of adding them does not matter.
func (b *body) ownClips() []asset.Clip { return b.model.Loaded()[0].Clips }

func (b *body) referToBindPose() bool {
	bind := bindPose(b.model, b.bones[humanoid.Hips])
	if bind == nil {
		return false
	}
	lowest := func() float64 {
		_, toe := b.lowerFoot(b.reference)
		return toe[1] * b.legLength
	}
	ground := lowest()
	if b.refer(bind); !b.standsEvenly() {
		return false
	}
	b.moveReference(mgl64.QuatIdent(), b.axes.Rotate(upward()).Mul(ground-lowest()))
	return true
}

// refer takes a pose as the reference, and finds the limbs and the axes in it.
func (b *body) refer(f *posing.Frame) {
	b.reference, b.legLength = f, 0
	for side := humanoid.Left; side <= humanoid.Right; side++ {
		b.arms[side] = b.findLimb(humanoid.LeftUpperArm.On(side))
		leg := b.findLimb(humanoid.LeftUpperLeg.On(side))
		if leg.toe = leg.end; b.bones.Has(humanoid.LeftToes.On(side)) {
			leg.toe = point{joint: b.bones[humanoid.LeftToes.On(side)]}
		} else if leg.end.joint != leg.lower {
			leg.toe = b.tip(leg.end.joint, mgl64.Vec3{})
		}
		knee := f.Position(leg.lower)
		b.legs[side] = leg
		b.legLength += (knee.Sub(f.Position(leg.upper)).Len() + knee.Sub(leg.end.in(f)).Len()) / 2
	}
	// A body that nearly faces along an axis is meant to, and only twists.
	const twist = 25 * degree
	up := nearestAxis(b.stature(f))
	left := across(unit(breadth(f, &b.legs)).Add(unit(breadth(f, &b.arms))), up)
	if angleBetween(left, nearestAxis(left)) < twist {
		left = nearestAxis(left)
	}
	b.axes = orientation(up, left)
}

func (b *body) findLimb(upper humanoid.Bone) limb {
	l := limb{upper: b.bones[upper], lower: b.bones[upper+1], end: point{joint: b.bones[upper+2]}}
	if l.end.joint == asset.None {
		l.end = b.tip(l.lower, b.reference.Position(l.lower).Sub(b.reference.Position(l.upper)))
	}
	return l
}

// tip returns where a bone ends: amid its farthest children, or else at a guess from the joint.
func (b *body) tip(joint int, guess mgl64.Vec3) point {
	var lines []mgl64.Vec3
	var longest float64
	for child, j := range b.model.Joints {
		isMesh := func(p asset.Part) bool { return p.Joint == child }
		if j.Parent == joint && !slices.ContainsFunc(b.model.Parts, isMesh) {
			line := b.reference.Position(child).Sub(b.reference.Position(joint))
			lines, longest = append(lines, line), max(longest, line.Len())
		}
	}
	if longest > guess.Len()/4 {
		lines = slices.DeleteFunc(lines, func(line mgl64.Vec3) bool { return line.Len() < longest*3/4 })
		guess = mgl64.Vec3{}
		for _, line := range lines {
			guess = guess.Add(line.Mul(1 / float64(len(lines))))
		}
	}
	return point{joint, b.reference.Rotation(joint).Conjugate().Rotate(guess)}
}

// standsEvenly tells whether the reference pose is upright, and the same on both sides.
func (b *body) standsEvenly() bool {
	const alike = 12 * degree
	for _, limbs := range [...]*[2]limb{&b.arms, &b.legs} {
		leftUpper, leftLower := b.lines(b.reference, &limbs[humanoid.Left])
		rightUpper, rightLower := b.lines(b.reference, &limbs[humanoid.Right])
		rightUpper[0], rightLower[0] = -rightUpper[0], -rightLower[0]
		if !(angleBetween(leftUpper, rightUpper) < alike && angleBetween(leftLower, rightLower) < alike) {
			return false
		}
	}
	return !b.isFolded()
}

// isFolded tells whether the thighs point up the torso.
func (b *body) isFolded() bool {
	left, _ := b.lines(b.reference, &b.legs[humanoid.Left])
	right, _ := b.lines(b.reference, &b.legs[humanoid.Right])
	return angleBetween(left.Add(right), b.toBody(b.torso(b.reference))) < 100*degree
}

func (b *body) facesBackward() bool {
	var ahead float64
	for _, leg := range b.legs {
		ahead += b.toBody(leg.toe.in(b.reference).Sub(leg.end.in(b.reference)))[2]
	}
	const clear = 0.05
	return b.reference.Matrix(b.bones[humanoid.Hips]).Det() < 0 && ahead < clear
}

// standUp raises a body that rests lying down but whose clips stand along y.
func (b *body) standUp() {
	up := b.axes.Rotate(upward())
	if up[1] > 0.5 {
		return
	}
	var usual mgl64.Vec3
	for f := range b.somePoses() {
		usual = usual.Add(unit(b.stature(f)))
	}
	if usual[1] > 0 && nearestAxis(usual) == upward() {
		b.moveReference(swing(up, upward()), mgl64.Vec3{})
	}
}

// moveReference turns the whole reference pose about the origin and then shifts it, leaving the hips' ancestors alone.
func (b *body) moveReference(turn mgl64.Quat, shift mgl64.Vec3) {
	moved := posing.NewFrame(b.model)
	moved.Copy(b.reference)
	holdsBone, fleshed := withAncestors(b.model, b.bones[:]), fleshedJoints(b.model)
	aboveHips := func(joint int) bool { return joint == asset.None || b.model.IsBelow(b.bones[humanoid.Hips], joint) }
	for joint, j := range b.model.Joints {
		if moved.Update(joint); aboveHips(j.Parent) && !aboveHips(joint) && (holdsBone[joint] || fleshed[joint]) {
			moved.SetRotation(joint, turn.Mul(b.reference.Rotation(joint)))
			moved.SetPosition(joint, turn.Rotate(b.reference.Position(joint)).Add(shift))
		}
	}
	b.refer(moved)
}

// somePoses yields a few hundred poses from the model's own clips, in one frame.
func (b *body) somePoses() func(func(*posing.Frame) bool) {
	return func(yield func(*posing.Frame) bool) {
		const poses = 256
		clips, f := b.ownClips(), posing.NewFrame(b.model)
		for i := 0; i < poses && len(clips) > 0; i++ {
			whole, share := math.Modf((float64(i) + 0.5) / poses * float64(len(clips)))
			clip := &clips[int(whole)]
			if f.Play(clip, share*float64(clip.Duration), false); !yield(f) {
				return
			}
		}
	}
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
