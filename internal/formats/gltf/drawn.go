package gltf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/asset"
)

const visiblePointer = "/extensions/KHR_node_visibility/visible"

// drawn lists the property at a pointer among those that show in the picture, if a clip animates it.
func (r *reader) drawn(format string, index int) asset.Drawn {
	property, animated := r.properties[fmt.Sprintf(format, index)]
	if !animated {
		return 0
	}
	if len(r.Model.DrawnProperties) == asset.MaxDrawnProperties {
		r.Warn("only the first %d animated colours and visibilities show in the picture", asset.MaxDrawnProperties)
		return 0
	}
	r.Model.DrawnProperties = append(r.Model.DrawnProperties, property)
	return asset.Drawn(len(r.Model.DrawnProperties))
}

// animateMaterials ties materials' colours to the properties that clips animate.
func (r *reader) animateMaterials() error {
	for _, used := range r.materials {
		m, source := &r.Model.Materials[used.index], &r.doc.Materials[used.source]
		base := "/materials/%d/pbrMetallicRoughness/baseColorFactor"
		if source.Extensions.Glossy != nil {
			base = "/materials/%d/extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor"
		}
		m.Animated.BaseColor = r.drawn(base, used.source)
		if m.Unlit || source.EmissiveTexture != nil && m.Maps[asset.EmissiveMap].Image == asset.None {
			continue
		}
		a := &m.Animated
		a.Emissive = r.drawn("/materials/%d/emissiveFactor", used.source)
		a.Strength = r.drawn("/materials/%d/extensions/KHR_materials_emissive_strength/emissiveStrength", used.source)
		if a.Emissive == 0 && a.Strength == 0 {
			continue
		}
		copy(a.SteadyEmissive[:], source.EmissiveFactor)
		for i, c := range a.SteadyEmissive {
			if a.SteadyEmissive[i] = saturate(c); a.Emissive != 0 {
				a.SteadyEmissive[i] = 1
			}
		}
		if a.Strength == 0 {
			a.SteadyEmissive = a.SteadyEmissive.Mul(max(valueOr(source.Extensions.Emission.EmissiveStrength, 1), 0))
		}
	}
	return nil
}

// readVisibility applies KHR_node_visibility to the parts and lights on and below each node.
func (r *reader) readVisibility() error {
	type state struct {
		hidden   bool
		animated asset.Visibility
	}
	states := make([]state, len(r.Model.Joints))
	for j, joint := range r.Model.Joints {
		s := &states[j]
		if joint.Parent != asset.None {
			*s = states[joint.Parent]
		}
		if joint.Node == asset.None || s.hidden {
			continue
		}
		drawn, free := r.drawn("/nodes/%d"+visiblePointer, joint.Node), slices.Index(s.animated[:], 0)
		if drawn != 0 && free >= 0 {
			s.animated[free] = drawn
			continue
		}
		if drawn != 0 {
			r.Warn("nodes[%d] stays as it is at rest: clips already show and hide %d nodes above it", joint.Node, len(s.animated))
		}
		s.hidden = !valueOr(r.doc.Nodes[joint.Node].Extensions.Visibility.Visible, true)
	}
	for i := range r.Model.Parts {
		part := &r.Model.Parts[i]
		part.Hidden, part.Visibility = states[part.Joint].hidden, states[part.Joint].animated
	}
	r.Model.Lights = slices.DeleteFunc(r.Model.Lights, func(l asset.Light) bool { return states[l.Joint].hidden })
	for i := range r.Model.Lights {
		r.Model.Lights[i].Visibility = states[r.Model.Lights[i].Joint].animated
	}
	return nil
}

// asSwitch makes the keys of a visibility 0 or 1, since a file may write true as any other number.
func asSwitch(pointer string, channels []asset.Channel) {
	for i := 0; i < len(channels) && strings.HasSuffix(pointer, visiblePointer); i++ {
		values := make([][4]float32, len(channels[i].Values))
		for key, value := range channels[i].Values {
			if value[0] != 0 {
				values[key][0] = 1
			}
		}
		channels[i].Values = values
	}
}
