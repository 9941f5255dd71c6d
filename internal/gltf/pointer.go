package gltf

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/asset"
)

// pointerChannels reads a channel of KHR_animation_pointer. One that points at a node's transform or
// weights is an ordinary channel; any other animates a property.
func (r *reader) pointerChannels(keys asset.Channel, pointer string, output *integer) ([]asset.Channel, error) {
	steps := strings.Split(pointer, "/")
	if steps[0] != "" {
		return nil, fmt.Errorf("the pointer %.80q does not start with a slash", pointer)
	}
	joint := asset.None
	if len(steps) > 3 && steps[1] == "nodes" {
		node := stepIndex(steps[2])
		placed, err := lookup(r.nodes, &node, "node")
		if err != nil {
			return nil, fmt.Errorf("the pointer %.80q: %w", pointer, err)
		}
		switch joint = placed.joint; {
		case len(steps) == 4:
			return r.nodeChannels(keys, &node, steps[3], output)
		case len(steps) == 5 && steps[3] == "weights":
			morph := int(stepIndex(steps[4]))
			if morph < 0 || morph >= placed.morphs {
				r.warn("the pointer %.80q names no morph target of the scene, and is ignored", pointer)
				return nil, nil
			}
			keys.Target = placed.firstMorph + morph
			return r.vectorChannel(keys, asset.MorphWeight, output, "SCALAR")
		}
	}
	if _, known := r.properties[pointer]; !known {
		rest, err := r.valueAt(steps[1:])
		if err != nil {
			return nil, err
		}
		r.addProperty(asset.Property{Name: pointer, Pointer: pointer, Joint: joint, Rest: rest})
	}
	keys.Target = r.properties[pointer]
	return r.vectorChannel(keys, asset.PropertyValue, output, "SCALAR", "VEC2", "VEC3", "VEC4")
}

func (r *reader) addProperty(property asset.Property) {
	r.properties[property.Pointer] = len(r.model.Properties)
	r.model.Properties = append(r.model.Properties, property)
}

// stepIndex reads a step of a pointer as an index, giving one that no list has if it is not.
func stepIndex(step string) integer {
	index, err := strconv.ParseInt(step, 10, 32)
	if err != nil {
		return -1
	}
	return integer(index)
}

// valueAt returns what the file has at a pointer, or else glTF's default for it.
func (r *reader) valueAt(steps []string) (value [4]float32, err error) {
	found, err := once(r, "document", nil, func() (document any, err error) {
		// Parsed with no types, JSON takes some tens of times its size.
		if err := r.spend(len(r.doc.text), 32); err != nil {
			return nil, err
		}
		err = json.Unmarshal(r.doc.text, &document)
		return document, err
	})
	unescape := strings.NewReplacer("~1", "/", "~0", "~")
	for _, step := range steps {
		switch container := found.(type) {
		case map[string]any:
			found = container[unescape.Replace(step)]
		case []any:
			index := stepIndex(step)
			element, _ := lookup(container, &index, "")
			found = valueOr(element, nil)
		default:
			found = nil
		}
	}
	if found == nil {
		return defaultAt(steps), err
	}
	numbers, isList := found.([]any)
	if !isList {
		numbers = []any{found}
	}
	for i, number := range numbers[:min(len(numbers), len(value))] {
		if x, ok := number.(float64); ok && math.Abs(x) <= math.MaxFloat32 {
			value[i] = float32(x)
		} else if number == true {
			value[i] = 1
		}
	}
	return value, err
}

func defaultAt(steps []string) [4]float32 {
	switch last := len(steps) - 1; steps[last] {
	case "baseColorFactor":
		return [4]float32{1, 1, 1, 1}
	case "color", "specularColorFactor", "attenuationColor":
		return [4]float32{1, 1, 1}
	case "scale":
		if last > 0 && steps[last-1] == "KHR_texture_transform" {
			return [4]float32{1, 1}
		}
		return [4]float32{1}
	case "metallicFactor", "roughnessFactor", "strength", "emissiveStrength", "intensity", "specularFactor", "visible":
		return [4]float32{1}
	case "alphaCutoff":
		return [4]float32{0.5}
	case "ior":
		return [4]float32{1.5}
	}
	return [4]float32{}
}
