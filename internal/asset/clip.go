package asset

// A Clip is one animation. It starts at time 0.
type Clip struct {
	Name     string
	File     string    // the file it was borrowed from; empty for the model's own
	Duration float32   // the time of its last key
	Channels []Channel // at most one for each Path and Target
}

// Path says what a channel animates.
type Path uint8

// The paths. A file's channel of several morph weights becomes one channel for each.
const (
	Translation   Path = iota // x, y, z of Model.Joints[Target]
	Rotation                  // x, y, z, w of Model.Joints[Target]
	Scale                     // x, y, z of Model.Joints[Target]
	MorphWeight               // the weight of Model.Morphs[Target]
	PropertyValue             // up to four numbers of Model.Properties[Target]
)

// Interpolation says how a channel moves between keys.
type Interpolation uint8

// The interpolations of glTF.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)

// A Channel is the keys of one animated value. It holds its first and last key outside their range.
type Channel struct {
	Path          Path
	Target        int
	Interpolation Interpolation
	// Times has at least one key and never falls. At a repeated time the later key counts.
	Times []float32
	// Values has one entry a key, or for CubicSpline three: in-tangent, value, out-tangent.
	// Components that the Path lacks are 0.
	Values [][4]float32
}

// ValuesNeeded returns how many entries Values must have, given Times and Interpolation.
func (c *Channel) ValuesNeeded() int {
	if c.Interpolation == CubicSpline {
		return 3 * len(c.Times)
	}
	return len(c.Times)
}
