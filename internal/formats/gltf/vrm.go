package gltf

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// vrm1 is the part of VRMC_vrm, or of VRMC_vrm_animation, that is read.
type vrm1 struct {
	Humanoid struct {
		HumanBones map[string]struct{ Node *integer }
	}
	Expressions struct{ Preset, Custom map[string]vrm1Expression }
}

// vrm0 is the part of the extension VRM that is read.
type vrm0 struct {
	Humanoid struct {
		HumanBones []struct {
			Bone string
			Node *integer
		}
	}
	BlendShapeMaster struct{ BlendShapeGroups []vrm0Expression }
}

// bindVRM reads the VRM extensions' JSON. A fault in one is only a warning, as the model is whole without it.
func (r *reader) bindVRM() error {
	extensions := &r.doc.Extensions
	switch {
	case extensions.VRM1 != nil:
		r.vrm1 = bindExtension[vrm1](r, "VRMC_vrm", extensions.VRM1)
	case extensions.VRMAnimation != nil:
		r.vrm1 = bindExtension[vrm1](r, "VRMC_vrm_animation", extensions.VRMAnimation)
	case extensions.VRM0 != nil:
		r.vrm0 = bindExtension[vrm0](r, "VRM", extensions.VRM0)
		r.turnVRM0()
	}
	return nil
}

func bindExtension[T any](r *reader, name string, text jsonText) (extension T) {
	if err := r.doc.binder.bind(text, &extension); err != nil {
		r.Warn("the extension %q is ignored: %v", name, err)
		return *new(T)
	}
	return extension
}

// turnVRM0 adds, if asked to, a joint that turns the whole model. It must be the first.
func (r *reader) turnVRM0() {
	if !r.TurnsVRM0() {
		r.Warn("VRM 0 models face -Z, away from the camera: to face +Z like others, load with TurnVRM0, or --turn-vrm0 in the viewer")
		return
	}
	halfTurn := asset.Transform{Rotation: mgl32.Quat{V: mgl32.Vec3{0, 1, 0}}, Scale: mgl32.Vec3{1, 1, 1}}
	r.top = len(r.Model.Joints)
	r.Model.Joints = append(r.Model.Joints, asset.Joint{Name: "TurnVRM0", Node: asset.None, Parent: asset.None, Rest: halfTurn})
}

// markVRMANeeded keeps the nodes that a .vrma animates, which it need not put in a scene.
func (r *reader) markVRMANeeded() {
	if r.doc.Extensions.VRMAnimation == nil {
		return
	}
	need := func(node *integer) {
		if placed, err := lookup(r.nodes, node, "node"); err == nil {
			placed.needed = true
		}
	}
	for _, bone := range r.vrm1.Humanoid.HumanBones {
		need(bone.Node)
	}
	for _, group := range []map[string]vrm1Expression{r.vrm1.Expressions.Preset, r.vrm1.Expressions.Custom} {
		for _, expression := range group {
			need(expression.Node)
		}
	}
}

func (r *reader) readHumanoid() error {
	bones := r.vrm1.Humanoid.HumanBones
	for _, name := range slices.Sorted(maps.Keys(bones)) {
		r.addBone(name, bones[name].Node)
	}
	// VRM 1 renamed the thumb's first two bones.
	rename := strings.NewReplacer("ThumbProximal", "ThumbMetacarpal", "ThumbIntermediate", "ThumbProximal")
	for _, bone := range r.vrm0.Humanoid.HumanBones {
		r.addBone(rename.Replace(bone.Bone), bone.Node)
	}
	return nil
}

func (r *reader) addBone(name string, node *integer) {
	if valueOr(node, -1) == -1 { // how early exporters list a bone that the model lacks
		return
	}
	placed, err := lookup(r.nodes, node, "node")
	if err != nil {
		r.Warn("the VRM bone %.40q is left out: %v", name, err)
		return
	}
	if placed.joint == asset.None {
		return
	}
	if r.Model.Humanoid == nil {
		r.Model.Humanoid = map[string]int{}
	}
	r.Model.Humanoid[name] = placed.joint
}
