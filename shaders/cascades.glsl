// Where a cascade is read. The cull pass goes by this to leave out casters.

// A cascade fades into the next over the last part of the way to its edge. Both are shares of its radius.
const float CASCADE_EDGE = 0.98, CASCADE_FADE = 1.0 / 12;

// A caster this many texels from a point cannot shade it, through the lift and the filter of shadow.glsl.
const float FILTER_REACH = 5;
