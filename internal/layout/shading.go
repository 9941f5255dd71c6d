package layout

// The constants of frame.glsl, contact.glsl and material.glsl.
const (
	MaxCascades = 4
	MaxLights   = 64
	MapCount    = 6

	ContactWidthBits = 8

	AlphaOpaque    = 0
	AlphaMask      = 1
	AlphaSolidPart = 2
	AlphaClearPart = 3

	GlassSurface = 1
	GlassTint    = 2
)

// A Light is a directional, point or spot light.
type Light struct {
	Position     [3]float32
	InverseRange float32
	Direction    [3]float32
	ConeScale    float32
	Color        [3]float32
	ConeOffset   float32
}

// A Cascade is one square of the sun's view.
type Cascade struct {
	Centre        [2]float32
	InverseRadius float32
	Texel         float32
	Tile          [4]float32
}

// Frame is the uniform block that every draw of a frame shares.
type Frame struct {
	ViewProjection      [16]float32
	SunView             Affine
	Eye                 [4]float32
	ToSun               [3]float32
	CascadeCount        uint32
	SunColor            [3]float32
	LightCount          uint32
	Zenith              [3]float32
	Exposure            float32
	Nadir               [3]float32
	ShadowTexel         float32
	Background          [3]float32
	GroundGrid          float32
	GroundColor         [3]float32
	GroundReach         float32
	GroundCentre        [3]float32
	DepthPerUnit        float32
	FogColor            [3]float32
	FogStart            float32
	FogOrigin           [3]float32
	FogPerUnit          float32
	ContactStrength     float32
	ContactCellsPerUnit float32
	ContactSide         int32
	_                   uint32
	Cascades            [MaxCascades]Cascade
	Lights              [MaxLights]Light
}

// Material is a material's uniform block.
type Material struct {
	BaseColor         [4]float32
	Emissive          [3]float32
	AlphaCutoff       float32
	Metallic          float32
	Roughness         float32
	NormalScale       float32
	OcclusionStrength float32
	Specular          [3]float32
	Transmission      float32
	GlassTint         [3]float32
	HasMipmaps        uint32
	SteadyEmissive    [4]float32
	UVTransforms      [MapCount][2][4]float32
}
