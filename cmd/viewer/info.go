package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/cmd/viewer/internal/printable"
	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/humanoid"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/scene"
)

type infoCmd struct {
	modelFlags
	JSON bool     `help:"Print one JSON object."`
	Feet []string `help:"Print only the sync markers of every clip in which these joints take steps, as JSON for a graph's \"syncMarkers\"." placeholder:"JOINT"`
}

func (cmd *infoCmd) Run(c *console) error {
	cast, err := stage.LoadModel(cmd.source(c))
	if err != nil {
		return err
	}
	if cmd.Feet != nil {
		return writeMarkers(c.out, cast.Model, cmd.Feet)
	}
	info := describe(cast.Model)
	if cmd.JSON {
		return json.NewEncoder(c.out).Encode(info)
	}
	return info.writeTables(c.out)
}

type (
	modelInfo struct {
		Name        string      `json:"name"`
		Min         [3]float32  `json:"min"`
		Max         [3]float32  `json:"max"`
		Joints      []jointInfo `json:"joints"`
		Meshes      []meshInfo  `json:"meshes"`
		Parts       []string    `json:"parts"`
		Variants    []string    `json:"variants"`
		Morphs      []morphInfo `json:"morphs"`
		Clips       []clipInfo  `json:"clips"`
		Warnings    []string    `json:"warnings"`
		Humanoid    []boneInfo  `json:"humanoid"`
		NotHumanoid string      `json:"notHumanoid,omitempty"` // why the list is empty
	}
	boneInfo struct {
		Bone      string `json:"bone"`
		Joint     int    `json:"joint"`
		JointName string `json:"jointName"`
	}
	jointInfo struct {
		Name   string `json:"name"`
		Parent int    `json:"parent"`
		InSkin bool   `json:"inSkin"`
	}
	meshInfo struct {
		Name      string `json:"name"`
		Node      int    `json:"node"`
		Primitive int    `json:"primitive"`
		Material  string `json:"material"`
		Vertices  int    `json:"vertices"`
		Triangles int    `json:"triangles"`
		Morphs    int    `json:"morphs"`
		Skinned   bool   `json:"skinned"`
	}
	morphInfo struct {
		Name   string  `json:"name"`
		Joint  int     `json:"joint"`
		Weight float32 `json:"weight"`
	}
	clipInfo struct {
		Name     string      `json:"name"`
		Duration float32     `json:"duration"`
		File     string      `json:"file,omitempty"`
		Alias    string      `json:"alias,omitempty"`
		Travel   *travelInfo `json:"travel,omitempty"` // nil if no joint moves or turns the body
	}
	travelInfo struct {
		Joint     int     `json:"joint"`
		JointName string  `json:"jointName"`
		Distance  float32 `json:"distance"` // over the ground
		Rise      float32 `json:"rise"`
		Turn      float32 `json:"turn"` // degrees
		Steady    bool    `json:"steady"`
	}
)

// describe leaves no list nil, so that JSON has [] where a script expects a list.
func describe(model *scene.Model) modelInfo {
	info := modelInfo{
		Name: model.Name(), Warnings: append([]string{}, model.Warnings()...),
		Parts: model.Parts(), Variants: append([]string{}, model.Variants()...),
		Joints: []jointInfo{}, Meshes: []meshInfo{}, Morphs: []morphInfo{}, Clips: []clipInfo{},
	}
	info.Min, info.Max = model.Bounds()
	rig := model.Rig()
	for _, joint := range rig.Joints {
		info.Joints = append(info.Joints, jointInfo{Name: joint.Name, Parent: int(joint.Parent)})
	}
	for _, joint := range model.SkinJoints() {
		info.Joints[joint].InSkin = true
	}
	info.describeHumanoid(model)
	for _, m := range model.Primitives() {
		info.Meshes = append(info.Meshes, meshInfo{m.Mesh, m.Node, m.Index, m.Material, m.Vertices, m.Triangles, m.Morphs, m.Skinned})
	}
	for _, morph := range model.Morphs() {
		info.Morphs = append(info.Morphs, morphInfo{morph.Name, int(morph.Joint), morph.Rest})
	}
	poser := posing.New(hidden.Of(model))
	for i, clip := range rig.Clips {
		var travel *travelInfo
		if root := poser.Root(&poser.Clips[i]); root.Joint != asset.None {
			travel = &travelInfo{root.Joint, rig.Joints[root.Joint].Name, float32(root.Distance()), float32(root.Rise()), float32(mgl64.RadToDeg(root.Stride.Turn)), root.Steady}
		}
		info.Clips = append(info.Clips, clipInfo{clip.Name, clip.Duration, clip.File, clip.Alias, travel})
	}
	return info
}

// describeHumanoid lists the bones from the hips outward.
func (info *modelInfo) describeHumanoid(model *scene.Model) {
	bones, err := model.Humanoid()
	if err != nil {
		info.NotHumanoid = errors.Unwrap(err).Error() // without the model's name
	}
	info.Humanoid = []boneInfo{}
	for bone := range humanoid.Count {
		if joint, ok := bones[bone.String()]; ok {
			info.Humanoid = append(info.Humanoid, boneInfo{bone.String(), int(joint), info.Joints[joint].Name})
		}
	}
}

