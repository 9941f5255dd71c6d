package graph

import (
	"runtime"
	"strconv"
	"testing"
)

// lent counts the items that a pool has handed out and not had back.
func (p *pool[T]) lent() int {
	count := len(p.items)
	for class, free := range p.free {
		count -= len(free) << class
	}
	return count
}

func TestCharactersGiveBackAllTheirMemory(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		r := try(t, m.everything(true))
		var s Snapshot
		for range 40 {
			m.stir(r)
			check(t, r.step(m.Float64()/9).GoTo(r.c, 1, pick(m, "A", "B", "S", "P"), pick(m, 0.0, 9, 9, 9, 9, 9, 9, 9), 0))
			switch m.IntN(30) {
			case 0:
				check(t, r.Reset(r.c))
			case 1, 2:
				check(t, r.snapshot(&s))
				check(t, r.step(0.5).Restore(r.c, &s))
			}
		}
		check(t, r.Remove(r.c))
		same(t, []int{r.chunks[0].numbers.lent(), r.chunks[0].resumable.lent()}, []int{0, 0})
	})
}

func TestMemoryDoesNotGrowWithWhatIsNotPlaying(t *testing.T) {
	bytesEach := func(def *Definition) int64 {
		a := must(NewAnimator(must(Compile(def)), testRig(), Options{}))
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		for range 2048 {
			must(a.Add(CharacterOptions{}))
		}
		check(t, a.Step(0.1))
		runtime.GC()
		runtime.ReadMemStats(&after)
		runtime.KeepAlive(a)
		return (int64(after.HeapAlloc) - int64(before.HeapAlloc)) / 2048
	}
	wide := &Node{Type: TreeBlend, Unsynced: true}
	for range 100 {
		wide.Children = append(wide.Children, at("Two"))
	}
	large := define([]State{{Name: "One"}, {Name: "Wide", Tree: wide, Resume: true}})
	for i := range 400 {
		large.Layers[0].States = append(large.Layers[0].States, State{Name: strconv.Itoa(i), Clip: "One", Resume: true})
	}
	if small, large := bytesEach(define(named("One"))), bytesEach(large); large > small+64 {
		t.Errorf("a character takes %d bytes, and %d in a graph of one state", large, small)
	}
}

func TestEmptyChunksAreSkipped(t *testing.T) {
	a, characters, _ := crowd(Play("One"), 3*chunkSize+1, 1)
	for _, c := range characters[1 : 3*chunkSize] {
		check(t, a.Remove(c))
	}
	var slots []int
	a.OnUpdate(func(c Character, _ float64) { slots = append(slots, c.Slot()) })
	check(t, a.Step(0.5))
	same(t, slots, []int{0, 3 * chunkSize})
	same(t, len(a.chunks[1].output.samples), 0)
}
