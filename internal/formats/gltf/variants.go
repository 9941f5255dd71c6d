package gltf

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/asset"
)

// readVariantNames lists the choices of KHR_materials_variants.
func (r *reader) readVariantNames() error {
	for i, variant := range r.doc.Extensions.Variants.Variants {
		if variant.Name == "" {
			variant.Name = fmt.Sprintf("variant%d", i)
		}
		r.Model.Variants = append(r.Model.Variants, variant.Name)
	}
	return nil
}

// readMaterials gives a mesh its own material and those of its variants, and returns the UV sets that they need.
func (r *reader) readMaterials(m *asset.Mesh, p *primitive, place string) (uvSets, error) {
	own, err := r.material(p.Material)
	if err != nil {
		return uvSets{}, err
	}
	m.Material = own.index
	mappings := p.Extensions.Variants.Mappings
	if len(mappings) == 0 {
		return own.uvSets, nil
	}
	if err := r.Spend(len(r.Model.Variants), 8); err != nil {
		return uvSets{}, err
	}
	m.VariantMaterials = slices.Repeat([]int{own.index}, len(r.Model.Variants))
	sets := own.uvSets
	for i, mapping := range mappings {
		other, err := r.material(mapping.Material)
		if err != nil {
			return sets, at("KHR_materials_variants: mappings", i, err)
		}
		if !sets.include(other.uvSets) {
			r.Warn("%s: its variants use more than two UV sets between them, so mappings[%d] is left out", place, i)
			continue
		}
		for _, ref := range mapping.Variants {
			material, err := lookup(m.VariantMaterials, &ref, "variant")
			if err != nil {
				return sets, at("KHR_materials_variants: mappings", i, err)
			}
			*material = other.index
		}
	}
	return sets, nil
}

// uvSets says which TEXCOORD_n goes in each of a mesh's UVs, and which of them a map reads.
type uvSets struct {
	numbers [2]int
	used    [2]bool
}

// include adds what another material reads, unless a slot is needed for two different sets.
func (s *uvSets) include(other uvSets) bool {
	both := *s
	for slot, used := range other.used {
		if !used {
			continue
		}
		if both.used[slot] && both.numbers[slot] != other.numbers[slot] {
			return false
		}
		both.numbers[slot], both.used[slot] = other.numbers[slot], true
	}
	*s = both
	return true
}
