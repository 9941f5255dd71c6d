package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/viewer/internal/jsonfile"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/compute"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/limits"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

type poseCmd struct {
	modelFlags
	Poses  string `required:"" placeholder:"FILE" help:"A JSON list of poses, each a list of samples, as in [[], [{\"clip\": 0, \"time\": 0.3, \"weight\": 1}]]."`
	Joints bool   `help:"Also print where every joint is, and how it is turned. A model with no mesh then needs no GPU."`
	deviceFlags
}

type (
	posed struct {
		Primitives []posedPrimitive `json:"primitives"`
		Joints     []posedJoint     `json:"joints,omitzero"`
	}
	posedJoint struct {
		Name     string     `json:"name"`
		Position mgl32.Vec3 `json:"position"`
		Rotation mgl32.Vec4 `json:"rotation"` // x, y, z, w
	}
	posedPrimitive struct {
		Node      int       `json:"node"`
		Primitive int       `json:"primitive"`
		Positions []float32 `json:"positions"`
	}
)

func (cmd *poseCmd) Run(c *console) error {
	cast, err := stage.LoadModel(cmd.source(c))
	if err != nil {
		return err
	}
	poses, err := readPoses(cmd.Poses, cast.Model)
	if err != nil {
		return err
	}
	crowd, err := scene.NewCrowd(cast.Model, nil, graph.Options{})
	if err != nil {
		return err
	}
	character, err := crowd.Add(scene.Spawn{})
	if err != nil {
		return err
	}
	printPoses := func(vertices func() ([]scene.PosedPrimitive, error)) error {
		c.warn(cast.Warnings)
		lines := json.NewEncoder(c.out)
		for i, samples := range poses {
			if err := crowd.Hold(character, samples); err != nil {
				return fmt.Errorf("%s: [%d]: %w", cmd.Poses, i, err)
			}
			primitives, err := vertices()
			if err != nil {
				return err
			}
			line := posed{Primitives: flatten(primitives)}
			if cmd.Joints {
				if line.Joints, err = jointsOf(crowd, character); err != nil {
					return err
				}
			}
			if err := lines.Encode(line); err != nil {
				return err
			}
		}
		return nil
	}
	if cmd.Joints && len(cast.Model.Primitives()) == 0 {
		return printPoses(func() ([]scene.PosedPrimitive, error) { return nil, nil })
	}
	return cmd.withDevice(vk.Options{}, func(device *vk.Device) error {
		reader, err := compute.NewReader(device)
		if err != nil {
			return err
		}
		defer reader.Close()
		// A reader loads a model when it is first asked for vertices.
		end := c.preparing(cast.Model)
		_, err = reader.Vertices(crowd, character)
		if end(); err != nil {
			return err
		}
		return printPoses(func() ([]scene.PosedPrimitive, error) { return reader.Vertices(crowd, character) })
	})
}

func flatten(primitives []scene.PosedPrimitive) []posedPrimitive {
	all := make([]posedPrimitive, len(primitives))
	for i, p := range primitives {
		all[i] = posedPrimitive{p.Node, p.Index, make([]float32, 0, 3*len(p.Positions))}
		for _, position := range p.Positions {
			all[i].Positions = append(all[i].Positions, position[:]...)
		}
	}
	return all
}

func jointsOf(crowd *scene.Crowd, character graph.Character) ([]posedJoint, error) {
	joints := crowd.Model().Rig().Joints
	world := make([]mgl32.Mat4, len(joints))
	if err := crowd.JointTransforms([]graph.Character{character}, nil, world); err != nil {
		return nil, err
	}
	all := make([]posedJoint, len(joints))
	for i, joint := range joints {
		t, _ := asset.Decompose(world[i])
		all[i] = posedJoint{joint.Name, t.Translation, t.Rotation.V.Vec4(t.Rotation.W)}
	}
	return all, nil
}

func readPoses(path string, model *scene.Model) ([][]graph.Sample, error) {
	top, err := jsonfile.Read(path)
	if err != nil {
		return nil, err
	}
	var poses [][]graph.Sample
	for _, pose := range top.List("a list of poses") {
		var samples []graph.Sample
		for _, sample := range pose.List("a list of samples") {
			sample.Object("clip", "time", "weight")
			samples = append(samples, graph.Sample{
				Clip:   readClip(sample.Get("clip"), model),
				Time:   float32(sample.Get("time").Or(0.0).Number(-limits.Step, limits.Step)),
				Weight: float32(sample.Get("weight").Or(1.0).Number(0, 1e9)),
			})
			if err := top.Err(); err != nil {
				return nil, err
			}
		}
		if len(samples) > 0 && !slices.ContainsFunc(samples, func(s graph.Sample) bool { return s.Weight > 0 }) {
			pose.Fail(errors.New("every weight is 0; for the rest pose, write []"))
		}
		poses = append(poses, samples)
	}
	return poses, top.Err()
}

// readClip takes a number, or a name as --play does.
func readClip(v jsonfile.Value, model *scene.Model) graph.ClipID {
	if name, ok := v.Raw().(string); ok {
		clip, err := model.FindClip(name)
		v.Fail(err)
		return clip
	}
	number := v.Int(0, math.MaxUint16)
	if clips := len(model.Rig().Clips); number >= clips {
		v.Fail(fmt.Errorf("there is no clip %d: %s has %d, numbered from 0", number, model.Name(), clips))
	}
	return graph.ClipID(number)
}
