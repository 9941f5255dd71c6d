package derive

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/humanoid"
	"github.com/throng/throng/internal/posing"
)

// otherSide returns a name with its sides swapped, as "hand.R" for "hand.L". Other names come back as they are.
func otherSide(name string) string {
	opposites := [...]string{"left", "right", "Left", "Right", "LEFT", "RIGHT", "l", "r", "L", "R", "左", "右"}
	var swapped strings.Builder
	for _, word := range words(name) {
		if i := slices.Index(opposites[:], word); i >= 0 {
			word = opposites[i^1]
		}
		swapped.WriteString(word)
	}
	return swapped.String()
}

// words cuts a name before each capitalised word, and around everything that is not a letter with a case.
func words(name string) (list []string) {
	runes, start := []rune(name), 0
	cased := func(r rune) bool { return unicode.IsUpper(r) || unicode.IsLower(r) }
	for i := 1; i <= len(runes); i++ {
		if i == len(runes) || !cased(runes[i]) || !cased(runes[i-1]) ||
			unicode.IsUpper(runes[i]) && (unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			list, start = append(list, string(runes[start:i])), i
		}
	}
	return list
}

// withoutSerial drops the number that some exporters give every node, as in "LeftLeg_015".
func withoutSerial(name string) string { return strings.TrimRightFunc(name, unicode.IsDigit) }

// A plane is the one between a skeleton's sides.
type plane struct{ point, normal mgl64.Vec3 }

func (p plane) reflect(v mgl64.Vec3) mgl64.Vec3 {
	return v.Sub(p.normal.Mul(2 * v.Sub(p.point).Dot(p.normal)))
}

// A pairing gives each joint the one that it swaps with, so that the parents of a pair are a pair too.
type pairing struct {
	pose  *posing.Frame
	plane plane
	size  float64 // of the skeleton
	// partners has the joint itself for one in the middle, and None for one that only one side has.
	partners []int
	children [][]int // by joint + 1
}

// pairJoints pairs joints by a humanoid map, which may be nil, then by their names, and then by their places.
func pairJoints(pose *posing.Frame, between plane, bones *humanoid.Map) *pairing {
	m := pose.Model
	p := &pairing{pose: pose, plane: between, partners: slices.Repeat([]int{asset.None}, len(m.Joints)), children: make([][]int, len(m.Joints)+1)}
	for joint, j := range m.Joints {
		p.children[j.Parent+1] = append(p.children[j.Parent+1], joint)
		p.size = max(p.size, pose.Position(joint).Sub(between.point).Len())
	}
	for bone := humanoid.Hips; bones != nil && bone < humanoid.RightEye; bone++ {
		p.pairWithAncestors(bones[bone], bones[bone.Opposite()])
	}
	p.pairChildren(asset.None, asset.None)
	for joint := range m.Joints {
		if p.partners[joint] >= joint {
			p.pairChildren(joint, p.partners[joint])
		}
	}
	return p
}

// pairWithAncestors pairs two joints and all above them, unless their hierarchies differ.
func (p *pairing) pairWithAncestors(a, b int) {
	var pairs [][2]int
	for joints := p.pose.Model.Joints; a != asset.None && b != asset.None && p.partners[a] == asset.None && p.partners[b] == asset.None; {
		pairs, a, b = append(pairs, [2]int{a, b}), joints[a].Parent, joints[b].Parent
	}
	if a == asset.None && b == asset.None || a != asset.None && b != asset.None && p.partners[a] == b {
		for _, pair := range pairs {
			p.pair(pair[0], pair[1])
		}
	}
}

// pair joins two joints that are both still free.
func (p *pairing) pair(a, b int) {
	if p.partners[a] == asset.None && p.partners[b] == asset.None {
		p.partners[a], p.partners[b] = b, a
	}
}

func (p *pairing) pairChildren(parent, opposite int) {
	joints, ours, theirs := p.pose.Model.Joints, p.children[parent+1], p.children[opposite+1]
	for _, spell := range []func(string) string{strings.TrimSpace, withoutSerial} {
		free := map[string][]int{}
		for _, joint := range theirs {
			if name := spell(joints[joint].Name); p.partners[joint] == asset.None {
				free[name] = append(free[name], joint)
			}
		}
		for _, joint := range ours {
			name := spell(joints[joint].Name)
			if other := otherSide(name); other != name && len(free[other]) == 1 {
				p.pair(joint, free[other][0])
			}
		}
	}
	if parent != opposite && len(ours) == 1 && len(theirs) == 1 {
		p.pair(ours[0], theirs[0])
	}
	p.pairByPlace(ours, theirs)
	for _, joint := range ours {
		if parent == opposite {
			p.pair(joint, joint)
		}
	}
}

// pairByPlace pairs the joints that lie nearest to each other's reflections.
func (p *pairing) pairByPlace(ours, theirs []int) {
	const tolerance, mostComparisons = 0.05, 1 << 16
	if len(ours)*len(theirs) > mostComparisons {
		return
	}
	type candidate struct {
		a, b int
		miss float64
	}
	var candidates []candidate
	for _, a := range ours {
		for _, b := range theirs {
			// Both collarbones may start in the middle, so where their bones lead counts too.
			miss := p.miss(a, b) + p.miss(p.onlyChild(a), p.onlyChild(b))/2
			if a == b {
				miss -= p.size * 1e-4
			}
			if miss < tolerance*p.size {
				candidates = append(candidates, candidate{a, b, miss})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.miss, b.miss) })
	for _, c := range candidates {
		p.pair(c.a, c.b)
	}
}

// onlyChild returns a joint's only child, or else the joint.
func (p *pairing) onlyChild(joint int) int {
	if children := p.children[joint+1]; len(children) == 1 {
		return children[0]
	}
	return joint
}

// miss returns how far one joint is from the reflection of another.
func (p *pairing) miss(a, b int) float64 {
	return p.plane.reflect(p.pose.Position(a)).Sub(p.pose.Position(b)).Len()
}

// symmetry scores a pairing: it rises with each pair that lies well apart and reflects well. It is 0 if there is none.
func (p *pairing) symmetry() (score float64) {
	for a, b := range p.partners {
		if b > a {
			apart := math.Abs(p.pose.Position(a).Sub(p.pose.Position(b)).Dot(p.plane.normal))
			if apart > 0.01*p.size {
				score += apart / (apart + 4*p.miss(a, b))
			}
		}
	}
	return score
}

// pairMorphs returns the morph that each swaps with, which may be itself.
func pairMorphs(m *asset.Model, joints []int) []int {
	type key struct {
		joint int
		name  string
	}
	named := map[key]int{}
	for i, morph := range slices.Backward(m.Morphs) {
		named[key{morph.Joint, morph.Name}] = i
	}
	partners := make([]int, len(m.Morphs))
	for i := range partners {
		partners[i] = i
	}
	for i, morph := range m.Morphs {
		for _, joint := range []int{joints[morph.Joint], morph.Joint} {
			if other, found := named[key{joint, otherSide(morph.Name)}]; found && morph.Name != "" && partners[i] == i && partners[other] == other {
				partners[i], partners[other] = other, i
			}
		}
	}
	return partners
}
