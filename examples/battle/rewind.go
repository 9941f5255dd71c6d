package main

import "github.com/throng/throng/scene"

const rewindSeconds, savesPerSecond = 5, 4

// A history is a ring of the latest saves. Each reuses the memory of the one that it replaces.
type history struct {
	saves [rewindSeconds*savesPerSecond + 1]struct {
		game  state
		crowd scene.Checkpoint
	}
	oldest, next int // saves are numbered from the battle's start
}

func (h *history) record(game *state, crowd *scene.Crowd) {
	if game.time*savesPerSecond < float32(h.next) {
		return
	}
	save := &h.saves[h.next%len(h.saves)]
	save.game.copyFrom(game)
	check(save.crowd.Save(crowd))
	h.next++
	h.oldest = max(h.oldest, h.next-len(h.saves))
}

// rewind goes back to the oldest save. Those who were removed since come back under the handles that it holds.
func (h *history) rewind(game *state, crowd *scene.Crowd) {
	if h.next == 0 {
		return
	}
	save := &h.saves[h.oldest%len(h.saves)]
	game.copyFrom(&save.game)
	check(save.crowd.Restore(crowd))
	h.next = h.oldest + 1
}

func (s *state) copyFrom(other *state) {
	room := s.soldiers[:0]
	room = append(room, other.soldiers...)
	*s = *other
	s.soldiers = room
}
