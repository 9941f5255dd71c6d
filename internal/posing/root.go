package posing

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/precision"
)

// RootModes is how many root-motion modes there are.
const RootModes = graph.ClimbAndTurn + 1

// A Root is what the root-motion modes need to know of one clip.
type Root struct {
	RootID
	Steady bool        // the hips go over the ground at a constant speed, but for their sway
	Joints []RootJoint // those that some mode changes, in rising order

	path *graph.RootPath
}

// A RootID is equal for the roots of two variants of a model if they do the same to the same channels.
type RootID struct {
	Joint  int // the hips; None when the clip neither moves nor turns the body
	Stride graph.Stride
	named  bool
	rest   mgl64.Vec3
	parent frame
}

// A RootJoint is a joint that root motion acts on: the hips, or one that goes along beside them.
type RootJoint struct {
	Joint int

	channels    [2]*asset.Channel // translation and rotation; a key of the rest value where the clip has none
	modes       [2][RootModes]graph.RootMotion
	space       *space
	rest        mgl64.Vec3
	pinToModel  bool // Pinned undoes the movement of the joints above too
	restInModel mgl64.Vec3
	path, line  path // line is the path at a constant speed
}

func (m *Model) rootJoint(clip *keyedClip, joint int, s *space) RootJoint {
	rest := precision.Widen3(m.Joints[joint].Rest.Translation)
	j := RootJoint{Joint: joint, space: s, rest: rest, restInModel: m.restFrames()[joint].toModelSpace(rest)}
	for path := range asset.Scale {
		if j.channels[path] = clip.channels[joint][path]; j.channels[path] == nil {
			j.channels[path] = &asset.Channel{Path: path, Target: joint, Times: []float32{0}, Values: [][4]float32{precision.Narrow4(m.rest(path, joint))}}
		}
	}
	return j
}

// Root finds a clip's hips and their travel.
func (m *Model) Root(source *asset.Clip) Root {
	clip, root := m.keyed(source), Root{RootID: RootID{Joint: asset.None}, Steady: true}
	joint, topmost := m.findHips(clip)
	if joint == asset.None || m.Joints[joint].Matrix != nil {
		return root
	}
	hips := m.rootJoint(clip, joint, m.spaceOf(clip, joint))
	if channels := clip.channels[joint]; channels[asset.Translation] == nil && channels[asset.Rotation] == nil && hips.space.links == nil {
		return root
	}
	root.RootID = RootID{Joint: joint, named: m.Hips != nil, rest: hips.rest, parent: hips.space.usual}
	root.Joints = root.follow(m, clip, &hips)

	// Pinned holds the hips, unless they only turn above a joint that moves.
	frames := m.restFrames()
	pinned := &hips
	if topmost != asset.None && topmost != joint && frames[joint].holds(&frames[topmost]) {
		below := m.rootJoint(clip, topmost, hips.space)
		pinned = &below
	} else {
		hips.pinToModel = topmost != asset.None && topmost != joint && hips.space.links != nil
	}
	if pinned.pinToModel || clip.channels[pinned.Joint][asset.Translation] != nil {
		pinned.modes[asset.Translation][graph.Pinned] = graph.Pinned
	}
	if root.Joints = append(root.Joints, hips); pinned != &hips {
		root.Joints = append(root.Joints, *pinned)
	}
	slices.SortFunc(root.Joints, func(a, b RootJoint) int { return a.Joint - b.Joint })
	return root
}

