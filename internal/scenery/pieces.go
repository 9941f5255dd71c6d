package scenery

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/precision"
)

// mostInPiece is the most triangles in a piece. Smaller pieces would take more draws, and would
// simplify less, since their rims stay as they are.
const mostInPiece = 4096

// A Piece is a compact part of a model, in one material, that is culled and simplified as one.
type Piece struct {
	Shape
	// OnCut tells, by vertex, whether another piece has a vertex in the same position.
	OnCut []bool
}

// A kind is what meshes must share to be joined.
type kind struct {
	material                          int
	normals, tangents, colors, shares bool
}

// Pieces joins the shapes that a model shows once, where their materials allow, and cuts what is large.
// Shapes that it repeats stay apart, to be instanced. So do blended ones, to be sorted.
func Pieces(model *asset.Model) (pieces []Piece) {
	var kinds []kind
	joined := map[kind][]*asset.Mesh{}
	for _, shape := range Shapes(model) {
		mesh := shape.Mesh
		if len(shape.Places) > 1 || model.Materials[mesh.Material].Alpha == asset.Blend {
			pieces = appendCut(pieces, []*asset.Mesh{mesh}, shape.Places)
			continue
		}
		if place := precision.WidenMatrix(shape.Places[0]); place != mgl64.Ident4() {
			mesh = transformed(mesh, func(int) mgl64.Mat4 { return place })
		}
		k := kind{mesh.Material, mesh.Normals != nil, mesh.Tangents != nil, mesh.Colors != nil, mesh.TintShares != nil}
		if joined[k] == nil {
			kinds = append(kinds, k)
		}
		joined[k] = append(joined[k], mesh)
	}
	for _, k := range kinds {
		pieces = appendCut(pieces, joined[k], []mgl32.Mat4{mgl32.Ident4()})
	}
	return pieces
}

// A triangle is one of some meshes'.
type triangle struct {
	mesh, first int32 // first is in the mesh's indices
	centre      mgl32.Vec3
}

func appendCut(pieces []Piece, meshes []*asset.Mesh, places []mgl32.Mat4) []Piece {
	var triangles []triangle
	for m, mesh := range meshes {
		for first := 0; first < len(mesh.Indices); first += 3 {
			var centre mgl32.Vec3
			for _, vertex := range mesh.Indices[first:][:3] {
				centre = centre.Add(mesh.Positions[vertex].Mul(1.0 / 3))
			}
			triangles = append(triangles, triangle{int32(m), int32(first), centre})
		}
	}
	start := len(pieces)
	for _, run := range appendHalves(nil, triangles) {
		mesh := gather(meshes, run)
		pieces = append(pieces, Piece{Shape{mesh, places}, make([]bool, len(mesh.Positions))})
	}
	if len(pieces) > start+1 {
		markCuts(pieces[start:])
	}
	return pieces
}

// appendHalves halves triangles across their longest side until each run fits a piece.
func appendHalves(runs [][]triangle, triangles []triangle) [][]triangle {
	if len(triangles) <= mostInPiece {
		// The file's order settles which of two coincident faces shows, and how blended ones lie over each other.
		slices.SortFunc(triangles, func(a, b triangle) int { return cmp.Or(cmp.Compare(a.mesh, b.mesh), cmp.Compare(a.first, b.first)) })
		return append(runs, triangles)
	}
	extent := crowdstate.NoExtent()
	for _, t := range triangles {
		extent.Add(t.centre, t.centre)
	}
	lo, hi := extent.Corners()
	sides := hi.Sub(lo)
	axis := max(slices.Index(sides[:], slices.Max(sides[:])), 0)
	slices.SortFunc(triangles, func(a, b triangle) int { return cmp.Compare(a.centre[axis], b.centre[axis]) })
	half := len(triangles) / 2
	return appendHalves(appendHalves(runs, triangles[:half]), triangles[half:])
}

// gather makes one mesh of some triangles of meshes of one kind.
func gather(meshes []*asset.Mesh, triangles []triangle) *asset.Mesh {
	to, numbers := &asset.Mesh{Material: meshes[0].Material}, map[[2]uint32]uint32{}
	for _, t := range triangles {
		from := meshes[t.mesh]
		for _, vertex := range from.Indices[t.first:][:3] {
			key := [2]uint32{uint32(t.mesh), vertex}
			number, ok := numbers[key]
			if !ok {
				number = uint32(len(to.Positions))
				numbers[key] = number
				take(&to.Positions, from.Positions, vertex)
				take(&to.Normals, from.Normals, vertex)
				take(&to.Tangents, from.Tangents, vertex)
				take(&to.Colors, from.Colors, vertex)
				take(&to.TintShares, from.TintShares, vertex)
				for set := range to.UVs {
					if to.UVs[set] = append(to.UVs[set], mgl32.Vec2{}); from.UVs[set] != nil {
						to.UVs[set][number] = from.UVs[set][vertex]
					}
				}
			}
			to.Indices = append(to.Indices, number)
		}
	}
	return to
}

// take appends a vertex's attribute, if its mesh has that.
func take[T any](to *[]T, from []T, vertex uint32) {
	if from != nil {
		*to = append(*to, from[vertex])
	}
}

func markCuts(pieces []Piece) {
	const several = -1
	owners := map[mgl32.Vec3]int{}
	for i, piece := range pieces {
		for _, position := range piece.Mesh.Positions {
			if owner, ok := owners[position]; !ok {
				owners[position] = i
			} else if owner != i {
				owners[position] = several
			}
		}
	}
	for _, piece := range pieces {
		for vertex, position := range piece.Mesh.Positions {
			piece.OnCut[vertex] = owners[position] == several
		}
	}
}
