package bake

import (
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
)

// A meshVertex is a vertex of one of a model's meshes.
type meshVertex struct {
	mesh  int
	index uint32
}

// A spriteVertex is a posed vertex, in the model's space.
type spriteVertex struct {
	position, normal simplify.Vec
}

// poserOf returns a poser that is given its vertices, and has no baked levels of its own.
func poserOf(m *Model) *farPoser { return &farPoser{Far: &Far{model: m}} }

// probeOf returns what a poser needs of a vertex.
func (m *Model) probeOf(v meshVertex) farProbe {
	mesh := &m.Meshes[v.mesh]
	own := &mesh.Vertices[v.index]
	sets, morphs := mesh.extrasOf(v.index)
	return farProbe{
		mesh: mesh, influences: m.influencesOf(v.mesh, append([]layout.Texel{own.Influences}, sets...)),
		copies: []farCopy{{farVertex: farVertex{position: own.Position, normal: layout.DirectionOf(own.Normal)}, morphs: morphs}},
	}
}

func (p *farPoser) placeAll(probes []farProbe) []simplify.Vec {
	places := make([]simplify.Vec, len(probes))
	for i := range probes {
		places[i].X, places[i].Y, places[i].Z = p.place(&probes[i])
	}
	return places
}

func (p *farPoser) skinAll(probes []farProbe) []spriteVertex {
	posed := make([]spriteVertex, len(probes))
	for i := range probes {
		var m, cofactors layout.Affine
		probe, v := &probes[i], &posed[i]
		p.weighBones(&m, probe.influences)
		cofactorsOf(&cofactors, &m)
		normal := p.morphed(probe.mesh, &probe.copies[0]).normal
		v.position.X, v.position.Y, v.position.Z = p.place(probe)
		v.normal = normalized(simplify.Vec{X: dot3(&cofactors[0], &normal), Y: dot3(&cofactors[1], &normal), Z: dot3(&cofactors[2], &normal)})
	}
	return posed
}

// posingWork is the cost of posing some vertices, in the units of [Impostors.Advance].
func (im *Impostors) posingWork(vertices int) int { return vertices/4 + 2*len(im.model.Asset.Joints) }

func (im *Impostors) placeProbes(samples ...graph.Sample) []simplify.Vec {
	im.work -= im.posingWork(len(im.probes))
	return im.poser.pose(samples...).placeAll(im.probes)
}
