package main

import (
	"math"
	"slices"
)

// Joints are the first nodes, under their own indices, and the mesh comes last.
const meshNode = int(jointCount)

func (d *document) addSkeleton(s *skeleton) {
	rest := restFrame()
	var nodes []object
	var joints []joint
	var inverseBinds [][16]float32
	for j := range jointCount {
		node := object{"name": s[j].name, "translation": snapVec(s[j].offset)}
		if q := rest.rotations[j]; q.W != 1 {
			node["rotation"] = [4]float32{snap(q.V[0]), snap(q.V[1]), snap(q.V[2]), snap(q.W)}
		}
		if parent := s[j].parent; parent != noJoint {
			siblings, _ := nodes[parent]["children"].([]joint)
			nodes[parent]["children"] = append(siblings, j)
		}
		nodes = append(nodes, node)
		joints = append(joints, j)
		inverseBinds = append(inverseBinds, matrix(s.world(rest, j).inverse()))
	}
	binds := d.accessor("MAT4", float32Type, len(joints), object{"bufferView": d.view(inverseBinds, noTarget)})
	d.root["nodes"] = append(nodes, object{"name": "Figure", "mesh": 0, "skin": 0})
	d.root["skins"] = []object{{"name": "Figure", "joints": joints, "skeleton": hips, "inverseBindMatrices": binds}}
	d.root["scenes"] = []object{{"nodes": []int{int(hips), meshNode}}}
	d.root["scene"] = 0
}

func matrix(t transform) (snapped [16]float32) {
	m := t.rotation.Mat4()
	m.SetCol(3, t.position.Vec4(1))
	for i, x := range m {
		snapped[i] = snap(x)
	}
	return snapped
}

// A morph is the mesh as it is with one target at full weight.
type morph struct {
	name string
	mesh mesh
}

func (d *document) addMesh(m mesh, morphs []morph) {
	var indices []uint16
	for _, t := range m.triangles {
		indices = append(indices, uint16(t[0]), uint16(t[1]), uint16(t[2]))
	}
	var targets []object
	var names []string
	for _, target := range morphs {
		targets = append(targets, object{"POSITION": d.displacements(m, target.mesh)})
		names = append(names, target.name)
	}
	d.root["meshes"] = []object{{
		"name":    "Figure",
		"weights": make([]float32, len(morphs)),
		"extras":  object{"targetNames": names},
		"primitives": []object{{
			"attributes": d.attributes(m),
			"indices":    d.accessor("SCALAR", uint16Type, len(indices), object{"bufferView": d.view(indices, indexTarget)}),
			"targets":    targets,
			"material":   0,
		}},
	}}
	d.root["materials"] = []object{{
		"name":                 "Figure",
		"pbrMetallicRoughness": object{"metallicFactor": 0, "roughnessFactor": 0.8},
	}}
}

func (d *document) attributes(m mesh) object {
	n := len(m.vertices)
	positions, normals := make([][3]float32, n), make([][3]float32, n)
	colours, tints := make([][4]uint16, n), make([]float32, n)
	joints, shares := make([][4]uint8, n), make([][4]uint8, n)
	for i, normal := range m.normals() {
		v := m.vertices[i]
		positions[i], normals[i] = snapVec(v.position), snapVec(normal)
		for c, x := range v.colour.Vec4(1) {
			colours[i][c] = uint16(quantise(min(x, 1), math.MaxUint16))
		}
		if isShadeOf(v.colour, rgb(tunicColour)) {
			tints[i] = 1
		}
		joints[i], shares[i] = influences(v.weights)
	}
	add := func(values any, shape string, component int, more object) int {
		return d.accessor(shape, component, n, more, object{"bufferView": d.view(values, vertexTarget)})
	}
	return object{
		"POSITION":  add(positions, "VEC3", float32Type, bounds(positions)),
		"NORMAL":    add(normals, "VEC3", float32Type, nil),
		"COLOR_0":   add(colours, "VEC4", uint16Type, object{"normalized": true}),
		"_TINT":     add(tints, "SCALAR", float32Type, nil),
		"JOINTS_0":  add(joints, "VEC4", uint8Type, nil),
		"WEIGHTS_0": add(shares, "VEC4", uint8Type, object{"normalized": true}),
	}
}

