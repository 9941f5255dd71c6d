package gltf

import (
	"fmt"

	"github.com/throng/throng/internal/asset"
)

func (r *reader) readClips() error {
	if err := asset.CheckClipCount(len(r.doc.Animations)); err != nil {
		return err
	}
	for i := range r.doc.Animations {
		r.Report("clips", i, len(r.doc.Animations))
		clip, err := r.readClip(i)
		if err != nil {
			return err
		}
		r.Model.Clips = append(r.Model.Clips, clip)
	}
	return nil
}

func (r *reader) readClip(index int) (asset.Clip, error) {
	type target struct {
		path  asset.Path
		index int
	}
	source := &r.doc.Animations[index]
	clip := asset.Clip{Name: source.Name, Channels: make([]asset.Channel, 0, len(source.Channels))}
	taken := make(map[target]int, len(source.Channels))
	for i := range source.Channels {
		channels, end, err := r.readChannel(&source.Channels[i], source.Samplers)
		if err != nil {
			return clip, fmt.Errorf("animations[%d].channels[%d]: %w", index, i, err)
		}
		clip.Duration = max(clip.Duration, end)
		for _, c := range channels {
			if earlier, ok := taken[target{c.Path, c.Target}]; ok {
				r.Warn("animations[%d] animates a value twice: the later channel counts", index)
				clip.Channels[earlier] = c
				continue
			}
			taken[target{c.Path, c.Target}] = len(clip.Channels)
			clip.Channels = append(clip.Channels, c)
		}
	}
	return clip, nil
}

// readChannel returns what a channel of the file animates in the model, and the time of its last
// key. That time counts toward the clip's length even when the channel animates nothing.
func (r *reader) readChannel(c *channel, samplers []keySampler) (channels []asset.Channel, end float32, err error) {
	s, err := lookup(samplers, c.Sampler, "sampler")
	if err != nil {
		return nil, 0, err
	}
	keys, err := r.readKeys(s)
	if err != nil {
		return nil, 0, err
	}
	end = keys.Times[len(keys.Times)-1]
	switch pointer := c.Target.Extensions.Animation.Pointer; {
	case pointer != "":
		channels, err = r.pointerChannels(keys, pointer, s.Output)
	case c.Target.Node != nil: // otherwise some other extension names the target
		channels, err = r.nodeChannels(keys, c.Target.Node, c.Target.Path, s.Output)
	}
	return channels, end, err
}

func (r *reader) nodeChannels(keys asset.Channel, node *integer, path string, output *integer) (channels []asset.Channel, err error) {
	placed, err := lookup(r.nodes, node, "node")
	if err != nil || placed.joint == asset.None {
		return nil, err
	}
	keys.Target = placed.joint
	switch path {
	case "translation":
		channels, err = r.vectorChannel(keys, asset.Translation, output, "VEC3")
	case "rotation":
		channels, err = r.vectorChannel(keys, asset.Rotation, output, "VEC4")
	case "scale":
		channels, err = r.vectorChannel(keys, asset.Scale, output, "VEC3")
	case "weights":
		channels, err = r.morphChannels(keys, *node, output)
	default:
		r.Warn("channels that animate %.40q are ignored", path)
	}
	if err != nil {
		return nil, fmt.Errorf("output: %w", err)
	}
	return channels, nil
}

// readKeys returns a channel with only its times and interpolation.
func (r *reader) readKeys(s *keySampler) (keys asset.Channel, err error) {
	switch s.Interpolation {
	case "", "LINEAR":
		keys.Interpolation = asset.Linear
	case "STEP":
		keys.Interpolation = asset.Step
	case "CUBICSPLINE":
		keys.Interpolation = asset.CubicSpline
	default:
		return keys, fmt.Errorf("the interpolation %.40q is not LINEAR, STEP or CUBICSPLINE", s.Interpolation)
	}
	if keys.Times, err = r.readTimes(s.Input); err != nil {
		return keys, fmt.Errorf("input: %w", err)
	}
	return keys, r.SpendChannels(1, len(keys.Times))
}

func (r *reader) readTimes(ref *integer) ([]float32, error) {
	scalars, err := vectors[[1]float32](r, ref, "SCALAR")
	if err != nil {
		return nil, err
	}
	return once(r, "times", *ref, func() ([]float32, error) {
		times := make([]float32, len(scalars))
		for i, t := range scalars {
			times[i] = t[0]
		}
		return times, at("accessors", *ref, asset.CheckTimes(times))
	})
}

func (r *reader) vectorChannel(c asset.Channel, path asset.Path, output *integer, kinds ...string) ([]asset.Channel, error) {
	values, err := vectors[[4]float32](r, output, kinds...)
	if c.Interpolation == asset.CubicSpline && isNotFinite(err) {
		values, err = r.mendOuterTangents(values, *output, err)
	}
	if err != nil {
		return nil, err
	}
	if len(values) != c.ValuesNeeded() {
		return nil, fmt.Errorf("accessors[%d] has %d values, where %d keys need %d", *output, len(values), len(c.Times), c.ValuesNeeded())
	}
	c.Path, c.Values = path, values
	return []asset.Channel{c}, nil
}

// morphChannels splits a channel of all a node's weights into one for each.
func (r *reader) morphChannels(c asset.Channel, n integer, output *integer) ([]asset.Channel, error) {
	weights, err := vectors[[1]float32](r, output, "SCALAR")
	if err != nil {
		return nil, err
	}
	placed, rows := &r.nodes[n], c.ValuesNeeded()
	if len(weights)%rows != 0 {
		return nil, fmt.Errorf("accessors[%d] has %d weights, where %d keys need a multiple of %d", *output, len(weights), len(c.Times), rows)
	}
	width := len(weights) / rows
	if err := r.SpendChannels(width, rows); err != nil {
		return nil, err
	}
	if r.doc.Nodes[n].Mesh == nil && placed.morphs == 0 {
		// A file of clips alone keeps its weights, to lend them to a model that has the mesh.
		if err := r.addMorphs(placed, make([]string, width), nil); err != nil {
			return nil, err
		}
	}
	if placed.shown && width != placed.morphs {
		r.Warn("nodes[%d] has %d morph targets, but a clip animates %d", n, placed.morphs, width)
	}
	channels := make([]asset.Channel, min(width, placed.morphs))
	for i := range channels {
		c.Path, c.Target, c.Values = asset.MorphWeight, placed.firstMorph+i, make([][4]float32, rows)
		for row := range c.Values {
			c.Values[row][0] = weights[row*width+i][0]
		}
		channels[i] = c
	}
	return channels, nil
}
