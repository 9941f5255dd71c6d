package passes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/crowdstate"
)

// A riderReach is how far one crowd's riders reach from one joint of another, in that joint's space.
type riderReach struct {
	carrier  crowdstate.View
	joint    int
	reach    float64
	unscaled bool // they ignore its scale, so the reach is in the carrier's own space
}

// riderReaches are a crowd's, with what they were measured from.
type riderReaches struct {
	list   []riderReach
	clocks reachClocks
}

type reachClocks struct {
	clock, departures uint64 // the crowd's own clock, and the sum of its carriers' departures
	waves             uint64
	bounds            [4]float32
}

// anyJoint is the joint under which a member keeps the reach of riders that ignore their joints' scales.
const anyJoint = -1

// longestReach keeps a carrier's bounds finite, whatever the offsets of its riders.
const longestReach = 1e12

// reportReach tells the crowds that m rides how far its characters reach. Their bounds must hold
// their riders, so that a carrier is posed whenever its rider may show.
func (p *Pipeline) reportReach(m *member) {
	now := reachClocks{m.state.Clock(), 0, m.waves.version, m.bounds}
	for _, view := range m.state.Carriers() {
		now.departures += view.Departures()
	}
	if l := &m.riderReaches; l.clocks != now {
		l.clocks = now
		l.measure(m)
	}
	for _, l := range m.riderReaches.list {
		carrier := p.carrierOf(m, l.carrier)
		if l.unscaled {
			// The joint itself still counts as ridden.
			carrier.reachNow[anyJoint], l.reach = max(carrier.reachNow[anyJoint], l.reach), math.SmallestNonzeroFloat32
		}
		carrier.reachNow[l.joint] = max(carrier.reachNow[l.joint], l.reach)
	}
}

func (l *riderReaches) measure(m *member) {
	state := m.state
	clear(l.list)
	if l.list = l.list[:0]; m.depth() == 0 {
		return
	}
	centre := mgl64.Vec4{float64(m.bounds[0]), float64(m.bounds[1]), float64(m.bounds[2]), 1}
	for slot := range state.Slots() {
		mount := state.Mount(slot)
		if !mount.Rides() || !m.has(slot) || state.Orphaned(slot) {
			continue
		}
		// The Frobenius norm bounds any stretch, and is at most √3 too large.
		var distance2, stretch2 float64
		for _, row := range state.Transform(slot) {
			wide := mgl64.Vec4{float64(row[0]), float64(row[1]), float64(row[2]), float64(row[3])}
			distance2, stretch2 = distance2+wide.Dot(centre)*wide.Dot(centre), stretch2+wide.Vec3().LenSqr()
		}
		i := slices.IndexFunc(l.list, func(l riderReach) bool {
			return l.carrier == mount.Carrier && l.joint == mount.Joint && l.unscaled == mount.IgnoresScale
		})
		if i < 0 {
			i, l.list = len(l.list), append(l.list, riderReach{carrier: mount.Carrier, joint: mount.Joint, unscaled: mount.IgnoresScale})
		}
		radius := float64(state.Instances()[slot].Radius(m.bounds))
		l.list[i].reach = max(l.list[i].reach, min(math.Sqrt(distance2)+radius*math.Sqrt(stretch2), longestReach))
	}
}

// fitCarried makes the bounds allow for this frame's riders. They narrow again only once the riders
// reach half as far, so that offsets which change in every frame do not keep remaking them.
func (m *member) fitCarried() {
	for joint, reach := range m.reachNow {
		if reach > m.reachInBounds[joint] {
			m.reachInBounds[joint], m.boundsStale = reach, true
		}
	}
	for joint, allowed := range m.reachInBounds {
		if reach := m.reachNow[joint]; 2*reach < allowed {
			m.reachInBounds[joint], m.boundsStale = reach, true
		}
	}
	clear(m.reachNow)
}
