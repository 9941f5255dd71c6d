package asset

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// A Material is a glTF metallic-roughness material. Colours are linear.
type Material struct {
	Name              string
	BaseColor         mgl32.Vec4
	Emissive          mgl32.Vec3
	Metallic          float32
	Roughness         float32
	NormalScale       float32
	OcclusionStrength float32
	Alpha             AlphaMode
	AlphaCutoff       float32
	DoubleSided       bool
	Unlit             bool
	Maps              [MapCount]Map

	// Glossy marks a specular-glossiness material. Its BaseColor is the diffuse colour, Specular stands in
	// for Metallic, and the MetallicRoughnessMap holds an sRGB specular colour, with the gloss in alpha.
	Glossy   bool
	Specular mgl32.Vec3

	Glass    Glass
	Animated AnimatedColors
}

// AnimatedColors names the properties that take the place of a material's colours.
type AnimatedColors struct {
	BaseColor, Emissive, Strength Drawn
	// SteadyEmissive is the product of those of the emissive colour and its strength that are not animated.
	SteadyEmissive mgl32.Vec3
}

// Glass describes a material that lets light through. Its Alpha is then Blend, since it is drawn as those are.
type Glass struct {
	Transmission float32    // 0 for any other material
	Tint         mgl32.Vec3 // what its thickness leaves of the light
	Alpha        AlphaMode  // the file's own
}

// IsGlass tells whether light passes through the material.
func (m *Material) IsGlass() bool { return m.Glass.Transmission > 0 }

// Coverage says what the alpha of the base colour means.
func (m *Material) Coverage() AlphaMode {
	if m.IsGlass() {
		return m.Glass.Alpha
	}
	return m.Alpha
}

// AlphaMode says what a material's alpha means.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota
	Mask
	Blend
)

// Indices in Material.Maps.
const (
	BaseColorMap = iota
	MetallicRoughnessMap
	NormalMap
	OcclusionMap
	EmissiveMap
	TransmissionMap
	MapCount
)

// A Map is one use of an image by a material.
type Map struct {
	Image     int        // None when the material has no such map
	UVSet     int        // index in Mesh.UVs
	Transform mgl32.Mat3 // applied to (u, v, 1)
	Sampler   Sampler
}

// A Sampler says how a map is read. The zero value repeats, and filters trilinearly.
type Sampler struct {
	WrapU, WrapV           Wrap
	MagNearest, MinNearest bool
	Mipmaps                MipmapMode
}

// Wrap says what lies outside an image.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// MipmapMode says how a sampler picks among mipmap levels.
type MipmapMode uint8

// The mipmap modes.
const (
	MipmapLinear MipmapMode = iota
	MipmapNearest
	MipmapOff
)

// An Image is decoded pixels: at the origin, with no gap between rows, alpha not premultiplied.
type Image struct {
	Name   string
	Pixels *image.NRGBA
}
