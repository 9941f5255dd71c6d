package fbx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/precision"
)

// A shapeChannel is one slider of a blend shape. It passes through its shapes in turn, and each is a morph.
type shapeChannel struct {
	*object
	label      string
	shapes     []shape // by rising percent
	firstMorph int
}

type shape struct {
	*object
	percent float64 // where the slider shows it in full
}

func restPercent(channel *object) float64 {
	if channel.own["DeformPercent"] == nil && channel.record.child("DeformPercent") != nil { // as Blender writes it
		return channel.record.child("DeformPercent").number(0, 0)
	}
	return channel.scalar("DeformPercent", 0)
}

// weightOf returns a shape's weight at a setting of the slider. That mixes the two stops around it, or
// the last two when it is past them, where 0 is a stop with no shape.
func (c *shapeChannel) weightOf(i int, percent float64) float64 {
	zero, _ := slices.BinarySearchFunc(c.shapes, 0, func(s shape, x float64) int { return cmp.Compare(s.percent, x) })
	stopAt := func(stop int) float64 {
		switch {
		case stop < zero:
			return c.shapes[stop].percent
		case stop > zero:
			return c.shapes[stop-1].percent
		}
		return 0
	}
	stop, last := i, len(c.shapes)
	if i >= zero {
		stop++
	}
	for low := max(stop-1, 0); low <= min(stop, last-1); low++ {
		from, to := stopAt(low), stopAt(low+1)
		if from == to || percent < from && low > 0 || percent >= to && low < last-1 {
			continue
		}
		if low == stop {
			return (to - percent) / (to - from)
		}
		return (percent - from) / (to - from)
	}
	return 0
}

// readShapes gives every primitive a target for each shape.
func (r *reader) readShapes(g *geometry, deformers []*object, primitives []*primitive, place *placement) ([]shapeChannel, error) {
	var channels []shapeChannel
	targets := 0
	for _, deformer := range deformers {
		sources, err := r.sourcesOf(deformer, "Deformer", "BlendShapeChannel")
		if err != nil {
			return nil, err
		}
		for _, source := range sources {
			c := shapeChannel{object: source, label: strings.TrimPrefix(source.name, deformer.name+".")}
			strengths, err := r.readStops(&c)
			targets += len(c.shapes)
			if err = cmp.Or(err, asset.CheckTargetCount(targets)); err != nil {
				return nil, source.fault(err)
			}
			for _, s := range c.shapes {
				if err := r.addTargets(g, s, strengths, primitives, place); err != nil {
					return nil, s.fault(err)
				}
			}
			channels = append(channels, c)
		}
	}
	return channels, nil
}

// readStops lists a channel's shapes. Blender has no in-betweens, and uses their field for each
// vertex's strength in per cent, which is returned.
func (r *reader) readStops(c *shapeChannel) (strengths []float64, err error) {
	var percents []float64
	sources, err := r.sourcesOf(c.object, "Geometry", "Shape")
	if err = cmp.Or(err, readArray(r, c.record, "FullWeights", &percents)); err != nil {
		return nil, err
	}
	if len(sources) == 1 && r.isFromBlender() {
		strengths, percents = percents, nil
	}
	for i, source := range sources {
		s := shape{source, 100 * float64(i+1) / float64(len(sources))}
		if i < len(percents) && (len(sources) > 1 || percents[i] != 0) {
			s.percent = percents[i]
		}
		c.shapes = append(c.shapes, s)
	}
	slices.SortStableFunc(c.shapes, func(a, b shape) int { return cmp.Compare(a.percent, b.percent) })
	return strengths, nil
}

