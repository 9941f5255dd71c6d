package passes

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/placement"
	"github.com/throng/throng/scene"
)

// mounts is what places a crowd's riders. It stays on the GPU until something that it depends on changes.
type mounts struct {
	pairs    []pair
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

// A pair is the riders in one chunk whose carriers are in one other.
type pair struct {
	riders, carriers *chunk
	records          []layout.Mount
	buffer           *gpu.Buffer
	binding
}

func crowdOf(carrier placement.Carrier) *scene.Crowd {
	crowd, _ := carrier.(*scene.Crowd)
	return crowd
}

// widenCarriers makes the bounds of the crowds that c rides hold c's characters too, so that a
// carrier is posed whenever a rider may show.
func (p *Pipeline) widenCarriers(c *crowd) error {
	table, last := hidden.Of(c.source), &c.mounts.widened
	same := last.clock == table.Clock && last.bounds == c.bounds && len(last.carriers) == len(table.Carriers)
	for i, source := range table.Carriers {
		carrier := p.crowds[crowdOf(source)]
		if carrier == nil {
			return fmt.Errorf("it rides a crowd of %q, which the scene must list too", crowdOf(source).Model().Name())
		}
		same = same && last.carriers[i] == carrier
	}
	if same {
		return nil
	}
	last.clock, last.bounds, last.carriers = table.Clock, c.bounds, last.carriers[:0]
	for _, source := range table.Carriers {
		last.carriers = append(last.carriers, p.crowds[crowdOf(source)])
	}
	for slot, mount := range table.Mounts {
		if mount.Crowd == nil {
			continue
		}
		offset := table.Instances[slot].Transform.Matrix()
		// The Frobenius norm bounds any stretch, and is at most √3 too large.
		stretch := math.Sqrt(float64(offset.Col(0).LenSqr() + offset.Col(1).LenSqr() + offset.Col(2).LenSqr()))
		reach := float64(mgl32.TransformCoordinate(mgl32.Vec3(c.bounds[:3]), offset).Len()) + float64(c.bounds[3])*stretch
		if carrier := last.carriers[slices.Index(table.Carriers, mount.Crowd)]; reach > carrier.carried[mount.Joint] {
			carrier.carried[mount.Joint], carrier.boundsStale = reach, true
		}
	}
	return nil
}

// fitMounts sorts a crowd's riders into pairs of chunks again, if any of them or of their carriers has changed.
func (p *Pipeline) fitMounts(c *crowd) error {
	table, m := hidden.Of(c.source), &c.mounts
	if len(table.Carriers) == 0 {
		m.release(p.frames)
		return nil
	}
	p.clocks, p.plans = append(p.clocks[:0], table.Clock), p.plans[:0]
	for _, other := range p.order {
		if other == c || table.Rides(hidden.Of(other.source)) {
			p.clocks = append(p.clocks, hidden.Of(other.source).Removals, uint64(layout.Flag(other != c && other.mixedWinding())))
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
	for i := range m.pairs {
		if err := p.bindPair(&m.pairs[i]); err != nil {
			return err
		}
	}
	m.clocks, m.plans = append(m.clocks, p.clocks...), append(m.plans, p.plans...)
	return nil
}

func (m *mounts) sort(c *crowd) {
	table := hidden.Of(c.source)
	type joint struct {
		carrier *crowd
		index   int
	}
	var last joint
	for slot, mount := range table.Mounts {
		if mount.Crowd == nil || !mount.Crowd.Has(mount.Character) {
			continue
		}
		carrier := m.widened.carriers[slices.Index(table.Carriers, mount.Crowd)]
		if here := (joint{carrier, mount.Joint}); here != last {
			last = here
			m.mirrored = m.mirrored || carrier.mixedWinding() || carrier.model.Posing.JointMatrix(&graph.Pose{}, mount.Joint).Det() < 0
		}
		riders, carriers := c.chunks[slot/c.rig.chunkSize], carrier.chunks[mount.Character.Slot()/carrier.rig.chunkSize]
		i := slices.IndexFunc(m.pairs, func(p pair) bool { return p.riders == riders && p.carriers == carriers })
		if i < 0 {
			i, m.pairs = len(m.pairs), append(m.pairs, pair{riders: riders, carriers: carriers})
		}
		anchor := carrier.rig.Anchor(mount.Joint)
		transform := anchor.Transform.Matrix().Mul4(table.Instances[slot].Transform.Matrix())
		m.pairs[i].records = append(m.pairs[i].records, layout.Mount{
			Transform: layout.AffineOf(&transform), Parent: anchor.Parent,
			Rider: uint32(slot - riders.first), Carrier: uint32(mount.Character.Slot() - carriers.first),
		})
	}
}

func (p *Pipeline) bindPair(pair *pair) (err error) {
	if pair.buffer, err = p.frames.NewBufferFrom(gpu.Bytes(pair.records), gpu.StorageUsage); err != nil {
		return err
	}
	p.meter.stats.UploadBytes += pair.buffer.Size()
	resources := p.resources(attachPass, pair.riders, pair.carriers)
	resources[0].buffer = pair.buffer
	pair.binding, err = p.newBinding(attachPass, pair.riders, resources)
	return err
}

func (m *mounts) release(frames *gpu.Frames) {
	for _, pair := range m.pairs {
		frames.Release(pair.set, pair.buffer)
	}
	m.pairs, m.mirrored, m.clocks, m.plans = nil, false, m.clocks[:0], m.plans[:0]
}

func (p *Pipeline) attach(rec *gpu.Recorder, wave []*chunk) {
	for _, ch := range wave {
		for i := range ch.crowd.mounts.pairs {
			if pair := &ch.crowd.mounts.pairs[i]; pair.riders == ch {
				rec.Use(pair.uses...)
				rec.BindPipeline(pair.pipeline)
				rec.BindSets(0, pair.set)
				rec.Push(gpu.BytesOf(&layout.AttachConstants{Joints: uint32(pair.carriers.crowd.rig.Joints), Count: uint32(len(pair.records))}))
				p.spread(rec, len(pair.records))
			}
		}
	}
}
