package gltf_test

import (
	"testing"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/derive"
	"github.com/throng/throng/internal/formats/reading"
)

const mappings = prim + "extensions.KHR_materials_variants.mappings"

// withVariants has a material named after each variant but the last, which maps nothing.
func withVariants(own string, names ...string) *file {
	f := character()
	f.set("materials.0.name", own)
	f.set("extensionsRequired", list{"KHR_materials_variants"})
	var variants, mapped list
	for i, name := range names {
		if variants = append(variants, object{"name": name}); i < len(names)-1 {
			mapped = append(mapped, object{"material": f.add("materials", object{"name": name}), "variants": list{i}})
		}
	}
	f.set("extensions.KHR_materials_variants.variants", variants)
	f.set(mappings, mapped)
	return f
}

func materialsUnderVariants(m *asset.Model, part int) (names []string) {
	for variant := asset.None; variant < len(m.Variants); variant++ {
		names = append(names, m.Materials[m.Parts[part].Mesh.MaterialUnder(variant)].Name)
	}
	return names
}

func TestVariantsChooseMaterials(t *testing.T) {
	body := withVariants("skin", "red", "blue", "bare").read(t)
	equal(t, "warnings", body.Warnings, nil)
	equal(t, "the body", materialsUnderVariants(body, 0), []string{"skin", "red", "blue", "skin"})

	dressed := must(derive.Wear(body, withVariants("cloth", "gold", "red", "bare").read(t)))
	equal(t, "validation", dressed.Validate(), nil)
	equal(t, "the variants", dressed.Variants, []string{"red", "blue", "bare", "gold"})
	equal(t, "the dressed body", materialsUnderVariants(dressed, 0), []string{"skin", "red", "blue", "skin", "skin"})
	equal(t, "the clothes", materialsUnderVariants(dressed, 1), []string{"cloth", "red", "cloth", "cloth", "gold"})
}

func TestVariantBringsItsUVSet(t *testing.T) {
	f := withVariants("skin", "red", "bare")
	f.attribute("TEXCOORD_3", "VEC2", []float32{1, 2, 3, 4, 5, 6})
	f.set("materials.1.emissiveTexture", object{"index": 0, "texCoord": 3})
	warns(t, f.read(t), "more than two UV sets between them")
	f.set("materials.1.normalTexture", object{"index": 0})
	equal(t, "the second UVs", f.mesh(t).UVs[1][2][1], 6)
}

func TestFaultyVariantMappingIsNamed(t *testing.T) {
	f := withVariants("skin", "red", "bare")
	f.set(mappings+".0.variants", list{2})
	refuses(t, f.glb(), reading.Options{}, "meshes[0].primitives[0]: KHR_materials_variants: mappings[0]: there is no variant 2")
}
