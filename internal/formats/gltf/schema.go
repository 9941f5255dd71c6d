package gltf

import "fmt"

// An integer is a JSON number with a whole value. glTF lets 3 be written 3.0 or 3e0.
// The binder keeps it to 32 bits, so that products of two fit an int64.
type integer int

// lookup follows a reference into one of the document's lists, whose entries are called kind.
func lookup[T any](list []T, ref *integer, kind string) (*T, error) {
	if ref == nil {
		return nil, fmt.Errorf("names no %s", kind)
	}
	if *ref < 0 || int(*ref) >= len(list) {
		return nil, fmt.Errorf("there is no %s %d: the file has %d", kind, *ref, len(list))
	}
	return &list[*ref], nil
}

// valueOr returns an optional property, or its default.
func valueOr[T any](property *T, fallback T) T {
	if property == nil {
		return fallback
	}
	return *property
}

// A vector is a JSON array of numbers whose length the specification fixes.
type vector []float32

// into overwrites the default in dst, unless the property is absent.
func (v vector) into(dst []float32, name string) error {
	if len(v) != 0 && len(v) != len(dst) {
		return fmt.Errorf("%s has %d numbers, not %d", name, len(v), len(dst))
	}
	copy(dst, v)
	return nil
}

// A header is the part of a document that has one form in every version of glTF.
type header struct {
	Asset struct {
		Version    string
		MinVersion string
	}
}

type document struct {
	ExtensionsUsed     []string
	ExtensionsRequired []string
	Scene              *integer
	Scenes             []scene
	Nodes              []node
	Skins              []skin
	Meshes             []mesh
	Animations         []animation
	Accessors          []accessor
	BufferViews        []bufferView
	Buffers            []buffer
	Materials          []material
	Textures           []texture
	Samplers           []sampler
	Images             []imageSource
	Extensions         struct {
		Punctual     struct{ Lights []light }                   `json:"KHR_lights_punctual"`
		Variants     struct{ Variants []struct{ Name string } } `json:"KHR_materials_variants"`
		VRM0         jsonText                                   `json:"VRM"`
		VRM1         jsonText                                   `json:"VRMC_vrm"`
		VRMAnimation jsonText                                   `json:"VRMC_vrm_animation"`
	}

	// These read extras, and what pointers name.
	text   jsonText
	binder *binder
}

type node struct {
	Name        string
	Children    []integer
	Mesh        *integer
	Skin        *integer
	Matrix      vector
	Translation vector
	Rotation    vector
	Scale       vector
	Weights     []float32
	Extensions  struct {
		Punctual   struct{ Light *integer }        `json:"KHR_lights_punctual"`
		Visibility struct{ Visible *bool }         `json:"KHR_node_visibility"`
		Instancing struct{ Attributes attributes } `json:"EXT_mesh_gpu_instancing"`
	}
}

type light struct {
	Name, Type       string
	Color            vector
	Intensity, Range *float32
	Spot             struct{ InnerConeAngle, OuterConeAngle *float32 }
}

type skin struct {
	Joints              []integer
	InverseBindMatrices *integer
}

type mesh struct {
	Name       string
	Primitives []primitive
	Weights    []float32
	Extras     jsonText
}

// attributes maps names such as POSITION to accessors.
type attributes map[string]*integer

type primitive struct {
	Attributes attributes
	Targets    []attributes
	Indices    *integer
	Material   *integer
	Mode       *integer
	Extras     jsonText
	Extensions struct {
		Draco    *dracoStream                        `json:"KHR_draco_mesh_compression"`
		Variants struct{ Mappings []variantMapping } `json:"KHR_materials_variants"`
	}
}

type variantMapping struct {
	Material *integer
	Variants []integer
}

type dracoStream struct {
	BufferView *integer
	Attributes map[string]integer // the ids that they have in the stream
}

type animation struct {
	Name     string
	Channels []channel
	Samplers []keySampler
}

type channel struct {
	Sampler *integer
	Target  struct {
		Node       *integer
		Path       string
		Extensions struct {
			Animation struct{ Pointer string } `json:"KHR_animation_pointer"`
		}
	}
}

type keySampler struct {
	Input         *integer
	Output        *integer
	Interpolation string
}

type accessor struct {
	BufferView    *integer
	ByteOffset    integer
	ComponentType componentType
	Normalized    bool
	Count         integer
	Type          string
	Sparse        *sparse

	decoded   []float32 // its components, when a Draco stream holds them
	standsFor *integer  // in that case, the accessor of the file that errors should name
}

type sparse struct {
	Count   integer
	Indices struct {
		BufferView    *integer
		ByteOffset    integer
		ComponentType componentType
	}
	Values struct {
		BufferView *integer
		ByteOffset integer
	}
}

type bufferView struct {
	Buffer     *integer
	ByteOffset integer
	ByteLength integer
	ByteStride integer
	Extensions struct {
		Meshopt       *meshoptStream `json:"KHR_meshopt_compression"`
		VendorMeshopt *meshoptStream `json:"EXT_meshopt_compression"`
	}
}

type meshoptStream struct {
	Buffer                 *integer
	ByteOffset, ByteLength integer
	ByteStride, Count      integer
	Mode, Filter           string
}

type buffer struct {
	URI        string
	ByteLength integer
	Extensions struct {
		Meshopt       struct{ Fallback bool } `json:"KHR_meshopt_compression"`
		VendorMeshopt struct{ Fallback bool } `json:"EXT_meshopt_compression"`
	}
}

type material struct {
	Name                 string
	PbrMetallicRoughness struct {
		BaseColorFactor          vector
		BaseColorTexture         *textureInfo
		MetallicFactor           *float32
		RoughnessFactor          *float32
		MetallicRoughnessTexture *textureInfo
	}
	NormalTexture    *textureInfo
	OcclusionTexture *textureInfo
	EmissiveTexture  *textureInfo
	EmissiveFactor   vector
	AlphaMode        string
	AlphaCutoff      *float32
	DoubleSided      bool
	Extensions       struct {
		Unlit        *struct{}                           `json:"KHR_materials_unlit"`
		Emission     struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		Glossy       *specularGlossiness                 `json:"KHR_materials_pbrSpecularGlossiness"`
		Transmission transmission                        `json:"KHR_materials_transmission"`
		Volume       volume                              `json:"KHR_materials_volume"`
	}
}

type transmission struct {
	TransmissionFactor  float32
	TransmissionTexture *textureInfo
}

type volume struct {
	ThicknessFactor, AttenuationDistance float32
	ThicknessTexture                     *textureInfo
	AttenuationColor                     vector
}

type specularGlossiness struct {
	DiffuseFactor             vector
	DiffuseTexture            *textureInfo
	SpecularFactor            vector
	GlossinessFactor          *float32
	SpecularGlossinessTexture *textureInfo
}

type textureInfo struct {
	Index      *integer
	TexCoord   integer
	Scale      *float32 // of a normal map
	Strength   *float32 // of an occlusion map
	Extensions struct {
		Transform textureTransform `json:"KHR_texture_transform"`
	}
}

type textureTransform struct {
	Offset   vector
	Rotation float32
	Scale    vector
	TexCoord *integer
}

type texture struct {
	Source     *integer
	Sampler    *integer
	Extensions struct {
		WebP struct{ Source *integer } `json:"EXT_texture_webp"`
	}
}

type sampler struct {
	MagFilter, MinFilter integer
	WrapS, WrapT         integer
}

type imageSource struct {
	Name       string
	URI        string
	BufferView *integer
}
