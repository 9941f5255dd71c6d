package scenario

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/throng/throng/graph"
)

// A Frame is what a character shows after one step.
type Frame struct {
	Layers   []graph.PoseLayer
	Samples  []graph.Sample
	Statuses []graph.Status
	Events   []string `json:",omitempty"`
	Delta    [3]float64
	Tags     []Tag `json:",omitempty"`
}

// A Tag marks a frame that rests on a result of the first release that is known to be wrong.
type Tag string

// The tags.
const (
	UnsteadyTravel Tag = "unsteady travel" // only the frame's root motion is in doubt
	NinthState     Tag = "ninth state"     // this frame and all later ones are
	ManyExits      Tag = "many exits"      // likewise
)

// exitLimit is the most exit times that one step follows in a layer.
const exitLimit = 16

// Play makes the calls, and returns a frame for each step among them.
func (p *Player) Play(calls []Call) (frames []Frame, err error) {
	dropped, full := p.dropped(), false
	for i, call := range calls {
		if err := p.call(call); err != nil {
			return nil, fmt.Errorf("call %d, %+v: %w", i, call, err)
		}
		was := dropped
		dropped = p.dropped()
		if full = full || dropped > was; call.Method == "Step" {
			frames, full = append(frames, p.frame(full)), false
		}
	}
	return frames, nil
}

func (p *Player) frame(full bool) Frame {
	// These calls fail only for a stale handle or an unknown layer.
	pose, _ := p.Pose(p.Character)
	delta, _ := p.RootDelta(p.Character)
	f := Frame{Layers: slices.Clone(pose.Layers), Samples: slices.Clone(pose.Samples), Delta: [3]float64{delta.X, delta.Z, delta.Turn}}
	for i := range f.Layers {
		f.Layers[i].Blending = min(f.Layers[i].Blending, 1) // the numbers depend on what the animator has played before
	}
	for layer := range p.Graph().Layers() {
		status, _ := p.Status(p.Character, layer)
		f.Statuses = append(f.Statuses, status)
	}
	began := map[int]int{}
	for _, e := range p.Events() {
		f.Events = append(f.Events, fmt.Sprint(e.Layer, " ", e.Type, " ", e.Name, " ", e.From, ">", e.To, " ", e.Dropped))
		if e.Type == graph.TransitionBegan {
			if began[e.Layer]++; began[e.Layer] == exitLimit {
				f.Tags = append(f.Tags, ManyExits)
			}
		}
	}
	if full {
		f.Tags = append(f.Tags, NinthState)
	}
	if p.unsteady {
		f.Tags = append(f.Tags, UnsteadyTravel)
	}
	return f
}

func (p *Player) dropped() (count int) {
	for layer := range p.Graph().Layers() {
		status, _ := p.Status(p.Character, layer) // the handle and the layer are good
		count += status.Dropped
	}
	return count
}

// compare describes the first frame that differs by more than rounding. It leaves out what the
// wanted frames mark with one of the given tags, and counts the frames that it compared.
func compare(want, got []Frame, corrected []Tag) (compared int, err error) {
	if len(want) != len(got) {
		return 0, fmt.Errorf("%d frames, want %d", len(got), len(want))
	}
	near := cmp.Options{
		cmpopts.EquateEmpty(), cmpopts.IgnoreFields(Frame{}, "Tags"),
		cmp.Comparer(func(a, b float32) bool { return math.Abs(float64(a-b)) <= 2e-6 }),
		cmp.Comparer(func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(a)) }),
	}
	for i := range want {
		w, g := want[i], got[i]
		for _, tag := range w.Tags {
			switch {
			case !slices.Contains(corrected, tag):
			case tag == UnsteadyTravel:
				// Such a clip no longer plays as InPlace under Travel, and its samples say so.
				g.Delta, g.Samples = w.Delta, slices.Clone(g.Samples)
				for j := range g.Samples {
					if g.Samples[j].RootMotion == graph.Travel {
						g.Samples[j].RootMotion = graph.InPlace
					}
				}
			default:
				return i, nil
			}
		}
		if reflect.DeepEqual(w, g) { // as most are, and cmp is slow
			continue
		}
		if cmp.Equal(w.Layers, g.Layers, near) {
			g.Samples = inOrderOf(w, g.Samples, near)
		}
		if !cmp.Equal(w, g, near) {
			return i, fmt.Errorf("frame %d (-want +got):\n%s", i, cmp.Diff(w, g, near))
		}
	}
	return len(want), nil
}

// inOrderOf moves samples to where a frame has their like, since their order within a layer means nothing.
func inOrderOf(want Frame, samples []graph.Sample, near cmp.Option) []graph.Sample {
	samples, end := slices.Clone(samples), 0
	for _, layer := range want.Layers {
		end += int(layer.Count)
		for i := end - int(layer.Count); i < end; i++ {
			if j := slices.IndexFunc(samples[i:end], func(s graph.Sample) bool { return cmp.Equal(s, want.Samples[i], near) }); j > 0 {
				samples[i], samples[i+j] = samples[i+j], samples[i]
			}
		}
	}
	return samples
}
