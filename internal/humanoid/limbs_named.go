package humanoid

import "slices"

// limbsByName finds what it can of the arms and legs. It starts from elbows and knees, whose names
// are the least in dispute.
func (s *skeleton) limbsByName() Map {
	m, all := Empty(), s.kept()
	for side := range Right + 1 {
		s.namedArm(&m, all, side)
		s.namedLeg(&m, all, side)
	}
	return m
}

func (s *skeleton) namedArm(m *Map, all []int, side Side) {
	elbow := s.named(all, side, forearm)
	if elbow == none {
		return
	}
	upper := s.upperBone(elbow, all, side, upperArm, arm)
	m.offer(LeftLowerArm.On(side), elbow)
	m.offer(LeftUpperArm.On(side), upper)
	m.offer(LeftHand.On(side), s.endBone(elbow, all, side, hand))
	if upper != none {
		m.offer(LeftShoulder.On(side), s.named(s.above(upper), side, collar, shoulder))
	}
}

func (s *skeleton) namedLeg(m *Map, all []int, side Side) {
	knee := s.named(all, side, shin)
	if upper := s.named(all, side, thigh); knee == none && upper != none {
		knee = s.named(s.below(upper), side, leg)
	}
	if knee == none {
		return
	}
	ankle := s.endBone(knee, all, side, foot)
	m.offer(LeftLowerLeg.On(side), knee)
	m.offer(LeftUpperLeg.On(side), s.upperBone(knee, all, side, thigh, leg))
	m.offer(LeftFoot.On(side), ankle)
	if ankle != none {
		toe := s.named(s.below(ankle), side, toes)
		if toe == none { // rigs that name the joints call the ball of the foot "foot"
			toe = s.named(s.below(ankle), side, foot)
		}
		m.offer(LeftToes.On(side), toe)
	}
}

// named picks among joints one of a side that is named as one of some parts. Control rigs have several, and
// one that vertices follow is best. Of those in one chain, as the halves of a split bone are, it takes the top.
func (s *skeleton) named(joints []int, side Side, parts ...part) int {
	joints = slices.DeleteFunc(slices.Clone(joints), func(j int) bool {
		joint := &s.joints[j]
		return joint.helper || !slices.Contains(parts, joint.part) || joint.sided != (joint.part >= eye) || joint.side != side
	})
	found := best(joints, func(j int) float64 {
		switch {
		case s.joints[j].vertices > 0:
			return 3
		case s.joints[j].moves:
			return 2
		}
		return 1
	})
	if found != none {
		slices.Sort(joints)
		for _, j := range s.above(found) {
			if _, ok := slices.BinarySearch(joints, j); ok {
				return j
			}
		}
	}
	return found
}

// above lists a joint's ancestors, from the root down.
func (s *skeleton) above(j int) (list []int) {
	for j = s.joints[j].parent; j != none; j = s.joints[j].parent {
		list = append(list, j)
	}
	slices.Reverse(list)
	return list
}

// upperBone finds the joint that an elbow or a knee swings from.
func (s *skeleton) upperBone(lower int, all []int, side Side, exact, vague part) int {
	above := s.above(lower)
	for _, p := range []part{exact, vague} {
		if j := s.named(above, side, p); j != none {
			return s.pastLinks(j, lower, above[slices.Index(above, j)+1:])
		}
	}
	// Failing that, it is the nearest joint above, if the limb has left the trunk by then.
	if top := slices.IndexFunc(above, func(j int) bool { return s.joints[j].sided && s.joints[j].side == side }); top >= 0 {
		for _, j := range slices.Backward(above[top:]) {
			if !s.joints[j].helper && s.distance(j, lower) > 0 {
				return j
			}
		}
	}
	return s.named(all, side, exact, vague)
}

// pastLinks moves from an upper bone's first joint down to a later one, if the way to the lower bone bends
// there. The halves of a split bone lie in line, and a link from the trunk does not.
func (s *skeleton) pastLinks(upper, lower int, between []int) int {
	for _, j := range between {
		detour := 1.03
		if parent := s.joints[upper].parent; parent != none && !s.joints[parent].sided && s.distance(upper, parent) == 0 {
			detour = 1.001 // it starts in the middle of the trunk, and a leg that is splayed at rest hardly bends there
		}
		if !s.joints[j].helper && s.distance(j, lower) > s.distance(upper, j) &&
			s.distance(upper, j)+s.distance(j, lower) > detour*s.distance(upper, lower) {
			upper = j
		}
	}
	return upper
}

// endBone finds a hand or a foot: below the lower bone, or anywhere if vertices follow it, as rigs made for IK have it.
func (s *skeleton) endBone(lower int, all []int, side Side, p part) int {
	if j := s.named(s.below(lower), side, p); j != none {
		return j
	}
	if j := s.named(all, side, p); j != none && s.joints[j].moves {
		return j
	}
	return none
}
