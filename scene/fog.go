package scene

import "image/color"

// Fog hides things by their distance from the camera's eye or, in an orthographic view, by their
// distance ahead of it. It covers all but outlines and the background. The zero value is no fog.
type Fog struct {
	// Start is the distance at which it begins, and End that from which it hides all. End must be the greater.
	Start, End float32
	// Color is shown just as given. The default is the scene's Background, into which things then vanish.
	Color color.NRGBA
}
