package fbx

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/precision"
)

// plainGrey is the colour of a material that gives none.
const plainGrey = 0.8

// A material is one that has been added to the model.
type material struct {
	index    int
	uvSets   []string // the names of those that its meshes put in each of their UVs
	textured bool     // it names a map of its colour, so vertex colours are likely to be masks
}

// A surface is a Material object. Every one has Lambert's or Phong's properties. A physically based
// one adds its own, named such as "Maya|baseColor" or "3dsMax|Parameters|base_color", which then count.
type surface struct {
	*object
	physical properties         // by the last part of their names, in lower case
	textures map[string]*object // by the same part of the property that each drives
}

func shortName(property string) string {
	return strings.ToLower(property[strings.LastIndexByte(property, '|')+1:])
}

func newSurface(o *object) *surface {
	s := &surface{object: o, physical: properties{own: map[string]*record{}}, textures: map[string]*object{}}
	for _, name := range slices.Sorted(maps.Keys(o.own)) {
		if strings.HasPrefix(name, "Maya|") || strings.HasPrefix(name, "3dsMax|") {
			s.physical.own[shortName(name)] = o.own[name]
		}
	}
	for _, l := range slices.Backward(o.sources) {
		if l.isTexture() {
			s.textures[shortName(l.slot)] = l.object
		}
	}
	return s
}

// first returns the first of some physical properties that the surface has, or nothing.
func (s *surface) first(names ...string) string {
	for _, name := range names {
		if s.physical.own[name] != nil {
			return name
		}
	}
	return ""
}

// materialsOf returns a node's materials, or the default one.
func (r *reader) materialsOf(n *node) ([]*material, error) {
	sources, err := r.sourcesOf(n.object, "Material", "")
	if err != nil {
		return nil, err
	}
	if len(sources) == 0 {
		sources = []*object{nil}
	}
	list := make([]*material, len(sources))
	for i, source := range sources {
		if r.materials[source] == nil {
			if r.materials[source], err = r.addMaterial(source); err != nil {
				return nil, source.fault(err)
			}
		}
		list[i] = r.materials[source]
	}
	return list, nil
}

func (r *reader) addMaterial(source *object) (*material, error) {
	if source == nil {
		source = new(object)
	}
	s, added := newSurface(source), &material{index: len(r.Model.Materials)}
	// Modelling programs draw both sides of a polygon.
	m := asset.Material{Name: s.name, NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5, DoubleSided: true}
	colour, glow := s.colour(), s.glow()
	m.BaseColor = mgl32.Vec4{saturate(colour[0]), saturate(colour[1]), saturate(colour[2]), saturate(s.opacity())}
	m.Emissive = precision.Narrow3(mgl64.Vec3{max(glow[0], 0), max(glow[1], 0), max(glow[2], 0)})
	metallic, roughness := s.finish(r.isFromBlender())
	m.Metallic, m.Roughness = saturate(metallic), saturate(roughness)
	if m.BaseColor[3] < 1 {
		m.Alpha = asset.Blend
	}
	for slot := range m.Maps {
		m.Maps[slot] = reading.NoMap()
	}
	err := r.addMaps(&m, added, s)
	r.Model.Materials = append(r.Model.Materials, m)
	return added, err
}

func (s *surface) colour() mgl64.Vec3 {
	grey := ones().Mul(plainGrey)
	if name := s.first("basecolor", "base_color"); name != "" {
		return s.physical.vector(name, grey).Mul(s.physical.scalar(s.first("base", "base_weight", "baseweight"), 1))
	}
	return s.vector("DiffuseColor", s.vector("Diffuse", grey)).Mul(s.scalar("DiffuseFactor", 1))
}

func (s *surface) glow() mgl64.Vec3 {
	if name := s.first("emissioncolor", "emission_color", "emit_color", "emissive"); name != "" {
		usual := 1.0
		if s.first("emissionluminance", "emission_luminance") != "" { // OpenPBR is white until it has a weight
			usual = 0
		}
		strength := s.first("emission", "emissive_intensity", "emissionweight", "emission_weight")
		return s.physical.vector(name, mgl64.Vec3{}).Mul(s.physical.scalar(strength, usual))
	}
	return s.vector("EmissiveColor", mgl64.Vec3{}).Mul(s.scalar("EmissiveFactor", 1))
}

// opacity reconciles the exporters. Maya leaves the factor at 1 and sets the colour, 3ds Max leaves the
// colour white and sets the factor, and most also write their product as Opacity.
func (s *surface) opacity() float64 {
	if s.own["Opacity"] != nil {
		return s.scalar("Opacity", 1)
	}
	factor := s.scalar("TransparencyFactor", 0)
	if factor < 1 {
		return 1 - factor
	}
	if opacity := 1 - s.vector("TransparentColor", mgl64.Vec3{}).Dot(ones())/3; opacity > 0 {
		return opacity
	}
	return 1 // both are at an exporter's defaults: nobody meant it to vanish
}

// isGlossy tells whether the surface's roughness is given the other way up.
func (s *surface) isGlossy() bool {
	return s.physical.scalar("roughness_inv", 0) != 0 || s.first("glossiness") != "" && s.first("roughness") == ""
}

func (s *surface) finish(fromBlender bool) (metallic, roughness float64) {
	if name := s.first("specularroughness", "specular_roughness", "roughness", "glossiness"); name != "" {
		if roughness = s.physical.scalar(name, 1); s.isGlossy() {
			roughness = 1 - roughness
		}
		return s.physical.scalar(s.first("metalness", "metallic", "basemetalness", "base_metalness"), 0), roughness
	}
	exponent := max(s.scalar("ShininessExponent", s.scalar("Shininess", 20)), 0)
	if fromBlender && s.own["Shininess"] != nil { // it keeps its own two numbers in Phong's
		return s.scalar("ReflectionFactor", 0), 1 - math.Sqrt(exponent)/10
	}
	highlight := s.vector("SpecularColor", mgl64.Vec3{}).Mul(s.scalar("SpecularFactor", 1))
	if strings.EqualFold(s.record.child("ShadingModel").text(0), "lambert") || highlight.Len() < 0.01 {
		return 0, 1
	}
	return 0, math.Pow(2/(exponent+2), 0.25) // the roughness whose highlight is as wide
}

func saturate(x float64) float32 {
	if x > 0 {
		return float32(min(x, 1))
	}
	return 0
}
