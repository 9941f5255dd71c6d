package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/graph"
)

type modelFlags struct {
	Model     string      `arg:"" optional:"" help:"A glTF, VRM, FBX or BVH file, or a .json graph file that names its model."`
	Clips     []string    `sep:"none" placeholder:"FILE" help:"Borrow another file's clips. Repeatable."`
	Retarget  []string    `sep:"none" placeholder:"FILE" help:"Add another humanoid's clips, fitted to this one. Repeatable."`
	Trim      []clipRange `sep:"none" placeholder:"CLIP=START:END" help:"Add that part of a clip, in seconds, as 'CLIP trimmed'. Repeatable."`
	CloseLoop []string    `sep:"none" placeholder:"CLIP" help:"Add a clip that ends as it starts, as 'CLIP looped'. Repeatable."`
	Mirror    []string    `sep:"none" placeholder:"CLIP" help:"Add a clip with left and right swapped, as 'CLIP mirrored'. Repeatable."`
	Humanoid  []boneJoint `sep:"none" placeholder:"[FILE:]BONE=JOINT" help:"Say which joint is a bone of the model, or of a file of --retarget. Repeatable."`
	Hips      string      `placeholder:"JOINT" help:"The joint that root motion acts on (default: each clip's own)."`
	Scene     string      `placeholder:"NAME" help:"The glTF scene to read, by name or number (default: the file's choice)."`
	TurnVRM0  bool        `name:"turn-vrm0" help:"Turn a VRM 0 model to face +Z, as other models do."`
}

// AfterApply is called by kong, unless the command that embeds these flags has its own.
func (f *modelFlags) AfterApply() error {
	for _, h := range f.Humanoid {
		if h.file != "" && !slices.ContainsFunc(f.Retarget, h.isOf) {
			return fmt.Errorf("--humanoid: %q is not a file of --retarget", h.file)
		}
	}
	return nil
}

func (f *modelFlags) source(c *console) stage.Source {
	src := stage.Source{
		Model: f.Model, Clips: f.Clips, Retarget: f.Retarget, Watch: c.loading,
		Loading:   graph.ModelFile{Scene: f.Scene, TurnVRM0: f.TurnVRM0, Hips: f.Hips, Humanoid: f.humanoidOf("")},
		Humanoids: map[string]map[string]string{},
	}
	for _, path := range f.Retarget {
		src.Humanoids[path] = f.humanoidOf(path)
	}
	for _, r := range f.Trim {
		src.Derived = append(src.Derived, graph.DerivedClip{Source: r.clip, Start: float64(r.start), End: float64(r.end)})
	}
	for _, clip := range f.CloseLoop {
		src.Derived = append(src.Derived, graph.DerivedClip{Source: clip, CloseLoop: true})
	}
	for _, clip := range f.Mirror {
		src.Derived = append(src.Derived, graph.DerivedClip{Source: clip, Mirror: true})
	}
	return src
}

// humanoidOf returns the joints that are given for a file, or with an empty path for the model.
func (f *modelFlags) humanoidOf(path string) map[string]string {
	joints := map[string]string{}
	for _, h := range f.Humanoid {
		if h.isOf(path) {
			joints[h.bone] = h.joint
		}
	}
	return joints
}

// A boneJoint is one entry of a humanoid map.
type boneJoint struct{ file, bone, joint string }

func (b *boneJoint) UnmarshalText(text []byte) error {
	left, joint, ok := strings.Cut(string(text), "=")
	colon := strings.LastIndexByte(left, ':')
	*b = boneJoint{left[:max(colon, 0)], strings.TrimSpace(left[colon+1:]), strings.TrimSpace(joint)}
	if !ok || b.bone == "" {
		return fmt.Errorf("write BONE=JOINT or FILE:BONE=JOINT, as in leftFoot=Ankle.L, not %q", text)
	}
	return nil
}

func (b boneJoint) isOf(path string) bool { return b.file == path || b.file == filepath.Base(path) }

// A clipRange is a part of a clip. An end of 0 is the clip's own.
type clipRange struct {
	clip       string
	start, end seconds
}

func (r *clipRange) UnmarshalText(text []byte) error {
	at := strings.LastIndexByte(string(text), '=')
	start, end, ok := strings.Cut(string(text[at+1:]), ":")
	if at <= 0 || !ok {
		return fmt.Errorf("write CLIP=START:END in seconds, as in Run=0.5:1.25 or Run=0.5:, not %q", text)
	}
	r.clip = string(text[:at])
	if start != "" {
		if err := r.start.UnmarshalText([]byte(start)); err != nil {
			return err
		}
	}
	if end == "" {
		return nil
	}
	if err := r.end.UnmarshalText([]byte(end)); err != nil || r.end > r.start {
		return err
	}
	return fmt.Errorf("the end must come after the start in %q", text)
}
