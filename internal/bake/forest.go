package bake

// A forest keeps sets of numbers, each named by its root.
type forest []uint32

func newForest(size int) forest {
	f := make(forest, size)
	for i := range f {
		f[i] = uint32(i)
	}
	return f
}

func (f forest) root(member uint32) uint32 {
	for f[member] != member {
		f[member] = f[f[member]]
		member = f[member]
	}
	return member
}

func (f forest) join(a, b uint32) { f[f.root(a)] = f.root(b) }
