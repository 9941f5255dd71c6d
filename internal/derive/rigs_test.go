package derive_test

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// figure returns the built-in character.
func figure() *asset.Model {
	m := must(formats.Read(assets.Figure(), reading.Options{}))
	m.Name = "figure"
	return m
}

func sharedModel(t testing.TB, path string) *asset.Model {
	return must(formats.Read(must(os.ReadFile(testenv.Shared(t, path))), reading.Options{}))
}

func joint(m *asset.Model, name string) int {
	return slices.IndexFunc(m.Joints, func(j asset.Joint) bool { return j.Name == name })
}

// clipNamed returns the last clip of a name, which is the one added last.
func clipNamed(m *asset.Model, name string) *asset.Clip {
	for i := range slices.Backward(m.Clips) {
		if m.Clips[i].Name == name {
			return &m.Clips[i]
		}
	}
	return nil
}

func play(m *asset.Model, clip *asset.Clip, time float64) *posing.Frame {
	f := posing.NewFrame(m)
	f.Play(clip, time, false)
	return f
}

func place(f *posing.Frame, name string) mgl64.Vec3 { return f.Position(joint(f.Model, name)) }

func about(degrees, x, y, z float64) mgl64.Quat {
	return mgl64.QuatRotate(mgl64.DegToRad(degrees), mgl64.Vec3{x, y, z}.Normalize())
}

func degreesApart(a, b mgl64.Quat) float64 {
	between := a.Mul(b.Conjugate())
	return mgl64.RadToDeg(2 * math.Atan2(between.V.Len(), math.Abs(between.W)))
}

func narrow(q mgl64.Quat) mgl32.Quat { return mgl32.Quat{W: float32(q.W), V: precision.Narrow3(q.V)} }

// A build says how a skeleton differs from the built-in character's.
type build struct {
	seed    uint64                // of each joint's own axes; 0 keeps them
	top     *asset.Transform      // of a node above everything
	turns   map[string]mgl64.Quat // of joints at rest, in the model's space
	lengths map[string]float64    // factors for the bones that end at these joints, on both sides
	parents map[string]string     // each must come before its child
}

// skeleton returns the bare skeleton. The joints keep their names.
func (b build) skeleton(from *asset.Model) *asset.Model {
	pose := posing.NewFrame(from)
	for j, old := range from.Joints {
		if factor, found := b.lengths[strings.TrimPrefix(strings.TrimPrefix(old.Name, "Left"), "Right")]; found {
			pose.Local[j][asset.Translation] = pose.Local[j][asset.Translation].Mul(factor)
		}
		pose.Update(j)
		if turn, found := b.turns[old.Name]; found {
			pose.SetRotation(j, turn.Mul(pose.Rotation(j)))
		}
	}
	var lift mgl64.Vec3
	if b.lengths != nil {
		lift[1] = place(posing.NewFrame(from), "LeftToes")[1] - place(pose, "LeftToes")[1]
	}
	still := asset.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	m := &asset.Model{Name: "other", Joints: []asset.Joint{{Name: "Top", Parent: asset.None, Rest: still}}}
	for _, old := range from.Joints {
		parent := old.Parent + 1
		if name, found := b.parents[old.Name]; found {
			parent = joint(m, name)
		}
		m.Joints = append(m.Joints, asset.Joint{Name: old.Name, Parent: parent, Rest: still})
	}
	f, random := posing.NewFrame(m), rand.New(rand.NewPCG(b.seed, 0))
	for j := range from.Joints {
		axes := mgl64.QuatIdent()
		if b.seed != 0 {
			axes = about(360*random.Float64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
		}
		f.SetPosition(j+1, pose.Position(j).Add(lift))
		f.SetRotation(j+1, pose.Rotation(j).Mul(axes))
		rest := &m.Joints[j+1].Rest
		rest.Translation, rest.Rotation = precision.Narrow3(f.Local[j+1][0].Vec3()), asset.UnitRotation(precision.Narrow4(f.Local[j+1][1]))
	}
	if b.top != nil {
		m.Joints[0].Rest = *b.top
	}
	return m
}

func above(turn mgl64.Quat, x, y, z float32) *asset.Transform {
	return &asset.Transform{Rotation: narrow(turn), Scale: mgl32.Vec3{x, y, z}}
}

// times returns some times in a clip, at which the built-in character has keys.
func times(clip *asset.Clip) (list []float64) {
	longest := slices.MaxFunc(clip.Channels, func(a, b asset.Channel) int { return len(a.Times) - len(b.Times) })
	for i := 0; i < len(longest.Times); i += 3 {
		list = append(list, float64(longest.Times[i]))
	}
	return list
}

// samePlaces compares the named joints of two poses, after taking the first through a transform.
func samePlaces(t *testing.T, what string, want, got *posing.Frame, transform mgl64.Mat4, rename func(string) string, tolerance float64) {
	t.Helper()
	for j, wanted := range want.Model.Joints {
		if wanted.Parent == asset.None && wanted.Name != "Hips" || wanted.Name == "Figure" { // the node of the mesh
			continue
		}
		expected, found := mgl64.TransformCoordinate(want.Position(j), transform), place(got, rename(wanted.Name))
		if !(expected.Sub(found).Len() <= tolerance*transform.Col(0).Len()) {
			t.Fatalf("%s: %s is at %.4f, want %.4f", what, rename(wanted.Name), found, expected)
		}
	}
}

func sameName(name string) string { return name }

func otherSide(name string) string {
	return strings.NewReplacer("Left", "Right", "Right", "Left").Replace(name)
}
