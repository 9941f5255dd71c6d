package fbx

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/precision"
)

func eulerMatrix(order string, degrees vec) mgl64.Mat4 {
	m := mgl64.Ident4()
	for _, letter := range order {
		var axis vec
		axis[letter-'X'] = 1
		m = mgl64.HomogRotate3D(mgl64.DegToRad(degrees[letter-'X']), axis).Mul4(m)
	}
	return m
}

func chain(matrices ...mgl64.Mat4) mgl64.Mat4 {
	m := mgl64.Ident4()
	for _, next := range matrices {
		m = m.Mul4(next)
	}
	return m
}

func randomVec(random *rand.Rand, reach float64) vec {
	return vec{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(2 * reach)
}

func TestTheWholeTransformCounts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for code, order := range []string{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX", "XYZ"} {
		for _, active := range []int{0, 1} {
			f, v := newFile(), map[string]vec{}
			settings := prop("RotationOrder", code) + prop("RotationActive", active)
			names := transformProperties()
			for _, name := range append(names[:], "GeometricTranslation", "GeometricRotation", "GeometricScaling") {
				if v[name] = randomVec(random, 2); name[len(name)-8:] == "Rotation" {
					v[name] = v[name].Mul(90)
				}
				settings += prop3(name, v[name])
			}
			n := f.node("", 0, settings)
			f.triangle(n)
			f.triangle(f.node("", n))
			_, layer := f.take("", 0, 1)
			f.animate(layer, n, "Lcl Rotation", "", line(0, 0, 1, 500))
			f.animate(layer, n, "Lcl Scaling", line(0, 1, 1, 3))
			world := func(angles, scale vec) mgl64.Mat4 {
				turning := eulerMatrix("XYZ", angles)
				if active == 1 {
					turning = chain(eulerMatrix("XYZ", v["PreRotation"]), eulerMatrix(order, angles), eulerMatrix("XYZ", v["PostRotation"]).Inv())
				}
				return chain(
					moving(v["Lcl Translation"]), moving(v["RotationOffset"]), moving(v["RotationPivot"]), turning, moving(v["RotationPivot"]).Inv(),
					moving(v["ScalingOffset"]), moving(v["ScalingPivot"]), scaling(scale), moving(v["ScalingPivot"]).Inv())
			}
			geometric := chain(moving(v["GeometricTranslation"]), eulerMatrix("XYZ", v["GeometricRotation"]), scaling(v["GeometricScaling"]))
			m, what, angles, scale := f.model(t), fmt.Sprint(order, " active ", active), v["Lcl Rotation"], v["Lcl Scaling"]
			wantTriangle(t, what, rest(m), 0, world(angles, scale).Mul4(geometric))
			wantTriangle(t, what+", child", rest(m), 1, world(angles, scale))
			angles[1], scale[0] = 250, 2
			wantTriangle(t, what+", moving", poseAt(t, m, 0, 0.5), 1, world(angles, scale))
		}
	}
}

// The expected matrices follow the definition of each inherit type, in world space.
func TestScaleIsInheritedInEachWay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	scales := []vec{{1, 1, 1}, {2, 2, 2}, {0.5, 0.5, 0.5}, {1, 2, 0.5}, {-1, 1, 1}, {0, 0, 0}}
	type state struct {
		world, unscaled mgl64.Mat4
		scale, taken    vec
	}
	for trial := range 300 {
		f, parent := newFile(), 0
		_, layer := f.take("", 0, 1)
		top := state{mgl64.Ident4(), mgl64.Ident4(), ones(), ones()}
		above, want := [2]state{top, top}, [2][]mgl64.Mat4{}
		for range 5 {
			mode, offset, angles := random.IntN(3), randomVec(random, 1), randomVec(random, 180)
			own := [2]vec{scales[random.IntN(4)*random.IntN(2)], scales[random.IntN(len(scales))]}
			parent = f.node("", parent, prop("InheritType", mode), prop3("Lcl Translation", offset), prop3("Lcl Rotation", angles), prop3("Lcl Scaling", own[0]))
			f.triangle(parent)
			if random.IntN(2) == 0 {
				f.animate(layer, parent, "Lcl Scaling", line(0, own[0][0], 1, own[1][0]), line(0, own[0][1], 1, own[1][1]), line(0, own[0][2], 1, own[1][2]))
			} else {
				own[1] = own[0]
			}
			for i, p := range above {
				s := state{unscaled: chain(p.unscaled, moving(product(offset, p.scale)), eulerMatrix("XYZ", angles)), taken: [...]vec{p.scale, ones(), p.taken}[mode]}
				if mode == 1 {
					s.unscaled = chain(p.world, moving(offset), eulerMatrix("XYZ", angles))
				}
				s.scale = product(own[i], s.taken)
				s.world = s.unscaled.Mul4(scaling(s.scale))
				above[i], want[i] = s, append(want[i], s.world)
			}
		}
		m := f.model(t)
		for part := range m.Parts {
			wantTriangle(t, fmt.Sprint("at rest in trial ", trial), rest(m), part, want[0][part])
			if len(m.Clips) > 0 {
				wantTriangle(t, fmt.Sprint("at the end of trial ", trial), poseAt(t, m, 0, 1), part, want[1][part])
			}
		}
	}
}

