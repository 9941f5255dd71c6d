package gltf

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/formats/reading"
)

// An influenceSet is a JOINTS_n attribute and its WEIGHTS_n.
type influenceSet struct{ joints, weights []mgl32.Vec4 }

func (r *reader) influenceSets(from attributes, use *vertexUse) ([]influenceSet, error) {
	var sets []influenceSet
	for {
		joints, weights := "JOINTS_"+strconv.Itoa(len(sets)), "WEIGHTS_"+strconv.Itoa(len(sets))
		if (from[joints] == nil) != (from[weights] == nil) {
			return nil, fmt.Errorf("it has only one of %s and %s", joints, weights)
		}
		if from[joints] == nil {
			return sets, nil
		}
		var set influenceSet
		if err := cmp.Or(
			attribute(r, &set.joints, from, joints, use, "VEC4"),
			attribute(r, &set.weights, from, weights, use, "VEC4"),
			r.Spend(use.count, 4*(2+4)),
		); err != nil {
			return nil, err
		}
		sets = append(sets, set)
	}
}

func (r *reader) readInfluences(g *geometry, from attributes, use *vertexUse) error {
	sets, err := r.influenceSets(from, use)
	if err != nil || len(sets) == 0 {
		return err
	}
	g.Influences = 4 * len(sets)
	g.Joints = make([]uint16, g.Influences*len(g.Positions))
	g.Weights = make([]float32, len(g.Joints))
	unweighted, rounded := 0, false
	for v := range g.Positions {
		weights := g.Weights[v*g.Influences:][:g.Influences]
		for s, set := range sets {
			copy(weights[4*s:], set.weights[v][:])
		}
		if !reading.NormaliseWeights(weights) {
			unweighted++
		}
		for i, weight := range weights {
			if weight == 0 {
				continue // its joint may be anything
			}
			joint := sets[i/4].joints[v][i%4]
			// Draco may quantise indices as if they were any other numbers.
			if whole := float32(math.Round(float64(joint))); whole != joint && mgl32.Abs(whole-joint) < 0.25 {
				joint, rounded = whole, true
			}
			if joint < 0 || joint > math.MaxUint16 || joint != float32(int(joint)) {
				return fmt.Errorf("JOINTS_%d: vertex %d uses joint %v", i/4, v, joint)
			}
			g.Joints[v*g.Influences+i] = uint16(joint)
			g.lastJoint = max(g.lastJoint, int(joint))
		}
	}
	if rounded {
		r.Warn("%s: its joint indices are not whole numbers, as after quantising, and were rounded", use.place)
	}
	if unweighted > 0 {
		r.Warn("%s: %d of its vertices have no weight, and follow the first joint they list", use.place, unweighted)
	}
	return nil
}
