package layout

// A SceneryVertex is the shape of a vertex that never moves. It and its [Attributes] are vertex inputs.
type SceneryVertex struct {
	Position        [3]float32
	Normal, Tangent uint32 // as [Direction] packs them; the tangent's flag is its handedness
}

// A SceneryInstance is one piece of scenery in one view. It is a vertex input, which scenery_drawn.glsl reads.
type SceneryInstance struct {
	Transform Affine
	Tint      [3]float32
	Level     float32
}
