package bake

// A unionFind keeps disjoint sets of numbers. One member, the root, stands for each set.
type unionFind []uint32

func newUnionFind(size int) unionFind {
	f := make(unionFind, size)
	for i := range f {
		f[i] = uint32(i)
	}
	return f
}

func (f unionFind) root(member uint32) uint32 {
	for f[member] != member {
		f[member] = f[f[member]]
		member = f[member]
	}
	return member
}

func (f unionFind) join(a, b uint32) { f[f.root(a)] = f.root(b) }
