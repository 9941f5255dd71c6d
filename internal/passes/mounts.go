package passes

import (
	"slices"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// mounts is what is known of a member's riders. It holds until something that it depends on changes.
type mounts struct {
	chunks   []chunkPair
	mirrored bool     // a joint that is ridden may mirror
	clocks   []uint64 // these tell when it is out of date
}

type chunkPair struct{ riders, carriers *chunk }

// chunkMounts is what the attach pass needs to place a chunk's riders.
type chunkMounts struct {
	records *gpu.Buffer    // by row
	ofRow   []layout.Mount // what records holds; nil if it is yet to be cleared
	changes changes[layout.Mount]
	pairs   []*mountPair
}

// A mountPair is the riders in one chunk whose carriers are in one other.
type mountPair struct {
	carriers *chunk
	frame    uint64 // the last that had any such riders
	job      job
}

// fitMounts brings the mounts of a crowd's chunks up to date. Those of its carriers must be so already.
func (p *Pipeline) fitMounts(c *crowd) error {
	if c.depth == 0 {
		return nil
	}
	for _, ch := range c.chunks {
		if err := p.fitMountRecords(ch); err != nil {
			return err
		}
	}
	for _, m := range c.placed {
		// The carriers of a crowd that is split have no end to follow, so it keeps no clocks.
		if p.clocks = p.clocks[:0]; !m.waves.split {
			p.clocks = p.appendCarrierClocks(append(p.clocks, m.state.Clock(), m.rows.version, c.version), m.state)
		}
		if m.waves.split || !slices.Equal(p.clocks, m.mounts.clocks) {
			p.findMounts(m)
			m.mounts.clocks = append(m.mounts.clocks[:0], p.clocks...)
		}
		for _, chunks := range m.mounts.chunks {
			p.pairOf(chunks).frame = p.frame
		}
	}
	for _, ch := range c.chunks {
		ch.mounts.pairs = slices.DeleteFunc(ch.mounts.pairs, func(pair *mountPair) bool {
			if pair.frame != p.frame {
				pair.job.unbind(p.frames)
			}
			return pair.frame != p.frame
		})
		if err := ch.mounts.changes.send(p); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pipeline) fitMountRecords(ch *chunk) (err error) {
	m := &ch.mounts
	if m.changes.list = m.changes.list[:0]; m.records == nil {
		if m.records, err = p.device.NewBuffer(ch.rowRoom*layout.Size[layout.Mount](), gpu.StorageUsage, gpu.DeviceLocal); err != nil {
			return err
		}
	}
	if m.ofRow == nil {
		m.ofRow = make([]layout.Mount, ch.rowRoom)
		p.transfers.Fill(m.records, 0, m.records.Size(), 0)
	}
	return nil
}

// appendCarrierClocks appends all that changes when a character that some riders depend on leaves, mirrors or gets another row.
func (p *Pipeline) appendCarrierClocks(clocks []uint64, riders crowdstate.View) []uint64 {
	for _, state := range riders.Carriers() {
		carrier := p.members[CrowdOf(state)]
		clocks = p.appendCarrierClocks(append(clocks, state.Departures(), carrier.rows.version, uint64(layout.Flag(carrier.mixedWinding()))), state)
	}
	return clocks
}

// findMounts works out the record of each of a member's characters, and lists those that have changed.
func (p *Pipeline) findMounts(m *member) {
	type joint struct {
		carrier *member
		index   int
	}
	var last joint
	clear(m.mounts.chunks)
	m.mounts.chunks, m.mounts.mirrored = m.mounts.chunks[:0], false
	for slot := range m.state.Slots() {
		if !m.has(slot) {
			continue
		}
		var record layout.Mount
		riders, row := m.locate(slot)
		if mount := m.state.Mount(slot); mount.Rides() && mount.Carrier.Owner().Has(mount.Character) {
			carrier := p.carrierOf(m, mount.Carrier)
			if here := (joint{carrier, mount.Joint}); here != last {
				last = here
				m.mounts.mirrored = m.mounts.mirrored || carrier.mixedWinding() || carrier.model.Posing.JointMatrix(&graph.Pose{}, mount.Joint).Det() < 0
			}
			carriers, carrierRow := carrier.locate(mount.Character.Slot())
			if pair := (chunkPair{riders, carriers}); !slices.Contains(m.mounts.chunks, pair) {
				m.mounts.chunks = append(m.mounts.chunks, pair)
			}
			anchor := carrier.rig.Anchor(mount.Joint)
			transform := anchor.Transform.Matrix().Mul4(m.state.Transform(slot).Matrix())
			record = layout.Mount{Transform: layout.AffineOf(&transform), Parent: anchor.Parent, CarrierChunk: carriers.id, Carrier: carrierRow, IgnoresScale: layout.Flag(mount.IgnoresScale)}
		}
		if record != riders.mounts.ofRow[row] {
			riders.mounts.ofRow[row] = record
			riders.mounts.changes.add(int(row), record)
		}
	}
}

// pairOf returns the pair for two chunks, which it makes if need be.
func (p *Pipeline) pairOf(chunks chunkPair) *mountPair {
	m := &chunks.riders.mounts
	if i := slices.IndexFunc(m.pairs, func(pair *mountPair) bool { return pair.carriers == chunks.carriers }); i >= 0 {
		return m.pairs[i]
	}
	pair := &mountPair{carriers: chunks.carriers}
	pair.job, m.pairs = p.newJob(chunks.riders, pair), append(m.pairs, pair)
	return pair
}

func (m *chunkMounts) release(frames *gpu.Frames) {
	for _, pair := range m.pairs {
		pair.job.unbind(frames)
	}
	frames.Release(m.records, m.changes.buffer)
	*m = chunkMounts{}
}