func isShadeOf(colour, of vec) bool { return colour.Cross(of).Len() < 1e-9 && colour.Len() > 0 }

// influences returns the four heaviest joints, with shares that sum to 255.
func influences(w weights) (joints, shares [4]uint8) {
	share := func(j joint) int { return quantise(w[j], math.MaxUint8) }
	var order []joint
	for j := range jointCount {
		order = append(order, j)
	}
	slices.SortStableFunc(order, func(a, b joint) int { return share(b) - share(a) })
	joints[0], shares[0] = uint8(order[0]), math.MaxUint8
	for i := 1; i < len(joints) && share(order[i]) > 0; i++ {
		joints[i], shares[i] = uint8(order[i]), uint8(share(order[i]))
		shares[0] -= shares[i]
	}
	return joints, shares
}

// displacements stores a morph target sparsely, since only the face moves.
func (d *document) displacements(from, to mesh) int {
	var moved []uint16
	var offsets [][3]float32
	for i, v := range from.vertices {
		if offset := snapVec(to.vertices[i].position.Sub(v.position)); offset != [3]float32{} {
			moved = append(moved, uint16(i))
			offsets = append(offsets, offset)
		}
	}
	sparse := object{
		"count":   len(moved),
		"indices": object{"bufferView": d.view(moved, noTarget), "componentType": uint16Type},
		"values":  object{"bufferView": d.view(offsets, noTarget)},
	}
	withUnmoved := slices.Concat(offsets, [][3]float32{{}})
	return d.accessor("VEC3", float32Type, len(from.vertices), bounds(withUnmoved), object{"sparse": sparse})
}

func bounds(points [][3]float32) object {
	low, high := points[0], points[0]
	for _, p := range points {
		for i, x := range p {
			low[i], high[i] = min(low[i], x), max(high[i], x)
		}
	}
	return object{"min": low, "max": high}
}

// addClip keys every joint's rotation, the hips' translation and, if the face
// moves, the morph weights.
func (d *document) addClip(name string, length float64, frames []*frame) {
	var channels, samplers []object
	add := func(node int, path string, keyCount, output int) {
		channels = append(channels, object{"sampler": len(samplers), "target": object{"node": node, "path": path}})
		samplers = append(samplers, object{"input": d.times(length, keyCount), "output": output})
	}
	var travel [][3]float32
	var faces [][2]float32
	for _, f := range frames {
		travel = append(travel, snapVec(f.hips))
		faces = append(faces, [2]float32{snap(f.face.smile), snap(f.face.blink)})
	}
	add(int(hips), "translation", len(travel), d.track(travel, "VEC3", float32Type, len(travel), nil))
	for j := range jointCount {
		turns := rotationKeys(frames, j)
		add(int(j), "rotation", len(turns), d.track(turns, "VEC4", int16Type, len(turns), object{"normalized": true}))
	}
	if !constant(faces) {
		add(meshNode, "weights", len(faces), d.track(faces, "SCALAR", float32Type, 2*len(faces), nil))
	}
	d.clips = append(d.clips, object{"name": name, "channels": channels, "samplers": samplers})
}

func (d *document) times(length float64, count int) int {
	times := make([]float32, count)
	for i := range times {
		times[i] = float32(float64(quantise(length*float64(i)/float64(count-1), 1e6)) / 1e6)
	}
	return d.track(times, "SCALAR", float32Type, count, object{"min": times[:1], "max": times[count-1:]})
}

// rotationKeys keeps neighbouring keys in one hemisphere, and only two of a still joint's.
func rotationKeys(frames []*frame, j joint) [][4]int16 {
	turns := make([][4]int16, len(frames))
	previous := quat{W: 1}
	for i, f := range frames {
		q := f.rotations[j]
		if q.Dot(previous) < 0 {
			q = q.Scale(-1)
		}
		for c, x := range q.V.Vec4(q.W) {
			turns[i][c] = int16(quantise(x, math.MaxInt16))
		}
		previous = q
	}
	if constant(turns) {
		return turns[:2]
	}
	return turns
}

func constant[T comparable](values []T) bool {
	return !slices.ContainsFunc(values, func(v T) bool { return v != values[0] })
}
