package bake

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
)

// chain is a line of joints one unit apart, with a rigid triangle on the last.
func chain(joints int, channels ...asset.Channel) *asset.Model {
	model := &asset.Model{Materials: []asset.Material{{}}, Clips: []asset.Clip{{Name: "Move", Channels: channels}}}
	model.Materials[0].Maps[asset.BaseColorMap].Image = asset.None
	for i := range joints {
		rest := asset.Transform{Translation: mgl32.Vec3{1}, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
		model.Joints = append(model.Joints, asset.Joint{Parent: i - 1, Rest: rest})
	}
	mesh := &asset.Mesh{Positions: []mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}}, Indices: []uint32{0, 1, 2}}
	model.Parts = []asset.Part{{Joint: joints - 1, Skin: asset.None, Mesh: mesh}}
	for _, channel := range channels {
		model.Clips[0].Duration = max(model.Clips[0].Duration, channel.Times[len(channel.Times)-1])
	}
	return model
}

func baked(t testing.TB, model *asset.Model) *Model {
	t.Helper()
	result, err := Bake(model, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func rowTimes(m *Model) (times []float32) {
	texture := m.Clips.Texture()
	for _, row := range texture[texture[0][3]:texture[0][0]] {
		times = append(times, math.Float32frombits(row[0]))
	}
	return times
}

func turn(joint int, degrees float32) asset.Channel {
	q := mgl32.QuatRotate(mgl32.DegToRad(degrees), mgl32.Vec3{0, 0, 1})
	return asset.Channel{Path: asset.Rotation, Target: joint, Times: []float32{0, 1}, Values: [][4]float32{{3: 1}, q.V.Vec4(q.W)}}
}

func TestRowsStandAtKeyTimesAndDoubleAtJumps(t *testing.T) {
	got := rowTimes(baked(t, chain(1,
		asset.Channel{Path: asset.Translation, Times: []float32{0.1, 0.37, 2}, Values: [][4]float32{{1}, {2}, {5}}},
		asset.Channel{Path: asset.Scale, Interpolation: asset.Step, Times: []float32{0, 0.5, 1}, Values: [][4]float32{{1, 1, 1}, {2, 2, 2}, {2, 2, 2}}},
	)))
	if want := []float32{0, 0.1, 0.37, 0.5, 0.5, 1, 2}; string(layout.Bytes(got)) != string(layout.Bytes(want)) {
		t.Errorf("the rows are at %v, want %v", got, want)
	}
}

func TestOnlyWideTurnsGetMoreRows(t *testing.T) {
	if rows := len(rowTimes(baked(t, chain(1, turn(0, 5))))); rows != 2 {
		t.Errorf("5 degrees took %d rows", rows)
	}
	if rows := len(rowTimes(baked(t, chain(1, turn(0, 170))))); rows < 9 || rows > 33 {
		t.Errorf("170 degrees took %d rows", rows)
	}
}

func TestAChannelIsAbsentConstantOrVarying(t *testing.T) {
	held := asset.Channel{Path: asset.Scale, Times: []float32{0, 1}, Values: [][4]float32{{2, 2, 2}, {2, 2, 2}}}
	entry := baked(t, chain(1, turn(0, 5), held)).Clips.Texture()[1]
	if entry[asset.Translation] != 0 || entry[asset.Rotation] < layout.ChannelVaries || entry[asset.Scale] == 0 || entry[asset.Scale] >= layout.ChannelVaries {
		t.Errorf("the track's entry is %x", entry)
	}
}

func TestJointsThatNeverMoveAreFoldedIntoLinks(t *testing.T) {
	m := baked(t, chain(6, turn(2, 90), turn(4, 0)))
	if m.Joints != 1 || m.Bones != 1 {
		t.Fatalf("%d joints move, and there are %d bones", m.Joints, m.Bones)
	}
	if above, below := m.Links[0].Transform[0][3], m.Links[1].Transform[0][3]; above != 2 || below != 3 {
		t.Errorf("the links are %v and %v long, want 2 and 3", above, below)
	}
}

func TestClipsPastTheLimitAreRefusedByName(t *testing.T) {
	// Each joint is keyed at times of its own, so rows and channels multiply.
	var channels []asset.Channel
	for joint := range 500 {
		channel := asset.Channel{Path: asset.Translation, Target: joint}
		for key := range 100 {
			channel.Times, channel.Values = append(channel.Times, float32(key)+float32(joint)/500), append(channel.Values, [4]float32{float32(key)})
		}
		channels = append(channels, channel)
	}
	if _, err := Bake(chain(500, channels...), Options{}); err == nil || !strings.Contains(err.Error(), `"Move"`) || !strings.Contains(err.Error(), "227 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestClipsThatOverflowAFloatAreRefused(t *testing.T) {
	huge := func(joint int) asset.Channel {
		return asset.Channel{Path: asset.Scale, Target: joint, Times: []float32{0}, Values: [][4]float32{{1e30, 1, 1}}}
	}
	if _, err := Bake(chain(2, huge(0), huge(1)), Options{}); err == nil {
		t.Error("a scale of 1e60 was baked")
	}
}

func TestAReferencePoseKeepsItsRootMotionMode(t *testing.T) {
	travel := asset.Channel{Path: asset.Translation, Times: []float32{0, 1}, Values: [][4]float32{{}, {0, 0, 2}}}
	swerve := asset.Channel{Path: asset.Rotation, Times: []float32{0, 1}, Values: [][4]float32{{3: 1}, {0, 0.6, 0, 0.8}}}
	sample := graph.Sample{Time: 1, Weight: 1, RootMotion: graph.TravelAndTurn}
	got := baked(t, chain(1, travel, swerve)).AppendReferences(nil, graph.Blending{Additive: true, Reference: &sample})[0]
	if mgl32.Vec3(got.Translation).Len() > 1e-6 || mgl32.Vec4(got.Rotation).Vec3().Len() > 1e-6 {
		t.Errorf("the travel and the turn were not taken out of %+v", got)
	}
}