func (t *travelInfo) String() string {
	if t == nil {
		return "no joint travels"
	}
	text := fmt.Sprintf("%q travels %.3f", t.JointName, t.Distance)
	if math.Abs(float64(t.Rise)) >= 0.0005 {
		text += fmt.Sprintf(", rises %.3f", t.Rise)
	}
	if math.Abs(float64(t.Turn)) >= 0.05 {
		text += fmt.Sprintf(", turns %.1f°", t.Turn)
	}
	if t.Steady {
		return text + ", steady"
	}
	return text + ", unsteady"
}

// writeMarkers prints a JSON list with a marker on each line.
func writeMarkers(out io.Writer, model *scene.Model, names []string) (err error) {
	feet := make([]graph.JointID, len(names))
	for i, name := range names {
		if feet[i], err = model.FindJoint(strings.TrimSpace(name)); err != nil {
			return err
		}
	}
	var lines []string
	for clip := range model.Rig().Clips {
		markers, err := model.FindSyncMarkers(feet, graph.ClipID(clip))
		if err != nil && !errors.Is(err, scene.ErrNoSteps) {
			return err
		}
		for _, marker := range markers {
			line, err := json.Marshal(map[string]any{"clip": marker.Clip, "name": marker.Name, "time": marker.Time})
			if err != nil {
				return err
			}
			lines = append(lines, string(line))
		}
	}
	if lines == nil {
		return fmt.Errorf("%s has no clip in which all of %q take steps; name the ankles or toes", model.Name(), names)
	}
	_, err = fmt.Fprintf(out, "[\n  %s\n]\n", strings.Join(lines, ",\n  "))
	return err
}

func writeNames(w io.Writer, title string, names []string) {
	fmt.Fprintf(w, "\n%s: %d\n", title, len(names))
	for _, name := range names {
		fmt.Fprintf(w, "  %q\n", name)
	}
}

func (info modelInfo) writeTables(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%q is %.4g wide, %.4g high and %.4g deep at rest\n",
		info.Name, info.Max[0]-info.Min[0], info.Max[1]-info.Min[1], info.Max[2]-info.Min[2])

	fmt.Fprintf(w, "\nJoints: %d (* is in a skin)\n", len(info.Joints))
	info.writeJoints(w)

	fmt.Fprintf(w, "\nHumanoid bones: %d\n", len(info.Humanoid))
	for _, bone := range info.Humanoid {
		fmt.Fprintf(w, "  %s\t%q\n", bone.Bone, bone.JointName)
	}
	if info.NotHumanoid != "" {
		fmt.Fprintf(w, "  %s\n", printable.Line(info.NotHumanoid))
	}

	fmt.Fprintf(w, "\nMeshes: %d\n", len(info.Meshes))
	for _, m := range info.Meshes {
		kind := "rigid"
		if m.Skinned {
			kind = "skinned"
		}
		fmt.Fprintf(w, "  %q\tnode %d, primitive %d\t%d vertices\t%d triangles\t%s\tmaterial %q\n",
			m.Name, m.Node, m.Primitive, m.Vertices, m.Triangles, kind, m.Material)
	}
	writeNames(w, "Parts", info.Parts)
	writeNames(w, "Material variants", info.Variants)
	fmt.Fprintf(w, "\nMorphs: %d\n", len(info.Morphs))
	for _, morph := range info.Morphs {
		fmt.Fprintf(w, "  %q\ton %q\t%g at rest\n", morph.Name, info.Joints[morph.Joint].Name, morph.Weight)
	}
	fmt.Fprintf(w, "\nClips: %d\n", len(info.Clips))
	for i, clip := range info.Clips {
		fmt.Fprintf(w, "  %d\t%q\t%.3f s\t%v", i, clip.Name, clip.Duration, clip.Travel)
		if clip.Alias != "" {
			fmt.Fprintf(w, "\talso called %q", clip.Alias)
		}
		if clip.File != "" {
			fmt.Fprintf(w, "\tfrom %q", clip.File)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "\nWarnings: %d\n", len(info.Warnings))
	for _, warning := range info.Warnings {
		fmt.Fprintf(w, "  %s\n", printable.Line(warning))
	}
	return w.Flush()
}

// writeJoints prints the hierarchy as an indented tree.
func (info modelInfo) writeJoints(w io.Writer) {
	const deepest = 32 // indenting a long chain further would make the output quadratic
	children := map[int][]int{}
	for i, joint := range info.Joints {
		children[joint.Parent] = append(children[joint.Parent], i)
	}
	var writeBelow func(parent, depth int)
	writeBelow = func(parent, depth int) {
		for _, i := range children[parent] {
			mark := ""
			if info.Joints[i].InSkin {
				mark = " *"
			}
			fmt.Fprintf(w, "%s%q%s\n", strings.Repeat("  ", min(depth, deepest)), info.Joints[i].Name, mark)
			writeBelow(i, depth+1)
		}
	}
	writeBelow(-1, 1)
}
