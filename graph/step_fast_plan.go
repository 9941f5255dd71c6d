package graph

import "math"

// A fastPlan is a state laid out for the fast path. It has segments, bands or an emptyLength, or else the
// state needs the full step.
type fastPlan struct {
	thresholds []float64 // a 1D tree's points, rising; none for a lone clip
	segments   []segment // before the first threshold and after each
	loneClip   *segment  // the only one, if there are no thresholds
	parameter  int
	fastRules

	// Of a 2D tree.
	bands      *bands
	parameterY int
	clips      []segmentClip // their lengths count only their own speeds
	speeds     [2]float64    // the tree's and the state's, without their signs

	emptyLength float64 // the cycle of a state that plays nothing
}

// fastRules are what the fast path needs of any state and its layer.
type fastRules struct {
	// The state's own transitions, and the layer's from ANY.
	guards    [2][]guard
	triggered [2][]guard // those that need a trigger, which most characters have none of

	layer, weightParameter  int
	blending                uint16
	hasEvents               bool // any of its clips has one; see noteEvents
	readsParameters         bool // for guards or its weight
	loop                    bool
	firesAll, firesHeaviest bool
	hasSay                  bool // it can change the character's root motion
	steady                  bool // its root motion is its clips' perCycle times the cycles gained
}

// A segment is a range of the parameter in which the same two clips play. Beyond the outer thresholds
// the scale is 0, and the lower clip plays alone.
type segment struct {
	from, scale  float64 // the upper clip weighs (parameter − from) × scale
	lower, upper segmentClip
	rules        *fastRules
	// firing are the clips whose events fire: while the lower is the heavier, at a tie, and while the upper is.
	firing [3][]*segmentClip
}

type segmentClip struct {
	playback
	length   float64 // of a cycle in seconds, with all speeds counted
	events   *clipEvents
	perCycle point // its root's X and Z, if the state is steady
}

func (a *Animator) planFastPath() {
	g := a.graph
	a.fastPlans = make([]fastPlan, len(g.states))
	for i := range g.layers {
		l := &g.layers[i]
		anyGuards, anyTriggered := guardsOf(l.fromAny)
		for id := l.start + 1; l.owns(id); id++ {
			s, plan := &g.states[id], &a.fastPlans[id]
			if s.memory > 0 || s.speedParameter >= 0 || s.speed == 0 || len(s.markerGroups) > 0 {
				continue
			}
			guards, triggered := guardsOf(s.exits)
			own, beneath := a.rootShares(1, a.layerBlendings[i])
			plan.fastRules = fastRules{
				guards: [2][]guard{guards, anyGuards}, triggered: [2][]guard{triggered, anyTriggered}, readsParameters: len(guards)+len(anyGuards) > 0 || l.weightParameter >= 0,
				layer: i, weightParameter: l.weightParameter, blending: a.layerBlendings[i], loop: s.loop, firesAll: l.policy == FireAll,
				firesHeaviest: l.policy == FireHeaviest, hasSay: beneath < 1 || own > 0 && s.motion.reports(), steady: true,
			}
			switch root := s.root; {
			case root.kind == emptyNode || root.kind == clipNode && a.unbound[root.leaf]:
				plan.emptyLength = max(1/math.Abs(s.speed), shortestCycle)
			case root.kind == bandTree:
				a.planPlane(plan, s)
			default:
				a.planSegments(plan, s)
			}
		}
	}
}

// noteEvents tells each plan whether its clips have events.
func (a *Animator) noteEvents() {
	for i := range a.graph.leaves {
		if len(a.clipEvents[a.clips[i]].phases) > 0 {
			a.fastPlans[a.graph.leaves[i].state].hasEvents = true
		}
	}
	a.newlyMarked = false
}

// fastClips returns nil unless all the nodes are clips.
func (a *Animator) fastClips(plan *fastPlan, s *state, nodes []node) []segmentClip {
	clips := make([]segmentClip, len(nodes))
	for i, n := range nodes {
		if n.kind != clipNode {
			return nil
		}
		clip := a.clips[n.leaf]
		clips[i] = segmentClip{length: a.durations[clip] / n.absSpeed, events: &a.clipEvents[clip]}
		clips[i].play(&a.binding, clip, s.motion, s.loop, n.backward != (s.speed < 0))
		if s.motion.reports() {
			cycle := a.travel(&clips[i].playback, 0, 1)
			clips[i].perCycle, plan.steady = point{cycle.X, cycle.Z}, plan.steady && s.loop && a.strides[clip].isStraight(s.motion)
		}
	}
	return clips
}

func (a *Animator) planPlane(plan *fastPlan, s *state) {
	root := s.root
	if plan.clips = a.fastClips(plan, s, root.children); plan.clips != nil {
		plan.bands, plan.speeds = &root.bands, [2]float64{root.absSpeed, math.Abs(s.speed)}
		plan.parameter, plan.parameterY = root.inputs[0], root.inputs[1]
	}
}

func (a *Animator) planSegments(plan *fastPlan, s *state) {
	root, speed := s.root, math.Abs(s.speed)
	var thresholds []float64
	nodes, order := []node{*root}, []int{0}
	if root.kind == linearTree && len(root.line.thresholds) == len(root.children) {
		nodes, order, speed = root.children, root.line.thresholdOf, speed*root.absSpeed
		thresholds, plan.parameter = root.line.thresholds, root.inputs[0]
	}
	unsorted := a.fastClips(plan, s, nodes)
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
	plan.thresholds = thresholds
	for i := range len(plan.thresholds) + 1 {
		playing := clips[max(i-1, 0):min(i+1, len(clips))]
		next := segment{lower: *playing[0], rules: &plan.fastRules, firing: [3][]*segmentClip{playing, playing, playing}}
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
	if thresholds == nil {
		plan.loneClip = &plan.segments[0]
	}
}
