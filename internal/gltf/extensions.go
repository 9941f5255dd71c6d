package gltf

import (
	"fmt"
	"slices"
)

// understood tells whether the reader gives an extension its full meaning.
//
// Each kind of extension has one way in: compressed buffer views through reader.view, compressed
// primitives through reader.readPrimitive, and image formats through reader.textureImage.
func understood(extension string) bool {
	switch extension {
	case "KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_unlit", "KHR_materials_emissive_strength",
		"KHR_lights_punctual", "KHR_animation_pointer":
		return true
	}
	return false
}

func remedy(extension string) string {
	switch extension {
	case "KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression":
		return "export the model without mesh compression"
	case "EXT_texture_webp", "EXT_texture_avif", "KHR_texture_basisu":
		return "export the model with PNG or JPEG textures"
	case "KHR_materials_pbrSpecularGlossiness":
		return "convert its materials with gltf-transform metalrough"
	}
	return "export the model without it"
}

func (r *reader) checkExtensions() error {
	for _, name := range r.doc.ExtensionsRequired {
		if !understood(name) {
			return fmt.Errorf("the file requires the extension %.80q, which Throng does not read: %s", name, remedy(name))
		}
	}
	for _, name := range slices.Concat(r.doc.ExtensionsRequired, r.doc.ExtensionsUsed) {
		if !understood(name) {
			r.warn("the extension %.80q is ignored", name)
		}
	}
	return nil
}
