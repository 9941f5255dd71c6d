package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
)

// readMotion reads what follows the word MOTION into the model's one clip, if it has any frames.
func (r *reader) readMotion() error {
	if ahead := r.words; len(ahead.next()) == 0 || r.width == 0 {
		r.Warn("it has a skeleton, but no motion")
		return nil
	}
	stated, frameTime, err := r.readHeader()
	if err != nil {
		return err
	}
	frames, err := r.countFrames(stated)
	if err != nil {
		return err
	}
	if frames == 0 {
		r.Warn("it has a skeleton, but no motion")
		return nil
	}
	if frames > 1 && frameTime == 0 {
		return r.words.errorf("the Frame Time is 0: give the seconds between frames, such as 0.033333")
	}
	times := make([]float32, frames)
	for i := range times {
		times[i] = float32(float64(i) * frameTime)
	}
	keys, channels, err := r.newKeys(times)
	if err != nil {
		return r.words.errorf("%v", err)
	}
	for frame := range frames {
		if frame%1024 == 0 {
			r.Report("frames", frame, frames)
		}
		for i := range r.moved {
			if err := r.readKey(&r.moved[i], &keys[i], frame); err != nil {
				return err
			}
		}
	}
	r.applyOffsets(keys)
	r.Model.Clips = []asset.Clip{{Name: r.BaseName(), Duration: times[frames-1], Channels: channels}}
	return nil
}

func (r *reader) readHeader() (frames int, frameTime float64, err error) {
	s := &r.words
	if !s.take("Frames") {
		return 0, 0, s.unexpected(s.next(), `"Frames:"`)
	}
	if frames, err = s.count("the count of Frames", maxFrames, "split the take"); err != nil {
		return 0, 0, err
	}
	if !s.take("FrameTime") && (!s.take("Frame") || !s.take("Time")) {
		return 0, 0, s.unexpected(s.next(), `"Frame Time:"`)
	}
	if frameTime, err = s.number("the Frame Time"); err == nil && (frameTime < 0 || frameTime > maxFrameTime) {
		err = s.errorf("the Frame Time is %v: give the seconds between frames, from 0 to %d, such as 0.033333", frameTime, maxFrameTime)
	}
	return frames, frameTime, err
}

// countFrames returns how many whole frames follow. Where the numbers add up to the stated frames,
// line breaks do not matter. Otherwise they are all that tells a wrong count of frames, which is
// harmless, from a number too few or too many, which would shift every later one to another joint.
func (r *reader) countFrames(stated int) (int, error) {
	if stated*r.width > maxNumbers {
		return 0, r.words.errorf("%d frames of %d channels pass the limit of %d numbers: split the take", stated, r.width, maxNumbers)
	}
	var (
		ahead      = r.words
		numbers    int
		frameStart scanner
		misfit     *scanner // at the first frame that ends in the middle of a line
	)
	for len(ahead.next()) > 0 {
		if numbers%r.width == 0 {
			frameStart = ahead
		}
		if numbers++; numbers > min(maxNumbers, maxFrames*r.width) {
			return 0, ahead.errorf("the motion passes the limit of %d frames or %d numbers: split the take", maxFrames, maxNumbers)
		}
		if numbers%r.width == 0 && misfit == nil && !ahead.atLineEnd() {
			misfit = new(frameStart)
		}
	}
	frames := numbers / r.width
	switch {
	case numbers == stated*r.width:
	case misfit != nil:
		ahead, onLine := *misfit, 1
		for ; !ahead.atLineEnd(); onLine++ {
			ahead.next()
		}
		return 0, misfit.errorf("it has %d numbers, where the skeleton's CHANNELS need %d a frame: mend the line, or export the file again", onLine, r.width)
	case numbers%r.width != 0:
		r.Warn("%v", frameStart.errorf("the file ends in the middle of a frame, so %d of its %d frames are read", frames, stated))
	default:
		r.Warn("it says that it has %d frames, but has %d, which are all read", stated, frames)
	}
	return frames, nil
}

// jointKeys holds one joint's values by path. Those of a path that it has no channel for are nil.
type jointKeys [asset.Scale + 1][][4]float32

// newKeys makes room for the keys of each moved joint, and the clip's channels, which share it.
func (r *reader) newKeys(times []float32) (keys []jointKeys, channels []asset.Channel, err error) {
	keys = make([]jointKeys, len(r.moved))
	for i, moved := range r.moved {
		for path := range asset.Scale + 1 {
			if !moved.has(path) {
				continue
			}
			if err := r.SpendChannels(1, len(times)); err != nil {
				return nil, nil, err
			}
			keys[i][path] = make([][4]float32, len(times))
			channels = append(channels, asset.Channel{Path: path, Target: moved.joint, Times: times, Values: keys[i][path]})
		}
	}
	return keys, channels, nil
}

// readKey reads one joint's numbers of one frame. Each rotation is about the axes that those before it leave.
func (r *reader) readKey(moved *movedJoint, keys *jointKeys, frame int) error {
	position, rotation, scale := [4]float32{}, mgl64.QuatIdent(), [4]float32{1, 1, 1}
	for _, c := range moved.channels {
		x, err := r.words.number("a channel")
		if err != nil {
			return err
		}
		switch c.path {
		case asset.Translation:
			position[c.axis] = float32(x)
		case asset.Scale:
			scale[c.axis] = float32(x)
		default:
			var turn mgl64.Quat
			turn.V[c.axis], turn.W = math.Sincos(mgl64.DegToRad(x) / 2)
			rotation = rotation.Mul(turn)
		}
	}
	q := maths.FromQuat(rotation)
	for path, value := range [...][4]float32{position, {float32(q[0]), float32(q[1]), float32(q[2]), float32(q[3])}, scale} {
		if keys[path] != nil {
			keys[path][frame] = value
		}
	}
	return nil
}

// applyOffsets turns positions into translations. An axis that has no channel stays at its offset.
func (r *reader) applyOffsets(keys []jointKeys) {
	included := r.positionsIncludeOffsets(keys)
	for i, moved := range r.moved {
		offset := r.Model.Joints[moved.joint].Rest.Translation
		for _, c := range moved.channels {
			if included && c.path == asset.Translation {
				offset[c.axis] = 0
			}
		}
		for frame, position := range keys[i][asset.Translation] {
			keys[i][asset.Translation][frame] = mgl32.Vec4(position).Add(offset.Vec4(0))
		}
	}
}

// positionsIncludeOffsets tells which of two customs the file follows. Most programs write a position
// from the joint's parent, and some from its offset. So it asks whether those of the first frame are
// nearer to the offsets or to zero. A root can be anywhere, so it counts only when no other joint does.
func (r *reader) positionsIncludeOffsets(keys []jointKeys) bool {
	var roots, others float64 // the squared distance to zero, less that to the offset
	for i, moved := range r.moved {
		joint := &r.Model.Joints[moved.joint]
		sum := &others
		if joint.Parent == asset.None {
			sum = &roots
		}
		for _, c := range moved.channels {
			if c.path == asset.Translation {
				position, offset := float64(keys[i][c.path][0][c.axis]), float64(joint.Rest.Translation[c.axis])
				*sum += offset * (2*position - offset)
			}
		}
	}
	return others > 0 || others == 0 && roots > 0
}
