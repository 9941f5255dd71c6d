package passes

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// mounts is what places a crowd's riders. It stays on the GPU until something that it depends on changes.
type mounts struct {
	pairs    []*mountPair
	mirrored bool // a joint that is ridden may mirror

	// What pairs was made from, and what the carriers' bounds were last widened for.
	clocks  []uint64
	plans   []*gpu.Buffer
	widened struct {
		clock    uint64
		bounds   [4]float32
		carriers []*crowd
	}
}

// A mountPair is the riders in one chunk whose carriers are in one other.
type mountPair struct {
	riders, carriers *chunk
	records          []layout.Mount
	buffer           *gpu.Buffer
	job              job
}

// widenCarriers makes the bounds of the crowds that c rides hold c's characters too, so that a
// carrier is posed whenever a rider may show.
func (p *Pipeline) widenCarriers(c *crowd) error {
	state, last := c.state, &c.mounts.widened
	same := last.clock == state.Clock() && last.bounds == c.bounds && len(last.carriers) == len(state.Carriers())
	for i, source := range state.Carriers() {
		carrier := p.crowds[CrowdOf(source)]
		if carrier == nil {
			return fmt.Errorf("it rides a crowd of %q, which the scene must list too", CrowdOf(source).Model().Name())
		}
		same = same && last.carriers[i] == carrier
	}
	if same {
		return nil
	}
	last.clock, last.bounds, last.carriers = state.Clock(), c.bounds, last.carriers[:0]
	for _, source := range state.Carriers() {
		last.carriers = append(last.carriers, p.crowds[CrowdOf(source)])
	}
	for slot := 0; len(last.carriers) > 0 && slot < len(state.Instances()); slot++ {
		mount := state.Mount(slot)
		if !mount.Rides() {
			continue
		}
		offset := state.Transform(slot).Matrix()
		// The Frobenius norm bounds any stretch, and is at most √3 too large.
		stretch := math.Sqrt(float64(offset.Col(0).LenSqr() + offset.Col(1).LenSqr() + offset.Col(2).LenSqr()))
		reach := float64(mgl32.TransformCoordinate(mgl32.Vec3(c.bounds[:3]), offset).Len()) + float64(c.bounds[3])*stretch
		if carrier := last.carriers[slices.Index(state.Carriers(), mount.Carrier)]; reach > carrier.carried[mount.Joint] {
			carrier.carried[mount.Joint], carrier.boundsStale = reach, true
		}
	}
	return nil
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
			p.clocks = append(p.clocks, other.state.Departures(), uint64(layout.Flag(other != c && other.mixedWinding())))
			for _, ch := range other.chunks {
				p.plans = append(p.plans, ch.plan) // it is replaced along with all that a pair binds
			}
		}
	}
	if slices.Equal(p.clocks, m.clocks) && slices.Equal(p.plans, m.plans) {
		return nil
	}
	m.release(p.frames)
	m.sort(c)
	for _, pair := range m.pairs {
		if err := p.uploadPair(pair); err != nil {
			return err
		}
	}
	m.clocks, m.plans = append(m.clocks, p.clocks...), append(m.plans, p.plans...)
	return nil
}

func (m *mounts) sort(c *crowd) {
	state := c.state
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
		carrier := m.widened.carriers[slices.Index(state.Carriers(), mount.Carrier)]
		if here := (joint{carrier, mount.Joint}); here != last {
			last = here
			m.mirrored = m.mirrored || carrier.mixedWinding() || carrier.model.Posing.JointMatrix(&graph.Pose{}, mount.Joint).Det() < 0
		}
		riders, carriers := c.chunks[slot/c.rig.chunkSize], carrier.chunks[mount.Character.Slot()/carrier.rig.chunkSize]
		i := slices.IndexFunc(m.pairs, func(p *mountPair) bool { return p.riders == riders && p.carriers == carriers })
		if i < 0 {
			i, m.pairs = len(m.pairs), append(m.pairs, &mountPair{riders: riders, carriers: carriers})
		}
		anchor := carrier.rig.Anchor(mount.Joint)
		transform := anchor.Transform.Matrix().Mul4(state.Transform(slot).Matrix())
		m.pairs[i].records = append(m.pairs[i].records, layout.Mount{
			Transform: layout.AffineOf(&transform), Parent: anchor.Parent,
			Rider: uint32(slot - riders.first), Carrier: uint32(mount.Character.Slot() - carriers.first),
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
