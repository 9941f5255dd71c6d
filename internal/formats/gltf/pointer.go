package gltf

import (
	"fmt"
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
	if len(steps)-1 > maxPointerSteps {
		return nil, fmt.Errorf("the pointer %.80q passes the limit of %d steps", pointer, maxPointerSteps)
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
				r.Warn("the pointer %.80q names no morph target of the scene, and is ignored", pointer)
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
	channels, err := r.vectorChannel(keys, asset.PropertyValue, output, "SCALAR", "VEC2", "VEC3", "VEC4")
	asSwitch(pointer, channels)
	return channels, err
}

func (r *reader) addProperty(property asset.Property) {
	r.properties[property.Pointer] = len(r.Model.Properties)
	r.Model.Properties = append(r.Model.Properties, property)
}

// stepIndex reads a step of a pointer as an index. It returns -1 if the step is not a number.
func stepIndex(step string) integer {
	index, err := strconv.ParseInt(step, 10, 32)
	if err != nil {
		return -1
	}
	return integer(index)
}

// valueAt returns what the file has at a pointer, or else glTF's default for it.
func (r *reader) valueAt(steps []string) (value [4]float32, err error) {
	found := r.doc.text
	for _, step := range steps {
		if found, err = r.follow(found, step); found == nil || err != nil {
			return defaultAt(steps), err
		}
	}
	numbers := []jsonText{found}
	if found[0] == '[' {
		numbers, err = entriesOf[[]jsonText](r, found)
	}
	for i, number := range numbers[:min(len(numbers), len(value))] {
		switch {
		case number == nil:
		case number[0] == 't':
			value[i] = 1
		case number.isNumber() && r.doc.binder.bind(number, &value[i]) != nil:
			value[i] = 0
		}
	}
	return value, err
}

// follow takes one step of a pointer. It returns nil where the file has nothing.
func (r *reader) follow(container jsonText, step string) (jsonText, error) {
	switch container[0] {
	case '{':
		entries, err := entriesOf[map[string]jsonText](r, container)
		return entries[strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")], err
	case '[':
		entries, err := entriesOf[[]jsonText](r, container)
		index := stepIndex(step)
		entry, _ := lookup(entries, &index, "")
		return valueOr(entry, nil), err
	}
	return nil, nil
}

// entriesOf finds the entries of an array or an object, once for all the pointers that pass through it.
func entriesOf[T any](r *reader, container jsonText) (T, error) {
	return once(r, "entries", &container[0], func() (entries T, err error) {
		err = r.doc.binder.bind(container, &entries)
		return entries, err
	})
}

func defaultAt(steps []string) [4]float32 {
	switch last := len(steps) - 1; steps[last] {
	case "baseColorFactor", "diffuseFactor":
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
