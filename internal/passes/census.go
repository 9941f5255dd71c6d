package passes

import (
	"maps"
	"slices"

	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/layout"
)

// A census counts how the outfits that a crowd wears treat each part. It is kept up as outfits come and
// go, so a new one costs the same however many others there are.
type census struct {
	model     *bake.Model
	materials []map[uint32]int // by part: how many outfits draw it in each material, or in NoMaterial
	splits    [][]int          // by group and run: how many outfits treat it otherwise than the run before
	hidden    int              // how many parts are hidden, over all outfits
	changed   bool             // some count has come to 0, or left it
}

type countedOutfit struct {
	stamp     uint64 // 0 if it is not counted
	materials []uint32
}

func newCensus(model *bake.Model) *census {
	c := &census{model: model, changed: true}
	for range model.Asset.Parts {
		c.materials = append(c.materials, map[uint32]int{})
	}
	for _, group := range model.Groups {
		c.splits = append(c.splits, make([]int, len(group.Runs)))
	}
	return c
}

func materialOf(part *crowdstate.PartLook) uint32 {
	if !part.Shown {
		return layout.NoMaterial
	}
	return uint32(part.Material)
}

// update catches up with a member's outfits, given how they were last counted, and returns how they are now.
// The users of the plain one are not counted in it.
func (c *census) update(all []countedOutfit, outfits []crowdstate.Outfit, anyPlain bool) []countedOutfit {
	for i := range outfits {
		if i == len(all) {
			all = append(all, countedOutfit{})
		}
		outfit, counted, stamp := &outfits[i], &all[i], uint64(0)
		if outfit.Users > 0 || i == 0 && anyPlain {
			stamp = outfit.Stamp
		}
		if counted.stamp == stamp {
			continue
		}
		if counted.stamp != 0 {
			c.count(counted.materials, -1)
		}
		if counted.stamp, counted.materials = stamp, counted.materials[:0]; stamp != 0 {
			for part := range outfit.Parts {
				counted.materials = append(counted.materials, materialOf(&outfit.Parts[part]))
			}
			c.count(counted.materials, 1)
		}
	}
	return all
}

func (c *census) forget(all []countedOutfit) {
	for _, counted := range all {
		if counted.stamp != 0 {
			c.count(counted.materials, -1)
		}
	}
}

func (c *census) count(materials []uint32, by int) {
	add := func(count int) int {
		c.changed = c.changed || count == 0 || count+by == 0
		return count + by
	}
	for part, material := range materials {
		if material == layout.NoMaterial {
			c.hidden += by
		}
		counts := c.materials[part]
		if counts[material] = add(counts[material]); counts[material] == 0 {
			delete(counts, material)
		}
	}
	for group, splits := range c.splits {
		runs := c.model.Groups[group].Runs
		for i := 1; i < len(runs); i++ {
			if materials[runs[i].Part] != materials[runs[i-1].Part] {
				splits[i] = add(splits[i])
			}
		}
	}
}

// materialsOf lists, in rising order, the materials that a part is drawn in.
func (c *census) materialsOf(part int) []uint32 {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.materials[part])), func(m uint32) bool { return m == layout.NoMaterial })
}

// everHidden tells whether some outfit hides a part.
func (c *census) everHidden(part int) bool { return c.materials[part][layout.NoMaterial] > 0 }
