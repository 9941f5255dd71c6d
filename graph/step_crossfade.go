package graph

// take starts a transition. Every change of state comes through here.
func (l *layerRef) take(t *transition) {
	l.useTriggers(t)
	for i := range l.instances() {
		l.keepForResume(l.instance(i))
	}
	left, to := l.stateOf(l.current()), &l.animator.graph.states[t.to]
	common := left.machine
	for common.depth > 0 && (common.depth > t.keptDepth || !common.has(t.to)) {
		common = common.parent
	}
	l.act(left.onLeave)
	for m := left.machine; m != common; m = m.parent {
		l.act(m.onLeave)
	}

	memory := l.chunk.numbers.take(to.memory)
	entered := l.newInstance(t, l.chunk.numbers.at(memory))
	entered.memory = memory.first

	instant := t.elapsed >= t.time || l.atStart() || t.to == l.layer.start
	if l.crossfading() {
		l.announce(l.fades.transition, TransitionFinished, ActiveStateChanged)
	}
	if instant {
		l.dropOlder()
		l.free(l.current())
	} else {
		l.fadeOutAll(&entered)
	}
	l.state.previous, l.state.stateInstance, l.state.ended = l.state.state, entered, false
	l.enterMachines(to.machine, common)
	l.act(to.onEnter)
	l.announce(t.index, StateLeft, StateEntered, TransitionBegan)
	if instant {
		l.announce(t.index, TransitionFinished, ActiveStateChanged)
		return
	}
	f := &l.fades.crossfade
	f.fade, f.entered = fade{t.elapsed, t.time}, l.state.progress
	f.interruption, f.sync, f.syncMarkers, f.curve, f.transition = t.interruption, t.sync, t.syncMarkers, t.curve, t.index
}

// enterMachines runs the actions of the sub-machines from inside common down to one.
func (l *layerRef) enterMachines(m, common *stateMachine) {
	if m != common {
		l.enterMachines(m.parent, common)
		l.act(m.onEnter)
	}
}

// newInstance returns a new copy of a transition's destination, and fills in its memory. It changes
// nothing else.
func (l *layerRef) newInstance(t *transition, memory []float64) stateInstance {
	s, left := &l.animator.graph.states[t.to], l.current()
	if s.resume && t.to != left.state {
		if kept := l.resumable(t.to); kept != nil {
			copy(memory, l.memoryOf(kept))
			// Cycles count from here.
			return stateInstance{progress: wrap(kept.progress, s.loop), state: t.to, backward: kept.backward, fresh: kept.fresh}
		}
	}
	entered := stateInstance{state: t.to, backward: l.speedOf(s) < 0, fresh: true}
	var byMarkers bool
	if t.syncMarkers {
		entered.progress, byMarkers = l.phaseByMarkers(&entered)
	}
	switch {
	case byMarkers:
	case t.sync && !l.atStart():
		entered.progress = frac(wrap(left.progress, l.stateOf(left).loop))
	default:
		entered.progress = l.startingPhase(s, t.offset, entered.backward)
	}
	s.startMemory(memory, entered.progress)
	return entered
}

// startMemory sets all of an instance's own phases, and has its trees remember nothing.
func (s *state) startMemory(memory []float64, phase float64) {
	clear(memory)
	for i := range s.phases {
		memory[i] = phase
	}
}

func (l *layerRef) startingPhase(s *state, offset float64, backward bool) float64 {
	switch {
	case offset <= 0 || offset >= 1:
		offset = 0
	case backward:
		offset = 1 - offset
	}
	if s.loop {
		return frac(offset + float64(l.character.offset))
	}
	return offset
}

// finishFade ends a crossfade that has run its time.
func (l *layerRef) finishFade() {
	for i := range l.fades.count {
		l.keepForResume(&l.fades.older[i])
	}
	l.dropOlder()
	l.announce(l.fades.transition, TransitionFinished, ActiveStateChanged)
}

func (l *layerRef) dropOlder() {
	for i := range l.fades.count {
		l.free(&l.fades.older[i])
	}
	l.state.fades &^= crossfading
	l.fades.count = 0
}

func (l *layerRef) free(instance *stateInstance) {
	l.chunk.numbers.give(block{instance.memory, l.stateOf(instance).memory})
}

// fadeOutAll makes the current state the newest of the older ones, and has each fade out from its
// present weight.
func (l *layerRef) fadeOutAll(entered *stateInstance) {
	f, kept := &l.fades.crossfade, 0
	current := l.share(int(f.count), 0)
	for i := range int(f.count) {
		if share := l.share(i, 0); share > 0 {
			f.older[kept], f.shares[kept] = f.older[i], share
			kept++
		} else {
			l.free(&f.older[i])
		}
	}
	f.older[kept], f.shares[kept], f.count, f.carried = *l.current(), current, uint8(kept+1), 0
	l.state.fades |= crossfading
	if current > 0 && f.count == maxPlaying {
		l.makeRoom(entered)
	}
}

// resumable returns a state that resumes as it was last left, or nil if it has not played.
func (l *layerRef) resumable(id stateID) *stateInstance {
	list := l.chunk.resumable.at(l.animator.histories[l.slot].resumable)
	for i := range list {
		if list[i].state == id {
			return &list[i]
		}
	}
	return nil
}

// keepForResume notes where an instance is, if its state resumes.
func (l *layerRef) keepForResume(instance *stateInstance) {
	s := l.stateOf(instance)
	if !s.resume {
		return
	}
	kept := l.resumable(instance.state)
	if kept == nil {
		list := &l.animator.histories[l.slot].resumable
		*list = l.chunk.resumable.grow(*list)
		kept = &l.chunk.resumable.at(*list)[list.count-1]
		*kept = stateInstance{state: instance.state, memory: l.chunk.numbers.take(s.memory).first}
	}
	kept.progress, kept.backward, kept.fresh = instance.progress, instance.backward, instance.fresh
	copy(l.memoryOf(kept), l.memoryOf(instance))
}
