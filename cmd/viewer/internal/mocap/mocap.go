// Package mocap writes a small motion-capture file, for tests.
package mocap

import (
	"fmt"
	"strings"
)

// Stroll returns a BVH file of a humanoid in centimetres, who glides three metres along +Z in two seconds.
func Stroll() string {
	joint := func(name string, x, y, z int, children ...string) string {
		return fmt.Sprintf("JOINT %s { OFFSET %d %d %d %s}\n", name, x, y, z, strings.Join(children, ""))
	}
	leg := func(side string, x int) string {
		return joint(side+"UpLeg", 9*x, -5, 0, joint(side+"Leg", 0, -42, 0, joint(side+"Foot", 0, -41, 0, joint(side+"ToeBase", 0, -7, 14))))
	}
	arm := func(side string, x int) string {
		return joint(side+"Arm", 18*x, 20, 0, joint(side+"ForeArm", 28*x, 0, 0, joint(side+"Hand", 25*x, 0, 0)))
	}
	chest := joint("Spine1", 0, 15, 0, arm("Left", 1), arm("Right", -1), joint("Neck", 0, 25, 0, joint("Head", 0, 10, 0)))
	return "HIERARCHY\nROOT Hips { OFFSET 0 95 0 CHANNELS 3 Xposition Yposition Zposition\n" +
		leg("Left", 1) + leg("Right", -1) + joint("Spine", 0, 10, 0, chest) +
		"}\nMOTION\nFrames: 3\nFrame Time: 1\n0 95 0\n0 95 150\n0 95 300\n"
}
