package gpu

import (
	"slices"
	"sort"
)

type span struct{ offset, size int }

func (s span) end() int { return s.offset + s.size }

// freeSpans is the free space of a block: in order, and no two touching.
type freeSpans []span

// take removes size bytes from the smallest span that holds them at the given alignment.
func (f *freeSpans) take(size, alignment int) (offset int, ok bool) {
	best := -1
	for i, s := range *f {
		if AlignUp(s.offset, alignment)+size <= s.end() && (best < 0 || s.size < (*f)[best].size) {
			best = i
		}
	}
	if best < 0 {
		return 0, false
	}
	s := (*f)[best]
	offset = AlignUp(s.offset, alignment)
	rest := []span{{s.offset, offset - s.offset}, {offset + size, s.end() - offset - size}}
	*f = slices.Replace(*f, best, best+1, slices.DeleteFunc(rest, func(s span) bool { return s.size == 0 })...)
	return offset, true
}

// give returns a span, joining it to its neighbours.
func (f *freeSpans) give(s span) {
	spans := *f
	from := sort.Search(len(spans), func(i int) bool { return spans[i].offset > s.offset })
	to := from
	if to < len(spans) && spans[to].offset == s.end() {
		s.size += spans[to].size
		to++
	}
	if from > 0 && spans[from-1].end() == s.offset {
		from--
		s = span{spans[from].offset, spans[from].size + s.size}
	}
	*f = slices.Replace(spans, from, to, s)
}