// follow finds the root's path, and what each mode does to the hips. It returns their companions.
func (r *Root) follow(m *Model, clip *keyedClip, hips *RootJoint) (companions []RootJoint) {
	start, end := m.firstKey(clip), float64(clip.Duration)
	trace := hips.trace(start, end)
	for _, key := range trace.keys {
		if !(2*trace.from.Len()+mgl64.Vec3(key.Travel).Len()+math.Abs(key.Turn) <= math.MaxFloat32) { // baking refuses such a model
			return nil
		}
	}
	r.Stride = graph.Stride{From: [2]float64{trace.from[0], trace.from[2]}, To: [2]float64{trace.from[0], trace.from[2]}}
	if len(trace.keys) < 2 {
		return nil
	}
	hips.path, r.Steady = trace.path(m.restHeight(hips.Joint))
	hips.line = path{hips.path[0], hips.path[len(hips.path)-1]}
	r.Stride.To, r.Stride.Turn = [2]float64{trace.to[0], trace.to[2]}, hips.line[1].Turn

	var travels, rises, turns bool
	for _, key := range hips.path {
		travels, rises, turns = travels || key.Travel[0] != 0 || key.Travel[2] != 0, rises || key.Travel[1] != 0, turns || key.Turn != 0
	}
	hips.listModes(travels, rises, turns)
	// An exporter's rounding gives a loop on the spot a little travel, which is not worth taking from other joints.
	const noise = 1e-4
	travels = travels && (!r.Steady || r.Distance() > noise*m.restHeight(hips.Joint))
	if travels || rises || turns {
		spaces := map[int]*space{m.Joints[hips.Joint].Parent: hips.space}
		for _, joint := range m.companions(clip, hips, r.Steady) {
			parent := m.Joints[joint].Parent
			if spaces[parent] == nil {
				spaces[parent] = m.spaceOf(clip, joint)
			}
			companion := m.rootJoint(clip, joint, spaces[parent])
			companion.path, companion.modes = hips.path, hips.modes
			if r.Steady && !travels {
				companion.listModes(false, rises, turns)
			}
			companions = append(companions, companion)
		}
	}

	// InPlace acts on the hips alone, so it cannot stand in for Travel where others go along.
	modes := &hips.modes[asset.Translation]
	if r.Stride.From != r.Stride.To {
		modes[graph.InPlace] = graph.InPlace
	}
	for mode := range modes {
		if r.Steady && modes[mode] == graph.Travel {
			modes[mode] = modes[graph.InPlace]
		}
	}
	if asInPlace := r.Steady && (companions == nil || !travels); !asInPlace || rises || start > 0 || len(hips.path) > 2 {
		r.path = &graph.RootPath{Keys: hips.path.forGraph(), Steady: asInPlace}
	}
	return companions
}

// listModes notes for each mode that follows the path the simplest one that does the same.
func (j *RootJoint) listModes(travels, rises, turns bool) {
	either := func(differs bool, own, simpler graph.RootMotion) graph.RootMotion {
		if differs {
			return own
		}
		return simpler
	}
	translation, rotation := &j.modes[asset.Translation], &j.modes[asset.Rotation]
	translation[graph.Travel] = either(travels, graph.Travel, graph.AsAuthored)
	translation[graph.TravelAndTurn] = either(turns, graph.TravelAndTurn, translation[graph.Travel])
	translation[graph.Climb] = either(rises, graph.Climb, translation[graph.Travel])
	translation[graph.ClimbAndTurn] = either(rises, either(turns, graph.ClimbAndTurn, graph.Climb), translation[graph.TravelAndTurn])
	rotation[graph.TravelAndTurn] = either(turns, graph.TravelAndTurn, graph.AsAuthored)
	rotation[graph.ClimbAndTurn] = rotation[graph.TravelAndTurn]
}

// Distance returns how far over the ground the hips end from where they began.
func (r *Root) Distance() float64 {
	return math.Hypot(r.Stride.To[0]-r.Stride.From[0], r.Stride.To[1]-r.Stride.From[1])
}

// Rise returns how far the hips end above where they began.
func (r *Root) Rise() float64 {
	if r.path == nil {
		return 0
	}
	return r.path.Keys[len(r.path.Keys)-1].Travel[1]
}

// Of returns what root motion does to a joint, or nil if no mode changes it.
func (r *Root) Of(joint int) *RootJoint {
	if i, found := slices.BinarySearchFunc(r.Joints, joint, func(j RootJoint, joint int) int { return j.Joint - joint }); found {
		return &r.Joints[i]
	}
	return nil
}

// Corrected returns a value of the clip under a mode, if the mode changes it. It may do so where the clip
// has no channel.
func (r *Root) Corrected(path asset.Path, target int, mode graph.RootMotion, t float64) (_ mgl64.Vec4, changed bool) {
	if mode == graph.AsAuthored || path > asset.Rotation {
		return mgl64.Vec4{}, false
	}
	if j := r.Of(target); j != nil && j.Mode(path, mode) != graph.AsAuthored {
		return j.Value(path, mode, t, false), true
	}
	return mgl64.Vec4{}, false
}

// Mode returns the simplest mode that does the same to the joint's translation or rotation.
func (j *RootJoint) Mode(path asset.Path, mode graph.RootMotion) graph.RootMotion {
	return j.modes[path][mode]
}

