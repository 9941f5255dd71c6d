package derive

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
)

// Two skeletons count as one while their bones differ by no more than this.
const (
	sameLength = 1.25 // as a ratio
	sameTurn   = 20 * math.Pi / 180
)

// A Fit says how well one model's clips bind by name to another.
type Fit struct {
	Bound   int      // how many of the joints that the clips move have a match
	Unbound []string // the names of those that have none
	// Units is how many times as long the lender's bones are, as its clips measure them. It is 1 if they are alike.
	Units float64
	// Turned is a joint that rests at another angle, or is empty, and Turn is by how many radians.
	Turned string
	Turn   float64
}

// FitOf compares two skeletons where the lender's clips move them.
func FitOf(m, lender *asset.Model) Fit {
	animated := animatedJoints(lender)
	return fitOf(m, lender, matchJoints(lender, m, animated))
}

func fitOf(m, lender *asset.Model, match []int) Fit {
	moved := make([][asset.Scale + 1]bool, len(lender.Joints))
	for _, clip := range lender.Clips {
		for _, c := range clip.Channels {
			if c.Path <= asset.Scale {
				moved[c.Target][c.Path] = true
			}
		}
	}
	fit := Fit{Units: 1}
	var lent, own float64
	for joint, to := range match {
		from := &lender.Joints[joint]
		switch {
		case moved[joint] == [3]bool{}:
			continue
		case to == asset.None:
			fit.Unbound = append(fit.Unbound, from.Name)
			continue
		}
		fit.Bound++
		if moved[joint][asset.Translation] {
			lent += precision.Widen3(from.Rest.Translation).Len()
			own += precision.Widen3(m.Joints[to].Rest.Translation).Len()
		}
		cosine := math.Abs(float64(from.Rest.Rotation.Dot(m.Joints[to].Rest.Rotation)))
		if turn := 2 * math.Acos(min(cosine, 1)); moved[joint][asset.Rotation] && turn > max(fit.Turn, sameTurn) {
			fit.Turned, fit.Turn = from.Name, turn
		}
	}
	if lent > 0 && own > 0 && (lent > sameLength*own || own > sameLength*lent) {
		fit.Units = lent / own
	}
	if fit.Turned == "" {
		fit.compareBones(m, lender, match, moved)
	}
	return fit
}

// compareBones looks for a bone that points another way, as in files whose joints all rest unturned.
func (f *Fit) compareBones(m, lender *asset.Model, match []int, moved [][3]bool) {
	theirs, ours := posing.NewFrame(lender), posing.NewFrame(m)
	var longest float64
	for joint, j := range lender.Joints {
		if j.Parent != asset.None {
			longest = max(longest, theirs.Position(joint).Sub(theirs.Position(j.Parent)).Len())
		}
	}
	for joint, to := range match {
		parent := lender.Joints[joint].Parent
		if to == asset.None || parent == asset.None || match[parent] == asset.None || !moved[parent][asset.Rotation] {
			continue
		}
		a, b := theirs.Position(joint).Sub(theirs.Position(parent)), ours.Position(to).Sub(ours.Position(match[parent]))
		// Short bones point all ways among characters that share their clips well.
		if turn := math.Atan2(a.Cross(b).Len(), a.Dot(b)); a.Len() > longest/4 && turn > max(f.Turn, sameTurn) {
			f.Turned, f.Turn = lender.Joints[parent].Name, turn
		}
	}
}

// Poor tells whether the clips would look wrong, and not only lack a few joints such as props or fingers.
func (f Fit) Poor() bool { return f.Units != 1 || f.Turned != "" || len(f.Unbound) > f.Bound }

// warnings describes a fit, in a line for each thing that is wrong.
func (f Fit) warnings(lender string) (lines []string) {
	const remedy = "; if both are humanoids, retarget its clips instead (--retarget, or WithRetargeted)"
	if f.Units != 1 {
		lines = append(lines, fmt.Sprintf("%q has other units or proportions: its bones are %.3g times as long as this model's", lender, f.Units))
	}
	if f.Turned != "" {
		lines = append(lines, fmt.Sprintf("%q has another rest pose: %.80q differs by %.0f degrees", lender, f.Turned, mgl64.RadToDeg(f.Turn)))
	}
	if len(f.Unbound) > 0 {
		const shown = 8
		names := strings.Trim(fmt.Sprintf("%.60q", f.Unbound[:min(len(f.Unbound), shown)]), "[]")
		if len(f.Unbound) > shown {
			names += " and others"
		}
		lines = append(lines, fmt.Sprintf("%d of the joints that %q moves did not bind: %s", len(f.Unbound), lender, names))
	}
	if len(lines) > 0 {
		lines[0] += remedy
	}
	return lines
}