func TestEvenScalesAddNoJoints(t *testing.T) {
	f := newFile()
	f.node("Tip", f.node("Root", 0, prop3("Lcl Scaling", vec{3, 3, 3})), prop("InheritType", 2))
	if joints := f.model(t).Joints; len(joints) != 2 {
		t.Errorf("got %+v", joints)
	}
}

func TestAnyAxesAndUnitsBecomeYUpInMetres(t *testing.T) {
	for code := range 6 {
		for signs := range 8 {
			f := newFile()
			f.settings = prop("UnitScaleFactor", 2.54)
			convert := mgl64.Mat4{15: 1}
			for row, name := range []string{"CoordAxis", "UpAxis", "FrontAxis"} {
				axis, sign := orderOf(code)[row], 1-2*(signs>>row&1)
				f.settings += prop(name, axis) + prop(name+"Sign", sign)
				convert.Set(row, axis, 0.0254*float64(sign))
			}
			offset, angles := vec{10, 20, 30}, vec{10, 50, -70}
			local := moving(offset).Mul4(eulerMatrix("XYZ", angles))
			bone := f.node("", f.node("", 0, prop3("Lcl Translation", offset), prop3("Lcl Rotation", angles)), prop3("Lcl Translation", offset), prop3("Lcl Rotation", angles))
			f.triangle(bone)
			f.cluster(f.add("Deformer", "Skin", "", f.triangle(f.node("", 0))), bone, local, []int{0, 1, 2}, 1, 1, 1)
			m := f.model(t)
			wantTriangle(t, f.settings, rest(m), 0, chain(convert, local, local))
			wantTriangle(t, f.settings, rest(m), 1, chain(convert, local, local, local))
			mesh := m.Parts[0].Mesh
			a, b, c := mesh.Positions[mesh.Indices[0]], mesh.Positions[mesh.Indices[1]], mesh.Positions[mesh.Indices[2]]
			if b.Sub(a).Cross(c.Sub(a)).Dot(mesh.Normals[0]) <= 0 || mesh.Normals[0] != (mgl32.Vec3{0, 0, 1}) {
				t.Fatalf("%s: the triangle %v faces away from %v", f.settings, mesh.Indices, mesh.Normals[0])
			}
		}
	}
}

func TestBlendersRootScaleIsCancelled(t *testing.T) {
	f := newFile()
	f.settings = prop("UnitScaleFactor", 1)
	bone := f.node("Bone", f.node("Armature", 0, prop3("Lcl Translation", vec{100, 0, 0}), prop3("Lcl Scaling", vec{100, 100, 100})), prop3("Lcl Translation", vec{0, 2, 0}))
	f.cluster(f.add("Deformer", "Skin", "", f.triangle(f.node("Mesh", 0))), bone, mgl64.Ident4(), []int{0, 1, 2}, 1, 1, 1)
	m := f.model(t)
	wantTriangle(t, "skin", rest(m), 0, moving(vec{1, 2, 0}))
	if m.Joints[0].Rest.Scale != precision.Narrow3(ones()) || m.Joints[1].Rest.Translation[1] != 2 {
		t.Errorf("got %+v", m.Joints)
	}
}

func TestTemplatesGiveDefaults(t *testing.T) {
	f := newFile()
	f.extra = "Definitions: {\nObjectType: \"Model\" {\nPropertyTemplate: \"FbxNode\" {\n" + props(prop3("Lcl Translation", vec{1, 2, 3})) + "}\n}\n}\n"
	f.triangle(f.node("", 0))
	f.triangle(f.node("", 0, prop3("Lcl Translation", vec{})))
	wantTriangle(t, "default", rest(f.model(t)), 0, moving(vec{1, 2, 3}))
	wantTriangle(t, "own", rest(f.model(t)), 1, mgl64.Ident4())
}

func TestAnglesGiveTheSameRotationBack(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for trial := range 120 {
		order, degrees := orderOf(trial%6), randomVec(random, 180)
		if trial < 24 {
			degrees[order[1]] = float64(90 - 180*(trial/6%2))
		}
		if q := order.quat(degrees); !order.quat(order.angles(q)).OrientationEqualThreshold(q, 1e-9) {
			t.Errorf("%v in order %v comes back as %v", degrees, order, order.angles(q))
		}
	}
}
