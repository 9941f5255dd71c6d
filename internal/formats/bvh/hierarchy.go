package bvh

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/charmap"

	"github.com/throng/throng/internal/asset"
)

// A channel is one number of each frame.
type channel struct {
	path asset.Path
	axis int
}

// A movedJoint is a joint that has channels.
type movedJoint struct {
	joint    int
	channels []channel
}

func (j *movedJoint) has(path asset.Path) bool {
	return slices.ContainsFunc(j.channels, func(c channel) bool { return c.path == path })
}

// readHierarchy reads the joints, and the word MOTION after them if it is there.
func (r *reader) readHierarchy() error {
	if !r.words.take("HIERARCHY") {
		return r.words.unexpected(r.words.next(), "HIERARCHY")
	}
	open, depth := asset.None, 0 // the innermost joint whose brace is not yet closed
	for {
		var err error
		switch word := r.words.next(); {
		case is(word, "ROOT"), open != asset.None && (is(word, "JOINT") || is(word, "End") || is(word, "EndSite")):
			if depth++; depth > maxDepth {
				return r.words.errorf("joints are nested past the limit of %d: export a shorter chain", maxDepth)
			}
			err = r.addJoint(open, !is(word, "ROOT") && !is(word, "JOINT"))
			open = len(r.Model.Joints) - 1
		case len(r.Model.Joints) == 0:
			return r.words.unexpected(word, "ROOT")
		case open == asset.None && (len(word) == 0 || is(word, "MOTION")):
			return nil
		case open == asset.None && is(word, "HIERARCHY"): // some programs repeat it for each root
		case open == asset.None:
			return r.words.unexpected(word, "ROOT or MOTION, as every brace is closed")
		case is(word, "OFFSET"):
			err = r.readOffset(&r.Model.Joints[open])
		case is(word, "CHANNELS"):
			err = r.readChannels(open)
		case is(word, "}"):
			open, depth = r.Model.Joints[open].Parent, depth-1
		default:
			return r.words.unexpected(word, fmt.Sprintf("OFFSET, CHANNELS, JOINT, End Site or the } of %.80q", r.Model.Joints[open].Name))
		}
		if err != nil {
			return err
		}
	}
}

// addJoint reads a joint's name and its opening brace. An End Site is named after its parent.
func (r *reader) addJoint(parent int, endSite bool) error {
	index := len(r.Model.Joints)
	if index == maxJoints {
		return r.words.errorf("the joints pass the limit of %d: export one skeleton at a time", maxJoints)
	}
	name, err := r.readName()
	if err != nil {
		return err
	}
	if endSite {
		name = r.Model.Joints[parent].Name
		name = name[:min(len(name), maxNameBytes)] + "_End"
	}
	rest := asset.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	r.Model.Joints = append(r.Model.Joints, asset.Joint{Name: name, Node: index, Parent: parent, Rest: rest})
	return nil
}

// readName reads up to an opening brace, since a name may hold spaces and colons.
func (r *reader) readName() (string, error) {
	s := &r.words
	name, _, found := bytes.Cut(s.text[s.end:], []byte("{"))
	end := s.end + len(name) + 1
	name = bytes.TrimSpace(name)
	switch {
	case !found || bytes.ContainsAny(name, "\r\n"):
		return "", s.errorf("no { follows this joint's name: add it, or export the file again")
	case len(name) > maxNameBytes:
		return "", s.errorf("the joint's name passes the limit of %d bytes: shorten it", maxNameBytes)
	}
	s.end = end
	if !utf8.Valid(name) {
		return charmap.Windows1252.NewDecoder().String(string(name))
	}
	return string(name), nil
}

func (r *reader) readOffset(joint *asset.Joint) error {
	for axis := range joint.Rest.Translation {
		x, err := r.words.number("OFFSET")
		if err != nil {
			return err
		}
		joint.Rest.Translation[axis] = float32(x)
	}
	return nil
}

func (r *reader) readChannels(joint int) error {
	const most = 9 // three each for position, rotation and scale
	if slices.ContainsFunc(r.moved, func(j movedJoint) bool { return j.joint == joint }) {
		return r.words.errorf("%.80q has CHANNELS twice: join them in one line", r.Model.Joints[joint].Name)
	}
	count, err := r.words.count("the count of CHANNELS", most, "a joint has only positions, rotations and scales")
	if err != nil || count == 0 {
		return err
	}
	moved := movedJoint{joint, make([]channel, count)}
	for i := range moved.channels {
		word, ok := r.words.next(), false
		if moved.channels[i], ok = parseChannel(word); !ok {
			return r.words.unexpected(word, fmt.Sprintf("channel %d of %d, such as Xposition or Zrotation", i+1, count))
		}
	}
	r.moved, r.width = append(r.moved, moved), r.width+count
	return nil
}

func parseChannel(word []byte) (c channel, ok bool) {
	for path, kind := range [...]string{asset.Translation: "position", asset.Rotation: "rotation", asset.Scale: "scale"} {
		for axis, letter := range [...]string{"X", "Y", "Z"} {
			if is(word, letter+kind) {
				return channel{asset.Path(path), axis}, true
			}
		}
	}
	return channel{}, false
}
