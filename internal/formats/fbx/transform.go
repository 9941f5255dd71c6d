package fbx

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
)

// The properties that place a node. Its matrix is
//
//	Translation · RotationOffset · RotationPivot · PreRotation · Rotation · PostRotation⁻¹ · RotationPivot⁻¹ ·
//	ScalingOffset · ScalingPivot · Scaling · ScalingPivot⁻¹
//
// which is always one translation, one rotation and one scale.
const (
	localTranslation = iota
	localRotation
	localScaling
	preRotation
	postRotation
	rotationOffset
	rotationPivot
	scalingOffset
	scalingPivot
	transformCount
)

func transformProperties() [transformCount]string {
	return [...]string{
		"Lcl Translation", "Lcl Rotation", "Lcl Scaling", "PreRotation", "PostRotation",
		"RotationOffset", "RotationPivot", "ScalingOffset", "ScalingPivot",
	}
}

type transform [transformCount]animated

// A motion gives a node's joint its values at any time of one take.
type motion struct {
	*settings
	node *node
	own  *transform

	// The scales of the nodes above, where plain parenting would not give their effect.
	stretch   scaleProduct // of its translation
	inherited scaleProduct // of its scale
}

// A scaleProduct is some nodes' scales multiplied together, and divided by that of one more.
type scaleProduct struct {
	factors []*animated
	divisor *animated // may be nil
}

func (p scaleProduct) at(time float64) mgl64.Vec3 {
	result := ones()
	for _, factor := range p.factors {
		result = product(result, factor.at(time))
	}
	if p.divisor != nil {
		result = product(result, reciprocal(p.divisor.at(time)))
	}
	return result
}

func (p scaleProduct) inputs(more ...*animated) []*animated {
	if p.divisor != nil {
		more = append(more, p.divisor)
	}
	return append(more, p.factors...)
}

func (r *reader) motionOf(n *node, t *take) (*motion, error) {
	m := &motion{settings: &r.settings, node: n, own: t.transformOf(n)}
	var steps int
	m.inherited, steps = inheritedScale(n, t)
	if p := n.parent; p != nil && p.split && n.inherits != asMatrices {
		m.stretch, _ = inheritedScale(p, t)
		m.stretch.factors = append(m.stretch.factors, &t.transformOf(p)[localScaling])
	}
	const stepCost = 256 // high, since a chain of such nodes takes time by the square of its length
	err := r.Spend(1, visitCost+steps*stepCost)
	if err != nil && steps > 0 {
		err = fmt.Errorf("it inherits uneven scales from %d nodes, so apply them before exporting: %w", steps, err)
	}
	return m, err
}

// inheritedScale returns what a node's scale is multiplied by, and how many nodes it climbed to find out.
// A split parent's joint lacks its scale, so a child that wants it must take it on. Any other has a
// uniform scale, which a child that does not want it divides out.
func inheritedScale(n *node, t *take) (p scaleProduct, steps int) {
	for ; n.parent != nil && n.inherits != asMatrices; n, steps = n.parent, steps+1 {
		above := &t.transformOf(n.parent)[localScaling]
		if !n.parent.split {
			if n.inherits == notAtAll {
				p.divisor = above
			}
			break
		}
		if n.inherits == alongOwnAxes {
			p.factors = append(p.factors, above)
		}
	}
	return p, steps
}

// turned returns the node's whole rotation, in the file's axes.
func (m *motion) turned(time float64) mgl64.Quat {
	q := m.node.order.quat(m.own[localRotation].at(time))
	if !m.node.oriented {
		return q
	}
	if pre := &m.own[preRotation]; !pre.isZero() {
		q = xyz().quat(pre.at(time)).Mul(q)
	}
	if post := &m.own[postRotation]; !post.isZero() {
		q = q.Mul(xyz().quat(post.at(time)).Conjugate())
	}
	return q
}

func (m *motion) translation(time float64) mgl64.Vec4 {
	pivot, centre := m.own[rotationPivot].at(time), m.own[scalingPivot].at(time)
	arm := m.own[scalingOffset].at(time).Add(centre).Sub(pivot)
	if centre != (mgl64.Vec3{}) {
		arm = arm.Sub(product(centre, m.own[localScaling].at(time)))
	}
	if arm != (mgl64.Vec3{}) {
		arm = m.turned(time).Rotate(arm)
	}
	t := m.own[localTranslation].at(time).Add(m.own[rotationOffset].at(time)).Add(pivot).Add(arm)
	if p := m.node.parent; p != nil {
		return product(product(t, m.stretch.at(time)), m.lengths(p.metres)).Vec4(0)
	}
	return m.turn.Rotate(product(t, m.lengths(m.metres))).Vec4(0)
}

func (m *motion) rotation(time float64) mgl64.Vec4 {
	q := m.turned(time)
	if m.mirrored {
		q.V[1], q.V[2] = -q.V[1], -q.V[2]
	}
	if m.node.parent == nil {
		q = m.turn.Mul(q)
	}
	return maths.FromQuat(q)
}

func (m *motion) scale(time float64) mgl64.Vec4 {
	s := product(m.own[localScaling].at(time), m.inherited.at(time))
	if m.node.parent == nil {
		s = s.Mul(m.metres / m.node.metres)
	}
	return s.Vec4(0)
}

// signals returns the translation, rotation and scale, each with the properties that it depends on.
func (m *motion) signals() [3]signal {
	own := m.own
	turning := []*animated{&own[localRotation], &own[preRotation], &own[postRotation]}
	placing := m.stretch.inputs(&own[localTranslation], &own[rotationOffset], &own[rotationPivot], &own[scalingOffset], &own[scalingPivot])
	if !own[scalingPivot].isZero() {
		placing = append(placing, &own[localScaling])
	}
	if !own[scalingPivot].isZero() || !own[rotationPivot].isZero() || !own[scalingOffset].isZero() {
		placing = append(placing, turning...)
	}
	return [...]signal{
		{asset.Translation, placing, m.translation},
		{asset.Rotation, turning, m.rotation},
		{asset.Scale, m.inherited.inputs(&own[localScaling]), m.scale},
	}
}
