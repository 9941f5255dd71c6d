package graph

import "math"

// makeRoom takes the weight of one older instance away, as a ninth is entered. It merges two copies of one
// state if there are any, and else drops the lightest state.
func (l *layerRef) makeRoom(entered *stateInstance) {
	f := &l.fades.crossfade
	gone, ok := l.mergeNearest()
	if !ok {
		gone, ok = l.mergeInto(entered)
	}
	if !ok {
		gone = l.dropLightest()
	}
	// The previous state only loses its weight, since its clock times the transitions from it.
	if f.shares[gone] = 0; gone < len(f.older)-1 {
		l.free(&f.older[gone])
		copy(f.older[gone:], f.older[gone+1:])
		copy(f.shares[gone:], f.shares[gone+1:])
		f.count--
	}
	l.fades.dropped++
}

// mergeNearest merges the two older copies that are lightest and nearest in phase. The one that is left
// stands at their weighted mean, where a joint that moves steadily is just where the two had it.
func (l *layerRef) mergeNearest() (gone int, ok bool) {
	f, kept, least := &l.fades.crossfade, 0, math.Inf(1)
	for j := range f.older {
		for i := range j {
			if f.older[i].state != f.older[j].state {
				continue
			}
			if cost := f.shares[i] * f.shares[j] / (f.shares[i] + f.shares[j]) * l.squaredDistance(&f.older[i], &f.older[j]); cost < least {
				kept, gone, ok, least = i, j, true, cost
			}
		}
	}
	if !ok {
		return 0, false
	}
	into, other, sum := &f.older[kept], &f.older[gone], f.shares[kept]+f.shares[gone]
	s, toward := l.stateOf(into), f.shares[gone]/sum
	memory, otherMemory := l.memoryOf(into), l.memoryOf(other)
	if into.backward != other.backward {
		s.turnAround(into, memory)
	}
	meet := func(phase *float64, other float64) {
		if !s.loop {
			*phase = min(*phase, 1)
		}
		if *phase += toward * s.phaseGap(*phase, other); *phase < 0 {
			*phase++
		}
	}
	meet(&into.progress, other.progress)
	for i := range s.phases {
		meet(&memory[i], otherMemory[i])
	}
	if toward > 0.5 { // its trees remember what the heavier one's did
		copy(memory[s.phases:], otherMemory[s.phases:])
	}
	f.shares[kept] = sum
	return gone, true
}

// phaseGap is the shortest way from one phase of a state to another.
func (s *state) phaseGap(from, to float64) float64 {
	if s.loop {
		return math.Remainder(to-from, 1)
	}
	return min(to, 1) - min(from, 1)
}

// squaredDistance stands for how far apart the poses of two copies of a state are.
func (l *layerRef) squaredDistance(a, b *stateInstance) float64 {
	s, first, second := l.stateOf(a), l.memoryOf(a), l.memoryOf(b)
	gap := s.phaseGap(a.progress, b.progress)
	distance := gap*gap + oneIf(a.backward != b.backward)
	for i := range s.phases {
		gap := s.phaseGap(first[i], second[i])
		distance += gap * gap
	}
	return distance
}

// mergeInto gives the state being entered the weight of an older copy. A loop takes that copy's phases too,
// so that the pose holds. A state that plays once still starts afresh, since it may have ended.
func (l *layerRef) mergeInto(entered *stateInstance) (gone int, ok bool) {
	f := &l.fades.crossfade
	for i := range f.older {
		if old := &f.older[i]; old.state == entered.state {
			if f.carried = f.shares[i]; l.stateOf(old).loop {
				entered.progress, entered.backward, entered.fresh = wrap(old.progress, true), old.backward, old.fresh
				copy(l.memoryOf(entered), l.memoryOf(old))
			}
			return i, true
		}
	}
	return 0, false
}

// dropLightest shares the weight of the lightest state among the rest.
func (l *layerRef) dropLightest() (gone int) {
	f := &l.fades.crossfade
	for i, share := range f.shares {
		if share < f.shares[gone] {
			gone = i
		}
	}
	rest := 1 - f.shares[gone]
	for i := range f.shares {
		f.shares[i] /= rest
	}
	return gone
}
