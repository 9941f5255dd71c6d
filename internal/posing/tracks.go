package posing

import (
	"slices"
	"sort"
	"sync/atomic"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
)

// A track is what one clip does to a joint's translation, rotation or scale.
type track struct {
	channel  *asset.Channel // nil if the clip leaves the value alone
	root     *RootJoint     // nil unless some root-motion mode changes the value
	timeline int32          // the same for the clip's channels that have the same key times
	constant bool
}

// A pathSet has a bit for each of a joint's translation, rotation and scale.
type pathSet uint8

type jointTracks struct {
	byPath [slotsPerJoint]track
	// Many exporters key every value of every joint, and most of those keys only repeat the rest pose.
	keyed, leavesRest pathSet
}

// tables are what a [Solver] looks up. They point to the asset's keys, and copy none.
type tables struct {
	rest  [][slotsPerJoint]vector         // by joint
	clips []atomic.Pointer[[]jointTracks] // by clip, and then by joint
	roots []Root                          // by clip
}

// mostEagerTracks is the most clips times joints that are all tabled at once, so that later queries
// allocate nothing. A larger model's clips are tabled as they are first asked about.
const mostEagerTracks = 1 << 18

func (m *Model) tabled() *tables {
	if made := m.tables.Load(); made != nil {
		return made
	}
	made := &tables{
		rest:  make([][slotsPerJoint]vector, len(m.Joints)),
		clips: make([]atomic.Pointer[[]jointTracks], len(m.Clips)),
		roots: m.indexed().roots,
	}
	for joint := range m.Joints {
		for path, value := range components(&m.Joints[joint].Rest) {
			made.rest[joint][path] = vectorOf(value)
		}
	}
	if len(m.Clips)*len(m.Joints) <= mostEagerTracks {
		for clip := range m.Clips {
			made.tracksOf(m, clip)
		}
	}
	m.tables.Store(made)
	return made
}

func (t *tables) tracksOf(m *Model, clip int) []jointTracks {
	if made := t.clips[clip].Load(); made != nil {
		return *made
	}
	tracks, timelines := make([]jointTracks, len(m.Joints)), map[string]int32{}
	for i := range m.Clips[clip].Channels {
		c := &m.Clips[clip].Channels[i]
		if int(c.Path) >= slotsPerJoint {
			continue
		}
		timeline, seen := timelines[string(layout.Bytes(c.Times))]
		if !seen {
			timeline = int32(len(timelines))
			timelines[string(layout.Bytes(c.Times))] = timeline
		}
		varies := c.Interpolation == asset.CubicSpline || slices.ContainsFunc(c.Values, func(v [4]float32) bool { return v != c.Values[0] })
		own, value := &tracks[c.Target], widened(&c.Values[0])
		own.byPath[c.Path], own.keyed = track{c, nil, timeline, !varies}, own.keyed|1<<c.Path
		if c.Path == asset.Rotation {
			value = vectorOf(key(c, 0))
		}
		if varies || value != t.rest[c.Target][c.Path] {
			own.leavesRest |= 1 << c.Path
		}
	}
	for i := range t.roots[clip].Joints {
		root := &t.roots[clip].Joints[i]
		for path, modes := range root.modes {
			if own := &tracks[root.Joint]; modes != [RootModes]graph.RootMotion{} {
				own.byPath[path].root, own.keyed, own.leavesRest = root, own.keyed|1<<path, own.leavesRest|1<<path
			}
		}
	}
	t.clips[clip].Store(&tracks)
	return tracks
}

// A cursor is a sample that remembers its place among the keys of the timeline that it last read.
type cursor struct {
	tracks       []jointTracks
	time, weight float64
	mode         graph.RootMotion

	timeline int32
	next     int     // the first key after time
	along    float64 // from the key before that, and 0 outside the keys
}

func (t *tables) cursor(m *Model, s *graph.Sample) cursor {
	return cursor{
		tracks: t.tracksOf(m, int(s.Clip)),
		time:   float64(s.Time), weight: float64(s.Weight), mode: s.RootMotion, timeline: asset.None,
	}
}

func (c *cursor) seek(t *track) {
	times := t.channel.Times
	next, last := 0, len(times)-1
	switch start, end := float64(times[0]), float64(times[last]); {
	case c.time >= end:
		next = len(times)
	case c.time >= start:
		// Most exporters space keys evenly, so a guess saves the search.
		next = min(1+int((c.time-start)/(end-start)*float64(last)), last)
		if float64(times[next-1]) > c.time || float64(times[next]) <= c.time {
			next = sort.Search(last, func(i int) bool { return float64(times[i]) > c.time })
		}
	}
	if c.timeline, c.next, c.along = t.timeline, next, 0; next > 0 && next <= last {
		c.along = (c.time - float64(times[next-1])) / (float64(times[next]) - float64(times[next-1]))
	}
}

// value is [Model.sample] for a joint.
func (c *cursor) value(path asset.Path, joint int, missing vector) (value vector) {
	t := &c.tracks[joint].byPath[path]
	if t.root != nil && t.root.Mode(path, c.mode) != graph.AsAuthored {
		return vectorOf(t.root.Value(path, c.mode, c.time, false))
	}
	channel, key, along := t.channel, 0, 0.0
	if channel == nil {
		return missing
	}
	if !t.constant {
		if c.timeline != t.timeline {
			c.seek(t)
		}
		key, along = max(c.next-1, 0), c.along
	}
	switch between := along > 0 && channel.Interpolation == asset.Linear; {
	case between && path == asset.Rotation:
		value = slerpKeys(&channel.Values[key], &channel.Values[key+1], along)
	case between:
		value = widened(&channel.Values[key]).lerp(widened(&channel.Values[key+1]), along)
	case channel.Interpolation == asset.CubicSpline:
		value = vectorOf(evaluate(channel, c.next, c.time))
	case path == asset.Rotation:
		value = widened(&channel.Values[key]).unit()
	default:
		value = widened(&channel.Values[key])
	}
	return value
}
