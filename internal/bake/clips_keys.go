package bake

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
)

// slack is how many times its tolerance a variant accepts from rows that were placed for another model.
// A hat lengthens the neck's lever a little, which is not worth a second copy of every clip.
const slack = 2

// clipKeys is one clip's block, and the tracks that have been added to its rows since.
type clipKeys struct {
	Block
	source asset.Clip
	serial uint64 // tells it from all others of its family
	header layout.Texel
	rows   []row
	tracks map[trackID][]storedTrack // the block's own comes first
}

// A storedTrack is one way in which a clip holds a track.
type storedTrack struct {
	tableEntry
	tolerances [3]float64
	rootID     posing.RootID
	modes      uint32 // the address of its entries for the root-motion modes, if it has them
}

func bakeKeys(clip *asset.Clip, plan *clipPlan) (*clipKeys, error) {
	k := &clipKeys{source: *clip, rows: plan.rows, tracks: map[trackID][]storedTrack{}}
	k.Texels = make([]layout.Texel, 0, plan.fixedSize()+len(plan.rows)*plan.rowSize())
	k.appendIndex()
	if !k.appendTracks(&k.Block, &plan.layoutPlan) {
		return nil, fmt.Errorf("clip %d %.80q has values beyond the range of a 32-bit float", plan.clip, clip.Name)
	}
	return k, nil
}

// find returns an entry that meets a need, and bakes the track for the clip's rows if there is none yet.
// It returns false if the rows are too far apart for the track.
func (k *clipKeys) find(need trackNeed) (tableEntry, bool) {
	for path := range need.tolerances {
		need.tolerances[path] *= slack
	}
	for _, stored := range k.tracks[need.id] {
		if t := stored.tolerances; stored.hasModesOf(&need) && t[0] <= need.tolerances[0] && t[1] <= need.tolerances[1] && t[2] <= need.tolerances[2] {
			return stored.entryFor(&need), true
		}
	}
	// Most channels are far within their tolerance, so the rows may serve a stricter one too.
	plan := planTracks(need)
	if !rowsServe(k.rows, plan.curves) {
		return tableEntry{}, false
	}
	for _, stored := range k.tracks[need.id] {
		if stored.hasModesOf(&need) && stored.varies(plan.curves) {
			return stored.entryFor(&need), true
		}
	}
	if !k.appendTracks(&Block{Texels: make([]layout.Texel, 1)}, &plan) {
		return tableEntry{}, false
	}
	added := k.tracks[need.id]
	return added[len(added)-1].entryFor(&need), true
}

// hasModesOf tells whether the track has the root-motion modes that are needed, if any are.
func (s *storedTrack) hasModesOf(need *trackNeed) bool {
	return need.root == nil || s.modes != 0 && s.rootID == need.rootID
}

// varies tells whether the track has a value in every row for each of the curves.
func (s *storedTrack) varies(curves []curve) bool {
	for _, c := range curves {
		if _, path, _ := trackOfChannel(c.Channel); c.root == nil && s.texel[path] < layout.ChannelVaries {
			return false
		}
	}
	return true
}

func (s *storedTrack) entryFor(need *trackNeed) tableEntry {
	if need.root == nil {
		return s.tableEntry
	}
	return tableEntry{s.block, layout.Texel{0: s.modes, 3: layout.TrackHasModes}}
}

// appendTracks writes tracks to a block, and lists them. It returns false if a value is not finite.
func (k *clipKeys) appendTracks(block *Block, plan *layoutPlan) bool {
	type copyID struct {
		trackID
		mode graph.RootMotion
	}
	entries, finite := map[copyID]layout.Texel{}, true
	texel := func(value [4]float64) layout.Texel {
		finite = finite && fitsFloat32(value[:])
		return layout.FloatTexel(precision.Narrow4(value))
	}
	note := func(c *curve, address uint32) {
		id, path, _ := trackOfChannel(c.Channel)
		entry := entries[copyID{id, c.mode}]
		entry[path] = address
		entries[copyID{id, c.mode}] = entry
	}
	modes := make([]uint32, len(plan.needs))
	for i := range plan.needs {
		if plan.needs[i].root != nil {
			modes[i], block.Texels = uint32(len(block.Texels)), append(block.Texels, make([]layout.Texel, posing.RootModes)...)
		}
	}
	for _, c := range plan.constants {
		note(&c, uint32(len(block.Texels)))
		block.Texels = append(block.Texels, texel(c.value(0, false)))
	}
	first, rowLength := len(block.Texels), len(plan.curves)
	block.Texels = append(block.Texels, make([]layout.Texel, (len(k.rows)+1)*rowLength)...)
	for column := range plan.curves {
		c, address := &plan.curves[column], first+column
		note(c, uint32(address)|layout.ChannelVaries)
		var previous mgl64.Vec4
		for _, r := range k.rows {
			value := c.at(r)
			if c.Path == asset.Rotation {
				value = maths.Beside(value, previous) // so that the shader can mix without a test
			}
			block.Texels[address], previous = texel(value), value
			address += rowLength
		}
		block.Texels[address] = block.Texels[address-rowLength]
	}
	for i := 0; finite && i < len(plan.needs); i++ {
		need := &plan.needs[i]
		authored := entries[copyID{need.id, graph.AsAuthored}]
		authored[3] = uint32(rowLength)
		k.tracks[need.id] = append(k.tracks[need.id], storedTrack{tableEntry{block, authored}, need.tolerances, need.rootID, modes[i]})
		for mode := graph.AsAuthored; need.root != nil && mode < posing.RootModes; mode++ {
			entry := authored
			for path := range asset.Scale {
				entry[path] = entries[copyID{need.id, need.root.Mode(path, mode)}][path]
			}
			block.Texels[modes[i]+uint32(mode)] = layout.MoveEntry(entry, -modes[i])
		}
	}
	return finite
}

// appendIndex writes what takes the shader from a time to its row.
func (k *clipKeys) appendIndex() {
	rows := k.rows
	for i, r := range rows {
		next := rows[min(i+1, len(rows)-1)]
		k.Texels = append(k.Texels, layout.Texel{math.Float32bits(r.time), math.Float32bits(rate(1, next.time-r.time))})
	}

	buckets := len(rows)
	perSecond := rate(float32(buckets), rows[len(rows)-1].time)
	bucketOf := func(i int) int { return int(min(float32(rows[i].time*perSecond), float32(buckets-1))) }
	k.header = layout.Texel{uint32(len(k.Texels)), math.Float32bits(perSecond), uint32(buckets - 1), 0}
	last := 0
	for bucket := range buckets {
		first := last
		for last+1 < len(rows) && bucketOf(last+1) <= bucket {
			last++
		}
		k.Texels = append(k.Texels, layout.Texel{uint32(first), uint32(last)})
	}
}

// rate divides by a length of time, giving 0 for one too short to divide by.
func rate(amount, seconds float32) float32 {
	if seconds < 1e-20 {
		return 0
	}
	return amount / seconds
}
