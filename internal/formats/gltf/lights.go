package gltf

import (
	"cmp"
	"fmt"

	"github.com/throng/throng/internal/asset"
)

// readLights reads the lights of KHR_lights_punctual that the scene's nodes carry.
func (r *reader) readLights() error {
	for n, placed := range r.nodes {
		ref := r.doc.Nodes[n].Extensions.Punctual.Light
		if ref == nil || !placed.shown {
			continue
		}
		source, err := lookup(r.doc.Extensions.Punctual.Lights, ref, "light")
		if err != nil {
			return at("nodes", n, err)
		}
		kind, known := map[string]asset.LightType{"point": asset.PointLight, "spot": asset.SpotLight, "directional": asset.DirectionalLight}[source.Type]
		if !known {
			r.Warn("lights[%d] has the unknown type %.40q and is left out", *ref, source.Type)
			continue
		}
		first, err := once(r, "light", *ref, func() (int, error) { return r.addLightProperties(source, *ref, placed.joint) })
		if err != nil {
			return at("lights", *ref, err)
		}
		r.Model.Lights = append(r.Model.Lights, asset.Light{Type: kind, Joint: placed.joint, FirstProperty: first})
	}
	return nil
}

func (r *reader) addLightProperties(source *light, index integer, joint int) (first int, err error) {
	name := cmp.Or(source.Name, r.Model.Joints[joint].Name, fmt.Sprintf("light%d", index))
	properties := asset.LightProperties(name, fmt.Sprintf("/extensions/KHR_lights_punctual/lights/%d", index), joint)
	for i, value := range [...]*float32{
		asset.LightIntensity: source.Intensity, asset.LightRange: source.Range,
		asset.LightInnerAngle: source.Spot.InnerConeAngle, asset.LightOuterAngle: source.Spot.OuterConeAngle,
	} {
		properties[i].Rest[0] = valueOr(value, properties[i].Rest[0])
	}
	err = source.Color.into(properties[asset.LightColor].Rest[:3], "color")
	first = len(r.Model.Properties)
	for _, property := range properties {
		r.addProperty(property)
	}
	return first, err
}
