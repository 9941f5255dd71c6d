// Package passes holds crowds on the GPU and records the compute passes that pose them.
//
// A [Pipeline] takes what each character plays, a few samples of clip, time and weight, and turns
// them into vertices:
//
//	cull       sorts characters by level of detail, and drops those out of view
//	plan       shares out the skinning budget, and writes the indirect commands
//	gather     lists who is drawn, and finds each sample's row in the clip texture
//	pose       samples and blends every layer, an invocation a joint
//	constrain  applies overrides, look-ats and IK, for the characters that have any
//	palette    walks the hierarchy, an invocation a skinning matrix
//	skin       morphs and skins, an invocation a vertex
//
// Crowds that ride others follow in a later wave, once an attach pass has placed them.
// Package render draws the result, and package compute hands it to a host.
package passes
