package graph

// modelPlace is the one kind of place that has no number.
const modelPlace = "model"

// namedFiles checks what can be told of a graph's model and clips without loading them.
func (c *compiler) namedFiles(def *Definition) {
	var top *place
	need := func(at *place, of record, key, value string) {
		if c.unknownKeys(at, of); value == "" {
			c.fault(at, "it has no %q", key)
		}
	}
	if def.Model != nil {
		need(top.in(modelPlace, 0, ""), def.Model, "file", def.Model.File)
	}
	for i, file := range def.ClipFiles {
		need(top.in("clip file", i, ""), &file, "file", file.File)
	}
	for i, clip := range def.DerivedClips {
		need(top.in("derived clip", i, clip.Name), &clip, "source", clip.Source)
	}
}
