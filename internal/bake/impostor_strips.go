package bake

import (
	"math"
	"slices"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
)

// A stripGrid is the probes at the corners of a strip's cells, while those are given their poses.
type stripGrid struct {
	*Impostors
	key            stripKey
	steps, weights int
	within         float32          // how far a pose is meant to be from its cells
	corners        [][]simplify.Vec // by step, then weight
	cells          []layout.Texel
}

// stripBaker poses one corner of a strip's cells in each call, and then finds the pose of one cell.
func (im *Impostors) stripBaker(key stripKey, s *strip) func() bool {
	const offsets = 2*layout.ImpostorOffsets + 1
	const stepsInATolerance = 2
	g := &stripGrid{Impostors: im, key: key, weights: layout.ImpostorWeights}
	if g.within = im.tolerance; key.coarse {
		g.within *= coarseTolerance
	}
	if key.a == key.b && key.offset == 0 {
		g.weights = 1
	}
	return func() bool {
		if g.steps == 0 {
			g.steps = int(min(max(math.Ceil(stepsInATolerance*float64(max(key.a.speed, key.b.speed)/g.within)), leastSteps), mostSteps))
			s.done = !im.reserve(g.steps*g.weights + offsets)
			return s.done
		}
		if len(g.corners) < (g.steps+1)*(g.weights+1) {
			samples := g.samplesAt(len(g.corners))
			g.corners = append(g.corners, im.placeProbes(samples[:]...))
			return false
		}
		pose, stray := g.poseFor(len(g.cells))
		if g.cells = append(g.cells, layout.Texel{uint32(pose), math.Float32bits(stray)}); !slices.Contains(s.poses, pose) {
			s.poses = append(s.poses, pose)
		}
		if s.done = len(g.cells) == g.steps*g.weights; !s.done {
			return false
		}
		if im.pairEntry(key.a, key.b)[0] == 0 {
			address := im.Table.add(offsets)
			im.pairEntry(key.a, key.b)[0] = uint32(address)
		}
		address := im.Table.add(len(g.cells))
		copy(im.Table.edit(address, len(g.cells)), g.cells)
		entry := im.Table.edit(int(im.pairEntry(key.a, key.b)[0])+key.offset+layout.ImpostorOffsets, 1)[0][2*layout.Flag(key.coarse):]
		entry[0], entry[1] = uint32(address), uint32(g.steps)
		return true
	}
}

func (g *stripGrid) samplesAt(corner int) [2]graph.Sample {
	return g.key.at(float32(corner/(g.weights+1))/float32(g.steps), float32(corner%(g.weights+1))/float32(g.weights))
}

// strayOf returns how far a pose is from the furthest of a cell's corners, or a distance that is enough.
func (g *stripGrid) strayOf(probes []simplify.Vec, cell int, enough float32) (stray float32) {
	first := cell + cell/g.weights
	for _, corner := range [...]int{first, first + g.weights + 2, first + 1, first + g.weights + 1} {
		if stray = max(stray, furthestApart(probes, g.corners[corner], enough)); stray >= enough {
			g.work--
			return stray
		}
	}
	g.work -= len(probes) / 8
	return stray
}

func (g *stripGrid) nearestPose(cell int, within float32) (nearest int, least float32) {
	nearest, least = -1, within
	for i, pose := range slices.Backward(g.poses) {
		if stray := g.strayOf(pose.probes, cell, least); stray < least {
			nearest, least = i, stray
		}
	}
	return nearest, least
}

// poseFor returns the pose that is nearest to a cell, and how far it may be. Where none is near enough it adds one.
func (g *stripGrid) poseFor(cell int) (nearest int, least float32) {
	nearest, least = g.nearestPose(cell, math.MaxFloat32)
	if least <= g.within || len(g.poses) == layout.ImpostorPoses {
		return max(nearest, 0), least
	}
	pose := g.widestPose(cell)
	const worthwhile = 0.85
	if stray := g.strayOf(pose.probes, cell, math.MaxFloat32); stray <= g.within || stray < worthwhile*least || nearest < 0 {
		g.poses = append(g.poses, pose)
		return len(g.poses) - 1, stray
	}
	return nearest, least
}

// widestPose returns the corner that serves a cell and the most of the next that have no pose yet.
// If the cell is too large for any to serve it, it returns the cell's middle.
func (g *stripGrid) widestPose(cell int) *spritePose {
	const stepsAhead = 4
	step, best, most := cell/g.weights, -1, 0
	var unserved []int
	for next := cell; next < min(step+2*stepsAhead, g.steps)*g.weights; next++ {
		if found, _ := g.nearestPose(next, g.within); found < 0 {
			unserved = append(unserved, next)
		}
	}
	for corner := step * (g.weights + 1); corner < (min(step+stepsAhead, g.steps)+1)*(g.weights+1); corner++ {
		served := 0
		for _, next := range unserved {
			if g.strayOf(g.corners[corner], next, g.within) < g.within {
				served++
			} else if next == cell {
				break
			}
		}
		if served > 0 && served >= most {
			best, most = corner, served
		}
	}
	if best >= 0 {
		return &spritePose{samples: g.samplesAt(best), probes: g.corners[best]}
	}
	middle := g.key.at((float32(step)+0.5)/float32(g.steps), (float32(cell%g.weights)+0.5)/float32(g.weights))
	return &spritePose{samples: middle, probes: g.placeProbes(middle[:]...)}
}
