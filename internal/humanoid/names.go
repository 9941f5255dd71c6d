package humanoid

import (
	"slices"
	"strings"
	"unicode"

	"github.com/throng/throng/internal/namespace"
)

// A part is what a joint's name says it is. Riggers disagree on some words: "leg" is the thigh to one
// and the shin to another, and "shoulder" is the collarbone or the upper arm.
type part uint8

const (
	unnamed part = iota
	hips
	spine
	neck
	head
	jaw
	eye
	thigh
	leg
	shin
	foot
	toes
	collar
	shoulder
	upperArm
	arm
	forearm
	hand
	thumb
	index
	middle
	ring
	little
)

// A label is all that a joint's name says.
type label struct {
	part   part
	side   Side
	sided  bool
	helper bool // a twist bone, a control, a prop or an end
	palm   bool // a bone between the wrist and a finger
}

// maxName is how much of a name is read.
const maxName = 256

// words splits a name into lower-case words: "mixamorig:LeftUpLeg_01" is left, up and leg.
func words(name string) (list []string) {
	name = namespace.Strip(name)
	runes := []rune(fromJapanese(name[:min(len(name), maxName)]))
	start := 0
	for i := 0; i <= len(runes); i++ {
		letter := i < len(runes) && unicode.IsLetter(runes[i])
		capital := letter && i > start && unicode.IsUpper(runes[i]) &&
			(unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1]))
		if letter && !capital {
			continue
		}
		if i > start {
			list = append(list, splitSide(strings.ToLower(string(runes[start:i])))...)
		}
		if start = i; !letter {
			start++
		}
	}
	return list
}

// splitSide parts a side from the word that it is joined to, as in "lfemur" and "handright".
func splitSide(word string) []string {
	if partOf(word) == unnamed {
		for _, side := range []string{"left", "right", "l", "r"} {
			for _, rest := range []string{strings.TrimPrefix(word, side), strings.TrimSuffix(word, side)} {
				if partOf(rest) != unnamed {
					return []string{side, rest}
				}
			}
		}
	}
	return []string{word}
}

// fromJapanese translates the words that MikuMikuDance rigs use.
func fromJapanese(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxLatin1 }) {
		return name
	}
	for _, pair := range [][2]string{
		{"左", "left"}, {"右", "right"}, {"ＩＫ", "ik"}, {"捩", "twist"}, {"つま先", "toe"}, {"足先", "toe"}, {"先", "end"}, {"ダミー", "dummy"},
		{"手首", "wrist"}, {"足首", "ankle"}, {"下半身", "pelvis"}, {"上半身", "spine"}, {"首", "neck"}, {"頭", "head"}, {"目", "eye"},
		{"肩", "collar"}, {"腕", "upperarm"}, {"ひじ", "elbow"}, {"肘", "elbow"}, {"足", "thigh"}, {"ひざ", "knee"}, {"膝", "knee"},
		{"親指", "thumb"}, {"人差指", "index"}, {"人指", "index"}, {"中指", "middle"}, {"薬指", "ring"}, {"小指", "little"},
	} {
		name = strings.ReplaceAll(name, pair[0], " "+pair[1]+" ")
	}
	return name
}

func partOf(word string) part {
	switch word {
	case "hips", "hip", "pelvis":
		return hips
	case "spine", "chest", "torso", "abdomen", "waist":
		return spine
	case "neck":
		return neck
	case "head":
		return head
	case "jaw":
		return jaw
	case "eye":
		return eye
	case "thigh", "upleg", "upperleg", "legupper", "legup", "femur":
		return thigh
	case "leg":
		return leg
	case "shin", "calf", "knee", "lowleg", "lowerleg", "loleg", "leglower", "leglow", "tibia":
		return shin
	case "foot", "ankle":
		return foot
	case "toe", "toes", "toebase", "ball":
		return toes
	case "clavicle", "collar", "collarbone", "clav", "scapula":
		return collar
	case "shoulder", "shldr":
		return shoulder
	case "upperarm", "uparm", "armupper", "armup", "humerus":
		return upperArm
	case "arm":
		return arm
	case "forearm", "lowerarm", "lowarm", "loarm", "armlower", "armlow", "elbow", "radius":
		return forearm
	case "hand", "wrist":
		return hand
	case "thumb":
		return thumb
	case "index", "pointer":
		return index
	case "middle", "mid":
		return middle
	case "ring":
		return ring
	case "little", "pinky", "pinkie":
		return little
	}
	return unnamed
}

func labelOf(words []string) (l label) {
	for i := 0; i < len(words); i++ {
		switch words[i] {
		case "l", "left", "lf", "lft":
			l.side, l.sided = Left, true
		case "r", "right", "rt", "rgt":
			l.side, l.sided = Right, true
		case "twist", "roll", "share", "helper", "corrective", "adj", "tweak", "ik", "fk", "mch", "pole", "target", "ctrl", "control",
			"end", "endsite", "site", "nub", "leaf", "tip", "top", "dummy", "prop", "weapon", "slot", "socket", "attach",
			"lid", "brow", "lash", "blink":
			l.helper = true
		case "metacarpal", "carpal", "palm":
			l.palm = true
		}
		found := partOf(words[i])
		if i+1 < len(words) && partOf(words[i]+words[i+1]) != unnamed {
			found = partOf(words[i] + words[i+1])
			i++
		}
		// The last part counts, as in "LeftHandIndex" and "arm left elbow", unless it says less.
		if vague := found == arm || found == leg; found != unnamed && (l.part == unnamed || !vague && l.part < thumb) {
			l.part = found
		}
	}
	if l.part == hips && l.sided && !slices.Contains(words, "pelvis") {
		l.part = thigh // rigs that name the joints: hip, knee, ankle
	}
	return l
}

// bone returns the bone that a label most often means, or NoBone.
func (l label) bone() Bone {
	b, ok := map[part]Bone{
		hips: Hips, thigh: LeftUpperLeg, shin: LeftLowerLeg, foot: LeftFoot, toes: LeftToes,
		collar: LeftShoulder, upperArm: LeftUpperArm, arm: LeftUpperArm, forearm: LeftLowerArm, hand: LeftHand,
	}[l.part]
	if !ok {
		return NoBone
	}
	return b.On(l.side)
}