func (r *reader) addTargets(g *geometry, s shape, strengths []float64, primitives []*primitive, place *placement) error {
	const targetSize, offsetSize = 72, 12
	var points []int
	offsets, offsetsErr := r.readVectors(s.record, "Vertices")
	normals, normalsErr := r.readVectors(s.record, "Normals")
	if err := cmp.Or(
		offsetsErr, normalsErr, readArray(r, s.record, "Indexes", &points),
		r.Spend(len(g.points)+len(s.record.children), 4), r.Spend(len(primitives), targetSize),
	); err != nil {
		return err
	}
	if len(points) != len(offsets) {
		return damaged("it has %d vertices but %d offsets", len(points), len(offsets))
	}
	entries := slices.Repeat([]int32{asset.None}, len(g.points))
	for i, point := range points {
		if len(strengths) == len(points) {
			offsets[i] = offsets[i].Mul(strengths[i] / 100)
		}
		if point >= 0 && point < len(entries) {
			entries[point] = int32(i)
		}
	}
	linear := place.matrix.Mat3()
	for _, p := range primitives {
		var t asset.Target
		err := r.Spend(len(p.vertices), 1)
		set := func(list *[]mgl32.Vec3, v int, offset mgl64.Vec3) {
			if *list == nil {
				*list, err = make([]mgl32.Vec3, len(p.vertices)), cmp.Or(err, r.Spend(len(p.vertices), offsetSize))
			}
			(*list)[v] = precision.Narrow3(offset)
		}
		for v := range p.vertices {
			i := int(entries[p.vertices[v].point])
			if i == asset.None {
				continue
			}
			if offsets[i] != (mgl64.Vec3{}) {
				set(&t.Positions, v, linear.Mul3x1(offsets[i]))
			}
			if i < len(normals) && normals[i] != (mgl64.Vec3{}) {
				bent := place.normal(precision.Widen3(p.vertices[v].normal).Add(normals[i]))
				set(&t.Normals, v, bent.Sub(precision.Widen3(p.Normals[v])))
			}
		}
		if err != nil {
			return err
		}
		p.Targets = append(p.Targets, t)
	}
	return nil
}

// addMorphs gives a node its own morphs for a mesh's channels. The last shape has the channel's name.
func (r *reader) addMorphs(n *node, channels []shapeChannel) error {
	for _, c := range channels {
		if err := r.SpendMorphs(1 + len(c.shapes) + len(c.record.children)); err != nil {
			return err
		}
		c.firstMorph = len(r.Model.Morphs)
		percent := restPercent(c.object)
		for i, s := range c.shapes {
			morph := asset.Morph{Name: c.label, Joint: n.inner, Rest: float32(c.weightOf(i, percent))}
			if i < len(c.shapes)-1 {
				morph.Name = fmt.Sprintf("%s %.4g%%", c.label, s.percent)
			}
			r.Model.Morphs = append(r.Model.Morphs, morph)
		}
		n.channels = append(n.channels, &c)
	}
	return nil
}

// liftInlineShapes makes objects of the shapes that a geometry holds itself, so that they read as newer
// ones do. The slider of each is the geometry's property of the same name.
func (r *reader) liftInlineShapes() error {
	for _, g := range r.objects {
		if g.class != "Geometry" || g.record.child("Shape") == nil || len(g.connected("Deformer", "BlendShape")) > 0 {
			continue
		}
		if err := r.Spend(len(g.record.children), 2*objectSize); err != nil {
			return g.fault(err)
		}
		deformer, channels := &object{record: new(record), class: "Deformer", kind: "BlendShape"}, map[string]*object{}
		for _, source := range g.record.children {
			if name := source.text(0); source.name == "Shape" {
				channels[name] = &object{
					properties: properties{own: map[string]*record{"DeformPercent": g.property(name)}},
					record:     new(record), class: "Deformer", kind: "BlendShapeChannel", name: name,
					sources: []link{{object: &object{record: source, class: "Geometry", kind: "Shape", name: name}}},
				}
				deformer.sources = append(deformer.sources, link{object: channels[name]})
			}
		}
		for _, l := range g.sources {
			if channel := channels[l.slot]; channel != nil {
				l.targets = append(l.targets, link{channel, "DeformPercent"})
			}
		}
		g.sources = append(g.sources, link{object: deformer})
	}
	return nil
}
