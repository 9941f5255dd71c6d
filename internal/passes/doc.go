// Package passes holds crowds on the GPU and records the compute passes that pose them.
//
// A [Pipeline] takes what each character plays, a few samples of clip, time and weight, and turns them
// into vertices. It leaves a [DrawList], which package render draws and package compute hands to a host.
//
// Each pass has one description in passes.go, which is the file to open to add one.
//
//	crowd      all of the scene's crowds that have one model, rig and wave; each of those is a member
//	row        an entry of a crowd's buffers, which holds one slot; the shaders call it a slot
//	chunk      up to 32,768 rows of a crowd, with the buffers that the passes work in
//	span       the rows that one member has in one chunk
//	job        what one pass runs on: a chunk, a mount pair, or the frame
//	mount pair the riders in one chunk whose carriers are in one other
//	wave       the crowds that ride equally deep; riders are posed after their carriers
//	rank       a character's place among those of its chunk that are drawn
//	section    neighbouring parts of a material group that a crowd's looks treat alike, in one material
//	list       the ranks whose looks pass a test, such as showing one section
//	occluder   a character whose depth is drawn ahead of the forward pass, to find whom it hides
//	receiver   a character that may show, so that shadows which fall on it matter
package passes
