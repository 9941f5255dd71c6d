// Package assets holds Throng's built-in character and the state graphs made for it.
//
// The character is 1.75 m tall, stands on y = 0 and faces +Z, so its left is +X.
// It is one primitive with vertex colours; only its tunic takes a tint.
//
// Its joints are Hips, Spine, Chest, Neck, Head and Scarf and, each after Left or
// Right, Shoulder, UpperArm, LowerArm, Hand, Fingers, FingerTips, Thumb, UpperLeg,
// LowerLeg, Foot and Toes. In each joint's own frame +Z is forward and a limb runs
// along -Y. A fist closes around the hand's Z axis, at (0.03, -0.085, 0) in RightHand
// and at the opposite x in LeftHand. The morph targets are Smile and Blink.
//
// The clips are:
//
//	Idle                     2.4 s   loops
//	Walk                     1 s     loops, and travels 1.28 m along +Z
//	Run                      0.7 s   loops, 2.45 m along +Z
//	WalkBack                 1.1 s   loops, 1 m along -Z
//	StrafeLeft, StrafeRight  0.75 s  loop, 0.56 m along +X and -X
//	Jump                     1.4 s   in the air from 0.4 s to 0.92 s
//	Wave                     2.2 s   with the right hand
//	AimUp, Aim, AimDown      1 s     an archer's still poses, 45° apart
//	Swing                    1 s     a right-handed cut that lands at 0.46 s
//	Fall                     1.6 s   ends lying on its back
//
// Every clip that travels starts with the left foot in the middle of its stance, so
// they blend in step. The aims, Wave and Swing also work masked to Spine and above.
package assets

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
)

//go:generate go run ../tools/figure figure.glb

//go:embed figure.glb
var figure string

//go:embed graphs/*.json
var graphs embed.FS

// Figure returns a fresh copy of the built-in character, a glTF binary.
func Figure() []byte { return []byte(figure) }

// Graph returns a fresh copy of one of the character's state graphs, as JSON.
// An unknown name gives an error that lists the known ones and wraps [fs.ErrNotExist].
//
// The default graph is "figure". Its parameters are speed (-1 walks back, 0 stands,
// 1 walks, 2 runs), strafe (-1 left to 1 right), the triggers jump and wave, and
// aiming with its pitch (-1 down to 1 up). "walk-run" is a 1D tree, "directional" a 2D one, and
// "layered" aims and waves on layers above a walk.
func Graph(name string) ([]byte, error) {
	data, err := graphs.ReadFile("graphs/" + name + ".json")
	if err != nil {
		return nil, fmt.Errorf("built-in graph %q: %w; choose from %s", name, fs.ErrNotExist, strings.Join(GraphNames(), ", "))
	}
	return data, nil
}

// GraphNames lists the names that [Graph] takes.
func GraphNames() []string {
	entries, _ := graphs.ReadDir("graphs") // embedded, so it cannot fail
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = strings.TrimSuffix(e.Name(), ".json")
	}
	return names
}
