package gltf

import (
	"fmt"
	"slices"
	"strings"
)

// checkExtensions refuses a file whose shape or motion needs an extension that the reader lacks.
//
// Each kind of extension has one way in: compressed buffer views through reader.view, compressed
// primitives through reader.readPrimitive, and image formats through reader.textureImage.
func (r *reader) checkExtensions() error {
	for i, name := range slices.Concat(r.doc.ExtensionsRequired, r.doc.ExtensionsUsed) {
		switch name {
		case "KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_unlit", "KHR_materials_emissive_strength",
			"KHR_lights_punctual", "KHR_animation_pointer", "EXT_texture_webp", "KHR_materials_variants",
			"KHR_meshopt_compression", "EXT_meshopt_compression", "KHR_draco_mesh_compression",
			"KHR_materials_pbrSpecularGlossiness", "KHR_materials_transmission", "KHR_materials_volume",
			"KHR_node_visibility", "EXT_mesh_gpu_instancing",
			"VRM", "VRMC_vrm", "VRMC_vrm_animation":
		case "KHR_texture_basisu", "EXT_texture_avif", "MSFT_texture_dds":
			// The shape is whole without them, and each texture that is lost gets a warning of its own.
		default:
			if i < len(r.doc.ExtensionsRequired) && !onlyShades(name) {
				return fmt.Errorf("the file requires the extension %.80q, which Throng does not read: export the model without it", name)
			}
			r.Warn("the extension %.80q is ignored", name)
		}
	}
	return nil
}

// onlyShades tells by an extension's name that it is about materials, textures or lights, whoever its vendor.
func onlyShades(name string) bool {
	_, subject, _ := strings.Cut(name, "_")
	return slices.ContainsFunc([]string{"materials_", "texture_", "lights_", "techniques_", "technique_", "packing_"}, func(prefix string) bool {
		return strings.HasPrefix(subject, prefix)
	})
}
