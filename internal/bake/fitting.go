package bake

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
)

// A fitting is one file's parts on the skeleton of a model that has them.
type fitting struct {
	model      *Model
	source     *asset.Model // the file
	isBody     bool
	bones      *bones // the mesh's, with the model's joints
	firstMorph int    // where the file's morphs start among the model's
	rest       posing.Posture
	bounds     mgl32.Vec4 // the model's
}

// A fit is what is known of a mesh's levels under one skeleton and its clips.
type fit struct {
	errors []float32 // by the mesh's level, in model units, never falling
	// The sphere holds the mesh in the poses that were tested.
	centre mgl32.Vec3
	radius float32
	// growth is how many times larger the errors are than when the mesh was simplified, on average.
	growth float64
}

const (
	// A mesh is simplified again for clips that make its errors this many times larger, since it would
	// cost nearly that many times the triangles in every frame.
	tolerableGrowth = 2
	// maxBakes bounds how often that happens. Further models take the bake that suits them best.
	maxBakes = 3
)

// findMesh returns a bake of the file's meshes that suits the model, and makes one if there is none.
// A loaded model always has the one that was simplified for its own clips, and its variants try that first.
func (f *fitting) findMesh(options Options) (*Mesh, fit) {
	c := cacheOf(f.source, options)
	c.meshLock.Lock()
	defer c.meshLock.Unlock()
	mirrored, isOwn := f.mirroredBones(), f.source == f.model.Asset
	var candidates []*Mesh
	for mesh := range c.meshes.all {
		switch {
		case !slices.Equal(mesh.mirrored, mirrored) || isOwn && !mesh.isOwn:
		case mesh.isOwn && f.isBody:
			candidates = slices.Insert(candidates, 0, mesh)
		default:
			candidates = append(candidates, mesh)
		}
	}
	for _, mesh := range candidates {
		if fit := f.fitOf(mesh); fit.growth <= tolerableGrowth {
			return mesh, fit
		}
	}
	if len(candidates) >= maxBakes {
		best := slices.MinFunc(candidates, func(a, b *Mesh) int { return cmp.Compare(f.fitOf(a).growth, f.fitOf(b).growth) })
		return best, f.fitOf(best)
	}

	mesh := weld(f.source, f.bones, f.rest)
	mesh.Source, mesh.isOwn, mesh.mirrored, mesh.made = f.source, isOwn, mirrored, fit{errors: []float32{0}}
	if f.bounds[3] > 0 {
		f.refine(mesh, options)
	}
	mesh.order(f.source)
	if !mesh.Tangents && !mesh.Morphs && !mesh.ManyInfluences {
		mesh.Details = nil
	}
	mesh.fits = map[uint64]fit{f.hash(0): mesh.made}
	c.meshes.add(mesh)
	return mesh, mesh.made
}

// fitOf measures a mesh's levels in the poses that it has not been tested in, unless another model has done that.
func (f *fitting) fitOf(mesh *Mesh) fit {
	tested := 0
	if own := f.source.Clips; f.isBody && mesh.isOwn {
		for tested < min(len(own), len(f.model.Asset.Clips)) && sameChannels(&own[tested], &f.model.Asset.Clips[tested], nil) {
			tested++
		}
		if tested == len(f.model.Asset.Clips) {
			return mesh.made
		}
	}
	if len(mesh.Levels) == 1 {
		return mesh.made
	}
	key := f.hash(tested)
	if _, ok := mesh.fits[key]; !ok {
		mesh.fits[key] = f.remeasure(mesh, tested)
	}
	return mesh.fits[key]
}

// mirroredBones tells which bones mirror at rest. Their triangles are turned over when a mesh is baked.
func (f *fitting) mirroredBones() []bool {
	mirrored := make([]bool, len(f.bones.list))
	for bone, matrix := range f.bones.palette(f.rest, 1) {
		mirrored[bone] = matrix.Mat3().Det() < 0
	}
	return mirrored
}

// joints lists the model's joints that move the mesh, parents first.
func (f *fitting) joints() (joints []int) {
	all := f.model.Asset.Joints
	followed := make([]bool, len(all))
	for _, b := range f.bones.list {
		followed[b.joint] = true
	}
	markAncestors(all, followed)
	for joint := range all {
		if followed[joint] {
			joints = append(joints, joint)
		}
	}
	return joints
}

// hash is the same for fittings of a mesh that the clips from a given one on bend in the same way.
func (f *fitting) hash(firstClip int) uint64 {
	h := f.clipsHash(firstClip)
	for _, joint := range f.joints() {
		maphash.WriteComparable(h, joint)
		maphash.WriteComparable(h, f.model.Asset.Joints[joint])
	}
	for _, b := range f.bones.list {
		maphash.WriteComparable(h, b.joint)
	}
	if len(f.source.Morphs) > 0 {
		maphash.WriteComparable(h, f.firstMorph)
	}
	return h.Sum64()
}

func (f *fitting) clipsHash(firstClip int) *maphash.Hash {
	h := new(maphash.Hash)
	h.SetSeed(f.model.family.seed)
	maphash.WriteComparable(h, firstClip)
	for _, keys := range f.model.Clips.keys[firstClip:] {
		maphash.WriteComparable(h, keys.serial)
	}
	return h
}

// restScales returns how much each bone scales the mesh at rest.
func (f *fitting) restScales() []float64 {
	scales := make([]float64, len(f.bones.list))
	for bone, matrix := range f.bones.palette(f.rest, 1) {
		scales[bone] = largestScale(&matrix)
	}
	return scales
}

// enlargement returns the most that a bone is larger by than when the mesh was simplified.
func (f *fitting) enlargement(mesh *Mesh) (most float64) {
	for bone, scale := range f.restScales() {
		if ratio := scale / mesh.restScales[bone]; ratio <= math.MaxFloat32 {
			most = max(most, ratio)
		}
	}
	return most
}
