package bake

import (
	"hash/maphash"
	"slices"
	"sync"
	"weak"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
)

// A family is what the bakes of a loaded model, its body, and of all that are derived from it have in common.
// It holds clips only weakly, so those that no model uses are freed.
type family struct {
	body      *reach
	skeleton  Skeleton
	followed  []bool // by the body's joint: it moves a vertex
	tolerance func(*asset.Channel) float64
	// borrowedTolerance is for borrowed clips, which may turn joints that the body's own leave still.
	borrowedTolerance func(*asset.Channel) float64
	seed              maphash.Seed

	sync.Mutex
	serial uint64
	keys   map[clipKey]weak.Pointer[clipKeys]
	tables weakList[Clips]
	poses  map[uint64][]graph.Sample // see [fitting.testedSamples]
}

func newFamily(body *reach, skeleton Skeleton, size float32) *family {
	loose := *body
	loose.joints = slices.Clone(body.joints)
	for joint := range loose.joints {
		loose.joints[joint].turns = true
	}
	return &family{
		body: body, skeleton: skeleton, followed: body.followed(), tolerance: body.tolerances(size), borrowedTolerance: loose.tolerances(size),
		seed: maphash.MakeSeed(), keys: map[clipKey]weak.Pointer[clipKeys]{}, poses: map[uint64][]graph.Sample{},
	}
}

// owns tells whether one of a model's clips moves joints and morphs just as the body's of that number does.
func (f *family) owns(model *posing.Model, clip int) bool {
	own := f.body.model.Clips
	return clip < len(own) && own[clip].Duration == model.Clips[clip].Duration && sameChannels(&own[clip], &model.Clips[clip], model.DrawnProperties)
}

// follows tells whether a track moves any of the body's vertices.
func (f *family) follows(id trackID) bool {
	if id.isMorph {
		return id.index < len(f.body.morphs)
	}
	return id.index < len(f.followed) && f.followed[id.index]
}

// A weakList holds values for as long as something else does.
type weakList[T any] []weak.Pointer[T]

func (l *weakList[T]) add(value *T) {
	*l = append(slices.DeleteFunc(*l, func(p weak.Pointer[T]) bool { return p.Value() == nil }), weak.Make(value))
}

// all yields the values that remain, oldest first.
func (l *weakList[T]) all(yield func(*T) bool) {
	for _, p := range *l {
		if value := p.Value(); value != nil && !yield(value) {
			return
		}
	}
}

// A cache is what has been baked from one asset under one set of options.
type cache struct {
	modelLock sync.Mutex
	model     weak.Pointer[Model]

	meshLock sync.Mutex
	meshes   weakList[Mesh]
}

func cacheOf(source *asset.Model, options Options) *cache {
	c, _ := source.Baked.LoadOrStore(options, &cache{})
	return c.(*cache)
}
