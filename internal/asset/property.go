package asset

import "math"

// A Property is an animated value that is neither a joint's nor a morph's, such as a light's intensity.
type Property struct {
	Name    string
	Pointer string // its place in the file, as KHR_animation_pointer writes it; empty for one added in code
	Joint   int    // None unless it belongs to a node
	Rest    [4]float32
}

// A Drawn is one of [Model.DrawnProperties], counted from 1. The zero value is none.
type Drawn uint16

// A Visibility lists the animated switches of a node and of those above it. It shows while all are [Shown].
type Visibility [4]Drawn

// Shown is the least value at which a blended switch is on.
const Shown = 0.5

// Shows tells whether all of the switches are on, given the first number of any of the model's properties.
func (m *Model) Shows(v Visibility, value func(property int) float32) bool {
	for _, drawn := range v {
		if drawn != 0 && value(m.DrawnProperties[drawn-1]) < Shown {
			return false
		}
	}
	return true
}

// LightType says how a light spreads.
type LightType uint8

// The types of light.
const (
	PointLight LightType = iota
	SpotLight
	DirectionalLight
)

// A Light sits on a joint and shines down its -Z.
type Light struct {
	Type  LightType
	Joint int
	// FirstProperty is where its values start in Model.Properties, in the order of the constants below.
	FirstProperty int
	Visibility    Visibility
}

// The properties of a light.
const (
	LightColor = iota // linear
	LightIntensity
	LightRange // 0 is none
	LightInnerAngle
	LightOuterAngle
	LightPropertyCount
)

// LightProperties returns a light's properties with glTF's defaults. Each is named after the light,
// and has a pointer under the given one unless that is empty.
func LightProperties(name, pointer string, joint int) [LightPropertyCount]Property {
	properties := [...]Property{
		LightColor:      {Name: "color", Pointer: "color", Rest: [4]float32{1, 1, 1}},
		LightIntensity:  {Name: "intensity", Pointer: "intensity", Rest: [4]float32{1}},
		LightRange:      {Name: "range", Pointer: "range"},
		LightInnerAngle: {Name: "innerConeAngle", Pointer: "spot/innerConeAngle"},
		LightOuterAngle: {Name: "outerConeAngle", Pointer: "spot/outerConeAngle", Rest: [4]float32{math.Pi / 4}},
	}
	for i := range properties {
		p := &properties[i]
		p.Name, p.Pointer, p.Joint = name+"."+p.Name, pointer+"/"+p.Pointer, joint
		if pointer == "" {
			p.Pointer = ""
		}
	}
	return properties
}