// Channel returns the translation or rotation that the modes start from.
func (j *RootJoint) Channel(path asset.Path) *asset.Channel { return j.channels[path] }

// Start returns the time at which the root sets out.
func (j *RootJoint) Start() float32 {
	if j.path == nil {
		return 0
	}
	return float32(j.path[0].Time)
}

// Holds tells whether a mode gives the joint one translation throughout.
func (j *RootJoint) Holds(mode graph.RootMotion) bool { return mode == graph.Pinned && !j.pinToModel }

// Bends tells whether a mode can bend a channel between its keys.
func (j *RootJoint) Bends(mode graph.RootMotion) bool {
	return j.space.links != nil || mode != graph.InPlace && (len(j.path) > 2 || takesTurn(mode))
}

func takesTurn(mode graph.RootMotion) bool {
	return mode == graph.TravelAndTurn || mode == graph.ClimbAndTurn
}

// Value returns the joint's translation or rotation under a mode: at time t, or else just before it.
func (j *RootJoint) Value(path asset.Path, mode graph.RootMotion, t float64, before bool) mgl64.Vec4 {
	if mode = j.modes[path][mode]; j.Holds(mode) {
		return j.rest.Vec4(0)
	}
	at := instant{t, before}
	authored, f := at.of(j.channels[path]), j.space.at(at)
	var root graph.RootKey
	switch {
	case mode == graph.AsAuthored || j.space.links != nil && f.collapsed(&j.space.usual):
		return authored
	case mode == graph.Pinned:
		return f.toParentSpace(j.restInModel).Vec4(0)
	case mode == graph.InPlace:
		root = j.line.at(at)
	default:
		root = j.path.at(at)
	}
	if path == asset.Rotation {
		return maths.FromQuat(mgl64.QuatRotate(-root.Turn, f.up()).Mul(maths.ToQuat(authored)))
	}
	if mode < graph.Climb {
		root.Travel[1] = 0
	}
	if !takesTurn(mode) {
		return authored.Sub(maths.Solve(f.toModel, root.Travel).Vec4(0))
	}
	fromRoot := f.toModelSpace(authored.Vec3()).Sub(mgl64.Vec3{root.Turning[0], root.Travel[1], root.Turning[1]})
	return f.toParentSpace(mgl64.Rotate3DY(-root.Turn).Mul3x1(fromRoot)).Vec4(0)
}

// Swept yields translations whose convex hull holds all that the modes give the joint over a clip.
func (j *RootJoint) Swept(duration float32) iter.Seq[mgl64.Vec3] {
	return func(yield func(mgl64.Vec3) bool) {
		instants := j.instants(0, float64(duration), j.path)
		for mode := graph.InPlace; mode < RootModes; mode++ {
			if slices.Index(j.modes[asset.Translation][:], j.modes[asset.Translation][mode]) != int(mode) {
				continue
			}
			value := func(at instant) mgl64.Vec3 { return j.Value(asset.Translation, mode, at.time, at.before).Vec3() }
			for i, at := range instants {
				from := instants[max(i-1, 0)]
				if !sweep(yield, value, from, at, j.arcs(mode, from, at)) {
					return
				}
			}
		}
	}
}

// arcs returns into how many pieces the time between two instants must be cut for the root to turn little in each.
func (j *RootJoint) arcs(mode graph.RootMotion, from, to instant) int {
	const longestArc, most = math.Pi / 16, 256
	if j.path == nil || !takesTurn(mode) || from.time == to.time {
		return 1
	}
	return 1 + int(min(math.Abs(j.path.at(to).Turn-j.path.at(from).Turn)/longestArc, most))
}

// sweep yields the end of each piece of a curve, and a point that lies well beyond its bulge.
func sweep(yield func(mgl64.Vec3) bool, value func(instant) mgl64.Vec3, from, to instant, pieces int) bool {
	start, step := value(from), (to.time-from.time)/float64(pieces)
	for i := 1; i <= pieces; i++ {
		at := to
		if i < pieces {
			at = instant{time: from.time + step*float64(i)}
		}
		end := value(at)
		chord := start.Add(end).Mul(0.5)
		if !yield(end) || step > 0 && !yield(chord.Add(value(instant{time: at.time - step/2}).Sub(chord).Mul(3))) {
			return false
		}
		start = end
	}
	return true
}
