package passes

import (
	"slices"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// mounts is what the attach pass needs to place a crowd's riders. It stays on the GPU until something that it depends on changes.
type mounts struct {
	pairs    []*mountPair
	mirrored bool // a joint that is ridden may mirror

	// These tell when pairs is out of date.
	clocks []uint64
	plans  []*gpu.Buffer
}

// A mountPair is the riders in one chunk whose carriers are in one other.
type mountPair struct {
	riders, carriers *chunk
	records          []layout.Mount
	buffer           *gpu.Buffer
	job              job
}

// fitMounts sorts a crowd's riders into pairs of chunks again, if any of them or of their carriers has changed.
func (p *Pipeline) fitMounts(c *crowd) error {
	state, m := c.state, &c.mounts
	if len(state.Carriers()) == 0 {
		m.release(p.frames)
		return nil
	}
	p.clocks, p.plans = append(p.clocks[:0], state.Clock()), p.plans[:0]
	for _, other := range p.order {
		if other == c || state.Rides(other.state) {
			p.clocks = append(p.clocks, other.state.Departures(), other.rows.version, uint64(layout.Flag(other != c && other.mixedWinding())))
			for _, ch := range other.chunks {
				p.plans = append(p.plans, ch.plan) // a chunk that is remade or has grown has a new plan
			}
		}
	}
	if slices.Equal(p.clocks, m.clocks) && slices.Equal(p.plans, m.plans) {
		return nil
	}
	m.release(p.frames)
	p.sortIntoPairs(c)
	for _, pair := range m.pairs {
		if err := p.uploadPair(pair); err != nil {
			return err
		}
	}
	m.clocks, m.plans = append(m.clocks, p.clocks...), append(m.plans, p.plans...)
	return nil
}

func (p *Pipeline) sortIntoPairs(c *crowd) {
	state, m := c.state, &c.mounts
	type joint struct {
		carrier *crowd
		index   int
	}
	var last joint
	for slot := range state.Slots() {
		mount := state.Mount(slot)
		if !mount.Rides() || !mount.Carrier.Owner().Has(mount.Character) {
			continue
		}
		carrier := p.crowds[CrowdOf(mount.Carrier)]
		if here := (joint{carrier, mount.Joint}); here != last {
			last = here
			m.mirrored = m.mirrored || carrier.mixedWinding() || carrier.model.Posing.JointMatrix(&graph.Pose{}, mount.Joint).Det() < 0
		}
		riders, riderRow := c.locate(slot)
		carriers, carrierRow := carrier.locate(mount.Character.Slot())
		i := slices.IndexFunc(m.pairs, func(pair *mountPair) bool { return pair.riders == riders && pair.carriers == carriers })
		if i < 0 {
			i, m.pairs = len(m.pairs), append(m.pairs, &mountPair{riders: riders, carriers: carriers})
		}
		anchor := carrier.rig.Anchor(mount.Joint)
		transform := anchor.Transform.Matrix().Mul4(state.Transform(slot).Matrix())
		m.pairs[i].records = append(m.pairs[i].records, layout.Mount{
			Transform: layout.AffineOf(&transform), Parent: anchor.Parent,
			Rider: riderRow, Carrier: carrierRow,
		})
	}
}

func (p *Pipeline) uploadPair(pair *mountPair) (err error) {
	if pair.buffer, err = p.frames.NewBufferFrom(gpu.Bytes(pair.records), gpu.StorageUsage); err != nil {
		return err
	}
	p.meter.stats.UploadBytes += pair.buffer.Size()
	pair.job = p.newJob(pair.riders, pair)
	return nil
}

func (m *mounts) release(frames *gpu.Frames) {
	for _, pair := range m.pairs {
		pair.job.unbind(frames)
		frames.Release(pair.buffer)
	}
	m.pairs, m.mirrored, m.clocks, m.plans = nil, false, m.clocks[:0], m.plans[:0]
}
