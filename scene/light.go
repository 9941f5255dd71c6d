package scene

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// Sun is the one light that casts shadows. To put it out, make it black.
type Sun struct {
	// From is the direction toward the sun. The default is high, in front and to one side.
	From  mgl32.Vec3
	Color color.NRGBA // the default is a warm white
	// Intensity is as for glTF's directional lights: at π, a white surface that faces the sun shows
	// as white. The default is 2.4.
	Intensity float32
}

// Sky is the light that comes from all around, and what metals reflect.
type Sky struct {
	Color  color.NRGBA // from above; the default is a cool white
	Bounce color.NRGBA // from below; the default is a warm grey
	// Intensity scales both. At 1, a white sky alone shows a white floor as white. The default is 0.55.
	Intensity float32
}

// LightType says how a [Light] spreads.
type LightType uint8

// The types of light, as in glTF's KHR_lights_punctual.
const (
	PointLight LightType = iota
	SpotLight
	DirectionalLight
)

// A Light is a punctual light, in world space.
type Light struct {
	Type      LightType
	Position  mgl32.Vec3
	Direction mgl32.Vec3  // the way that it shines; the default is straight down
	Color     color.NRGBA // the default is white
	// Intensity is as the sun's for a directional light. The others have that at a distance of 1,
	// and fall off with its square.
	Intensity float32
	Range     float32 // the distance at which it has faded out; 0 is none
	// A spot light is full within InnerAngle of its direction and gone at OuterAngle, in radians.
	// OuterAngle's default is π/4.
	InnerAngle, OuterAngle float32
}
