package graph

// RootMotion says what becomes of the travel of a clip's hips.
type RootMotion uint8

// The root-motion modes.
const (
	AsAuthored RootMotion = iota // the hips move as the clip has them
	InPlace                      // steady horizontal travel is taken out; sway and bob stay
	Pinned                       // the hips hold their rest translation
	// TravelAndTurn is Travel, and takes the turn about the vertical out of the pose too.
	TravelAndTurn
	// Travel takes the horizontal part of the clip's [RootPath] out of the pose, and [Animator.RootDelta]
	// reports it. A steady clip then plays as InPlace, and its samples say so.
	Travel
	// Climb is Travel, with the vertical part too.
	Climb
	// ClimbAndTurn is TravelAndTurn, with the vertical part too.
	ClimbAndTurn
)

func (m RootMotion) reports() bool { return m >= TravelAndTurn }
func (m RootMotion) turns() bool   { return m == TravelAndTurn || m == ClimbAndTurn }
func (m RootMotion) climbs() bool  { return m >= Climb }

// A Sample is one clip at one time, with its share of a layer.
type Sample struct {
	Clip       ClipID
	RootMotion RootMotion
	Time       float32 // seconds into the clip
	Weight     float32 // a layer's sum to 1, less the share of empty states, which goes to the layers beneath
}

// A PoseLayer is one layer of a [Pose].
type PoseLayer struct {
	Weight   float32 // how much of the layer shows, from 0 to 1
	Blending uint16  // index in [Pose.Blendings]
	Count    uint16  // how many of [Pose.Samples] are this layer's
}

// A Blending says how a layer is laid over those beneath it.
// The zero value overwrites every joint.
type Blending struct {
	Additive bool
	// Mask tells, for each of [Rig.Joints], whether the layer moves it. Nil means all.
	Mask []bool
	// Weights multiplies the layer's weight on each joint that Mask takes. Nil means 1 on all.
	Weights []float32
	// ModelSpace has each joint of the mask whose parent is outside it take its rotation in the model's
	// space: as the layer's own clips would leave it, whatever the layers beneath do to its ancestors.
	ModelSpace bool
	// Reference is the clip and time that an additive layer is measured from.
	// Nil means the rest pose.
	Reference *Sample
}

// A Pose is what one character plays. With no layers it is the rest pose.
type Pose struct {
	Layers    []PoseLayer // lowest first
	Samples   []Sample    // those of the first layer, then of the second, and so on
	Blendings []Blending  // shared by an animator's characters; it only grows, and the first is the zero value
}
