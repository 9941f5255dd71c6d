package passes

import (
	"fmt"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// A blendingTable holds the references of a crowd's blendings. Those that treat every track alike share an entry,
// whichever members' graphs they come from. The first entry is the plain blending.
type blendingTable struct {
	records        []layout.Reference
	indices        map[string]uint16            // by the bytes of an entry
	impostorLayers [layout.ImpostorLayers]uint8 // by index: the number that the model's impostors have for it, or 0
	farBlendings   [8]uint8                     // likewise, for its baked poses
	buffer         *gpu.Buffer
	uploaded       int // how many entries buffer has
}

// takeBlendings gives an entry to each of a member's blendings that lacks one.
func (c *crowd) takeBlendings(m *member) error {
	blendings := m.source.Blendings()
	if c.references.indices != nil && len(m.blendings) == len(blendings) {
		return nil
	}
	if len(blendings) > layout.MaxBlendings {
		return fmt.Errorf("its layers have had %d different masks, past the limit of %d", len(blendings), layout.MaxBlendings)
	}
	c.dropUnusedBlendings()
	for _, blending := range blendings[len(m.blendings):] {
		index := c.references.add(c.rig, blending)
		if index == layout.MaxBlendings {
			return fmt.Errorf("its layers have had over %d different masks", layout.MaxBlendings)
		}
		m.blendings = append(m.blendings, index)
	}
	return nil
}

// dropUnusedBlendings makes the table anew if it is missing, or if most of it was for members that have left.
func (c *crowd) dropUnusedBlendings() {
	r, used := &c.references, 1
	for _, m := range c.enrolled {
		used += len(m.blendings)
	}
	if r.indices != nil && len(r.indices) <= 2*used {
		return
	}
	*r = blendingTable{indices: map[string]uint16{}, buffer: r.buffer}
	r.add(c.rig, graph.Blending{})
	for _, m := range c.enrolled {
		for i := range m.blendings {
			m.blendings[i] = r.add(c.rig, m.source.Blendings()[i])
		}
	}
}

// add returns the index of a blending's entry, or [layout.MaxBlendings] if there is no room for it.
func (r *blendingTable) add(rig *rig, blending graph.Blending) uint16 {
	longer := rig.AppendReferences(r.records, blending)
	entry := gpu.Bytes(longer[len(r.records):])
	index, known := r.indices[string(entry)]
	if !known {
		if index = uint16(len(r.indices)); index < layout.MaxBlendings {
			r.records, r.indices[string(entry)] = longer, index
		}
	}
	return index
}

func (r *blendingTable) upload(frames *gpu.Frames) error {
	if r.uploaded == len(r.indices) {
		return nil
	}
	buffer, err := frames.NewBufferFrom(gpu.Bytes(r.records), gpu.ViewedUsage)
	if err != nil {
		return err
	}
	frames.Release(r.buffer)
	r.buffer, r.uploaded = buffer, len(r.indices)
	return nil
}
