package bake

import (
	"fmt"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
)

// A trackID names a joint or a morph in the same way in all variants of a model.
type trackID struct {
	isMorph bool
	index   int
}

// trackOfChannel says which track a channel drives, and which of its translation, rotation and scale.
// A morph's weight rides in the translation. A property has no track.
func trackOfChannel(channel *asset.Channel) (id trackID, path asset.Path, ok bool) {
	if channel.Path == asset.MorphWeight {
		return trackID{true, channel.Target}, asset.Translation, true
	}
	return trackID{false, channel.Target}, channel.Path, channel.Path != asset.PropertyValue
}

// A trackNeed is what a model needs of one clip for one track. Its arrays go by path.
type trackNeed struct {
	id         trackID
	channels   [3]*asset.Channel // nil where the clip has none
	tolerances [3]float64
	root       *posing.RootJoint // nil unless root motion acts on the track
	rootID     posing.RootID
}

// needsOf lists the wanted tracks that a clip has channels for, or that its root motion acts on.
func needsOf(clip *asset.Clip, drawn []int, root *posing.Root, wanted func(trackID) bool, tolerance func(*asset.Channel) float64) (needs []trackNeed) {
	places := map[trackID]int{}
	needOf := func(id trackID) *trackNeed {
		place, listed := places[id]
		if !listed {
			place, places[id], needs = len(needs), len(needs), append(needs, trackNeed{id: id})
		}
		return &needs[place]
	}
	for channel := range bakedChannels(clip, drawn) {
		if id, path, ok := trackOfChannel(channel); ok && wanted(id) {
			need := needOf(id)
			need.channels[path], need.tolerances[path] = channel, tolerance(channel)
		}
	}
	for i := range root.Joints {
		if joint := &root.Joints[i]; wanted(trackID{index: joint.Joint}) {
			need := needOf(trackID{index: joint.Joint})
			need.root, need.rootID = joint, root.RootID
			for path := range asset.Scale {
				need.tolerances[path] = tolerance(joint.Channel(path))
			}
		}
	}
	return needs
}

// A layoutPlan says which of some tracks' channels are stored once, and which in every row.
type layoutPlan struct {
	needs             []trackNeed
	constants, curves []curve
}

func planTracks(needs ...trackNeed) layoutPlan {
	p := layoutPlan{needs: needs}
	for _, need := range needs {
		for path, channel := range need.channels {
			switch c := (curve{Channel: channel, tolerance: need.tolerances[path]}); {
			case channel == nil:
			case c.isConstant():
				p.constants = append(p.constants, c)
			default:
				p.curves = append(p.curves, c)
			}
		}
		for path := asset.Translation; need.root != nil && path < asset.Scale; path++ {
			p.addModes(curve{Channel: need.root.Channel(path), tolerance: need.tolerances[path], root: need.root})
		}
	}
	return p
}

// addModes adds a copy of a channel for each different thing that the root-motion modes do to it.
func (p *layoutPlan) addModes(c curve) {
	added := [posing.RootModes]bool{graph.AsAuthored: true}
	for mode := range posing.RootModes {
		switch c.mode = c.root.Mode(c.Path, mode); {
		case added[c.mode]:
		case c.root.Holds(c.mode):
			p.constants = append(p.constants, c)
		default:
			p.curves = append(p.curves, c)
		}
		added[c.mode] = true
	}
}

// fixedSize counts the texels that do not depend on the number of rows. The last row's values are stored
// twice, so that each row has a next.
func (p *layoutPlan) fixedSize() int {
	size := len(p.constants) + len(p.curves)
	for i := range p.needs {
		if p.needs[i].root != nil {
			size += int(posing.RootModes)
		}
	}
	return size
}

// A clipPlan is how a clip will be stored. All are made before any texel, so that a refusal costs little.
type clipPlan struct {
	layoutPlan
	clip  int
	times []float32 // of all the curves' keys
	rows  []row
}

// rowSize counts a row's time and bucket too.
func (p *clipPlan) rowSize() int { return len(p.curves) + 2 }

// Every clip has an entry for every track, and every row a value for every varying channel, so a few
// keys can ask for any number of texels. What a model may take grows with the keys it really has.
const (
	freeTexels   = 2 << 20
	texelsPerKey = 256
)

// A budget counts the texels that a model's clips take, against those that they may.
type budget struct {
	clips         []asset.Clip
	used, allowed int
}

func newBudget(clips []asset.Clip) *budget {
	b := &budget{clips: clips, allowed: freeTexels}
	for _, clip := range clips {
		for _, channel := range clip.Channels {
			b.allowed = min(b.allowed+texelsPerKey*min(len(channel.Times), MaxTexels/texelsPerKey), MaxTexels)
		}
	}
	return b
}

func (b *budget) take(clip, texels int) error {
	if b.used += texels; b.used > b.allowed {
		return b.exceededBy(clip)
	}
	return nil
}

func (b *budget) exceededBy(clip int) error {
	return fmt.Errorf("clip %d %.80q takes the clips past the limit of %d MiB once baked; "+
		"export fewer or shorter clips, keyed at one steady rate", clip, b.clips[clip].Name, b.allowed*16>>20)
}

// planClips returns a plan for each of the listed clips, and takes their texels from the budget.
func (b *budget) planClips(clips []int, needs func(clip int) []trackNeed) ([]clipPlan, error) {
	plans := make([]clipPlan, len(clips))
	for i, clip := range clips {
		p := &plans[i]
		p.layoutPlan, p.clip = planTracks(needs(clip)...), clip
		p.times = keyTimes(p.curves, b.clips[clip].Duration)
		if err := b.take(clip, p.fixedSize()+len(p.times)*p.rowSize()); err != nil {
			return nil, err
		}
	}
	// Placing rows is slow, so clips that are sure to need too many are refused on an estimate.
	for i, estimate := 0, b.used; i < len(plans); i++ {
		p := &plans[i]
		if estimate += p.rowSize() * estimateAddedRows(p.curves, p.times, (b.allowed-estimate)/p.rowSize()); estimate > b.allowed {
			return nil, b.exceededBy(p.clip)
		}
	}
	for i := range plans {
		p := &plans[i]
		var ok bool
		if p.rows, ok = placeRows(p.curves, p.times, len(p.times)+(b.allowed-b.used)/p.rowSize()); !ok {
			return nil, b.exceededBy(p.clip)
		}
		b.used += (len(p.rows) - len(p.times)) * p.rowSize()
	}
	return plans, nil
}
