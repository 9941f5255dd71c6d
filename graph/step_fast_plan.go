package graph

import "math"

// A fastPlan is a state laid out for the fast path. It has segments, bands or an emptyLength, or else the state needs the full step.
type fastPlan struct {
	thresholds      []float64 // a 1D tree's points, rising; none for a lone clip
	segments        []segment // before the first threshold and after each
	parameter       int
	exits           [2]fastExits // the state's own, and the layer's from ANY
	loop            bool
	weightParameter int
	emptyLength     float64 // the cycle of a state that plays nothing

	// Of a 2D tree.
	bands                   *bands
	parameterY              int
	clips                   []segmentClip // their lengths count only their own speeds
	speeds                  [2]float64    // the tree's and the state's, without their signs
	blending                uint16
	firesAll, firesHeaviest bool
}

// fastExits are some transitions, laid out so that most can be ruled out without being read.
type fastExits struct {
	guards    []guard
	unguarded []*transition // those with no test
}

// A guard is the range in which a parameter must lie for a transition's first test to pass.
type guard struct {
	least, most float64
	parameter   int
	transition  *transition
}

func fastExitsOf(list []transition) (exits fastExits) {
	for i := range list {
		t := &list[i]
		if len(t.tests) == 0 {
			exits.unguarded = append(exits.unguarded, t)
			continue
		}
		test := &t.tests[0]
		g := guard{test.value, test.value, test.parameter, t}
		if test.accepts&below != 0 {
			g.least = math.Inf(-1)
		}
		if test.accepts&above != 0 {
			g.most = math.Inf(1)
		}
		exits.guards = append(exits.guards, g)
	}
	return exits
}

// A segment is a range of the parameter in which the same two clips play. Beyond the outer thresholds
// the scale is 0, and the lower clip plays alone.
type segment struct {
	from, scale  float64 // the upper clip weighs (parameter − from) × scale
	lower, upper segmentClip
	hasExits     bool
	weighted     bool // its layer has a weight parameter
	blending     uint16
	// firing are the clips whose events fire: while the lower is the heavier, at a tie, and while the upper is.
	firing [3][]*segmentClip
}

type segmentClip struct {
	playback
	length float64 // of a cycle in seconds, with all speeds counted
	events *clipEvents
}

func (a *Animator) planFastPath() {
	g := a.graph
	a.fastPlans = make([]fastPlan, len(g.states))
	for i := range g.layers {
		l := &g.layers[i]
		fromAny := fastExitsOf(l.fromAny)
		for id := l.start + 1; l.owns(id); id++ {
			s, plan := &g.states[id], &a.fastPlans[id]
			if s.memory > 0 || s.speedParameter >= 0 || s.speed == 0 || len(s.markerGroups) > 0 {
				continue
			}
			*plan = fastPlan{
				exits: [2]fastExits{fastExitsOf(s.exits), fromAny}, loop: s.loop, blending: a.layerBlendings[i],
				weightParameter: l.weightParameter, firesAll: l.policy == FireAll, firesHeaviest: l.policy == FireHeaviest,
			}
			switch root := s.root; {
			case root.kind == emptyNode || root.kind == clipNode && a.unbound[root.leaf]:
				plan.emptyLength = max(1/math.Abs(s.speed), shortestCycle)
			case root.kind == bandTree:
				a.planPlane(plan, s)
			default:
				a.planSegments(plan, s, len(s.exits)+len(l.fromAny) > 0)
			}
		}
	}
}

// fastClips returns nil unless all the nodes are clips.
func (a *Animator) fastClips(s *state, nodes []node) []segmentClip {
	clips := make([]segmentClip, len(nodes))
	for i, n := range nodes {
		if n.kind != clipNode {
			return nil
		}
		clip := a.clips[n.leaf]
		clips[i] = segmentClip{length: a.durations[clip] / n.absSpeed, events: &a.clipEvents[clip]}
		clips[i].play(&a.binding, clip, s.motion, s.loop, n.backward != (s.speed < 0))
	}
	return clips
}

func (a *Animator) planPlane(plan *fastPlan, s *state) {
	if root := s.root; a.fastClips(s, root.children) != nil {
		plan.bands, plan.clips, plan.speeds = &root.bands, a.fastClips(s, root.children), [2]float64{root.absSpeed, math.Abs(s.speed)}
		plan.parameter, plan.parameterY = root.inputs[0], root.inputs[1]
	}
}

func (a *Animator) planSegments(plan *fastPlan, s *state, hasExits bool) {
	root, speed := s.root, math.Abs(s.speed)
	nodes, order := []node{*root}, []int{0}
	if root.kind == linearTree && len(root.line.thresholds) == len(root.children) {
		nodes, order, speed = root.children, root.line.thresholdOf, speed*root.absSpeed
		plan.thresholds, plan.parameter = root.line.thresholds, root.inputs[0]
	}
	unsorted := a.fastClips(s, nodes)
	if unsorted == nil {
		return
	}
	clips := make([]*segmentClip, len(unsorted))
	for i := range unsorted {
		if unsorted[i].length /= speed; unsorted[i].length < shortestCycle {
			return
		}
		clips[order[i]] = &unsorted[i]
	}
	for i := range len(plan.thresholds) + 1 {
		playing := clips[max(i-1, 0):min(i+1, len(clips))]
		next := segment{lower: *playing[0], hasExits: hasExits, weighted: plan.weightParameter >= 0, blending: plan.blending, firing: [3][]*segmentClip{playing, playing, playing}}
		if len(playing) == 2 {
			next.from, next.scale, next.upper = plan.thresholds[i-1], 1/(plan.thresholds[i]-plan.thresholds[i-1]), *playing[1]
		}
		if plan.firesAll {
			next.firing = [3][]*segmentClip{clips, clips, clips}
		} else if plan.firesHeaviest && len(playing) == 2 {
			next.firing[0], next.firing[2] = playing[:1], playing[1:]
		}
		plan.segments = append(plan.segments, next)
	}
}
