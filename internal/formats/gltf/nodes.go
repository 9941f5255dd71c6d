package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// A placedNode is what the reader has worked out about a node.
type placedNode struct {
	parent     int  // a node, or None
	shown      bool // it is in the scene that is read
	needed     bool // it is shown, or moves something that is
	joint      int  // None unless needed
	firstMorph int
	morphs     int
}

// readJoints makes a joint of each node of the scene, and of those outside it that its
// skins depend on.
func (r *reader) readJoints() error {
	if err := r.linkParents(); err != nil {
		return err
	}
	order, err := r.parentsFirst()
	if err != nil {
		return err
	}
	if err := r.markShown(order); err != nil {
		return err
	}
	r.markVRMANeeded()
	if err := r.markNeeded(order); err != nil {
		return err
	}
	for _, n := range order {
		placed := &r.nodes[n]
		if !placed.needed {
			continue
		}
		joint := asset.Joint{Name: r.doc.Nodes[n].Name, Node: n, Parent: r.top}
		if placed.parent != asset.None {
			joint.Parent = r.nodes[placed.parent].joint
		}
		if joint.Rest, joint.Matrix, err = r.doc.Nodes[n].transform(); err != nil {
			return at("nodes", n, err)
		}
		placed.joint = len(r.Model.Joints)
		r.Model.Joints = append(r.Model.Joints, joint)
	}
	return nil
}

func (r *reader) linkParents() error {
	r.nodes = slices.Repeat([]placedNode{{parent: asset.None, joint: asset.None}}, len(r.doc.Nodes))
	for n := range r.doc.Nodes {
		for _, ref := range r.doc.Nodes[n].Children {
			child, err := lookup(r.nodes, &ref, "node")
			if err != nil {
				return at("nodes", n, fmt.Errorf("children: %w", err))
			}
			if child.parent != asset.None {
				return at("nodes", ref, fmt.Errorf("it is a child twice, of nodes %d and %d", child.parent, n))
			}
			child.parent = n
		}
	}
	return nil
}

// parentsFirst lists all nodes depth first, so that each is followed by those below it.
func (r *reader) parentsFirst() ([]int, error) {
	var order, stack []int
	for n, placed := range slices.Backward(r.nodes) {
		if placed.parent == asset.None {
			stack = append(stack, n)
		}
	}
	reached := make([]bool, len(r.nodes))
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		stack, order, reached[n] = stack[:len(stack)-1], append(order, n), true
		for _, child := range slices.Backward(r.doc.Nodes[n].Children) {
			stack = append(stack, int(child))
		}
	}
	if n := slices.Index(reached, false); n >= 0 {
		for range r.nodes { // this node may only hang from the cycle, so climb into it
			n = r.nodes[n].parent
		}
		return nil, at("nodes", n, errors.New("it is its own ancestor: the nodes form a cycle"))
	}
	return order, nil
}

func (r *reader) markShown(order []int) error {
	index, err := r.chooseScene()
	if err != nil {
		return err
	}
	if len(r.doc.Scenes) == 0 { // a library of nodes, as files of clips often are
		for n := range r.nodes {
			r.nodes[n].shown = true
		}
		return nil
	}
	scene, err := lookup(r.doc.Scenes, &index, "scene")
	if err != nil {
		return err
	}
	if len(scene.Nodes) == 0 && len(r.nodes) > 0 {
		which := "default"
		if r.Scene() != "" {
			which = "chosen"
		}
		r.Warn("scenes[%d], the %s scene, is empty: the file's nodes are left out", index, which)
	}
	for _, ref := range scene.Nodes {
		root, err := lookup(r.nodes, &ref, "node")
		if err != nil {
			return at("scenes", index, err)
		}
		root.shown = true
	}
	for _, n := range order {
		if parent := r.nodes[n].parent; parent != asset.None && r.nodes[parent].shown {
			r.nodes[n].shown = true
		}
	}
	return nil
}

func (r *reader) markNeeded(order []int) error {
	marked := make([]bool, len(r.doc.Skins))
	for n, source := range r.doc.Nodes {
		if !r.nodes[n].shown || source.Skin == nil {
			continue
		}
		s, err := lookup(r.doc.Skins, source.Skin, "skin")
		if err != nil {
			return at("nodes", n, err)
		}
		if marked[*source.Skin] {
			continue
		}
		marked[*source.Skin] = true
		for _, ref := range s.Joints {
			joint, err := lookup(r.nodes, &ref, "node")
			if err != nil {
				return at("skins", *source.Skin, fmt.Errorf("joints: %w", err))
			}
			joint.needed = true
		}
	}
	for _, n := range slices.Backward(order) {
		placed := &r.nodes[n]
		placed.needed = placed.needed || placed.shown
		if placed.needed && placed.parent != asset.None {
			r.nodes[placed.parent].needed = true
		}
	}
	return nil
}

// transform returns a node's rest transform, and its matrix too if no transform can express it.
func (n *node) transform() (asset.Transform, *mgl32.Mat4, error) {
	matrix, rotation := mgl32.Ident4(), [4]float32{0, 0, 0, 1}
	rest := asset.Transform{Scale: mgl32.Vec3{1, 1, 1}}
	err := cmp.Or(
		n.Matrix.into(matrix[:], "matrix"),
		n.Translation.into(rest.Translation[:], "translation"),
		n.Rotation.into(rotation[:], "rotation"),
		n.Scale.into(rest.Scale[:], "scale"),
	)
	if matrix = affine(matrix); matrix == mgl32.Ident4() {
		rest.Rotation = asset.UnitRotation(rotation)
		return rest, nil, err
	}
	rest, exact := asset.Decompose(matrix)
	if err == nil && asset.CheckFinite([]mgl32.Vec3{rest.Scale}) != nil {
		err = errors.New("its matrix scales by more than a 32-bit float can hold")
	}
	if exact {
		return rest, nil, err
	}
	return rest, &matrix, err
}

// affine gives a matrix the last row that glTF demands, which exporters sometimes round or leave zero.
func affine(m mgl32.Mat4) mgl32.Mat4 {
	m.SetRow(3, mgl32.Vec4{0, 0, 0, 1})
	return m
}
